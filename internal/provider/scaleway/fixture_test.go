package scaleway_test

import (
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/scaleway"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
)

type change = providertest.Edit

var fixture = providertest.Fixture{Example: "scaleway", Site: "par", Providers: provider.Set{stagetest.Cloud("hcloud"), scaleway.Provider{}}}

const (
	byName  = `{images: [{name: talos}]}`
	gateway = `{scaleway: {publicGateway: {enabled: true}}}`
)
