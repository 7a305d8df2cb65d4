package status

import (
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/release"
)

func TestEveryPartOfAReleaseHasWords(t *testing.T) {
	for reason := release.ForeignResources; reason <= release.LookupsUnanswered; reason++ {
		if releaseWaitTexts[reason] == "" {
			t.Errorf("the WaitReason %d has no text", reason)
		}
	}
	for kind := release.Restore; kind <= release.Deletion; kind++ {
		if unfinishedTexts[kind] == "" {
			t.Errorf("the UnfinishedKind %d has no text", kind)
		}
	}
}
