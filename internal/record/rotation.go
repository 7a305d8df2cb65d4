package record

import "cmp"

// A Pass is how far a rotation has come. Of two records, the one with the higher pass is right.
//
// Each change goes to the control planes first, because a worker's Talos API gets its
// certificate, and the authorities that it accepts, from a control plane.
type Pass int

// The passes.
const (
	// These make the nodes trust the new authorities beside the old ones.
	TrustOnControlPlanes Pass = 10
	TrustOnWorkers       Pass = 20

	// RestartPods reboots every node, because a pod reads the authorities only when it starts.
	RestartPods Pass = 30

	// ReadyToIssue is IssueOnControlPlanes until a step is decided for it. It is the last pass that a revert stops.
	ReadyToIssue Pass = 40

	// Undoing takes the new authorities off the nodes again, after a revert.
	Undoing Pass = 50
	Undone  Pass = 60

	// These make the nodes get their certificates from the new authorities.
	IssueOnControlPlanes Pass = 70
	IssueOnWorkers       Pass = 80

	// These make the nodes refuse the old authorities.
	DropOnControlPlanes Pass = 90
	DropOnWorkers       Pass = 100

	Rotated Pass = 110
)

// A Bundle names one Secret with keys. The zero value is the cluster's first, which Cluster.Keys identifies.
type Bundle struct {
	// Serial counts the rotations, finished or not.
	Serial      int    `json:"n,omitempty"`
	Fingerprint string `json:"keys,omitempty"`
}

// A Rotation is the last one that has begun. It is the zero value for a cluster that never began one.
type Rotation struct {
	From Bundle `json:"from,omitzero"`
	To   Bundle `json:"to,omitzero"`
	Pass Pass   `json:"pass,omitempty"`

	// FromGeneration and ToGeneration are the spec.pki.generation that each bundle stands for.
	// A cluster that never began a rotation has only the first, which it was created with.
	FromGeneration int64 `json:"fromGeneration,omitempty"`
	ToGeneration   int64 `json:"toGeneration,omitempty"`
}

// IsUnderWay reports whether some nodes may have other authorities than they will end with.
func (r Rotation) IsUnderWay() bool { return r.Pass != 0 && r.Pass != Undone && r.Pass != Rotated }

// LastEnded is the serial number of the last one that has been finished or undone, or 0.
func (r Rotation) LastEnded() int {
	if r.IsUnderWay() {
		return r.To.Serial - 1
	}
	return r.To.Serial
}

// CanBeUndone reports whether it is under way, and no node can have issued anything with the new authorities.
func (r Rotation) CanBeUndone() bool { return r.IsUnderWay() && r.Pass < Undoing }

// IsReverted reports whether the nodes keep the old authorities.
func (r Rotation) IsReverted() bool { return r.Pass == Undoing || r.Pass == Undone }

// Outcome is the bundle that the nodes end with, and its generation.
func (r Rotation) Outcome() (Bundle, int64) {
	if r.Pass == 0 || r.IsReverted() {
		return r.From, r.FromGeneration
	}
	return r.To, r.ToGeneration
}

// Issuing is the newest bundle that a node may issue certificates with.
func (r Rotation) Issuing() Bundle {
	if r.Pass >= IssueOnControlPlanes {
		return r.To
	}
	return r.From
}

// Needed lists the bundles that a node may still depend on.
func (r Rotation) Needed() []Bundle {
	if r.IsUnderWay() && !r.IsReverted() {
		return []Bundle{r.From, r.To}
	}
	outcome, _ := r.Outcome()
	return []Bundle{outcome}
}

// Authorities says which of them a machine config has. The zero value is those of the first bundle alone.
type Authorities struct {
	// Serial is that of a rotation's Bundle, and Pass the one in which it first hands out such a config.
	Serial int  `json:"n"`
	Pass   Pass `json:"pass"`
}

// Compare orders them as a node goes through them.
func (a Authorities) Compare(other Authorities) int {
	return cmp.Or(cmp.Compare(a.Serial, other.Serial), cmp.Compare(a.Pass, other.Pass))
}

// Reached is the newest that a node of any role may have.
func (r Rotation) Reached() Authorities { return Authorities{Serial: r.To.Serial, Pass: r.Pass} }

// AuthoritiesOf says which a node is to have now.
func (r Rotation) AuthoritiesOf(controlPlane bool) Authorities {
	trust, issue, drop := TrustOnWorkers, IssueOnWorkers, DropOnWorkers
	if controlPlane {
		trust, issue, drop = TrustOnControlPlanes, IssueOnControlPlanes, DropOnControlPlanes
	}
	pass := r.Pass
	if pass == ReadyToIssue {
		pass = IssueOnControlPlanes
	}
	for _, change := range []Pass{drop, issue, trust} {
		if pass >= change && !r.IsReverted() {
			return Authorities{Serial: r.To.Serial, Pass: change}
		}
	}
	if r.From.Serial == 0 {
		return Authorities{}
	}
	return Authorities{Serial: r.From.Serial, Pass: drop}
}
