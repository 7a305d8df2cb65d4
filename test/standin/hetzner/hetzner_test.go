package hetzner_test

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
)

const (
	subnet = `{networkId: 4711, type: cloud, networkZone: eu-central, ipRange: 10.0.1.0/24}`
	boot   = `serverType: cx23, location: fsn1, image: "312345678"`
	place  = `network: [{networkId: 4711, ip: 10.0.1.5}]`
)

func resource(t *testing.T, kind, forProvider, initProvider string) *unstructured.Unstructured {
	t.Helper()
	mr := &unstructured.Unstructured{}
	text := `{kind: ` + kind + `, metadata: {name: a}, spec: {managementPolicies: [Observe, Create, Update, Delete], forProvider: ` + forProvider + `, initProvider: {` + initProvider + `}}}`
	if err := yaml.Unmarshal([]byte(text), &mr.Object); err != nil {
		t.Fatal(err)
	}
	return mr
}

func create(t *testing.T, c *hetzner.Cloud, mr *unstructured.Unstructured) *unstructured.Unstructured {
	t.Helper()
	status, err := c.Apply(mr, nil)
	if err != nil {
		t.Fatal(err)
	}
	mr.SetAnnotations(map[string]string{"crossplane.io/external-name": status.ExternalName})
	return mr
}

func TestServer(t *testing.T) {
	const free = `network: [{networkId: 4711, ip: 10.0.1.6}]`
	type args struct {
		forProvider, initProvider string

		// update applies them to the server that exists, and not to a second one.
		update bool
	}
	second := func(more string) args { return args{forProvider: `{name: b, ` + boot + ", " + more + "}"} }
	cases := map[string]struct {
		reason string
		args   args
		want   string
	}{
		"Second":       {"a sound one is created", second(free), ""},
		"InitProvider": {"initProvider is ignored", args{`{name: b}`, boot + ", " + free, false}, `"server_type" is required`},
		"Name":         {"a name is unique", args{`{name: a, ` + boot + ", " + free + "}", "", false}, "uniqueness_error"},
		"Address":      {"as is an address", second(place), "ip_not_available"},
		"NoSubnet":     {"it needs its subnet", second(`network: [{networkId: 4711, ip: 10.0.2.5}]`), "no_subnet_available"},
		"NoFirewall":   {"and its firewall", second(free + `, firewallIds: [1]`), "not_found"},
		"Architecture": {"the image fits the type", args{`{name: b, serverType: cax11, location: fsn1, image: "312345678", ` + free + "}", "", false}, "for arm"},
		"Template":     {"strings are templates", second(free + `, userData: "${a}"`), "template"},
		"Escaped":      {"unless they are escaped", second(free + `, userData: "$${a}"`), ""},
		"UserData":     {"32 KiB is the limit", second(free + ", userData: " + strings.Repeat("a", 32769)), "32769 bytes"},
		"ForceNew":     {"a change that would replace it sticks", args{`{name: a, userData: other, ` + boot + ", " + place + "}", "", true}, "prevent_destroy"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			c := hetzner.New()
			create(t, c, resource(t, "Subnet", subnet, ""))
			first := create(t, c, resource(t, "Server", `{name: a, `+boot+", "+place+"}", ""))
			mr := resource(t, "Server", tc.args.forProvider, tc.args.initProvider)
			if tc.args.update {
				mr.SetAnnotations(first.GetAnnotations())
			}
			if _, err := c.Apply(mr, nil); (err == nil) != (tc.want == "") || (err != nil && !strings.Contains(err.Error(), tc.want)) {
				t.Errorf("%s: want %q, got %v", tc.reason, tc.want, err)
			}
		})
	}
}

func TestSubnetInUse(t *testing.T) {
	c := hetzner.New()
	mr := create(t, c, resource(t, "Subnet", subnet, ""))
	create(t, c, resource(t, "Server", `{name: a, `+boot+", "+place+"}", ""))
	if err := c.Delete(mr, nil); err == nil {
		t.Error("a subnet with a server in it is deleted")
	}
	c.Destroy("a")
	if err := c.Delete(mr, nil); err != nil || len(c.Inventory()) > 0 {
		t.Errorf("an empty subnet is not deleted: %v, %v", err, c.Inventory())
	}
}
