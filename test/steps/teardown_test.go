package steps

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

const (
	cleanupFinalizer = "service.kubernetes.io/load-balancer-cleanup"
	robotName        = "w-robot"
	keptVolume       = "csi.hetzner.cloud 4711 (db, claim default/db)"
)

func (c *cluster) teardown() task.Task {
	c.Condemn()
	return c.task(task.Teardown, robotName)
}

func loadBalancer(name string, finalizers ...string) *corev1.Service {
	return &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: name, Finalizers: finalizers},
		Spec:       corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer, Ports: []corev1.ServicePort{{Port: 443}}},
	}
}

// services lists those of the default namespace that are not being deleted, or still have a finalizer of a controller.
func (c *cluster) services() (names []string) {
	for _, s := range must(c.kube.CoreV1().Services("default").List(context.Background(), metav1.ListOptions{})).Items {
		if s.DeletionTimestamp == nil || slices.Contains(s.Finalizers, cleanupFinalizer) {
			names = append(names, s.Name)
		}
	}
	return names
}

func (c *cluster) dropFinalizers(service string) {
	_, _ = c.kube.CoreV1().Services("default").Patch(context.Background(), service, types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`), metav1.PatchOptions{})
}

// revive undoes a teardown, and gives the cluster its dedicated server and the Service ingress.
func (c *cluster) revive(t *testing.T) {
	c.t = t
	policies := c.kube.AdmissionregistrationV1()
	_ = policies.ValidatingAdmissionPolicies().DeleteCollection(t.Context(), metav1.DeleteOptions{}, metav1.ListOptions{})
	_ = policies.ValidatingAdmissionPolicyBindings().DeleteCollection(t.Context(), metav1.DeleteOptions{}, metav1.ListOptions{})
	c.until("the Service ingress is created anew", func() bool {
		// The controllers of an earlier part may have brought it back.
		services := c.kube.CoreV1().Services("default")
		c.dropFinalizers("ingress")
		_ = services.Delete(t.Context(), "ingress", metav1.DeleteOptions{})
		_, err := services.Create(t.Context(), loadBalancer("ingress", cleanupFinalizer), metav1.CreateOptions{})
		return err == nil
	})
	c.awaitMaintenance()
	c.get(robotName).Configured = false
	c.mustRun(c.task(task.Configure, robotName))
	c.get(robotName).Configured = true
	c.settle()
}

func (c *cluster) awaitMaintenance() {
	c.until("the dedicated server is in maintenance mode", func() bool { return c.Node("321").Maintenance })
}

// runControllers plays a cloud controller on the dedicated server, and a GitOps tool that wants the Service ingress.
func (c *cluster) runControllers(t *testing.T) {
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		services := c.kube.CoreV1().Services("default")
		for ; t.Context().Err() == nil; time.Sleep(5 * tick) {
			if s, err := services.Get(t.Context(), "ingress", metav1.GetOptions{}); err == nil && s.DeletionTimestamp != nil && c.Node("321").Ready {
				c.dropFinalizers("ingress")
			}
			_, _ = services.Create(t.Context(), loadBalancer("ingress", cleanupFinalizer), metav1.CreateOptions{})
		}
	})
}

// newWorkload has a Service that is no load balancer, a cloud volume with its claim, one of Longhorn, and a path on a node.
func newWorkload(t *testing.T) *cluster {
	c := newCluster(t, layout{controlPlanes: 1, withIDs: true, backend: kube.Start(t).Config})
	c.addRobot(robotName)
	c.poll = 10 * tick
	api, inner := c.kube.CoreV1(), loadBalancer("inner")
	inner.Spec.Type = corev1.ServiceTypeClusterIP
	must(api.Services("default").Create(t.Context(), inner, metav1.CreateOptions{}))
	for name, source := range map[string]corev1.PersistentVolumeSource{
		"db":    {CSI: &corev1.CSIPersistentVolumeSource{Driver: "csi.hetzner.cloud", VolumeHandle: "4711"}},
		"logs":  {CSI: &corev1.CSIPersistentVolumeSource{Driver: "driver.longhorn.io", VolumeHandle: "pvc-1"}},
		"local": {HostPath: &corev1.HostPathVolumeSource{Path: "/var/local"}},
	} {
		must(api.PersistentVolumes().Create(t.Context(), &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: corev1.PersistentVolumeSpec{
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}, Capacity: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")},
			PersistentVolumeSource: source, ClaimRef: &corev1.ObjectReference{Namespace: "default", Name: name},
		}}, metav1.CreateOptions{}))
	}
	return c
}

// wantTornDown runs the step to its end.
func (c *cluster) wantTornDown(s scenario) {
	c.t.Helper()
	got, _ := c.play(c.teardown(), s)
	same(c.t, "The step finishes, and has done no harm.", result{}, result{Code: got.Code, Harms: got.Harms})
	same(c.t, "Only the cloud's volume is said to be kept.", task.Leftovers{
		Volumes: []string{keptVolume}, OtherVolumes: []string{"hostPath /var/local (local, claim default/local)", "driver.longhorn.io pvc-1 (logs, claim default/logs)"},
	}, c.report.Leftovers)
	same(c.t, "Only the load balancer's Service is gone, and stays so.", []string{"inner", "kubernetes"}, c.services())
	c.awaitMaintenance()
}

// The parts share one API server, whose admission and finalizers are what they test.
func TestTeardown(t *testing.T) {
	t.Parallel()
	c := newWorkload(t)

	t.Run("Writes", func(t *testing.T) {
		c.revive(t)
		c.runControllers(t)
		var mu sync.Mutex
		var writes []string
		c.wantTornDown(scenario{during: func(_ *cluster, call faketalos.Call) {
			mu.Lock()
			defer mu.Unlock()
			if call.Write && !slices.Contains(writes, call.Method) {
				writes = append(writes, call.Method)
			}
		}})
		same(t, "It bans load balancers, deletes the Service, resets the server, and changes nothing else.", []string{
			"POST /apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies", "POST /apis/admissionregistration.k8s.io/v1/validatingadmissionpolicybindings",
			"POST /api/v1/namespaces/kube-system/services", "DELETE /api/v1/namespaces/default/services/ingress", "MachineService/Reset",
		}, writes)
		same(t, "The Service that tries the ban is never stored.", 0, len(must(c.kube.CoreV1().Services("kube-system").List(t.Context(), metav1.ListOptions{FieldSelector: "spec.type=LoadBalancer"})).Items))
	})

	t.Run("Rescued", func(t *testing.T) {
		c.revive(t)
		c.runControllers(t)
		c.wantTornDown(scenario{})
		services, policies := c.kube.CoreV1().Services("default"), c.kube.AdmissionregistrationV1()
		create := func() error {
			_, err := services.Create(t.Context(), loadBalancer("new"), metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
			return err
		}
		_, name, found := strings.Cut(fmt.Sprint(create()), "kubectl delete validatingadmissionpolicybinding,validatingadmissionpolicy ")
		if !found {
			t.Fatalf("the refusal must say how to remove it, got %v", create())
		}
		same(t, "The command names the binding.", nil, policies.ValidatingAdmissionPolicyBindings().Delete(t.Context(), name, metav1.DeleteOptions{}))
		same(t, "The command names the policy.", nil, policies.ValidatingAdmissionPolicies().Delete(t.Context(), name, metav1.DeleteOptions{}))
		c.until("the GitOps tool has brought its load balancer back", func() bool { return slices.Contains(c.services(), "ingress") })
	})

	t.Run("Successor", func(t *testing.T) {
		c.revive(t)
		stale := c.teardown()
		stale.ControlPlanes[0].ServerID = "zone/of-the-old-cluster"
		got, _ := c.play(stale, scenario{during: func(_ *cluster, call faketalos.Call) {
			if call.Write {
				t.Errorf("another cluster must not be changed, got %s", call.Method)
			}
		}})
		same(t, "Another server at a control plane's address stops the step.", result{Code: task.WrongMachine}, got)
		same(t, "The successor keeps its Services.", []string{"ingress", "inner", "kubernetes"}, c.services())
		c.runControllers(t)
		c.wantTornDown(scenario{})
	})

	t.Run("NoCloudController", func(t *testing.T) {
		c.revive(t)
		got, _ := c.play(c.teardown(), scenario{timeoutAt: "has not removed the finalizer"})
		same(t, "The step gives up.", task.LeftBehind, got.Code)
		same(t, "The report names the Service.", []string{"default/ingress (its controller has not removed the finalizer " + cleanupFinalizer + ")"}, c.report.Leftovers.LoadBalancers)
		same(t, "The report still has the volume.", []string{keptVolume}, c.report.Leftovers.Volumes)
		same(t, "The finalizer stays, and nothing that the Service owns is collected.", []string{metav1.FinalizerOrphanDependents, cleanupFinalizer},
			slices.Sorted(slices.Values(must(c.kube.CoreV1().Services("default").Get(t.Context(), "ingress", metav1.GetOptions{})).Finalizers)))
		c.runControllers(t)
		c.wantTornDown(scenario{})
	})

	t.Run("Killed", func(t *testing.T) {
		s := &sweep{}
		s.each(t, 10, func(t *testing.T) {
			c.revive(t)
			c.runControllers(t)
			c.killAt(c.teardown(), s.pickOnce())
			c.wantTornDown(scenario{})
		})
	})
}

// pickOnce is pick for a step that repeats a write to Kubernetes while it waits.
func (s *sweep) pickOnce() func(faketalos.Call) bool {
	written := map[string]bool{}
	return func(call faketalos.Call) bool {
		repeated := written[call.Method]
		written[call.Method] = call.Write
		return !repeated && s.pick(call)
	}
}

func TestTeardownOfABrokenCluster(t *testing.T) {
	t.Parallel()
	with := func(changes ...func(*cluster, *task.Task)) scenario {
		return scenario{layout: layout{controlPlanes: 1, withIDs: true}, impatient: true, arrange: func(c *cluster) task.Task {
			joinedRobot(c, robotName)
			todo := c.teardown()
			for _, change := range changes {
				change(c, &todo)
			}
			return todo
		}}
	}
	neverUp := func(_ *cluster, todo *task.Task) { todo.Bootstrapped = false }
	off := func(name string) func(*cluster, *task.Task) {
		return func(c *cluster, _ *task.Task) { c.PowerOff(name) }
	}
	noControlPlane := with(off("cp1"), func(_ *cluster, todo *task.Task) { todo.ControlPlanes[0].Endpoint = "" })
	noControlPlane.impatient = false
	reset := []string{"321 Reset"}
	runCases(t, map[string]testCase[[]string]{
		"Dead": {
			reason: "Nothing answers, and the report says what that leaves.",
			args:   with(off("cp1"), off("321")), want: result{Code: task.ClusterDown}, after: []string{robotName},
			says: "no control plane shows that it is this cluster's",
		},
		"NoControlPlane": {
			reason: "It does not wait for servers that are gone, and still resets the one that answers.",
			args:   noControlPlane, want: result{Code: task.ClusterDown, Writes: reset}, cause: "no control plane is left",
		},
		"DeadServer": {reason: "A server that does not answer is named.", args: with(neverUp, off("321")), want: result{Code: task.LeftBehind}, after: []string{robotName}},
		"AnotherNode": {
			reason: "A machine with another name is not reset.",
			args:   with(neverUp, func(_ *cluster, todo *task.Task) { todo.Nodes[0].Name = "w-other" }), want: result{Code: task.LeftBehind}, after: []string{"w-other"},
		},
	}, func(c *cluster, _ task.Task) (servers []string) {
		for _, line := range c.report.Leftovers.Servers {
			servers = append(servers, strings.Fields(line)[0])
		}
		return servers
	})
}

// The deleted cluster's control planes are gone, so only the dedicated server can say whose it is.
func TestTeardownTellsItsServersFromASuccessors(t *testing.T) {
	t.Parallel()
	with := func(inTask, onServer string) scenario {
		return scenario{layout: single, arrange: func(c *cluster) task.Task {
			var patches []string
			if onServer != "" {
				patches = []string{`{machine: {nodeAnnotations: {` + task.AnnotationIncarnation + `: ` + onServer + `}}}`}
			}
			c.addRobotWith(robotName, faketalos.DefaultHardware(), patches...)
			c.mustRun(c.task(task.Configure, robotName))
			c.get(robotName).Configured = true
			c.settle()
			todo := c.teardown()
			todo.Incarnation, todo.ControlPlanes = inTask, nil
			return todo
		}}
	}
	untouched, reused := result{Code: task.ClusterDown}, task.Leftovers{Reused: []string{robotName}}
	runCases(t, map[string]testCase[task.Leftovers]{
		"Own":           {reason: "A restored cluster resets its own server.", args: with("second", "second"), want: result{Code: task.ClusterDown, Writes: []string{"321 Reset"}}},
		"Successor":     {reason: "The server is the restored cluster's now.", args: with("", "second"), want: untouched, after: reused},
		"NextSuccessor": {reason: "That one has been restored too.", args: with("second", "third"), want: untouched, after: reused},
		"Predecessor":   {reason: "The server has stayed with the first cluster.", args: with("second", ""), want: untouched, after: reused},
	}, func(c *cluster, _ task.Task) task.Leftovers { return c.report.Leftovers })
}
