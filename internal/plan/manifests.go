package plan

import (
	"encoding/json"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/internal/forecast"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// manifestObjects has the objects of the manifests whose content is known, which are not those from Secrets.
func manifestObjects(call forecast.Call) (objects map[string]map[string]any, refs map[string]task.ObjectRef) {
	objects, refs = map[string]map[string]any{}, map[string]task.ObjectRef{}
	for _, m := range call.Manifests.Wanted {
		for i, ref := range m.Refs {
			var fields map[string]any
			_ = json.Unmarshal(m.Task.Objects[i], &fields) // the function has just encoded it
			// Several manifests may label one Namespace.
			key := ref.String() + " " + ref.Group
			objects[key], refs[key] = object.Merge(objects[key], fields), ref
		}
	}
	return objects, refs
}

// compareManifests returns the objects that come, change or go, and the names of those that go.
func compareManifests(before, after forecast.Call) (resources []Resource, deleted []string) {
	had, oldRefs := manifestObjects(before)
	has, refs := manifestObjects(after)
	for _, key := range keysOfBoth(had, has) {
		ref, stays := refs[key]
		r := Resource{Action: Update, InWorkload: true}
		switch {
		case had[key] == nil:
			r.Action = Create
		case !stays:
			ref = oldRefs[key]
			if old, _ := object.Build(had[key]); ref.HoldsData() || object.Of(old).Annotation(task.AnnotationPrune) == "false" {
				continue
			}
			r.Action, deleted = Remove, append(deleted, ref.String())
		default:
			if r.Paths = changedPaths("", had[key], has[key]); len(r.Paths) == 0 {
				continue
			}
		}
		r.Kind, r.Name = ref.Kind, ref.String()[len(ref.Kind)+1:]
		resources = append(resources, r)
	}
	return resources, deleted
}

func (e edit) addManifestRisks(risks *notices) {
	if _, deleted := compareManifests(e.before.Call, e.Last); len(deleted) > 0 {
		risks.add(Uninstall, "These objects are deleted from the workload cluster, unless a manifest from a Secret has them: "+list(deleted, shortList))
	}
	for _, old := range e.before.Manifests.Wanted {
		if name := old.Step.Name; !old.IsKnown() && secretOfManifest(e.before.Call, name) != secretOfManifest(e.Last, name) {
			text := "The objects of the manifest %s are deleted from the workload cluster."
			if slices.ContainsFunc(e.Last.Manifests.Wanted, func(m rollout.Manifest) bool { return m.Step.Name == name }) {
				text = "The manifest %s gets another source. The objects that only its old Secret has are deleted from the workload cluster."
			}
			risks.add(Uninstall, fmt.Sprintf(text, name))
		}
	}
	if e.before.Cluster.Spec.Addons.CNI.GatewayAPI.Enabled && !e.Last.Cluster.Spec.Addons.CNI.GatewayAPI.Enabled {
		risks.add(Uninstall, "Cilium stops serving Gateways. The Gateway API's CRDs stay.")
	}
}

// secretOfManifest is empty for one that is inline, disabled or not listed.
func secretOfManifest(call forecast.Call, name string) string {
	for _, m := range call.Cluster.Spec.Addons.Manifests {
		if m.Name == name && m.SecretKeyRef != nil && ptr.Deref(m.Enabled, true) {
			return m.SecretKeyRef.Name + "/" + m.SecretKeyRef.Key
		}
	}
	return ""
}

func addonSecretNotices(call forecast.Call) []Notice {
	names, spec := sets.New[string](), call.Cluster.Spec.Addons
	for _, chart := range spec.Charts {
		for _, ref := range chart.ValuesFrom {
			if ptr.Deref(chart.Enabled, true) {
				names.Insert(ref.Name)
			}
		}
	}
	for _, m := range spec.Manifests {
		if m.SecretKeyRef != nil && ptr.Deref(m.Enabled, true) {
			names.Insert(m.SecretKeyRef.Name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []Notice{{Kind: AddonSecrets, Text: "Values and manifests from Secrets are not compared. The Secrets: " + list(sets.List(names), shortList)}}
}
