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

	stateID, ephemeralID, podNetworkID = "s", "e", "n"
)

var systemVolumeIDs = map[string]string{constants.StatePartitionLabel: stateID, constants.EphemeralPartitionLabel: ephemeralID}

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

// An immutable is a setting that Talos lets a config change, and that a node which
// has run one value cannot take another of.
type immutable struct {
	// ID and Digest are part of the node record's format. Both are keyed where a patch decides them.
	ID     string `json:"i"`
	Digest string `json:"d"`

	// Volume names a volume that a patch has added, for messages.
	Volume string `json:"v,omitempty"`
}

// describe is for messages.
func (s immutable) describe() string {
	switch s.ID {
	case stateID:
		return "the encryption of " + constants.StatePartitionLabel
	case ephemeralID:
		return "the encryption of " + constants.EphemeralPartitionLabel
	case podNetworkID:
		return "the pod network in cluster.network.cni.name"
	}
	return "the format or encryption of " + s.Volume
}

// immutablesOf describes a config. showNames is false if a volume's name may be from a Secret.
func immutablesOf(cfg coreconfig.Provider, key digest.Key, showNames bool) []immutable {
	var out []immutable
	volumes := volumesOf(cfg)
	for _, v := range volumes[:min(len(volumes), maxVolumes)] {
		s := immutable{Digest: key.Hash(6, "fixed", v.name, v.layout, v.unlocking())}
		switch {
		case v.kind == "":
			s.ID = systemVolumeIDs[v.name]
		case showNames:
			s.ID, s.Volume = key.Hash(6, v.kind, v.name), v.kind+" "+v.name
		default:
			s.ID, s.Volume = key.Hash(6, v.kind, v.name), "a "+v.kind
		}
		out = append(out, s)
	}
	if cfg.Machine().Type().IsControlPlane() {
		// Talos never removes Flannel, and would run it beside any other pod network.
		flannel := cfg.Cluster().Network().CNI().Name() == constants.FlannelCNI
		out = append(out, immutable{ID: podNetworkID, Digest: key.Hash(6, "flannel", fmt.Sprint(flannel))})
	}
	return out
}

func (s immutable) entry() string { return s.ID + ":" + s.Digest }

// encodeImmutables gives the text of record.Applied.Immutables.
func encodeImmutables(settings []immutable) string {
	entries := make([]string, len(settings))
	for i, s := range settings {
		entries[i] = s.entry()
	}
	return strings.Join(entries, " ")
}

// storedImmutables returns the Applied.Immutables of a stored config, or nothing if it cannot be read.
func storedImmutables(data []byte, key digest.Key) string {
	cfg := loadStored(data)
	if cfg == nil {
		return ""
	}
	return encodeImmutables(immutablesOf(cfg, key, false))
}

// loadStored parses the config of an observed Secret, which anybody may have edited. It returns nil if that cannot be read.
func loadStored(data []byte) coreconfig.Provider {
	if docs, err := (&limitCheck{}).parse(data); err != nil || checkLiterals(docs, false) != nil {
		return nil
	}
	cfg, err := configloader.NewFromBytes(data)
	if err != nil || cfg.RawV1Alpha1() == nil || cfg.RawV1Alpha1().MachineConfig == nil {
		return nil
	}
	return cfg
}

// A conflict is the settings that a config would change on a node which cannot take that.
type conflict struct {
	// what names them.
	what string

	// token stands for this change, and for its revert.
	token string

	entries []string
}

// conflictWith compares the config with the Applied.Immutables of a node, and returns nil if
// the node can take it. Volumes may be added and removed.
func (c *NodeConfig) conflictWith(running string) *conflict {
	if running == c.Applied.Immutables {
		return nil
	}
	was := map[string]string{}
	for entry := range strings.FieldsSeq(running) {
		id, digest, _ := strings.Cut(entry, ":")
		was[id] = digest
	}
	var names, digests, entries []string
	for _, s := range c.immutables {
		if old, had := was[s.ID]; had && old != s.Digest {
			names, digests, entries = append(names, s.describe()), append(digests, old, s.Digest), append(entries, s.entry())
		}
	}
	if len(names) == 0 {
		return nil
	}
	slices.Sort(digests)
	return &conflict{what: strings.Join(names[:min(len(names), 3)], " and "), token: digest.Hash(8, digests...), entries: entries}
}

// isMadeIn reports whether an Applied.Immutables has the new value of each of the settings.
func (c *conflict) isMadeIn(running string) bool {
	has := strings.Fields(running)
	return !slices.ContainsFunc(c.entries, func(entry string) bool { return !slices.Contains(has, entry) })
}
