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

	// WaitingSince is set while Size or Unmatched wait for a marked Machine. MarkSeen means that there is one, which no lower replicas account for.
	WaitingSince time.Time `json:"waitingSince,omitzero"`
	MarkSeen     bool      `json:"markSeen,omitempty"`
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
