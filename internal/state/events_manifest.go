package state

import (
	"maps"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// ManifestBegun means that a step may have changed a manifest's objects.
type ManifestBegun struct{ Step record.ManifestStep }

func (e ManifestBegun) apply(s *State) {
	m, known := s.Record.Progress.Manifests[e.Step.Name]
	if e.Step.Action == record.ApplyManifest {
		m.Unpruned = m.Unpruned || (known && m.Refs != e.Step.Refs)
		m.Refs, m.DependsOn = e.Step.Refs, e.Step.DependsOn
	}
	// A prune leaves the listed objects alone.
	m.Unfinished = m.Unfinished || e.Step.Action != record.PruneManifest
	s.editManifests()[e.Step.Name] = m
}

// ManifestSynced means that such a step has succeeded.
type ManifestSynced struct{ Step record.ManifestStep }

func (e ManifestSynced) apply(s *State) {
	all := s.editManifests()
	m := all[e.Step.Name]
	switch e.Step.Action {
	case record.ApplyManifest:
		m.Digest, m.Unfinished = e.Step.Digest, false
	case record.PruneManifest:
		m.Unpruned = false
	case record.RemoveManifest:
		delete(all, e.Step.Name)
		return
	}
	all[e.Step.Name] = m
}

// editManifests gives the state a copy of its own, and returns it.
func (s *State) editManifests() map[string]record.Manifest {
	all := map[string]record.Manifest{}
	maps.Copy(all, s.Record.Progress.Manifests)
	s.Record.Progress.Manifests = all
	return all
}
