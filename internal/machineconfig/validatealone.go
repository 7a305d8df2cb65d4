package machineconfig

import (
	"slices"

	"github.com/siderolabs/crypto/x509"
	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/container"
	"github.com/siderolabs/talos/pkg/machinery/config/generate/secrets"
	"github.com/siderolabs/talos/pkg/machinery/config/types/network"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// ValidateAlone judges the patches of a cluster that is refused for other reasons, so that one refusal
// names all errors. Such a cluster may have no keys, nodes or provider facts. So the generator gets placeholders,
// and nothing is said of network documents, which may build on the provider's part of a config.
func (p *Patches) ValidateAlone(plan membership.Plan) field.ErrorList {
	trust := pki.Trust{Bundle: placeholderBundle()}
	shared, peers := newClusterInputs(plan, provider.API{}, 1500, trust, trust, nil), newPeers(plan)
	var errs field.ErrorList
	for _, pool := range plan.Cluster.Pools {
		presence := state.NotCreated
		if pool.Site.Dedicated {
			presence = state.Preexisting
		}
		nodes := []*state.Node{{Name: "node", Pool: pool, Shape: pool.Shape, Presence: presence}}
		for i, s := range pool.Spec.Servers {
			if len(s.Patches) > 0 && i < pool.Count {
				nodes = append(nodes, &state.Node{Name: "node", Pool: pool, Shape: pool.Shape, Presence: presence, Number: s.Number, Server: &pool.Spec.Servers[i]})
			}
		}
		// A pool's patches need not be complete where every server has its own.
		if len(nodes) > max(pool.Count, 1) {
			nodes = nodes[1:]
		}
		for _, n := range nodes {
			g := &generator{Cluster: shared, Node: newNodeInputs(plan, &membership.Node{Node: n}, provider.API{}, p), peers: peers, poolPath: pool.Path}
			g.Node.Platform = "metal"
			found := g.validatePatches()
			if errs = append(errs, found...); len(found) > 0 {
				break
			}
		}
	}
	return errs
}

func (g *generator) validatePatches() field.ErrorList {
	patches := g.Node.Patches.get()
	if len(patches) == 0 || len(missingSecrets(patches)) > 0 {
		return nil
	}
	base, err := g.generate()
	if err != nil {
		return nil
	}
	stages, _ := applyAll(base, patches)
	bare, err := withoutNetwork(base)
	if err != nil {
		return nil
	}
	given := g.problems(bare, bare)
	return attributeErrors(g.poolPath, stages, patches, func(cfg coreconfig.Provider) []problem {
		rest, err := withoutNetwork(cfg)
		if err != nil {
			return nil
		}
		return slices.DeleteFunc(g.problems(bare, rest), func(p problem) bool { return slices.Contains(given, p) })
	})
}

func withoutNetwork(cfg coreconfig.Provider) (coreconfig.Provider, error) {
	return container.New(slices.DeleteFunc(slices.Clone(cfg.Documents()), func(d config.Document) bool {
		return d.Kind() != network.HostnameKind && isNetworkDocument(d)
	})...)
}

// placeholderBundle is for configs that are judged and thrown away. Real keys take a second to make.
func placeholderBundle() *secrets.Bundle {
	const text = "placeholder"
	pair := &x509.PEMEncodedCertificateAndKey{Crt: []byte(text), Key: []byte(text)}
	return &secrets.Bundle{
		Cluster:    &secrets.Cluster{ID: text, Secret: text},
		Secrets:    &secrets.Secrets{BootstrapToken: "place0.holder0000000000", SecretboxEncryptionSecret: text},
		TrustdInfo: &secrets.TrustdInfo{Token: text},
		Certs:      &secrets.Certs{Etcd: pair, K8s: pair, K8sAggregator: pair, OS: pair, K8sServiceAccount: &x509.PEMEncodedKey{Key: pair.Key}},
	}
}
