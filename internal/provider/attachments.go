package provider

import (
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// KeepAttachments stops a server's provider from detaching the volumes that a CSI driver
// has attached. Terraform detaches whatever the spec's list lacks, unless the list is
// only in initProvider. An empty list does not count there, and a placeholder would
// fail the server's creation. So the server has the placeholder only while it exists,
// and may be updated only while it has the placeholder. Until then the list has the node's own disks, if any.
func (r *Resource) KeepAttachments(observed object.Value, field string, placeholder any, own []any) {
	// A server that was deleted behind the provider's back keeps its id, but not Ready.
	exists := observed.Is(ConditionReady) && AtProvider(observed).Text("id") != ""
	// One that is restored from a backup has no status yet, and stays as it was.
	restored := !observed.Condition(ConditionReady).Exists() && observed.Get("spec", "initProvider", field).Exists()
	if (exists || restored) && !r.Node.NotCreated() {
		r.Placeholders = map[string]any{field: []any{placeholder}}
		return
	}
	r.Placeholders = map[string]any{field: nil}
	if len(own) > 0 {
		r.Placeholders[field] = own
	}
	SetPolicies(r.Object, xpv2.ManagementActionCreate, xpv2.ManagementActionDelete)
}
