package steps

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	"go.yaml.in/yaml/v4"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// composed is a cluster with one worker that the function has brought up in the simulated world, with keys that are valid now.
func composed(t *testing.T, controlPlanes int, edits ...string) *world.World {
	t.Helper()
	w := world.Example(t, "hcloud").Edit(fmt.Sprintf("{controlPlane: {count: %d}, pools: [{name: general, count: 1, machineType: cx33, zones: [fsn1]}]}", controlPlanes))
	for _, edit := range edits {
		w.Edit(edit)
	}
	w.Now, w.Composer.GenerateBundle = time.Now(), func(time.Time) ([]byte, error) { return yaml.Marshal(ours().bundle) }
	return w.Ready()
}

// A rotation is the tasks that the function writes for one, to be played by the real steps.
type rotation struct {
	// machines boot with the configs from before it.
	machines []standin.Machine
	tasks    []task.Task
	before   task.Access
}

func recordRotation(t *testing.T, controlPlanes int) rotation {
	t.Helper()
	var r rotation
	w := composed(t, controlPlanes)
	for _, m := range w.Machines() {
		// The cloud also has dedicated servers, which this cluster does not use.
		if slices.Contains(w.Nodes(""), m.Name) {
			m.UserData = w.Config(m.Name)
			r.machines = append(r.machines, m)
		}
	}
	w.Talos.Fail = func(todo task.Task) task.Code {
		// Sync needs a real API server, and touches no node.
		if todo.Kind != task.Sync {
			r.tasks = append(r.tasks, todo)
		}
		return task.Done
	}
	w.Wait(time.Hour).Ready()
	r.before, r.tasks, w.Now = r.tasks[0].Access, nil, time.Now()
	w.Edit("pki: {generation: 1}").Ready()
	return r
}

func (r rotation) start(t *testing.T) *cluster {
	t.Helper()
	c := newCluster(t, layout{noBootstrap: true})
	for _, m := range r.machines {
		if err := c.Add(m, faketalos.Image{Talos: newTalos}); err != nil {
			t.Fatal(err)
		}
	}
	for _, n := range r.tasks[0].Nodes {
		c.nodes = append(c.nodes, &n)
	}
	c.until("the bootstrap is taken", func() bool { return c.Bootstrap(c.nodes[0].Name) == nil })
	c.settle()
	return c
}

func (r rotation) updates() []task.Task {
	return slices.DeleteFunc(slices.Clone(r.tasks), func(t task.Task) bool { return t.Kind != task.Update })
}

// wantOver holds that each node has been rebooted once, and refuses the certificates from before.
func (r rotation) wantOver(c *cluster) {
	c.t.Helper()
	same(c.t, "No harm is done.", nil, c.harms())
	lastCheck := r.tasks[len(r.tasks)-1]
	c.mustRun(lastCheck)
	for _, n := range c.Nodes() {
		same(c.t, n.Name+" has booted twice.", 2, n.Boots)
	}

	// The holder of a leaked file can get the new authority's certificate, or verify nothing.
	talos, kubernetes := r.before.Talos, r.before.Kubernetes
	talos.CA, kubernetes.CA = lastCheck.Access.Talos.CA, lastCheck.Access.Kubernetes.CA
	for _, m := range r.machines {
		address := m.PrivateIP.String() + ":50000"
		same(c.t, m.Name+" takes the new talosconfig, and not the old.", []bool{true, false}, []bool{c.accepts(address, lastCheck.Access.Talos), c.accepts(address, talos)})
	}
	same(c.t, "The API server takes the new kubeconfig, and not the old.", []bool{true, false}, []bool{c.listNodes(lastCheck.Access.Kubernetes) == nil, c.listNodes(kubernetes) == nil})
}

// accepts reports whether a Talos API goes on after it has seen a client's certificate.
func (c *cluster) accepts(address string, client task.Credentials) bool {
	pair, roots := must(tls.X509KeyPair(client.Cert, client.Key)), x509.NewCertPool()
	roots.AppendCertsFromPEM(client.CA)
	conn := tls.Client(must(c.Dial(c.t.Context(), "tcp", address)), &tls.Config{
		RootCAs: roots, ServerName: strings.TrimSuffix(address, ":50000"), NextProtos: []string{"h2"},
		GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return &pair, nil },
	})
	defer conn.Close()
	_, err := conn.Read(make([]byte, 1))
	return err == nil
}

func TestRotationOfThreeControlPlanes(t *testing.T) {
	t.Parallel()
	r := recordRotation(t, 3)
	c := r.start(t)
	for _, todo := range r.tasks {
		c.mustRun(todo)
	}
	r.wantOver(c)
}

// Each run is a whole rotation, in which every update is killed at a call where it has not been before.
func TestKilledAtEachCallOfARotation(t *testing.T) {
	t.Parallel()
	r := recordRotation(t, 1)
	sweeps := make([]*sweep, len(r.tasks))
	for i := range sweeps {
		sweeps[i] = &sweep{seen: map[string]bool{}, writes: map[string]bool{}}
	}
	for run, more := 0, true; more && !t.Failed(); run++ {
		more = false
		t.Run(fmt.Sprint(run), func(t *testing.T) {
			c := r.start(t)
			for i, todo := range r.tasks {
				if todo.Kind == task.Update {
					sweeps[i].kill(c, todo)
					more = sweeps[i].next() != "" || more
				}
				c.mustRun(todo)
			}
			r.wantOver(c)
		})
	}
	for i, todo := range r.tasks {
		if found := len(sweeps[i].seen); todo.Kind == task.Update && found < 10 {
			t.Errorf("update %d was killed at only %d calls", i, found)
		}
	}
}

func TestANodeThatMissesAPassIsCutOff(t *testing.T) {
	t.Parallel()
	r := recordRotation(t, 1)
	// The updates alternate between the control plane and the worker.
	for name, played := range map[string][]int{"Trust": {0, 2}, "Issue": {0, 1, 2, 4}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, updates := r.start(t), r.updates()
			for _, i := range played {
				c.mustRun(updates[i])
			}
			next := updates[played[len(played)-1]+1]
			c.noticed(next.Nodes[0].Name)
			same(t, "The worker cannot be reached.", task.Unreachable, c.exec(t.Context(), next, step.Env{Grace: time.Nanosecond}, &journal{}))
		})
	}
}

func TestNoNodeGoesBackToTheOldAuthorities(t *testing.T) {
	t.Parallel()
	r := recordRotation(t, 1)
	c, updates := r.start(t), r.updates()
	for _, todo := range updates[:4] {
		c.mustRun(todo)
	}
	for _, again := range updates[:2] {
		got, _ := c.play(again, scenario{})
		same(t, "The config of the first pass is not sent to "+again.Nodes[0].Name+".", result{Code: task.NewerAuthorities}, got)
	}
}

func TestRealSyncRevokesAnOldAuthority(t *testing.T) {
	t.Parallel()
	const name = "extension-apiserver-authentication"
	c := newCluster(t, layout{controlPlanes: 1, backend: kube.Start(t).Config})
	configMaps, present, old := c.kube.CoreV1().ConfigMaps(metav1.NamespaceSystem), string(ours().access.Kubernetes.CA), string(ours().access.Talos.CA)
	c.until("the API server has written its ConfigMap", func() bool {
		_, err := configMaps.Patch(t.Context(), name, types.MergePatchType, fmt.Appendf(nil, `{"data": {"client-ca-file": %q}}`, old+present), metav1.PatchOptions{})
		return err == nil
	})

	for _, had := range []bool{false, true} {
		todo := c.task(task.Sync)
		todo.Admins, todo.OnlyAdmins = task.Admins{Groups: []string{"admins"}, HadOtherAuthorities: had}, true
		c.mustRun(todo)
		trusted := must(configMaps.Get(t.Context(), name, metav1.GetOptions{})).Data["client-ca-file"]
		same(t, "Extension API servers trust the present authority, and the old one until a task says that there was one.",
			[]bool{true, !had}, []bool{strings.Contains(trusted, present), strings.Contains(trusted, old)})
	}
}

func TestRealControllerManagerPublishesBothAuthorities(t *testing.T) {
	t.Parallel()
	program, first := kube.Program(t, "kube-controller-manager"), recordRotation(t, 1).updates()[0]
	config := must(configloader.NewFromBytes(first.Configs[first.Nodes[0].State.Revision]))
	var pod corev1.Pod
	if err := json.Unmarshal(must(json.Marshal(config.Machine().Pods()[0])), &pod); err != nil {
		t.Fatal(err)
	}
	server := kube.Start(t)
	c := &cluster{t: t, kube: kubernetes.NewForConfigOrDie(server.Config)}
	must(c.kube.CoreV1().Pods(pod.Namespace).Create(t.Context(), &pod, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}}))

	// The kubelet would mount these.
	files := map[string]string{"--kubeconfig": server.Kubeconfig(t, "system:kube-controller-manager"), "--root-ca-file": filepath.Join(t.TempDir(), "ca.crt")}
	if err := os.WriteFile(files["--root-ca-file"], []byte(pod.Annotations["talos.fn.crossplane.io/authorities"]), 0o600); err != nil {
		t.Fatal(err)
	}
	args := slices.Clone(pod.Spec.Containers[0].Command[1:])
	for i, arg := range args {
		if flag, _, _ := strings.Cut(arg, "="); files[flag] != "" {
			args[i] = flag + "=" + files[flag]
		}
	}
	published := func() (*corev1.ConfigMap, error) {
		return c.kube.CoreV1().ConfigMaps("default").Get(t.Context(), "kube-root-ca.crt", metav1.GetOptions{})
	}

	// Talos adds a config's list of controllers to its own.
	withoutOurList := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return strings.HasPrefix(arg, "--controllers=") })
	talos := kube.Run(t, program, append(withoutOurList, "--controllers=*,tokencleaner,"+config.Cluster().ControllerManager().ExtraArgs()["controllers"][0])...)
	c.until("Talos's controller manager has left the publisher out", func() bool {
		return strings.Contains(talos.Log(), `controller is disabled" controller="root-ca-certificate-publisher-controller"`)
	})
	talos.Kill()
	_, err := published()
	same(t, "It publishes nothing.", true, kerrors.IsNotFound(err))

	kube.Run(t, program, args...)
	c.until("the pod's command has published", func() bool { _, err := published(); return err == nil })
	same(t, "Pods get the old and the new authority.", string(config.Cluster().IssuingCA().Crt)+string(config.Cluster().AcceptedCAs()[0].Crt), must(published()).Data["ca.crt"])
}
