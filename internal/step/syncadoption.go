package step

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/siderolabs/talos/pkg/machinery/constants"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	appsapply "k8s.io/client-go/applyconfigurations/apps/v1"
	coreapply "k8s.io/client-go/applyconfigurations/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// syncBesideOldNodes is sync during an adoption. Of what the cluster had before, it changes only how Flannel picks its link.
func (r *run) syncBesideOldNodes(ctx context.Context, objects []*unstructured.Unstructured) error {
	a := &applier{run: r, done: map[*unstructured.Unstructured]bool{}}
	return a.retry(ctx, func(ctx context.Context) error {
		return cmp.Or(a.extendFlannel(ctx), a.applyUnlessForeign(ctx, objects), r.syncTaints(ctx, a.api))
	})
}

// applyUnlessForeign keeps an object that is someone else's out of the inventory too, so that it is never pruned.
func (a *applier) applyUnlessForeign(ctx context.Context, objects []*unstructured.Unstructured) error {
	var own []*unstructured.Unstructured
	for _, o := range objects {
		live, err := a.get(ctx, refOf(o), o.GroupVersionKind().Version)
		switch {
		case err != nil && !meta.IsNoMatchError(err):
			return refusal("get", refOf(o), err)
		case live == nil || isManagedBy(live, fieldManager):
			own = append(own, o)
		default:
			a.log.Printf("left %s alone, which is from before the adoption", refOf(o))
		}
	}
	return a.applyAndPrune(ctx, own, nil)
}

// extendFlannel makes the running Flannel pick its link as the new control planes' would. On an old node that
// is the link that it has, as inspect has checked. Its image and all else stay, because old nodes run it too.
func (a *applier) extendFlannel(ctx context.Context) error {
	wanted, err := a.wantedFlannelLinks(ctx)
	if err != nil || len(wanted) == 0 {
		return err
	}
	if missed := notMatched(wanted, a.task.Adoption.OldNodes); len(missed) > 0 {
		return failure.Final(failure.New(task.ObjectRejected, "cannot change %s: no --iface-regex in the new config matches the address of %s", flannelDaemonSet, firstFew(missed)))
	}
	client := a.api.AppsV1().DaemonSets(flannelDaemonSet.Namespace)
	live, err := client.Get(ctx, flannelDaemonSet.Name, metav1.GetOptions{})
	if kerrors.IsNotFound(err) {
		return nil
	}
	if err != nil {
		return refusal("get", flannelDaemonSet, err)
	}
	container := flannelContainer(live)
	if container == nil {
		return failure.New(task.ObjectRejected, "cannot change %s: it has no container %s", flannelDaemonSet, flannelDaemonSet.Name)
	}
	has, others := splitLinkArgs(container.Args)
	if slices.Equal(has, wanted) {
		return nil
	}
	patch, err := json.Marshal(appsapply.DaemonSet(live.Name, live.Namespace).WithResourceVersion(live.ResourceVersion).WithSpec(
		appsapply.DaemonSetSpec().WithTemplate(coreapply.PodTemplateSpec().WithSpec(
			coreapply.PodSpec().WithContainers(coreapply.Container().WithName(container.Name).WithArgs(slices.Concat(others, wanted)...))))))
	if err == nil {
		// An apply by Talos's manager would drop every field that it left out.
		_, err = client.Patch(ctx, live.Name, types.StrategicMergePatchType, patch, metav1.PatchOptions{FieldManager: constants.KubernetesFieldManagerName})
	}
	if err == nil {
		a.log.Printf("set how %s picks its link", flannelDaemonSet)
	}
	return refusal("patch", flannelDaemonSet, err)
}

// wantedFlannelLinks returns nothing unless there is a new control plane, and its config has Flannel.
func (r *run) wantedFlannelLinks(ctx context.Context) ([]string, error) {
	if len(withoutOld(r.task.ControlPlanes)) == 0 {
		return nil, nil
	}
	manifests, err := r.manifests(ctx)
	i := slices.Index(refsOf(manifests), flannelDaemonSet)
	if i < 0 {
		return nil, err
	}
	var rendered appsv1.DaemonSet
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(manifests[i].Object, &rendered); err != nil || flannelContainer(&rendered) == nil {
		return nil, failure.New(task.ObjectRejected, "cannot find Flannel's container in Talos's manifest of %s", flannelDaemonSet)
	}
	links, _ := splitLinkArgs(flannelContainer(&rendered).Args)
	return links, nil
}

// flannelContainer returns nil if there is none. Talos names it after the DaemonSet.
func flannelContainer(ds *appsv1.DaemonSet) *corev1.Container {
	containers := ds.Spec.Template.Spec.Containers
	if i := slices.IndexFunc(containers, func(c corev1.Container) bool { return c.Name == flannelDaemonSet.Name }); i >= 0 {
		return &containers[i]
	}
	return nil
}

var linkArg = regexp.MustCompile(`^--?(iface|iface-regex|iface-can-reach)(=.*)?$`)

// splitLinkArgs takes out the arguments with which flanneld picks its link, each as --name=value.
func splitLinkArgs(args []string) (links, others []string) {
	for i := 0; i < len(args); i++ {
		switch match := linkArg.FindStringSubmatch(args[i]); {
		case match == nil:
			others = append(others, args[i])
		case match[2] == "" && i+1 < len(args):
			i++
			links = append(links, "--"+match[1]+"="+args[i])
		default:
			links = append(links, "--"+match[1]+match[2])
		}
	}
	return links, others
}

// notMatched names the nodes on which flanneld would exit for want of a link. It can judge only patterns.
func notMatched(links []string, nodes []task.Node) []string {
	missed := slices.Clone(nodes)
	for _, link := range links {
		pattern, isPattern := strings.CutPrefix(link, "--iface-regex=")
		if !isPattern {
			return nil
		}
		if compiled, err := regexp.Compile(pattern); err == nil {
			missed = slices.DeleteFunc(missed, func(n task.Node) bool { return compiled.MatchString(n.Address) })
		}
	}
	names := make([]string, len(missed))
	for i, n := range missed {
		names[i] = n.Name
	}
	return names
}
