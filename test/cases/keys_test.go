package cases

import (
	"strings"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const day = 24 * time.Hour

func TestClientCertificatesAreRenewed(t *testing.T) {
	for name, tc := range map[string]struct {
		after time.Duration
		want  []string
	}{
		"Day100": {100 * day, nil},
		"Day250": {250 * day, []string{"access", "kubeconfig", "talosconfig"}},
		"Day340": {340 * day, []string{"access", "kubeconfig", "talosconfig"}},
		"Day400": {400 * day, []string{"access", "kubeconfig", "talosconfig"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			before, expiry := w.Objects(""), world.Start.Add(365*day)
			after := w.Wait(tc.after).Ready().Objects("")
			same(t, "the bundle", before["pki"].Data("secrets.yaml"), after["pki"].Data("secrets.yaml"))
			// Its record has the time of the last check.
			after["pki"] = before["pki"]
			same(t, "changed", tc.want, changed(before, after))
			if tc.want != nil {
				expiry = w.Now.Add(365 * day)
			}
			same(t, "expiry", expiry.Format(time.RFC3339), w.Status().Certificates.Kubeconfig)
			same(t, "name", "demo-kubeconfig", after["kubeconfig"].Name())
			same(t, "both keys", after["kubeconfig"].Data("kubeconfig"), after["kubeconfig"].Data("value"))
		})
	}
}

func TestNothingIsMadeBeforeThePKIIsObserved(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "multi-cloud")
	w.Reconcile()
	same(t, "resources", []string{"pki"}, changed(nil, w.Objects("")))
}

func TestALostPKIStopsEverything(t *testing.T) {
	w := running(t)
	pki, before := w.Object("pki"), w.Objects("")
	with := func(bundle string) object.Value {
		return pki.With(nil, "data").With(text(bundle), "stringData", "secrets.yaml")
	}
	for name, damaged := range map[string]object.Value{
		"Missing":      {},
		"Empty":        pki.With(nil, "data"),
		"Corrupt":      with("certs: ["),
		"Truncated":    with(string(world.Bundle[:len(world.Bundle)/2])),
		"AnotherOne":   with(string(world.OtherBundle(t))),
		"BadRecord":    pki.With(text("{"), "metadata", "annotations", v1alpha1.AnnotationClusterRecord),
		"FutureRecord": pki.With(text(`{"format":3}`), "metadata", "annotations", v1alpha1.AnnotationClusterRecord),
	} {
		if w.Vanish(pki); damaged.Exists() {
			w.Put(damaged)
		}
		writes := w.Writes
		w.Reconcile()
		contains(t, name, strings.ToLower(w.Fatal()), "demo-pki", "restore")
		same(t, name+": writes", writes, w.Writes)
	}
	w.Put(pki)
	same(t, "changed", nil, changed(before, w.Ready().Objects("")))
}

func TestABundlePutBackByHandIsEnough(t *testing.T) {
	w := running(t)
	w.EditPool("general", "count: 2").Ready().Talos.Log = nil
	ids := serverIDs(w)
	w.Vanish(w.Object("pki"))
	const annotation = "crossplane.io/composition-resource-name: pki"
	refused(t, w, "under the key secrets.yaml", annotation)
	w.Put(world.Parse(t, "{apiVersion: v1, kind: Secret, metadata: {name: demo-pki, namespace: "+w.Namespace()+", annotations: {"+annotation+"}}}")[0].
		With(text(string(world.Bundle)), "stringData", "secrets.yaml"))
	w.Ready()
	same(t, "servers", ids, serverIDs(w))
	same(t, "steps", []string{"sync"}, changes(w))
	same(t, "the counter is kept", id+"general-4", w.EditPool("general", "count: 3").Ready().Nodes("general")[2])
}

func TestSecretsRefIsCopiedOnce(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud").Edit("talos: {secretsRef: {name: mine}}").Settle()
	same(t, "resources without the bundle", 0, len(w.Objects("")))
	contains(t, "InfrastructureReady", w.Condition("InfrastructureReady").Message, "mine", "secrets.yaml")

	putSecret(t, w, "mine", "secrets.yaml", "\ufeff"+strings.ReplaceAll(string(world.Bundle), "\n", "\r\n"))
	configs := w.Ready().Objects(v1alpha1.ComponentMachineConfig)
	same(t, "generated", 0, w.Bundles)

	w.Vanish(w.Object("pki"))
	w.Ready()
	putSecret(t, w, "mine", "secrets.yaml", string(world.OtherBundle(t)))
	same(t, "changed configs", nil, changed(configs, w.Ready().Objects(v1alpha1.ComponentMachineConfig)))
	w.Vanish(w.Object("pki"))
	refused(t, w, "Restore")
}

func TestAForeignCertificateIsNotReused(t *testing.T) {
	w := running(t)
	other := world.Example(t, "hcloud").Edit("talos: {secretsRef: {name: mine}}")
	putSecret(t, other, "mine", "secrets.yaml", string(world.OtherBundle(t)))
	foreign := other.Ready().Object("kubeconfig")
	w.Put(foreign)
	_, key, _ := strings.Cut(string(foreign.Data("kubeconfig")), "client-key-data: ")
	if strings.Contains(string(w.Ready().Object("kubeconfig").Data("kubeconfig")), key[:150]) {
		t.Errorf("the kubeconfig keeps a certificate that the cluster did not sign")
	}
}

func TestAClaimAndAnXROfOneName(t *testing.T) {
	t.Parallel()
	claim := world.Running(t, "claim")
	w := world.New(t, strings.Replace(world.File(t, "hcloud"), "{name: demo, namespace: team-a}", "{name: shop, namespace: team-b}", 1))
	for _, v := range claim.Objects("") {
		w.Put(v)
	}
	refused(t, w, "shop-pki", "another name")
}

func TestAnotherLiveXRsPKIIsNotTaken(t *testing.T) {
	w := running(t)
	w.Forget()
	w.XR = w.XR.With(text("xr-2"), "metadata", "uid")
	refused(t, w, "demo-pki", "belongs to another")
}

func TestAReplacedClaimIsToldItsComposite(t *testing.T) {
	t.Parallel()
	w := world.Running(t, "claim")
	first := w.XR.Name()
	w.Forget()
	w.XR = w.XR.With(text("xr-2"), "metadata", "uid").With(text("shop-second"), "metadata", "name")
	refused(t, w, "set its spec.resourceRef.name back to "+first, "delete the XTalosCluster shop-second")
}
