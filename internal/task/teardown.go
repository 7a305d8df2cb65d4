package task

import (
	"fmt"
	"time"
)

// Teardown is the last step of a deleted cluster. Its Nodes are the dedicated servers to reset.
const Teardown Kind = "teardown"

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
	Volumes       []string `json:"volumes,omitempty"`
	LoadBalancers []string `json:"loadBalancers,omitempty"`
	Servers       []string `json:"servers,omitempty"`
}

func (l Leftovers) sanitized() Leftovers {
	return Leftovers{Volumes: boundedLines(l.Volumes), LoadBalancers: boundedLines(l.LoadBalancers), Servers: boundedLines(l.Servers)}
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
