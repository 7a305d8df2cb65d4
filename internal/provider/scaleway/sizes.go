package scaleway

import (
	"regexp"
	"strconv"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

// sizedName matches the types that are named for their vCPUs and memory, such as POP2-HC-4C-8G and BASIC2-A2C-4G.
// A GPU type, such as L4-1-24G, is named for its cards.
var sizedName = regexp.MustCompile(`-[AX]?([1-9][0-9]?[0-9]?)C-([1-9][0-9]?[0-9]?[0-9]?)G$`)

// sizes has the vCPUs and memory of the other types.
var sizes = map[string][2]int64{
	"STARDUST1-S": {1, 1},
	"DEV1-S":      {2, 2}, "DEV1-M": {3, 4}, "DEV1-L": {4, 8}, "DEV1-XL": {4, 12},
	"GP1-XS": {4, 16}, "GP1-S": {8, 32}, "GP1-M": {16, 64}, "GP1-L": {32, 128}, "GP1-XL": {48, 256},
	"PLAY2-PICO": {1, 2}, "PLAY2-NANO": {2, 4}, "PLAY2-MICRO": {4, 8},
	"PRO2-XXS": {2, 8}, "PRO2-XS": {4, 16}, "PRO2-S": {8, 32}, "PRO2-M": {16, 64}, "PRO2-L": {32, 128},
	"POP2-HN-3": {2, 4}, "POP2-HN-5": {4, 8}, "POP2-HN-10": {4, 8},
	"L4-1-24G": {8, 48}, "L4-2-24G": {16, 96}, "L4-4-24G": {32, 192}, "L4-8-24G": {64, 384}, "RENDER-S": {10, 42},
}

func sizeOf(machineType string) cluster.MachineSize {
	s := sizes[machineType]
	if m := sizedName.FindStringSubmatch(machineType); m != nil {
		// The pattern admits only small numbers.
		s[0], _ = strconv.ParseInt(m[1], 10, 64)
		s[1], _ = strconv.ParseInt(m[2], 10, 64)
	}
	return cluster.MachineSize{CPUs: s[0], MemoryGB: s[1]}
}
