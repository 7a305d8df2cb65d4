//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// installedKinds are those of the objects that a running cluster stands on.
const installedKinds = "xrd,compositions,functions,providers,deploymentruntimeconfigs,managedresourceactivationpolicies," +
	"persistentvolumeclaims,clusterroles,validatingadmissionpolicies,validatingadmissionpolicybindings"

// smallCluster needs neither provider-http nor an Input.
var smallCluster = fmt.Sprintf(`spec:
  api: {allowedCIDRs: [%[1]s/32]}
  talos: {allowedCIDRs: [%[1]s/32]}
  sites: [{name: eu, provider: hcloud, images: [{architecture: amd64, id: "312345678"}]}]
  controlPlane: {count: 1}
  pools: []`, harness.ManagementIP)

const hetznerConfig = `
apiVersion: hetzner.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata: {name: default}
spec:
  credentials: {source: Secret, secretRef: {namespace: crossplane-system, name: hcloud, key: credentials}}
`

// An administrator installs the chart from a copy of the checkout's package folder.
type administrator struct {
	*harness.World

	dir, function string
}

func newAdministrator(t *testing.T) administrator {
	t.Helper()
	kube.Program(t, "helm")
	a := administrator{World: harness.Start(t, harness.OnlyCrossplane, harness.NoBreaker), dir: t.TempDir()}
	if err := os.CopyFS(filepath.Join(a.dir, "package"), os.DirFS(filepath.Join(kube.Root(), "package"))); err != nil {
		t.Fatal(err)
	}
	a.function = a.Publish(t, "platform/function-talos-cluster:v0.1.0", checkoutFile(t, "package/crossplane.yaml"))
	return a
}

func checkoutFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(kube.Root(), path))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// upgrade is the command that installs or upgrades the release.
func (a administrator) upgrade(flags string) string {
	return "helm upgrade --install talos package/chart --namespace crossplane-system --set packages.function-talos-cluster=" + a.function + " " + flags
}

func (a administrator) run(t *testing.T, script string) {
	t.Helper()
	a.Shell(t, a.dir, script)
}

func (a administrator) wantRefusal(t *testing.T, script string, parts ...string) {
	t.Helper()
	_, err := a.TryShell(t, a.dir, script)
	if err == nil || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(err.Error(), part) }) {
		t.Fatalf("%s\nmust be refused with %q, got %v", script, parts, err)
	}
}

// wantChartUpgrades installs a later version of the chart, in which the XRDs differ.
func (a administrator) wantChartUpgrades(t *testing.T) {
	t.Helper()
	a.run(t, "sed -i 's/description: A TalosCluster is/description: In a later version, a TalosCluster is/' package/chart/files/definition*.yaml\n"+a.upgrade("--reset-then-reuse-values"))
	wantSame(t, "Both XRDs must be upgraded.", 2, strings.Count(a.Kubectl(t, "get", "xrd", "-o", "jsonpath={.items[*].spec.versions}"), "In a later version"))
}

// liveInput is that of the Composition of TalosCluster, as JSON.
func (a administrator) liveInput(t *testing.T) string {
	t.Helper()
	return a.Kubectl(t, "get", "composition", "talosclusters."+v1alpha1.Group, "-o", "jsonpath={.spec.pipeline[0].input}")
}

// watchOver returns a check that all that a settled cluster has and stands on is still there, and that Crossplane still reconciles it.
func watchOver(t *testing.T, w *harness.World, c *harness.Cluster) func(*testing.T) {
	t.Helper()
	standing := func(t *testing.T) []string {
		// A deletion that has only begun shows too.
		const each = `jsonpath={range .items[*]}{.kind}/{.metadata.name}/{.metadata.uid}{.metadata.deletionTimestamp} {end}`
		all := strings.Fields(w.Kubectl(t, "get", installedKinds, "--all-namespaces", "-o", each) + w.Kubectl(t, "get", "talosclusters,managed", "--all-namespaces", "-o", each))
		return append(slices.DeleteFunc(all, func(o string) bool { return strings.Contains(o, "function-talos-cluster:wait") }), w.Inventory()...)
	}
	before, edits := standing(t), 0
	return func(t *testing.T) {
		t.Helper()
		edits++
		c.Edit(t, fmt.Sprintf("spec: {rollout: {windows: [{schedule: '%d 0 * * *', duration: 1h}]}}", edits))
		c.AwaitSettled(t)
		after := standing(t)
		for _, o := range before {
			if !slices.Contains(after, o) {
				t.Errorf("%s must not be deleted", o)
			}
		}
	}
}

func awaitInfrastructure(t *testing.T, c *harness.Cluster, reason string, parts ...string) {
	t.Helper()
	harness.Await(t, fmt.Sprintf("InfrastructureReady to have the reason %s and the words %q, with Synced true", reason, parts), func() bool {
		conditions := harness.Conditions(c.Object())
		infra := meta.FindStatusCondition(conditions, v1alpha1.ConditionInfrastructureReady)
		return infra != nil && infra.Reason == reason && meta.IsStatusConditionTrue(conditions, "Synced") &&
			!slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(infra.Message, part) })
	})
}

// TestChart starts with no provider, does only what the cluster's condition says, and then maintains the release.
func TestChart(t *testing.T) {
	a := newAdministrator(t)
	network := "--set 'input.managementCIDRs={192.0.2.0/28}' --set-json 'input.endpoints=" + a.Endpoints(t) + "'"
	a.run(t, a.upgrade(network+" --set input.policy.maxNodes=9"))
	c := a.Create(t, "team-a", harness.Example(t, "hcloud.yaml", smallCluster))

	inOrder(t, "MissingProvider", func(t *testing.T) {
		awaitInfrastructure(t, c, "MissingProvider", "provider-hetzner", "providers.hetzner.enabled")
		wantSame(t, "Nothing may be made yet.", 0, len(c.Resources("")))
		a.run(t, a.upgrade("--reset-then-reuse-values --set providers.hetzner.enabled=true"))
		if served := a.Kubectl(t, "get", "crd", "-o", "name"); strings.Contains(served, "floatingipassignments.server.hetzner") {
			t.Error("the chart must activate only the kinds that the function composes")
		}
	})
	inOrder(t, "MissingCredentials", func(t *testing.T) {
		awaitInfrastructure(t, c, "MissingProviderConfig", "provider-hetzner", "ClusterProviderConfig default")
		a.Apply(t, hetznerConfig)
		awaitInfrastructure(t, c, "MissingProviderCredentials", "Secret crossplane-system/hcloud", "does not exist")
		a.Apply(t, "---\n{apiVersion: v1, kind: Secret, metadata: {name: hcloud, namespace: crossplane-system}, stringData: {token: misplaced}}")
		awaitInfrastructure(t, c, "MissingProviderCredentials", `key "credentials"`)
		a.Apply(t, "---\n{apiVersion: v1, kind: Secret, metadata: {name: hcloud, namespace: crossplane-system}, stringData: {credentials: '{}'}}")
		c.AwaitSettled(t)
	})
	inOrder(t, "MissingProviderOfAddons", func(t *testing.T) {
		c.Edit(t, "spec: {addons: {charts: [{name: podinfo, repository: 'https://charts.example.org', version: 1.0.0}]}}")
		awaitInfrastructure(t, c, "MissingProvider", "provider-helm", "providers.helm.enabled")
		c.Await(t, "Ready", v1alpha1.ConditionHealthy)
		a.run(t, a.upgrade("--reset-then-reuse-values --set providers.helm.enabled=true"))
		c.AwaitSettled(t)
	})
	inOrder(t, "OneCall", func(t *testing.T) { wantOneCallEach(t, a.World, c) })

	wantUnharmed, input := watchOver(t, a.World, c), a.liveInput(t)
	inOrder(t, "ForgottenValues", func(t *testing.T) {
		a.wantRefusal(t, a.upgrade("--set input.policy.maxNodes=9"), "input.managementCIDRs", "providers.hetzner", "--reset-then-reuse-values")
		wantSame(t, "A refused upgrade must change nothing.", input, a.liveInput(t))
	})
	inOrder(t, "RemovedValue", func(t *testing.T) {
		reuse := "--reset-then-reuse-values --set 'removedValues={input.policy.maxNodes}'"
		a.wantRefusal(t, a.upgrade(reuse), "is still set", "input.policy.maxNodes=null")
		a.run(t, a.upgrade(reuse+" --set input.policy.maxNodes=null"))
		if got := a.liveInput(t); strings.Contains(got, "maxNodes") || !strings.Contains(got, "managementCIDRs") {
			t.Errorf("only that value must go, got %s", got)
		}
		a.run(t, "helm rollback talos --namespace crossplane-system")
	})
	inOrder(t, "DroppedValues", func(t *testing.T) {
		a.run(t, a.upgrade(network+" --set providers.hetzner.enabled=false --set 'removedValues={providers.helm,input.policy}'"))
		if got := a.liveInput(t); strings.Contains(got, "maxNodes") {
			t.Errorf("a value that is removed on purpose must go, got %s", got)
		}
		wantUnharmed(t)
	})
	inOrder(t, "Rollback", func(t *testing.T) {
		a.run(t, "helm rollback talos --namespace crossplane-system")
		wantSame(t, "The Input must be back.", input, a.liveInput(t))
		// The first revision has no provider.
		a.run(t, "helm rollback talos 1 --namespace crossplane-system")
		wantUnharmed(t)
	})
	inOrder(t, "Upgrade", func(t *testing.T) {
		a.wantChartUpgrades(t)
		wantUnharmed(t)
	})
	inOrder(t, "Reinstall", func(t *testing.T) {
		a.run(t, "helm get values talos --namespace crossplane-system --output yaml > values.yaml\nhelm uninstall talos --namespace crossplane-system --wait")
		wantUnharmed(t)
		a.wantRefusal(t, a.upgrade(""), "input.managementCIDRs")
		a.run(t, a.upgrade("--values values.yaml --set providers.hetzner.enabled=true"))
		wantUnharmed(t)
	})
}

// wantOneCallEach compares Crossplane's own counts of its reconciles and of its calls to the function.
func wantOneCallEach(t *testing.T, w *harness.World, c *harness.Cluster) {
	t.Helper()
	// Those of the cluster and of its TalosTeardown, which watches it.
	const controllers = `"composite/talos`
	extraCalls := func() (extra, reconciles float64) {
		// The two are counted at different moments, so wait for a lull.
		harness.Await(t, "Crossplane to be idle", func() bool {
			previous := reconciles
			time.Sleep(time.Second)
			reconciles = w.CrossplaneMetric(t, "controller_runtime_reconcile_total", controllers)
			extra = w.CrossplaneMetric(t, "function_run_function_request_total", "") - reconciles
			return reconciles == previous && w.CrossplaneMetric(t, "controller_runtime_active_workers", controllers) == 0
		})
		return extra, reconciles
	}
	before, first := extraCalls()
	for i := range 3 {
		w.Kubectl(t, "annotate", "--overwrite", "--namespace", c.Namespace, c.Kind, c.Name, fmt.Sprint("example.org/nudge=", i))
	}
	after, last := extraCalls()
	if before <= 0 || last == first || after != before {
		t.Errorf("a new cluster takes extra calls and a settled one must not, got %v and then %v in %v reconciles", before, after-before, last-first)
	}
}

// TestMoveToChart installs without Helm, and follows docs/install.md from there.
func TestMoveToChart(t *testing.T) {
	a := newAdministrator(t)
	apis := []string{checkoutFile(t, "package/configuration.yaml")}
	for _, file := range []string{"definition", "definition-claim", "composition", "composition-claim"} {
		apis = append(apis, checkoutFile(t, "package/configuration/"+file+".yaml"))
	}
	a.Publish(t, "platform/configuration-talos-cluster:v0.1.0", apis...)
	manual := readPage(t, "install.md", "registry.example.org", a.Registry)
	a.run(t, manual.blocks(t, "sh", "Without Helm", 1)[0])
	a.Apply(t, manual.blocks(t, "yaml", "Without Helm", 1)[0])
	a.Kubectl(t, "wait", "--timeout=5m", "--for=condition=Healthy", "configuration/configuration-talos-cluster", "provider/provider-hetzner", "provider/provider-http")
	a.Kubectl(t, "wait", "--timeout=5m", "--for=condition=Established", "xrd", "--all")
	a.run(t, "HCLOUD_TOKEN=example\n"+manual.blocks(t, "sh", "Credentials", 1)[0])
	a.Apply(t, manual.blocks(t, "yaml", "Credentials", 1)[0])
	c := a.Create(t, "team-a", harness.Example(t, "hcloud.yaml", smallCluster))
	c.AwaitSettled(t)
	wantUnharmed := watchOver(t, a.World, c)

	move := manual.blocks(t, "sh", "Moving to the chart", 2)
	install := strings.Replace(move[1], "oci://"+a.Registry+"/platform/charts/function-talos-cluster --version 0.1.0", "package/chart", 1)
	values := "printf '%%s\\n' 'packages: {function-talos-cluster: \"" + a.function + "\"}' 'providers: {hetzner: {enabled: true}}' 'input: {%s}' > values.yaml\n"
	a.wantRefusal(t, fmt.Sprintf(values, "")+install, "belongs to the Configuration", "Moving to the chart")
	a.run(t, move[0])
	wantSame(t, "Nothing may own the XRDs and Compositions.", "", a.Kubectl(t, "get", "xrd,compositions", "-o", "jsonpath={.items[*].metadata.ownerReferences}"))

	// Others have applied package/configuration, with an Input or a step of their own.
	composition := "talosclusters." + v1alpha1.Group
	a.Kubectl(t, "patch", "composition", composition, "--type", "json", "--patch",
		`[{op: add, path: /spec/pipeline/0/input, value: {apiVersion: talos.fn.crossplane.io/v1beta1, kind: Input, policy: {maxNodes: 9}}}]`)
	a.wantRefusal(t, fmt.Sprintf(values, "policy: {maxNodes: 9}")+install, "different Inputs", "claimInput")
	values = strings.Replace(values, " > values.yaml", " 'claimInput: {}' > values.yaml", 1)
	a.wantRefusal(t, fmt.Sprintf(values, "")+install, "input.policy")
	a.Kubectl(t, "patch", "composition", "x"+composition, "--type", "json", "--patch", `[{op: add, path: /spec/pipeline/-, value: {step: own, functionRef: {name: function-own}}}]`)
	a.wantRefusal(t, install, "has the step own")
	a.Kubectl(t, "patch", "composition", "x"+composition, "--type", "json", "--patch", `[{op: remove, path: /spec/pipeline/1}]`)

	a.Apply(t, strings.Replace(checkoutFile(t, "package/configuration/composition.yaml"), "name: "+composition, "name: own", 1))
	a.wantRefusal(t, install, "Composition own", "defaultComposition")
	values = strings.Replace(values, " > values.yaml", " 'defaultComposition: own' > values.yaml", 1)

	a.run(t, fmt.Sprintf(values, "policy: {maxNodes: 9}")+install)
	wantSame(t, "New clusters must get the chosen Composition.", "own", a.Kubectl(t, "get", "xrd", composition, "-o", "jsonpath={.spec.defaultCompositionRef.name}"))
	wantUnharmed(t)
	a.wantChartUpgrades(t)
	a.run(t, fmt.Sprintf(values, "")+a.upgrade("--values values.yaml --set 'removedValues={input.policy}'"))
	wantSame(t, "The chart must be able to remove what it has taken over.", "", a.liveInput(t))

	a.Apply(t, "---\n{apiVersion: pkg.crossplane.io/v1, kind: Provider, metadata: {name: own-helm}, spec: {package: 'xpkg.upbound.io/crossplane-contrib/provider-helm:v1.4.0'}}")
	a.wantRefusal(t, a.upgrade("--reset-then-reuse-values --set providers.helm.enabled=true"), "own-helm", "providers.helm.enabled")
	a.Apply(t, "---\n{apiVersion: pkg.crossplane.io/v1, kind: Provider, metadata: {name: provider-scaleway}, spec: {package: '"+a.Registry+"/own/provider-scaleway:v9.0.0'}}")
	a.wantRefusal(t, a.upgrade("--reset-then-reuse-values --set providers.scaleway.enabled=true"), "v9.0.0", "packages.provider-scaleway")
	a.run(t, "helm uninstall talos --namespace crossplane-system --wait")
	wantUnharmed(t)

	c.Delete(t)
	a.run(t, manual.blocks(t, "sh", "Uninstalling", 1)[0])
	wantSame(t, "Nothing of the chart may be left.", "", a.Kubectl(t, "get", installedKinds+",crds", "--all-namespaces", "-l", "app.kubernetes.io/part-of=function-talos-cluster", "-o", "name"))
}
