package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A section is a part of the text and of the Markdown. Its title has none of the user's text.
type section struct {
	title   string
	entries []entry
}

// An entry is printed whole or not at all.
type entry struct {
	// marker is one of + - ~ ! ? *.
	marker  byte
	text    string
	details []string

	// An entry that is left out is counted as weight things of a kind.
	kind   string
	weight int
}

var markers = map[Action]byte{Remove: '-', Replace: '-', Create: '+', Upgrade: '~', Reboot: '~', Update: '~'}

// headline has none of the user's text.
func (p Plan) headline() string {
	nodes := 0
	for _, pool := range p.Pools {
		nodes += pool.Count
	}
	whole := fmt.Sprintf("%s, Talos %s, Kubernetes %s.", count(nodes, "node"), p.Cluster.Talos, p.Cluster.Kubernetes)
	switch p.Outcome {
	case Refused:
		return "The spec is refused, so the edit changes nothing."
	case Deleted:
		return "The cluster is deleted."
	case Unchanged:
		return "No changes."
	case Created:
		return "A new cluster: " + whole
	case NotCompared:
		return "The spec is valid, but cannot be compared with the old one. It asks for " + whole
	case Changed:
	}
	if len(p.Nodes) == 0 {
		return "No node changes."
	}
	byAction := groupBy(p.Nodes, func(n Node) string { return string(n.Action) })
	return "Nodes: " + strings.Join(mapTo(byAction, func(group []Node) string { return fmt.Sprintf("%d to %s", len(group), group[0].Action) }), ", ") + "."
}

// sections lists at most so many names or paths in an entry.
func (p Plan) sections(most int) []section {
	nodes, firewall, resources := p.nodeEntries(most), []entry(nil), p.resourceEntries(most)
	if len(p.Pools) > 0 {
		nodes, firewall, resources = p.poolEntries(), p.firewallEntries(), p.resourceCounts()
	}
	all := []section{
		{"Errors", textEntries('!', "errors", p.Errors...)},
		{"Destructive or risky", noticeEntries('!', p.Risks, most)},
		{"Nodes", nodes},
		{"Held back", noticeEntries('*', p.Waits, most)},
		{"Only pending: running nodes do not get this until they are replaced", p.pendingEntries(most)},
		{"Images to build, unless the cloud project has them", p.imageEntries()},
		{"Open in the firewall", firewall},
		{"Releases", p.releaseEntries(most)},
		{"Resources", resources},
		{"Secrets that must exist", listEntry('*', "Secrets", p.Secrets, most)},
		{"Changed settings", listEntry('~', "settings", p.Settings, most)},
		{"Warnings", textEntries('*', "warnings", p.Warnings...)},
		{"Not known", noticeEntries('?', p.Unknowns, most)},
	}
	return slices.DeleteFunc(all, func(s section) bool { return len(s.entries) == 0 })
}

func textEntries(marker byte, kind string, texts ...string) []entry {
	var entries []entry
	for _, text := range texts {
		entries = append(entries, entry{marker: marker, text: text, kind: kind, weight: 1})
	}
	return entries
}

func listEntry(marker byte, kind string, items []string, most int) []entry {
	if len(items) == 0 {
		return nil
	}
	return []entry{{marker: marker, text: list(items, most), kind: kind, weight: len(items)}}
}

func noticeEntries(marker byte, all []Notice, most int) []entry {
	var entries []entry
	for _, n := range all {
		e := entry{marker: marker, text: n.Text, kind: string(n.Kind), weight: max(1, len(n.Nodes))}
		if len(n.Nodes) > 0 {
			e.details = []string{count(len(n.Nodes), "node") + ": " + listNames(n.Nodes, most)}
		}
		entries = append(entries, e)
	}
	return entries
}

func (p Plan) nodeEntries(most int) []entry {
	var entries []entry
	for _, group := range groupBy(p.Nodes, func(n Node) string { return fmt.Sprint(n.Action, n.Details, n.Paths, n.RebootsFor, n.Paused) }) {
		n := group[0]
		e := entry{marker: markers[n.Action], text: fmt.Sprintf("%s %s", n.Action, count(len(group), "node")), kind: "to " + string(n.Action), weight: len(group)}
		if n.Action == Upgrade && len(n.RebootsFor) > 0 {
			e.text += ", with a reboot"
		}
		if n.Paused {
			e.text += ", after the pause"
		}
		e.text += ": " + listNames(mapTo(group, func(n Node) string { return n.Name }), most)
		if len(n.Details) > 0 {
			e.details = []string{strings.Join(n.Details[:min(len(n.Details), most)], "; ")}
		}
		if len(n.Paths) > 0 {
			e.details = append(e.details, "config: "+list(n.Paths, most))
		}
		entries = append(entries, e)
	}
	return entries
}

func (p Plan) poolEntries() []entry {
	var entries []entry
	for _, pool := range p.Pools {
		text := fmt.Sprintf("%s: %s", pool.Name, count(pool.Count, "dedicated server"))
		if pool.MachineType != "" {
			text = fmt.Sprintf("%s: %d %s in %s", pool.Name, pool.Count, pool.MachineType, list(pool.Zones, shortList))
		}
		if pool.Autoscaling != nil {
			text += ", autoscaled " + pool.Autoscaling.String()
		}
		entries = append(entries, entry{marker: p.summaryMarker(), text: fmt.Sprintf("%s, at site %s (%s)", text, pool.Site, pool.Provider), kind: "nodes", weight: pool.Count})
	}
	return entries
}

// summaryMarker is for the parts of a cluster that is described whole.
func (p Plan) summaryMarker() byte {
	if p.Outcome == Created {
		return markers[Create]
	}
	return '*'
}

func (p Plan) pendingEntries(most int) []entry {
	var entries []entry
	for _, group := range groupBy(p.Pending, func(n Pending) string { return fmt.Sprint(n.Fields) }) {
		names := listNames(mapTo(group, func(n Pending) string { return n.Node }), most)
		entries = append(entries, entry{marker: '*', text: list(group[0].Fields, most) + " of " + count(len(group), "node") + ": " + names, kind: "nodes", weight: len(group)})
	}
	return entries
}

func (p Plan) imageEntries() []entry {
	return textEntries(markers[Create], "images", mapTo(p.Images, func(i Image) string {
		return fmt.Sprintf("%s at site %s, for %s", i.Key, strings.TrimSuffix(i.Site+" in "+i.Zone, " in "), list(i.Pools, shortList))
	})...)
}

func (c FirewallChange) describe() string {
	direction, pools := "from", "the pool"
	if c.Egress {
		direction = "outbound to"
	}
	if len(c.Pools) > 1 {
		pools = "the pools"
	}
	return fmt.Sprintf("%s %s %s for %s %s", c.Traffic, direction, list(c.CIDRs, shortList), pools, list(c.Pools, shortList))
}

// firewallEntries are for a cluster that is described whole. In an edit, the changes are risks.
func (p Plan) firewallEntries() []entry {
	return textEntries(p.summaryMarker(), "rules", mapTo(p.Firewall, FirewallChange.describe)...)
}

func (p Plan) releaseEntries(most int) []entry {
	verbs := map[Action]string{Create: "install", Remove: "uninstall"}
	var entries []entry
	for _, r := range p.Releases {
		verb, version := cmp.Or(verbs[r.Action], string(r.Action)), r.Version
		if r.FromVersion != "" {
			version = "from " + r.FromVersion + " to " + r.Version
		}
		e := entry{marker: markers[r.Action], text: fmt.Sprintf("%s %s/%s %s", verb, r.Namespace, r.Name, version), kind: "to " + verb, weight: 1}
		if len(r.Paths) > 0 {
			e.details = []string{list(r.Paths, most)}
		}
		entries = append(entries, e)
	}
	return entries
}

func (r Resource) place() string {
	if r.InWorkload {
		return " in the workload cluster"
	}
	return ""
}

func (p Plan) resourceEntries(most int) []entry {
	resources := slices.Clone(p.Resources)
	slices.SortStableFunc(resources, func(a, b Resource) int {
		prefixA, numberA := splitNumber(a.Name)
		prefixB, numberB := splitNumber(b.Name)
		return cmp.Or(slices.Index(actions, a.Action)-slices.Index(actions, b.Action), cmp.Compare(a.Kind, b.Kind), cmp.Compare(prefixA, prefixB), numberA-numberB)
	})
	var entries []entry
	for _, group := range groupBy(resources, func(r Resource) string { return fmt.Sprint(r.Action, r.Kind, r.InWorkload, r.Paths) }) {
		r, names := group[0], listNames(mapTo(group, func(r Resource) string { return r.Name }), most)
		e := entry{marker: markers[r.Action], text: fmt.Sprintf("%s %d %s%s: %s", r.Action, len(group), r.Kind, r.place(), names), kind: "to " + string(r.Action), weight: len(group)}
		if len(r.Paths) > 0 {
			e.details = []string{list(r.Paths, most)}
		}
		entries = append(entries, e)
	}
	return entries
}

// resourceCounts sums up the resources of a new cluster.
func (p Plan) resourceCounts() []entry {
	var entries []entry
	for _, place := range groupBy(p.Resources, Resource.place) {
		byKind := groupBy(place, func(r Resource) string { return r.Kind })
		slices.SortStableFunc(byKind, func(a, b []Resource) int { return cmp.Or(len(b)-len(a), cmp.Compare(a[0].Kind, b[0].Kind)) })
		counts := mapTo(byKind, func(group []Resource) string { return fmt.Sprintf("%d %s", len(group), group[0].Kind) })
		entries = append(entries, entry{marker: markers[Create], text: strings.Join(counts, ", ") + place[0].place(), kind: "resources", weight: len(place)})
	}
	return entries
}
