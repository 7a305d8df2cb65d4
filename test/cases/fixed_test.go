package cases

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const (
	noPatches  = "patches: []"
	unencrypt  = "{apiVersion: v1alpha1, kind: VolumeConfig, name: STATE, $patch: delete}"
	newCipher  = "{apiVersion: v1alpha1, kind: VolumeConfig, name: EPHEMERAL, encryption: {cipher: 'xchacha20,aes-adiantum-plain64'}}"
	swappiness = "{machine: {sysctls: {vm.swappiness: '1'}}}"
)

func patches(inline ...string) string {
	return "patches: [{inline: " + strings.Join(inline, "}, {inline: ") + "}]"
}

func dataVolume(fields string) string {
	return "{apiVersion: v1alpha1, kind: UserVolumeConfig, name: data, provisioning: {diskSelector: {match: '!system_disk'}, minSize: 1GiB}, " + fields + "}"
}

func systemKeys(volume, keys string) string {
	return "{apiVersion: v1alpha1, kind: VolumeConfig, name: " + volume + ", encryption: {provider: luks2, keys: [" + keys + "]}}"
}

// small is one control plane and two workers, not yet created.
func small(t *testing.T) *world.World {
	t.Helper()
	t.Parallel()
	return world.Example(t, "hcloud").Edit("{controlPlane: {count: 1}, pools: [{name: general, count: 2, machineType: cx33, zones: [fsn1]}]}")
}

func retiring(nodes ...string) string {
	return "rollout: {retire: [{node: " + strings.Join(nodes, "}, {node: ") + "}]}"
}

func hasNewCipher(w *world.World, name string) bool {
	return strings.Contains(string(w.Config(name)), "xchacha20")
}

func TestARunningNodeKeepsItsVolumes(t *testing.T) {
	const static, kms = "{slot: 1, static: {passphrase: first}}", "{slot: 0, kms: {endpoint: 'https://a.example.org'}}"
	const luks = "encryption: {provider: luks2, keys: [{slot: 0, nodeID: {}%s}]}"
	state, ephemeral, data := systemKeys("STATE", static), systemKeys("EPHEMERAL", kms), dataVolume(fmt.Sprintf(luks, ""))
	w := small(t).Edit("talos: {diskEncryption: false}").Edit(patches(state, ephemeral, data)).Ready()
	for name, tc := range map[string]struct{ edit, what string }{
		"PatchesDropped": {noPatches, "the encryption of STATE and the encryption of EPHEMERAL"},
		"Passphrase":     {patches(systemKeys("STATE", "{slot: 1, static: {passphrase: second}}"), ephemeral, data), "STATE"},
		"Slot":           {patches(systemKeys("STATE", "{slot: 2, static: {passphrase: first}}"), ephemeral, data), "STATE"},
		"KindOfKey":      {patches(state, systemKeys("EPHEMERAL", "{slot: 0, tpm: {}}"), data), "EPHEMERAL"},
		"Endpoint":       {patches(state, strings.Replace(ephemeral, "a.example", "b.example", 1), data), "EPHEMERAL"},
		"Cipher":         {patches(state, ephemeral, data, newCipher), "EPHEMERAL"},
		"LockToState":    {patches(state, ephemeral, dataVolume(fmt.Sprintf(luks, ", lockToState: true"))), "UserVolumeConfig data"},
		"UserVolumeKey":  {patches(state, ephemeral, dataVolume("")), "UserVolumeConfig data"},
		"FileSystem":     {patches(state, ephemeral, dataVolume("filesystem: {type: ext4}, "+fmt.Sprintf(luks, ""))), "UserVolumeConfig data"},
		"PodNetwork":     {patches(state, ephemeral, data, "{cluster: {network: {cni: {name: custom, urls: ['https://example.org/a']}}}}"), "the pod network"},
	} {
		t.Run(name, func(t *testing.T) {
			refused(t, w.Edit(tc.edit), "spec.controlPlane: Forbidden: a running node cannot change", tc.what, cp1+" in spec.rollout.retire")
		})
	}
	// The same key in the older form, a second key, a default spelt out, and a volume that goes.
	oldForm := "{machine: {systemDiskEncryption: {state: {provider: luks2, cipher: aes-xts-plain64, keys: [" + static + ", {slot: 2, nodeID: {}}]}}}}"
	w.Edit(patches(oldForm, ephemeral)).Ready()
	contains(t, "the config", string(w.Config(w1)), "systemDiskEncryption")
	w.Edit(patches(state, ephemeral, data)).Ready()
}

func TestAVolumeFromASecretIsNotNamed(t *testing.T) {
	w := small(t).Edit("patches: [{secretKeyRef: {name: volumes}}]")
	volume := strings.Replace(dataVolume("filesystem: {type: ext4}"), "data", "zq9", 1)
	putSecret(t, w, "volumes", "patch.yaml", volume)
	w.Ready()
	putSecret(t, w, "volumes", "patch.yaml", strings.Replace(volume, "ext4", "xfs", 1))
	refused(t, w, "of a UserVolumeConfig")
	same(t, "whether it is named", false, strings.Contains(w.Refusal()+w.Server(w1).Annotation(v1alpha1.AnnotationNodeRecord), "zq9"))
}

func TestRetiringTheNodesMakesAFixedChange(t *testing.T) {
	w := running(t).Edit(patches(newCipher))
	old := w.Nodes("")
	refused(t, w.Edit(retiring(cp1, cp2, cp3, w1, w2)), "spec.pools[0]: Forbidden", "list "+w3+" in")
	w.Edit(retiring(old...)).Ready()
	for _, name := range old {
		same(t, "updates of "+name, nil, w.Talos.Ran("update "+name))
	}
	same(t, "nodes", len(old), len(w.Nodes("")))
	for _, name := range w.Nodes("") {
		same(t, "the new cipher on "+name, true, hasNewCipher(w, name))
	}
}

func TestOwnKeyForThePoolOfAnEncryptedCluster(t *testing.T) {
	w := small(t).Ready().EditPool("general", "{diskEncryption: false, "+patches(systemKeys("STATE", "{slot: 0, tpm: {}}"))+"}")
	refused(t, w, "a running node cannot change the encryption of STATE")
	contains(t, "a new worker's config", string(w.Config(w.Edit(retiring(w1, w2)).Ready().Nodes("general")[0])), "tpm")
}

func TestAFixedChangeRevertedHalfWay(t *testing.T) {
	w := small(t).Ready().EditPool("general", patches(newCipher)).Edit(retiring(w1, w2))
	w.Until(func() bool {
		return slices.Contains(w.Nodes("general"), w3) && !slices.Contains(w.Nodes("general"), w1)
	})
	w.EditPool("general", patches(swappiness)).Edit("rollout: {retire: []}").Settle()
	same(t, "the old node takes the edit", "1", load(t, w.Config(w2)).Machine().Sysctls()["vm.swappiness"])
	same(t, "the new node keeps its cipher", true, hasNewCipher(w, w3))
	same(t, "pending", "replace (the encryption of EPHEMERAL changed)", node(t, w, w3).Pending)
	contains(t, "the warnings", strings.Join(w.Status().Warnings, "\n"), "spec.pools[0]: some nodes get no config updates", w3)
	same(t, "up to date", false, w.Condition("ClusterUpToDate").Ok)
	w.Edit(retiring(w3)).Ready()
}

func TestAFixedChangeWhileNodesJoin(t *testing.T) {
	w := small(t).EditPool("general", patches(newCipher))
	w.Until(func() bool { return w.Talos.Node(w1) != nil })
	w.EditPool("general", noPatches).Settle()
	same(t, "the node keeps its cipher", true, hasNewCipher(w, w1))
	w.EditPool("general", patches(newCipher)).Ready()
}

func TestANodeThatFailedToJoinTakesTheCorrection(t *testing.T) {
	w := small(t).EditPool("general", "{count: 1, "+patches(newCipher)+"}")
	w.Talos.Fail = func(t task.Task) task.Code {
		if i := slices.IndexFunc(t.Nodes, func(n task.Node) bool { return n.Name == w1 }); i >= 0 && t.Kind == task.Check && hasNewCipher(w, w1) {
			return task.NodeFailed(i)
		}
		return task.Done
	}
	same(t, "the phase", "Joining", node(t, w.Settle(), w1).Phase)
	w.EditPool("general", noPatches).Settle().Wait(time.Hour).Ready()
	same(t, "the cipher", false, hasNewCipher(w, w1))
}

func TestTheAnnotationAllowsOneFixedChange(t *testing.T) {
	w := small(t).Ready().Edit(patches(newCipher))
	refused(t, w, "annotate the cluster")
	annotation := regexp.MustCompile(`with (\S+)=(\S+)`).FindStringSubmatch(w.Refusal())
	w.XR = w.XR.With(text(annotation[2]), "metadata", "annotations", annotation[1])
	same(t, "the change", true, hasNewCipher(w.Ready(), w1))
	refused(t, w.Edit(patches(newCipher, unencrypt)), "the encryption of STATE")
	same(t, "its revert", false, hasNewCipher(w.Edit(noPatches).Ready(), w1))
}

// forgetFixed leaves the records as format 1 was first stored.
func forgetFixed(t *testing.T, w *world.World) {
	t.Helper()
	field, found := regexp.MustCompile(`"fixed":"[^"]*",`), false
	for _, v := range w.Objects("") {
		for _, key := range []string{v1alpha1.AnnotationNodeRecord, v1alpha1.AnnotationClusterRecord, v1alpha1.AnnotationStep} {
			if record := v.Annotation(key); field.MatchString(record) {
				v, found = v.With(text(field.ReplaceAllString(record, "")), "metadata", "annotations", key), true
				w.Put(v)
			}
		}
	}
	same(t, "whether any record had the field", true, found)
}

// refusedWithOldRecords is refused for a call in which the accepted spec brings the records up to date. Nothing else may change.
func refusedWithOldRecords(t *testing.T, w *world.World, parts ...string) {
	t.Helper()
	before := w.Objects("")
	w.Reconcile()
	contains(t, "the refusal", w.Refusal(), parts...)
	after := w.Objects("")
	for _, name := range changed(before, after) {
		if was, is := before[name], after[name]; !strings.HasPrefix(name, "step-") {
			same(t, name, was.With(nil, "metadata", "annotations").Map(), is.With(nil, "metadata", "annotations").Map())
		}
	}
}

func TestRecordsWithoutFixedSettings(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud-robot").Edit("pools: [{name: general, site: eu, count: 1, machineType: cx33, zones: [fsn1]}, {name: storage, site: dedicated, robot: {firewall: true}, servers: [{number: 1234567}]}]")
	before := w.Edit(patches(newCipher)).Ready().Objects("")
	forgetFixed(t, w)
	refusedWithOldRecords(t, w.Edit(noPatches).EditPool("general", "machineType: cx43"), "spec.controlPlane: Forbidden", "spec.pools[0]: Forbidden", "spec.pools[1]: Forbidden")

	w.Talos.Log = nil
	w.Edit(patches(newCipher)).EditPool("general", "machineType: cx33").Ready()
	same(t, "steps", nil, w.Talos.Log)
	for name, v := range w.Objects("") {
		same(t, "the node record of "+name, before[name].Annotation(v1alpha1.AnnotationNodeRecord), v.Annotation(v1alpha1.AnnotationNodeRecord))
	}
}

func TestARolloutWithoutFixedSettingsGoesOn(t *testing.T) {
	w := small(t).Ready().Edit(patches(swappiness))
	w.Talos.Log = nil
	w.Until(func() bool { return len(w.Talos.Ran("update")) > 0 })
	forgetFixed(t, w)
	refusedWithOldRecords(t, w.Edit(patches(swappiness, unencrypt)), "spec.controlPlane: Forbidden", "spec.pools[0]: Forbidden")
	same(t, "updates", each("update", cp1, w1, w2), w.Edit(patches(swappiness)).Ready().Talos.Ran("update"))
}

func TestABundleInUseKeepsOpening(t *testing.T) {
	w := small(t)
	bundle := strings.Replace(string(world.Bundle), world.Parse(t, string(world.Bundle))[0].Text("trustdinfo", "token"), "${TOKEN}", 1)
	w.Composer.GenerateBundle = func(time.Time) ([]byte, error) { return []byte(bundle), nil }
	w.Ready()
	putSecret(t, w, "keys", "secrets.yaml", bundle)
	w.Edit("talos: {secretsRef: {name: keys}}").Ready()
	w.Vanish(w.Object("pki"))
	contains(t, "the restored bundle", string(w.Ready().Object("pki").Data(v1alpha1.KeyPKI)), "${TOKEN}")
}
