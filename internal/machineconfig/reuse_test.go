package machineconfig

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"net/netip"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
)

func testKeys(t *testing.T) pki.Keys {
	t.Helper()
	data, err := os.ReadFile("../../test/world/testdata/secrets.yaml")
	if err != nil {
		t.Fatal(err)
	}
	keys, err := pki.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return pki.Keys{PKI: keys}
}

func configSecret(t *testing.T, data []byte, annotation string) object.Value {
	t.Helper()
	return stagetest.Object(t, fmt.Sprintf("{metadata: {annotations: {%s: %q}}, data: {%s: %q}}",
		v1alpha1.AnnotationInputsDigest, annotation, v1alpha1.KeyConfig, base64.StdEncoding.EncodeToString(data)))
}

func TestBuildOrReuse(t *testing.T) {
	const installer = `{machine: {install: {image: "private.example.org/installer:v1.13.9"}}}`
	const firewall = `{apiVersion: v1alpha1, kind: NetworkRuleConfig, name: web, portSelector: {ports: [80], protocol: tcp}, ingress: [{subnet: 10.0.0.0/8}]}`
	keys := testKeys(t)

	// A call is what the second of two calls is given. Unless a case changes it, that is what the first had and returned.
	type call struct {
		patch, build, annotation string
		data                     []byte
		edit                     func(*generator)
	}
	run := func(t *testing.T, c call) (built, string) {
		t.Helper()
		plan := stagetest.Running(t, `{patches: [{secretKeyRef: {name: s, key: k}}]}`).MustPlan(t)
		n, patches := plan.Node(stagetest.Name("a-1")), ReadPatches(plan.Cluster, func(v1alpha1.SecretKeyRef) []byte { return []byte(c.patch) })
		g := &generator{
			Cluster: newClusterInputs(plan, provider.API{}, 1500, keys.TrustOf(true), keys.TrustOf(false), keys.DigestKey()), Node: newNodeInputs(plan, n, provider.API{}, patches),
			peers: newPeers(plan), poolPath: n.Pool.Path,
		}
		if c.edit != nil {
			c.edit(g)
		}
		out, annotation, errs := newReuser(newSealer(keys, c.build), g.Cluster, g.peers).buildOrReuse(g, configSecret(t, c.data, c.annotation))
		if len(errs) > 0 {
			t.Fatal(errs)
		}
		return out, annotation
	}
	editing := func(edit func(*generator)) func(*call) { return func(c *call) { c.edit = edit } }
	addPeer := editing(func(g *generator) {
		g.peers.BySite["eu"] = append(g.peers.BySite["eu"], netip.MustParseAddr("10.0.0.99"))
	})

	cases := map[string]struct {
		reason, patch string
		change        func(*call)
		wantReused    bool
	}{
		"Unchanged":    {reason: "That is what the annotation is for.", patch: installer, change: func(*call) {}, wantReused: true},
		"NewPeer":      {reason: "Without a firewall, no rule reads other nodes.", patch: installer, change: addPeer, wantReused: true},
		"SameFirewall": {reason: "A firewall alone is no reason to build.", patch: firewall, change: func(*call) {}, wantReused: true},
		"FirewallPeer": {reason: "A firewall must admit a new node.", patch: firewall, change: addPeer},
		"Patch":        {reason: "A Secret's content is an input.", patch: installer, change: func(c *call) { c.patch = strings.Replace(installer, "private", "other", 1) }},
		"ClusterInput": {reason: "So is each field of the cluster's.", patch: installer, change: editing(func(g *generator) { g.Cluster.MTU-- })},
		"NodeInput":    {reason: "And each of the provider's.", patch: installer, change: editing(func(g *generator) { g.Node.Provider.Region = "north" })},
		"Build":        {reason: "Another build may generate another config.", patch: installer, change: func(c *call) { c.build = "next" }},
		"NoBuild":      {reason: "So may an unknown one.", patch: installer, change: func(c *call) { c.build = "" }},
		"Data":         {reason: "An edited Secret is put right.", patch: installer, change: func(c *call) { c.data = append(c.data, '#') }},
		"Summary":      {reason: "The summary cannot be edited either.", patch: installer, change: func(c *call) { c.annotation = c.annotation[:30] + "AAAAAAAA" + c.annotation[38:] }},
		"Truncated":    {reason: "A MAC alone is no annotation.", patch: installer, change: func(c *call) { c.annotation = c.annotation[:22] }},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			c := call{patch: tc.patch, build: "first"}
			first, annotation := run(t, c)
			if sealed, _ := base64.RawURLEncoding.DecodeString(annotation); bytes.Contains(sealed, []byte("private")) {
				t.Error("the annotation has text from the Secret")
			}
			c.data, c.annotation = first.data, annotation
			tc.change(&c)
			second, _ := run(t, c)
			if reused := second.parsed == nil; reused != tc.wantReused {
				t.Errorf("%s\nwant reuse to be %t", tc.reason, tc.wantReused)
			}
			if diff := cmp.Diff(first.summary, second.summary); tc.wantReused && diff != "" {
				t.Errorf("the summary is not kept (-want +got):\n%s", diff)
			}
		})
	}
}

func TestCheckParsesOnlyNewPatches(t *testing.T) {
	const before = `{patches: [{inline: {debug: true}}]}`
	keys := testKeys(t)
	read := func(edit string) *Patches {
		return ReadPatches(stagetest.New(t, before, edit).MustPlan(t).Cluster, nil)
	}
	secret := configSecret(t, nil, "config"+newSealer(keys, "first").patchesSuffix(read("").digest))
	obs := observed.Snapshot{Objects: map[string]object.Value{"config-control-plane-1": secret}}

	cases := map[string]struct {
		reason, edit, build string
		wantParsed          bool
	}{
		"Unchanged":   {reason: "They were parsed before.", build: "first"},
		"Build":       {reason: "Another build may refuse them.", build: "next", wantParsed: true},
		"EmptyPool":   {reason: "No config has its patches, and yet they must be valid.", edit: `{pools: [{name: a, count: 0, machineType: small, zones: [x], patches: [{inline: {debug: false}}]}]}`, build: "first", wantParsed: true},
		"MoreConfigs": {reason: "The limit on their work depends on how many there are.", edit: `{controlPlane: {count: 5}}`, build: "first", wantParsed: true},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			p := read(tc.edit)
			if errs := p.Check(obs, keys, tc.build); len(errs) > 0 || (p.cluster.parsed != nil) != tc.wantParsed {
				t.Errorf("%s\nwant parsing to be %t; the errors are %v", tc.reason, tc.wantParsed, errs)
			}
		})
	}
}
