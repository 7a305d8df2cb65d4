package addon

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const gatewayAPIManifestName = "cni.gateway-api"

// A gatewayAPIRelease is the CRDs that one minor version of Cilium works with. They are too
// large for a task, so the step fetches them, and takes only the bytes that have these digests.
type gatewayAPIRelease struct {
	version string
	files   []gatewayAPIFile
}

type gatewayAPIFile struct{ channel, resource, sha256 string }

// gatewayAPIReleases are by Cilium's minor version.
var gatewayAPIReleases = map[int]gatewayAPIRelease{
	18: {"v1.3.0", []gatewayAPIFile{
		{"standard", "gatewayclasses", "7c8ee2c1878d9dcc6ba106181e3d14d7eaa520ec070233d62f3aa0d674d19450"},
		{"standard", "gateways", "c949e7c3951227b92a582817a7a660558ce0fb94c081da264b4e2bbe4a1e5387"},
		{"standard", "grpcroutes", "5867279c3cfd77377fe7e9255b22751f17592242b9b5e7485c74b13b268d13c5"},
		{"standard", "httproutes", "a4ecf600c7e0bfd3cdb24e6411938d9b330117a26675f303cc6d9a407cb257d1"},
		{"standard", "referencegrants", "7587b2e7e5b1b9a26717b3ef8142f64e6600637eadf481a6bd0031740644b495"},
	}},
	19: {"v1.4.1", []gatewayAPIFile{
		{"standard", "gatewayclasses", "7d958ad3965ea4a4996616846d9ecaf1fededbf9351b9752b8b85973936ae8c8"},
		{"standard", "gateways", "a02ea425fc901f197b668c9ddd56375e1f6896994914c6e6b9b4fdb85cf3ba6e"},
		{"standard", "grpcroutes", "b72068b42cb32051ca609e5a8dfefb16904d164abe2e71d9f3c776fae41c4dab"},
		{"standard", "httproutes", "98c6777c22309d319292e9c288ee632006c9ffdd4272383d6f9dffa3fbccaf14"},
		{"standard", "referencegrants", "d74fc2f8e90094f4c4d6dc13a2d720011a40e30e5640b3e2a2051fac820f6584"},
	}},
	20: {"v1.6.1", []gatewayAPIFile{
		{"standard", "backendtlspolicies", "0d48c9e4b53dd9510cf615b9b1192d9d7afb07a1cc0498c9515627cb1c075419"},
		{"standard", "gatewayclasses", "53710048ba26f8620eed59d5e51b157ecf040daf5c6eef31a4b991e0808c4be5"},
		{"standard", "gateways", "25b885f5870b8fff1ae82efa2628b2761cef3745900c2aecf8fb76629a01255a"},
		{"standard", "grpcroutes", "53a8d029da8f07e55d3fa58a5cf6de5950dab19fbb8d6a8082fb5e51ca5ef6fc"},
		{"standard", "httproutes", "a424a0d6c953b162e71d1d97bb7e75012d8f1ac264e7274f2763d1b96ab39852"},
		{"standard", "referencegrants", "8c645e9333cfa67790cc2a53e0c00076f88b2bd4230d2b49688c78bc34f9b2c3"},
		// The standard one does not serve v1alpha2, and so crashes the operator of 1.19, before the upgrade or after a revert.
		{"experimental", "tlsroutes", "c7fcddb73966fc83ad7001eff8bb910d8a640c7c1f280254e88b93541fc9a82b"},
	}},
}

func gatewayAPIFor(cilium string) (gatewayAPIRelease, bool) {
	v, _ := cluster.ParseVersion(cilium)
	release, known := gatewayAPIReleases[v.Minor]
	return release, known && v.Major == 1
}

func gatewayAPIManifest(c *cluster.Cluster, cilium string) manifest {
	m := manifest{name: gatewayAPIManifestName}
	release, _ := gatewayAPIFor(cilium) // Check has refused any other
	for _, f := range release.files {
		m.downloads = append(m.downloads, task.Download{
			URL: c.GatewayAPISource + "/" + release.version + "/config/crd/" + f.channel + "/gateway.networking.k8s.io_" + f.resource + ".yaml", SHA256: f.sha256,
		})
	}
	return m
}

// withGatewayAPI makes Cilium wait for the CRDs, because its operator looks for them only when it starts.
func withGatewayAPI(cilium release) release {
	cilium.Values = object.Merge(cilium.Values, map[string]any{"gatewayAPI": map[string]any{"enabled": true, "gatewayClass": map[string]any{"create": "true"}}})
	cilium.dependsOn = []string{manifestID + gatewayAPIManifestName}
	return cilium
}

func (k *checker) gatewayAPI(path *field.Path, spec v1alpha1.CNI) {
	if !spec.GatewayAPI.Enabled {
		return
	}
	at := path.Child("gatewayAPI", "enabled")
	if k.c.CNI != v1alpha1.Cilium {
		k.add(field.Forbidden(at, "only the type Cilium serves the Gateway API; remove it, and list a gateway controller in addons.charts"))
		return
	}
	if _, known := gatewayAPIFor(spec.Version); spec.Version != "" && !known {
		k.add(field.Forbidden(at, "the function knows the CRDs for Cilium 1.18 to 1.20; use one of those versions, or set this to false, install the CRDs yourself and set values.gatewayAPI.enabled"))
	}
}
