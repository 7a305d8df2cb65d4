package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/talos"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// annotationAllowChange, on the composite resource, lists the tokens of changes to
// fixed settings that running nodes are to get all the same.
const annotationAllowChange = v1alpha1.Group + "/allow-fixed-change"

// storedConfigs reads fixed settings from a pool's observed config Secrets, which earlier
// calls accepted. It reads a Secret only when asked, which in a steady state is never.
type storedConfigs struct {
	*call

	pool *cluster.Pool

	// names are composition names by revision, and fixed is by composition name.
	names, fixed map[string]string
}

func (s *storedConfigs) fixedIn(name string) string {
	if _, isRead := s.fixed[name]; !isRead {
		s.fixed[name] = talos.FixedOf(s.objects[name].Data(v1alpha1.KeyConfig), s.c.DigestKey)
	}
	return s.fixed[name]
}

// runBy finds the Secret with a node's revision, whose name an edit of the pool may just have
// changed. If there is none, the Secret that the node was about to get is the best guess.
func (s *storedConfigs) runBy(n *cluster.Node) string {
	if s.names == nil {
		s.names = map[string]string{}
		for name, v := range s.objects {
			if strings.HasPrefix(name, "config-"+s.pool.Name+"-") {
				s.names[task.Revision(v.Data(v1alpha1.KeyConfig))] = name
			}
		}
	}
	return cmp.Or(s.names[n.Applied.Revision], configName(n))
}

// completeFixed fills in the fixed settings of a node whose record has none.
func (r *call) completeFixed(n *cluster.Node, stored *storedConfigs) {
	switch a, want := &n.Applied, r.configs[n].Applied; {
	case a.Revision == want.Revision:
		a.Immutables = want.Immutables
	case a.Immutables != "" || (a.Talos == "" && n.Phase < record.Configured):
	case a.Revision == n.Stored.Applied.Revision && n.Stored.Applied.Immutables != "":
		// The result of a step that an earlier release started has just replaced it.
		a.Immutables = n.Stored.Applied.Immutables
	default:
		a.Immutables = stored.fixedIn(stored.runBy(n))
	}
}

// guardFixed keeps a config from the nodes of a pool that cannot take it: Talos would
// apply it, and fail at the next boot. It also refuses the edit, unless that is how
// the nodes are being replaced or an earlier edit is being undone.
func (r *call) guardFixed(p *cluster.Pool) {
	nodes := slices.DeleteFunc(slices.Clone(p.Nodes), func(n *cluster.Node) bool { return r.configs[n] == nil || (n.Fresh && !p.Site.Dedicated) })
	stored := &storedConfigs{call: r, pool: p, fixed: map[string]string{}}
	for _, n := range nodes {
		r.completeFixed(n, stored)
	}
	allowed := strings.FieldsFunc(r.xr.Annotation(annotationAllowChange), func(c rune) bool { return c == ',' || c == ' ' })
	var refused, waiting conflicts
	for _, n := range nodes {
		cfg := r.configs[n]
		conflict := cfg.made.ConflictWith(n.Applied.Immutables)
		if conflict == nil || len(cfg.made.Missing) > 0 || slices.Contains(allowed, conflict.Token) || r.failedToJoin(n) {
			continue
		}
		switch {
		case n.Old || n.Doomed:
		case n.Phase >= record.Joined && !isUnderWay(n, conflict, stored):
			refused.add(n, conflict)
		default:
			waiting.add(n, conflict)
		}
		withheld := *cfg
		withheld.withheld, r.configs[n] = true, &withheld
		n.Stale = append(n.Stale, conflict.What)
	}
	if refused.first != nil {
		r.errs = append(r.errs, field.Forbidden(p.Path, "a running node cannot change "+refused.explain()))
	}
	if waiting.first != nil {
		r.c.Warn("%s: some nodes get no config updates, because they cannot change %s", p.Path, waiting.explain())
	}
}

// isUnderWay reports whether a change was accepted before, or is what another node of
// a cloud pool already runs. Refusing it would leave no spec that is accepted.
func isUnderWay(n *cluster.Node, conflict *talos.Conflict, stored *storedConfigs) bool {
	return conflict.IsMadeIn(stored.fixedIn(configName(n))) || (!n.Pool.Site.Dedicated && slices.ContainsFunc(n.Pool.Nodes, func(peer *cluster.Node) bool {
		return peer.Shape.Encryption == n.Shape.Encryption && conflict.IsMadeIn(peer.Applied.Immutables)
	}))
}

// failedToJoin reports whether a node never worked. Its volumes may be why, so it takes any correction.
func (r *call) failedToJoin(n *cluster.Node) bool {
	progress := r.c.Record.Progress
	return n.Phase < record.Joined && (n.Dirty || progress.JoinFailures[n.Name] > 0 || (n.Pool.ControlPlane && slices.ContainsFunc(progress.Steps, func(s record.Step) bool {
		return s.Kind == task.Bootstrap && !s.Failed.IsZero()
	})))
}

// conflicts gathers those of a pool's nodes into one message.
type conflicts struct {
	first         *talos.Conflict
	nodes, tokens []string
}

func (c *conflicts) add(n *cluster.Node, conflict *talos.Conflict) {
	if c.nodes = append(c.nodes, n.Name); c.first == nil {
		c.first = conflict
	}
	if !slices.Contains(c.tokens, conflict.Token) {
		c.tokens = append(c.tokens, conflict.Token)
	}
}

func (c *conflicts) explain() string {
	const shown = 3
	names := strings.Join(c.nodes[:min(len(c.nodes), shown)], ", ")
	if len(c.nodes) > shown {
		names += fmt.Sprintf(" and %d more", len(c.nodes)-shown)
	}
	return fmt.Sprintf("%s; set the patches back, or list %s in spec.rollout.retire to replace them. If you have migrated them by hand, annotate the cluster with %s=%s [fixed]",
		c.first.What, names, annotationAllowChange, strings.Join(c.tokens[:min(len(c.tokens), shown)], ","))
}
