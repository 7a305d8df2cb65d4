package steps

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

func TestManifestsOnARealAPIServer(t *testing.T) {
	t.Parallel()
	c := newCluster(t, layout{controlPlanes: 1, backend: kube.Start(t).Config})
	for _, part := range []struct {
		name string
		test func(*testing.T, *cluster)
	}{
		{"ApplyAndPrune", appliesAndPrunes},
		{"DataStays", keepsData},
		{"Move", movesAnObject},
		{"OtherOwners", sparesOtherOwners},
		{"Finalizers", waitsForFinalizers},
		{"Refusals", appliesPastRefusals},
		{"NamespaceLabels", sharesANamespace},
		{"Killed", manifestSurvivesKills},
		{"GatewayAPI", installsGatewayAPI},
	} {
		t.Run(part.name, func(t *testing.T) {
			c.t = t
			part.test(t, c)
		})
	}
}

func (c *cluster) manifest(name string, docs ...string) task.Task {
	t := c.task(task.Sync)
	t.Manifest = &task.Manifest{Name: name, Objects: objects(docs...)}
	return t
}

func (c *cluster) pruning(name string, listed ...task.ObjectRef) task.Task {
	t := c.task(task.Sync)
	t.Manifest = &task.Manifest{Name: name, Prune: true, Listed: listed}
	return t
}

// live returns nil for an object that does not exist.
func (c *cluster) live(url string) *unstructured.Unstructured {
	c.t.Helper()
	data, err := c.kube.CoreV1().RESTClient().Get().AbsPath(url).DoRaw(c.t.Context())
	if kerrors.IsNotFound(err) {
		return nil
	}
	o := &unstructured.Unstructured{}
	if err := o.UnmarshalJSON(must(data, err)); err != nil {
		c.t.Fatal(err)
	}
	return o
}

// remaining lists the names of those objects that exist, and are not being deleted.
func (c *cluster) remaining(urls ...string) []string {
	var names []string
	for _, url := range urls {
		if o := c.live(url); o != nil && o.GetDeletionTimestamp() == nil {
			names = append(names, path.Base(url))
		}
	}
	return names
}

const (
	configMaps = "/api/v1/namespaces/default/configmaps/"
	crds       = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/"
)

func configMap(name, metadata string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: ConfigMap, metadata: {name: %s, %s}, data: {a: b}}`, name, metadata)
}

func crd(plural, kind, annotations string) string {
	return fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %s.example.test, annotations: {%s}}, spec: {group: example.test, scope: Namespaced, `+
		`names: {plural: %[1]s, kind: %[3]s}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, description: "%[2]s"}}}]}}`, plural, annotations, kind)
}

func appliesAndPrunes(t *testing.T, c *cluster) {
	const role = "/apis/rbac.authorization.k8s.io/v1/clusterroles/reader"
	all := []string{configMaps + "first", configMaps + "second", configMaps + "other", configMaps + "built-in", role}
	c.mustRun(c.sync(configMap("built-in", "")))
	c.mustRun(c.manifest("other", configMap("other", "")))
	c.mustRun(c.manifest("a", configMap("first", ""), configMap("second", ""), `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: reader, namespace: pasted}}`))
	version := c.live(configMaps + "first").GetResourceVersion()

	c.mustRun(c.manifest("a", configMap("first", "namespace: default"), `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: reader}}`))
	same(t, "An apply deletes nothing.", []string{"first", "second", "other", "built-in", "reader"}, c.remaining(all...))
	same(t, "It leaves an object that is current as it is.", version, c.live(configMaps+"first").GetResourceVersion())

	c.mustRun(c.pruning("a", task.ObjectRef{Kind: "ConfigMap", Name: "first"}, task.ObjectRef{Group: "rbac.authorization.k8s.io", Kind: "ClusterRole", Name: "reader"}))
	same(t, "What the manifest has dropped goes. A ClusterRole is the same with or without a namespace.", []string{"first", "other", "built-in", "reader"}, c.remaining(all...))
	c.mustRun(c.sync())
	same(t, "The function's own objects are pruned apart.", []string{"first", "other", "reader"}, c.remaining(all...))
	c.mustRun(c.pruning("a"))
	same(t, "A removal takes the rest, and the inventory.", []string{"other"}, c.remaining(append(all, "/api/v1/namespaces/kube-system/configmaps/function-talos-cluster-manifest-a")...))
	c.mustRun(c.pruning("a"))
}

func keepsData(t *testing.T, c *cluster) {
	// The first object comes before the namespace and the kind that it needs.
	c.mustRun(c.manifest("data",
		`{apiVersion: example.test/v1, kind: Gizmo, metadata: {name: g, namespace: data}}`,
		`{apiVersion: v1, kind: Namespace, metadata: {name: data, annotations: {talos.fn.crossplane.io/prune: "true"}}}`, crd("gizmos", "Gizmo", "talos.fn.crossplane.io/prune: 'true'"),
		`{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: claim, namespace: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`,
		`{apiVersion: v1, kind: PersistentVolume, metadata: {name: volume}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /var/mnt/a}}}`,
		configMap("precious", `annotations: {talos.fn.crossplane.io/prune: "false"}`)))
	all := []string{
		"/apis/example.test/v1/namespaces/data/gizmos/g", "/api/v1/namespaces/data", crds + "gizmos.example.test",
		"/api/v1/namespaces/data/persistentvolumeclaims/claim", "/api/v1/persistentvolumes/volume", configMaps + "precious",
	}
	same(t, "Everything is applied.", len(all), len(c.remaining(all...)))
	c.mustRun(c.pruning("data"))
	same(t, "What holds data stays, and so does what asks to.", []string{"data", "gizmos.example.test", "claim", "volume", "precious"}, c.remaining(all...))
}

func movesAnObject(t *testing.T, c *cluster) {
	c.mustRun(c.manifest("from", configMap("moved", "labels: {old: x}")))
	uid, removal := c.live(configMaps+"moved").GetUID(), c.pruning("from")
	removal.Manifest.Moved = []task.ObjectRef{{Kind: "ConfigMap", Name: "moved"}}
	c.mustRun(removal)
	c.mustRun(c.manifest("to", configMap("moved", "")))
	same(t, "It is the same object.", uid, c.live(configMaps+"moved").GetUID())
	same(t, "It has only the fields of its new manifest.", nil, c.live(configMaps+"moved").GetLabels())
	c.mustRun(c.pruning("to"))
	same(t, "It goes with that.", nil, c.remaining(configMaps+"moved"))
}

func sparesOtherOwners(t *testing.T, c *cluster) {
	client := c.kube.CoreV1().ConfigMaps("default")
	create := func(name string, annotations map[string]string) {
		must(client.Create(t.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name, Annotations: annotations}, Data: map[string]string{"a": "theirs"}}, metav1.CreateOptions{}))
	}
	create("earlier", nil)
	for range 2 {
		c.mustRun(c.manifest("shared", configMap("earlier", ""), configMap("copied", "")))
	}
	same(t, "An object that was there is changed.", "b", must(client.Get(t.Context(), "earlier", metav1.GetOptions{})).Data["a"])
	if err := client.Delete(t.Context(), "copied", metav1.DeleteOptions{}); err != nil {
		t.Fatal(err)
	}
	create("copied", map[string]string{task.AnnotationPrune: "true"})
	c.mustRun(c.pruning("shared"))
	same(t, "Only what the manifest has created is deleted.", []string{"earlier", "copied"}, c.remaining(configMaps+"earlier", configMaps+"copied"))

	create("of-helm", map[string]string{"meta.helm.sh/release-name": "app"})
	c.mustRun(c.sync(configMap("of-sync", "")))
	for doc, cause := range map[string]string{
		configMap("of-helm", ""):                                "ConfigMap of-helm: it belongs to a Helm release",
		configMap("of-sync", ""):                                "ConfigMap of-sync: it belongs to the function's own objects",
		configMap("kube-flannel-cfg", "namespace: kube-system"): "ConfigMap kube-system/kube-flannel-cfg: it belongs to Talos's manifests",
	} {
		got, _ := c.play(c.manifest("taker", doc), scenario{impatient: true})
		same(t, "Two owners would undo each other's changes.", task.ObjectRejected, got.Code)
		same(t, "The report names the owner: "+c.cause(), true, strings.Contains(c.cause(), cause))
	}
	c.mustRun(c.pruning("taker"))
	same(t, "A refused object is not deleted either.", []string{"of-helm", "of-sync", "kube-flannel-cfg"}, c.remaining(configMaps+"of-helm", configMaps+"of-sync", "/api/v1/namespaces/kube-system/configmaps/kube-flannel-cfg"))
}

func waitsForFinalizers(t *testing.T, c *cluster) {
	c.mustRun(c.manifest("slow", configMap("quick", ""), configMap("held", "finalizers: [example.test/clean-up]")))
	got, _ := c.play(c.pruning("slow"), scenario{impatient: true})
	same(t, "The removal is not over.", task.ObjectRejected, got.Code)
	same(t, "The report says why.", "ConfigMap held is being deleted, and waits for its finalizers", c.cause())
	same(t, "It holds back no other object.", nil, c.remaining(configMaps+"quick"))

	got, _ = c.play(c.manifest("slow", configMap("held", "finalizers: [example.test/clean-up]")), scenario{impatient: true})
	same(t, "After a revert, an object that is about to vanish does not count as applied.", task.ObjectRejected, got.Code)

	must(c.kube.CoreV1().ConfigMaps("default").Patch(t.Context(), "held", types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`), metav1.PatchOptions{}))
	c.mustRun(c.pruning("slow"))
}

func appliesPastRefusals(t *testing.T, c *cluster) {
	for doc, cause := range map[string]string{
		`{apiVersion: v1, kind: Secret, metadata: {name: bad, labels: {a: "` + password + ` !"}}}`: "cannot apply Secret bad: the API server answers 422 Unprocessable Entity",
		`{apiVersion: v1, kind: Secret, metadata: {name: bad}, stringDta: {a: ` + password + `}}`:  "cannot apply Secret bad: a field is unknown or has the wrong type",
		`{apiVersion: nowhere.test/v1, kind: Gadget, metadata: {name: bad}}`:                       "cannot apply Gadget bad: the cluster does not serve its kind",
	} {
		got, _ := c.play(c.manifest("broken", doc, configMap("good", "")), scenario{impatient: true})
		same(t, "A refusal is lasting.", task.ObjectRejected, got.Code)
		same(t, "The report names the object, and nothing in it.", cause, c.cause())
		same(t, "It holds back no other object.", []string{"good"}, c.remaining(configMaps+"good"))
		c.mustRun(c.pruning("broken"))
		same(t, "What a failed step has applied is pruned.", nil, c.remaining(configMaps+"good"))
	}
}

func sharesANamespace(t *testing.T, c *cluster) {
	const enforce = "pod-security.kubernetes.io/enforce"
	namespaces := c.kube.CoreV1().Namespaces()
	label := func(name, labels string) {
		c.mustRun(c.manifest(name, `{apiVersion: v1, kind: Namespace, metadata: {name: storage, labels: {`+labels+`}}}`))
	}
	labels := func() map[string]string {
		all := c.live("/api/v1/namespaces/storage").GetLabels()
		delete(all, corev1.LabelMetadataName)
		return all
	}
	must(namespaces.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "storage", Labels: map[string]string{"theirs": "x"}}}, metav1.CreateOptions{}))
	label("a.namespace", enforce+": privileged, a: x, dropped: x")
	label("b.namespace", enforce+": privileged")
	label("a.namespace", enforce+": privileged, a: x")
	same(t, "Each chart has its share.", map[string]string{"theirs": "x", enforce: "privileged", "a": "x"}, labels())
	c.mustRun(c.pruning("a.namespace"))
	same(t, "A label stays while another chart sets it.", map[string]string{"theirs": "x", enforce: "privileged"}, labels())
	c.mustRun(c.pruning("b.namespace"))
	same(t, "The last one takes it along.", map[string]string{"theirs": "x"}, labels())
	same(t, "The Namespace stays.", []string{"storage"}, c.remaining("/api/v1/namespaces/storage"))
}

func manifestSurvivesKills(t *testing.T, c *cluster) {
	atWrite := func(n int) func(faketalos.Call) bool {
		return func(call faketalos.Call) bool {
			if call.Write {
				n--
			}
			return n < 0
		}
	}
	kills := 0
	for ; ; kills++ {
		killed := c.killAt(c.manifest("killed", configMap("one", ""), configMap("two", "")), atWrite(kills))
		c.killAt(c.pruning("killed"), atWrite(kills))
		c.mustRun(c.pruning("killed"))
		same(t, "Nothing is forgotten, wherever a step ends.", nil, c.remaining(configMaps+"one", configMaps+"two"))
		if !killed {
			break
		}
	}
	same(t, "The writes are the inventory and two objects.", 3, kills)
}

// download runs a task whose files come from a server of the test's own. The digests are those of want.
func (c *cluster) download(want, served map[string]string) task.Code {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if text, ok := served[path.Base(r.URL.Path)]; ok {
			fmt.Fprint(w, text)
			return
		}
		http.NotFound(w, r)
	}))
	defer server.Close()
	todo := c.manifest("cni.gateway-api")
	for name, text := range want {
		todo.Manifest.Downloads = append(todo.Manifest.Downloads, task.Download{URL: server.URL + "/" + name, SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(text)))})
	}
	dial := func(ctx context.Context, network, addr string) (net.Conn, error) {
		if addr == server.Listener.Addr().String() {
			return new(net.Dialer).DialContext(ctx, network, addr)
		}
		return c.Dial(ctx, network, addr)
	}
	// A CRD is not established at once, and each run is impatient.
	code := task.ObjectRejected
	for tries := 0; code == task.ObjectRejected && tries < 20; tries++ {
		code = c.exec(c.t.Context(), todo, step.Env{Grace: time.Nanosecond, Dial: dial}, &journal{})
	}
	return code
}

func installsGatewayAPI(t *testing.T, c *cluster) {
	const bundle = "gateway.networking.k8s.io/bundle-version"
	release := func(version string) map[string]string {
		return map[string]string{"gates.yaml": crd("gates", "Gate", bundle+": "+version), "roads.yaml": crd("roads", "Road", bundle+": "+version)}
	}
	versions := func() []string {
		return []string{c.live(crds + "gates.example.test").GetAnnotations()[bundle], c.live(crds + "roads.example.test").GetAnnotations()[bundle]}
	}
	first := release("v1.4.1")
	same(t, "A file is missing.", task.DownloadFailed, c.download(first, map[string]string{"gates.yaml": first["gates.yaml"]}))
	same(t, "The files are not those that were released.", task.DownloadFailed, c.download(first, release("v1.4.2")))
	same(t, "Nothing is applied without all of them.", nil, c.remaining(crds+"gates.example.test", crds+"roads.example.test"))

	for _, version := range []string{"v1.4.1", "v1.6.1", "v1.4.1"} {
		same(t, "An install, an upgrade and a revert succeed.", task.Done, c.download(release(version), release(version)))
		same(t, "The CRDs follow.", []string{version, version}, versions())
	}

	must(c.kube.CoreV1().RESTClient().Patch(types.ApplyPatchType).AbsPath(crds+"roads.example.test").Param("fieldManager", "kubectl").Param("force", "true").
		Body([]byte(release("v1.5.0")["roads.yaml"])).DoRaw(t.Context()))
	same(t, "Someone else's CRD that is new enough will do.", task.Done, c.download(first, first))
	same(t, "One that is too old will not.", task.ObjectRejected, c.download(release("v1.6.1"), release("v1.6.1")))
	same(t, "It is left alone either way.", "v1.5.0", versions()[1])
	c.mustRun(c.pruning("cni.gateway-api"))
	same(t, "Turning the Gateway API off deletes no CRD.", 2, len(c.remaining(crds+"gates.example.test", crds+"roads.example.test")))
}
