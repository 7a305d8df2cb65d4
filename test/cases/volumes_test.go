package cases

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/forecast"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/plan"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
	"github.com/functiontaloscluster/function-talos-cluster/test/schema"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const (
	oneVolume   = "volumes: [{name: data, sizeGB: 20}]"
	twoVolumes  = "volumes: [{name: data, sizeGB: 20}, {name: logs, sizeGB: 10}]"
	dataDropped = "volumes: [{name: data, enabled: false}]"
)

// volumePools has the pool of each example, without its volumes.
var volumePools = map[string]string{
	"hcloud":   "machineType: cx33, zones: [fsn1]",
	"scaleway": "machineType: PRO2-XS, zones: [fr-par-1]",
	"gcp":      "machineType: e2-standard-4, zones: [europe-west1-b]",
}

func volumePool(cloud, fields string) string {
	return fmt.Sprintf("{controlPlane: {count: 1}, pools: [{name: store, count: 2, %s, %s}]}", volumePools[cloud], fields)
}

func onEachDiskCloud(t *testing.T, test func(t *testing.T, cloud string)) {
	t.Helper()
	t.Parallel()
	for cloud := range volumePools {
		t.Run(cloud, func(t *testing.T) {
			t.Parallel()
			test(t, cloud)
		})
	}
}

func withData(t *testing.T, cloud string) *world.World {
	t.Helper()
	return world.Running(t, cloud, volumePool(cloud, oneVolume))
}

// wantMounts fails unless each node of the pool has just these volumes, on disks of its own.
func wantMounts(t *testing.T, w *world.World, names ...string) {
	t.Helper()
	for _, node := range w.Nodes("store") {
		if diff := cmp.Diff(names, slices.Sorted(maps.Keys(w.Mounts(node)))); diff != "" {
			t.Errorf("the volumes of %s: -want, +got:\n%s", node, diff)
		}
	}
}

func wantDisks(t *testing.T, w *world.World, when string, want []standin.Disk) {
	t.Helper()
	if diff := cmp.Diff(want, w.Disks()); diff != "" {
		t.Errorf("the disks %s: -want, +got:\n%s", when, diff)
	}
}

func wantPhrase(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("want %q in %q", want, got)
	}
}

func pendingIn(w *world.World) (pending []string) {
	for _, n := range w.Status().Nodes {
		if n.Pending != "" {
			pending = append(pending, n.Pending)
		}
	}
	return pending
}

func retireNodes(w *world.World, nodes ...string) *world.World {
	return w.Edit("rollout: {retire: [{node: " + strings.Join(nodes, "}, {node: ") + "}]}")
}

func TestNodesAreCreatedWithTheirVolumes(t *testing.T) {
	onEachDiskCloud(t, func(t *testing.T, cloud string) {
		for _, delivery := range []string{"Push", "UserData"} {
			w := world.Example(t, cloud).Edit(volumePool(cloud, twoVolumes+", configDelivery: "+delivery)).Ready()
			wantMounts(t, w, "data", "logs")
			if updates := w.Talos.Ran("update"); len(updates) > 0 || len(w.Disks()) != 4 {
				t.Errorf("with %s, want four disks and a first config that needs no update, got %v and %v", delivery, w.Disks(), updates)
			}
			disks, writes := w.Disks(), w.Writes
			w.Poll()
			if w.Ready(); w.Writes != writes {
				t.Errorf("with %s, the cluster is not at rest", delivery)
			}
			wantDisks(t, w, "after a poll", disks)
		}
	})
}

func TestAVolumeSelectsNoOtherDisk(t *testing.T) {
	onEachDiskCloud(t, func(t *testing.T, cloud string) {
		w := world.Running(t, cloud, volumePool(cloud, twoVolumes))
		node := w.Nodes("store")[0]
		own := w.Mounts(node)["data"]
		// These are blank and as large, as the CSI driver's may be. One's id starts with that of the node's own.
		others := []standin.Disk{{Bytes: own.Bytes, Link: own.Link + "1"}, {Bytes: own.Bytes, Link: w.Mounts(node)["logs"].Link}}
		volume := load(t, w.Config(node)).UserVolumeConfigs()[0]
		if disk, ok := standin.Select(volume, others); ok {
			t.Errorf("%s is taken for the volume %s", disk.Link, volume.Name())
		}
	})
}

func TestTheCSIDriversVolumesStayBesideOurs(t *testing.T) {
	t.Parallel()
	const id = "fr-par-1/99999999-9999-4999-8999-999999999999"
	gcp, scaleway := withData(t, "gcp"), withData(t, "scaleway")
	gcp.GCP.AttachVolume(gcp.Nodes("store")[0], "pvc-1")
	scaleway.Scaleway.AttachVolume(scaleway.Nodes("store")[0], id)
	for _, w := range []*world.World{gcp, scaleway} {
		w.EditPool("store", "{cloudLabels: {team: a}, volumes: [{name: data, sizeGB: 30}]}").Ready().Poll()
		wantMounts(t, w, "data")
	}
	if !slices.Contains(gcp.GCP.Volumes(gcp.Nodes("store")[0]), "pvc-1") || !slices.Contains(scaleway.Scaleway.Volumes(scaleway.Nodes("store")[0]), id) {
		t.Error("an update of a server has detached the driver's volume")
	}
}

func TestVolumesAreEncryptedLikeTheSystemDisk(t *testing.T) {
	t.Parallel()
	const kms = "{provider: luks2, keys: [{slot: 0, kms: {endpoint: 'https://kms.example.org'}}]}"
	for name, tc := range map[string]struct{ fields, want string }{
		"Default":    {"diskEncryption: true", "nodeID"},
		"Off":        {"diskEncryption: false", "none"},
		"ByDocument": {"diskEncryption: false, patches: [{inline: {apiVersion: v1alpha1, kind: VolumeConfig, name: EPHEMERAL, encryption: " + kms + "}}]", "https://kms.example.org"},
		"ByOldField": {"diskEncryption: false, patches: [{inline: {machine: {systemDiskEncryption: {ephemeral: " + kms + "}}}}]", "https://kms.example.org"},
	} {
		w := world.Example(t, "hcloud").Edit(volumePool("hcloud", oneVolume+", "+tc.fields)).Ready()
		got := "none"
		if e := load(t, w.Config(w.Nodes("store")[0])).UserVolumeConfigs()[0].Encryption(); e != nil && e.Keys()[0].NodeID() != nil {
			got = "nodeID"
		} else if e != nil {
			got = e.Keys()[0].KMS().Endpoint()
		}
		if got != tc.want {
			t.Errorf("%s: want the key %s, got %s", name, tc.want, got)
		}
	}
}

func TestRealTalosctlAcceptsConfigsWithVolumes(t *testing.T) {
	talosctl := kube.Program(t, "talosctl")
	onEachDiskCloud(t, func(t *testing.T, cloud string) {
		w := world.Running(t, cloud, "talos: {version: 1.12.6}", volumePool(cloud, twoVolumes))
		config, file := w.Config(w.Nodes("store")[0]), filepath.Join(t.TempDir(), "config.yaml")
		if err := os.WriteFile(file, config, 0o600); err != nil {
			t.Fatal(err)
		}
		out, err := exec.CommandContext(t.Context(), talosctl, "validate", "--strict", "--mode", "cloud", "--config", file).CombinedOutput()
		if volumes := bytes.Count(config, []byte("kind: UserVolumeConfig")); err != nil || volumes != 2 {
			t.Errorf("a config with %d volumes: %v: %s", volumes, err, out)
		}
	})
}

func TestVolumesMatchTheProvidersSchemas(t *testing.T) {
	crds := schema.Load(t)
	onEachDiskCloud(t, func(t *testing.T, cloud string) {
		w := world.Example(t, cloud).Edit(volumePool(cloud, oneVolume))
		objects := preview(t, w)[1:]
		w.Until(func() bool {
			objects = append(objects, slices.DeleteFunc(render.Output(w.Request, w.Response)[1:], func(v object.Value) bool { return v.Label(v1alpha1.LabelPool) != "store" })...)
			return false
		})
		for _, v := range objects {
			if err := crds.Validate(v.Map()); err != nil {
				t.Fatal(err)
			}
		}
		wantMounts(t, w, "data")
	})
}

func TestBadVolumesAreRefused(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct{ cloud, fields, want string }{
		"NoSize":       {"hcloud", "volumes: [{name: a}]", "spec.pools[0].volumes[0].sizeGB: Required value: give the size of each node's disk, from 10 to 10240"},
		"TooSmall":     {"gcp", "volumes: [{name: a, sizeGB: 9}]", "use 10 to 65536"},
		"TooLarge":     {"hcloud", "volumes: [{name: a, sizeGB: 10241}]", "use 10 to 10240"},
		"Twice":        {"hcloud", "volumes: [{name: a, sizeGB: 10}, {name: a, enabled: false}]", "volumes[1].name"},
		"Path":         {"hcloud", "volumes: [{name: ../etc, sizeGB: 10}]", "volumes[0].name"},
		"TypeOfNone":   {"hcloud", "volumes: [{name: a, sizeGB: 10, type: ssd}]", "only one kind of disk"},
		"UnknownType":  {"scaleway", "volumes: [{name: a, sizeGB: 10, type: l_ssd}]", `"sbs_5k", "sbs_15k"`},
		"TakenByPatch": {"hcloud", oneVolume + ", patches: [{inline: {apiVersion: v1alpha1, kind: UserVolumeConfig, name: data, volumeType: directory}}]", "has the name of the pool's volume data"},
	} {
		w := world.Example(t, tc.cloud).Edit(volumePool(tc.cloud, tc.fields))
		if w.Reconcile(); !strings.Contains(w.Refusal(), tc.want) {
			t.Errorf("%s: want %q in %q", name, tc.want, w.Refusal())
		}
	}
	nvme := world.Example(t, "gcp").Edit(volumePool("gcp", oneVolume)).EditPool("store", "machineType: n4-standard-4")
	nvme.Reconcile()
	wantPhrase(t, nvme.Refusal(), "n4-standard-4 may attach disks by NVMe")

	robot := world.Example(t, "hcloud-robot")
	robot.Edit("pools: [{name: metal, site: dedicated, servers: [{number: 1234567}], " + oneVolume + "}]").Reconcile()
	wantPhrase(t, robot.Refusal(), "a dedicated server cannot have a cloud disk; remove the volume, and mount")
}

func TestVolumesGrowAndNeverShrink(t *testing.T) {
	onEachDiskCloud(t, func(t *testing.T, cloud string) {
		w := withData(t, cloud)
		before := w.Disks()
		w.EditPool("store", "volumes: [{name: data, sizeGB: 40}]").Edit("rollout: {paused: true}").Settle()
		wantDisks(t, w, "during a pause", before)

		w.Edit("rollout: {paused: false}").Ready()
		for i := range before {
			before[i].Bytes *= 2
		}
		wantDisks(t, w, "after the growth", before)
		if updates := w.Talos.Ran("update"); len(updates) != 2 {
			t.Errorf("want one update of each node, got %v", updates)
		}

		w.EditPool("store", oneVolume).SettleRefused()
		wantPhrase(t, w.Refusal(), "has 40 GB, and cannot shrink")
		wantDisks(t, w, "after the refusal", before)

		retireNodes(w, w.Nodes("store")...).Ready()
		if disks := w.Disks(); len(disks) != 2 || disks[0].Bytes != before[0].Bytes/2 {
			t.Errorf("want two smaller disks for the new nodes, got %v", disks)
		}
	})
}

func TestAnAcceptedSizeStaysAccepted(t *testing.T) {
	t.Parallel()
	w := withData(t, "hcloud")
	disks := w.Disks()
	retireNodes(w, w.Nodes("store")...).EditPool("store", "volumes: [{name: data, sizeGB: 10}]").Reconcile()
	wantDisks(t, w.Edit("rollout: {retire: []}").Ready(), "after the retirements were taken back", disks)
}

func TestASiteStaysForTheDisksThatAreKept(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "multi-cloud")
	w.Edit("pools: [{name: store, site: par, count: 1, " + volumePools["scaleway"] + ", " + oneVolume + "}]").Ready()
	w.Destroy(w.Nodes("store")[0])
	w.Poll()
	w.Settle().Wait(time.Hour).Ready().EditPool("store", "count: 0").Ready()
	home := slices.DeleteFunc(w.XR.List("spec", "sites"), func(s object.Value) bool { return s.Text("name") == "par" })
	var sites []any
	for _, s := range home {
		sites = append(sites, s.Any())
	}
	list, err := json.Marshal(sites)
	if err != nil {
		t.Fatal(err)
	}
	w.Edit("{pools: [], sites: " + string(list) + "}").SettleRefused()
	if wantPhrase(t, w.Refusal(), "site par still has the data volumes of"); len(w.Disks()) != 1 {
		t.Errorf("want the kept disk, got %v", w.Disks())
	}
}

func TestASizeThatTheCloudRefusesCanBeTakenBack(t *testing.T) {
	onEachDiskCloud(t, func(t *testing.T, cloud string) {
		w := world.Example(t, cloud).Edit(volumePool(cloud, "volumes: [{name: data, sizeGB: 2000}]"))
		for _, c := range w.Clouds() {
			c.LimitDisks(100)
		}
		if w.Settle(); len(w.Objects(v1alpha1.ComponentServer)) != 1 {
			t.Errorf("a server is bought for a node without its disk: %s", w.Summary())
		}
		wantPhrase(t, w.Condition("InfrastructureReady").Message, "volume-store-1-data")

		disks := w.EditPool("store", oneVolume).Ready().Disks()
		w.EditPool("store", "volumes: [{name: data, sizeGB: 2000}]").Settle()
		wantPhrase(t, w.Condition("InfrastructureReady").Message, "exceeded")
		wantDisks(t, w.EditPool("store", oneVolume).Ready(), "after the revert", disks)
		if updates := w.Talos.Ran("update"); len(updates) > 0 {
			t.Errorf("nodes are updated for a growth that never happened: %v", updates)
		}
	})
}

func TestAHalfCreatedDiskIsCreatedAgain(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud").Edit(volumePool("hcloud", oneVolume))
	w.Hetzner.FailHalfway("Volume", 1)
	wantMounts(t, w.Settle().Wait(time.Hour).Ready(), "data")
	if len(w.Disks()) != 2 {
		t.Errorf("want two disks, got %v", w.Disks())
	}
}

func TestChangesAtHetznersConsoleAreBorne(t *testing.T) {
	t.Parallel()
	w := withData(t, "hcloud")
	disks := w.Disks()
	w.Hetzner.EditVolume(disks[0].Name, 40, true)
	w.Poll()
	disks[0].Bytes *= 2
	wantDisks(t, w.Ready(), "after one was grown and detached by hand", disks)
}

func TestLeavingAVolumeOutDeletesNothing(t *testing.T) {
	onEachDiskCloud(t, func(t *testing.T, cloud string) {
		w := withData(t, cloud)
		disks := w.Disks()
		for _, edit := range []string{"volumes: []", "volumes: [{name: renamed, sizeGB: 20}]"} {
			w.EditPool("store", edit).SettleRefused()
			wantPhrase(t, w.Refusal(), "would delete the volume data of the pool store and its data without saying so")
			wantDisks(t, w, "after "+edit, disks)
		}
		w.EditPool("store", dataDropped).Edit("rollout: {paused: true}").Settle()
		wantMounts(t, w, "data")
		w.EditPool("store", oneVolume).Edit("rollout: {paused: false}").Ready()
		wantDisks(t, w, "after a revert", disks)
	})
}

func TestADisabledVolumeIsUnmountedAndThenDeleted(t *testing.T) {
	onEachDiskCloud(t, func(t *testing.T, cloud string) {
		w := world.Running(t, cloud, volumePool(cloud, twoVolumes+", rollout: {replacePolicy: Auto}"))
		nodes := w.Nodes("store")
		w.EditPool("store", "volumes: [{name: data, sizeGB: 20}, {name: logs, enabled: false}]").Settle()
		wantMounts(t, w, "data")
		disks, pending := 2, []string(nil)
		if cloud == "scaleway" {
			disks, pending = 4, slices.Repeat([]string{"replace (volumes changed)"}, 2)
		}
		if !slices.Equal(nodes, w.Nodes("store")) || len(w.Disks()) != disks || !slices.Equal(pending, pendingIn(w)) {
			t.Errorf("want the same nodes with %d disks and %q, got %v: %s", disks, pending, w.Disks(), w.Summary())
		}
		// Having been dismissed, it may be left out.
		if retireNodes(w.EditPool("store", oneVolume), nodes...).Ready(); len(w.Disks()) != 2 {
			t.Errorf("want only the new nodes' disks, got %v", w.Disks())
		}
	})
}

func TestARevertKeepsTheDisksThatAreStillThere(t *testing.T) {
	onEachDiskCloud(t, func(t *testing.T, cloud string) {
		w := withData(t, cloud)
		disks := w.Disks()
		w.EditPool("store", dataDropped).Until(func() bool { return len(w.Talos.Ran("update")) > 0 })
		wantDisks(t, w.EditPool("store", oneVolume).Ready(), "after the revert", disks)
		wantMounts(t, w, "data")
	})
}

func TestAddingAVolumeToRunningNodes(t *testing.T) {
	onEachDiskCloud(t, func(t *testing.T, cloud string) {
		w := world.Running(t, cloud, volumePool(cloud, oneVolume+", rollout: {replacePolicy: Auto}"))
		nodes := w.Nodes("store")
		if w.EditPool("store", twoVolumes).Settle(); !slices.Equal(nodes, w.Nodes("store")) || !w.Condition("ClusterHealthy").Ok {
			t.Fatalf("want the same nodes, with their data and healthy: %s", w.Summary())
		}
		if cloud != "hcloud" {
			if pending, updates := pendingIn(w), w.Talos.Ran("update"); len(updates) > 0 || !slices.Equal(pending, slices.Repeat([]string{"replace (volumes changed)"}, 2)) {
				t.Errorf("want replacements pending and no update, got %q and %v", pending, updates)
			}
			retireNodes(w, nodes...)
		}
		wantMounts(t, w.Ready(), "data", "logs")
	})
}

func TestADiskThatCannotBeAddedHoldsUpNoUpdate(t *testing.T) {
	t.Parallel()
	w := withData(t, "hcloud")
	w.Hetzner.LimitDisks(100)
	w.EditPool("store", "{nodeLabels: {a: b}, volumes: [{name: data, sizeGB: 20}, {name: logs, sizeGB: 200}]}").Settle()
	if updates := w.Talos.Ran("update"); len(updates) != 2 || !w.Condition("ClusterHealthy").Ok || w.Condition("InfrastructureReady").Ok {
		t.Errorf("want updated and healthy nodes, and the disks' error, got %v: %s", updates, w.Summary())
	}
	// It never existed, so it may be left out.
	wantMounts(t, w.EditPool("store", oneVolume).Ready(), "data")
}

func TestAnotherTypeWaitsForARetirement(t *testing.T) {
	t.Parallel()
	for cloud, fast := range map[string]string{"scaleway": "SBS_15k", "gcp": "pd-ssd"} {
		w := withData(t, cloud)
		disks := w.Disks()
		w.EditPool("store", "{rollout: {replacePolicy: Auto}, volumes: [{name: data, sizeGB: 20, type: "+fast+"}]}").Settle()
		wantDisks(t, w, "after an edit of the type", disks)
		wantPhrase(t, strings.Join(pendingIn(w), ""), "replace (volumes changed)")
		wantMounts(t, retireNodes(w, w.Nodes("store")...).Ready(), "data")
		for name, v := range w.Objects(v1alpha1.ComponentVolume) {
			if at := v.Get("status", "atProvider"); at.Int("iops") != 15000 && at.Text("type") != fast {
				t.Errorf("%s is not of the type %s", name, fast)
			}
		}
	}
}

func TestAScaleDownDeletesOnlyItsNodesDisks(t *testing.T) {
	onEachDiskCloud(t, func(t *testing.T, cloud string) {
		w := withData(t, cloud)
		kept := standin.DisksOf(w.Nodes("store")[0], w.Disks())
		wantDisks(t, w.EditPool("store", "count: 1").Ready(), "after a scale-down", kept)
	})
}

func TestABlankDiskNeverPassesForADeletedOne(t *testing.T) {
	onEachDiskCloud(t, func(t *testing.T, cloud string) {
		w := withData(t, cloud).EditPool("store", "repair: {after: 2m}").Ready()
		node := w.Nodes("store")[0]
		w.DestroyDisk(w.Mounts(node)["data"].Name)
		for range 5 {
			w.Wait(time.Hour).Poll()
			w.Settle()
		}
		wantPhrase(t, w.Condition("InfrastructureReady").Message, "the disk was deleted with its data, and this is a blank one; list "+node)
		if len(w.Mounts(node)) > 0 || w.Condition("ClusterHealthy").Ok || !slices.Contains(w.Nodes("store"), node) {
			t.Errorf("want %s unhealthy, and left alone by repair: %s", node, w.Summary())
		}
		if wantMounts(t, retireNodes(w, node).Settle().Wait(time.Hour).Ready(), "data"); len(w.Disks()) != 2 {
			t.Errorf("want two disks, got %v", w.Disks())
		}
	})
}

func TestDisksOutliveAServerThatIsDeletedByAccident(t *testing.T) {
	onEachDiskCloud(t, func(t *testing.T, cloud string) {
		w := withData(t, cloud)
		node := w.Nodes("store")[0]
		disk := w.Mounts(node)["data"]
		w.Destroy(node)
		w.Poll()
		wantMounts(t, w.Settle().Wait(time.Hour).Ready(), "data")
		disk.Server, disk.Link = "", ""
		if slices.Contains(w.Nodes("store"), node) || !slices.Contains(w.Disks(), disk) {
			t.Errorf("want %s replaced and its disk kept, got %v: %s", node, w.Disks(), w.Summary())
		}
		wantPhrase(t, strings.Join(w.Status().Warnings, "\n"), "the server of "+node+" was deleted, and its data volumes are kept")
		before := forecast.Documents{XR: w.KubectlGet()}
		p, err := plan.Make(world.Composer(), before, forecast.Documents{XR: retireNodes(w, node).XR})
		if err != nil || len(p.Risks) != 1 || p.Risks[0].Kind != plan.DeleteVolume {
			t.Errorf("want a plan that names the loss, got %v and %v", p.Risks, err)
		}
		if w.Ready(); len(w.Disks()) != 2 {
			t.Errorf("want the disk deleted once its node is retired, got %v", w.Disks())
		}
	})
}

func TestVolumesSurviveTheLossOfRecordsAndStatuses(t *testing.T) {
	onEachDiskCloud(t, func(t *testing.T, cloud string) {
		w := withData(t, cloud)
		disks, node := w.Disks(), w.Nodes("store")[0]
		volume := func() []byte {
			_, document, _ := bytes.Cut(w.Config(node), []byte("kind: UserVolumeConfig"))
			return document
		}
		before := volume()
		w.Put(w.Server(node).With(nil, "metadata", "annotations", v1alpha1.AnnotationNodeRecord))
		for _, v := range w.Objects(v1alpha1.ComponentVolume) {
			w.Put(v.With(nil, "status"))
		}
		for range 4 {
			w.Reconcile()
			w.RunJobs()
		}
		wantMounts(t, w, "data")
		wantDisks(t, w.Ready(), "after the loss", disks)
		if after := volume(); !bytes.Equal(before, after) {
			t.Errorf("the volume's document was %s, and is %s", before, after)
		}
	})
}

func TestPlanNamesEachLossOfADisk(t *testing.T) {
	onEachDiskCloud(t, func(t *testing.T, cloud string) {
		w := withData(t, cloud)
		nodes, spec := w.Nodes("store"), w.XR
		before := forecast.Documents{XR: w.KubectlGet()}
		for edit, want := range map[string]struct {
			lose, reboot []string
			refused      bool
		}{
			"count: 1":                            {lose: nodes[1:]},
			"count: 3":                            {},
			dataDropped:                           {lose: nodes, reboot: nodes},
			twoVolumes:                            {},
			"volumes: [{name: data, sizeGB: 40}]": {reboot: nodes},
			"volumes: [{name: data, sizeGB: 10}]": {refused: true},
			"volumes: []":                         {refused: true},
			"{diskEncryption: false, rollout: {replacePolicy: Auto}}": {lose: nodes},
		} {
			w.XR = spec
			p, err := plan.Make(world.Composer(), before, forecast.Documents{XR: w.EditPool("store", edit).XR})
			if err != nil {
				t.Fatal(err)
			}
			var lose, reboot []string
			for _, risk := range p.Risks {
				if risk.Kind == plan.DeleteVolume {
					lose = append(lose, risk.Nodes...)
				}
			}
			for _, n := range p.Nodes {
				if n.Action == plan.Reboot {
					reboot = append(reboot, n.Name)
				}
			}
			if !slices.Equal(lose, want.lose) || !slices.Equal(reboot, want.reboot) || (p.Outcome == plan.Refused) != want.refused {
				t.Errorf("%s: want %+v, got losses on %v, reboots of %v and the errors %q", edit, want, lose, reboot, p.Errors)
			}
		}
	})
}
