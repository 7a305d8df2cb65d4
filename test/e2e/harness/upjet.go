//go:build e2e

package harness

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/crossplane/function-sdk-go/errors"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
)

// upjetWorkers is large, because the plugin waits inside a deletion until the cloud allows it.
const upjetWorkers = 32

// An Upjet drives the real Terraform for each of Hetzner Cloud's managed resources, in
// the order of upjet v2.2.0 (pkg/controller/external.go). It polls only when it is told to.
type Upjet struct {
	provider
	terraform

	kinds      []schema.GroupVersionKind
	workspaces string

	// running is held for reading by each reconcile, and for writing while the provider is down.
	running sync.RWMutex

	mu sync.Mutex

	// settled has what needs no other look until it changes.
	settled map[types.UID]settled
}

type settled struct {
	generation int64

	// differs means that the plan has a change, which the policies do not allow.
	differs bool
}

func (w *World) startUpjet(t testing.TB) {
	t.Helper()
	w.setHetznerCredentials(t)
	w.Upjet = &Upjet{
		provider: provider{store: w.store}, terraform: startTerraform(t),
		kinds: withoutHTTP(w.clouds.Hetzner.Kinds()), workspaces: t.TempDir(), settled: map[types.UID]settled{},
	}
	w.controlWith(t, upjetWorkers, w.Upjet.kinds, w.Upjet.reconcile)
}

// setHetznerCredentials points the plugin at the fake Cloud API.
func (w *World) setHetznerCredentials(t testing.TB) {
	t.Helper()
	endpoint := w.endpoints.APIs["hcloud"]
	arguments := toJSON(t, map[string]string{"token": hetzner.Token, "endpoint": endpoint, "endpoint_hetzner": endpoint, "poll_interval": "100ms"})
	w.Kubectl(t, "patch", "secret", "clouds", "--namespace", "crossplane-system", "--patch", toJSON(t, corev1.Secret{StringData: map[string]string{"credentials": arguments}}))
	Await(t, "the credentials", func() bool { return string(w.secret("crossplane-system", "clouds")["credentials"]) == arguments })
}

// Poll refreshes and plans every resource in a namespace. It returns those whose plan has a change left.
func (u *Upjet) Poll(t testing.TB, namespace string) (differing []string) {
	t.Helper()
	resources := u.Nudge(t, namespace)
	Await(t, "Terraform to plan every resource without an error", func() bool {
		u.mu.Lock()
		defer u.mu.Unlock()
		differing = nil
		return !slices.ContainsFunc(resources, func(mr *Object) bool {
			s, ok := u.settled[mr.GetUID()]
			if s.differs {
				differing = append(differing, describe(mr))
			}
			return !ok && u.store.Get(mr.GroupVersionKind().GroupKind(), namespace, mr.GetName()) != nil
		})
	})
	return differing
}

// Nudge starts a poll of a namespace, and returns its resources without waiting.
func (u *Upjet) Nudge(t testing.TB, namespace string) []*Object {
	t.Helper()
	resources := u.store.List(func(o *Object) bool {
		return o.GetNamespace() == namespace && slices.Contains(u.kinds, o.GroupVersionKind())
	})
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, mr := range resources {
		delete(u.settled, mr.GetUID())
	}
	return resources
}

// Restart stops the provider while a function runs. Its workspaces outlast that
// only if package/install puts them on a volume.
func (u *Upjet) Restart(t testing.TB, meanwhile func()) {
	t.Helper()
	u.running.Lock()
	defer u.running.Unlock()
	meanwhile()
	clear(u.settled)
	pod := runtimeConfig(t, "provider-hetzner")
	for _, mount := range pod.Containers[0].VolumeMounts {
		if mount.MountPath == "/tmp" && slices.ContainsFunc(pod.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name && v.PersistentVolumeClaim != nil }) {
			return
		}
	}
	must(t, "empty the workspaces", os.RemoveAll(u.workspaces))
}

// LoseWorkspaces imitates a provider whose volume is lost.
func (u *Upjet) LoseWorkspaces(t testing.TB) {
	t.Helper()
	u.Restart(t, func() { must(t, "empty the workspaces", os.RemoveAll(u.workspaces)) })
}

func (u *Upjet) reconcile(ctx context.Context, mr *Object) (bool, error) {
	u.running.RLock()
	defer u.running.RUnlock()
	u.mu.Lock()
	last, ok := u.settled[mr.GetUID()]
	u.mu.Unlock()
	deleting, held := mr.GetDeletionTimestamp() != nil, slices.Contains(mr.GetFinalizers(), managedFinalizer)
	switch {
	case mr.GetAnnotations()["crossplane.io/paused"] == "true":
		return u.report(ctx, mr, nil, condition("Synced", false, "ReconcilePaused", ""))
	case deleting && !held, !deleting && ok && last.generation == mr.GetGeneration():
		return false, nil
	case !held || (deleting && !allows(mr, "Delete")):
		return true, u.store.setFinalizer(ctx, mr, managedFinalizer, !deleting)
	}
	w := workspace{u.terraform, filepath.Join(u.workspaces, string(mr.GetUID()))}
	attributes, err := u.refresh(ctx, w, mr)
	switch {
	case err != nil:
		return u.fail(ctx, mr, nil, err)
	case onlyImports(mr) && !deleting:
		return u.reportImport(ctx, mr, attributes)
	case attributes == nil && deleting:
		return true, u.store.setFinalizer(ctx, mr, managedFinalizer, false)
	case deleting:
		return u.operate(ctx, w, mr, "destroy", nil, condition("Ready", false, "Deleting", ""))
	case attributes == nil:
		return u.operate(ctx, w, mr, "apply", nil, condition("Ready", false, "Creating", ""))
	}
	return u.observe(ctx, w, mr, attributes)
}

// refresh returns the attributes of the external resource, or nil if there is none. A
// resource that is being deleted gets no first state, so a lost workspace hides it.
func (u *Upjet) refresh(ctx context.Context, w workspace, mr *Object) (map[string]any, error) {
	secret, err := credentials(u.store, mr)
	if err != nil {
		return nil, err
	}
	var arguments map[string]string
	if err := json.Unmarshal(secret, &arguments); err != nil {
		return nil, errors.Wrap(err, "cannot read the credentials")
	}
	attributes, err := w.attributes()
	if id, _ := attributes["id"].(string); err == nil && id == "" && mr.GetDeletionTimestamp() == nil {
		err = w.write(stateFile, firstState(mr))
	}
	if err := errors.Join(err, w.write("main.tf.json", mainTF(mr, arguments))); err != nil {
		return nil, err
	}
	if onlyImports(mr) {
		return w.importAnew(ctx, mr)
	}
	if _, err := w.run(ctx, "refresh", "apply", "-refresh-only", "-auto-approve"); err != nil {
		return nil, err
	}
	return w.attributes()
}

// observe marks whatever exists as available before it plans, even if it is tainted.
func (u *Upjet) observe(ctx context.Context, w workspace, mr *Object, attributes map[string]any) (bool, error) {
	status, synced := map[string]any{"atProvider": renamed(attributes, camel)}, condition("Synced", true, "ReconcileSuccess", "")
	if id, _ := attributes["id"].(string); id != mr.GetAnnotations()[externalName] {
		if err := u.setExternalName(ctx, mr, id); err != nil {
			return false, err
		}
		// Upjet's write of the name discards what it has just observed.
		status = nil
	}
	if !holds(mr, "Ready") {
		return u.report(ctx, mr, status, synced, condition("Ready", true, "Available", ""))
	}
	changes, err := w.run(ctx, "plan", "plan", "-refresh=false")
	if err != nil {
		return u.fail(ctx, mr, status, err)
	}
	if changes > 0 && allows(mr, "Update") {
		return u.operate(ctx, w, mr, "apply", status)
	}
	if _, err := u.report(ctx, mr, status, synced); err != nil || status == nil {
		return true, err
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	u.settled[mr.GetUID()] = settled{mr.GetGeneration(), changes > 0}
	return true, nil
}

// operate runs what upjet runs in the background. Its outcome has a condition of its own.
func (u *Upjet) operate(ctx context.Context, w workspace, mr *Object, command string, status map[string]any, meanwhile ...metav1.Condition) (bool, error) {
	meanwhile = append(meanwhile, condition("Synced", true, "ReconcileSuccess", ""))
	if _, err := u.report(ctx, mr, status, append(meanwhile, condition("AsyncOperation", false, "Ongoing", ""))...); err != nil {
		return false, err
	}
	outcome := condition("LastAsyncOperation", true, "Success", "")
	_, failed := w.run(ctx, command, command, "-auto-approve")
	if failed != nil {
		outcome = condition("LastAsyncOperation", false, map[string]string{"apply": "ApplyFailure", "destroy": "DestroyFailure"}[command], failed.Error())
	}
	_, err := u.report(ctx, mr, status, append(meanwhile, outcome, condition("AsyncOperation", true, "Finished", ""))...)
	return failed == nil, err
}

func (u *Upjet) fail(ctx context.Context, mr *Object, status map[string]any, cause error) (bool, error) {
	_, err := u.report(ctx, mr, status, condition("Synced", false, "ReconcileError", "observe failed: "+strings.TrimSpace(cause.Error())))
	return false, err
}
