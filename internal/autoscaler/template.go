package autoscaler

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/machineconfig"
)

const capacityPrefix = v1alpha1.CapacityPrefix + "/"

// The autoscaler takes these amounts for allocatable. If they are too high, it buys a server on which the pod
// does not fit, again and again. So each allowance errs on the high side.
const (
	// The firmware and the kernel keep a part of the memory, and Hetzner's GB is 1000 MiB.
	hiddenMemoryPercent, hiddenMemoryBytes = 6, 128 << 20

	// Talos's other partitions come before EPHEMERAL, and its file system keeps a part.
	hiddenDiskPercent, hiddenDiskBytes = 3, 5 << 30
)

// The kubelet's hard eviction thresholds.
const defaultMemoryThreshold, defaultDiskThreshold = "100Mi", "10%"

// NodeTemplate returns the annotations from which cluster-autoscaler imagines a node of a MachineSet that has none.
// The pool is an autoscaled one.
func NodeTemplate(pool *cluster.Pool, zone string, configs machineconfig.Configs) map[string]string {
	node, size := configs.NewNode(pool, zone), pool.Autoscaling
	reserved := func(name corev1.ResourceName) *resource.Quantity {
		sum := quantity(node.SystemReserved[string(name)])
		sum.Add(quantity(node.KubeReserved[string(name)]))
		return &sum
	}
	allocatable := func(total int64, name corev1.ResourceName, threshold string) string {
		// The autoscaler takes 0 for unknown, and then ignores the MachineSet.
		return strconv.FormatInt(max(1, (total-reserved(name).Value()-thresholdBytes(threshold, total))>>20), 10) + "Mi"
	}
	memory := (size.Capacity.MemoryGB<<30)/100*(100-hiddenMemoryPercent) - hiddenMemoryBytes
	annotations := map[string]string{
		capacityPrefix + "cpu":    strconv.FormatInt(max(1, size.Capacity.CPUs*1000-reserved(corev1.ResourceCPU).MilliValue()), 10) + "m",
		capacityPrefix + "memory": allocatable(memory, corev1.ResourceMemory, cmp.Or(node.EvictionHard["memory.available"], defaultMemoryThreshold)),
		capacityPrefix + "labels": labels(pool, zone, node),
	}
	if size.DiskGB > 0 && !node.EphemeralIsCustom {
		disk := (size.DiskGB*1e9 - hiddenDiskBytes) / 100 * (100 - hiddenDiskPercent)
		annotations[capacityPrefix+"ephemeral-disk"] = allocatable(disk, corev1.ResourceEphemeralStorage, cmp.Or(node.EvictionHard["nodefs.available"], defaultDiskThreshold))
	}
	if node.MaxPods > 0 {
		annotations[capacityPrefix+"maxPods"] = strconv.Itoa(node.MaxPods)
	}
	if len(node.Taints) > 0 {
		taints := make([]string, len(node.Taints))
		for i, t := range node.Taints {
			taints[i] = t.ToString()
		}
		annotations[capacityPrefix+"taints"] = strings.Join(taints, ",")
	}
	return annotations
}

// labels adds those of the kubelet and the volume driver to the config's. Without the driver's, a pod whose
// volume is in an empty zone would wait for ever.
func labels(pool *cluster.Pool, zone string, node machineconfig.Registration) string {
	all := map[string]string{corev1.LabelArchStable: pool.Shape.Architecture, corev1.LabelOSStable: "linux"}
	if key := pool.Site.VolumeZoneLabel; key != "" {
		all[key] = zone
	}
	maps.Copy(all, node.Labels)
	pairs := make([]string, 0, len(all))
	for _, key := range slices.Sorted(maps.Keys(all)) {
		pairs = append(pairs, key+"="+all[key])
	}
	return strings.Join(pairs, ",")
}

// quantity is 0 for text that the kubelet would refuse.
func quantity(text string) resource.Quantity {
	// An exponent can make the parser compute a number with billions of digits.
	if _, exponent, _ := strings.Cut(strings.ToLower(text), "e"); len(exponent) > 2 {
		return resource.Quantity{}
	}
	q, _ := resource.ParseQuantity(text)
	return q
}

func thresholdBytes(threshold string, total int64) int64 {
	number, isShare := strings.CutSuffix(threshold, "%")
	if !isShare {
		q := quantity(threshold)
		return q.Value()
	}
	// The kubelet takes 100% for no threshold.
	if percent, err := strconv.ParseFloat(number, 64); err == nil && percent > 0 && percent < 100 {
		return int64(float64(total) * percent / 100)
	}
	return 0
}
