package step

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/siderolabs/talos/pkg/machinery/resources/runtime"
)

func TestOneLine(t *testing.T) {
	cases := map[string]struct{ reason, args, want string }{
		"Fits":        {"Text of the full length is kept.", "0123456789", "0123456789"},
		"Lines":       {"Breaks and control characters become one space.", " a\r\n\tb\x1b\u2028c\n", "a b c"},
		"InvalidUTF8": {"A status must be valid UTF-8.", "a\xffb", "a?b"},
		"TooLong":     {"The ellipsis counts towards the limit.", "0123456789a", "0123456..."},
		"CutInARune":  {"No character is split.", "012345\u20ac789", "012345..."},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(tc.want, oneLine(tc.args, 10)); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestReportsQuoteNoConfig(t *testing.T) {
	unmet := func(name, reason string) string {
		return describeUnmet(runtime.UnmetCondition{Name: name, Reason: reason})
	}
	cases := map[string]struct{ reason, got, want string }{
		"Services": {
			"Built-in services are named in a fixed order.",
			unmet("services", "kubelet not healthy, ext-swordfish-scripts not running, etcd not running"), "a service is not healthy (etcd, kubelet)",
		},
		"StaticPod":        {"A static pod from a patch is not named.", unmet("staticPods", "default/swordfish not ready"), "a static pod is not ready"},
		"UnknownCondition": {"A newer Talos may have other conditions.", unmet("swordfish", "swordfish"), "Talos reports an unmet condition"},
		"BootstrapToken": {
			"The name holds half of the token.",
			ref{Kind: "Secret", Namespace: "kube-system", Name: "bootstrap-token-abc123"}.text().Report, "Secret kube-system/bootstrap-token-***",
		},
		"ImageTag": {"A tag can be any text after the version.", minorOf("v1.35.1-swordfish").Report, "v1.35"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(tc.want, tc.got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
