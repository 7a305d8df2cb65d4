package compose

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/talos"
)

// A config is the machine config of one node, or of those that are alike.
type config struct {
	rollout.Config

	shape record.Shape
	offer *offer

	// userData is encoded. boot is for a node whose config is pushed, and may be empty.
	userData, boot string

	// badImage says why no new server could take it, if so.
	badImage string

	made talos.Config

	// withheld means that the node cannot take it. Such a node has a copy of its own.
	withheld bool
}

// firstBoot is the user data of a server that would be created now.
func (c *config) firstBoot() string { return cmp.Or(c.userData, c.boot) }

func (r *call) machineConfigs(g *talos.Generator) {
	r.configs = make(map[*cluster.Node]*config, len(r.c.Nodes))
	for _, text := range r.input.ManagementCIDRs {
		if cidr, err := netip.ParsePrefix(strings.TrimSpace(text)); err == nil {
			g.Management = append(g.Management, cidr)
		}
	}
	size := 0
	for _, p := range r.c.Pools {
		var made []*config
		for _, n := range p.Nodes {
			if i := slices.IndexFunc(made, func(c *config) bool { return talos.Shared(n) && c.shape.Equal(n.Shape) }); i >= 0 {
				r.configs[n] = made[i]
				continue
			}
			// Nothing is known of a server that is gone.
			if n.Lost && !n.Seen {
				continue
			}
			cfg, errs := r.machineConfig(g, n)
			if len(errs) > 0 {
				r.errs = append(r.errs, errs...)
				break
			}
			made, r.configs[n] = append(made, cfg), cfg
			if size += len(cfg.Data) * 4 / 3; size > maxSteadyBytes {
				r.errs = append(r.errs, tooLarge(size))
				return
			}
		}
		r.guardFixed(p)
	}
}

func (r *call) machineConfig(g *talos.Generator, n *cluster.Node) (*config, field.ErrorList) {
	traits, own := r.provider(n.Pool.Site.Provider).Traits(), r.facts[n.Pool.Site].Config(n)
	made, errs := g.Render(n, traits.Platform, own)
	if len(errs) > 0 {
		return nil, errs
	}
	cfg := &config{Config: rollout.Config{Data: made.Data, Applied: made.Applied, Installer: made.Installer}, shape: n.Shape, made: made}
	r.c.Warnings = append(r.c.Warnings, made.Warnings...)
	if err := r.c.CheckImage(n, made.Unreadable); err != nil {
		// A cluster that runs must stay in service, and needs the image only for new servers.
		if !slices.ContainsFunc(r.c.Nodes, func(n *cluster.Node) bool { return n.Seen }) && !r.c.Record.Bootstrapped {
			return nil, field.ErrorList{err}
		}
		cfg.badImage = err.Field + ": " + err.Detail
		r.c.Warn("%s", cfg.badImage)
	}
	if n.Pool.Shape.Delivery == v1alpha1.UserData {
		cfg.userData = traits.UserData.Encode(made.Data)
		if size := len(cfg.userData); size > traits.UserData.Limit {
			return nil, field.ErrorList{field.Invalid(n.Pool.Path.Child("configDelivery"), v1alpha1.UserData,
				fmt.Sprintf("the user data of pool %s is %d bytes, and %s takes %d; use Push, or smaller patches", n.Pool.Name, size, traits.Name, traits.UserData.Limit))}
		}
	} else if len(own.Boot) > 0 && !traits.Dedicated {
		boot, err := talos.Encode(own.Boot)
		if err != nil {
			return nil, field.ErrorList{field.InternalError(n.Pool.Path, err)}
		}
		cfg.boot = traits.UserData.Encode(boot)
	}

	resource := secret(configName(n), v1alpha1.ComponentMachineConfig, map[string]any{v1alpha1.KeyConfig: made.Data})
	if resource.Pool = n.Pool; !talos.Shared(n) {
		resource.Node = n
	}
	cfg.offer = r.gate.offer(resource)
	cfg.offer.site, cfg.offer.waits = n.Pool.Site, slices.Concat(made.Missing, own.Needs, g.API.Needs)
	for _, name := range made.Missing {
		r.gate.lack(name, name)
	}
	return cfg, nil
}

func configName(n *cluster.Node) string {
	if !talos.Shared(n) {
		return "config-" + n.Key()
	}
	name, current := "config-"+n.Pool.Name+"-"+n.Shape.Zone, n.Pool.Shape
	if current.Zone = n.Shape.Zone; !current.Equal(n.Shape) {
		// A node from before an edit has labels and links of its own.
		shape := n.Shape
		shape.Delivery = ""
		name += "-" + digest.Hash(6, record.Encode(record.Node{Shape: shape}))
	}
	return name
}

// knownConfig returns the config that a node should have, unless it has stand-ins or the node cannot take it.
func (r *call) knownConfig(n *cluster.Node) *rollout.Config {
	if cfg := r.configs[n]; cfg != nil && !cfg.withheld && r.gate.unmet(cfg.offer.waits) == "" {
		return &cfg.Config
	}
	return nil
}
