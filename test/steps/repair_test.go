package steps

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

var (
	replacing = task.Removal{MayBeDead: true, Repair: true}

	localDisk = corev1.PersistentVolumeSource{Local: &corev1.LocalVolumeSource{Path: "/var/mnt/data"}}
	hostPath  = corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/var/mnt/data"}}
	csiVolume = corev1.PersistentVolumeSource{CSI: &corev1.CSIPersistentVolumeSource{Driver: "csi.test", VolumeHandle: "1"}}
)

func labelIn(key string, values ...string) corev1.NodeSelectorTerm {
	return corev1.NodeSelectorTerm{MatchExpressions: []corev1.NodeSelectorRequirement{{Key: key, Operator: corev1.NodeSelectorOpIn, Values: values}}}
}

func (c *cluster) volume(name string, source corev1.PersistentVolumeSource, phase corev1.PersistentVolumePhase, policy corev1.PersistentVolumeReclaimPolicy, terms ...corev1.NodeSelectorTerm) {
	pv := &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: corev1.PersistentVolumeSpec{
			PersistentVolumeReclaimPolicy: policy,
			PersistentVolumeSource:        source, ClaimRef: &corev1.ObjectReference{Namespace: "default", Name: "db"},
			Capacity:    corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")},
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		},
		Status: corev1.PersistentVolumeStatus{Phase: phase},
	}
	if len(terms) > 0 {
		pv.Spec.NodeAffinity = &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: terms}}
	}
	must(c.kube.CoreV1().PersistentVolumes().Create(context.Background(), pv, metav1.CreateOptions{}))
}

func withVolume(source corev1.PersistentVolumeSource, terms ...corev1.NodeSelectorTerm) change {
	return func(c *cluster, _ string) {
		c.volume("data", source, corev1.VolumeBound, corev1.PersistentVolumeReclaimDelete, terms...)
	}
}

func withLocalData(c *cluster, name string) {
	withVolume(localDisk, labelIn(corev1.LabelHostname, name))(c, name)
}

func TestRemoveAsRepair(t *testing.T) {
	t.Parallel()
	shutDown := result{Writes: []string{"w1 Shutdown"}}
	var provision sync.Once
	runCases(t, map[string]testCase[removed]{
		"Dead":             {reason: "It shows no sign of life.", args: scenario{layout: workers, impatient: true, arrange: remove("w1", replacing, withProtectedPod, dead)}},
		"DeadControlPlane": {reason: "The others have quorum.", args: scenario{layout: trio, impatient: true, arrange: remove("cp1", replacing, dead)}, want: result{Writes: []string{"survivor EtcdRemoveMemberByID"}}},
		"HealthyAgain": {
			reason: "The node stays, and a killed run's cordon is lifted.",
			args:   scenario{layout: workers, arrange: remove("w1", replacing, withPod, leftCordoned)},
			want:   result{Code: task.NotNeeded}, after: untouchedWorker, cause: "w1 is healthy again",
		},
		"ControlPlaneHealthyAgain": {
			reason: "The step avoids the node's API server, which must not count against the node.",
			args:   scenario{layout: trio, arrange: remove("cp1", replacing)},
			want:   result{Code: task.NotNeeded}, after: untouchedControlPlane,
		},
		"QuorumAtRisk": {
			reason: "The unhealthy node's etcd is one of the last two.",
			args:   scenario{layout: trio, impatient: true, arrange: remove("cp1", replacing, noKubelet, other("cp2", dead))},
			want:   result{Code: task.QuorumAtRisk}, after: removed{Node: true, Member: true},
		},
		"DrainBlockedWithoutKubelet": {
			reason: "No budget is served by a pod on this node.",
			args:   scenario{layout: workers, arrange: edited(remove("w1", replacing, withProtectedPod, noKubelet), shortDrain)},
			want:   shutDown, says: "the kubelet on w1 does not report",
		},
		"DrainBlockedWithKubelet": {
			reason: "Its pods may still serve.",
			args:   scenario{layout: workers, arrange: edited(remove("w1", replacing, withProtectedPod, faulty(faketalos.Faults{Clock: true})), shortDrain)},
			want:   result{Code: task.DrainBlocked}, after: untouchedWorker,
		},
		"HoldsData": {
			reason: "Not even a pod is evicted.",
			args: scenario{
				layout: workers, arrange: remove("w1", replacing, withLocalData, faulty(faketalos.Faults{Clock: true})),
				during: on("PATCH", func(c *cluster) { c.t.Error("the step changes the Node") }),
			},
			want: result{Code: task.HoldsData}, after: untouchedWorker, cause: "w1 holds the data of PersistentVolume data (claim default/db)",
		},
		"HoldsDataSinceTheDrain": {
			reason: "The volumes are listed again before the point of no return.",
			args: scenario{
				layout: workers, arrange: remove("w1", replacing, faulty(faketalos.Faults{Clock: true})),
				during: on("GET /api/v1/pods", func(c *cluster) { provision.Do(func() { withLocalData(c, "w1") }) }),
			},
			want: result{Code: task.HoldsData}, after: untouchedWorker,
		},
		"HoldsDataWithoutANode": {
			reason: "The disks outlive the Node.",
			args: scenario{layout: workers, impatient: true, arrange: remove("w1", replacing, withVolume(csiVolume, labelIn("topology.topolvm.io/node", "w1")), dead, func(c *cluster, name string) {
				same(c.t, "The Node is deleted.", nil, c.kube.CoreV1().Nodes().Delete(context.Background(), name, metav1.DeleteOptions{}))
			})},
			want: result{Code: task.HoldsData},
		},
		"VolumesUnknown": {
			reason: "What cannot be ruled out counts.",
			args: scenario{layout: workers, impatient: true, arrange: remove("w1", replacing, dead), loses: func(_ *cluster, call faketalos.Call) bool {
				return strings.HasSuffix(call.Method, "/persistentvolumes")
			}},
			want: result{Code: task.ClusterDown}, after: removed{Node: true}, says: "cannot tell whether w1 holds data",
		},
		"LeavingAlready": {
			reason: "Past the point of no return, neither health nor data turns the removal back.",
			args: scenario{layout: workers, arrange: remove("w1", replacing, withLocalData, func(c *cluster, name string) {
				c.patchNode(name, `{"metadata":{"annotations":{"talos.fn.crossplane.io/leaving":"true"}},"spec":{"unschedulable":true}}`)
			})},
			want: shutDown,
		},
		"AskedFor": {reason: "Only a repair spares data.", args: scenario{layout: workers, arrange: remove("w1", mayBeDead, withLocalData)}, want: shutDown},
	}, observeRemove)
}

func TestWhichVolumesAreTiedToANode(t *testing.T) {
	t.Parallel()
	const zone, nodeID = "topology.kubernetes.io/zone", "openebs.io/nodeid"
	host := func(names ...string) corev1.NodeSelectorTerm { return labelIn(corev1.LabelHostname, names...) }
	inPhase := func(phase corev1.PersistentVolumePhase, policy corev1.PersistentVolumeReclaimPolicy) change {
		return func(c *cluster, _ string) { c.volume("data", localDisk, phase, policy, host("w1")) }
	}
	byField := corev1.NodeSelectorTerm{MatchFields: labelIn("metadata.name", "w1").MatchExpressions}
	cases := map[string]testCase[removed]{}
	for name, tc := range map[string]struct {
		volume change
		tied   bool
	}{
		"Local":             {withVolume(localDisk, host("w1")), true},
		"LocalByAnyLabel":   {withVolume(localDisk, labelIn(zone, "a")), true},
		"LocalElsewhere":    {withVolume(localDisk, host("w2")), false},
		"HostPath":          {withVolume(hostPath, byField), true},
		"HostPathAnywhere":  {withVolume(hostPath), false},
		"Available":         {inPhase(corev1.VolumeAvailable, corev1.PersistentVolumeReclaimDelete), true},
		"Released":          {inPhase(corev1.VolumeReleased, corev1.PersistentVolumeReclaimDelete), false},
		"Retained":          {inPhase(corev1.VolumeReleased, corev1.PersistentVolumeReclaimRetain), true},
		"Failed":            {inPhase(corev1.VolumeFailed, corev1.PersistentVolumeReclaimDelete), false},
		"TopoLVM":           {withVolume(csiVolume, labelIn("topology.topolvm.io/node", "w1")), true},
		"TopoLVMElsewhere":  {withVolume(csiVolume, labelIn("topology.topolvm.io/node", "w2")), false},
		"OpenEBSByID":       {withVolume(csiVolume, labelIn(nodeID, "disk-7")), true},
		"OnlyNodeOfItsZone": {withVolume(csiVolume, labelIn(zone, "a")), false},
		"Replicated":        {withVolume(csiVolume, host("w1"), host("w2")), false},
		"LastReplica":       {withVolume(csiVolume, host("w1", "w9")), true},
		"OtherReplicaDown": {func(c *cluster, name string) {
			withVolume(csiVolume, host("w1", "w2"))(c, name)
			c.kill("w2")
		}, true},
	} {
		labelled := func(c *cluster, name string) {
			c.patchNode(name, `{"metadata":{"labels":{"`+zone+`":"a","`+nodeID+`":"disk-7"}}}`)
		}
		want := testCase[removed]{
			reason: "A node is replaced unless data would be lost with it.",
			args:   scenario{layout: workers, impatient: true, arrange: remove("w1", replacing, labelled, tc.volume, dead)},
		}
		if tc.tied {
			want.want, want.after = result{Code: task.HoldsData}, removed{Node: true}
		}
		cases[name] = want
	}
	runCases(t, cases, observeRemove)
}

func TestRealVolumeOnALaterPageIsFound(t *testing.T) {
	t.Parallel()
	c := newCluster(t, layout{controlPlanes: 1, workers: 1, backend: kube.Start(t).Config})
	for i := range 500 {
		c.volume(fmt.Sprint("cloud-", i), csiVolume, corev1.VolumeBound, corev1.PersistentVolumeReclaimDelete)
	}
	got, _ := c.play(remove("w1", replacing, withLocalData, dead)(c), scenario{impatient: true})
	same(t, "The list is read to its end.", result{Code: task.HoldsData}, got)
}
