// Package machineconfig generates, patches and validates the nodes' machine configs.
package machineconfig

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"sync"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Input is what the configs are made from.
type Input struct {
	Plan           membership.Plan
	Infrastructure provider.Infrastructure
	Keys           pki.Keys
	Patches        *Patches
	Observed       observed.Snapshot

	// Build identifies this build of the function. If it is empty, no config is reused.
	Build string
}

// A renderer gathers the results of one Render.
type renderer struct {
	Input

	cluster *clusterInputs
	peers   *peers
	reuser  *reuser

	// controlPlaneConfig is the first one rendered. Workers must agree with it, and come after it.
	controlPlaneConfig onDemand[coreconfig.Provider]

	// warned has each warning once, however many configs it is true of.
	warned []string

	configs Configs
	found   cluster.Findings

	// bytes is what the Secrets add to the response.
	bytes int
}

// Render makes each distinct config once.
func Render(in Input) (Configs, cluster.Findings) {
	c := in.Plan.Cluster
	r := &renderer{
		Input:   in,
		configs: Configs{byNode: make(map[string]*NodeConfig, len(in.Plan.Nodes)), conflicts: map[string]string{}, registrations: map[string]Registration{}},
		cluster: newClusterInputs(in.Plan, in.Infrastructure.API, in.Infrastructure.MTU, in.Keys.TrustOf(true), in.Keys.TrustOf(false), in.Keys.DigestKey()),
		peers:   newPeers(in.Plan),
	}
	r.reuser = newReuser(newSealer(in.Keys, in.Build), r.cluster, r.peers)
	for _, pool := range c.Pools {
		r.renderPool(pool)
		if r.bytes > resource.MaxSettledBytes {
			r.found.Refuse(resource.TooLarge(r.bytes))
			break
		}
		r.withholdConflicts(pool)
	}
	return r.configs, r.found
}

// renderPool stops at the first config with errors, and once the configs are too large.
func (r *renderer) renderPool(pool *cluster.Pool) {
	var shared []*NodeConfig
	for _, n := range slices.Concat(r.Plan.InPool(pool), nextNodes(pool)) {
		if i := slices.IndexFunc(shared, func(c *NodeConfig) bool { return c.shape.Equal(n.Shape) }); i >= 0 {
			r.configs.byNode[n.Name] = shared[i]
			continue
		}
		// Nothing is known of a server that is gone.
		if n.ServerMissing() && !n.RecordObserved {
			continue
		}
		cfg, errs := r.renderNode(n)
		if len(errs) > 0 {
			r.found.Refuse(errs...)
			return
		}
		if !n.HasOwnConfig() {
			shared = append(shared, cfg)
		}
		r.configs.byNode[n.Name], r.configs.Secrets = cfg, append(r.configs.Secrets, cfg.Secret)
		r.configs.MissingPatches = append(r.configs.MissingPatches, cfg.missing...)
		if r.bytes += len(cfg.Data) * 4 / 3; r.bytes > resource.MaxSettledBytes {
			return
		}
	}
}

func (r *renderer) renderNode(n *membership.Node) (*NodeConfig, field.ErrorList) {
	site := n.Pool.Site
	p, own := r.Infrastructure.Provider(site), r.Infrastructure.Facts[site].Config(n)
	g := &generator{Cluster: r.cluster, Node: newNodeInputs(r.Plan, n, r.Infrastructure.API, r.Patches), peers: r.peers, poolPath: n.Pool.Path}
	g.Node.Platform, g.Node.Provider, g.Node.Warned = p.Traits().Platform, own, r.warned
	volumes, diskNeeds := volumesIn(n, p)
	g.Node.Volumes = volumes
	if !n.IsControlPlane() {
		g.Node.ControlPlaneConfig = r.controlPlaneConfig
	}
	name := secretName(n)
	made, annotation, errs := r.reuser.buildOrReuse(g, r.Observed.Objects[name])
	if len(errs) > 0 {
		return nil, errs
	}
	if err := r.refuseRejectedTokens(n, made); err != nil {
		return nil, field.ErrorList{err}
	}
	r.addWarnings(n, made.summary.Warnings)
	if made.summary.Registration != nil {
		r.configs.registrations[name] = *made.summary.Registration
	}
	if n.IsControlPlane() && annotation != "" {
		annotation += r.reuser.patchesSuffix(r.Patches.digest)
	}
	if isFirst := r.controlPlaneConfig.get == nil; isFirst && n.IsControlPlane() && len(made.missing) == 0 {
		r.controlPlaneConfig = parsedOnDemand(g, made)
	}

	cfg := &NodeConfig{Data: made.data, Installer: cmp.Or(made.summary.Installer, g.installer()), shape: n.Shape, immutables: made.summary.Immutables, missing: made.missing}
	cfg.Applied = r.applied(n, cfg, made.summary.Kubelet, g.Node.APIEndpoints)
	if cfg.Applied.Schematic == record.CustomSchematic && !n.Pool.Customization.IsEmpty() {
		return nil, field.ErrorList{field.Forbidden(n.Pool.Path, "a patch sets machine.install.image, so an upgrade would take the extensions and kernelArgs from these nodes; remove that change, or those fields")}
	}
	cfg.Secret = secretOf(n, name, cfg.Data, annotation)
	cfg.Secret.ReadyBefore = slices.Concat(made.missing, own.Needs, diskNeeds, r.Infrastructure.API.Needs)

	if err := r.Plan.Cluster.CheckImage(n.Pool, n.Shape, made.summary.unreadableBy); err != nil {
		// A cluster that runs must stay in service, and needs the image only for new servers.
		if running := r.Plan.Record.Bootstrapped || r.Plan.Nodes.Any(func(n *membership.Node) bool { return n.RecordObserved }); !running {
			return nil, field.ErrorList{err}
		}
		cfg.ImageProblem = err.Field + ": " + err.Detail
		r.found.Warn("%s", cfg.ImageProblem)
	}
	if servers, ok := p.(provider.ServerProvider); ok {
		if err := cfg.encodeUserData(n.Pool, servers, own.Boot); err != nil {
			return nil, field.ErrorList{err}
		}
	}
	return cfg, nil
}

// parsedOnDemand builds a reused config after all, if a worker's is not reused and must be checked against it.
func parsedOnDemand(g *generator, made built) onDemand[coreconfig.Provider] {
	return onDemand[coreconfig.Provider]{Digest: digestOf(made.data), get: sync.OnceValue(func() coreconfig.Provider {
		if made.parsed == nil {
			made, _ = g.build() // these inputs have been built without errors before
		}
		return made.parsed
	})}
}

func (r *renderer) addWarnings(n *membership.Node, warnings []warning) {
	for _, w := range warnings {
		r.warned = append(r.warned, w.Text)
		text := w.Text
		if w.Patch > 0 {
			text = r.Plan.Cluster.Request.AttributeText(r.Patches.pathOf(n, w.Patch-1).String()) + ": " + text
		}
		r.configs.Warnings = append(r.configs.Warnings, text)
	}
}

func (r *renderer) applied(n *membership.Node, cfg *NodeConfig, kubelet string, apiEndpoints []netip.Addr) record.Applied {
	c := r.cluster
	a := record.Applied{
		Revision: task.Revision(cfg.Data), Talos: c.Talos.String(), Kubelet: kubelet, KubeSpan: c.UsesKubeSpan,
		Encryption: n.Shape.Encryption, Immutables: encodeImmutables(cfg.immutables), Authorities: r.Keys.Rotation.AuthoritiesOf(n.IsControlPlane()),
		Volumes: record.MountsOf(n.VolumesToMount()),
	}
	switch {
	case !strings.Contains(cfg.Installer, "/"+n.Pool.Schematic+":"):
		a.Schematic = record.CustomSchematic
	case n.Pool.Schematic != task.EmptySchematic:
		a.Schematic = n.Pool.Schematic
	}
	used := cluster.Strings(apiEndpoints)
	if n.IsControlPlane() {
		a.ControlPlaneVersion = c.Kubernetes.String()
		used = slices.Concat(used, cluster.Strings(c.apiAddresses()), []string{c.Hostname})
	}
	a.EndpointDigest = digest.Hash(6, used...)
	return a
}

func (cfg *NodeConfig) encodeUserData(pool *cluster.Pool, p provider.ServerProvider, boot []config.Document) *field.Error {
	userData := p.UserData()
	switch {
	case pool.Shape.Delivery == v1alpha1.UserData:
		if cfg.UserData = userData.Encode(cfg.Data); len(cfg.UserData) > userData.Limit {
			return field.Invalid(pool.Path.Child("configDelivery"), v1alpha1.UserData,
				fmt.Sprintf("the user data of pool %s is %d bytes, and %s takes %d; use Push, or smaller patches", pool.Name, len(cfg.UserData), p.Traits().Name, userData.Limit))
		}
	case len(boot) > 0:
		data, err := Encode(boot)
		if err != nil {
			return field.InternalError(pool.Path, err)
		}
		cfg.BootConfig = userData.Encode(data)
	}
	return nil
}
