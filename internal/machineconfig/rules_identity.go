package machineconfig

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/constants"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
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
	{"the labels under " + v1alpha1.Group, "", func(c coreconfig.Provider) any {
		labels := c.Machine().NodeLabels()
		return []string{labels[v1alpha1.LabelPool], labels[provider.LabelProvider]}
	}},
	{"the API server's secure-port", "", func(c coreconfig.Provider) any {
		return flagUnlessDefault(c, c.Cluster().APIServer().ExtraArgs()["secure-port"], strconv.Itoa(cluster.KubernetesPort))
	}},
	{"the controller manager's cluster-cidr", "kubernetes.podCIDRs", func(c coreconfig.Provider) any {
		return flagUnlessDefault(c, c.Cluster().ControllerManager().ExtraArgs()["cluster-cidr"], c.Cluster().Network().PodCIDRs()...)
	}},
	{"the service-cluster-ip-range flag", "kubernetes.serviceCIDRs", func(c coreconfig.Provider) any {
		const flag = "service-cluster-ip-range"
		k := c.Cluster()
		return flagUnlessDefault(c, k.APIServer().ExtraArgs()[flag], k.Network().ServiceCIDRs()...) +
			flagUnlessDefault(c, k.ControllerManager().ExtraArgs()[flag], k.Network().ServiceCIDRs()...)
	}},
}

// flagUnlessDefault is the value of a control plane's flag, or empty if Talos would set the same.
func flagUnlessDefault(c coreconfig.Provider, values []string, fallback ...string) string {
	if value := strings.Join(values, ","); c.Machine().Type().IsControlPlane() && value != strings.Join(fallback, ",") {
		return value
	}
	return ""
}

func changedIdentity(s *subject) []string {
	if s.cfg == s.base {
		return nil
	}
	var problems []string
	for _, setting := range owned {
		if reflect.DeepEqual(setting.of(s.base), setting.of(s.cfg)) {
			continue
		}
		problem := "a patch cannot change " + setting.name
		if setting.instead != "" {
			problem += " (see spec." + setting.instead + ")"
		}
		problems = append(problems, problem)
	}
	// A Node's provider id cannot be changed once it is set.
	was, is := s.base.Machine().Kubelet().ExtraArgs()["provider-id"], s.cfg.Machine().Kubelet().ExtraArgs()["provider-id"]
	return append(problems, when(len(was) > 0 && !slices.Equal(was, is), "a patch cannot change the kubelet's provider-id")...)
}

// otherImageTags allows another registry, but rollouts go by the versions in the spec.
func otherImageTags(s *subject) []string {
	var problems []string
	pinned := func(name, image, setting string, versions ...string) {
		if versions[0] != (cluster.Version{}).String() && !slices.Contains(versions, imageVersion(image)) {
			problems = append(problems, fmt.Sprintf("%s must have the tag %s, as spec.%s does", name, versions[0], setting))
		}
	}
	c, k := s.Cluster, s.cfg.Cluster()
	pinned("machine.install.image", s.cfg.Machine().Install().Image(), "talos.version", c.Talos.String())
	pinned("machine.kubelet.image", s.cfg.Machine().Kubelet().Image(), "kubernetes.version", c.Kubernetes.String(), c.Kubelet)
	if s.isControlPlane() {
		pinned("cluster.apiServer.image", k.APIServer().Image(), "kubernetes.version", c.Kubernetes.String())
		pinned("cluster.controllerManager.image", k.ControllerManager().Image(), "kubernetes.version", c.Kubernetes.String())
		pinned("cluster.scheduler.image", k.Scheduler().Image(), "kubernetes.version", c.Kubernetes.String())
	}
	return problems
}

func changedCNI(s *subject) []string {
	was, is := s.base.Cluster().Network().CNI().Name(), s.cfg.Cluster().Network().CNI().Name()
	if is == constants.CustomCNI {
		return when(s.Cluster.CNI == v1alpha1.Cilium, "cluster.network.cni.name: custom would run a second pod network beside Cilium; "+
			"set spec.addons.cni.type to None, or list the URLs in cluster.extraManifests")
	}
	return when(was != is, "a patch cannot change cluster.network.cni.name, except to custom (see spec.addons.cni.type)")
}
