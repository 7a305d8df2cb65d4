package addon

import (
	"github.com/siderolabs/talos/pkg/machinery/constants"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/workload"
)

const (
	ciliumName       = "cilium"
	ciliumRepository = "https://helm.cilium.io"
)

// ciliumVersion moves by at most one minor version for each of Kubernetes, which is
// all that Cilium can upgrade by.
func ciliumVersion(kubernetes cluster.Version) string {
	switch {
	case kubernetes.Minor <= 31:
		return "1.18.17"
	case kubernetes.Minor <= 35:
		return "1.19.11"
	}
	return "1.20.5"
}

func cilium(c *cluster.Cluster, mtu int, apiServer cluster.Version) provider.Chart {
	if c.UsesKubeSpan() {
		mtu -= cluster.KubeSpanOverhead
	}
	dualStack := len(c.PodCIDRs) > 1
	return provider.Chart{
		Name: ciliumName, Repository: ciliumRepository, Chart: ciliumName, Version: ciliumVersion(apiServer), Namespace: workload.Namespace,
		Values: map[string]any{
			"routingMode":    "tunnel",
			"tunnelProtocol": "vxlan",
			// That of the path below the tunnel: Cilium takes its own headers off.
			"MTU":  mtu,
			"ipam": map[string]any{"mode": "kubernetes"},
			"ipv6": map[string]any{"enabled": dualStack},
			"k8s":  map[string]any{"requireIPv4PodCIDR": true, "requireIPv6PodCIDR": dualStack},

			"kubeProxyReplacement": true,
			"k8sServiceHost":       "127.0.0.1",
			"k8sServicePort":       constants.DefaultKubePrismPort,

			// BPF host routing would bypass both the host's DNS cache and KubeSpan's rules.
			"bpf": map[string]any{"hostLegacyRouting": true},

			// Talos mounts the cgroups itself, and lets no pod have SYS_MODULE.
			"cgroup": map[string]any{"autoMount": map[string]any{"enabled": false}, "hostRoot": "/sys/fs/cgroup"},
			"securityContext": map[string]any{"capabilities": map[string]any{
				"ciliumAgent":      []string{"CHOWN", "KILL", "NET_ADMIN", "NET_RAW", "IPC_LOCK", "SYS_ADMIN", "SYS_RESOURCE", "DAC_OVERRIDE", "FOWNER", "SETGID", "SETUID"},
				"cleanCiliumState": []string{"NET_ADMIN", "SYS_ADMIN", "SYS_RESOURCE"},
			}},

			// A new MTU reaches an agent only when it restarts.
			"rollOutCiliumPods": true,
			"operator": map[string]any{
				"rollOutPods": true,
				// Two never share a node.
				"replicas": min(2, c.ControlPlane().Count),
				// Not every taint, or a drain would put it back on the same node.
				"tolerations": workload.TolerationValues(append(
					workload.Tolerate(workload.LabelControlPlane, corev1.TaintNodeNotReady, "node.cloudprovider.kubernetes.io/uninitialized", "node.cilium.io/agent-not-ready"),
					c.ControlPlane().Tolerations()...)),
			},
		},
	}
}

// checkCilium looks for values that would cut pods off. Those that a machine config
// patch can make good are only warned of.
func checkCilium(path *field.Path, values object.Value) (found cluster.Findings) {
	is := func(want bool, text string, path ...string) bool {
		v := values.Get(path...).Any()
		return v == want || v == text
	}
	if is(true, "true", "bpf", "masquerade") && is(false, "false", "bpf", "hostLegacyRouting") {
		found.Warn("%s: with bpf.masquerade and without bpf.hostLegacyRouting, pods resolve no outside name unless a patch turns machine.features.hostDNS.forwardKubeDNSToHost off", path)
	}
	if is(false, "false", "kubeProxyReplacement") {
		found.Warn("%s: without kubeProxyReplacement, no Service works unless a patch turns cluster.proxy.disabled off", path)
	}
	if mode := values.Text("routingMode"); mode != "" && mode != "tunnel" {
		found.Refuse(field.Invalid(path.Child("routingMode"), mode, "no network of the cluster has routes to the pods, so their traffic must be tunnelled; remove it"))
	}
	return found
}
