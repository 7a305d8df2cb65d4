// Package all lists the providers.
package all

import (
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/gcp"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/hetzner"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/scaleway"
)

// Providers returns every provider of this release.
func Providers() provider.Set {
	return provider.Set{hetzner.Cloud{}, hetzner.Robot{}, scaleway.Provider{}, gcp.Provider{}}
}
