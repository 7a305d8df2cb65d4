package record

import (
	"slices"
	"strconv"
	"strings"
)

// A Volume is a cloud disk of a node, or what a pool asks of one.
type Volume struct {
	Name string `json:"name"`
	Type string `json:"type,omitempty"`

	// SizeGB is what the node's config expects. It rises once the cloud has grown the disk.
	SizeGB int64 `json:"gb,omitempty"`

	// DiskID is the cloud's. Once a server has the disk it never changes, so no other disk passes for it.
	DiskID string `json:"disk,omitempty"`
}

// Volumes are sorted by name.
type Volumes []Volume

// Named finds one.
func (all Volumes) Named(name string) (Volume, bool) {
	if i := slices.IndexFunc(all, func(v Volume) bool { return v.Name == name }); i >= 0 {
		return all[i], true
	}
	return Volume{}, false
}

// Has reports whether one has a name.
func (all Volumes) Has(name string) bool {
	_, ok := all.Named(name)
	return ok
}

// Names is nil if there are none.
func (all Volumes) Names() []string {
	var names []string
	for _, v := range all {
		names = append(names, v.Name)
	}
	return names
}

// Sorted returns them in order, in a new list.
func (all Volumes) Sorted() Volumes {
	return slices.SortedFunc(slices.Values(all), func(a, b Volume) int { return strings.Compare(a.Name, b.Name) })
}

// WithoutIDs returns what nodes of one pool have in common.
func (all Volumes) WithoutIDs() Volumes {
	out := slices.Clone(all)
	for i := range out {
		out[i].DiskID = ""
	}
	return out
}

// Alike compares all but the ids.
func (all Volumes) Alike(other Volumes) bool {
	return slices.EqualFunc(all, other, func(a, b Volume) bool { return a.Name == b.Name && a.Type == b.Type && a.SizeGB == b.SizeGB })
}

// Mounts are the volumes in a config, as <name>:<GB> with spaces between. They are text so that an Applied can be compared.
type Mounts string

// MountsOf describes a config with these volumes.
func MountsOf(volumes Volumes) Mounts {
	entries := make([]string, len(volumes))
	for i, v := range volumes {
		entries[i] = v.Name + ":" + strconv.FormatInt(v.SizeGB, 10)
	}
	return Mounts(strings.Join(entries, " "))
}

// Volumes has their names and sizes.
func (m Mounts) Volumes() Volumes {
	var out Volumes
	for entry := range strings.FieldsSeq(string(m)) {
		name, text, _ := strings.Cut(entry, ":")
		size, _ := strconv.ParseInt(text, 10, 64)
		out = append(out, Volume{Name: name, SizeGB: size})
	}
	return out
}
