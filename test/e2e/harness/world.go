//go:build e2e

package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/input/v1beta1"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// A World is a management cluster with the function installed, and the clouds
// around it. It can hold many clusters at once, but each world needs its own
// network namespace, because their clouds give out the same addresses.
type World struct {
	*store
	*internet

	API                                *kube.Server
	Crossplane, Function, ProviderHTTP *Service

	// Upjet is set by StartWithTerraform.
	Upjet *Upjet

	// Registry is the address of an OCI registry, with the option OnlyCrossplane.
	Registry string

	functionAddress, metricsAddress string

	kubeconfig  string
	rbacManager *kube.Process
	kubelet     *kubelet
	running     sync.WaitGroup
}

// Start runs a World until the test ends.
func Start(t testing.TB, with ...Option) *World {
	t.Helper()
	w := start(t, with)
	w.startProvider(t, turns{w.clouds.Hetzner, w.internet})
	return w
}

// StartWithTerraform is Start with the real Terraform in place of Hetzner Cloud's stand-in, which is much quicker.
func StartWithTerraform(t testing.TB, with ...Option) *World {
	t.Helper()
	w := start(t, with)
	w.startUpjet(t)
	return w
}

// start leaves Hetzner Cloud's resources to the caller.
func start(t testing.TB, with []Option) *World {
	t.Helper()
	o := options{everyApply: os.Getenv("EVERY_APPLY") == "true"}
	for _, option := range with {
		option(&o)
	}
	if Binary() == "" {
		t.Fatal("cannot start outside the network namespace: call harness.Main from TestMain")
	}
	w := &World{API: kube.Start(t)}
	w.kubeconfig = w.API.Kubeconfig(t, "admin", "system:masters")
	must(t, "write the authority's certificate", os.WriteFile(w.authorityFile(), w.API.Authority.PEM, 0o600))
	w.API.Config.WarningHandler = rest.NoWarnings{}
	client, err := dynamic.NewForConfig(w.API.Config)
	must(t, "make a client", err)
	w.store = &store{client: client, kinds: map[schema.GroupKind]watched{}}

	w.startControllers(t, "clusterrole-aggregation-controller,job-controller")
	w.installCRDs(t, o)
	w.awaitCRDs(t)
	w.startCrossplane(t, o)
	w.startFunction(t)
	if o.onlyCrossplane {
		w.startPackages(t, o)
	} else {
		w.installByHand(t, o)
	}
	// The collector looks for new kinds only every 30 seconds, so it starts last.
	w.startControllers(t, "garbage-collector-controller,namespace-controller,persistentvolumeclaim-protection-controller")

	w.startInternet(t)
	if !o.hetznerOnly {
		w.startProvider(t, turns{w.clouds.Scaleway, w.internet})
		w.startProvider(t, turns{w.clouds.GCP, w.internet})
	}
	w.startKubelet(t)
	w.startDeployments(t)
	w.startProviderConfigs(t)
	w.startProvider(t, helm{w})
	t.Cleanup(w.running.Wait)
	if o.onlyCrossplane {
		return w
	}

	w.FinishInstallation(t)
	w.SetInput(t, v1alpha1.KindCluster, "managementCIDRs: ["+ManagementIP.String()+"/32]")
	w.SetInput(t, v1alpha1.KindComposite, read(t, filepath.Join(kube.Root(), "example", "input.yaml")))
	return w
}

// installByHand applies the manifests, and takes the place of the package manager.
func (w *World) installByHand(t testing.TB, o options) {
	t.Helper()
	w.registerFunction(t)
	w.Kubectl(t, "create", "-f", filepath.Join(kube.Root(), "package", "configuration"), "-f", filepath.Join(kube.Root(), "package", "install", "teardown.yaml"))
	w.Kubectl(t, "wait", "--timeout", patience.String(), "--for", "condition=Established", "xrd", "--all")
	w.Kubectl(t, "wait", "--timeout", patience.String(), "--for", "condition=Offered", "xrd", "xtalosclusters."+v1alpha1.Group)
	w.watchAll(t, w.awaitCRDs(t))
	w.Apply(t, hetznerConfig)
	w.installPoliciesOf(t, "provider-hetzner")
	if !o.hetznerOnly {
		w.Apply(t, otherCloudConfigs)
		w.installPoliciesOf(t, "provider-gcp")
	}
}

// installPoliciesOf applies the admission policies that come with a provider.
func (w *World) installPoliciesOf(t testing.TB, provider string) {
	t.Helper()
	for _, o := range Parse(t, read(t, filepath.Join(kube.Root(), "package", "install", provider+".yaml"))) {
		if strings.HasPrefix(o.GetKind(), "ValidatingAdmissionPolicy") {
			w.Apply(t, toJSON(t, o.Object))
		}
	}
}

// FinishInstallation starts provider-http in the place of Crossplane's RBAC manager. Only a test with the option OnlyCrossplane calls it.
func (w *World) FinishInstallation(t testing.TB) {
	t.Helper()
	w.stopRBACManager(t)
	w.startProviderHTTP(t)
}

// background runs work that ends with the test's context, and has the test wait for it.
func (w *World) background(work func()) { w.running.Go(work) }

func (w *World) startControllers(t testing.TB, controllers string) {
	t.Helper()
	// The policies of package/install know the garbage collector by this name.
	kubeconfig := w.API.Kubeconfig(t, "system:kube-controller-manager", "system:masters")
	kube.Run(t, kube.Program(t, "kube-controller-manager"), "--kubeconfig", kubeconfig, "--controllers", controllers,
		"--leader-elect=false", "--secure-port", "0", "--kube-api-qps", "500", "--kube-api-burst", "500")
}

// watchAll covers everything that the function can compose.
func (w *World) watchAll(t testing.TB, crds []extv1.CustomResourceDefinition) {
	t.Helper()
	for _, kind := range []string{"Secret", "ServiceAccount", "Pod", "Event"} {
		w.watch(t, kind, schema.GroupVersionResource{Version: "v1", Resource: strings.ToLower(kind) + "s"})
	}
	for _, kind := range []string{"Role", "RoleBinding"} {
		w.watch(t, kind, rbacv1.SchemeGroupVersion.WithResource(strings.ToLower(kind)+"s"))
	}
	w.watch(t, "Job", schema.GroupVersionResource{Group: "batch", Version: "v1", Resource: "jobs"})
	w.watchKind(t, deploymentKind)
	for _, crd := range crds {
		group := crd.Spec.Group
		if strings.Contains(group, ".m.") || strings.HasSuffix(group, v1alpha1.Group) || group == "protection.crossplane.io" || crd.Spec.Names.Kind == "CompositionRevision" {
			w.watch(t, crd.Spec.Names.Kind, schema.GroupVersionResource{Group: group, Version: crd.Status.StoredVersions[0], Resource: crd.Spec.Names.Plural})
		}
	}
	for kind, informer := range w.kinds {
		Await(t, "the watch on "+kind.String(), informer.HasSynced)
	}
}

// SetInput replaces the Input in the Composition of TalosCluster or XTalosCluster.
// The text is YAML, and the harness adds its kind and the stand-ins' endpoints.
func (w *World) SetInput(t testing.TB, kind, text string) {
	t.Helper()
	input := fromYAML(t, text)
	input["apiVersion"], input["kind"], input["endpoints"] = v1beta1.APIVersion, v1beta1.Kind, w.endpoints
	name := strings.ToLower(kind) + "s." + v1alpha1.Group
	patch := toJSON(t, []operation{{"add", "/spec/pipeline/0/input", input}})
	w.Kubectl(t, "patch", "composition", name, "--type", "json", "--patch", patch)

	// A cluster that came before the revision would start from the previous Input.
	pipeline := func(o *Object) string { return toJSON(t, o.Object["spec"].(map[string]any)["pipeline"]) }
	want := pipeline(Parse(t, w.Kubectl(t, "get", "composition", name, "-o", "yaml"))[0])
	Await(t, "a revision of "+name, func() bool {
		return len(w.List(func(o *Object) bool {
			return o.GetLabels()["crossplane.io/composition-name"] == name && pipeline(o) == want && holds(o, "ValidPipeline")
		})) > 0
	})
}

// Kubectl runs kubectl as the administrator, and returns its standard output.
func (w *World) Kubectl(t testing.TB, args ...string) string {
	t.Helper()
	out, err := w.TryKubectl(t, "", args...)
	must(t, "run kubectl "+args[0], err)
	return out
}

// Apply creates or updates the objects of a YAML stream.
func (w *World) Apply(t testing.TB, manifests string) {
	t.Helper()
	_, err := w.TryKubectl(t, manifests, "apply", "--server-side", "--force-conflicts", "-f", "-")
	must(t, "apply", err)
}

// TryKubectl is Kubectl with standard input, for a command that may fail.
func (w *World) TryKubectl(t testing.TB, stdin string, args ...string) (string, error) {
	t.Helper()
	flags := []string{"--kubeconfig", w.kubeconfig, "--cache-dir", filepath.Dir(w.kubeconfig)}
	cmd := exec.Command(kube.Program(t, "kubectl"), append(flags, args...)...)
	cmd.Stdin = strings.NewReader(stdin)
	return kube.Output(cmd)
}
