package stagetest

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// A Cloud is a provider that accepts any site and composes nothing. Its value is its name.
type Cloud string

// Traits implements provider.Provider.
func (c Cloud) Traits() provider.Traits { return provider.Traits{Name: string(c), Platform: "nocloud"} }

// Defaults gives the site a /24.
func (Cloud) Defaults(c *cluster.Cluster, s *cluster.Site) (cluster.SiteDefaults, field.ErrorList) {
	cidr, errs := c.RangeFor(s, nil, 24)
	return cluster.SiteDefaults{CIDR: cidr, NodeRange: cidr}, errs
}

// Validate implements provider.Provider.
func (Cloud) Validate(membership.Plan, *cluster.Site) cluster.Findings { return cluster.Findings{} }

// Facts implements provider.Provider.
func (Cloud) Facts(provider.Input) provider.Facts { return provider.Facts{} }

// Compose implements provider.Provider.
func (Cloud) Compose(provider.Input) []provider.Resource { return nil }
