package step

import (
	"fmt"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A misfit is one fault with its remedy, and all the nodes that have it.
type misfit struct {
	text  string
	nodes []string

	// mayPass means that the fault could be gone at the next look.
	mayPass bool
}

// A misfitList has them in the order in which they were first found. Their texts are under the rules of failure.Cause,
// but may quote what every pod can see, such as the token issuer.
type misfitList []misfit

// add records a fault that lasts until the user acts. The node is empty for one of the whole cluster.
func (l *misfitList) add(node, format string, args ...any) {
	l.record(node, misfit{text: fmt.Sprintf(format, args...)})
}

// addPassing records a fault that could be gone in a moment.
func (l *misfitList) addPassing(node, format string, args ...any) {
	l.record(node, misfit{text: fmt.Sprintf(format, args...), mayPass: true})
}

func (l *misfitList) record(node string, m misfit) {
	i := slices.IndexFunc(*l, func(o misfit) bool { return o.text == m.text })
	if i < 0 {
		i, *l = len(*l), append(*l, m)
	}
	if known := &(*l)[i]; node != "" && !slices.Contains(known.nodes, node) {
		known.nodes = append(known.nodes, node)
	}
}

func (l misfitList) mayAllPass() bool {
	return !slices.ContainsFunc(l, func(m misfit) bool { return !m.mayPass })
}

// lines are for the report.
func (l misfitList) lines() []string {
	var lines []string
	for i, m := range l {
		if i == task.MaxMisfits-1 && len(l) > task.MaxMisfits {
			return append(lines, fmt.Sprintf("and %d more, which the Job's log lists", len(l)-i))
		}
		lines = append(lines, m.line(firstFew))
	}
	return lines
}

func (m misfit) line(join func([]string) string) string {
	if len(m.nodes) == 0 {
		return m.text
	}
	return join(m.nodes) + ": " + m.text
}
