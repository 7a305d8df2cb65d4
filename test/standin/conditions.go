package standin

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Conditions are those that a provider sets after Apply. Others keep their values, so
// a resource whose update is refused stays Ready.
func (s Status) Conditions(err error) []metav1.Condition {
	ready := metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Available"}
	if err == nil {
		return []metav1.Condition{ready, {Type: "Synced", Status: metav1.ConditionTrue, Reason: "ReconcileSuccess"}}
	}
	failed := metav1.Condition{Type: "Synced", Status: metav1.ConditionFalse, Reason: "ReconcileError", Message: err.Error()}
	switch {
	case s.Absent:
		return []metav1.Condition{{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Creating"}, failed}
	case s.Tainted:
		// The plan's error hides the cause, which only the last operation's condition keeps.
		failed.Message = "observe failed: cannot run plan: plan failed: Instance cannot be destroyed: the resource has lifecycle.prevent_destroy set"
		return []metav1.Condition{ready, failed, {Type: "LastAsyncOperation", Status: metav1.ConditionFalse, Reason: "ApplyFailure", Message: "apply failed: " + err.Error()}}
	}
	return []metav1.Condition{failed}
}
