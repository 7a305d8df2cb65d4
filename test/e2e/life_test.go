//go:build e2e

package e2e

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
)

// A stage can be run without most of those before it: -run 'TestLife/Each/Whole/(Create|Robot)'.
func TestLife(t *testing.T) {
	w := harness.Start(t, harness.NoBreaker, harness.HetznerOnly)
	w.SetInput(t, "TalosCluster", "{managementCIDRs: ["+harness.ManagementIP.String()+"/32], steps: {checkInterval: 1m}}")
	t.Run("Each", func(t *testing.T) {
		for name, play := range map[string]func(*testing.T, *harness.World){"Whole": wholeLife, "Troubled": troubledLife} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				play(t, w)
			})
		}
	})
	if left := w.Inventory(); len(left) > 0 && !t.Failed() {
		t.Errorf("deletion must leave nothing behind, got %v", left)
	}
}

const (
	lifeCloud     = "{name: eu, provider: hcloud, network: {cidr: 10.0.0.0/16}, images: [{architecture: amd64, id: '312345678'}]}"
	lifeDedicated = "{name: dedicated, provider: robot, credentialsRef: {name: robot}, robot: {vSwitch: {site: eu, vlan: 4050}}}"
	lifeGeneral   = "{name: general, site: eu, count: 2, machineType: cx33, zones: [fsn1]}"
	lifeBatch     = "{name: batch, site: eu, count: 1, machineType: cx33, zones: [nbg1]}"
	lifeStorage   = `{name: storage, site: dedicated, taints: [{key: example.org/storage, effect: NoSchedule}],
		servers: [{number: 1234568, install: {disk: {serial: S64GNE0R123456}, wipe: true}}]}`
)

func wholeLife(t *testing.T, w *harness.World) {
	s := beginStory(t, w, "whole", harness.Example(t, "hcloud.yaml",
		"spec: {talos: {version: v1.12.6}, controlPlane: {site: eu}, sites: ["+lifeCloud+"], pools: ["+lifeGeneral+", "+lifeBatch+"]}"))
	controlPlanes, workers := []string{"control-plane-1", "control-plane-2", "control-plane-3"}, []string{"batch-1", "general-1", "general-2"}
	s.nodes = slices.Concat(controlPlanes, workers)
	updates := func(nodes ...string) (all []string) {
		for _, name := range nodes {
			all = append(all, "update "+name)
		}
		return all
	}
	// Nothing goes wrong in these stages, so a step that fails was given a task that it reads otherwise.
	smooth := func(name string, play func(*testing.T)) {
		s.stage(t, name, func(t *testing.T) {
			play(t)
			s.expect(t, "No step may fail.", []string{}, s.failures())
		})
	}

	smooth("Create", func(t *testing.T) {
		s.AwaitSettled(t)
		s.expect(t, "New nodes need no update, and etcd is founded once.", []string{"bootstrap control-plane-1"}, s.jobs(task.Bootstrap, task.Update))
	})

	smooth("Patch", func(t *testing.T) {
		s.runPod(t, "undisturbed", "general-1")
		s.change(t, "spec: {patches: [{inline: {machine: {sysctls: {vm.max_map_count: '262144'}}}}]}")
		s.expect(t, "Every node must run the patch.", slices.Sorted(slices.Values(s.nodes)), s.holders("vm.max_map_count"))
		s.expect(t, "Control planes go first, and each node once.", updates(s.nodes...), s.jobs(task.Update))
		s.expect(t, "A sysctl needs no reboot.", map[string]int{}, s.reboots())
		s.expect(t, "A node that does not reboot is not drained.", []string{"undisturbed"}, s.pods(t))
	})

	smooth("UpgradeTalos", func(t *testing.T) {
		s.runPod(t, "evicted", "general-2")
		s.talos = "v1.13.9"
		s.SetImage(s.talos)
		s.change(t, "spec: {talos: {version: "+s.talos+"}}")
		once := map[string]int{}
		for _, name := range s.nodes {
			once[name] = 1
		}
		s.expect(t, "Control planes go first, and each node once.", updates(s.nodes...), s.jobs(task.Update))
		s.expect(t, "Each node reboots once.", once, s.reboots())
		s.expect(t, "Each node is drained.", []string{}, s.pods(t))
	})

	smooth("UpgradeKubernetes", func(t *testing.T) {
		s.kubernetes = "v1.35.3"
		s.change(t, "spec: {kubernetes: {version: "+s.kubernetes+"}}")
		s.expect(t, "The API servers go first, then the manifests, then the kubelets.",
			slices.Concat(updates(controlPlanes...), []string{"sync"}, updates(controlPlanes...), []string{"sync"}, updates(workers...)), s.jobs(task.Update, task.Sync))
		s.expect(t, "Kubernetes is upgraded without a reboot.", map[string]int{}, s.reboots())
		proxy, err := s.Workload(t).AppsV1().DaemonSets(metav1.NamespaceSystem).Get(t.Context(), "kube-proxy", metav1.GetOptions{})
		if err != nil {
			t.Fatalf("cannot get kube-proxy: %v", err)
		}
		_, tag, _ := strings.Cut(proxy.Spec.Template.Spec.Containers[0].Image, ":")
		s.expect(t, "Talos never updates kube-proxy, so sync must.", s.kubernetes, tag)
	})

	smooth("FiveControlPlanes", func(t *testing.T) {
		s.change(t, "spec: {controlPlane: {count: 5}}")
		s.replace(nil, "control-plane-4", "control-plane-5")
		s.expect(t, "Members join without a bootstrap, and no other node changes.", []string{}, s.jobs(task.Bootstrap, task.Update, task.Remove))
	})

	smooth("ThreeControlPlanes", func(t *testing.T) {
		s.change(t, "spec: {controlPlane: {count: 3}}")
		s.replace([]string{"control-plane-4", "control-plane-5"})
		s.expect(t, "The newest members leave, and no other node changes.", []string{"remove control-plane-5", "remove control-plane-4"}, s.jobs(task.Update, task.Remove))
	})

	s.stage(t, "LoseControlPlane", func(t *testing.T) {
		// The founder, whose successor must not found anything.
		w.Destroy(t, s.machine("control-plane-1").Name)
		var successor string
		harness.Await(t, "a new control plane", func() bool {
			for _, name := range s.Talos.Members() {
				if name = s.short(name); !slices.Contains(s.nodes, name) {
					successor = name
				}
			}
			return successor != ""
		})
		s.AwaitSettled(t)
		s.replace([]string{"control-plane-1"}, successor)
		s.expect(t, "The dead member leaves before its successor gets a config.",
			[]string{"remove control-plane-1", "configure " + successor}, s.jobs(task.Remove, task.Configure, task.Bootstrap, task.Update))
	})

	smooth("RemovePool", func(t *testing.T) {
		s.runPod(t, "job", "batch-1")
		s.change(t, "spec: {deletionProtection: false, pools: ["+lifeGeneral+"]}")
		s.replace([]string{"batch-1"})
		s.expect(t, "Only the pool's node is touched.", []string{"remove batch-1"}, s.jobs(task.Update, task.Remove))
		s.expect(t, "The node is drained.", false, slices.Contains(s.pods(t), "job"))
	})

	smooth("Robot", func(t *testing.T) {
		s.change(t, "spec: {sites: ["+lifeCloud+", "+lifeDedicated+"], pools: ["+lifeGeneral+", "+lifeStorage+"]}")
		s.replace([]string{"batch-1"}, "storage-1234568")
		s.expect(t, "Talos is installed once, and then configured.", []string{"install storage-1234568", "configure storage-1234568"}, s.jobs(task.Install, task.Configure))
		w.WithClouds(func(c harness.Clouds) {
			disks := c.Hetzner.Robot.Disks(1234568)
			s.expect(t, "The chosen disk is written once.", 1, disks["nvme0n1"].Installs)
			s.expect(t, "The other disk is left alone.", true, disks["nvme1n1"].Intact)
		})
		s.expect(t, "The Node has its pool's taint.",
			[]corev1.Taint{{Key: "example.org/storage", Effect: corev1.TaintEffectNoSchedule}}, s.workloadNodes(t)["storage-1234568"].Spec.Taints)
	})

	s.Delete(t)
}
