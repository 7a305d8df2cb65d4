package machineconfig

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// A lockable setting is a part of the machine config that a field of the spec decides.
type lockable struct {
	name  string
	field []string
	of    func(coreconfig.Provider) any
}

// lockables lists the settings of a node, under controlPlane or pools.
func lockables(c *clusterInputs, machines string) []lockable {
	all := []lockable{
		{"machine.install.image", []string{machines, "schematic"}, func(c coreconfig.Provider) any { return c.Machine().Install().Image() }},
		{"machine.install.grubUseUKICmdline", []string{machines, "kernelArgs"}, func(c coreconfig.Provider) any { return c.Machine().Install().GrubUseUKICmdline() }},
		{"disk encryption", []string{machines, "diskEncryption"}, encryptedVolumes},
		{"the node's taints", []string{machines, "taints"}, func(c coreconfig.Provider) any {
			kubelet := c.Machine().Kubelet()
			return fmt.Sprint(c.Machine().NodeTaints(), kubelet.ExtraConfig()["registerWithTaints"], kubelet.ExtraArgs()["register-with-taints"])
		}},
		{"cluster.externalCloudProvider", []string{"addons", "cloudController", "enabled"}, cloudProviderOf},
		{"cluster.externalCloudProvider", []string{"addons", "cloudController", "external"}, cloudProviderOf},
		{"the issuers or audiences of tokens", []string{"kubernetes", "serviceAccountIssuer"}, func(c coreconfig.Provider) any {
			args := c.Cluster().APIServer().ExtraArgs()
			return [][]string{args[issuerFlag], args[audiencesFlag]}
		}},
		{"the cluster's manifests", []string{"addons", "charts"}, manifestsOf},
		{"the cluster's manifests", []string{"addons", "manifests"}, manifestsOf},
	}
	// With the type None, the pod network is the cluster's to bring.
	if c.CNI != v1alpha1.None {
		all = append(all, lockable{"cluster.network.cni", []string{"addons", "cni", "type"}, func(c coreconfig.Provider) any {
			return fmt.Sprint(c.Cluster().Network().CNI().Name(), c.Cluster().Network().CNI().URLs())
		}})
	}
	return all
}

func cloudProviderOf(c coreconfig.Provider) any {
	return fmt.Sprint(c.Cluster().ExternalCloudProvider().Enabled(), c.Cluster().ExternalCloudProvider().ManifestURLs())
}

func manifestsOf(c coreconfig.Provider) any {
	manifests := slices.Clone(c.Cluster().ExtraManifestURLs())
	for _, m := range c.Cluster().InlineManifests() {
		manifests = append(manifests, m.Contents())
	}
	return strings.Join(manifests, "\x00")
}

// lockedChanges lists the locked settings that differ between two configs. Labels and
// annotations can be locked key by key, so each key is a setting.
func lockedChanges(c *clusterInputs, machines string, before, after coreconfig.Provider) []lockable {
	changed := slices.DeleteFunc(append(lockables(c, machines), versionedImages(machines)...), func(s lockable) bool { return reflect.DeepEqual(s.of(before), s.of(after)) })
	for _, key := range changedKeys(allLabels(before), allLabels(after)) {
		changed = append(changed, lockable{name: "the node's labels", field: []string{machines, "nodeLabels", key}})
	}
	for _, key := range changedKeys(before.Machine().NodeAnnotations(), after.Machine().NodeAnnotations()) {
		changed = append(changed, lockable{name: "the node's annotations", field: []string{machines, "nodeAnnotations", key}})
	}
	return slices.DeleteFunc(changed, func(s lockable) bool { return c.Lock.get()(s.field...) == "" })
}

func changedKeys(before, after map[string]string) []string {
	var keys []string
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after))) {
		was, had := before[key]
		if is, has := after[key]; was != is || had != has {
			keys = append(keys, key)
		}
	}
	return keys
}

// allLabels has what Talos sets each label to, followed by what the kubelet does.
func allLabels(c coreconfig.Provider) map[string]string {
	labels := map[string]string{}
	maps.Copy(labels, c.Machine().NodeLabels())
	for label := range strings.SplitSeq(strings.Join(c.Machine().Kubelet().ExtraArgs()["node-labels"], ","), ",") {
		if key, value, _ := strings.Cut(label, "="); key != "" {
			labels[strings.TrimSpace(key)] += "," + value
		}
	}
	return labels
}

func encryptedVolumes(c coreconfig.Provider) any {
	var settings []any
	for _, label := range []string{constants.StatePartitionLabel, constants.EphemeralPartitionLabel} {
		volume, _ := c.Volumes().ByName(label)
		settings = append(settings, volume.Encryption(), c.Machine().SystemDiskEncryption().Get(label))
	}
	return settings
}

// lockedByPolicy refuses the cluster's own patches that change what a locked field
// decides. stages has the config before each patch and after the last.
func (g *generator) lockedByPolicy(stages []coreconfig.Provider, patches []patch) field.ErrorList {
	if g.Cluster.Lock.Digest == "" {
		return nil
	}
	machines := "pools"
	if g.Node.ControlPlane {
		machines = "controlPlane"
	}
	var errs field.ErrorList
	before := stages[0]
	for i, p := range patches {
		after := stages[i+1]
		// A config without these is refused, unless a later patch brings them back.
		if raw := after.RawV1Alpha1(); raw == nil || raw.MachineConfig == nil || raw.ClusterConfig == nil {
			continue
		}
		if changed := lockedChanges(g.Cluster, machines, before, after); len(changed) > 0 && !p.FromPlatform {
			errs = append(errs, field.Forbidden(p.path, fmt.Sprintf("the platform's policy %s, and this patch changes %s; remove that change", g.Cluster.Lock.get()(changed[0].field...), changed[0].name)))
		}
		before = after
	}
	return errs
}
