package machineconfig

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/resources/block"

	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
)

const (
	defaultCipher = "aes-xts-plain64"

	// maxVolumes bounds a node's record. Further volumes are not guarded.
	maxVolumes = 34

	podNetworkID = "n"
)

// A volume is a part of a disk that Talos formats once, and opens at every boot.
type volume struct {
	kind, name string

	// layout is what it is formatted as, apart from the encryption, which is nil for none.
	layout     string
	encryption config.EncryptionConfig
}

// volumesOf lists STATE and EPHEMERAL first.
func volumesOf(cfg coreconfig.Provider) []volume {
	var out []volume
	for _, label := range []string{constants.StatePartitionLabel, constants.EphemeralPartitionLabel} {
		doc, _ := cfg.Volumes().ByName(label)
		v := volume{name: label, encryption: doc.Encryption()}
		if v.encryption == nil {
			v.encryption = cfg.Machine().SystemDiskEncryption().Get(label)
		}
		out = append(out, v)
	}
	for _, v := range cfg.UserVolumeConfigs() {
		out = append(out, volume{"UserVolumeConfig", v.Name(), fmt.Sprint(v.Type().ValueOr(block.VolumeTypePartition), " ", v.Filesystem().Type()), v.Encryption()})
	}
	for _, v := range cfg.RawVolumeConfigs() {
		out = append(out, volume{kind: "RawVolumeConfig", name: v.Name(), encryption: v.Encryption()})
	}
	for _, v := range cfg.SwapVolumeConfigs() {
		out = append(out, volume{kind: "SwapVolumeConfig", name: v.Name(), encryption: v.Encryption()})
	}
	return out
}

// unlocking describes how a volume is opened. Talos enrols a new key only at a boot, and
// with a key that is enrolled already. So the key in the lowest slot must stay, and others may come and go.
func (v volume) unlocking() string {
	e := v.encryption
	if e == nil || len(e.Keys()) == 0 {
		return "plain"
	}
	key := slices.MinFunc(e.Keys(), func(a, b config.EncryptionKey) int { return cmp.Compare(a.Slot(), b.Slot()) })
	source := "tpm"
	switch {
	case key.Static() != nil:
		source = "static " + string(key.Static().Key())
	case key.NodeID() != nil:
		source = "nodeID"
	case key.KMS() != nil:
		source = "kms " + key.KMS().Endpoint()
	}
	return fmt.Sprintf("%s %d %t %s", cmp.Or(e.Cipher(), defaultCipher), key.Slot(), key.LockToSTATE(), source)
}

// A fixedSetting is something that Talos lets a config change, and that a node which
// has run one value cannot take another of.
type fixedSetting struct {
	// id and digest are part of the stored format. Both are keyed where a patch decides them.
	id, digest string

	// what is for messages.
	what string
}

// fixedSettings describes a config. showNames is false if a volume's name may be from a Secret.
func fixedSettings(cfg coreconfig.Provider, key digest.Key, showNames bool) []fixedSetting {
	var out []fixedSetting
	volumes := volumesOf(cfg)
	for _, v := range volumes[:min(len(volumes), maxVolumes)] {
		s := fixedSetting{digest: key.Hash(6, "fixed", v.name, v.layout, v.unlocking())}
		switch {
		case v.kind == "":
			s.id, s.what = strings.ToLower(v.name[:1]), "the encryption of "+v.name
		case showNames:
			s.id, s.what = key.Hash(6, v.kind, v.name), "the format or encryption of "+v.kind+" "+v.name
		default:
			s.id, s.what = key.Hash(6, v.kind, v.name), "the format or encryption of a "+v.kind
		}
		out = append(out, s)
	}
	if cfg.Machine().Type().IsControlPlane() {
		// Talos never removes Flannel, and would run it beside any other pod network.
		flannel := cfg.Cluster().Network().CNI().Name() == constants.FlannelCNI
		out = append(out, fixedSetting{podNetworkID, key.Hash(6, "flannel", fmt.Sprint(flannel)), "the pod network in cluster.network.cni.name"})
	}
	return out
}

func encodeFixed(settings []fixedSetting) string {
	entries := make([]string, len(settings))
	for i, s := range settings {
		entries[i] = s.id + ":" + s.digest
	}
	return strings.Join(entries, " ")
}

// FixedOf returns the Applied.Immutables of a stored config, or nothing if it cannot be read.
func FixedOf(data []byte, key digest.Key) string {
	if docs, err := (&shapeCheck{}).parse(data); err != nil || checkLiterals(docs, false) != nil {
		return ""
	}
	cfg, err := configloader.NewFromBytes(data)
	if err != nil || cfg.RawV1Alpha1() == nil || cfg.RawV1Alpha1().MachineConfig == nil {
		return ""
	}
	return encodeFixed(fixedSettings(cfg, key, false))
}

// A Conflict is the settings that a config would change on a node which cannot take that.
type Conflict struct {
	// What names them.
	What string

	// Token stands for this change, and for its revert.
	Token string

	entries []string
}

// ConflictWith compares the config with the Applied.Immutables of a node, and returns nil if
// the node can take it. Volumes may be added and removed.
func (c Config) ConflictWith(fixed string) *Conflict {
	if fixed == c.Applied.Immutables {
		return nil
	}
	was := map[string]string{}
	for entry := range strings.FieldsSeq(fixed) {
		id, digest, _ := strings.Cut(entry, ":")
		was[id] = digest
	}
	var names, digests, entries []string
	for _, s := range c.fixed {
		if old, had := was[s.id]; had && old != s.digest {
			names, digests, entries = append(names, s.what), append(digests, old, s.digest), append(entries, s.id+":"+s.digest)
		}
	}
	if len(names) == 0 {
		return nil
	}
	slices.Sort(digests)
	return &Conflict{What: strings.Join(names[:min(len(names), 3)], " and "), Token: digest.Hash(8, digests...), entries: entries}
}

// IsMadeIn reports whether an Applied.Immutables has the new value of each of the settings.
func (c *Conflict) IsMadeIn(fixed string) bool {
	has := strings.Fields(fixed)
	return !slices.ContainsFunc(c.entries, func(entry string) bool { return !slices.Contains(has, entry) })
}
