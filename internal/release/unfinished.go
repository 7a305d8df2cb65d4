package release

import (
	"maps"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// An Unfinished is work that the release has cut short.
type Unfinished struct {
	Kind UnfinishedKind

	// Subjects are the nodes, sites, resources or files that it is about.
	Subjects []string
}

// An UnfinishedKind is a kind of Unfinished.
type UnfinishedKind int

// The kinds, the gravest first.
const (
	// Restore means that etcd may have been wiped, and has not been recovered.
	Restore UnfinishedKind = iota
	Bootstrap
	Rotation
	Adoption

	// FilesMissing are those that the handover Secret lacks.
	FilesMissing

	// ConfigMissing means that no Secret has a node's machine config.
	ConfigMissing

	Removal

	// ServerLeft is that of a node which has been removed.
	ServerLeft

	Join

	// Update means that a node may run another config than its Secret has.
	Update

	// ImageBuild may have left a server or a file at a site.
	ImageBuild

	// Deletion is that of managed resources which Crossplane has let go of before the release.
	Deletion
)

func (c Cluster) findUnfinished() []Unfinished {
	if c.IsEmpty() {
		return nil
	}
	r, found := c.Observed.Record, map[UnfinishedKind][]string{}
	for kind, holds := range map[UnfinishedKind]bool{
		Restore:   c.restoreIsUnfinished(),
		Bootstrap: !r.Bootstrapped && !r.Adoption.Adopted && len(c.succeeded(task.Bootstrap)) == 0,
		Rotation:  r.Access.Rotation.IsUnderWay(),
		Adoption:  r.Adoption.Adopted && !r.Adoption.Finished,
	} {
		if holds {
			found[kind] = nil
		}
	}
	for key, content := range c.credentials() {
		if len(content) == 0 {
			found[FilesMissing] = append(found[FilesMissing], key)
		}
	}
	for _, n := range c.Nodes {
		if n.configSecret == "" && n.phase >= record.Configuring && !n.IsRemoved() {
			found[ConfigMissing] = append(found[ConfigMissing], n.Name)
		}
		if kind, ok := n.unfinished(); ok {
			found[kind] = append(found[kind], n.Name)
		}
	}
	for _, image := range r.Progress.Images {
		isFor := func(step record.Step) bool { return step.Image.Image == image.ImageID }
		if image.Unfinished && !slices.ContainsFunc(c.succeeded(task.Image), isFor) {
			found[ImageBuild] = append(found[ImageBuild], image.Site)
		}
	}
	for _, v := range c.Observed.Deleting {
		if deletesInCloud(v) {
			found[Deletion] = append(found[Deletion], v.Name())
		}
	}

	var out []Unfinished
	for _, kind := range slices.Sorted(maps.Keys(found)) {
		out = append(out, Unfinished{Kind: kind, Subjects: slices.Compact(slices.Sorted(slices.Values(found[kind])))})
	}
	return out
}

func (c Cluster) restoreIsUnfinished() bool {
	restore := c.Observed.Record.Restore
	recovers := func(step record.Step) bool { return step.Restore.Stage == task.Recover }
	return restore.Stage != "" && restore.Stage != task.Verify && !restore.Refused && !slices.ContainsFunc(c.succeeded(task.Restore), recovers)
}

func (n Node) unfinished() (UnfinishedKind, bool) {
	switch {
	case n.IsRemoved():
		return ServerLeft, n.hasCloudServer
	case n.isLeaving:
		return Removal, true
	case n.phase < record.Joined:
		return Join, true
	}
	return Update, n.configSecret != "" && !n.runsConfig
}
