package step

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/siderolabs/talos/pkg/machinery/resources/runtime"
)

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
