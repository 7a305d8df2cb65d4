package access

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
)

const keyDigest = "digest"

// stepClient returns the steps' Kubernetes certificate, and the Secret that keeps it the same from call to call.
func stepClient(in Input) (pki.Client, *resource.Resource, error) {
	old := in.Observed.Objects[naming.AccessResource]
	client, sealed, err := in.Keys.StepClient(pki.SealedClient{Cert: old.Data(corev1.TLSCertKey), Key: old.Data(corev1.TLSPrivateKeyKey), Digest: old.Data(keyDigest)}, in.Observed.Now)
	data := map[string]any{corev1.TLSCertKey: sealed.Cert, corev1.TLSPrivateKeyKey: sealed.Key, keyDigest: sealed.Digest}
	return client, &resource.Resource{Resource: resource.Secret(naming.AccessResource, v1alpha1.ComponentAccess, data)}, err
}
