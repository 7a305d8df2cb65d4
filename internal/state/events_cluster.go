package state

import "github.com/functiontaloscluster/function-talos-cluster/internal/record"

// The events in this file set the rest of the cluster record. record.Cluster describes the fields.

// KeysLoaded identifies the cluster's PKI, and the Secret that it was imported from, if any.
type KeysLoaded struct{ Fingerprint, From string }

func (e KeysLoaded) apply(s *State) { s.Record.Keys, s.Record.KeysFrom = e.Fingerprint, e.From }

// KubeletVersionChosen sets the kubelet version of the machine configs.
type KubeletVersionChosen struct{ Version string }

func (e KubeletVersionChosen) apply(s *State) { s.Record.Kubelet = e.Version }

// LimitsChecked names the limits that leave no room for a replacement node.
type LimitsChecked struct{ Full []string }

func (e LimitsChecked) apply(s *State) { s.Record.Full = e.Full }

// DemandAccepted says what the spec asks of each pool.
type DemandAccepted struct{ Pools map[string]record.Demand }

func (e DemandAccepted) apply(s *State) { s.Record.Progress.Demand = e.Pools }

// RetriesScheduled adds to the replacements that wait for their time.
type RetriesScheduled struct{ Retries record.Retries }

func (e RetriesScheduled) apply(s *State) {
	r := &s.Record.Progress.Retries
	r.At, r.Rounds = merged(r.At, e.Retries.At), merged(r.Rounds, e.Retries.Rounds)
}

// ProviderConfigsKnown lists those that are for a site's project.
type ProviderConfigsKnown struct {
	Site    string
	Configs []string
}

func (e ProviderConfigsKnown) apply(s *State) {
	site := s.Record.Sites[e.Site]
	site.ProviderConfigs = e.Configs
	s.Record.Sites = with(s.Record.Sites, e.Site, site)
}

// AssetsListed says what the spec may not lose by leaving it out.
type AssetsListed struct{ Assets map[string]bool }

func (e AssetsListed) apply(s *State) { s.Record.Assets = e.Assets }

// KindsListed says which kinds of resource the cluster has, and which are being deleted.
type KindsListed struct{ Composed, Deleting []string }

func (e KindsListed) apply(s *State) {
	s.Record.Kinds, s.Record.Progress.Deleting = e.Composed, e.Deleting
}

// BecameReady means that the cluster is usable. No event undoes it.
type BecameReady struct{}

func (BecameReady) apply(s *State) { s.Record.Ready = true }

// WarningsSent has a digest of the warnings that were sent as events.
type WarningsSent struct{ Digest string }

func (e WarningsSent) apply(s *State) { s.Record.Progress.Warned = e.Digest }

// IncarnationChosen tells a new cluster from earlier ones with its keys.
type IncarnationChosen struct{ Incarnation string }

func (e IncarnationChosen) apply(s *State) { s.Record.Incarnation = e.Incarnation }
