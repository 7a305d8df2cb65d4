package scaleway_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin/scaleway"
)

// A project applies resources, in whose specs @name is the id of an earlier one.
type project struct {
	*testing.T
	*scaleway.Cloud

	objects map[string]*unstructured.Unstructured
}

func (p project) Get(_ schema.GroupKind, _, name string) *unstructured.Unstructured {
	return p.objects[name]
}

func (p project) id(name string) string {
	return p.objects[name].GetAnnotations()["crossplane.io/external-name"]
}

var reference = regexp.MustCompile(`@[a-z]+`)

func (p project) apply(name, kind, spec string) error {
	group, kind, _ := strings.Cut(kind, "/")
	spec = reference.ReplaceAllStringFunc(spec, func(ref string) string { return p.id(ref[1:]) })
	mr := &unstructured.Unstructured{}
	text := fmt.Sprintf("{apiVersion: %s.scaleway.m.upbound.io/v1alpha1, kind: %s, metadata: {name: %s}, spec: {managementPolicies: [Observe, Create, Update, Delete], %s}}", group, kind, name, spec)
	if err := yaml.Unmarshal([]byte(text), mr); err != nil {
		p.Fatal(err)
	}
	if was := p.objects[name]; was != nil {
		mr.SetAnnotations(was.GetAnnotations())
	}
	status, err := p.Apply(mr, p)
	if err == nil {
		mr.SetAnnotations(map[string]string{"crossplane.io/external-name": status.ExternalName})
		p.objects[name] = mr
	}
	return err
}

func (p project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// server applies one that leases an address, with further creation-only fields.
func (p project) server(name, creation string) error {
	return p.apply(name, "instance/Server", `forProvider: {name: `+name+`, zone: fr-par-1, securityGroupId: @group, privateNetwork: [{pnId: @network}]},
		initProvider: {type: DEV1-M, image: `+scaleway.ExampleImage+`, `+creation+`}`)
}

func start(t *testing.T) project {
	t.Helper()
	p := project{t, scaleway.New(), map[string]*unstructured.Unstructured{}}
	p.must(p.apply("vpc", "vpc/VPC", `forProvider: {region: fr-par}`))
	p.must(p.apply("network", "vpc/PrivateNetwork", `forProvider: {name: a, region: fr-par, vpcIdRef: {name: vpc}, ipv4Subnet: [{subnet: 10.0.0.0/27}]}`))
	p.must(p.apply("group", "instance/SecurityGroup", `forProvider: {zone: fr-par-1}`))
	p.must(p.apply("spread", "instance/PlacementGroup", `forProvider: {zone: fr-par-1}`))
	p.must(p.server("first", `placementGroupId: @spread`))
	return p
}

func TestRefusals(t *testing.T) {
	fill := func(count int, creation string) func(project) error {
		return func(p project) error {
			for i := range count - 1 {
				p.must(p.server(fmt.Sprint("s", i), creation))
			}
			return p.server("last", creation)
		}
	}
	cases := map[string]struct {
		reason string
		args   func(project) error
		want   string
	}{
		"ForceNew": {reason: "Upjet replaces nothing.", want: "prevent_destroy", args: func(p project) error {
			return p.apply("group", "instance/SecurityGroup", `forProvider: {zone: fr-par-2}`)
		}},
		"OtherZone": {reason: "A group is in one zone.", want: "not found in fr-par-2", args: func(p project) error {
			return p.apply("b", "instance/Server", `forProvider: {name: b, zone: fr-par-2, securityGroupId: @group}`)
		}},
		"LeasedFirst": {reason: "A lease takes what is not booked.", want: "already in use", args: func(p project) error {
			return p.apply("ip", "ipam/IP", `forProvider: {region: fr-par, address: 10.0.0.29, source: [{privateNetworkId: @network}]}`)
		}},
		"BareServerID": {reason: "It is read back with its zone.", want: "lacks its zone", args: func(p project) error {
			return p.apply("nic", "instance/PrivateNIC", `forProvider: {zone: fr-par-1, privateNetworkId: @network, serverId: `+strings.TrimPrefix(p.id("first"), "fr-par-1/")+`}`)
		}},
		"Template":     {reason: "Strings are Terraform's templates.", want: "template", args: func(p project) error { return p.server("b", `userData: {cloud-init: "${HOME}"}`) }},
		"UserData":     {reason: "It has a limit.", want: "over the limit", args: func(p project) error { return p.server("b", `userData: {cloud-init: `+strings.Repeat("x", 127999)+`}`) }},
		"FullGroup":    {reason: "A placement group has 20 servers.", want: "at most 20", args: fill(20, `placementGroupId: @spread`)},
		"FullNetwork":  {reason: "A /27 has 28 addresses.", want: "no free address", args: fill(28, "")},
		"NetworkInUse": {reason: "Servers go first.", want: "still attached", args: func(p project) error { return p.Delete(p.objects["network"], p) }},
		"GroupInUse":   {reason: "Servers go first.", want: "still uses it", args: func(p project) error { return p.Delete(p.objects["group"], p) }},
		"StaleRef": {reason: "A reference resolves once.", want: "not found", args: func(p project) error {
			const server = `forProvider: {name: b, zone: fr-par-1, type: DEV1-M, image: ` + scaleway.ExampleImage + `, securityGroupId: @group, ipIdRef: {name: ip}}`
			p.must(p.apply("ip", "instance/IP", `forProvider: {zone: fr-par-1, type: routed_ipv4}`))
			p.must(p.apply("b", "instance/Server", server))
			p.must(p.Delete(p.objects["ip"], p))
			p.must(p.apply("ip", "instance/IP", `forProvider: {zone: fr-par-1, type: routed_ipv4}`))
			return p.apply("b", "instance/Server", server)
		}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if err := tc.args(start(t)); err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("%s\nwant an error with %q, got %v", tc.reason, tc.want, err)
			}
		})
	}
}

func TestInitProviderCountsOnlyAtCreation(t *testing.T) {
	p := start(t)
	p.must(p.apply("ip", "instance/IP", `forProvider: {zone: fr-par-1, type: routed_ipv4}`))
	p.must(p.server("second", `ipId: @ip, userData: {cloud-init: "$${a}"}`))
	id := p.id("second")

	const later = `ipId: @ip, userData: {cloud-init: later}`
	p.must(p.server("second", later))
	if m := p.Machines()[0]; m.ID != id || string(m.UserData) != "${a}" {
		t.Errorf("after a change the server is %s, with %q", m.ID, m.UserData)
	}
	if !p.Destroy("second") {
		t.Fatal("there is no server to destroy")
	}
	p.must(p.server("second", later))
	if m := p.Machines()[0]; m.ID == id || string(m.UserData) != "later" {
		t.Errorf("created anew the server is %s, with %q", m.ID, m.UserData)
	}
}
