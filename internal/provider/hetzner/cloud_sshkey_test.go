package hetzner

import (
	"bytes"
	"crypto/ed25519"
	"testing"
)

func TestOnCurve(t *testing.T) {
	for i := range byte(50) {
		private := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{i}, ed25519.SeedSize))
		if !onCurve([32]byte(private[ed25519.SeedSize:])) {
			t.Errorf("the public key of seed %d is taken for no point", i)
		}
	}
	if onCurve([32]byte{2}) {
		t.Error("y = 2 is taken for a point")
	}
}
