package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Fate is what became of a setting.
type Fate int

// The fates.
const (
	// Generated means that new nodes have the same without being told.
	Generated Fate = iota
	InSpec
	Patched
	PatchedFromSecret
	Dropped
)

// An Entry says what became of a setting, or of a part of it.
type Entry struct {
	// Path is the keys that lead to it, or a document's kind and name.
	Path       []string
	IsDocument bool

	Fate Fate

	// Detail is the field of the spec that has it, or why it was dropped.
	Detail string
}

var plainKey = regexp.MustCompile(`^[-\w.:/*]{1,100}$`)

// Name is its path for a message. Users choose some keys, so an odd one is not shown.
func (e Entry) Name() string {
	keys := slices.Clone(e.Path)
	for i, key := range keys {
		isKind := e.IsDocument && i == 0
		if !isKind && (!plainKey.MatchString(key) || looksSecret(key)) {
			keys[i] = "(hidden)"
		}
	}
	if e.IsDocument {
		return strings.Join(keys, " ")
	}
	return strings.Join(keys, ".")
}

// Report is for the user: what was dropped and why, what is in a Secret, and what is left to do.
func (r *Result) Report() string {
	var out strings.Builder
	var reasons, inSecret []string
	dropped := map[string][]string{}
	for _, e := range r.Entries {
		switch e.Fate {
		case PatchedFromSecret:
			inSecret = append(inSecret, e.Name())
		case Dropped:
			if dropped[e.Detail] == nil {
				reasons = append(reasons, e.Detail)
			}
			dropped[e.Detail] = append(dropped[e.Detail], e.Name())
		}
	}
	out.WriteString("Dropped:\n")
	for _, reason := range reasons {
		fmt.Fprintf(&out, "  %s\n      %s\n", strings.Join(dropped[reason], "\n  "), reason)
	}
	if len(inSecret) > 0 {
		fmt.Fprintf(&out, "\nKept in a patch from a Secret, because it may hold a key:\n  %s\n", strings.Join(slices.Compact(inSecret), "\n  "))
	}
	fmt.Fprintf(&out, "\nNotes:\n  %s\n  The output has the cluster's keys. Keep it out of Git.\n", strings.Join(r.Notes, "\n  "))
	if len(r.Missing) > 0 {
		fmt.Fprintf(&out, "\nThe TalosCluster has placeholders, which `render` lists. Replace them, or import again with %s.\n", strings.Join(r.Missing, ", "))
	}
	return out.String()
}
