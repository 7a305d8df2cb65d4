//go:build e2e

package e2e

import (
	"net/netip"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/internal/teardown"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
)

// The names in the cloud of what the workload has made.
const (
	workloadBalancer = "ingress-of-the-workload"
	workloadVolume   = "data-of-the-workload"
)

// deleteBoth deletes a TalosCluster with a dedicated server and a workload, and a claim whose last Job gets no pod.
func deleteBoth(t *testing.T, w *harness.World, clusters []*harness.Cluster) {
	t.Helper()
	inParallel(t, "Deleted", clusters, func(t *testing.T, c *harness.Cluster) {
		v := victim{Cluster: c, w: w}
		w.SetPace(c.Namespace, storyPace)
		v.awaitPhase(t, teardown.Armed)
		if c.Kind == v1alpha1.KindClaim {
			v.deleteWithoutAPod(t)
		} else {
			v.deleteWithWorkload(t)
		}
	})
	if left := w.Inventory(); len(left) != 1 || !strings.Contains(left[0], workloadVolume) {
		t.Errorf("the deletion must leave the workload's volume and nothing else, got %v", left)
	}
	inCloud(t, w, func(c harness.Clouds) error { return c.Hetzner.Remove(workloadVolume) })
}

func inCloud(t *testing.T, w *harness.World, do func(harness.Clouds) error) {
	t.Helper()
	var err error
	if w.WithClouds(func(c harness.Clouds) { err = do(c) }); err != nil {
		t.Fatal(err)
	}
}

// teardown is the cluster's TalosTeardown, or nil.
func (v victim) teardown() *harness.Object {
	for _, o := range v.Resources(v1alpha1.ComponentTeardown) {
		if o.GetKind() == v1alpha1.KindTeardown {
			return o
		}
	}
	return nil
}

func (v victim) awaitPhase(t *testing.T, phase teardown.Phase) *harness.Object {
	t.Helper()
	var o *harness.Object
	harness.Await(t, "the TalosTeardown to be "+string(phase), func() bool {
		o = v.teardown()
		return o != nil && harness.Field(o, "status.phase") == string(phase)
	})
	return o
}

// meddleWithTeardown does what only looks like a deletion.
func (v victim) meddleWithTeardown(t *testing.T) {
	t.Helper()
	first, composite := v.awaitPhase(t, teardown.Armed), compositeOf(v.w, v.Cluster)
	v.w.Kubectl(t, "delete", composite.GetKind(), composite.GetName(), "--namespace", v.Namespace, "--dry-run=server")
	// The next one has the same name, so kubectl could end up waiting for that to go.
	v.w.Kubectl(t, "delete", first.GetKind(), first.GetName(), "--namespace", v.Namespace, "--wait=false")
	harness.Await(t, "a new TalosTeardown", func() bool { o := v.teardown(); return o != nil && o.GetUID() != first.GetUID() })
	v.awaitPhase(t, teardown.Armed)
	for _, write := range v.Writes() {
		if write.Object.GetLabels()[v1alpha1.LabelStep] == string(task.Teardown) {
			t.Fatalf("a live cluster must never get its last Job, got %s", write)
		}
	}
}

func (v victim) deleteWithWorkload(t *testing.T) {
	t.Helper()
	server := v.Talos.Members()[0]
	var volumeID string
	inCloud(t, v.w, func(c harness.Clouds) error {
		volumeID = c.Hetzner.AddWorkloadVolume(workloadVolume)
		nodes := v.Status().Nodes
		own := netip.MustParseAddr(nodes[slices.IndexFunc(nodes, func(n v1alpha1.NodeStatus) bool { return n.Name == server })].PrivateIP).As4()
		own[3] += 50
		return c.Hetzner.AddWorkloadBalancer(workloadBalancer, server, netip.AddrFrom4(own))
	})
	api := v.Workload(t).CoreV1()
	services := api.Services(metav1.NamespaceDefault)
	service := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: "ingress", Finalizers: []string{"service.kubernetes.io/load-balancer-cleanup"}},
		Spec:       corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer, Ports: []corev1.ServicePort{{Port: 443}}},
	}
	if _, err := services.Create(t.Context(), service, metav1.CreateOptions{}); err != nil {
		t.Fatal(err)
	}
	if _, err := api.PersistentVolumes().Create(t.Context(), &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: "data"}, Spec: corev1.PersistentVolumeSpec{
		AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}, Capacity: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("10Gi")},
		PersistentVolumeSource: corev1.PersistentVolumeSource{CSI: &corev1.CSIPersistentVolumeSource{Driver: "csi.hetzner.cloud", VolumeHandle: volumeID}},
	}}, metav1.CreateOptions{}); err != nil {
		t.Fatal(err)
	}

	before := v.lastingNames()
	v.w.Kubectl(t, "delete", v.Kind, v.Name, "--namespace", v.Namespace)
	// From here the test is the cloud controller.
	harness.Await(t, "the Service's deletion", func() bool {
		s, err := services.Get(t.Context(), service.Name, metav1.GetOptions{})
		return err == nil && s.DeletionTimestamp != nil
	})
	wantSame(t, "Nothing may go before the load balancer has.", before, v.lastingNames())
	inCloud(t, v.w, func(c harness.Clouds) error { return c.Hetzner.Remove(workloadBalancer) })
	if _, err := services.Patch(t.Context(), service.Name, types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`), metav1.PatchOptions{}); err != nil {
		t.Fatal(err)
	}

	v.awaitGone(t)
	harness.Await(t, "the dedicated server to be in maintenance mode", func() bool { return v.Talos.Node("1234568").Maintenance })
	awaitEvent(t, v.w, v.Cluster, teardown.ReasonVolumesKept, "csi.hetzner.cloud "+volumeID)
	awaitEvent(t, v.w, v.Cluster, teardown.ReasonFinished, "every dedicated server is reset")
}

func (v victim) deleteWithoutAPod(t *testing.T) {
	t.Helper()
	v.refusePods(t)
	v.Edit(t, "spec: {compositeDeletePolicy: Foreground}")
	before := v.lastingNames()
	v.w.Kubectl(t, "delete", v.Kind, v.Name, "--namespace", v.Namespace, "--wait=false")
	running := v.awaitPhase(t, teardown.Running)
	v.awaitLastJob(t)
	wantSame(t, "Nothing may go before the deadline.", before, v.lastingNames())

	// This stands for ten minutes. A reconcile that is under way may undo it.
	deadline := time.Now().UTC().Format(time.RFC3339)
	harness.Await(t, "the deadline to be noticed", func() bool {
		o := v.teardown()
		if o != nil && harness.Field(o, "status.deadline") != deadline {
			_, _ = v.w.Resource(running).Patch(t.Context(), running.GetName(), types.MergePatchType, []byte(`{"status": {"deadline": "`+deadline+`"}}`), metav1.PatchOptions{}, "status")
		}
		return o == nil || harness.Field(o, "status.phase") == string(teardown.Finished)
	})
	v.awaitGone(t)
	awaitEvent(t, v.w, v.Cluster, teardown.ReasonFailed, "did not end within")
}

// lastingNames lists the resources that are not being deleted.
func (v victim) lastingNames() (names []string) {
	for _, o := range lastingResources(v.Cluster) {
		if o.GetDeletionTimestamp() == nil {
			names = append(names, kindAndName(o))
		}
	}
	slices.Sort(names)
	return names
}

func (v victim) awaitGone(t *testing.T) {
	t.Helper()
	harness.Await(t, v.Name+" to be gone", func() bool { return v.Object() == nil && len(v.Resources("")) == 0 })
}

// awaitEvent looks with the command of docs/deleting.md.
func awaitEvent(t *testing.T, w *harness.World, c *harness.Cluster, reason, text string) {
	t.Helper()
	harness.Await(t, "the event "+reason+" to say "+text, func() bool {
		lines := strings.Split(w.Kubectl(t, "-n", c.Namespace, "get", "events", "--field-selector", "involvedObject.kind="+v1alpha1.KindTeardown), "\n")
		return slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, reason) && strings.Contains(line, text) })
	})
}

// deleteAndRescue deletes a TalosCluster by mistake, and follows the manual while its last Job waits for a pod.
func (v victim) deleteAndRescue(t *testing.T) {
	t.Helper()
	manual, err := os.ReadFile("../../docs/deleting.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(manual), "## After a deletion by mistake")
	_, commands, _ := strings.Cut(section, "```sh\n")
	commands, _, _ = strings.Cut(commands, "```")

	v.awaitPhase(t, teardown.Armed)
	v.refusePods(t)
	before := v.w.Inventory()
	v.w.Kubectl(t, "delete", v.Kind, v.Name, "--namespace", v.Namespace)
	v.awaitLastJob(t)
	v.w.Crossplane.Kill()
	v.w.Shell(t, t.TempDir(), commands)
	v.w.Crossplane.Start(t)
	awaitEvent(t, v.w, v.Cluster, teardown.ReasonSkipped, "no longer belongs")
	v.w.Kubectl(t, "delete", "quota", "no-pods", "--namespace", v.Namespace)
	v.send(t, v.manifest, "create")
	v.awaitAdoption(t)
	v.AwaitSettled(t)
	wantSame(t, "A rescued cluster keeps all that it has in the cloud.", before, v.w.Inventory())
}

func (v victim) refusePods(t *testing.T) {
	t.Helper()
	v.w.Kubectl(t, "create", "quota", "no-pods", "--hard", "pods=0", "--namespace", v.Namespace)
	// No controller here fills in a quota's status, which is what the API server enforces.
	v.w.Kubectl(t, "patch", "quota", "no-pods", "--namespace", v.Namespace, "--subresource", "status", "--patch", `{"status": {"hard": {"pods": "0"}, "used": {"pods": "0"}}}`)
}

func (v victim) awaitLastJob(t *testing.T) {
	t.Helper()
	harness.Await(t, "the last Job", func() bool {
		return slices.ContainsFunc(v.Resources(v1alpha1.ComponentStep), func(o *harness.Object) bool { return o.GetLabels()[v1alpha1.LabelStep] == string(task.Teardown) })
	})
}
