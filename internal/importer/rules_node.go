package importer

import (
	"slices"
	"strings"

	"github.com/siderolabs/talos/pkg/machinery/constants"
	"go.yaml.in/yaml/v4"
	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// oneNodeLabels tell one server from another. The first is the hcloud-k8s module's.
var oneNodeLabels = []string{
	"nodeid", corev1.LabelHostname, corev1.LabelArchStable, corev1.LabelInstanceType, corev1.LabelInstanceTypeStable,
	corev1.LabelTopologyZone, corev1.LabelTopologyRegion, corev1.LabelFailureDomainBetaZone, corev1.LabelFailureDomainBetaRegion,
}

// isAboutOneNode judges a label or an annotation.
func (c *converter) isAboutOneNode(key, value string) bool {
	hostname := c.old.parsed.NetworkHostnameConfig()
	isName := value != "" && hostname != nil && value == hostname.Hostname()
	return isName || isAddress(value) || slices.Contains(oneNodeLabels, key) || strings.HasPrefix(key, v1alpha1.Group+"/")
}

// metadata keeps a label or an annotation for the new control planes.
func (c *converter) metadata(s setting, field string, into *map[string]string) {
	switch key, value := s.key(), scalar(s.value); {
	case c.isAboutOneNode(key, value):
		c.record(s, Dropped, oneNode)
	case mayHoldSecret(s.path, s.value):
		c.keepSecret(controlPlanes, s)
	default:
		if *into == nil {
			*into = map[string]string{}
		}
		(*into)[key] = value
		c.record(s, InSpec, "spec.controlPlane."+field)
	}
}

func (c *converter) label(s setting) {
	switch excludes := s.key() == constants.LabelExcludeFromExternalLB; {
	case excludes && c.hasWorkers() && scalar(s.value) == "":
		c.record(s, Generated, "")
	case excludes && !c.hasWorkers() && !c.old.parsed.Cluster().ScheduleOnControlPlanes():
		c.record(s, Dropped, noWorkers)
	case excludes:
		// In a cluster without pools, the function takes this label out of nodeLabels.
		c.patch(controlPlanes, s)
	default:
		c.metadata(s, "nodeLabels", &c.spec.ControlPlane.NodeLabels)
	}
}

func (c *converter) annotation(s setting) {
	c.metadata(s, "nodeAnnotations", &c.spec.ControlPlane.NodeAnnotations)
}

// flagItems returns the items of a flag that takes a list with commas.
func flagItems(value *yaml.Node) []string {
	return trimmed(strings.Split(strings.Join(texts(value), ","), ","))
}

func (c *converter) labelsFlag(s setting) {
	all := flagItems(s.value)
	kept := slices.DeleteFunc(slices.Clone(all), func(label string) bool {
		key, value, _ := strings.Cut(label, "=")
		return c.isAboutOneNode(key, value)
	})
	if len(kept) > 0 {
		c.keep(controlPlanes, s.with(textNode(strings.Join(kept, ","))))
	}
	if len(kept) < len(all) || len(all) == 0 {
		c.record(s, Dropped, "the labels that tell one node from another are dropped; the others are kept")
	}
}

// taints keeps them for the new control planes.
func (c *converter) taints(s setting, taints ...v1alpha1.Taint) {
	if mayHoldSecret(nil, s.value) {
		c.record(s, Dropped, "it looks like a secret; list the taints in spec.controlPlane.taints")
		return
	}
	kept := &c.spec.ControlPlane.Taints
	for _, t := range taints {
		// Talos sets and removes this one, by allowSchedulingOnControlPlanes.
		isTalos := t == v1alpha1.Taint{Key: constants.LabelNodeRoleControlPlane, Effect: string(corev1.TaintEffectNoSchedule)} && !c.old.parsed.Cluster().ScheduleOnControlPlanes()
		if !isTalos && !slices.ContainsFunc(*kept, func(other v1alpha1.Taint) bool { return other.Key == t.Key && other.Effect == t.Effect }) {
			*kept = append(*kept, t)
		}
	}
	c.record(s, InSpec, "spec.controlPlane.taints")
}

// nodeTaint reads value:effect, or the effect alone.
func (c *converter) nodeTaint(s setting) {
	value, effect, hasValue := strings.Cut(scalar(s.value), ":")
	if !hasValue {
		value, effect = "", value
	}
	c.taints(s, v1alpha1.Taint{Key: s.key(), Value: value, Effect: effect})
}

func (c *converter) registeredTaints(s setting) {
	var taints []v1alpha1.Taint
	for _, t := range s.value.Content {
		taints = append(taints, v1alpha1.Taint{Key: scalar(child(t, "key")), Value: scalar(child(t, "value")), Effect: scalar(child(t, "effect"))})
	}
	c.taints(s, taints...)
}

func (c *converter) taintsFlag(s setting) {
	var taints []v1alpha1.Taint
	for _, item := range flagItems(s.value) {
		pair, effect, _ := strings.Cut(item, ":")
		key, value, _ := strings.Cut(pair, "=")
		taints = append(taints, v1alpha1.Taint{Key: key, Value: value, Effect: effect})
	}
	c.taints(s, taints...)
}

// files gives workers only those that change Talos's own, such as containerd's. Others may hold what only a control plane should have.
func (c *converter) files(s setting) {
	system, own := split(s.value, func(file *yaml.Node) bool {
		path := scalar(child(file, "path"))
		return strings.HasPrefix(path, "/etc/") && !strings.HasPrefix(path, "/etc/kubernetes/")
	})
	if len(system) > 0 {
		c.keepSecret(allNodes, s.with(listNode(system)))
	}
	if len(own) > 0 {
		c.keepSecret(controlPlanes, s.with(listNode(own)))
		c.note("Only control planes get the entries of machine.files that are outside /etc, or in /etc/kubernetes.")
	}
}

// userVolume keeps one that needs no disk.
func (c *converter) userVolume(s setting) {
	if scalar(child(s.value, "volumeType")) == "directory" {
		c.keep(allNodes, s)
		return
	}
	c.record(s, Dropped, oldDisks)
}

func (c *converter) installer(s setting) {
	c.record(s, InSpec, "spec.talos.version")
	name := scalar(s.value)
	if isOfficial := strings.HasPrefix(name, "factory.talos.dev/") || strings.HasPrefix(name, "ghcr.io/siderolabs/"); !isOfficial || strings.Contains(name, "-secureboot") {
		c.record(s, Dropped, "only its version and schematic are kept; new nodes get their platform's installer from the Input's Image Factory")
	}
}

// kernelArgs keeps those that were in force, if no schematic stands in the way.
func (c *converter) kernelArgs(s setting) {
	if c.old.isTrue("machine.install.grubUseUKICmdline") {
		c.record(s, Dropped, "Talos ignores it beside grubUseUKICmdline")
		return
	}
	kept, dropped := split(s.value, func(arg *yaml.Node) bool {
		key, _, _ := strings.Cut(strings.TrimPrefix(arg.Value, "-"), "=")
		isOfOldNode := slices.Contains([]string{"ip", "bond", "vlan", "net.ifnames"}, key) || strings.HasPrefix(key, "talos.") || strings.HasPrefix(key, "siderolink.")
		return !isOfOldNode && !looksSecret(arg.Value)
	})
	if len(dropped) > 0 {
		c.record(s, Dropped, "the arguments that are Talos's own, about the network or like a secret are dropped")
	}
	switch hasSchematic := c.spec.Talos.Schematic+c.spec.ControlPlane.Schematic+c.workerSchematic != ""; {
	case len(kept) == 0:
	case hasSchematic:
		c.record(s, Dropped, "kernel arguments cannot be added to a schematic's id; replace the id with spec.talos.extensions and spec.talos.kernelArgs")
	default:
		c.spec.Talos.KernelArgs = texts(listNode(kept))
		c.record(s, InSpec, "spec.talos.kernelArgs")
	}
}
