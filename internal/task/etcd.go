package task

// An EtcdMember is the size of one member's database, in bytes.
type EtcdMember struct {
	Name  string `json:"name"`
	Size  int64  `json:"size"`
	InUse int64  `json:"inUse"`
}

const (
	// leastFreed is the least that is worth stopping a member for.
	leastFreed = 100 << 20

	// nearQuota is four fifths of etcd's default quota, which Talos does not change.
	nearQuota = (2 << 30) * 4 / 5
)

// IsWorthDefragmenting reports whether that would halve the database, or take it away from its quota.
func (m EtcdMember) IsWorthDefragmenting() bool {
	free := m.Size - m.InUse
	return free >= leastFreed && (free >= m.InUse || m.Size >= nearQuota)
}
