package gcp

import (
	"regexp"
	"strconv"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

var (
	predefinedType = regexp.MustCompile(`^([a-z0-9]+)-(highcpu|standard|highmem)-([1-9][0-9]?[0-9]?)(?:-lssd)?$`)
	customType     = regexp.MustCompile(`^(?:[a-z0-9]+-)?custom-([1-9][0-9]?[0-9]?)-([1-9][0-9]{3,6})(?:-ext)?$`)
)

// A memoryPerCPU is in GiB, for each class of a series.
type memoryPerCPU struct{ highCPU, standard, highMem float64 }

var series = map[string]memoryPerCPU{
	"n1": {0.9, 3.75, 6.5},
	"e2": {1, 4, 8}, "n2": {1, 4, 8}, "n2d": {1, 4, 8},
	"n4": {2, 4, 8}, "n4a": {2, 4, 8}, "n4d": {2, 4, 8},
	"c2d": {2, 4, 8}, "c3": {2, 4, 8}, "c3d": {2, 4, 8}, "c4a": {2, 4, 8},
	"c4": {2, 3.75, 7.75}, "c4d": {1.875, 3.875, 7.875},
	"c2": {standard: 4}, "g2": {standard: 4}, "t2a": {standard: 4}, "t2d": {standard: 4},
}

// irregular has the vCPUs and memory of the types that break their series' rule. A shared core shows as two vCPUs.
var irregular = map[string][2]int64{
	"e2-micro": {2, 1}, "e2-small": {2, 2}, "e2-medium": {2, 4}, "n2-highmem-128": {128, 864},
	"c3d-highcpu-30": {30, 59}, "c3d-highcpu-60": {60, 118}, "c3d-highcpu-90": {90, 177}, "c3d-highcpu-180": {180, 354}, "c3d-highcpu-360": {360, 708},
}

// sizeOf rounds the memory down.
func sizeOf(machineType string) cluster.MachineSize {
	// The patterns admit only small numbers.
	number := func(digits string) int64 {
		n, _ := strconv.ParseInt(digits, 10, 64)
		return n
	}
	if s, ok := irregular[machineType]; ok {
		return cluster.MachineSize{CPUs: s[0], MemoryGB: s[1]}
	}
	if m := customType.FindStringSubmatch(machineType); m != nil {
		return cluster.MachineSize{CPUs: number(m[1]), MemoryGB: number(m[2]) >> 10}
	}
	m := predefinedType.FindStringSubmatch(machineType)
	if m == nil {
		return cluster.MachineSize{}
	}
	s, cpus := series[m[1]], number(m[3])
	perCPU := map[string]float64{"highcpu": s.highCPU, "standard": s.standard, "highmem": s.highMem}[m[2]]
	if perCPU == 0 {
		return cluster.MachineSize{}
	}
	return cluster.MachineSize{CPUs: cpus, MemoryGB: int64(perCPU * float64(cpus))}
}
