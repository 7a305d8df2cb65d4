package pki

import (
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
)

// AutoscalerClient reuses the certificate of the autoscaler's observed kubeconfig if it is of a generation, or issues one.
func (k Keys) AutoscalerClient(observed ObservedKubeconfig, generation int64, now time.Time) (Client, error) {
	i := k.kubernetesIssuer()
	return i.reuseOrIssue(i.verify(observed.client), now, naming.AutoscalerUser, naming.AutoscalerGroup(generation))
}
