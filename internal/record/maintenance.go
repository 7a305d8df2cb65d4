package record

import "time"

// A Reboot is one request to reboot some nodes.
type Reboot struct {
	// Key is a digest of the request.
	Key string `json:"key"`

	// Serial counts the requests. A node is yet to be rebooted if its PoolNode.Rebooted is lower.
	Serial int  `json:"serial"`
	Done   bool `json:"done,omitempty"`
}

// RebootIsDone reports whether every node of a request has been rebooted.
func (c Cluster) RebootIsDone(key string) bool {
	for _, r := range c.Reboots {
		if r.Key == key {
			return r.Done
		}
	}
	return false
}

// A Repair says how far the repair of an unhealthy node has come.
type Repair struct {
	// Since and Checked are the first and the last of the checks in a row that have found it unhealthy. A reboot starts the row again.
	Since   time.Time `json:"since,omitzero"`
	Checked time.Time `json:"checked,omitzero"`

	// Rebooted means that a reboot has been tried, and Replace that the node is now to go.
	Rebooted bool `json:"rebooted,omitempty"`
	Replace  bool `json:"replace,omitempty"`

	// HoldsData means that the remove step has found a volume on the node.
	HoldsData bool `json:"holdsData,omitempty"`
}

// HasLasted reports whether the checks that found the node unhealthy span a time.
func (r Repair) HasLasted(d time.Duration) bool {
	return !r.Since.IsZero() && r.Checked.Sub(r.Since) >= d
}
