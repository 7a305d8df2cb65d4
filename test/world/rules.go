package world

import (
	"bytes"
	"encoding/base64"
	"regexp"
	"slices"
	"strconv"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// rules remember what the checks need. They use none of the function's own records.
type rules struct {
	// sent has the nodes that a config was on its way to.
	sent map[string]bool

	bundles int

	// founded means that a bootstrap step has been seen to succeed.
	founded bool

	// wide is the most workers of a pool that the spec ever let be down.
	wide map[string]int64
}

func component(v object.Value) string { return v.Label(v1alpha1.LabelComponent) }

func (w *World) checkResponse(desired map[string]*fnv1.Resource) {
	w.t.Helper()
	if w.rules.sent == nil {
		w.rules = rules{sent: map[string]bool{}, wide: map[string]int64{}}
	}
	for _, pool := range w.XR.List("spec", "pools") {
		w.rules.wide[pool.Text("name")] = max(w.rules.wide[pool.Text("name")], pool.Int("rollout", "maxUnavailable"))
	}
	if w.Bundles > w.rules.bundles && len(w.rules.sent) > 0 {
		w.t.Fatalf("a second PKI is generated")
	}
	w.rules.bundles = w.Bundles
	w.checkClients(desired)
	w.Images.noteNamedSchematics()
	for name, resource := range desired {
		v := object.Of(resource.GetResource())
		if w.checkPolicies(name, v); v.Label(v1alpha1.LabelReleased) != "" {
			v = v.With(nil, "metadata", "ownerReferences")
		}
		if isSharedWithAutoscaler(v) {
			w.checkShared(name, v)
		} else if v.Get("status").Exists() || slices.ContainsFunc(v.Keys("metadata"), func(field string) bool {
			return !slices.Contains([]string{"name", "namespace", "labels", "annotations"}, field)
		}) {
			w.t.Fatalf("%s is desired with fields that the API server owns", name)
		}
		if v.Annotation(v1alpha1.AnnotationWaitingFor) != "" {
			w.t.Fatalf("%s is desired with placeholder values", name)
		}
		if ns := v.Text("metadata", "namespace"); ns != w.Namespace() && v.Text("kind") != "ClusterUsage" {
			w.t.Fatalf("%s is desired in the namespace %q", name, ns)
		}
	}
	addresses := map[string]string{}
	for _, n := range object.Of(w.Response.GetDesired().GetComposite().GetResource()).List("status", "nodes") {
		// A stale cache can show a new server that is gone, and whose address the cloud has given away.
		name, ip, phase, inCloud := n.Text("name"), n.Text("privateIP"), n.Text("phase"), n.Text("zone") != ""
		if ip == "" || phase == "Lost" || (inCloud && phase == "Provisioning" && !w.Server(name).Exists()) {
			continue
		}
		if other := addresses[ip]; other != "" {
			w.t.Fatalf("%s and %s have the address %s: %s", other, name, ip, w.Summary())
		}
		addresses[ip] = name
	}
}

// UserData returns the config in a server resource, decoded, or nil.
func (w *World) UserData(server object.Value) []byte {
	for _, p := range w.Composer.Providers {
		if servers, ok := p.(provider.ServerProvider); ok && servers.ServerKind() == provider.KindOf(server) {
			data := server.Get("spec", servers.UserData().Block()).Text(servers.UserData().Path...)
			if decoded, err := base64.StdEncoding.DecodeString(data); err == nil {
				return decoded
			}
			return []byte(data)
		}
	}
	return nil
}

func (w *World) checkCreation(v object.Value) {
	w.t.Helper()
	w.checkActivated(v)
	if old := w.Talos.Old; old != nil && !old.fitted && component(v) == v1alpha1.ComponentServer {
		w.t.Fatalf("the server %s is created before an inspection has passed", v.Name())
	}
	if component(v) == v1alpha1.ComponentServer && len(w.UserData(v)) > 1000 {
		w.rules.sent[v.Name()] = true
	}
	if v.Text("kind") != "Job" || v.Bool("spec", "suspend") {
		return
	}
	t, ok := w.task(v)
	if !ok {
		return
	}
	w.rules.founded = w.rules.founded || t.Bootstrapped
	if t.Kind == task.Configure || t.Kind == task.Update {
		w.Images.checkRegistered(t)
	}
	switch t.Kind {
	case task.Configure:
		for _, n := range t.Nodes {
			w.rules.sent[n.Name] = true
		}
	case task.Bootstrap:
		if w.rules.founded {
			w.t.Fatalf("a bootstrap step starts in a cluster that runs")
		}
	case task.Install:
		if n := t.Nodes[0]; w.Talos.Node(n.Name) != nil {
			w.t.Fatalf("an install step starts for %s, which has a config", n.Name)
		}
	case task.Update, task.Remove, task.Reboot:
		w.checkDisruption(v, t)
	case task.Sync, task.Keep, task.Check, task.Backup, task.Restore, task.Defragment, task.Image, task.Inspect, task.Disown:
	}
}

func (w *World) checkDisruption(job object.Value, t task.Task) {
	w.t.Helper()
	pool, others := job.Label(v1alpha1.LabelPool), int64(0)
	for _, other := range w.running() {
		if kind := task.Kind(other.Label(v1alpha1.LabelStep)); kind != task.Update && kind != task.Remove && kind != task.Reboot {
			continue
		}
		if other.Label(v1alpha1.LabelPool) != pool || t.Nodes[0].ControlPlane || other.Label(v1alpha1.LabelNode) == t.Nodes[0].Name {
			w.t.Fatalf("%s starts while %s runs", job.Name(), other.Name())
		}
		others++
	}
	if others >= max(1, w.rules.wide[pool]) {
		w.t.Fatalf("%s starts while %d others of its pool run", job.Name(), others)
	}
}

func (w *World) checkDeletion(v object.Value) {
	w.t.Helper()
	switch component(v) {
	case v1alpha1.ComponentPKI:
		w.checkKeysDeletion(v)
	case v1alpha1.ComponentServer:
		if w.rules.sent[v.Name()] && !w.Talos.mayGo(v.Name()) {
			w.t.Fatalf("the server %s is deleted before its remove step has finished: %s", v.Name(), w.Summary())
		}
	case v1alpha1.ComponentVolume:
		w.checkDiskDeletion(v)
	case v1alpha1.ComponentStep:
		for _, job := range w.running() {
			if job.Name() == v.Name() {
				w.t.Fatalf("the %s %s is deleted while its step runs", v.Text("kind"), v.Name())
			}
		}
	case v1alpha1.ComponentNetwork, v1alpha1.ComponentFirewall, v1alpha1.ComponentAddress, v1alpha1.ComponentPlacement, v1alpha1.ComponentIdentity:
		w.checkSupport(v)
	}
}

// checkSupport finds a live server that names what is being deleted.
func (w *World) checkSupport(v object.Value) {
	w.t.Helper()
	node, pool := v.Label(v1alpha1.LabelNode), v.Label(v1alpha1.LabelPool)
	for _, server := range w.objects {
		if component(server) != v1alpha1.ComponentServer || server.Deleting() || !w.rules.sent[server.Name()] || w.Talos.mayGo(server.Name()) {
			continue
		}
		stillInSpec := pool == "control-plane" || slices.ContainsFunc(w.XR.List("spec", "pools"), func(p object.Value) bool { return p.Text("name") == pool })
		if server.Name() == node || (node == "" && server.Label(v1alpha1.LabelPool) == pool && !stillInSpec) ||
			slices.Contains(strings.Fields(server.Annotation(v1alpha1.AnnotationNeeds)), v.Annotation("crossplane.io/composition-resource-name")) {
			w.t.Fatalf("%s %s is deleted from under %s", v.Text("kind"), v.Name(), server.Name())
		}
	}
}

var (
	kubeletMinor   = regexp.MustCompile(`kubelet:v1\.(\d+)`)
	apiServerMinor = regexp.MustCompile(`kube-apiserver:v1\.(\d+)`)
)

func minor(pattern *regexp.Regexp, config []byte) int {
	m := pattern.FindSubmatch(config)
	if m == nil {
		return 0
	}
	n, _ := strconv.Atoi(string(m[1]))
	return n
}

// checkSkew finds a kubelet that is newer than an API server.
func (w *World) checkSkew(n *Node) {
	w.t.Helper()
	for name := range w.Talos.Members {
		if cp := w.Talos.Node(name); cp != nil && w.rules.founded && bytes.Contains(cp.Config, []byte("kube-apiserver")) && minor(kubeletMinor, n.Config) > minor(apiServerMinor, cp.Config) {
			w.t.Fatalf("the kubelet of %s is newer than the API server of %s", n.Name, name)
		}
	}
}
