//go:build e2e

package harness

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// Edit applies a JSON merge patch written in YAML, and waits until the function has answered it.
func (c *Cluster) Edit(t testing.TB, patch string) {
	t.Helper()
	keepsSpecs := len(c.Resources(v1alpha1.ComponentSpec)) > 0
	edited := Parse(t, c.w.Kubectl(t, "patch", c.Kind, c.Name, "--namespace", c.Namespace, "--type", "merge", "--patch", toJSON(t, fromYAML(t, patch)), "-o", "yaml"))[0]
	Await(t, "Crossplane to see the edit", func() bool {
		return findCondition(c.Object(), "Synced").ObservedGeneration >= edited.GetGeneration()
	})
	// A reconcile that began before the edit reports the old conditions under the new generation.
	Await(t, "the function to accept or refuse the edit", func() bool {
		reason := findCondition(c.Object(), v1alpha1.ConditionUpToDate).Reason
		return !keepsSpecs || reason == "InvalidSpec" || reason == "Stopped" || reason == "Released" || c.hasAccepted(t, edited)
	})
}

// hasAccepted reports whether the Secret with the last accepted spec has this object's.
func (c *Cluster) hasAccepted(t testing.TB, o *Object) bool {
	t.Helper()
	xr, err := object.Build(o.Object)
	must(t, "read the edited spec", err)
	want := spec.DocumentsOf(object.Of(xr), object.Value{}).Spec.Map()
	return slices.ContainsFunc(c.Resources(v1alpha1.ComponentSpec), func(secret *Object) bool {
		// The Secret may have gone since it was listed.
		text, err := gzip.NewReader(bytes.NewReader(c.Secret(secret.GetName())["spec.json.gz"]))
		var stored record.AcceptedSpec
		return err == nil && json.NewDecoder(text).Decode(&stored) == nil && reflect.DeepEqual(want, stored.Spec)
	})
}
