package scaleway

import (
	"cmp"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

// Paths in a site's record, and in a node's shape. They are part of the stored format.
const (
	immutableZone     = "scaleway.zone"
	immutableReserved = "scaleway.reservedCIDR"
	immutableFamilies = "network.ipFamilies"

	optionPlacement = "scaleway.placement"
	optionIOPS      = "scaleway.iops"
)

var (
	zoneSyntax = regexp.MustCompile(`^[a-z]{2}-[a-z]{3}-[1-9]$`)
	uuidSyntax = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
)

func siteOptions(s *cluster.Site) v1alpha1.ScalewaySite {
	return ptr.Deref(s.Spec.Scaleway, v1alpha1.ScalewaySite{})
}

func poolOptions(p *cluster.Pool) v1alpha1.ScalewayMachines {
	return ptr.Deref(p.Spec.Scaleway, v1alpha1.ScalewayMachines{})
}

// homeZone is where the site's load balancer and gateway are, or empty if nothing says.
func homeZone(s *cluster.Site) string {
	candidates := []string{siteOptions(s).Zone, s.Recorded[immutableZone]}
	for _, p := range s.Pools {
		candidates = append(candidates, p.Spec.Zones...)
	}
	if i := slices.IndexFunc(candidates, zoneSyntax.MatchString); i >= 0 {
		return candidates[i]
	}
	return ""
}

func regionOf(zone string) string { return zone[:max(strings.LastIndexByte(zone, '-'), 0)] }

// placement is one of the API's three values, or empty for any other text.
func placement(p *cluster.Pool) string {
	if choice, ok := cluster.Choice(cmp.Or(poolOptions(p).Placement, v1alpha1.ScalewayPlacementEnforced), placements...); ok {
		return choice
	}
	return ""
}

var placements = []string{v1alpha1.ScalewayPlacementEnforced, v1alpha1.ScalewayPlacementOptional, v1alpha1.ScalewayPlacementNone}

func hasGateway(s *cluster.Site) bool { return ptr.Deref(siteOptions(s).PublicGateway.Enabled, false) }

// The booked block is Site.NodeRange, by offset. A load balancer cannot change
// between public and private, so there is an address for either, and the new one
// serves before the old one goes.
const (
	blockBits = 28

	firstBooked           = 2
	privateBalancerOffset = 11
	publicBalancerOffset  = 12
	vipOffset             = 13
	lastBooked            = vipOffset

	// maxControlPlanes leaves two addresses for replacements.
	maxControlPlanes = privateBalancerOffset - firstBooked - 2
)

func vipAddress(s *cluster.Site) netip.Addr { return cluster.Host(s.NodeRange, vipOffset) }

func balancerAddress(s *cluster.Site, public bool) netip.Addr {
	if public {
		return cluster.Host(s.NodeRange, publicBalancerOffset)
	}
	return cluster.Host(s.NodeRange, privateBalancerOffset)
}
