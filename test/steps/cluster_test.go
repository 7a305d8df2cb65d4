package steps

import (
	"bytes"
	"context"
	"crypto/x509"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	sidero "github.com/siderolabs/crypto/x509"
	"github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/configpatcher"
	"github.com/siderolabs/talos/pkg/machinery/config/encoder"
	"github.com/siderolabs/talos/pkg/machinery/config/generate"
	"github.com/siderolabs/talos/pkg/machinery/config/generate/secrets"
	"github.com/siderolabs/talos/pkg/machinery/config/machine"
	"github.com/siderolabs/talos/pkg/machinery/role"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakekube"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

const (
	legacyTalos = "v1.12.6"
	oldTalos    = "v1.13.8"
	newTalos    = "v1.13.9"
	nextTalos   = "v1.14.0"
	oldKube     = "1.34.3"
	newKube     = "1.35.1"
	serverName  = "api.cluster.test"

	// password is a secret in a user's patch.
	password = "hunter2-registry"

	// planted is a secret that no filter could tell from an ordinary word. No report may hold it.
	planted = "swordfish"

	// Patches that Talos applies live, and only with a reboot.
	livePatch   = `{machine: {sysctls: {vm.swappiness: "1"}}}`
	rebootPatch = `{machine: {env: {TOKEN: ` + password + `}}}`

	tick = 4 * time.Millisecond

	// patience only ends a test that hangs.
	patience = 3 * time.Minute
)

var schematic = strings.Repeat("ab", 32)

func live(word string) string   { return `{machine: {sysctls: {test.word: ` + word + `}}}` }
func atBoot(word string) string { return `{machine: {env: {WORD: ` + word + `}}}` }

type pki struct {
	bundle *secrets.Bundle
	access task.Access
}

var ours, theirs = sync.OnceValue(newPKI), sync.OnceValue(newPKI)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newPKI() pki {
	// Later contracts have an RSA key for service accounts, which takes seconds to generate.
	b := must(secrets.NewBundle(secrets.NewFixedClock(time.Now().Add(-time.Hour)), config.TalosVersion1_6))
	talos := must(b.GenerateTalosAPIClientCertificate(role.MakeSet(role.Admin)))
	admin := must(sidero.NewKeyPair(must(sidero.NewCertificateAuthorityFromCertificateAndKey(b.Certs.K8s)),
		sidero.CommonName("admin"), sidero.Organization("system:masters"), sidero.ExtKeyUsage([]x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}),
		sidero.NotBefore(time.Now().Add(-time.Hour)), sidero.NotAfter(time.Now().Add(24*time.Hour))))
	return pki{bundle: b, access: task.Access{
		Talos:      task.Credentials{CA: b.Certs.OS.Crt, Cert: talos.Crt, Key: talos.Key},
		Kubernetes: task.Credentials{CA: b.Certs.K8s.Crt, Cert: admin.CrtPEM, Key: admin.KeyPEM},
		ServerName: serverName,
	}}
}

var rendered sync.Map

// render makes the config of a node, whose name tells its role.
func (p pki) render(name, kubernetes string, patches ...string) []byte {
	kind := machine.TypeWorker
	if strings.HasPrefix(name, "cp") {
		kind = machine.TypeControlPlane
	}
	key := fmt.Sprintf("%p %s %s %q", p.bundle, kind, kubernetes, patches)
	if data, ok := rendered.Load(key); ok {
		return data.([]byte)
	}
	in := must(generate.NewInput("test", "https://"+serverName+":6443", kubernetes,
		generate.WithSecretsBundle(p.bundle), generate.WithVersionContract(config.TalosVersion1_12), generate.WithInstallDisk("/dev/sda")))
	cfg := must(in.Config(kind))
	for _, patch := range patches {
		cfg = must(must(configpatcher.Apply(configpatcher.WithConfig(cfg), []configpatcher.Patch{must(configpatcher.LoadPatch([]byte(patch)))})).Config())
	}
	// Only the very bytes that were sent have this comment, so a step that encodes them anew gets another revision.
	data := append([]byte("# As sent.\n"), must(cfg.EncodeBytes(encoder.WithComments(encoder.CommentsDisabled)))...)
	rendered.Store(key, data)
	return data
}

// A layout describes a cluster. Its nodes are cp1, cp2 and so on, and w1, w2 and so on.
type layout struct {
	controlPlanes, workers int
	talos                  string
	patches                []string
	maxUnavailable         int

	// blank leaves the control planes in maintenance mode, and noBootstrap leaves out the bootstrap.
	blank, noBootstrap bool

	// restorable gives the cluster a fake backend whose objects a recovery replaces.
	restorable bool

	// withIDs gives the cloud servers ids.
	withIDs bool

	// old makes it a cluster that is being adopted. The other nodes join it.
	old oldLayout

	backend   *rest.Config
	datastore faketalos.Datastore
}

// A cluster is a Fleet, and what the function would know about it.
type cluster struct {
	*faketalos.Fleet
	t       *testing.T
	layout  layout
	kube    kubernetes.Interface
	nodes   []*task.Node
	configs map[string][]byte
	serial  atomic.Int32

	// poll and scratchDir are those of the steps.
	poll       time.Duration
	scratchDir string

	// killedAt is the method of the call at which a step was last killed.
	killedAt string

	// report is that of the last task that was played, or nil.
	report *task.Report
}

func newCluster(t *testing.T, s layout) *cluster {
	t.Helper()
	if s.restorable {
		b := startRestorable(t)
		s.backend, s.datastore = b.config, b
	}
	if s.backend == nil {
		s.backend = fakekube.Start(t)
	}
	if s.talos == "" {
		s.talos = oldTalos
	}
	s.maxUnavailable = max(1, s.maxUnavailable)
	fleet := must(faketalos.New(faketalos.Options{Backend: s.backend, Datastore: s.datastore, Tick: tick, Pool: func(string) (string, int) { return "", s.maxUnavailable }}))
	t.Cleanup(fleet.Close)
	c := &cluster{Fleet: fleet, t: t, layout: s, kube: kubernetes.NewForConfigOrDie(s.backend), configs: map[string][]byte{}, poll: tick, scratchDir: t.TempDir()}
	c.addOldCluster()
	for i := range s.controlPlanes {
		c.add(fmt.Sprint("cp", i+1), !s.blank)
	}
	for i := range s.workers {
		c.add(fmt.Sprint("w", i+1), true).Endpoint = ""
	}
	if s.blank || s.noBootstrap {
		return c
	}
	founder := c.nodes[0].Name
	c.until(founder+" takes the bootstrap", func() bool { return c.Bootstrap(founder) == nil })
	c.settle()
	return c
}

// add boots a cloud server, with its config as user data or with none.
func (c *cluster) add(name string, configured bool) *task.Node {
	i := byte(c.serial.Add(1))
	n := &task.Node{
		Name: name, ControlPlane: strings.HasPrefix(name, "cp"), Configured: configured,
		Address: netip.AddrFrom4([4]byte{10, 0, 0, i}).String(), Endpoint: netip.AddrFrom4([4]byte{192, 0, 2, i}).String(),
	}
	if c.layout.withIDs {
		n.ServerID = fmt.Sprint("zone/", i)
	}
	c.nodes = append(c.nodes, n)
	c.wantTalos(name, c.layout.talos, task.EmptySchematic)
	c.wantConfig(name, oldKube)
	var userData []byte
	if configured {
		userData = c.configs[n.State.Revision]
	}
	c.boot(name, *n, userData)
	return n
}

// boot starts a machine of any name at a node's addresses.
func (c *cluster) boot(name string, at task.Node, userData []byte) {
	m := standin.Machine{Name: name, ID: at.ServerID, Platform: "hcloud", PrivateIP: netip.MustParseAddr(at.Address), UserData: userData}
	m.PublicIPv4, _ = netip.ParseAddr(at.Endpoint)
	if err := c.Add(m, faketalos.Image{Talos: c.layout.talos}); err != nil {
		c.t.Fatal(err)
	}
}

// addRobot boots a dedicated server, whose name and private address come from its config.
func (c *cluster) addRobot(name string) { c.addRobotWith(name, faketalos.DefaultHardware()) }

func (c *cluster) addRobotWith(name string, hardware faketalos.Hardware, patches ...string) {
	n := &task.Node{Name: name, Address: "10.0.1.2", Endpoint: "198.51.100.2"}
	c.nodes = append(c.nodes, n)
	c.wantConfig(name, oldKube, append(robotPatches(name, "eth0"), patches...)...)
	if err := c.AddWith(standin.Machine{Name: "321", Platform: "metal", PublicIPv4: netip.MustParseAddr(n.Endpoint)}, faketalos.Image{Talos: c.layout.talos}, hardware); err != nil {
		c.t.Fatal(err)
	}
}

func robotPatches(name, link string) []string {
	return []string{
		`{apiVersion: v1alpha1, kind: HostnameConfig, auto: "off", hostname: ` + name + `}`,
		`{apiVersion: v1alpha1, kind: VLANConfig, name: vlan4000, parent: ` + link + `, vlanID: 4000, addresses: [{address: 10.0.1.2/24}]}`,
	}
}

// usurp replaces a node by another machine at its addresses.
func (c *cluster) usurp(name, by string, userData []byte) {
	c.kill(name)
	c.Remove(name)
	c.boot(by, *c.get(name), userData)
	c.answers(name)
}

// answers waits until something listens where the node should.
func (c *cluster) answers(name string) { c.listens(c.get(name).Address) }

func (c *cluster) listens(address string) {
	c.until(address+" answers", func() bool {
		conn, err := c.Dial(c.t.Context(), "tcp", address+":50000")
		if err == nil {
			conn.Close()
		}
		return err == nil
	})
}

func (c *cluster) get(name string) *task.Node {
	return c.nodes[slices.IndexFunc(c.nodes, func(n *task.Node) bool { return n.Name == name })]
}

func (c *cluster) forget(name string) {
	c.nodes = slices.DeleteFunc(c.nodes, func(n *task.Node) bool { return n.Name == name })
}

func (c *cluster) wantConfig(name, kubernetes string, patches ...string) {
	n := c.get(name)
	c.wantBytes(name, ours().render(name, kubernetes, slices.Concat(c.layout.patches, patches)...))
	n.State.Kubelet = "v" + kubernetes
	if n.ControlPlane {
		n.State.APIServer = "v" + kubernetes
	}
}

func (c *cluster) wantBytes(name string, data []byte) {
	c.get(name).State.Revision = task.Revision(data)
	c.configs[task.Revision(data)] = data
}

func (c *cluster) wantTalos(name, version, schematic string) {
	s := &c.get(name).State
	s.Talos, s.Schematic, s.Installer = version, schematic, "factory.test/hcloud-installer/"+schematic+":"+version
}

// task is what the function would send. With no names, it is for every node.
func (c *cluster) task(kind task.Kind, names ...string) task.Task {
	t := task.Task{
		Format: task.Format, Kind: kind, Timeout: patience, Configs: c.configs, Access: ours().access,
		Bootstrapped: c.Members() != nil, NoCNI: slices.Contains(c.layout.patches, noCNI),
		Disruption: task.Disruption{DrainTimeout: patience, MaxUnavailable: c.layout.maxUnavailable},
	}
	for _, n := range c.nodes {
		target := len(names) == 0 || slices.Contains(names, n.Name)
		if target {
			t.Nodes = append(t.Nodes, *n)
		}
		if n.ControlPlane {
			t.ControlPlanes = append(t.ControlPlanes, *n)
		} else if !target {
			t.Disruption.Peers = append(t.Disruption.Peers, n.Name)
		}
	}
	return c.withAdoption(t)
}

const noCNI = `{cluster: {network: {cni: {name: none}}}}`

func (c *cluster) until(what string, holds func() bool) {
	c.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(tick) {
		if time.Now().After(deadline) {
			c.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// settle waits until every configured node is up, and Kubernetes knows it.
func (c *cluster) settle() {
	c.t.Helper()
	c.until("the cluster is up", func() bool {
		return !slices.ContainsFunc(c.Nodes(), func(s faketalos.Status) bool {
			if s.Config == nil {
				return false
			}
			joined := !s.ControlPlane || (slices.Contains(c.Members(), s.Hostname) && s.APIServer != "")
			return !joined || c.readiness(s.Hostname) == corev1.ConditionUnknown || (!s.Ready && !bytes.Contains(s.Config, []byte("name: none")))
		})
	})
	for _, n := range c.nodes {
		if n.Configured {
			c.answers(n.Name)
		}
	}
}

// kill powers a node off, and waits until Kubernetes has noticed, if it can.
func (c *cluster) kill(name string) {
	c.PowerOff(name)
	c.noticed(name)
}

func (c *cluster) noticed(name string) {
	c.until(name+" is seen to be down", func() bool {
		return c.readiness(name) == corev1.ConditionUnknown || !slices.ContainsFunc(c.Nodes(), func(s faketalos.Status) bool { return s.ControlPlane && s.Ready })
	})
}

// object returns nil if there is no such Node.
func (c *cluster) object(name string) *corev1.Node {
	node, err := c.kube.CoreV1().Nodes().Get(context.Background(), name, metav1.GetOptions{})
	if kerrors.IsNotFound(err) {
		return nil
	}
	return must(node, err)
}

func (c *cluster) readiness(name string) corev1.ConditionStatus {
	if node := c.object(name); node != nil && len(node.Status.Conditions) > 0 {
		return node.Status.Conditions[0].Status
	}
	return corev1.ConditionUnknown
}

func (c *cluster) patchNode(name, patch string) {
	must(c.kube.CoreV1().Nodes().Patch(context.Background(), name, types.MergePatchType, []byte(patch), metav1.PatchOptions{}))
}

func (c *cluster) pod(name, node string, edit ...func(*corev1.Pod)) {
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec:       corev1.PodSpec{NodeName: node, Containers: []corev1.Container{{Name: "app", Image: "app"}}},
	}
	for _, fn := range edit {
		fn(pod)
	}
	must(c.kube.CoreV1().Pods("default").Create(context.Background(), pod, metav1.CreateOptions{}))
}

func protected(p *corev1.Pod) { p.Labels = map[string]string{fakekube.Protected: "db"} }

func (c *cluster) pods() []string {
	var names []string
	for _, p := range must(c.kube.CoreV1().Pods("").List(context.Background(), metav1.ListOptions{})).Items {
		if p.DeletionTimestamp == nil {
			names = append(names, p.Name)
		}
	}
	return names
}

func (c *cluster) harms() []faketalos.Harm {
	var harms []faketalos.Harm
	for _, v := range c.Violations() {
		c.t.Logf("violation: %+v", v)
		harms = append(harms, v.Harm)
	}
	return harms
}

func same[T any](t *testing.T, reason string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s\n-want, +got:\n%s", reason, diff)
	}
}
