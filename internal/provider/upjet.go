package provider

import (
	"cmp"
	"strings"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// conditionLastOperation is the type of the condition in which upjet reports on Terraform's last run.
const conditionLastOperation = "LastAsyncOperation"

// CreationFailed reports whether upjet's last attempt to create a resource failed. A
// failure that came after the resource was ready is that of an update.
func CreationFailed(mr object.Value) bool {
	last, ready := mr.Condition(conditionLastOperation), mr.Condition(ConditionReady)
	applyFailed := last.Text("reason") == "ApplyFailure" || last.Text("reason") == "AsyncCreateFailure"
	if last.Text("status") != "False" || !applyFailed {
		return false
	}
	// These times are in UTC, and so sort as text.
	return ready.Text("status") != "True" || last.Text("lastTransitionTime") <= ready.Text("lastTransitionTime")
}

// Tainted reports whether a resource was left half-created. Terraform would replace
// it, which upjet forbids, so it shows as Ready and is never finished.
func Tainted(mr object.Value) bool { return CreationFailed(mr) && WantsReplacement(mr) }

// WantsReplacement reports whether Terraform's plan fails because it would replace the resource.
func WantsReplacement(mr object.Value) bool {
	synced := mr.Condition(ConditionSynced)
	return synced.Text("status") == "False" && strings.Contains(synced.Text("message"), "prevent_destroy")
}

// Error returns what a provider says is wrong with a managed resource, if anything.
func Error(mr object.Value) string {
	order := []string{ConditionSynced, conditionLastOperation}
	// The failed plan is only a consequence of the taint. Without the right to update, it has no effect.
	if Tainted(mr) || (WantsReplacement(mr) && !Allows(mr, xpv2.ManagementActionUpdate)) {
		order = order[1:]
	}
	for _, name := range order {
		if c := mr.Condition(name); c.Text("status") == "False" && c.Text("reason") != string(xpv2.ReasonReconcilePaused) {
			return cmp.Or(c.Text("message"), c.Text("reason"), "the provider reports an error")
		}
	}
	return ""
}

// DeletionError is Error for a resource that is being deleted. It leaves out what went wrong before.
func DeletionError(mr object.Value) string {
	if last := mr.Condition(conditionLastOperation); last.Text("reason") == "DestroyFailure" || last.Text("reason") == "AsyncDeleteFailure" {
		return last.Text("message")
	}
	if synced := mr.Condition(ConditionSynced); synced.Text("status") == "False" && !WantsReplacement(mr) {
		return cmp.Or(synced.Text("message"), synced.Text("reason"))
	}
	return ""
}

var templates = strings.NewReplacer("${", "$${", "%{", "%%{")

// EscapeTerraform keeps text from being read as a template by the providers that
// run the Terraform CLI.
func EscapeTerraform(text string) string { return templates.Replace(text) }
