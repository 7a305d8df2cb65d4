package step

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/cosi-project/runtime/pkg/safe"
	"github.com/cosi-project/runtime/pkg/state"
	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/talos/pkg/machinery/resources/hardware"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// refreshAtOnce bounds the nodes that are being asked. A silent one holds its place for a callTimeout.
const refreshAtOnce = 128

var (
	errKubeletsLeft = failure.Errorf("not every kubelet has been restarted")
	errNotTidied    = failure.Errorf("the cluster refused a part of the clean-up")
)

// A refresher brings the Nodes that a snapshot has brought back in line with the machines that exist now.
type refresher struct {
	*run

	// pending are the nodes whose kubelet has yet to be restarted, by name, and restarted the others.
	pending   map[string]task.Node
	restarted map[string]bool

	// prepared means that the restore's mark and the pods' authorities are written.
	prepared bool
}

// refreshNodes leaves the restore's mark, publishes the authorities, deletes the stale Nodes and restarts the kubelets. A kubelet
// registers only when it starts, and holds resource versions that etcd has not reached again. A silent node is tried
// throughout the grace, because a new worker gets its Talos certificate only once the cluster is up.
func (r *run) refreshNodes(ctx context.Context) error {
	f := &refresher{run: r, pending: map[string]task.Node{}, restarted: map[string]bool{}}
	for _, n := range slices.Concat(r.task.Nodes, r.task.Restoration.Workers) {
		f.pending[n.Name] = n
	}
	err := r.await(ctx, r.grace, f.advance)
	if errors.Is(err, errKubeletsLeft) && deadline.Err(ctx) == nil {
		r.log.Printf("continuing without %s; reboot each that runs", strings.Join(slices.Sorted(maps.Keys(f.pending)), ", "))
		return nil
	}
	// A webhook may refuse until its pods run, and a new cluster gets its workers only after the restore.
	if errors.Is(err, errNotTidied) && deadline.Err(ctx) == nil {
		r.log.Printf("continuing: %v", err)
		r.found.Cause = failure.Cause(err)
		return nil
	}
	return err
}

// advance goes on past a refusal, which may come from a webhook that waits for the very kubelets.
func (f *refresher) advance(ctx context.Context) error {
	api, err := f.kube.readyServer(ctx)
	if err != nil {
		return err
	}
	var refused error
	if !f.prepared {
		refused = cmp.Or(api.writeRestoreMark(ctx, f.task.Restoration.Token), api.publishAuthorities(ctx, f.task.Access.Kubernetes.CA))
		f.prepared = refused == nil
	}
	objects, err := f.listNodes(ctx)
	if err != nil {
		return err
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(objects)), maps.Keys(f.pending))
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return f.restarted[name] })

	type outcome struct {
		restarted bool
		refused   error
	}
	places := make(chan struct{}, refreshAtOnce)
	for i, o := range each(names, func(name string) (o outcome) {
		places <- struct{}{}
		defer func() { <-places }()
		o.restarted, o.refused = f.refresh(ctx, api, name, objects[name])
		return o
	}) {
		if refused = cmp.Or(refused, o.refused); o.restarted {
			f.restarted[names[i]] = true
			delete(f.pending, names[i])
		}
	}
	if refused != nil {
		return failure.Errorf("%w: %w", errNotTidied, refused)
	}
	if len(f.pending) == 0 {
		return nil
	}
	return failure.New(task.Unreachable, "%w: %s", errKubeletsLeft, firstFew(slices.Sorted(maps.Keys(f.pending))))
}

// refresh deals with one name, which has a Node, a machine or both. It returns only Kubernetes's errors.
func (f *refresher) refresh(ctx context.Context, api *apiServer, name string, object *corev1.Node) (restarted bool, err error) {
	m, inherited := f.findMachine(ctx, name, object)
	switch {
	case object == nil:
	case inherited || (object.Labels[v1alpha1.LabelPool] != "" && !slices.Contains(f.task.Restoration.Joined, name)):
		err = f.deleteStale(ctx, api, object)
	case object.Annotations[annotationCordoned] != "" || object.Annotations[annotationLeaving] != "":
		err = f.uncordon(name)
	}
	if err != nil || m == nil {
		return false, err
	}
	ctx, cancel := m.call(ctx)
	defer cancel()
	_, restartErr := m.client.ServiceRestart(ctx, "kubelet")
	return restartErr == nil, nil
}

// findMachine returns nil unless a machine of that name answers. It also reports whether the Node is an earlier machine's.
func (f *refresher) findMachine(ctx context.Context, name string, object *corev1.Node) (m *machine, inherited bool) {
	n, ok := f.pending[name]
	if !ok {
		return nil, false
	}
	m, err := f.reach(ctx, n)
	if err == nil && object != nil {
		inherited, err = m.hasInherited(ctx, object)
	}
	if err != nil {
		return nil, false
	}
	return m, inherited
}

// hasInherited reports whether another machine registered the Node. A kubelet soon overwrites the UUID, but nobody can
// change the provider id, and a cloud controller deletes the Node when it finds that server gone.
func (m *machine) hasInherited(ctx context.Context, object *corev1.Node) (bool, error) {
	id, err := m.providerID(ctx)
	if err != nil {
		return false, err
	}
	// Another scheme is another controller's, whose ids cannot be compared.
	if scheme, _, ok := strings.Cut(id, "://"); ok && strings.HasPrefix(object.Spec.ProviderID, scheme+"://") && object.Spec.ProviderID != id {
		return true, nil
	}
	ctx, cancel := m.call(ctx)
	defer cancel()
	system, err := safe.StateGetByID[*hardware.SystemInformation](ctx, m.client.COSI, hardware.SystemInformationID)
	if state.IsNotFoundError(err) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	was, is := object.Status.NodeInfo.SystemUUID, system.TypedSpec().UUID
	return was != "" && is != "" && !strings.EqualFold(was, is), nil
}

func (f *refresher) deleteStale(ctx context.Context, api *apiServer, object *corev1.Node) error {
	err := api.CoreV1().Nodes().Delete(ctx, object.Name, metav1.DeleteOptions{Preconditions: metav1.NewUIDPreconditions(string(object.UID))})
	if err != nil && !kerrors.IsNotFound(err) {
		return refusal("delete", ref{Kind: "Node", Name: object.Name}, err)
	}
	f.log.Printf("deleted the stale Node %s", object.Name)
	return nil
}
