package cases

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/siderolabs/crypto/x509"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// The world fails any of these tests if a response has a kubeconfig that does not work.

const oidc = "access: {oidc: {issuerURL: 'https://id.example.org', clientID: kube, usernameClaim: email, adminGroups: [ops, 'system:masters']}}"

func kubeconfigOf(w *world.World) []byte { return w.Object("kubeconfig").Data("kubeconfig") }

func talosconfigOf(w *world.World) []byte { return w.Object("talosconfig").Data("talosconfig") }

func warningsOf(w *world.World) string { return strings.Join(w.Status().Warnings, "\n") }

// editBothRecords changes both copies of the cluster record.
func editBothRecords(t *testing.T, w *world.World, edit func(*record.Cluster)) {
	t.Helper()
	for _, name := range []string{"pki", "talosconfig"} {
		stored, err := record.DecodeCluster(w.Object(name).Annotation(v1alpha1.AnnotationClusterRecord))
		if err != nil {
			t.Fatal(err)
		}
		edit(&stored)
		w.Put(w.Object(name).With(text(record.Encode(stored)), "metadata", "annotations", v1alpha1.AnnotationClusterRecord))
	}
}

func TestRaisingTheAccessGenerationRevokes(t *testing.T) {
	w := running(t)
	old, configs := kubeconfigOf(w), w.Objects(v1alpha1.ComponentMachineConfig)
	w.Edit("access: {generation: 1}").Until(func() bool { return w.Condition("ClusterUpToDate").Ok })
	same(t, "whether the old kubeconfig works once the cluster is up to date", false, w.Talos.KubeconfigWorks(old))
	same(t, "steps", []string{"sync", "sync"}, changes(w.Ready()))
	same(t, "configs", nil, changed(configs, w.Objects(v1alpha1.ComponentMachineConfig)))

	present := kubeconfigOf(w)
	w.Edit("access: {generation: 0}").Ready()
	contains(t, "the warnings", warningsOf(w), "spec.access.generation is 0, and has been 1")
	same(t, "whether lowering revives it", false, w.Talos.KubeconfigWorks(old))
	same(t, "the kubeconfig", present, kubeconfigOf(w))
}

func TestARevocationWaitsForNothingElse(t *testing.T) {
	for name, obstruct := range map[string]func(*world.World){
		"Pause": func(w *world.World) { w.Edit("rollout: {paused: true}").Edit(sysctl) },
		"AnAddonsSecret": func(w *world.World) {
			site := w.XR.First("spec", "sites").With(text("missing"), "credentialsRef", "name")
			w.XR = w.XR.With(structpb.NewListValue(&structpb.ListValue{Values: []*structpb.Value{structpb.NewStructValue(site.Struct())}}), "spec", "sites")
			w.Edit("addons: {csi: {enabled: true}}").EditPool("general", "taints: [{key: a, effect: NoSchedule}]")
		},
		"HalfAnUpgrade": func(w *world.World) {
			w.Talos.Fail = func(t task.Task) task.Code {
				if t.Kind == task.Update && t.Nodes[0].Name == cp2 {
					return task.NotRecovered
				}
				return task.Done
			}
			w.Edit("kubernetes: {version: 1.35.2}")
		},
		"AFailedSync": func(w *world.World) { rejectBadManifests(w).Edit(withManifest(badName)) },
	} {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			old := kubeconfigOf(w)
			obstruct(w)
			same(t, "whether the cluster is up to date", false, w.Settle().Condition("ClusterUpToDate").Ok)
			w.Edit("access: {generation: 7}").Settle()
			same(t, "bound", []string{"talos-cluster:admins:7"}, w.Talos.Admins.Groups)
			same(t, "whether each kubeconfig works", []bool{false, true}, []bool{w.Talos.KubeconfigWorks(old), w.Talos.KubeconfigWorks(kubeconfigOf(w))})
		})
	}
}

func TestARevocationSurvivesCrossplanesFaults(t *testing.T) {
	for seed := range uint64(8) {
		w := world.Running(t, "hcloud", twoNodes)
		old := kubeconfigOf(w)
		w.Edit("access: {generation: 1}")
		for turn := range uint64(40) {
			w.ReconcileWith(world.Faults{Seed: seed<<16 + turn, Stale: seed%2 == 0, Crash: turn%3 == seed%4})
			w.RunJobs()
		}
		same(t, "whether the old kubeconfig works", false, w.Ready().Talos.KubeconfigWorks(old))
	}
}

func TestAManifestThatFailsStrandsNoRelease(t *testing.T) {
	t.Parallel()
	w := rejectBadManifests(world.Example(t, "hcloud").Edit("addons: {cni: {type: Cilium}}").Edit(withManifest(badName))).Settle()
	same(t, "whether the pod network is installed", true, w.Talos.Charts[id+"release-cilium.kube-system"])
}

func TestAKubeconfigOfAnEarlierReleaseStaysUntilItsSuccessorWorks(t *testing.T) {
	w := running(t)
	keys, err := pki.Parse(world.Bundle)
	if err != nil {
		t.Fatal(err)
	}
	ca, err := x509.NewCertificateAuthorityFromCertificateAndKey(keys.Bundle().Certs.K8s)
	if err != nil {
		t.Fatal(err)
	}
	pair, err := x509.NewKeyPair(ca, x509.CommonName("admin"), x509.Organization("system:masters"), x509.NotBefore(w.Now), x509.NotAfter(w.Now.Add(365*day)))
	if err != nil {
		t.Fatal(err)
	}
	old, err := pki.Client{CA: ca.CrtPEM, Cert: pair.CrtPEM, Key: pair.KeyPEM}.Kubeconfig("demo", w.Status().Endpoint)
	if err != nil {
		t.Fatal(err)
	}
	w.Put(w.Object("kubeconfig").With(nil, "data").With(text(string(old)), "stringData", "kubeconfig"))
	w.Vanish(w.Object("access"))
	editBothRecords(t, w, func(r *record.Cluster) { r.Access = record.Access{} })
	w.Talos.Admins, w.Talos.Fail = task.Admins{}, func(task.Task) task.Code { return task.ClusterDown }
	same(t, "the kubeconfig while sync fails", string(old), string(kubeconfigOf(w.Settle())))

	w.Talos.Fail = nil
	same(t, "whether it is replaced", false, bytes.Equal(old, kubeconfigOf(w.Wait(time.Hour).Ready())))
	same(t, "whether it works after a raise", true, w.Edit("access: {generation: 1}").Ready().Talos.KubeconfigWorks(old))
	same(t, "whether it is accepted after a rotation", false, w.Edit("pki: {generation: 1}").Ready().Talos.Accepts(old))
}

func TestOIDC(t *testing.T) {
	w := running(t)
	before := w.Objects("")
	w.Edit(oidc).Ready()
	same(t, "updates", each("update", cp1, cp2, cp3), w.Talos.Ran("update"))
	same(t, "bound", []string{"oidc:ops", "oidc:system:masters"}, w.Talos.Admins.OIDCGroups)
	same(t, "the name in the status", "demo-kubeconfig-oidc", w.Status().Secrets.KubeconfigOIDC)

	secret := w.Object("kubeconfig-oidc")
	config, err := clientcmd.RESTConfigFromKubeConfig(secret.Data("kubeconfig"))
	if err != nil {
		t.Fatal(err)
	}
	same(t, "the Secret", []string{"demo-kubeconfig-oidc", w.Status().Endpoint, ""}, []string{secret.Name(), config.Host, string(config.KeyData) + string(config.CertData)})
	same(t, "the plugin", "kubectl oidc-login get-token --oidc-issuer-url=https://id.example.org --oidc-client-id=kube --oidc-extra-scope=email",
		config.ExecProvider.Command+" "+strings.Join(config.ExecProvider.Args, " "))

	w.Edit("{rollout: {paused: true}, access: {oidc: {adminGroups: []}}}").Settle()
	same(t, "bound after the groups have gone", nil, w.Talos.Admins.OIDCGroups)

	w.XR = w.XR.With(nil, "spec", "access").With(nil, "spec", "rollout")
	same(t, "whether the Secret is left", false, w.Ready().Object("kubeconfig-oidc").Exists())
	same(t, "the config", before["config-control-plane-1"].Data("config.yaml"), w.Config(cp1))
}

func TestBadAccessIsRefused(t *testing.T) {
	flag := func(arg string) string {
		return "controlPlane: {patches: [{inline: {cluster: {apiServer: {extraArgs: {" + arg + "}}}}}]}"
	}
	for name, tc := range map[string]struct{ edit, want string }{
		"NegativeAccess": {"access: {generation: -1}", "spec.access.generation"},
		"NegativePKI":    {"pki: {generation: -1}", "spec.pki.generation"},
		"NoIssuer":       {"access: {oidc: {issuerURL: ''}}", "spec.access.oidc.issuerURL: Required"},
		"PlainHTTP":      {"access: {oidc: {issuerURL: 'http://id.example.org'}}", "use an https URL"},
		"Query":          {"access: {oidc: {issuerURL: 'https://id.example.org?a=b'}}", "use an https URL"},
		"OwnIssuer":      {"access: {oidc: {issuerURL: 'https://api.demo-8889e7.internal:6443'}}", "service account tokens"},
		"NoClient":       {"access: {oidc: {clientID: ''}}", "spec.access.oidc.clientID: Required"},
		"Variable":       {"access: {oidc: {groupsClaim: '$(POD_IP)'}}", "spec.access.oidc.groupsClaim"},
		"EmptyGroup":     {"access: {oidc: {adminGroups: [ops, '']}}", "spec.access.oidc.adminGroups[1]"},
		"NoPrefix":       {flag("oidc-groups-prefix: ''"), "spec.access.oidc sets the API server's oidc-groups-prefix flag"},
		"ConfigFile":     {flag("authentication-config: /var/a.yaml"), "both its authentication-config flag and spec.access.oidc"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			refused(t, world.Example(t, "hcloud").Edit(oidc).Edit(tc.edit), tc.want)
		})
	}
}

func TestARestoreRevivesNoKubeconfig(t *testing.T) {
	w := backedUp(t)
	old := kubeconfigOf(w)
	w.Edit("access: {generation: 1}").Ready().Edit(latest).Edit(force)
	w.Until(func() bool { return w.Talos.Etcd.Recoveries > 0 })
	same(t, "whether the backup has the old binding", true, w.Talos.KubeconfigWorks(old))
	w.Edit("rollout: {paused: true}").Settle()
	same(t, "whether each kubeconfig works", []bool{false, true}, []bool{w.Talos.KubeconfigWorks(old), w.Talos.KubeconfigWorks(kubeconfigOf(w))})
}
