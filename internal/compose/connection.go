package compose

import (
	"maps"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
)

// keyEndpoint is Crossplane's usual name for an address in a connection Secret.
const keyEndpoint = "endpoint"

// withConnectionDetails fills the connection Secret of a legacy composite, which Crossplane
// copies to its claim. The values are those of the observed Secrets, so none is a placeholder.
func withConnectionDetails(earlier map[string][]byte, obs observed.Snapshot) map[string][]byte {
	if !obs.XR.Get("spec", "writeConnectionSecretToRef").Exists() {
		return earlier
	}
	kubeconfig := obs.Objects[naming.KubeconfigResource].Data(v1alpha1.KeyKubeconfig)
	details := map[string][]byte{}
	maps.Copy(details, earlier)
	for key, value := range map[string][]byte{
		v1alpha1.KeyKubeconfig:  kubeconfig,
		v1alpha1.KeyTalosconfig: obs.Objects[naming.TalosconfigResource].Data(v1alpha1.KeyTalosconfig),
		keyEndpoint:             []byte(pki.ReadKubeconfig(kubeconfig).Server),
	} {
		if len(value) > 0 {
			details[key] = value
		}
	}
	return details
}
