package machineconfig

import (
	"net/netip"
	"testing"
)

func TestHasherTellsValuesApart(t *testing.T) {
	type private struct{ a, b string }
	large := func() map[int]int {
		m := map[int]int{}
		for i := range 100 {
			m[i] = i
		}
		return m
	}
	cases := map[string]struct {
		reason   string
		a, b     any
		wantSame bool
	}{
		"MapOrder":   {reason: "A map has no order.", a: large(), b: large(), wantSame: true},
		"Pointers":   {reason: "Only what they point to counts.", a: new(1), b: new(1), wantSame: true},
		"Unexported": {reason: "No field is left out.", a: netip.MustParseAddr("10.0.0.1"), b: netip.MustParseAddr("10.0.0.2")},
		"Boundaries": {reason: "Text cannot move from one field to the next.", a: private{"ab", ""}, b: private{"a", "b"}},
		"MapValues":  {reason: "A value belongs to its key.", a: map[string]int{"a": 1, "b": 2}, b: map[string]int{"a": 2, "b": 1}},
		"Types":      {reason: "An interface's type counts.", a: []any{true}, b: []any{uint8(1)}},
		"Nil":        {reason: "A config omits a nil field, and not a zero one.", a: []*bool{nil}, b: []*bool{new(false)}},
		"OnDemand":   {reason: "Its digest stands for it.", a: onDemand[int]{Digest: "a"}, b: onDemand[int]{Digest: "b"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if same := digestOf(tc.a) == digestOf(tc.b); same != tc.wantSame {
				t.Errorf("%s\nwant equal digests to be %t", tc.reason, tc.wantSame)
			}
		})
	}
}

func TestHasherRefusesWhatItCannotCover(t *testing.T) {
	type ring struct{ next *ring }
	cycle := &ring{}
	cycle.next = cycle
	for name, value := range map[string]any{"Func": struct{ f func() }{}, "Cycle": cycle} {
		if _, ok := new(hasher).digest(value); ok {
			t.Errorf("%s has a digest", name)
		}
	}
}
