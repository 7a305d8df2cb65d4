package step

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/restmapper"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A ref names an object in any version.
type ref task.ObjectRef

func refOf(o *unstructured.Unstructured) ref {
	r := ref{Group: o.GroupVersionKind().Group, Kind: o.GetKind(), Namespace: o.GetNamespace(), Name: o.GetName()}
	if r.Namespace == metav1.NamespaceDefault {
		r.Namespace = ""
	}
	return r
}

func refsOf(objects []*unstructured.Unstructured) []ref {
	refs := make([]ref, len(objects))
	for i, o := range objects {
		refs[i] = refOf(o)
	}
	return refs
}

func (r ref) String() string { return task.ObjectRef(r).String() }

// text names the object in an error. The name of a bootstrap token's Secret holds the first half of the token.
func (r ref) text() failure.Text {
	const tokenPrefix = "bootstrap-token-"
	reported := r
	if strings.HasPrefix(r.Name, tokenPrefix) {
		reported.Name = tokenPrefix + "***"
	}
	return failure.Text{Log: r.String(), Report: reported.String()}
}

// An applier writes objects to the workload cluster, each once over all its tries.
type applier struct {
	*run
	api    *apiServer
	mapper meta.RESTMapper
	done   map[*unstructured.Unstructured]bool
}

// connect repeats API discovery, because the last try may have added a CRD.
func (a *applier) connect(ctx context.Context) (err error) {
	if a.api, err = a.kube.readyServer(ctx); err != nil {
		return err
	}
	groups, err := restmapper.GetAPIGroupResources(a.api.Discovery())
	a.mapper = restmapper.NewDiscoveryRESTMapper(groups)
	return failure.WithCode(task.ClusterDown, failure.Wrapf(err, "cannot list the cluster's kinds"))
}

func (a *applier) resource(r ref, versions ...string) (dynamic.ResourceInterface, error) {
	mapping, err := a.mapper.RESTMapping(schema.GroupKind{Group: r.Group, Kind: r.Kind}, versions...)
	if err != nil {
		return nil, err
	}
	if mapping.Scope.Name() == meta.RESTScopeNameRoot {
		return a.api.dynamic.Resource(mapping.Resource), nil
	}
	return a.api.dynamic.Resource(mapping.Resource).Namespace(cmp.Or(r.Namespace, metav1.NamespaceDefault)), nil
}

// retry connects anew for each try. A refused object is tried again, because its namespace or its CRD may come later.
func (a *applier) retry(ctx context.Context, try func(context.Context) error) error {
	return a.await(ctx, a.grace, func(ctx context.Context) error {
		if err := a.connect(ctx); err != nil {
			return err
		}
		return try(ctx)
	})
}

// each applies the objects that are not done yet. One that fails does not block the others.
func (a *applier) each(objects []*unstructured.Unstructured, apply func(*unstructured.Unstructured) error) error {
	var firstErr error
	for _, o := range objects {
		if a.done[o] {
			continue
		}
		err := apply(o)
		if a.done[o] = err == nil; a.done[o] {
			a.log.Printf("applied %s", refOf(o))
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return firstErr
}

func (a *applier) applyAll(ctx context.Context, objects []*unstructured.Unstructured, manager string) error {
	return a.each(objects, func(o *unstructured.Unstructured) error {
		_, err := a.apply(ctx, o, manager)
		return err
	})
}

func (a *applier) apply(ctx context.Context, o *unstructured.Unstructured, manager string) (applied *unstructured.Unstructured, err error) {
	client, err := a.resource(refOf(o), o.GroupVersionKind().Version)
	if err == nil {
		applied, err = client.Apply(ctx, o.GetName(), o, metav1.ApplyOptions{FieldManager: manager, Force: true})
	}
	return applied, refusal("apply", refOf(o), err)
}

// sortForApply puts first what other objects need.
func sortForApply(objects []*unstructured.Unstructured) {
	applyFirst := []string{"CustomResourceDefinition", "Namespace"}
	slices.SortStableFunc(objects, func(a, b *unstructured.Unstructured) int {
		return slices.Index(applyFirst, b.GetKind()) - slices.Index(applyFirst, a.GetKind())
	})
}

// refusal describes a failed request by its reason and fields. It drops the server's message, which quotes values.
func refusal(verb string, r ref, err error) error {
	var answer kerrors.APIStatus
	switch {
	case err == nil:
		return nil
	case meta.IsNoMatchError(err):
		return failure.New(task.ObjectRejected, "cannot %s %s: %s", verb, r.text(), failure.Text{Log: err.Error(), Report: "the cluster does not serve its kind"})
	case !errors.As(err, &answer):
		return failure.New(task.ClusterDown, "cannot %s %s: %w", verb, r.text(), err)
	}
	status := answer.Status()
	// The name of a field can be a key of a Secret's data, so the report has none.
	why := failure.Text{Log: cmp.Or(string(status.Reason), http.StatusText(int(status.Code))), Report: failure.Cause(err)}
	if status.Details != nil {
		for _, cause := range status.Details.Causes {
			if cause.Field != "" {
				why.Log += fmt.Sprintf(", %s (%s)", cause.Field, cause.Type)
			}
		}
	}
	unavailable := status.Code > http.StatusInternalServerError || kerrors.IsTooManyRequests(err) || kerrors.IsServerTimeout(err)
	code := task.ObjectRejected
	switch {
	case strings.Contains(status.Message, "failed to create typed patch object"):
		why.Log = "a field is unknown or has the wrong type"
		why.Report = why.Log
	case kerrors.IsNotFound(err):
		why.Log = "its namespace or its kind does not exist"
		why.Report = why.Log
	case unavailable:
		code = task.ClusterDown
	}
	return failure.New(code, "cannot %s %s: %s", verb, r.text(), why)
}
