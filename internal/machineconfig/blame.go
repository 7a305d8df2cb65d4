package machineconfig

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/siderolabs/crypto/x509"
	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/container"
	"github.com/siderolabs/talos/pkg/machinery/config/generate/secrets"
	"github.com/siderolabs/talos/pkg/machinery/config/types/network"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// maxProblems is as many as fit in a line of a refusal.
const maxProblems = 8

// A problem is why a config is invalid.
type problem struct {
	// cause is in machinery's words, which quote the config, and advice in ours. Either may be empty.
	cause, advice string
}

// say words a problem that the patch has caused. Whoever may read the cluster's
// conditions need not be allowed to read Secrets.
func (p patch) say(about problem, all []patch) string {
	switch {
	case about.cause == "" || (p.fromSecret && about.advice != ""):
		return about.advice
	case p.fromSecret:
		return "Talos's reason could quote the Secret, and `talosctl machineconfig patch` and `talosctl validate` show it"
	case about.advice == "":
		return hideSecrets(about.cause, all)
	}
	return hideSecrets(about.cause, all) + "; " + about.advice
}

// blame lays each problem of the last stage on the patch after which it never went
// away, or on the owner if there is none.
func blame(owner *field.Path, stages []coreconfig.Provider, patches []patch, problems func(coreconfig.Provider) []problem) field.ErrorList {
	open := problems(stages[len(patches)])
	open = open[:min(len(open), maxProblems)]
	var errs field.ErrorList
	for i := len(patches) - 1; i >= 0 && len(open) > 0; i-- {
		before := problems(stages[i])
		var texts []string
		open = slices.DeleteFunc(open, func(p problem) bool {
			if slices.Contains(before, p) {
				return false
			}
			texts = append(texts, patches[i].say(p, patches))
			return true
		})
		if len(texts) > 0 {
			errs = append(errs, invalid(patches[i].path, "it makes the machine config invalid; correct it: "+strings.Join(slices.Compact(texts), "; ")))
		}
	}
	slices.Reverse(errs)
	for _, p := range open {
		errs = append(errs, invalid(owner, "its machine config is invalid; correct what it is made of: "+patch{}.say(p, nil)))
	}
	return errs
}

func invalid(path *field.Path, message string) *field.Error {
	return field.Invalid(path, field.OmitValueType{}, message)
}

// hideSecrets hides what machinery has quoted of other patches than the one at fault.
func hideSecrets(cause string, patches []patch) string {
	hidden := map[string]bool{}
	for _, p := range patches {
		for _, s := range p.secrets {
			quoted := strconv.Quote(s.value)
			hidden[quoted] = true
			if len(s.value) >= telling {
				hidden[s.value], hidden[quoted[1:len(quoted)-1]] = true, true
			}
		}
	}
	var pairs []string
	for _, text := range slices.SortedFunc(maps.Keys(hidden), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }) {
		pairs = append(pairs, text, "(from a Secret)")
	}
	return strings.NewReplacer(pairs...).Replace(cause)
}

// ValidateAlone judges the patches of a cluster that is refused for other reasons, so that one
// refusal names all. It tries them on configs without keys and without the provider's
// part, and so says nothing of network documents, which may build on that part.
func (p *Patches) ValidateAlone(plan membership.Plan) field.ErrorList {
	c := plan.Cluster
	g := &Generator{Cluster: c, Plan: plan, Bundle: placeholderBundle(), Patches: p, MTU: 1500}
	var errs field.ErrorList
	for _, pool := range c.Pools {
		presence := state.NotCreated
		if pool.Site.Dedicated {
			presence = state.Preexisting
		}
		nodes := []*state.Node{{Name: "node", Pool: pool, Shape: pool.Shape, Presence: presence}}
		for i, s := range pool.Spec.Servers {
			if len(p.servers[s.Number]) > 0 && i < pool.Count {
				nodes = append(nodes, &state.Node{Name: "node", Pool: pool, Shape: pool.Shape, Presence: presence, Number: s.Number, Server: &pool.Spec.Servers[i]})
			}
		}
		// A pool's patches need not be complete where every server has its own.
		if len(nodes) > max(pool.Count, 1) {
			nodes = nodes[1:]
		}
		for _, n := range nodes {
			found := g.vet(&membership.Node{Node: n})
			if errs = append(errs, found...); len(found) > 0 {
				break
			}
		}
	}
	return errs
}

func (g *Generator) vet(n *membership.Node) field.ErrorList {
	patches := g.Patches.of(n)
	if len(patches) == 0 || slices.ContainsFunc(patches, func(p patch) bool { return p.missing != "" }) {
		return nil
	}
	base, err := g.generate(n, "metal", provider.Config{})
	if err != nil {
		return nil
	}
	stages, _ := applyAll(base, patches)
	bare, err := withoutNetwork(base)
	if err != nil {
		return nil
	}
	given := g.problems(bare, bare, n)
	return blame(n.Pool.Path, stages, patches, func(cfg coreconfig.Provider) []problem {
		rest, err := withoutNetwork(cfg)
		if err != nil {
			return nil
		}
		return slices.DeleteFunc(g.problems(bare, rest, n), func(p problem) bool { return slices.Contains(given, p) })
	})
}

func withoutNetwork(cfg coreconfig.Provider) (coreconfig.Provider, error) {
	return container.New(slices.DeleteFunc(slices.Clone(cfg.Documents()), func(d config.Document) bool {
		return d.Kind() != network.HostnameKind && isNetworkDocument(d)
	})...)
}

// placeholderBundle is for configs that are judged and thrown away. Real keys take a second to make.
func placeholderBundle() *secrets.Bundle {
	const text = "stand-in"
	pair := &x509.PEMEncodedCertificateAndKey{Crt: []byte(text), Key: []byte(text)}
	return &secrets.Bundle{
		Cluster:    &secrets.Cluster{ID: text, Secret: text},
		Secrets:    &secrets.Secrets{BootstrapToken: "stand0.in00000000000000", SecretboxEncryptionSecret: text},
		TrustdInfo: &secrets.TrustdInfo{Token: text},
		Certs:      &secrets.Certs{Etcd: pair, K8s: pair, K8sAggregator: pair, OS: pair, K8sServiceAccount: &x509.PEMEncodedKey{Key: pair.Key}},
	}
}
