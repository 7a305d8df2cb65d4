package cluster

import (
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
)

const (
	maxWindows = 16
	week       = 7 * 24 * time.Hour

	// MaxReboots is how many entries rollout.reboot may have.
	MaxReboots = 64
)

// A Window is a recurring time for maintenance.
type Window struct {
	Opens    Schedule
	Duration time.Duration
}

// Windows are the times at which disruptive work may start. Without any, it always may.
type Windows []Window

// Allow reports whether disruptive work may start at a time.
func (windows Windows) Allow(t time.Time) bool {
	return len(windows) == 0 || slices.ContainsFunc(windows, func(w Window) bool { return !w.Opens.Next(t.Add(-w.Duration)).After(t) })
}

// Next returns when the first of them opens after a time, or the zero value if there are none.
func (windows Windows) Next(t time.Time) time.Time {
	var first time.Time
	for _, w := range windows {
		if opens := w.Opens.Next(t); first.IsZero() || opens.Before(first) {
			first = opens
		}
	}
	return first
}

// A Reboot asks for one reboot of a node or of a pool's nodes. With neither, it is for every node.
type Reboot struct {
	// Key is a digest of the request.
	Key        string
	Node, Pool string
}

// Covers reports whether the request is for a node.
func (r Reboot) Covers(node string, pool *Pool) bool {
	return (r.Node == "" || r.Node == node) && (r.Pool == "" || r.Pool == pool.Name)
}

func (b *builder) windows() {
	path, windows := SpecPath("rollout", "windows"), b.cluster.Spec.Rollout.Windows
	if !b.atMost(path, len(windows), maxWindows, "windows") {
		return
	}
	for i, w := range windows {
		at := path.Index(i)
		if w.Duration == "" {
			b.Refuse(field.Required(at.Child("duration"), "set how long the window stays open, such as 4h"))
		}
		b.cluster.Windows = append(b.cluster.Windows, Window{
			Opens:    b.schedule(at.Child("schedule"), w.Schedule, b.timeZone(at.Child("timeZone"), w.TimeZone)),
			Duration: b.duration(at.Child("duration"), w.Duration, time.Hour, 10*time.Minute, week),
		})
	}
}

func (b *builder) reboots() {
	c, path := b.cluster, SpecPath("rollout", "reboot")
	if !b.atMost(path, len(c.Spec.Rollout.Reboot), MaxReboots, "entries") {
		return
	}
	for i, entry := range c.Spec.Rollout.Reboot {
		node, pool, id := strings.ToLower(strings.TrimSpace(entry.Node)), strings.ToLower(strings.TrimSpace(entry.Pool)), strings.TrimSpace(string(entry.ID))
		if id == "" {
			b.Refuse(field.Required(path.Index(i).Child("id"), "give it any text or number, and change that to reboot again"))
		}
		if (node == "") == (pool == "") {
			b.Refuse(field.Invalid(path.Index(i), field.OmitValueType{}, "set exactly one of node and pool"))
			continue
		}
		if r := (Reboot{Key: digest.Hash(12, node, pool, id), Node: node, Pool: pool}); !slices.Contains(c.Reboots, r) {
			c.Reboots = append(c.Reboots, r)
		}
	}
}

func (b *builder) repair(p *Pool) {
	if p.Spec.Repair == nil {
		return
	}
	path := p.Path.Child("repair", "after")
	if p.Spec.Repair.After == "" {
		b.Refuse(field.Required(path, "set how long a node may stay unhealthy, such as 15m"))
	}
	p.RepairAfter = b.duration(path, p.Spec.Repair.After, 0, time.Minute, week)
}
