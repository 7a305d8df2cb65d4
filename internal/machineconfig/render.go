// Package machineconfig generates, patches and validates the nodes' machine configs.
package machineconfig

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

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
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// Input is what the configs are made from.
type Input struct {
	Plan           membership.Plan
	Infrastructure provider.Infrastructure
	Keys           pki.Keys
	Patches        *Patches
	Observed       observed.Snapshot
}

// A NodeConfig is the machine config of one node, or of those that are alike.
type NodeConfig struct {
	Config

	// Secret holds it. Until its ReadyBefore are ready, the config has placeholders.
	Secret *resource.Resource

	// UserData is the encoded config, for a pool whose servers boot with it. BootConfig is the
	// partial config that a server of any other pool boots with, and may be empty.
	UserData, BootConfig string

	// ImageProblem says why no new server could take it, if so.
	ImageProblem string

	shape record.Shape
}

// Configs are those of all nodes.
type Configs struct {
	// Secrets hold them.
	Secrets []*resource.Resource

	// MissingPatches names the Secrets whose patches they lack.
	MissingPatches []string

	// Events complete the node records.
	Events []state.Event

	byNode map[string]*NodeConfig

	// conflicts names the immutable settings that a node's config would change, by node.
	conflicts map[string]string
}

// Of returns a node's config. It is nil for a node that the spec no longer describes, or of which nothing is known.
func (c Configs) Of(n *membership.Node) *NodeConfig { return c.byNode[n.Name] }

// Conflict names the settings in which a node's config differs and that the node cannot change, if any.
func (c Configs) Conflict(n *membership.Node) string { return c.conflicts[n.Name] }

// Usable returns the config that a node should get, unless it has placeholders or the node cannot take it.
func (c Configs) Usable(n *membership.Node, graph resource.Graph) *NodeConfig {
	if cfg := c.Of(n); cfg != nil && c.Conflict(n) == "" && graph.FirstUnmet(cfg.Secret.ReadyBefore...) == "" {
		return cfg
	}
	return nil
}

// A renderer gathers the results of one Render.
type renderer struct {
	Input

	generator *Generator
	configs   Configs
	found     cluster.Findings

	// bytes is what the Secrets add to the response.
	bytes int
}

// Render makes each distinct config once.
func Render(in Input) (Configs, cluster.Findings) {
	c := in.Plan.Cluster
	r := &renderer{
		Input:   in,
		configs: Configs{byNode: make(map[string]*NodeConfig, len(in.Plan.Nodes)), conflicts: map[string]string{}},
		generator: &Generator{
			Cluster: c, Plan: in.Plan, Bundle: in.Keys.Bundle(), DigestKey: in.Keys.DigestKey(),
			Patches: in.Patches, API: in.Infrastructure.API, MTU: in.Infrastructure.MTU, Management: managementCIDRs(c),
		},
	}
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

func managementCIDRs(c *cluster.Cluster) []netip.Prefix {
	var out []netip.Prefix
	for _, text := range c.Request.Input.ManagementCIDRs {
		if cidr, err := netip.ParsePrefix(strings.TrimSpace(text)); err == nil {
			out = append(out, cidr)
		}
	}
	return out
}

// renderPool stops at the first config with errors, and once the configs are too large.
func (r *renderer) renderPool(pool *cluster.Pool) {
	var shared []*NodeConfig
	for _, n := range r.Plan.InPool(pool) {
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
		if n.SharesConfig() {
			shared = append(shared, cfg)
		}
		r.configs.byNode[n.Name], r.configs.Secrets = cfg, append(r.configs.Secrets, cfg.Secret)
		r.configs.MissingPatches = append(r.configs.MissingPatches, cfg.Missing...)
		if r.bytes += len(cfg.Data) * 4 / 3; r.bytes > resource.MaxSettledBytes {
			return
		}
	}
}

func (r *renderer) renderNode(n *membership.Node) (*NodeConfig, field.ErrorList) {
	site := n.Pool.Site
	p, own := r.Infrastructure.Provider(site), r.Infrastructure.Facts[site].Config(n)
	made, errs := r.generator.Render(n, p.Traits().Platform, own)
	if len(errs) > 0 {
		return nil, errs
	}
	r.found.Add(cluster.Findings{Warnings: made.Warnings})
	cfg := &NodeConfig{Config: made, shape: n.Shape, Secret: secretOf(n, made, slices.Concat(made.Missing, own.Needs, r.Infrastructure.API.Needs))}

	if err := r.Plan.Cluster.CheckImage(n.Pool, n.Shape, made.Unreadable); err != nil {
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

func secretOf(n *membership.Node, cfg Config, readyBefore []string) *resource.Resource {
	secret := resource.Secret(secretName(n), v1alpha1.ComponentMachineConfig, map[string]any{v1alpha1.KeyConfig: cfg.Data})
	if secret.Pool = n.Pool; !n.SharesConfig() {
		secret.Node = n
	}
	return &resource.Resource{Resource: secret, Site: n.Pool.Site, ReadyBefore: readyBefore}
}

// secretPrefix starts the composition names of a pool's config Secrets.
func secretPrefix(pool *cluster.Pool) string { return "config-" + pool.Name + "-" }

// secretName is the composition name of the Secret with a node's config.
func secretName(n *membership.Node) string {
	if !n.SharesConfig() {
		return "config-" + n.Key()
	}
	name, current := secretPrefix(n.Pool)+n.Shape.Zone, n.Pool.Shape
	if current.Zone = n.Shape.Zone; !current.Equal(n.Shape) {
		// A node from before an edit has labels and links of its own.
		shape := n.Shape
		shape.Delivery = ""
		name += "-" + digest.Hash(6, record.Encode(record.Node{Shape: shape}))
	}
	return name
}
