package addon

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/internal/workload"
)

// A manifest is one of the spec's, a chart's namespace labels, or the Gateway API's CRDs.
// The names of the last two have a dot, which no user's has.
type manifest struct {
	manifestContent

	name      string
	downloads []task.Download

	// dependsOn has ids.
	dependsOn []string
}

func labelsManifestName(chart string) string { return chart + ".namespace" }

// manifestsOf has first what charts wait for, and keeps the spec's order otherwise.
func manifestsOf(in Input, releases []release, builtInIDs map[string][]string) []manifest {
	var out []manifest
	spec := in.Cluster.Spec.Addons
	if spec.CNI.GatewayAPI.Enabled {
		out = append(out, gatewayAPIManifest(in.Cluster, releases[0].Version))
	}
	for _, chart := range spec.Charts {
		if ptr.Deref(chart.Enabled, true) && len(chart.NamespaceLabels) > 0 {
			out = append(out, labelsManifest(chart))
		}
	}
	for _, m := range spec.Manifests {
		if ptr.Deref(m.Enabled, true) {
			out = append(out, manifest{manifestContent: in.Contents.manifests[m.Name], name: m.Name, dependsOn: dependencyIDs(spec, m.DependsOn, builtInIDs)})
		}
	}
	return out
}

func labelsManifest(chart v1alpha1.Chart) manifest {
	name := ownChart(chart).Namespace
	encoded, _ := json.Marshal(metav1.PartialObjectMetadata{ // it has only strings
		TypeMeta: workload.Type(corev1.SchemeGroupVersion, "Namespace"), ObjectMeta: metav1.ObjectMeta{Name: name, Labels: chart.NamespaceLabels},
	})
	return manifest{
		name:            labelsManifestName(chart.Name),
		manifestContent: manifestContent{objects: []json.RawMessage{encoded}, refs: []task.ObjectRef{{Kind: "Namespace", Name: name}}},
	}
}

// forRollout leaves WaitsFor to the order, unless the content is not known.
func (m manifest) forRollout(in Input) rollout.Manifest {
	if m.waitsFor != "" {
		return rollout.Manifest{Step: record.ManifestStep{Name: m.name}, WaitsFor: m.waitsFor}
	}
	// A restore brings back the objects of its backup, so it is followed by an apply and a prune.
	var restore string
	if restores := in.Record.Restores; len(restores) > 0 {
		restore = restores[len(restores)-1].Token
	}
	var refs []string
	for _, ref := range m.refs {
		refs = append(refs, ref.Group+" "+ref.String())
	}
	slices.Sort(refs)
	dependsOn := strings.Join(m.dependsOn, " ")
	parts := []string{restore, dependsOn, rollout.DigestObjects(in.DigestKey, m.objects), fmt.Sprint(m.downloads)}
	return rollout.Manifest{
		Step: record.ManifestStep{
			Name: m.name, Action: record.ApplyManifest, DependsOn: dependsOn,
			Digest: in.DigestKey.Hash(12, parts...), Refs: in.DigestKey.Hash(8, append(refs, restore)...),
		},
		Task: task.Manifest{Name: m.name, Objects: m.objects, Downloads: m.downloads}, Refs: m.refs,
	}
}
