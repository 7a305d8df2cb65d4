package hetzner_test

import (
	"compress/gzip"
	"encoding/base64"
	"io"
	"strings"
	"testing"

	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/validation"

	"github.com/functiontaloscluster/function-talos-cluster/internal/machineconfig"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/hetzner"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
)

func TestUserData(t *testing.T) {
	userData := hetzner.Cloud{}.UserData()
	cases := map[string]struct {
		reason, config string
		plain          bool
	}{
		"Fits":       {"what just fits stays as it is", strings.Repeat("ä", 32768/2), true},
		"TooLong":    {"one byte more is gzipped", strings.Repeat("a", 32769), false},
		"Template":   {"Terraform would evaluate this", "a: ${b}", false},
		"Directive":  {"and this", "a: '%{if}'", false},
		"Decomposed": {"and would compose this accent", "a: e\u0301", false},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := userData.Encode([]byte(tc.config))
			if providertest.Equal(t, tc.reason, tc.plain, got == tc.config); tc.plain {
				return
			}
			packed, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(got)))
			if err != nil {
				t.Fatal(err)
			}
			unpacked, err := io.ReadAll(packed)
			providertest.Equal(t, "Talos reads the same config", true, err == nil && string(unpacked) == tc.config)
		})
	}
}

func TestPlacementGroups(t *testing.T) {
	f := fixture(cloudOnly)
	var got []string
	for _, r := range f.Composed(f.Input(t, change{Pool: `{count: 21}`}), "placement-general") {
		got = append(got, r.Name)
	}
	providertest.Equal(t, "one for every ten", []string{"placement-general-1", "placement-general-2", "placement-general-3"}, got)
}

func TestBoot(t *testing.T) {
	in := fixture(cloudOnly).Input(t, change{
		Spec:         `{api: {loadBalancer: {public: false}, vip: {enabled: true}}}`,
		Site:         `{credentialsRef: {name: hcloud}, network: {reachable: true, natGateway: 10.0.0.2, routes: [{destination: 172.16.0.0/24, gateway: 10.0.1.2}]}}`,
		ControlPlane: providertest.NoPublicIP, Pool: providertest.NoPublicIP,
	})
	docs := hetzner.Cloud{}.Facts(in).Config(in.Plan.ControlPlanes()[0]).Boot
	for _, doc := range docs {
		if v, ok := doc.(config.Validator); ok {
			if _, err := v.Validate(nil, validation.WithStrict()); err != nil {
				t.Errorf("%s is invalid: %v", doc.Kind(), err)
			}
		}
	}
	boot, err := machineconfig.Encode(docs)
	if err != nil {
		t.Fatal(err)
	}
	providertest.Contains(t, "a private node has its way back in maintenance mode", string(boot), "172.16.0.0/24")
	providertest.Equal(t, "and no token", false, strings.Contains(string(boot), in.Credentials["eu"]["token"]))
}
