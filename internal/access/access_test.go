package access

import (
	"net/netip"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
)

func TestChooseServer(t *testing.T) {
	const old = "https://192.0.2.9:6443"
	public := provider.Endpoint{Public: []netip.Addr{netip.MustParseAddr("2001:db8::1")}}
	private := provider.Endpoint{Private: netip.MustParseAddr("10.0.0.5")}
	cases := map[string]struct {
		reason, spec string
		args         Access
		want         string
	}{
		"Hostname":     {reason: "A name comes before any address.", spec: `{api: {hostname: kube.example.org}}`, args: Access{api: provider.API{LoadBalancer: public}}, want: "https://kube.example.org:6443"},
		"LoadBalancer": {reason: "Its address outlasts a control plane.", args: Access{api: provider.API{LoadBalancer: public}}, want: "https://[2001:db8::1]:6443"},
		"Unreachable":  {reason: "A private address is of no use from outside.", args: Access{api: provider.API{VIP: private}}, want: "https://192.0.2.1:6443"},
		"Reachable": {
			reason: "It is if the network is routed.", spec: `{sites: [{name: eu, provider: hcloud, network: {reachable: true}}]}`,
			args: Access{api: provider.API{VIP: private}}, want: "https://10.0.0.5:6443",
		},
		"NotReady":   {reason: "The old address stays until the new one exists.", args: Access{observedServer: old, api: provider.API{LoadBalancer: public, Needs: []string{"balancer"}}}, want: old},
		"Unassigned": {reason: "And until it leads to a control plane.", args: Access{observedServer: old, api: provider.API{VIP: public, Unassigned: true}}, want: old},
		"Moves":      {reason: "Then the kubeconfig follows.", args: Access{observedServer: old, api: provider.API{VIP: public}}, want: "https://[2001:db8::1]:6443"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			plan, graph := stagetest.New(t, tc.spec).MustPlan(t), resource.Graph{}.WithFact(needEndpoint, true)
			if got, _ := tc.args.chooseServer(plan, []string{"192.0.2.1"}, graph); got != tc.want {
				t.Errorf("%s\nwant %s, got %s", tc.reason, tc.want, got)
			}
		})
	}
}
