package compose

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// stub takes the place of a joined server's user data, which Talos never reads again. A
// server that is created anew from it waits in maintenance mode.
const stub = "apiVersion: v1alpha1\nkind: HostnameConfig\nauto: stable\n"

const needBatch = "the servers before it to join"

// servers gives each new server its user data, and keeps what each old one was created with.
func (r *call) servers() {
	var fresh []*cluster.Node
	budget := r.userDataBudget()
	for _, s := range r.c.Sites {
		if s.Dedicated {
			continue
		}
		traits := r.provider(s.Provider).Traits().UserData
		stubbed := structpb.NewStringValue(traits.Encode([]byte(stub)))
		for _, n := range s.Nodes {
			o := r.gate.byName[n.ServerResource()]
			if o != nil {
				n.Stale = append(n.Stale, o.Stale...)
			}
			switch {
			case o == nil || n.Lost:
			case n.Fresh:
				fresh = append(fresh, n)
			case traits.Permanent:
				// Its replacement will have the pool's present config.
				o.transient = min(0, len(r.objects[o.Name].Text(append([]string{"spec", traits.Block()}, traits.Path...)...))-len(r.configs[n].firstBoot()))
			default:
				created := r.objects[o.Name].Get("spec", "initProvider")
				if had := created.Text(traits.Path...); n.Phase < record.Joined {
					o.transient = len(had)
					budget.spend(n.Pool, len(had))
				} else if had != "" {
					// In forProvider it also overwrites what the cloud's metadata service gives to pods.
					created = created.With(stubbed, traits.Path...)
					setUserData(o, "forProvider", traits, stubbed.GetStringValue())
				}
				setInitProvider(o, created)
			}
		}
	}
	for _, n := range fresh {
		budget.spend(n.Pool, r.newServer(n, budget.exhausted(n.Pool) && !n.Seen))
	}
}

// setInitProvider keeps what a server was created with, under its provider's placeholders.
func setInitProvider(o *offer, created object.Value) {
	if created.Exists() {
		specOf(o)["initProvider"] = created
	}
	for field, placeholder := range o.Placeholders {
		if fields := child(specOf(o), "initProvider"); placeholder == nil {
			delete(fields, field)
		} else {
			fields[field] = placeholder
		}
	}
}

// newServer returns the bytes of user data that the response has until the node joins.
func (r *call) newServer(n *cluster.Node, overBudget bool) int {
	o, cfg := r.gate.byName[n.ServerResource()], r.configs[n]
	traits := r.provider(n.Pool.Site.Provider).Traits().UserData
	data, whole := cfg.boot, n.Shape.Delivery == v1alpha1.UserData
	if whole {
		data, o.waits = cfg.userData, append(o.waits, cfg.offer.waits...)
		if why := r.ledger.Admission(n); why != "" {
			o.waits = append(o.waits, why)
		}
		if overBudget && !traits.Permanent {
			data, o.waits = traits.Encode([]byte(stub)), append(o.waits, needBatch)
		}
	}
	if cfg.badImage != "" {
		o.waits = append(o.waits, "another image")
	}
	if n.Doomed {
		o.waits = append(o.waits, "its removal")
	}
	if data != "" {
		setUserData(o, traits.Block(), traits, data)
	}
	if !traits.Permanent {
		o.transient = len(data)
	}
	if r.gate.blocked(o) != "" && !r.preview {
		if !n.Seen {
			return 0
		}
		n.Shape = n.Stored.Shape
		return o.transient
	}
	// The record travels with the server, so neither is ever seen without the other.
	if n.Phase = max(n.Phase, record.Provisioning); whole {
		n.Phase, n.Applied = max(n.Phase, record.Configuring), cfg.Applied
	}
	return o.transient
}

// badImage says why the first server that waits for another image does.
func (r *call) badImage() string {
	for _, n := range r.c.Nodes {
		if cfg := r.configs[n]; n.Fresh && !n.Doomed && cfg != nil && cfg.badImage != "" {
			return cfg.badImage
		}
	}
	return ""
}

func specOf(o *offer) map[string]any { return child(o.Object, "spec") }

// child returns the object in a field, having made it the parent's own.
func child(parent map[string]any, name string) map[string]any {
	own := map[string]any{}
	switch was := parent[name].(type) {
	case map[string]any:
		own = object.Merge(was, nil)
	case map[string]string:
		for key, value := range was {
			own[key] = value
		}
	case object.Value:
		for _, key := range was.Keys() {
			own[key] = was.Get(key)
		}
	}
	parent[name] = own
	return own
}

func setUserData(o *offer, block string, traits provider.UserData, data string) {
	at, last := child(specOf(o), block), len(traits.Path)-1
	for _, name := range traits.Path[:last] {
		at = child(at, name)
	}
	at[traits.Path[last]] = data
}
