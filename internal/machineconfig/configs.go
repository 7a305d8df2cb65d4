package machineconfig

import (
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// A NodeConfig is the machine config of one node, or of those that are alike.
type NodeConfig struct {
	Data []byte

	// Applied is what a node runs once it has this config.
	Applied   record.Applied
	Installer string

	// Secret holds it. Until its ReadyBefore are ready, the config has placeholders.
	Secret *resource.Resource

	// UserData is the encoded config, for a pool whose servers boot with it. BootConfig is the
	// partial config that a server of any other pool boots with, and may be empty.
	UserData, BootConfig string

	// ImageProblem says why no new server could take it, if so.
	ImageProblem string

	shape      record.Shape
	immutables []immutable

	// missing names the Secrets whose patches it lacks.
	missing []string
}

// Configs are those of all nodes.
type Configs struct {
	// Secrets hold them.
	Secrets []*resource.Resource

	// MissingPatches names the Secrets whose patches they lack.
	MissingPatches []string

	// Warnings are final. Their remedies name fields of the cluster's own spec, wherever the present value comes from.
	Warnings []string

	// Events complete the node records.
	Events []state.Event

	byNode map[string]*NodeConfig

	// registrations are by the name of the config's Secret.
	registrations map[string]Registration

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
