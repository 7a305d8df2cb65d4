package status

import (
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

func TestEveryPartOfARotationHasWords(t *testing.T) {
	for reason := pki.NotWaiting; reason <= pki.ClientsBehind; reason++ {
		if rotationWaitTexts[reason] == "" {
			t.Errorf("the WaitReason %d has no text", reason)
		}
	}
	for pass := record.TrustOnControlPlanes; pass <= record.Rotated; pass += 10 {
		if underWay := (record.Rotation{Pass: pass}).IsUnderWay(); underWay != (passTexts[pass] != "") {
			t.Errorf("the Pass %d must have a text exactly if it is under way", pass)
		}
	}
}
