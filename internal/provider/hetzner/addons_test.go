package hetzner_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/hetzner"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
)

func TestAddons(t *testing.T) {
	kubeSpan := func(controlPlanes string) change {
		return change{Spec: `{controlPlane: {site: ` + controlPlanes + `},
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
		"Older":      {"versions follow Kubernetes", withVIP, change{Spec: `{kubernetes: {version: 1.32.4}}`}, want{Controller: "1.30.1", CSI: "2.20.2", DefaultClass: true}},
		"KubeSpan":   {"it leaves Nodes to the Talos controller", cloudOnly, kubeSpan("eu"), want{Controller: "1.35.0", Controllers: "service-lb-controller", CSI: "2.22.1", DefaultClass: true}},
		"Guest":      {"and Services to the control planes' cloud", cloudOnly, kubeSpan("far"), want{CSI: "2.22.1"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			f := fixture(tc.example)
			in := f.Input(t, change{Spec: providertest.BothAddons}, tc.args)
			addons := hetzner.Cloud{}.Facts(in).Addons()
			csi := providertest.Value(t, addons.CSI.Values)
			got := want{CSI: addons.CSI.Version, DefaultClass: csi.First("storageClasses").Bool("defaultStorageClass")}
			if addons.CloudController != nil {
				values := providertest.Value(t, addons.CloudController.Values)
				got.Controller, got.Controllers, got.Robot = addons.CloudController.Version, values.Text("args", "controllers"), values.Bool("robot", "enabled")
				providertest.Equal(t, "routes are off", "false", values.Text("env", "HCLOUD_NETWORK_ROUTES_ENABLED", "value"))
				providertest.Equal(t, "Services have a subnet of their own", providertest.Value(t, f.One(t, in, "service-subnet-eu").Object).Text("spec", "forProvider", "ipRange"), values.Text("env", "HCLOUD_LOAD_BALANCERS_PRIVATE_SUBNET_IP_RANGE", "value"))
			}
			providertest.Equal(t, tc.reason, tc.want, got)
			providertest.Equal(t, "the driver stays on its cloud", map[string]any{"talos.fn.crossplane.io/provider": "hcloud"}, csi.Map("node", "nodeSelector"))
			for _, need := range addons.Needs {
				isCredentials := slices.ContainsFunc(in.Cluster.Sites, func(s *cluster.Site) bool { return need == provider.CredentialsOf(s) })
				providertest.Equal(t, need+" is a need that can be met", true, isCredentials || len(f.Composed(in, need)) > 0)
			}
		})
	}
}

func TestAddonCredentials(t *testing.T) {
	in := fixture(withRobot).Input(t, change{Spec: providertest.BothAddons})
	in.Observed["network-eu"] = providertest.Available(t, `{id: "4711"}`)
	awaited := map[string]bool{}
	for _, token := range []string{"first-token", "rotated-token"} {
		in.Credentials["eu"]["token"] = token
		addons := hetzner.Cloud{}.Facts(in).Addons()
		secret := providertest.AddonObject(t, addons.Objects[0])
		providertest.Equal(t, "the Secret", []string{token, "4711", "the-user", "the-password"},
			[]string{string(secret.Data("token")), string(secret.Data("network")), string(secret.Data("robot-user")), string(secret.Data("robot-password"))})
		charts := fmt.Sprint(addons.CloudController, addons.CSI)
		providertest.Equal(t, "a chart holds a credential", false, strings.Contains(charts, token) || strings.Contains(charts, "the-password"))

		key := providertest.Value(t, addons.CloudController.Values).Text("env", "CREDENTIALS_REVISION", "valueFrom", "secretKeyRef", "key")
		providertest.Equal(t, "the pods wait for a key that comes with this token", true, secret.Data(key) != nil && !awaited[key])
		awaited[key] = true
	}
}
