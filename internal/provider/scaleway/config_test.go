package scaleway_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/container"
	"github.com/siderolabs/talos/pkg/machinery/config/encoder"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/scaleway"
)

type cloudMode struct{}

func (cloudMode) String() string        { return "cloud" }
func (cloudMode) RequiresInstall() bool { return false }
func (cloudMode) InContainer() bool     { return false }

// documents validates a partial config, and returns what Talos would read.
func documents(t *testing.T, docs []config.Document) []map[string]any {
	t.Helper()
	if len(docs) == 0 {
		return nil
	}
	c, err := container.New(docs...)
	if err != nil {
		t.Fatal(err)
	}
	if warnings, err := c.Validate(cloudMode{}); err != nil || len(warnings) > 0 {
		t.Fatalf("Talos objects: %v %v", err, warnings)
	}
	text, err := c.EncodeString(encoder.WithComments(encoder.CommentsDisabled))
	if err != nil {
		t.Fatal(err)
	}
	var out []map[string]any
	for doc := range strings.SplitSeq(text, "\n---\n") {
		out = append(out, providertest.Parse(t, doc))
		delete(out[len(out)-1], "apiVersion")
	}
	return out
}

func TestLinks(t *testing.T) {
	const (
		public  = `{kind: DHCPv4Config, name: eth0, ignoreHostname: true}`
		private = `{kind: DHCPv4Config, name: eth1, ignoreHostname: true, routeMetric: 2048}`
		link    = `{kind: LinkConfig, name: eth1, mtu: 1500}`
		ipv4    = `network: {ipFamilies: [IPv4]}`
	)
	type args struct {
		change change
		server string
	}
	type want struct{ documents, boot []string }
	cases := map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Worker": {
			reason: "The private link never takes the default route or the hostname, and a worker has no VIP.",
			args:   args{change{Site: ipv4, Spec: `api: {vip: {enabled: true}}`}, "server-general-1"},
			want:   want{documents: []string{public, private, link}},
		},
		"ControlPlane": {
			reason: "The VIP, routes and IPv6 are on the private link.",
			args:   args{change{Site: `network: {routes: [{destination: 192.168.0.0/24}, {destination: 192.168.1.0/24, gateway: 172.16.0.9}]}`, Spec: `api: {vip: {enabled: true}}`}, "server-control-plane-1"},
			want: want{documents: []string{
				public, private,
				`{kind: LinkConfig, name: eth1, mtu: 1500, routes: [{destination: 192.168.0.0/24, gateway: 172.16.0.1, metric: 512}, {destination: 192.168.1.0/24, gateway: 172.16.0.9, metric: 512}]}`,
				`{kind: DHCPv6Config, name: eth1, ignoreHostname: true, routeMetric: 4096}`,
				`{kind: Layer2VIPConfig, name: 172.16.3.253, link: eth1}`,
			}},
		},
		"BesideAGateway": {
			reason: "Its default route would silence the public address in maintenance mode.",
			args:   args{change{Site: `{` + ipv4 + `, scaleway: {publicGateway: {enabled: true}}}`}, "server-control-plane-1"},
			want:   want{[]string{public, private, link}, []string{public, private, link}},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			in := fixture.Input(t, tc.args.change)
			got := scaleway.Provider{}.Facts(in).Config(fixture.One(t, in, tc.args.server).Node)
			check := func(what string, texts []string, docs []config.Document) {
				var want []map[string]any
				for _, text := range texts {
					want = append(want, providertest.Parse(t, text))
				}
				if diff := cmp.Diff(want, documents(t, docs)); diff != "" {
					t.Errorf("%s\n%s: -want, +got:\n%s", tc.reason, what, diff)
				}
			}
			check("documents", tc.want.documents, got.Documents)
			check("boot", tc.want.boot, got.Boot)
		})
	}
}
