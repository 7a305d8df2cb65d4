package machineconfig

import (
	"fmt"
	"net/netip"

	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/types/network"
	legacy "github.com/siderolabs/talos/pkg/machinery/config/types/v1alpha1"
	"github.com/siderolabs/talos/pkg/machinery/nethelpers"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// metadataRulePriority comes before the rules of Cilium and KubeSpan, and Linux's own tables.
const metadataRulePriority = 8

// hideFromPods keeps pods from a metadata service, which would give them the join tokens.
// A routing rule refuses their packets before they are masqueraded as the node's. The
// node itself, and pods on its network, still get through.
func (g *generator) hideFromPods(cfg *legacy.Config, service netip.Addr) ([]config.Document, error) {
	pods := g.Cluster.PodCIDRs[0]
	switch {
	case !service.IsValid():
		return nil, nil
	case g.Cluster.Contract.Minor >= 13:
		rule := network.NewRoutingRuleConfigV1Alpha1(metadataRulePriority)
		rule.RuleSrc, rule.RuleDst = network.Prefix{Prefix: pods}, network.Prefix{Prefix: netip.PrefixFrom(service, 32)}
		rule.RuleAction = nethelpers.RoutingRuleActionProhibit
		return []config.Document{rule}, nil
	}

	// Talos 1.12 has no document for it, so a static pod adds the same rule. The kubelet's image has the ip command.
	rule := fmt.Sprintf("priority %d from %s to %s prohibit", metadataRulePriority, pods, service)
	pod, err := object.From(corev1.Pod{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"},
		ObjectMeta: metav1.ObjectMeta{Name: "hide-metadata-service", Namespace: metav1.NamespaceSystem},
		Spec: corev1.PodSpec{
			HostNetwork: true, PriorityClassName: "system-node-critical", TerminationGracePeriodSeconds: new(int64(1)),
			Tolerations: []corev1.Toleration{{Operator: corev1.TolerationOpExists}},
			Containers: []corev1.Container{{
				Name: "rule", Image: cfg.MachineConfig.MachineKubelet.KubeletImage,
				Command:         []string{"sh", "-c", fmt.Sprintf("{ ip rule list priority %d | grep -q prohibit || ip rule add %s; } && exec sleep infinity", metadataRulePriority, rule)},
				SecurityContext: &corev1.SecurityContext{Capabilities: &corev1.Capabilities{Add: []corev1.Capability{"NET_ADMIN"}, Drop: []corev1.Capability{"ALL"}}},
			}},
		},
	})
	delete(pod, "status")
	cfg.MachineConfig.MachinePods = append(cfg.MachineConfig.MachinePods, legacy.Unstructured{Object: pod})
	return nil, err
}
