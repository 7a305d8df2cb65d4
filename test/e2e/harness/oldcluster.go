//go:build e2e

package harness

import (
	"fmt"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/siderolabs/crypto/x509"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// What every OldCluster has. The patches in testdata/old agree with it.
const (
	OldTalos      = "v1.13.9"
	OldKubernetes = "v1.34.10"

	// OldEndpoint is an alias address that nothing here answers on.
	OldEndpoint = "https://10.0.64.126:6443"
	OldRange    = "10.0.0.0/16"
)

// An OldCluster runs on Hetzner Cloud, and the function knows nothing of it. Its Cluster has
// the machines, and follows the TalosCluster that a test may store under its name.
type OldCluster struct {
	*Cluster

	// Network is the id of its network.
	Network int64

	// Nodes are three control planes, and then three workers. Each has its public address as its endpoint.
	Nodes []v1alpha1.OldNode

	// Kubeconfig is a file that names the first control plane's public address, as the Terraform modules' do.
	Kubeconfig string

	// dir has what talosctl generated.
	dir string
}

// GenerateConfigs runs talosctl gen config with new keys, and returns the folder that has
// controlplane.yaml, worker.yaml and talosconfig.
func GenerateConfigs(t testing.TB, name string) string {
	t.Helper()
	dir, patches := t.TempDir(), filepath.Join(kube.Root(), "test", "e2e", "testdata", "old")
	_, err := talosctl(t, dir, "gen", "config", name, OldEndpoint, "--kubernetes-version", OldKubernetes, "--with-docs=false", "--with-examples=false",
		"--install-image", "factory.talos.dev/hcloud-installer/"+task.EmptySchematic+":"+OldTalos,
		"--config-patch", "@"+filepath.Join(patches, "all.yaml"), "--config-patch-control-plane", "@"+filepath.Join(patches, "control-plane.yaml"))
	must(t, "generate configs", err)
	return dir
}

func talosctl(t testing.TB, dir string, args ...string) (string, error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), kube.Program(t, "talosctl"), args...)
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "TALOSCONFIG=" + filepath.Join(dir, "talosconfig")}
	return kube.Output(cmd)
}

// StartOldCluster makes a network and servers, and brings a cluster up on them with the real talosctl.
// The name is also that of a new namespace, which has the Secrets of example/credentials.yaml.
func (w *World) StartOldCluster(t testing.TB, name string, network int64) *OldCluster {
	t.Helper()
	c := &OldCluster{Network: network, dir: GenerateConfigs(t, name)}
	controlPlane := []byte(read(t, filepath.Join(c.dir, "controlplane.yaml")))
	xr := Example(t, "hcloud.yaml", fmt.Sprintf("{metadata: {name: %q, namespace: %[1]q}, spec: {talos: {version: %s}}}", name, OldTalos))
	c.Cluster = w.Follow(t, xr, apiServerFlags(t, controlPlane)...)
	w.createNamespace(t, name)

	c.addServers(t)
	c.configure(t)
	c.writeKubeconfig(t, controlPlane)
	c.applyManifests(t, controlPlane)
	Await(t, name+" to be ready", func() bool {
		return !slices.ContainsFunc(c.Talos.Nodes(), func(n faketalos.Status) bool { return !n.Ready })
	})
	c.addPublicAddresses(t)
	c.addFirewalls(t)
	return c
}

func (c *OldCluster) addServers(t testing.TB) {
	t.Helper()
	c.w.WithClouds(func(clouds Clouds) {
		clouds.Hetzner.AddNetwork(c.Network, netip.MustParsePrefix(OldRange))
		for _, pool := range []struct{ name, subnet string }{{"control", "10.0.64.0/25"}, {"worker", "10.0.80.0/25"}} {
			subnet := netip.MustParsePrefix(pool.subnet)
			must(t, "add a subnet", clouds.Hetzner.AddSubnet(c.Network, subnet))
			for i, private := 1, subnet.Addr().Next(); i <= 3; i, private = i+1, private.Next() {
				name := fmt.Sprintf("%s-%s-%d", c.Name, pool.name, i)
				public, err := clouds.Hetzner.AddCloudServer(name, c.Network, private)
				must(t, "add a server", err)
				c.Nodes = append(c.Nodes, v1alpha1.OldNode{Name: name, Address: private.String(), Endpoint: public.String(), ControlPlane: pool.name == "control"})
				c.foreign = append(c.foreign, name)
			}
		}
	})
}

// addPublicAddresses plays the cloud controller.
func (c *OldCluster) addPublicAddresses(t testing.TB) {
	t.Helper()
	client, err := kubernetes.NewForConfig(c.backend.Config)
	must(t, "make a client", err)
	for _, n := range c.Nodes {
		patch := toJSON(t, []operation{{"add", "/status/addresses/-", corev1.NodeAddress{Type: corev1.NodeExternalIP, Address: n.Endpoint}}})
		Await(t, n.Name+" to be a ready Node", func() bool {
			node, err := client.CoreV1().Nodes().Get(t.Context(), n.Name, metav1.GetOptions{})
			return err == nil && len(node.Status.Conditions) > 0 && node.Status.Conditions[0].Status == corev1.ConditionTrue
		})
		_, err := client.CoreV1().Nodes().Patch(t.Context(), n.Name, types.JSONPatchType, []byte(patch), metav1.PatchOptions{}, "status")
		must(t, "add a Node's public address", err)
	}
}

// addFirewalls leaves the control planes' two APIs open to the management cluster, and nothing of the workers.
func (c *OldCluster) addFirewalls(t testing.TB) {
	t.Helper()
	c.w.WithClouds(func(clouds Clouds) {
		for _, n := range c.Nodes {
			var ports []int
			if n.ControlPlane {
				ports = []int{task.TalosPort, task.KubernetesPort}
			}
			must(t, "add a firewall", clouds.Hetzner.AddFirewall(n.Name, ManagementIP, ports...))
		}
	})
	must(t, "update the routes", c.w.refresh())
}

func (c *OldCluster) configure(t testing.TB) {
	t.Helper()
	for _, n := range c.Nodes {
		file := "worker.yaml"
		if n.ControlPlane {
			file = "controlplane.yaml"
		}
		// On a busy host, a fake node can leave maintenance mode before its reply is sent.
		configured := func() bool { return c.Talos.Node(n.Name).Config != nil }
		c.persist(t, configured, "apply-config", "--insecure", "--nodes", n.Endpoint, "--file", file,
			"--config-patch", fmt.Sprintf("apiVersion: v1alpha1\nkind: HostnameConfig\nhostname: %s\nauto: 'off'", n.Name))
	}
	c.persist(t, func() bool { return len(c.Talos.Members()) > 0 }, "bootstrap", "--endpoints", c.Nodes[0].Endpoint, "--nodes", c.Nodes[0].Endpoint)
}

// persist repeats a talosctl command until it has had its effect, for as long as the node is still starting.
func (c *OldCluster) persist(t testing.TB, done func() bool, args ...string) {
	t.Helper()
	Await(t, "talosctl "+args[0]+" to succeed", func() bool {
		_, err := talosctl(t, c.dir, args...)
		if done() {
			return true
		}
		if err != nil && !strings.Contains(err.Error(), "code = Unavailable") && !strings.Contains(err.Error(), "code = FailedPrecondition") {
			t.Fatalf("cannot run talosctl %s: %v", args[0], err)
		}
		return false
	})
}

func (c *OldCluster) writeKubeconfig(t testing.TB, controlPlane []byte) {
	t.Helper()
	cfg, err := configloader.NewFromBytes(controlPlane)
	must(t, "load a machine config", err)
	ca, err := x509.NewCertificateAuthorityFromCertificateAndKey(cfg.Cluster().IssuingCA())
	must(t, "load the authority", err)
	admin, err := x509.NewKeyPair(ca, x509.CommonName("admin"), x509.Organization("system:masters"), x509.NotAfter(time.Now().Add(24*time.Hour)))
	must(t, "issue a certificate", err)
	c.Kubeconfig = filepath.Join(c.dir, "kubeconfig")
	must(t, "write a kubeconfig", clientcmd.WriteToFile(api.Config{
		Clusters:       map[string]*api.Cluster{"old": {Server: fmt.Sprint("https://", c.Nodes[0].Endpoint, ":", task.KubernetesPort), CertificateAuthorityData: ca.CrtPEM}},
		AuthInfos:      map[string]*api.AuthInfo{"old": {ClientCertificateData: admin.CrtPEM, ClientKeyData: admin.KeyPEM}},
		Contexts:       map[string]*api.Context{"old": {Cluster: "old", AuthInfo: "old"}},
		CurrentContext: "old",
	}, c.Kubeconfig))
}

// applyManifests creates the inline manifests, which the fake nodes do not, with the
// annotation and the inventory that Talos gives them (v1.13.9, controllers/k8s/manifest_apply.go).
func (c *OldCluster) applyManifests(t testing.TB, controlPlane []byte) {
	t.Helper()
	cfg, err := configloader.NewFromBytes(controlPlane)
	must(t, "load a machine config", err)
	inventory, entries, manifests := coreObject("ConfigMap", constants.KubernetesBootstrapManifestsInventoryName), map[string]any{}, ""
	for _, inline := range cfg.Cluster().InlineManifests() {
		for _, o := range Parse(t, inline.Contents()) {
			o.SetAnnotations(map[string]string{task.AnnotationTalosInventory: inventory.GetName()})
			entries[strings.Join([]string{o.GetNamespace(), o.GetName(), o.GroupVersionKind().Group, o.GetKind()}, "_")] = ""
			manifests += toJSON(t, o) + "\n"
		}
	}
	inventory.SetNamespace(constants.KubernetesInventoryNamespace)
	inventory.Object["data"] = entries
	Await(t, "the old API", func() bool {
		_, err := c.w.TryKubectl(t, "", "--kubeconfig", c.Kubeconfig, "get", "--raw", "/readyz")
		return err == nil
	})
	_, err = c.w.TryKubectl(t, manifests+toJSON(t, inventory), "--kubeconfig", c.Kubeconfig,
		"apply", "--server-side", "--field-manager", constants.KubernetesFieldManagerName, "-f", "-")
	must(t, "apply the inline manifests", err)
	c.Talos.SetCNI(true)
}

// InCloud describes the network, and the old subnets and servers on it.
func (c *OldCluster) InCloud() (all []string) {
	c.w.WithClouds(func(clouds Clouds) { all = clouds.Hetzner.Foreign(c.Network) })
	return all
}

// NewKubeconfig writes the kubeconfig that the function has issued to a file.
func (c *OldCluster) NewKubeconfig(t testing.TB) string {
	t.Helper()
	must(t, "update the routes", c.w.refresh())
	path := filepath.Join(c.dir, "new-kubeconfig")
	must(t, "write a kubeconfig", os.WriteFile(path, c.Secret(c.Name + "-kubeconfig")["kubeconfig"], 0o600))
	return path
}
