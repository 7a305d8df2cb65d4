package talos

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/constants"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

// owned are the settings that make a node this node of this cluster. A patch that
// changed one would lock the steps out, or break a cluster that runs.
var owned = []struct {
	name, instead string
	of            func(coreconfig.Provider) any
}{
	{"machine.type", "", func(c coreconfig.Provider) any { return c.Machine().Type() }},
	{"machine.token", "talos.secretsRef", func(c coreconfig.Provider) any { return c.RawV1Alpha1().MachineConfig.MachineToken }},
	{"machine.ca", "talos.secretsRef", func(c coreconfig.Provider) any { return c.RawV1Alpha1().MachineConfig.MachineCA }},
	{"the cluster's keys", "talos.secretsRef", func(c coreconfig.Provider) any {
		k := c.RawV1Alpha1().ClusterConfig
		return []any{
			k.ClusterID, k.ClusterSecret, k.BootstrapToken, k.ClusterCA, k.ClusterAggregatorCA, k.ClusterServiceAccount,
			k.ClusterSecretboxEncryptionSecret, k.ClusterAESCBCEncryptionSecret, c.Cluster().Etcd().CA(),
		}
	}},
	{"cluster.controlPlane", "api.internalHostname", func(c coreconfig.Provider) any {
		return []any{c.Cluster().Endpoint().String(), c.Cluster().LocalAPIServerPort()}
	}},
	{"cluster.network.podSubnets", "kubernetes.podCIDRs", func(c coreconfig.Provider) any { return c.Cluster().Network().PodCIDRs() }},
	{"cluster.network.serviceSubnets", "kubernetes.serviceCIDRs", func(c coreconfig.Provider) any { return c.Cluster().Network().ServiceCIDRs() }},
	{"cluster.network.dnsDomain", "kubernetes.dnsDomain", func(c coreconfig.Provider) any { return c.Cluster().Network().DNSDomain() }},
	{"the hostname", "pools[].servers[].name", func(c coreconfig.Provider) any {
		if h := c.NetworkHostnameConfig(); h != nil {
			return h.Hostname()
		}
		return ""
	}},
	{"the kubelet's hostname-override", "", func(c coreconfig.Provider) any { return c.Machine().Kubelet().ExtraArgs()["hostname-override"] }},
	{"machine.kubelet.registerWithFQDN", "", func(c coreconfig.Provider) any { return c.Machine().Kubelet().RegisterWithFQDN() }},
	{"machine.kubelet.skipNodeRegistration", "", func(c coreconfig.Provider) any { return c.Machine().Kubelet().SkipNodeRegistration() }},
}

// overreach lists what the patches change and must not.
func (g *Generator) overreach(base, cfg coreconfig.Provider) []string {
	var problems []string
	for _, setting := range owned {
		if reflect.DeepEqual(setting.of(base), setting.of(cfg)) {
			continue
		}
		problem := "a patch cannot change " + setting.name
		if setting.instead != "" {
			problem += " (see spec." + setting.instead + ")"
		}
		problems = append(problems, problem)
	}
	if was, is := base.Cluster().Network().CNI().Name(), cfg.Cluster().Network().CNI().Name(); was != is && is != constants.CustomCNI {
		problems = append(problems, "a patch cannot change cluster.network.cni.name, except to custom (see spec.addons.cni.type)")
	}
	if !base.Machine().Type().IsControlPlane() && slices.ContainsFunc(labelKeys(cfg), cluster.RestrictedLabel) {
		problems = append(problems, "a worker cannot give itself a label under kubernetes.io or k8s.io, and Kubernetes would then refuse all its labels; use a prefix of your own, or node.kubernetes.io")
	}
	// Another registry is fine, but rollouts go by the versions in the spec.
	c := g.Cluster
	pinned := func(name, image, setting string, versions ...string) {
		if v := imageVersion(image); versions[0] != (cluster.Version{}).String() && v != versions[0] && v != versions[len(versions)-1] {
			problems = append(problems, fmt.Sprintf("%s must have the tag %s, as spec.%s does", name, versions[0], setting))
		}
	}
	pinned("machine.install.image", cfg.Machine().Install().Image(), "talos.version", c.Talos.String())
	pinned("machine.kubelet.image", cfg.Machine().Kubelet().Image(), "kubernetes.version", c.Kubernetes.String(), c.Record.Kubelet)
	if base.Machine().Type().IsControlPlane() {
		pinned("cluster.apiServer.image", cfg.Cluster().APIServer().Image(), "kubernetes.version", c.Kubernetes.String())
	}
	return problems
}

// labelKeys lists the labels that a node gives itself, through Talos or the kubelet.
func labelKeys(cfg coreconfig.Provider) []string {
	keys := slices.Collect(maps.Keys(cfg.Machine().NodeLabels()))
	for label := range strings.SplitSeq(strings.Join(cfg.Machine().Kubelet().ExtraArgs()["node-labels"], ","), ",") {
		key, _, _ := strings.Cut(label, "=")
		keys = append(keys, strings.TrimSpace(key))
	}
	return keys
}
