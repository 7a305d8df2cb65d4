package hetzner

import "github.com/functiontaloscluster/function-talos-cluster/internal/cluster"

// sizes has each server type's vCPUs, memory and disk. A name does not tell them.
var sizes = map[string][3]int64{
	"cx22": {2, 4, 40}, "cx32": {4, 8, 80}, "cx42": {8, 16, 160}, "cx52": {16, 32, 320},
	"cx23": {2, 4, 40}, "cx33": {4, 8, 80}, "cx43": {8, 16, 160}, "cx53": {16, 32, 320},
	"cax11": {2, 4, 40}, "cax21": {4, 8, 80}, "cax31": {8, 16, 160}, "cax41": {16, 32, 320},
	"cpx11": {2, 2, 40}, "cpx21": {3, 4, 80}, "cpx31": {4, 8, 160}, "cpx41": {8, 16, 240}, "cpx51": {16, 32, 360},
	"cpx12": {1, 2, 40}, "cpx22": {2, 4, 80}, "cpx32": {4, 8, 160}, "cpx42": {8, 16, 320}, "cpx52": {12, 24, 480}, "cpx62": {16, 32, 640},
	"ccx13": {2, 8, 80}, "ccx23": {4, 16, 160}, "ccx33": {8, 32, 240}, "ccx43": {16, 64, 360}, "ccx53": {32, 128, 600}, "ccx63": {48, 192, 960},
}

func sizeOf(machineType string) cluster.MachineSize {
	s := sizes[machineType]
	return cluster.MachineSize{CPUs: s[0], MemoryGB: s[1], DiskGB: s[2]}
}
