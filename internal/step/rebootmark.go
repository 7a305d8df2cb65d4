package step

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
)

// maxRebootMarks is more than one, because a request may be tried again after a repair has come between.
const maxRebootMarks = 4

// A rebootMark is written to the Node just before the reboot. A node in any other boot has been rebooted for the token.
type rebootMark struct {
	Token  string `json:"token"`
	BootID string `json:"bootID"`
}

// rebootMarks has the oldest first.
type rebootMarks []rebootMark

// rebootMarksOf finds none on a nil Node, or in an annotation that somebody has garbled.
func rebootMarksOf(node *corev1.Node) rebootMarks {
	var marks rebootMarks
	if node == nil || json.Unmarshal([]byte(node.Annotations[annotationReboots]), &marks) != nil {
		return nil
	}
	return marks
}

func (marks rebootMarks) bootOf(token string) string {
	if i := slices.IndexFunc(marks, func(m rebootMark) bool { return m.Token == token }); i >= 0 {
		return marks[i].BootID
	}
	return ""
}

func (r *run) markReboot(ctx context.Context, name string, mark rebootMark) error {
	var encodeErr error
	err := r.editNode(ctx, name, func(node *corev1.Node, patch *nodePatch) bool {
		marks := append(slices.DeleteFunc(rebootMarksOf(node), func(m rebootMark) bool { return m.Token == mark.Token }), mark)
		var encoded []byte
		encoded, encodeErr = json.Marshal(marks[max(0, len(marks)-maxRebootMarks):])
		patch.Metadata.Annotations = map[string]*string{annotationReboots: new(string(encoded))}
		return encodeErr == nil
	})
	return cmp.Or(err, failure.Wrapf(encodeErr, "cannot note the reboot on Node %s", name))
}
