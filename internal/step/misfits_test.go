package step

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func TestMisfitsStayWithinTheReport(t *testing.T) {
	var l misfitList
	for i := range 100 {
		l.add(fmt.Sprint("w", i), "it is slow")
	}
	for i := range task.MaxMisfits + 7 {
		l.add("", "fault %d", i)
	}
	lines := l.lines()
	want := []any{task.MaxMisfits, "w0, w1, w2 and 97 more: it is slow", "and 9 more, which the Job's log lists"}
	if diff := cmp.Diff(want, []any{len(lines), lines[0], lines[len(lines)-1]}); diff != "" {
		t.Errorf("Many nodes share a line, and the last line counts what is left out.\n-want, +got:\n%s", diff)
	}
}
