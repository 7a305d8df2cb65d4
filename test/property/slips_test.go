package property

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A spot is a field or a list entry of a spec, and the slips that can be made there.
type spot struct {
	path         string
	drop, rename func()
}

func spots(path string, value any, set func(any)) []spot {
	var out []spot
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			drop := func() { delete(value, key) }
			out = append(out, spot{path + "." + key, drop, func() { value[key+"x"] = value[key]; drop() }})
			out = append(out, spots(path+"."+key, value[key], func(v any) { value[key] = v })...)
		}
	case []any:
		for i, item := range value {
			at := fmt.Sprintf("%s[%d]", path, i)
			entry := spot{path: at, drop: func() { set(slices.Delete(value, i, i+1)) }}
			if fields, ok := item.(map[string]any); ok && fields["name"] != nil {
				entry.rename = func() { fields["name"] = fmt.Sprint(fields["name"], "x") }
			}
			out = append(append(out, entry), spots(at, item, func(v any) { value[i] = v })...)
		}
	}
	return out
}

// slip drops or renames any field or list entry. Most fields are small, so those near the top are preferred.
func (s *sequence) slip() {
	spec := s.XR.Map("spec")
	all := spots("spec", spec, nil)
	at := slices.MinFunc([]spot{pick(s, all...), pick(s, all...), pick(s, all...)}, func(a, b spot) int { return strings.Count(a.path, ".") - strings.Count(b.path, ".") })
	if at.rename != nil && s.chance(30) {
		s.note("rename %s", at.path)
		at.rename()
	} else {
		s.note("drop %s", at.path)
		at.drop()
	}
	built, err := object.Build(spec)
	if err != nil {
		s.Fatalf("%v", err)
	}
	s.XR = s.XR.With(structpb.NewStructValue(built), "spec")
}

// try makes an edit, and takes it back if it is refused. The world checks that a refused edit has no effect.
func (s *sequence) try(edit func()) (accepted bool) {
	before := s.XR
	edit()
	if s.reconcile(); s.Refusal() == "" {
		return true
	}
	_, errs, _ := strings.Cut(s.Refusal(), "\n")
	s.note("refused, and taken back: %.200s", errs)
	s.XR = before
	return false
}

// editAndRevert goes back to the spec before an edit, at any moment of its rollout.
func (s *sequence) editAndRevert(edit func()) {
	before := s.XR
	if !s.try(edit) {
		return
	}
	s.turns(16)
	s.try(func() {
		s.note("revert")
		s.XR = before
	})
}

// cutOff makes every step fail for a while, as a wrong allowedCIDRs or a quota on pods does.
// Once no check has got through for long, the status must not vouch for any node.
func (s *sequence) cutOff(meanwhile func()) {
	s.outage = pick(s, task.Transient, task.ClusterDown)
	s.note("the steps are cut off (%d)", s.outage)
	meanwhile()
	if s.chance(30) {
		// Results from before the outage are taken up first.
		s.fail()
		for range 3 {
			s.Turn()
		}
		if s.Wait(2 * time.Hour).Reconcile(); s.Fatal() == "" {
			s.wantNothingVouchedFor()
		}
	}
	s.note("the steps get through again")
	s.outage = task.Done
}

func (s *sequence) wantNothingVouchedFor() {
	for _, n := range s.Status().Nodes {
		if n.Phase == "Ready" || s.Condition("ClusterHealthy").Ok {
			s.Fatalf("the status vouches for %s, which no step has reached for two hours: %s", n.Name, s.Summary())
		}
	}
}
