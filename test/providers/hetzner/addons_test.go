package hetzner_test

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/functiontaloscluster/function-talos-cluster/internal/addon/workload"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	fake "github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
)

const bothAddons = `{addons: {cloudController: {enabled: true}, csi: {enabled: true}}}`

func TestAddons(t *testing.T) {
	mesh := func(controlPlanes string) change {
		return change{spec: `{controlPlane: {site: ` + controlPlanes + `},
			sites: [{name: eu, provider: hcloud, credentialsRef: {name: hcloud}, images: [{id: 312345678}]}, {name: far, provider: gcp}],
			pools: [{name: a, site: eu, count: 1, machineType: cx23, zones: [fsn1]}]}`}
	}
	type want struct {
		Controller, Controllers, CSI string
		Robot, DefaultClass          bool
	}
	cases := map[string]struct {
		reason, example string
		args            change
		want            want
	}{
		"OneNetwork": {"the controller does all but routes", withVIP, change{}, want{Controller: "1.35.0", CSI: "2.22.1", DefaultClass: true}},
		"Robot":      {"and knows the dedicated servers", withRobot, change{}, want{Controller: "1.35.0", CSI: "2.22.1", Robot: true, DefaultClass: true}},
		"Older":      {"versions follow Kubernetes", withVIP, change{spec: `{kubernetes: {version: 1.32.4}}`}, want{Controller: "1.30.1", CSI: "2.20.2", DefaultClass: true}},
		"Mesh":       {"it leaves Nodes to the Talos controller", cloudOnly, mesh("eu"), want{Controller: "1.35.0", Controllers: "service-lb-controller", CSI: "2.22.1", DefaultClass: true}},
		"Guest":      {"and Services to the control planes' cloud", cloudOnly, mesh("far"), want{CSI: "2.22.1"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, tc.example, change{spec: bothAddons}, tc.args).up()
			addons := r.facts("eu").Addons()
			csi := value(t, addons.CSI.Values)
			got := want{CSI: addons.CSI.Version, DefaultClass: csi.First("storageClasses").Bool("defaultStorageClass")}
			if addons.CloudController != nil {
				values := value(t, addons.CloudController.Values)
				got.Controller, got.Controllers, got.Robot = addons.CloudController.Version, values.Text("args", "controllers"), values.Bool("robot", "enabled")
				equal(t, "routes are off", "false", values.Text("env", "HCLOUD_NETWORK_ROUTES_ENABLED", "value"))
				equal(t, "Services have a subnet of their own", r.observed("service-subnet-eu").Text("spec", "forProvider", "ipRange"), values.Text("env", "HCLOUD_LOAD_BALANCERS_PRIVATE_SUBNET_IP_RANGE", "value"))
			}
			equal(t, tc.reason, tc.want, got)
			equal(t, "the driver stays on its cloud", fields{"talos.fn.crossplane.io/provider": "hcloud"}, csi.Map("node", "nodeSelector"))
			equal(t, "all that they need is there", false, r.waitsFor(addons.Needs))
		})
	}
}

func TestAddonCredentials(t *testing.T) {
	r := newRig(t, withRobot, change{spec: bothAddons}).up()
	awaited := map[string]bool{}
	for _, token := range []string{fake.Token, "rotated-token"} {
		r.credentials["token"] = token
		addons := r.facts("eu").Addons()
		secret := encodedObject(t, addons.Objects[0])
		equal(t, "the Secret", []string{token, r.observed("network-eu").Text("status", "atProvider", "id"), fake.RobotUser, fake.RobotPassword},
			[]string{string(secret.Data("token")), string(secret.Data("network")), string(secret.Data("robot-user")), string(secret.Data("robot-password"))})
		charts := fmt.Sprint(addons.CloudController, addons.CSI)
		equal(t, "a chart holds a credential", false, strings.Contains(charts, token) || strings.Contains(charts, fake.RobotPassword))

		key := value(t, addons.CloudController.Values).Text("env", "CREDENTIALS_REVISION", "valueFrom", "secretKeyRef", "key")
		equal(t, "the pods wait for a key that comes with this token", true, secret.Data(key) != nil && !awaited[key])
		awaited[key] = true
	}
}

func TestControllerWaitsForRenames(t *testing.T) {
	r := newRig(t, withRobot)
	r.phase = record.Joined
	name := func() string {
		server, _ := r.cloud.Robot.Server(1234567)
		return server.Name
	}
	r.up()
	equal(t, "nothing is renamed without the controller", "", name())

	r.xr = example(t, withRobot, change{spec: bothAddons})
	contains(t, "it would delete a Node whose name differs", fmt.Sprint(r.compose().facts("eu").Addons().Needs), r.one("robot-name-"+given).Name)
	r.up()
	equal(t, "the server has its node's name", r.node(given).Name, name())
}

// encodedObject is an addon's object as the sync step gets it.
func encodedObject(t *testing.T, o runtime.Object) object.Value {
	t.Helper()
	data, err := workload.Encode(o)
	if err != nil {
		t.Fatal(err)
	}
	return value(t, parse(t, string(data)))
}
