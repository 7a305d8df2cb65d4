package cluster

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// A MachineSize is what a provider knows of a machine type. What it does not know is 0.
type MachineSize struct {
	CPUs, MemoryGB int64

	// DiskGB is set where the disk comes with the type.
	DiskGB int64
}

// maxCapacity is far above any server, and below a size in MiB or millicores of most.
const maxCapacity = 1 << 15

// capacity completes an autoscaled pool, once its provider has settled the spelling of the type.
func (b *builder) capacity(p *Pool, sizeOf func(machineType string) MachineSize) {
	if p.Autoscaling == nil {
		return
	}
	var known MachineSize
	if sizeOf != nil {
		known = sizeOf(p.Shape.MachineType)
	}
	given, path := p.Spec.Autoscaling.Capacity, p.Path.Child("autoscaling", "capacity")
	settle := func(name, what string, given, known int64) int64 {
		switch {
		case given < 0 || given > maxCapacity:
			b.Refuse(field.Invalid(path.Child(name), given, fmt.Sprintf("give the %s of one server, from 1 to %d", what, maxCapacity)))
		case given == 0 && known == 0 && p.Shape.MachineType != "":
			b.Refuse(field.Required(path.Child(name), fmt.Sprintf("the function does not know machine type %s; check its spelling, or give its %s", p.Shape.MachineType, what)))
		}
		return cmp.Or(given, known)
	}
	p.Autoscaling.Capacity = v1alpha1.Capacity{
		CPUs:     settle("cpus", "number of virtual CPUs", given.CPUs, known.CPUs),
		MemoryGB: settle("memoryGB", "memory in GiB", given.MemoryGB, known.MemoryGB),
	}
	p.Autoscaling.DiskGB = cmp.Or(p.Shape.DiskGB, known.DiskGB)
}
