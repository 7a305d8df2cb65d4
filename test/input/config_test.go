package input_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"sort"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func secret(name, key, value string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: %s}, stringData: {%s: %q}}", name, key, value)
}

func TestPatchOrder(t *testing.T) {
	patch := func(name string, keys ...string) string {
		return fmt.Sprintf(`{machine: {certSANs: [%s], nodeLabels: {%s: %[1]s}}}`, name, strings.Join(keys, ": "+name+", "))
	}
	got := request{
		example: "hcloud-robot", secrets: secret("second", "patch.yaml", patch("second", "b", "c", "d")),
		spec: `{patches: [{inline: ` + patch("first", "example.org/own", "a", "b", "c", "d") + `}, {secretKeyRef: {name: second}}],
pools: [{name: p, site: dedicated, nodeLabels: {example.org/own: generated}, patches: [{inline: "` + patch("pool", "c", "d") + `"}], servers: [{number: 1, patches: [{inline: ` + patch("server", "d") + `}]}, {number: 2}]}]}`,
	}.preview(t)
	for name, want := range map[string]string{
		"p-1": "first first second pool server [first second pool server]",
		"p-2": "first first second pool pool [first second pool]",
	} {
		machine := got.config(t, name).Get("machine")
		l := machine.Map("nodeLabels")
		if diff := cmp.Diff(want, fmt.Sprintf("%v %v %v %v %v %v", l["example.org/own"], l["a"], l["b"], l["c"], l["d"], machine.Get("certSANs").Any())); diff != "" {
			t.Errorf("%s: the most specific patch wins, and lists keep their order (-want +got):\n%s", name, diff)
		}
	}
}

func TestLaterPatchMayCompleteAnEarlierOne(t *testing.T) {
	request{spec: inline(`{cluster: {network: {cni: {urls: [https://example.org/cni.yaml]}}}}`, `{cluster: {network: {cni: {name: custom, flannel: {$patch: delete}}}}}`)}.
		controlPlaneOnly(t).accepted(t)
}

// controlPlaneOnly previews without workers.
func (r request) controlPlaneOnly(t *testing.T) outcome {
	t.Helper()
	r.spec = "{pools: [], " + r.spec[1:]
	return r.preview(t)
}

func TestDualStackInEitherOrder(t *testing.T) {
	for _, ranges := range []string{
		`podCIDRs: [10.244.0.0/16, "fd00:10::/56"], serviceCIDRs: ["fd00:20::/112", 10.96.0.0/12]`,
		`podCIDRs: ["FD00:0010::/56", 10.244.0.0/16], serviceCIDRs: [10.96.0.0/12, "fd00:20::/112"]`,
	} {
		network := request{example: "gcp", spec: `{addons: {cni: {type: Cilium}}, kubernetes: {` + ranges + `}}`}.controlPlaneOnly(t).config(t, "control-plane-1").Map("cluster", "network")
		if got, want := fmt.Sprint(network["podSubnets"], network["serviceSubnets"]), "[10.244.0.0/16 fd00:10::/56] [10.96.0.0/12 fd00:20::/112]"; got != want {
			t.Errorf("%s gives %s, not %s", ranges, got, want)
		}
	}
}

// Hetzner's largest user data is base64, so the next size after its limit is 32772.
func TestHetznerUserDataLimit(t *testing.T) {
	noise := make([]byte, 32<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // it never fails
	padded := func(n int) outcome {
		return request{spec: pool(`configDelivery: UserData, patches: [{inline: {machine: {env: {PAD: x` + base64.RawURLEncoding.EncodeToString(noise)[:n] + `}}}}]`)}.preview(t)
	}
	tooMuch := sort.Search(len(noise), func(n int) bool { return padded(n).fatal() != "" })
	if got := len(padded(tooMuch-1).accepted(t).resource("server-a-1").Text("spec", "forProvider", "userData")); got != 32768 {
		t.Errorf("the largest user data has %d bytes", got)
	}
	checkRefusal(t, "Hetzner would refuse the server.", padded(tooMuch), []string{"spec.pools[0].configDelivery"}, "pool a is 32772 bytes, and hcloud takes 32768")
}

func TestControlPlaneConfigIsSmall(t *testing.T) {
	config := string(request{}.preview(t).accepted(t).resource("config-control-plane-1").Data(v1alpha1.KeyConfig))
	if strings.Contains(config, "#") || len(config) == 0 || len(config) > 16<<10 {
		t.Errorf("the config has comments, or is not well under 32 KiB: %d bytes", len(config))
	}
}

func TestImportedAESCBCKey(t *testing.T) {
	key := world.Parse(t, string(world.Bundle))[0].Text("secrets", "secretboxencryptionsecret")
	bundle := strings.Replace(string(world.Bundle), "secretboxencryptionsecret", "aescbcencryptionsecret", 1)
	got := request{spec: `{talos: {secretsRef: {name: keys}}}`, secrets: secret("keys", "secrets.yaml", bundle)}.preview(t)
	cp := got.config(t, "control-plane-1").Get("cluster")
	if key == "" || cp.Text("aescbcEncryptionSecret") != key || cp.Get("secretboxEncryptionSecret").Exists() {
		t.Errorf("the key does not stay an AESCBC key, or another is invented: %v", cp.Keys())
	}
	if got.config(t, "general-fsn1").Get("cluster", "aescbcEncryptionSecret").Exists() {
		t.Error("a worker has the key")
	}
}
