package machineconfig

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// A Registration is what a config, with its patches, decides about a Node. Where the kubelet has the setting, the tag is its name.
type Registration struct {
	Labels map[string]string `json:"labels,omitempty"`
	Taints []corev1.Taint    `json:"registerWithTaints,omitempty"`

	// SystemReserved and KubeReserved are by resource, and EvictionHard is by signal.
	SystemReserved map[string]string `json:"systemReserved,omitempty"`
	KubeReserved   map[string]string `json:"kubeReserved,omitempty"`
	EvictionHard   map[string]string `json:"evictionHard,omitempty"`

	// MaxPods is 0 for the kubelet's default.
	MaxPods int `json:"maxPods,omitempty"`

	// EphemeralIsCustom means that the EPHEMERAL volume is not simply the rest of the system disk.
	EphemeralIsCustom bool `json:"ephemeralIsCustom,omitempty"`
}

// NewNode returns the Registration of the next node in a zone of an autoscaled pool.
func (c Configs) NewNode(pool *cluster.Pool, zone string) Registration {
	return c.registrations[secretPrefix(pool)+zone]
}

// nextNodes stand for the nodes that the autoscaler may ask for at any time, one in each zone. Their configs
// are made ahead, so that a bad patch is refused when it is written, and not when the load rises.
func nextNodes(pool *cluster.Pool) membership.Nodes {
	if pool.Autoscaling == nil || pool.Count == 0 {
		return nil
	}
	var nodes membership.Nodes
	for _, zone := range pool.Spec.Zones {
		shape := pool.Shape
		shape.Zone = zone
		nodes = append(nodes, &membership.Node{Node: &state.Node{Pool: pool, Shape: shape, Presence: state.NotCreated}})
	}
	return nodes
}

// registrationOf leaves out what the kubelet would not start with.
func registrationOf(cfg coreconfig.Provider) *Registration {
	kubelet, r := cfg.Machine().Kubelet(), &Registration{}
	extra, _ := json.Marshal(kubelet.ExtraConfig())
	_ = json.Unmarshal(extra, r)
	if len(r.SystemReserved) == 0 {
		r.SystemReserved = map[string]string{
			"cpu": constants.KubeletSystemReservedCPU, "memory": constants.KubeletSystemReservedMemoryWorker, "ephemeral-storage": constants.KubeletSystemReservedEphemeralStorage,
		}
	}
	r.Labels, r.EphemeralIsCustom = map[string]string{}, false
	r.readFlags(kubelet.ExtraArgs())
	maps.Copy(r.Labels, cfg.Machine().NodeLabels())
	if volume, ok := cfg.Volumes().ByName(constants.EphemeralPartitionLabel); ok {
		p := volume.Provisioning()
		r.EphemeralIsCustom = p.DiskSelector().IsPresent() || p.MaxSize().IsPresent() || p.RelativeMaxSize().IsPresent() || !p.Grow().ValueOr(true)
	}
	return r
}

// readFlags applies the kubelet's flags, each of which replaces its setting in the configuration.
func (r *Registration) readFlags(flags map[string][]string) {
	items := func(flag string) []string {
		return slices.DeleteFunc(strings.Split(strings.Join(flags[flag], ","), ","), func(item string) bool { return item == "" })
	}
	read := func(flag, separator string, into *map[string]string) {
		if len(flags[flag]) > 0 {
			*into = map[string]string{}
		}
		for _, item := range items(flag) {
			key, value, _ := strings.Cut(item, separator)
			(*into)[strings.TrimSpace(key)] = strings.TrimSpace(value)
		}
	}
	read("node-labels", "=", &r.Labels)
	read("system-reserved", "=", &r.SystemReserved)
	read("kube-reserved", "=", &r.KubeReserved)
	read("eviction-hard", "<", &r.EvictionHard)
	for _, item := range items("max-pods") {
		r.MaxPods, _ = strconv.Atoi(item)
	}
	if len(flags["register-with-taints"]) > 0 {
		r.Taints = nil
	}
	for _, item := range items("register-with-taints") {
		pair, effect, _ := strings.Cut(item, ":")
		key, value, _ := strings.Cut(pair, "=")
		r.Taints = append(r.Taints, corev1.Taint{Key: key, Value: value, Effect: corev1.TaintEffect(effect)})
	}
}
