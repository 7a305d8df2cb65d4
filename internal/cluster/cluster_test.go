package cluster_test

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
)

var fixture = providertest.Fixture{Example: "hcloud", Providers: provider.Set{stagetest.Cloud("hcloud")}}

func TestBuildDefaults(t *testing.T) {
	type want struct {
		Pods, Services, Site, TalosSources string
		Contract, CNI, Delivery            string
		LoadBalancer, VIP                  cluster.Exposure
	}
	defaults := func(edit func(*want)) want {
		w := want{
			Pods: "[10.244.0.0/14]", Services: "[10.96.0.0/12]", Site: "10.0.0.0/24", TalosSources: "[203.0.113.0/24]",
			Contract: "v1.13", CNI: v1alpha1.Flannel, Delivery: v1alpha1.Push, LoadBalancer: cluster.Exposure{Enabled: true, Public: true},
		}
		edit(&w)
		return w
	}
	type args struct {
		edit     providertest.Edit
		previous record.Cluster
	}
	cases := map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Example": {reason: "Steps may come from where the API's clients do.", want: defaults(func(*want) {})},
		"OpenAPI": {
			reason: "The Talos API does not inherit a range that is the whole internet.",
			args:   args{edit: providertest.Edit{Spec: `api: {allowedCIDRs: [203.0.113.0/24, 0.0.0.0/0]}`}}, want: defaults(func(*want) {}),
		},
		"PodsInTheWay": {
			reason: "A site takes the first range that is free.",
			args:   args{edit: providertest.Edit{Spec: `kubernetes: {podCIDRs: [10.0.0.0/16]}`}}, want: defaults(func(w *want) { w.Pods, w.Site = "[10.0.0.0/16]", "10.1.0.0/24" }),
		},
		"PrivateWorkers": {
			reason: "A worker that no step can reach gets its config as user data.",
			args:   args{edit: providertest.Edit{Pool: `publicIP: {ipv4: false}`}}, want: defaults(func(w *want) { w.Delivery = v1alpha1.UserData }),
		},
		"VIP": {
			reason: "A VIP is private unless the spec says otherwise.",
			args:   args{edit: providertest.Edit{Spec: `api: {vip: {enabled: true}}`}}, want: defaults(func(w *want) { w.VIP.Enabled = true }),
		},
		"Recorded": {
			reason: "What the record has goes before a default.",
			args: args{previous: record.Cluster{
				Contract: "v1.12", Immutables: map[string]string{"kubernetes.podCIDRs": "10.8.0.0/16"},
				Sites: map[string]record.Site{"eu": {CIDR: netip.MustParsePrefix("10.7.0.0/24")}},
			}},
			want: defaults(func(w *want) { w.Contract, w.Pods, w.Site = "v1.12", "[10.8.0.0/16]", "10.7.0.0/24" }),
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			plan, found := fixture.Plan(t, tc.args.previous, tc.args.edit)
			c := plan.Cluster
			general := c.Pools[slices.IndexFunc(c.Pools, func(p *cluster.Pool) bool { return p.Name == "general" })]
			providertest.Equal(t, "errors", nil, found.Errors)
			providertest.Equal(t, tc.reason, tc.want, want{
				Pods: fmt.Sprint(c.PodCIDRs), Services: fmt.Sprint(c.ServiceCIDRs), Site: c.Sites[0].CIDR.String(), TalosSources: fmt.Sprint(c.TalosSources),
				Contract: c.Contract.Series(), CNI: c.CNI, Delivery: general.Shape.Delivery, LoadBalancer: c.API.LoadBalancer, VIP: c.API.VIP,
			})
		})
	}
}

func TestCheckUpgrade(t *testing.T) {
	const talos, kubernetes, contract = "spec.talos.version", "spec.kubernetes.version", "spec.talos.configContract"
	// The first three are what the spec asks for, and the rest what the nodes run.
	type args struct{ talos, kubernetes, contract, oldestTalos, newestTalos, kubelet, apiServer string }
	cases := map[string]struct {
		reason string
		args   args
		want   []string
	}{
		"NoNodes":         {"A new cluster may have any versions.", args{talos: "1.13.9", kubernetes: "1.34.1", contract: "1.13.0"}, nil},
		"OneMinor":        {"Both may rise by one minor version.", args{"1.13.9", "1.35.0", "1.12.0", "1.12.6", "1.12.6", "1.34.1", "1.34.1"}, nil},
		"PatchBack":       {"A patch release can be undone.", args{"1.13.2", "1.34.0", "1.13.0", "1.13.9", "1.13.9", "1.34.1", "1.34.1"}, nil},
		"Skipped":         {"Neither may skip one.", args{"1.14.0", "1.36.0", "1.12.0", "1.12.6", "1.12.6", "1.34.1", "1.34.1"}, []string{talos, kubernetes}},
		"Back":            {"Neither may go back one.", args{"1.12.6", "1.33.0", "1.12.0", "1.13.9", "1.13.9", "1.33.0", "1.34.1"}, []string{talos, kubernetes}},
		"APIServerAhead":  {"Kubelets must follow an API server that has the version.", args{"1.13.9", "1.36.0", "1.13.0", "1.13.9", "1.13.9", "1.34.1", "1.36.0"}, nil},
		"ContractTooSoon": {"Every node must be able to read the config.", args{"1.13.9", "1.34.1", "1.13.0", "1.12.6", "1.13.9", "1.34.1", "1.34.1"}, []string{contract}},
		"OldEtcd":         {"The etcd of Talos 1.13.0 cannot be upgraded to that of 1.14.", args{"1.14.0", "1.34.1", "1.13.0", "1.13.0", "1.13.9", "1.34.1", "1.34.1"}, []string{talos}},
		"OldEtcdUnderWay": {"Once a control plane has 1.14, the only way is forward.", args{"1.14.0", "1.34.1", "1.13.0", "1.13.0", "1.14.0", "1.34.1", "1.34.1"}, nil},
		"OldKubelet":      {"The new Talos must support the kubelets that still run.", args{"1.14.0", "1.32.0", "1.13.0", "1.13.9", "1.13.9", "1.31.0", "1.31.0"}, []string{talos}},
	}
	version := func(text string) cluster.Version {
		v, _ := cluster.ParseVersion(text)
		return v
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			a := tc.args
			c := cluster.Cluster{Spec: &v1alpha1.Spec{}, Talos: version(a.talos), Kubernetes: version(a.kubernetes), Contract: version(a.contract)}
			var got []string
			for _, err := range c.CheckUpgrade(cluster.RunningVersions{
				OldestTalos: version(a.oldestTalos), OldestControlPlaneTalos: version(a.oldestTalos), NewestControlPlaneTalos: version(a.newestTalos),
				OldestKubelet: version(a.kubelet), NewestAPIServer: version(a.apiServer),
			}) {
				got = append(got, err.Field)
			}
			providertest.Equal(t, tc.reason, tc.want, got)
		})
	}
}

func TestFirewallRules(t *testing.T) {
	const (
		rule     = `firewallRules: [{name: a, ports: [80], cidrs: [0.0.0.0/0]}]`
		egress   = `firewallRules: [{name: a, direction: Egress, ports: [25], cidrs: [0.0.0.0/0]}]`
		userData = `configDelivery: UserData`
	)
	type args struct {
		edit  providertest.Edit
		pool  string
		inUse cluster.PortsInUse
	}
	cases := map[string]struct {
		reason string
		args   args
		want   string
	}{
		"ControlPlane": {"Both APIs are open to their sources.", args{pool: cluster.ControlPlanePool}, "kubernetes-api talos-api"},
		"Pushed":       {"A step dials a worker to give it its config.", args{pool: "general"}, "talos-api"},
		"UserData":     {"No step dials this one.", args{edit: providertest.Edit{Pool: userData}, pool: "general"}, ""},
		"StillInUse":   {"A port stays open while a node needs it.", args{providertest.Edit{Pool: userData}, "general", cluster.PortsInUse{TalosAPI: true, KubeSpan: true}}, "talos-api kubespan"},
		"Scopes":       {"The cluster's rules come first, and the pool's last.", args{edit: providertest.Edit{Spec: rule, Site: rule, Pool: rule}, pool: "general"}, "talos-api cluster-a site-a pool-a"},
		"Egress":       {"An Egress rule leaves open what a node cannot do without.", args{edit: providertest.Edit{Pool: egress}, pool: "general"}, "talos-api out-dns-tcp out-dns-udp out-ntp out-nts out-https pool-a"},
		"OtherPool":    {"A pool's rules are its own.", args{edit: providertest.Edit{Pool: egress}, pool: "arm"}, "talos-api"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			c := fixture.Input(t, tc.args.edit).Cluster
			var got []string
			for _, r := range c.FirewallRules(c.Pools[slices.IndexFunc(c.Pools, func(p *cluster.Pool) bool { return p.Name == tc.args.pool })], tc.args.inUse) {
				got = append(got, r.Name)
			}
			providertest.Equal(t, tc.reason, tc.want, strings.Join(got, " "))
		})
	}
}
