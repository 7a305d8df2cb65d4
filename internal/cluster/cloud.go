package cluster

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// A Cloud is what the model must know of a provider.
type Cloud struct {
	Name      string
	Dedicated bool

	// JoinsNetworkOf and RangeOrder are as in provider.Traits.
	JoinsNetworkOf string
	RangeOrder     int

	Disks Disks

	Defaults func(*Cluster, *Site) (SiteDefaults, field.ErrorList)
}

// inOrder sorts clouds by RangeOrder, and puts one that joins another's network right after that one.
func inOrder(clouds []Cloud) []Cloud {
	networkOwner := func(c Cloud) Cloud {
		if i := slices.IndexFunc(clouds, func(other Cloud) bool { return other.Name == c.JoinsNetworkOf }); i >= 0 {
			return clouds[i]
		}
		return c
	}
	return slices.SortedFunc(slices.Values(clouds), func(a, b Cloud) int {
		ownerA, ownerB := networkOwner(a), networkOwner(b)
		return cmp.Or(
			cmp.Compare(ownerA.RangeOrder, ownerB.RangeOrder), cmp.Compare(ownerA.Name, ownerB.Name),
			// The owner joins nothing, and the empty name sorts first.
			cmp.Compare(a.JoinsNetworkOf, b.JoinsNetworkOf), cmp.Compare(a.Name, b.Name))
	})
}

func (b *builder) cloud(name string) *Cloud {
	if i := slices.IndexFunc(b.clouds, func(c Cloud) bool { return c.Name == name }); i >= 0 {
		return &b.clouds[i]
	}
	return nil
}

func (b *builder) cloudNames() []string {
	names := make([]string, len(b.clouds))
	for i, c := range b.clouds {
		names[i] = c.Name
	}
	return names
}
