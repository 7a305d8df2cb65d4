package task

import (
	"fmt"
	"time"
)

// Teardown is the last step of a deleted cluster. Its Nodes are the dedicated servers to reset.
const Teardown Kind = "teardown"

// AnnotationIncarnation is a node annotation in a dedicated server's config. It has the cluster's Incarnation, if there is one.
const AnnotationIncarnation = "talos.fn.crossplane.io/incarnation"

// LeftBehind means that teardown could not deal with a load balancer or a server, which its report names.
const LeftBehind Code = 243

const (
	// TeardownTimeout is the Timeout of a teardown.
	TeardownTimeout = 8 * time.Minute

	// TeardownDeadline is how long a deletion waits for it, even if its pod never starts.
	TeardownDeadline = 10 * time.Minute
)

// MaxLeftovers is the most entries in each list of Leftovers.
const MaxLeftovers = 500

// Leftovers are what outlives a cluster. Each entry is a line under the rules of Report.Cause.
type Leftovers struct {
	// Volumes are a cloud's. OtherVolumes may have their data on the nodes.
	Volumes      []string `json:"volumes,omitempty"`
	OtherVolumes []string `json:"otherVolumes,omitempty"`

	LoadBalancers []string `json:"loadBalancers,omitempty"`
	Servers       []string `json:"servers,omitempty"`

	// Reused are the dedicated servers that another cluster with the same keys has now.
	Reused []string `json:"reused,omitempty"`
}

func (l Leftovers) sanitized() Leftovers {
	return Leftovers{
		Volumes: boundedLines(l.Volumes), OtherVolumes: boundedLines(l.OtherVolumes),
		LoadBalancers: boundedLines(l.LoadBalancers), Servers: boundedLines(l.Servers), Reused: boundedLines(l.Reused),
	}
}

func boundedLines(lines []string) []string {
	var out []string
	for i, line := range lines {
		if i == MaxLeftovers-1 && len(lines) > MaxLeftovers {
			return append(out, fmt.Sprintf("and %d more", len(lines)-i))
		}
		out = append(out, OneLine(line, MaxCauseBytes))
	}
	return out
}
