//go:build e2e

package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	talosv1alpha1 "github.com/siderolabs/talos/pkg/machinery/config/types/v1alpha1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
)

// Each case has an old cluster of its own, and can be run alone: -run TestAdoption/Each/UndoJoin.
func TestAdoption(t *testing.T) {
	w := harness.Start(t, harness.NoBreaker, harness.HetznerOnly)
	t.Run("Each", func(t *testing.T) {
		for i, tc := range []struct {
			name string
			play func(*move, *testing.T)
		}{
			{"Whole", (*move).moveIn},
			{"UndoJoin", (*move).undoJoin},
			{"UndoWorkers", (*move).undoWorkers},
			{"UndoControlPlanes", (*move).undoControlPlanes},
		} {
			t.Run(tc.name, func(t *testing.T) {
				t.Parallel()
				m := beginMove(t, w, strings.ToLower(tc.name), int64(9000+i))
				tc.play(m, t)
				t.Logf("%d probes; members: %v; steps: %s", m.watch.answered(), m.watch.memberCounts(), strings.Join(m.jobs(), ", "))
			})
		}
	})
	if !t.Failed() {
		wantEmptyWorld(t, w)
	}
}

func (m *move) moveIn(t *testing.T) {
	nodes := filepath.Join(t.TempDir(), "nodes.yaml")
	if err := os.WriteFile(nodes, []byte(m.w.Kubectl(t, "--kubeconfig", m.kubeconfig, "get", "nodes", "-o", "yaml")), 0o600); err != nil {
		t.Fatal(err)
	}
	m.importFrom(t, m.oldConfig(), "--nodes", nodes)
	m.join(t, 6)
	t.Run("TokensAfterJoin", func(t *testing.T) { m.wantCredentialsKept(t, m.newNames("control-plane")[0]) })
	t.Run("WithoutTheIssuer", m.wantTokenRejectedWithoutIssuer)
	m.removeWorkers(t)
	m.removeControlPlanes(t)
	m.expect(t, "Members must come one at a time, and none may go before all have come.", []int{3, 4, 5, 6, 5, 4, 3}, m.watch.memberCounts())
	m.expect(t, "The control plane that the old kubeconfig names goes last.", 5, slices.Index(m.shutDown(), m.old.Nodes[0].Name))

	m.Edit(t, "spec: {adopt: null}")
	m.AwaitSettled(t)
	m.awaitReason(t, "Finished")
	m.wantNodes(t, "Dropping adopt must change no node.", m.newNames(""))
	m.wantUntouched(t)

	// terraform destroy, without the network.
	for _, n := range m.old.Nodes {
		m.w.Destroy(t, n.Name)
	}
	m.nodes = []string{"control-plane-1", "control-plane-2", "control-plane-3", "workers-1", "workers-2", "workers-3"}
	m.verifyNodes(t)
	m.verifyLogs(t)
	m.expect(t, "No step may fail.", []string{}, m.failures())
	t.Run("TokensAtTheEnd", func(t *testing.T) { m.wantCredentialsKept(t, m.newNames("control-plane")[2]) })
	m.awaitProbe(t)
	m.stopWatch()

	network := m.old.InCloud()
	m.Delete(t)
	m.expect(t, "The network is not the cluster's to delete.", network, m.old.InCloud())
}

// undoJoin begins with the config of another cluster of the same name.
func (m *move) undoJoin(t *testing.T) {
	other, err := os.ReadFile(filepath.Join(harness.GenerateConfigs(t, m.Name), "controlplane.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	m.importFrom(t, other, m.oneWorkerFor(m.old.Nodes)...)
	m.wantRefused(t, "wrong keys", "talos.secretsRef")
	m.importFrom(t, m.oldConfig(), m.oneWorkerFor(m.old.Nodes)...)
	m.join(t, 4)

	m.setStage(t, v1alpha1.StageUndo)
	m.wantUndone(t)
	m.expect(t, "No old node may have been shut down.", []string{}, slices.DeleteFunc(m.shutDown(), func(name string) bool { return m.configs[name] == nil }))
}

// undoWorkers begins with a list that lacks a worker. The user starts the old servers before asking for the undo.
func (m *move) undoWorkers(t *testing.T) {
	m.importFrom(t, m.oldConfig(), m.oneWorkerFor(m.old.Nodes[:5])...)
	m.wantRefused(t, m.old.Nodes[5].Name, "adopt.nodes")
	m.importFrom(t, m.oldConfig(), m.oneWorkerFor(m.old.Nodes)...)
	m.join(t, 4)
	m.removeWorkers(t)

	m.start(t, m.oldNames(false))
	m.setStage(t, v1alpha1.StageUndo)
	m.wantUndone(t)
}

// undoControlPlanes goes back from the very end. The user asks for the undo while the old servers are off.
func (m *move) undoControlPlanes(t *testing.T) {
	m.importFrom(t, m.oldConfig(), m.oneWorkerFor(m.old.Nodes)...)
	m.join(t, 4)
	m.removeWorkers(t)
	m.removeControlPlanes(t)

	ours := m.newNames("")
	m.setStage(t, v1alpha1.StageUndo)
	m.awaitMisfit(t, m.old.Nodes[0].Name)
	m.awaitReason(t, "Undoing", "start")
	m.wantNodes(t, "No new node may go while the old ones are off.", ours)

	// The undo waits for the workers too, so the user switches back in time.
	m.start(t, m.oldNames(true))
	m.await(t, "the old endpoint to answer", func() bool {
		_, err := m.w.TryKubectl(t, "", "--kubeconfig", m.old.Kubeconfig, "get", "--raw", "/readyz")
		return err == nil
	})
	m.switchTo(t, m.old.Kubeconfig)
	m.start(t, m.oldNames(false))
	m.wantUndone(t)
}

func (m *move) oldConfig() []byte { return m.configs[m.old.Nodes[0].Name] }

// oneWorkerFor has the flags that list old nodes, and ask for one new worker.
func (*move) oneWorkerFor(nodes []v1alpha1.OldNode) []string {
	flags := []string{"--workers", "1"}
	for _, n := range nodes {
		if n.ControlPlane {
			flags = append(flags, "--control-plane-node", n.Name+"="+n.Address+","+n.Endpoint)
		} else {
			flags = append(flags, "--worker-node", n.Name+"="+n.Address)
		}
	}
	return flags
}

// importFrom runs the import command on a control plane's config, and applies what it prints.
func (m *move) importFrom(t *testing.T, config []byte, flags ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), harness.Binary(), append([]string{
		"import", "-", "--name", m.Name, "--namespace", m.Namespace,
		"--provider", "hcloud", "--network", fmt.Sprint(m.old.Network), "--network-range", harness.OldRange, "--cidr", "10.0.2.0/24",
		"--image", fmt.Sprint(hetzner.ImageAMD64), "--zones", "fsn1", "--control-plane-type", "cx23", "--worker-type", "cx33", "--allowed-cidrs", "203.0.113.0/24",
	}, flags...)...)
	cmd.Stdin = bytes.NewReader(config)
	printed, err := kube.Output(cmd)
	if err != nil {
		t.Fatalf("cannot import: %v", err)
	}
	m.w.Apply(t, printed)
}

// awaitMisfit waits until an inspection has found one with all of these words.
func (m *move) awaitMisfit(t *testing.T, words ...string) {
	t.Helper()
	var misfits []string
	m.await(t, "a misfit", func() bool {
		misfits = m.Status().Adoption.Misfits
		return len(misfits) > 0
	})
	if !slices.ContainsFunc(misfits, func(misfit string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(misfit, word) })
	}) {
		t.Errorf("a misfit must have %q, got %q", words, misfits)
	}
}

func (m *move) wantRefused(t *testing.T, words ...string) {
	t.Helper()
	m.awaitMisfit(t, words...)
	m.awaitReason(t, "DoesNotFit", words...)
	for _, write := range m.Writes() {
		if write.Object.GetLabels()[v1alpha1.LabelComponent] == v1alpha1.ComponentServer {
			t.Fatalf("no server may be asked for before the cluster fits, got %s", write)
		}
	}
	m.expect(t, "Nothing may be written to the old cluster.", []faketalos.Call{}, m.watch.allWrites())
	m.wantNodes(t, "No node may change.", m.oldNames(true), m.oldNames(false))
}

func (m *move) join(t *testing.T, newNodes int) {
	t.Helper()
	m.awaitReason(t, "Joined", v1alpha1.StageWorkers)
	m.expect(t, "Every new node must be there.", newNodes, len(m.newNames("")))
	m.wantNodes(t, "The old and the new nodes must be one cluster.", m.oldNames(true), m.oldNames(false), m.newNames(""))
	m.wantUntouched(t)
	m.expect(t, "While old control planes run, the inventory is theirs.", true, m.talosOwnsCilium(t))
}

func (m *move) removeWorkers(t *testing.T) {
	t.Helper()
	m.setStage(t, v1alpha1.StageWorkers)
	m.awaitReason(t, "WorkersRemoved", "kubeconfig", v1alpha1.StageControlPlanes)
	m.wantNodes(t, "Only the old workers may have gone.", m.oldNames(true), m.newNames(""))
	m.wantUntouched(t)
}

func (m *move) removeControlPlanes(t *testing.T) {
	t.Helper()
	m.switchTo(t, m.old.NewKubeconfig(t))
	m.setStage(t, v1alpha1.StageControlPlanes)
	m.awaitReason(t, "Finished")
	m.wantNodes(t, "Only the new nodes may be left.", m.newNames(""))
	m.wantUntouched(t)
	m.expect(t, "talosctl upgrade-k8s must find nothing of the old CNI to prune.", false, m.talosOwnsCilium(t))
}

// start is the user at the cloud's console.
func (m *move) start(t *testing.T, names []string) {
	t.Helper()
	for _, name := range names {
		m.Talos.PowerOn(name)
	}
	m.await(t, fmt.Sprint(names, " to be back"), func() bool {
		return !slices.ContainsFunc(names, func(name string) bool { return !m.Talos.Node(name).Ready })
	})
}

func (m *move) wantUndone(t *testing.T) {
	t.Helper()
	m.awaitReason(t, "Undone", "delete")
	m.wantOldWhole(t)
	m.expect(t, "etcd must never have had fewer members than before.", 3, slices.Min(m.watch.memberCounts()))

	m.Delete(t)
	m.wantOldWhole(t)
	m.expect(t, "Only an inspection may fail.", []string{}, slices.DeleteFunc(m.failures(), func(step string) bool { return strings.HasPrefix(step, string(task.Inspect)) }))
	for _, left := range m.w.Inventory() {
		if strings.Contains(left, m.Name) {
			t.Errorf("nothing of ours may be left in the cloud, got %s", left)
		}
	}
}

// shutDown lists the nodes in the order in which they were told to.
func (m *move) shutDown() []string {
	var names []string
	for _, call := range m.watch.talosWrites() {
		if call.Method == "MachineService/Shutdown" && !slices.Contains(names, call.Node) {
			names = append(names, call.Node)
		}
	}
	return names
}

// wantCredentialsKept asks a real kube-apiserver that runs as a new control plane's config says. The one
// behind the fake nodes, which has issued the token and stored the Secret, runs as the old config says.
func (m *move) wantCredentialsKept(t *testing.T, controlPlane string) {
	t.Helper()
	api := m.APIServer(t, m.Talos.Node(controlPlane).Config)
	review := reviewToken(t, api, m.token)
	m.expect(t, "A new control plane must accept the token from before. "+review.Error, shopAccount, review.User.Username)
	review = reviewToken(t, m.api, issueToken(t, api))
	m.expect(t, "An old control plane must accept a new one's token. "+review.Error, shopAccount, review.User.Username)

	const password = "EXAMPLEshopPASSWORD"
	secret, err := api.CoreV1().Secrets(metav1.NamespaceDefault).Get(t.Context(), "shop", metav1.GetOptions{})
	if err != nil {
		t.Fatalf("a new control plane must decrypt a Secret from before: %v", err)
	}
	m.expect(t, "The Secret must be as it was.", password, string(secret.Data["password"]))
	stored := m.Stored(t)
	if bytes.Contains(stored, []byte(password)) || !bytes.Contains(stored, []byte("k8s:enc:secretbox:v1:key2:")) {
		t.Error("etcd must hold the Secret encrypted, or else any key would do")
	}
}

// wantTokenRejectedWithoutIssuer shows that wantCredentialsKept can fail: the right key is not enough.
func (m *move) wantTokenRejectedWithoutIssuer(t *testing.T) {
	cfg, err := configloader.NewFromBytes(m.Talos.Node(m.newNames("control-plane")[0]).Config)
	if err == nil {
		cfg, err = cfg.PatchV1Alpha1(func(c *talosv1alpha1.Config) error {
			delete(c.ClusterConfig.APIServerConfig.ExtraArgsConfig, "service-account-issuer")
			return nil
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	config, err := cfg.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	m.expect(t, "A token of another issuer must be rejected.", false, reviewToken(t, m.APIServer(t, config), m.token).Authenticated)
}
