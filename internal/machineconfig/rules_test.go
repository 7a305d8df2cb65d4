package machineconfig

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestTheManualExplainsEachRule(t *testing.T) {
	page, err := os.ReadFile("../../docs/patches.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range slices.Concat(refusals, cautions) {
		if !strings.Contains(string(page), "`"+r.name+"`") {
			t.Errorf("docs/patches.md lacks the rule %s", r.name)
		}
	}
}
