package portfilter

import (
	"math/rand/v2"
	"net/netip"
	"testing"
)

func TestVerdictsAgreeWithEachAddress(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	prefixes := func(n int) (out []netip.Prefix) {
		for range n {
			out = append(out, netip.PrefixFrom(netip.AddrFrom4([4]byte{10, 0, 0, byte(rng.IntN(64))}), 26+rng.IntN(7)).Masked())
		}
		return out
	}
	for range 2000 {
		f, source := Filter{blocks: rng.IntN(2) == 0}, prefixes(1)[0]
		for range rng.IntN(4) {
			f.rules = append(f.rules, sourceList{prefixes(1 + rng.IntN(4)), prefixes(rng.IntN(2))})
		}
		var wantAdmits, wantDrops bool
		for addr := source.Addr(); source.Contains(addr); addr = addr.Next() {
			wantAdmits, wantDrops = wantAdmits || f.Admits(addr), wantDrops || !f.Admits(addr)
		}
		if admits, drops := f.Verdicts(source); admits != wantAdmits || drops != wantDrops {
			t.Fatalf("%v for %s: admits %t and drops %t, not %t and %t", f, source, admits, drops, wantAdmits, wantDrops)
		}
	}
}
