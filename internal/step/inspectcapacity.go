package step

import (
	"context"
	"net/netip"
	"slices"
	"strconv"

	"github.com/siderolabs/talos/pkg/machinery/config/config"
	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// rangeSizes are the prefix lengths of a node's pod ranges. They are zero if the controller manager gives out none.
type rangeSizes struct{ ipv4, ipv6 int }

func podRangeSizes(cfg config.Config) rangeSizes {
	args := cfg.Cluster().ControllerManager().ExtraArgs()
	if slices.Contains(args["allocate-node-cidrs"], "false") {
		return rangeSizes{}
	}
	size := func(standard int, names ...string) int {
		for _, name := range names {
			for _, value := range slices.Backward(args[name]) {
				if bits, err := strconv.Atoi(value); err == nil {
					return bits
				}
			}
		}
		return standard
	}
	// The argument without a family is allowed only with a single range, which here is IPv4.
	return rangeSizes{ipv4: size(24, "node-cidr-mask-size-ipv4", "node-cidr-mask-size"), ipv6: size(64, "node-cidr-mask-size-ipv6")}
}

// judgePodRanges checks that old and new nodes can each have a pod range at the same time.
func (in *inspector) judgePodRanges() {
	old := 0
	for _, n := range in.task.Adoption.OldNodes {
		if !n.Lost || in.objects[n.Name] != nil {
			old++
		}
	}
	sizes := podRangeSizes(in.next)
	for _, cidr := range in.next.Cluster().Network().PodCIDRs() {
		pods, err := netip.ParsePrefix(cidr)
		size := sizes.ipv4
		if pods.Addr().Is6() {
			size = sizes.ipv6
		}
		if err != nil || size == 0 {
			continue
		}
		const plenty = 30
		if room := 1 << min(max(size-pods.Bits(), 0), plenty); room < old+in.NodeCount {
			in.misfits.add("", "kubernetes.podCIDRs has room for %d nodes, and there would be %d old and %d new ones; lower the pools' counts until the old nodes have left", room, old, in.NodeCount)
		}
	}
}

// judgeNewNodes checks that the new nodes can carry the cluster.
func (in *inspector) judgeNewNodes(ctx context.Context) {
	const remedy = "repair or replace it before old nodes leave"
	controlPlanes := withoutOld(in.task.ControlPlanes)
	if len(controlPlanes) == 0 {
		in.misfits.addPassing("", "no new control plane has joined; set adopt.stage to Join until one has")
	}
	for i, err := range each(controlPlanes, func(n task.Node) error {
		_, err := in.examine(ctx, n)
		return err
	}) {
		if name := controlPlanes[i].Name; err != nil {
			in.log.Print(err)
			in.misfits.addPassing(name, "this new control plane is unhealthy: %s; %s", causeOf(err, name), remedy)
		}
	}
	if in.objects == nil {
		return
	}
	for _, name := range in.NewNodes {
		switch object := in.objects[name]; {
		case readiness(object) != corev1.ConditionTrue:
			in.misfits.addPassing(name, "this new node is not Ready; check that the cluster's CNI runs on it, or %s", remedy)
		case hasTaint(object, taintUninitialized):
			in.misfits.addPassing(name, "no cloud controller has initialised this new node; see the log of the cluster's cloud controller")
		case hasTaint(object, corev1.TaintNodeNetworkUnavailable):
			in.misfits.addPassing(name, "this new node has no route for its pods; see the logs of the cluster's CNI and cloud controller")
		case object.Spec.Unschedulable:
			in.misfits.addPassing(name, "this new node is cordoned; run kubectl uncordon")
		}
	}
}

func hasTaint(object *corev1.Node, key string) bool {
	return slices.ContainsFunc(object.Spec.Taints, func(t corev1.Taint) bool { return t.Key == key })
}

// judgeVolumes finds the PersistentVolumes that would be of no use once the old nodes have left.
func (in *inspector) judgeVolumes(ctx context.Context) {
	if in.objects == nil {
		return
	}
	var staying []*corev1.Node
	for _, name := range in.NewNodes {
		if object := in.objects[name]; object != nil {
			staying = append(staying, object)
		}
	}
	stranded, err := in.findVolumes(ctx, func(pv *corev1.PersistentVolume) bool {
		return slices.ContainsFunc(in.old, func(n oldNode) bool {
			return in.objects[n.Name] != nil && isStranded(pv, in.objects[n.Name], staying)
		})
	})
	in.noteUnread(err)
	if len(stranded) > 0 {
		in.misfits.add("", "no new node can use these PersistentVolumes; add a pool in their zone, or move their data and delete them: %s", firstFew(stranded))
	}
}
