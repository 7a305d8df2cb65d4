package compose

import (
	"maps"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/talos"
)

// keyEndpoint is Crossplane's usual name for an address in a connection Secret.
const keyEndpoint = "endpoint"

// setConnectionDetails fills the connection Secret of a legacy composite, which Crossplane
// copies to its claim. The values are those of the observed Secrets, so none is a stand-in.
func (out response) setConnectionDetails(r *call) {
	if !r.xr.Get("spec", "writeConnectionSecretToRef").Exists() {
		return
	}
	kubeconfig := r.objects[kubeconfigResource].Data(v1alpha1.KeyKubeconfig)
	details := map[string][]byte{
		v1alpha1.KeyKubeconfig:  kubeconfig,
		v1alpha1.KeyTalosconfig: r.objects[talosconfigResource].Data(v1alpha1.KeyTalosconfig),
		keyEndpoint:             []byte(talos.KubeconfigServer(kubeconfig)),
	}
	maps.DeleteFunc(details, func(_ string, value []byte) bool { return len(value) == 0 })
	all := map[string][]byte{}
	maps.Copy(all, out.Desired.Composite.GetConnectionDetails())
	maps.Copy(all, details)
	out.Desired.Composite.ConnectionDetails = all
}
