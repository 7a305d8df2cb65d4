package record

import "time"

// A Group is the nodes of an autoscaled pool in one zone. Each has a MachineSet.
type Group struct {
	// Replicas is what the MachineSet is to say, and Size how many nodes the zone is to keep. Size is
	// the larger one while the autoscaler has lowered the replicas, and its choice of a node is not seen yet.
	Replicas int `json:"replicas,omitempty"`
	Size     int `json:"size,omitempty"`

	// UID and Generation are those of the newest MachineSet that was observed.
	UID        string `json:"uid,omitempty"`
	Generation int64  `json:"generation,omitempty"`

	// Unmatched counts the writes that may have lowered the replicas, and for which no node has gone.
	Unmatched int `json:"unmatched,omitempty"`

	// WaitingSince is set while Size or Unmatched wait for a marked Machine.
	WaitingSince time.Time `json:"waitingSince,omitzero"`

	// Marks are those for which the replicas have not been seen to fall, by node number.
	Marks map[int64]Mark `json:"marks,omitempty"`
}

// A Mark is the autoscaler's on a Machine.
type Mark struct {
	// Digest is that of the annotation, to which each choice of the node gives a new value.
	Digest string `json:"digest"`

	// Since is when it was first seen. Expired means that it is left over, and chooses no node any more.
	Since   time.Time `json:"since"`
	Expired bool      `json:"expired,omitempty"`
}

// Groups are those of one pool, by zone.
type Groups map[string]Group

// Size is how many nodes the pool is to keep.
func (groups Groups) Size() int {
	size := 0
	for _, g := range groups {
		size += g.Size
	}
	return size
}

// Replicas is how many nodes the autoscaler asks of the pool.
func (groups Groups) Replicas() int {
	replicas := 0
	for _, g := range groups {
		replicas += g.Replicas
	}
	return replicas
}
