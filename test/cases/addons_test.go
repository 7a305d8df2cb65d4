package cases

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const hunter = "hunter2-hunter2"

func chartOf(name, fields string) string {
	return fmt.Sprintf("{name: %s, repository: 'https://charts.example.org', version: 1.0.0, %s}", name, fields)
}

func configMapOf(name, value string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: {value: '%s'}}", name, value)
}

// manifestOf has one ConfigMap of its own name.
func manifestOf(name, value, fields string) string {
	return fmt.Sprintf("{name: %s, inline: %s, %s}", name, configMapOf(name, value), fields)
}

// issuerOf has an object whose kind comes with a chart.
func issuerOf(chart, fields string) string {
	return fmt.Sprintf("{name: issuer, inline: {apiVersion: %s.example.org/v1, kind: Issuer, metadata: {name: a}}, %s}", chart, fields)
}

func withCharts(entries ...string) string {
	return "addons: {charts: [" + strings.Join(entries, ", ") + "]}"
}

func withManifests(entries ...string) string {
	return "addons: {manifests: [" + strings.Join(entries, ", ") + "]}"
}

func off(name string) string { return "{name: " + name + ", enabled: false}" }

// addonChanges returns what has changed in the workload cluster since it was last called.
func addonChanges(w *world.World) []string {
	log := w.Addons.Log
	w.Addons.Log = nil
	return log
}

func valueOf(w *world.World, name string) string {
	return w.Addons.Objects["ConfigMap default/"+name].Text("data", "value")
}

func upToDate(w *world.World) string {
	c := w.Condition(v1alpha1.ConditionUpToDate)
	return c.Reason + ": " + c.Message
}

func deleteSecret(w *world.World, name string) {
	for _, v := range w.Stored() {
		if v.Text("kind") == "Secret" && v.Name() == name {
			w.Vanish(v)
		}
	}
}

// guardSecret fails the test as soon as a response has the value anywhere but in a Secret's data.
func guardSecret(t *testing.T, w *world.World) {
	t.Helper()
	run := w.Run
	w.Run = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		rsp := run(req)
		text := protojson.Format(&fnv1.RunFunctionResponse{Results: rsp.GetResults(), Conditions: rsp.GetConditions(), Desired: &fnv1.State{Composite: rsp.GetDesired().GetComposite()}})
		for _, r := range rsp.GetDesired().GetResources() {
			v := object.Of(r.GetResource())
			if v.Text("kind") == "Secret" {
				v = v.With(nil, "data")
			}
			text += protojson.Format(v.Struct())
		}
		if strings.Contains(text, hunter[:7]) || strings.Contains(text, base64.StdEncoding.EncodeToString([]byte(hunter))) {
			t.Fatalf("a response shows the secret value: %s", w.Summary())
		}
		return rsp
	}
}

func TestValuesFromSecrets(t *testing.T) {
	w := running(t)
	guardSecret(t, w)
	putSecret(t, w, "first", "values.yaml", "\ufeffdb:\r\n  user: first\r\n  password: "+hunter+"\r\n---\r\nreplicas: 1\r\nsize: 1\r\n")
	putSecret(t, w, "second", "other", `{"db": {"user": "second"}}`)
	w.Edit(withCharts(chartOf("app", "values: {replicas: 2}, valuesFrom: [{name: first}, {name: second, key: other}]"))).Ready()
	same(t, "the values", map[string]any{"db": map[string]any{"user": "second", "password": hunter}, "replicas": 2.0, "size": 1.0, "chartVersion": "1.0.0"}, w.Addons.Values["app"].Map())

	// The providers do not poll here, so only a change of the Release can carry the new value.
	putSecret(t, w, "second", "other", "db: {user: third}")
	same(t, "the user after a change", "third", w.Ready().Addons.Values["app"].Text("db", "user"))
	same(t, "the addons' resources, of which one is the copy", 3, len(w.Objects(v1alpha1.ComponentAddon)))

	putSecret(t, w, "second", "other", "db: {user: fourth}")
	w.Edit("rollout: {paused: true}").Settle().Poll()
	contains(t, "the condition", upToDate(w.Settle()), "Paused", "release-app.app")
	same(t, "the user during a pause", "third", w.Addons.Values["app"].Text("db", "user"))
	same(t, "the user after it", "fourth", w.Edit("rollout: {paused: false}").Ready().Addons.Values["app"].Text("db", "user"))

	w.Addons.HelmError["app"] = "invalid value " + hunter
	w.Poll()
	contains(t, "the condition", upToDate(w.Settle()), "AddonFailed", "see the Release's status")
	w.Edit(withCharts(off("app"))).Ready()
	same(t, "what is left", 0, len(w.Objects(v1alpha1.ComponentAddon)))
}

func TestAnUnusableSecretHoldsOnlyItsAddon(t *testing.T) {
	for name, tc := range map[string]struct{ content, says string }{
		"Missing":   {"", "is missing; create it"},
		"Empty":     {"# to be filled\n", "key k of Secret s"},
		"NotYAML":   {"a: b\n" + hunter + ": [\n", "line 2"},
		"NoObject":  {hunter, "not YAML or JSON objects"},
		"KeyTwice":  {hunter + ": a\n" + hunter + ": b", "unique keys"},
		"TooLarge":  {"a: " + strings.Repeat("x", 300<<10), "more than"},
		"AliasBomb": {"a: &a " + strings.Repeat("x", 60<<10) + "\nb: [" + strings.Repeat("*a,", 15000) + "]", "more than"},
	} {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			guardSecret(t, w)
			edit := func(value string) {
				w.Edit(withCharts(chartOf("app", "values: {v: '"+value+"'}, valuesFrom: [{name: s, key: k}]"), chartOf("other", "values: {v: '"+value+"'}")))
				w.Edit(withManifests("{name: secret, secretKeyRef: {name: s, key: k}}", manifestOf("plain", value, "")))
			}
			putSecret(t, w, "s", "k", configMapOf("secret", hunter))
			edit("1")
			addonChanges(w.Ready())

			if deleteSecret(w, "s"); tc.content != "" {
				putSecret(t, w, "s", "k", tc.content)
			}
			edit("2")
			w.Edit(sysctl).Settle().Poll()
			same(t, "the changes", []string{"apply plain", "deploy other"}, slices.Sorted(slices.Values(addonChanges(w.Settle()))))
			same(t, "updates", 6, len(w.Talos.Ran("update")))
			same(t, "the Release's error", "", w.Object("release-app.app").Condition("Synced").Text("message"))
			same(t, "ClusterUpToDate", false, w.Condition(v1alpha1.ConditionUpToDate).Ok)
			contains(t, "the warnings", strings.Join(w.Status().Warnings, "\n"), tc.says, "(spec.addons.charts[0].valuesFrom[0])", "(spec.addons.manifests[0].secretKeyRef)")

			putSecret(t, w, "s", "k", configMapOf("secret", hunter))
			same(t, "the changes once it is back", []string{"deploy app"}, addonChanges(w.Ready()))
		})
	}
}

func TestNoAddonGetsASecretOfTheFunction(t *testing.T) {
	w := running(t)
	w.Edit(withCharts(chartOf("app", "valuesFrom: [{name: "+w.Object("access").Name()+", key: "+w.Object("access").Keys("data")[0]+"}]"))).Settle()
	contains(t, "the condition", upToDate(w), "AddonFailed", "the function has written this Secret")
	same(t, "the changes", nil, addonChanges(w))
}

// chain has each kind of dependency, in the opposite of the order in which they go in.
func chain(w *world.World, value string) *world.World {
	values := "values: {v: '" + value + "'}, "
	return w.Edit(withCharts(chartOf("a-last", values+"dependsOn: [b-app]"), chartOf("b-app", values+"dependsOn: [config]"), chartOf("operator", values))).
		Edit(withManifests(manifestOf("config", value, "dependsOn: [issuer]"), issuerOf("operator", "dependsOn: [operator]")))
}

func TestAddonsComeChangeAndGoInOrder(t *testing.T) {
	w := running(t)
	same(t, "the install", []string{"deploy operator", "apply issuer", "apply config", "deploy b-app", "deploy a-last"}, addonChanges(chain(w, "1").Ready()))
	same(t, "the upgrade", []string{"deploy operator", "apply config", "deploy b-app", "deploy a-last"}, addonChanges(chain(w, "2").Ready()))

	w.Addons.HelmError["operator"] = "no such image"
	same(t, "the changes after a failed upgrade", nil, addonChanges(chain(w, "3").Settle()))
	contains(t, "the condition", upToDate(w), "AddonFailed", "no such image")

	w.Addons.SlowUninstall["a-last"], w.Addons.SlowUninstall["b-app"] = true, true
	w.Edit(withCharts(off("a-last"), off("b-app"), off("operator"))).Edit(withManifests(off("config"), off("issuer")))
	same(t, "the changes while the first uninstall lasts", nil, addonChanges(w.Settle()))
	same(t, "whether the second has begun", true, w.Object("release-b-app.b-app").Exists())
	w.Addons.SlowUninstall["a-last"] = false
	w.Poll()
	same(t, "the changes while the second lasts", []string{"uninstall a-last"}, addonChanges(w.Settle()))
	contains(t, "the condition", upToDate(w), "what depends on the manifest config")
	clear(w.Addons.SlowUninstall)
	w.Poll()
	same(t, "the rest", []string{"uninstall b-app", "delete ConfigMap default/config", "delete Issuer a", "uninstall operator"}, addonChanges(w.Ready()))
}

func TestDependenciesThatWereTurnedRoundStillGo(t *testing.T) {
	w := running(t)
	putSecret(t, w, "s", "values.yaml", "{}")
	w.Edit(withCharts(chartOf("a", "valuesFrom: [{name: s}], dependsOn: [b]"), chartOf("b", ""))).Ready()
	// The first is held with its old dependency.
	deleteSecret(w, "s")
	w.Edit(withCharts(chartOf("a", "valuesFrom: [{name: s}]"), chartOf("b", "dependsOn: [a]"))).Settle()
	addonChanges(w)
	same(t, "the changes", []string{"uninstall a", "uninstall b"}, addonChanges(w.Edit(withCharts(off("a"), off("b"))).Ready()))
}

func TestAHeldChartIsNotTakenForChanged(t *testing.T) {
	w := running(t)
	addonChanges(w.Edit(withCharts(chartOf("a", ""))).Ready())
	w.Edit("rollout: {paused: true}").Edit(withCharts(chartOf("a", "values: {v: 2}"), chartOf("b", "dependsOn: [a]")))
	same(t, "the changes during a pause", nil, addonChanges(w.Settle()))
	same(t, "the changes after it", []string{"deploy a", "deploy b"}, addonChanges(w.Edit("rollout: {paused: false}").Ready()))
}

func TestNamespaceLabelsComeFirstAndGoLast(t *testing.T) {
	w := running(t)
	w.Edit(withCharts(chartOf("store", "namespaceLabels: {level: privileged, team: a}"))).Ready()
	same(t, "the install", []string{"apply store.namespace", "deploy store"}, addonChanges(w))
	w.Edit(withCharts(chartOf("store", "namespaceLabels: {level: privileged}"))).Ready()
	same(t, "the labels", map[string]string{"level": "privileged"}, w.Addons.NamespaceLabels("store"))
	addonChanges(w)
	same(t, "the removal", []string{"uninstall store", "unlabel store"}, addonChanges(w.Edit(withCharts(off("store"))).Ready()))
}

func TestABrokenManifestStopsNothingElse(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud-robot").Edit("addons: {cni: {type: Cilium}, csi: {enabled: true}}")
	w.Edit(withManifests(issuerOf("operator", ""), manifestOf("good", "1", ""), manifestOf("after", "1", "dependsOn: [issuer]"))).Settle()
	same(t, "Ready", true, w.Condition("Ready").Ok)
	same(t, "the values", []string{"1", ""}, []string{valueOf(w, "good"), valueOf(w, "after")})
	same(t, "the volume driver", true, w.Addons.Values["hcloud-csi"].Exists())
	contains(t, "the condition", upToDate(w), "StepFailed", "sync (apply manifest issuer)")

	w.Edit("kubernetes: {version: v1.35.2}").Settle()
	same(t, "the version", "v1.35.2", w.Status().KubernetesVersion)

	// Without dependsOn it is only tried again.
	w.Edit(withCharts(chartOf("operator", ""))).Settle().Wait(time.Hour).Ready()
	same(t, "the value", "1", valueOf(w, "after"))
}

func TestLeavingOutAManifestIsRefused(t *testing.T) {
	w := running(t)
	w.Edit(withManifests(manifestOf("a", "1", ""))).Ready()
	inForce(t, w.Edit(withManifests()), "spec.addons.manifests", "delete the objects of the manifest a", "enabled: false")
	same(t, "the value", "1", valueOf(w.SettleRefused(), "a"))
	same(t, "the value once it is said outright", "", valueOf(w.Edit(withManifests(off("a"))).Ready(), "a"))
	w.Edit(withManifests()).Ready()
	w.Edit(withManifests(manifestOf("a", "1", ""))).Ready()
	same(t, "the value without protection", "", valueOf(w.Edit(unprotected).Edit(withManifests()).Ready(), "a"))
}

func TestAManifestPrunesOnlyWhatIsKnownToBeGone(t *testing.T) {
	w := running(t)
	putSecret(t, w, "s", "manifest.yaml", configMapOf("x", "1")+"\n---\n"+configMapOf("z", "1"))
	const fromSecret = "{name: secret, secretKeyRef: {name: s}}"
	dependent := manifestOf("b", "1", "dependsOn: [secret]")
	addonChanges(w.Edit(withManifests(fromSecret, dependent, manifestOf("a", "1", ""))).Ready())

	deleteSecret(w, "s")
	same(t, "the changes without the Secret", nil, addonChanges(w.Edit(withManifests(fromSecret, dependent, off("a"))).Settle()))
	putSecret(t, w, "s", "manifest.yaml", configMapOf("x", "2")+"\n---\n"+configMapOf("a", "2"))
	same(t, "the changes, now that a has moved there", []string{"apply secret", "delete ConfigMap default/z"}, addonChanges(w.Ready()))

	putSecret(t, w, "s", "manifest.yaml", "{apiVersion: absent.example.org/v1, kind: Successor, metadata: {name: x}}")
	same(t, "the changes while the successor fails", nil, addonChanges(w.Settle()))
	putSecret(t, w, "s", "manifest.yaml", configMapOf("x", "2")+"\n---\n"+configMapOf("a", "2"))
	same(t, "the changes of a revert, without any wait", []string{"apply secret"}, addonChanges(w.Ready()))
}

func TestAPauseOnlyAddsManifests(t *testing.T) {
	w := running(t)
	addonChanges(w.Edit(withManifests(manifestOf("a", "1", ""), manifestOf("b", "1", ""))).Ready())
	w.Edit("rollout: {paused: true}").Edit(withManifests(manifestOf("a", "2", ""), off("b"), manifestOf("c", "1", ""))).Settle()
	same(t, "the changes", []string{"apply c"}, addonChanges(w))
	contains(t, "the condition", upToDate(w), "Paused", "manifest/a, manifest/b")
	same(t, "the changes after it", []string{"apply a", "delete ConfigMap default/b"}, addonChanges(w.Edit("rollout: {paused: false}").Ready()))
}

func TestAManifestsStepThatHasNotRunIsTakenBack(t *testing.T) {
	for name, edit := range map[string]string{"Removal": off("a"), "Change": manifestOf("a", "2", "")} {
		for how, then := range map[string]string{"Reverted": withManifests(manifestOf("a", "1", "")), "Paused": "rollout: {paused: true}", "Refused": "poolz: []"} {
			if name+how == "ChangeRefused" {
				continue
			}
			t.Run(name+how, func(t *testing.T) {
				w := running(t)
				before := w.Edit(withManifests(manifestOf("a", "1", ""))).Ready().XR
				awaitJob(t, w.Edit(withManifests(edit)), task.Sync)
				w.AllowRefusal = true
				same(t, "the value", "1", valueOf(w.Edit(then).Settle(), "a"))
				w.XR = before
				same(t, "the value in the end", "1", valueOf(w.Ready(), "a"))
				same(t, "whether it was ever deleted", false, slices.Contains(w.Addons.Log, "delete ConfigMap default/a"))
			})
		}
	}
}

func TestManifestsAreAppliedAgainAfterARestore(t *testing.T) {
	w := backedUp(t)
	addonChanges(w.Edit(withManifests(manifestOf("a", "1", ""))).Ready())
	w.Edit(latest).Edit(force).Settle().Wait(time.Hour).Ready()
	same(t, "the changes", []string{"apply a"}, addonChanges(w))
}

func TestGatewayAPIFollowsCilium(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud").Edit("addons: {cni: {type: Cilium, gatewayAPI: {enabled: true}}}")
	editInput(t, w, "endpoints: {gatewayAPI: 'https://mirror.example.org/gateway/'}").Ready()
	same(t, "the install", []string{"apply cni.gateway-api", "deploy cilium"}, addonChanges(w))
	contains(t, "the URL", w.Addons.GatewayAPI, "https://mirror.example.org/gateway/v1.4.1/config/crd/standard/")

	w.Talos.Fail = func(t task.Task) task.Code {
		if t.Manifest != nil {
			return task.DownloadFailed
		}
		return task.Done
	}
	same(t, "the changes without the new CRDs", nil, addonChanges(w.Edit("addons: {cni: {version: 1.20.0}}").Settle()))
	contains(t, "the condition", upToDate(w), "endpoints.gatewayAPI")
	w.Talos.Fail = nil
	same(t, "the upgrade", []string{"apply cni.gateway-api", "deploy cilium"}, addonChanges(w.Wait(time.Hour).Ready()))
	contains(t, "the URL", w.Addons.GatewayAPI, "/v1.6.1/")

	w.XR = w.XR.With(nil, "spec", "addons", "cni", "gatewayAPI")
	inForce(t, w, "spec.addons.cni.gatewayAPI", "set its enabled to false")
	w.Edit("addons: {cni: {gatewayAPI: {enabled: false}}}").Ready()
	same(t, "Cilium's value", false, w.Addons.Values["cilium"].Get("gatewayAPI").Exists())
}

func TestProductionComesUpWithoutAFailure(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "production").Ready()
	for _, pair := range [][2]string{
		{"apply cni.gateway-api", "deploy cilium"},
		{"deploy cilium", "apply gateway"},
		{"deploy cert-manager", "apply letsencrypt"},
		{"apply longhorn.namespace", "deploy longhorn"},
		{"deploy talos-cloud-controller-manager", "deploy metrics-server"},
	} {
		if first, second := slices.Index(w.Addons.Log, pair[0]), slices.Index(w.Addons.Log, pair[1]); first < 0 || second < first {
			t.Errorf("%q must come before %q: %q", pair[0], pair[1], w.Addons.Log)
		}
	}
	same(t, "the warnings", nil, w.Status().Warnings)
}
