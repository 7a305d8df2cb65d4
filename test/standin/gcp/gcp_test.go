package gcp

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

const (
	subnetwork = "projects/example-project/regions/europe-west1/subnetworks/nodes"
	vm         = "projects/example-project/zones/europe-west1-b/instances/vm"
)

// bases are valid resources, over whose spec a test merges its own.
var bases = map[string]string{
	"Network":       `{forProvider: {autoCreateSubnetworks: false}}`,
	"Subnetwork":    `{forProvider: {region: europe-west1, network: projects/example-project/global/networks/vm, ipCidrRange: 10.0.0.0/24}}`,
	"Firewall":      `{forProvider: {network: ` + ExistingNetwork + `, allow: [{protocol: all}], sourceRanges: [10.0.0.0/8]}}`,
	"InstanceGroup": `{forProvider: {zone: europe-west1-b, network: ` + ExistingNetwork + `}}`,
	"Instance": `{forProvider: {zone: europe-west1-b}, initProvider: {machineType: e2-medium, metadata: {user-data: first}, serviceAccount: {email: ` + ExistingAccount + `},
  bootDisk: {initializeParams: {image: projects/example-project/global/images/family/talos, size: 10}},
  networkInterface: [{subnetwork: ` + subnetwork + `, networkIp: 10.64.0.2, accessConfig: [{}]}]}}`,
}

// resource reads "<kind> <name> <spec>".
func resource(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	parts := strings.SplitN(text+" ", " ", 3)
	spec := map[string]any{"forProvider": map[string]any{"project": Project}}
	for _, layer := range []string{bases[parts[0]], parts[2]} {
		var fields map[string]any
		if err := yaml.Unmarshal([]byte(layer), &fields); err != nil {
			t.Fatal(err)
		}
		spec = object.Merge(spec, fields)
	}
	return &unstructured.Unstructured{Object: map[string]any{"kind": parts[0], "metadata": map[string]any{"name": parts[1]}, "spec": spec}}
}

func TestRefusals(t *testing.T) {
	nic := func(fields string) string {
		return "Instance vm initProvider: {networkInterface: [{subnetwork: " + subnetwork + ", " + fields + "}]}"
	}
	cases := map[string]struct {
		reason string

		// args are applied in turn, or deleted if they start with a dash. Only the last fails.
		args []string
		want string
	}{
		"Order":      {reason: "A subnetwork needs its network.", args: []string{"Subnetwork vm"}, want: "not found"},
		"InUse":      {reason: "And then holds it.", args: []string{"Network vm", "Subnetwork vm", "-Network vm"}, want: "being used"},
		"ForceNew":   {reason: "The provider replaces nothing.", args: []string{"Instance vm", "Instance vm forProvider: {machineType: e2-small}"}, want: "replacing"},
		"Name":       {reason: "It starts with a letter.", args: []string{"Network 1st"}, want: "cannot name"},
		"Label":      {reason: "It has no dots.", args: []string{"Instance vm forProvider: {labels: {a.b: c}}"}, want: "label"},
		"Reference":  {reason: "It is not modelled.", args: []string{"Firewall vm forProvider: {networkRef: {name: a}}"}, want: "networkRef"},
		"Families":   {reason: "A rule has one.", args: []string{`Firewall vm forProvider: {sourceRanges: [10.0.0.0/8, "::/0"]}`}, want: "mixes"},
		"NoSource":   {reason: "An empty list is dropped.", args: []string{"Firewall vm forProvider: {sourceRanges: []}"}, want: "needs a source"},
		"Gateway":    {reason: "Google has that address.", args: []string{nic("networkIp: 10.64.0.1")}, want: "not a usable"},
		"Collision":  {reason: "An address has one holder.", args: []string{"Instance vm", "Instance other"}, want: "being used"},
		"Unreserved": {reason: "A stand-in value is caught.", args: []string{nic("networkIp: 10.64.0.2, accessConfig: [{natIp: 192.0.2.1}]")}, want: "not found"},
		"Template":   {reason: "It would be evaluated.", args: []string{`Instance vm forProvider: {metadata: {a: "${upper(1)}"}}`}, want: "template"},
		"Observed":   {reason: "It is not created.", args: []string{"Network vm managementPolicies: [Observe]"}, want: "does not exist"},
		"Member":     {reason: "It must exist.", args: []string{"InstanceGroup g forProvider: {instances: [" + vm + "]}"}, want: "not found"},
		"MemberByID": {
			reason: "Only creation takes an id.",
			args:   []string{"Instance vm", "InstanceGroup first forProvider: {instances: [" + vm + "]}", "InstanceGroup g", "InstanceGroup g forProvider: {instances: [" + vm + "]}"},
			want:   "invalid instance URLs",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			c := New()
			var err error
			for _, text := range tc.args {
				if err != nil {
					t.Fatal(err)
				}
				if text, deleting := strings.CutPrefix(text, "-"); deleting {
					err = c.Delete(resource(t, text), nil)
				} else {
					_, err = c.Apply(resource(t, text), nil)
				}
			}
			if err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("%s\nGot %v, want %q", tc.reason, err, tc.want)
			}
		})
	}
}

func TestInstanceLife(t *testing.T) {
	c := New()
	apply := func(spec string) {
		t.Helper()
		if _, err := c.Apply(resource(t, "Instance vm "+spec), nil); err != nil {
			t.Fatal(err)
		}
	}
	const later = "initProvider: {machineType: e2-small, metadata: {user-data: second}}"
	apply("")
	first := c.Machines()[0]

	apply("{" + later + ", forProvider: {metadata: {a: b}}}")
	if m := c.Machines()[0]; string(m.UserData) != "first" || m.ID != first.ID {
		t.Errorf("initProvider was not ignored: %+v", m)
	}

	c.Stop("vm")
	apply(later)
	if len(c.Machines()) != 0 {
		t.Error("it started by itself")
	}
	apply("forProvider: {desiredStatus: RUNNING}")
	if m := c.Machines()[0]; m.ID != first.ID || m.PublicIPv4 == first.PublicIPv4 {
		t.Errorf("it must keep its id and lose its ephemeral address: %+v", m)
	}

	c.Destroy("vm")
	apply(later)
	if m := c.Machines()[0]; string(m.UserData) != "second" || m.ID == first.ID {
		t.Errorf("it was not created anew: %+v", m)
	}
}
