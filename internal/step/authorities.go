package step

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"strings"

	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/types"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// refuseOlderAuthority fails if the node issues with the new authority of a rotation, and its config would undo that.
// Other nodes may trust only the new one by then.
func (u *updater) refuseOlderAuthority(running summary) error {
	isNewest := func(s summary) bool {
		issuer, err := base64.StdEncoding.DecodeString(s.talosIssuer)
		return err == nil && len(issuer) > 0 && bytes.HasSuffix(u.task.Access.Talos.CA, issuer)
	}
	next, err := summarize(u.task.Configs[u.target.State.Revision])
	if err == nil && next.talosIssuer != "" && isNewest(running) && !isNewest(next) {
		return failure.New(task.NewerAuthorities, "%s issues with the new certificate authorities, and is not taken back to the old ones", u.target.Name)
	}
	return nil
}

// publishAuthorities gives pods the present authorities, where a snapshot has brought back those from before a rotation.
// A pod reads them only when it starts, and the controller manager first has to wait for its restored lease to expire.
func (s *apiServer) publishAuthorities(ctx context.Context, authorities []byte) error {
	const name, key = "kube-root-ca.crt", "ca.crt"
	list, err := s.CoreV1().ConfigMaps(metav1.NamespaceAll).List(ctx, metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector(metav1.ObjectNameField, name).String()})
	if err != nil {
		return refusal("list", ref{Kind: "ConfigMap", Name: name}, err)
	}
	var refused error
	for _, published := range list.Items {
		if !strings.Contains(published.Data[key], string(authorities)) {
			refused = cmp.Or(refused, s.setConfigMapKey(ctx, published.Namespace, name, key, authorities))
		}
	}
	return refused
}

// revokeOldAuthorities makes extension API servers, such as metrics-server, refuse the certificates of an authority that
// has been dropped. They trust a list to which each API server adds all that it accepts, and from which only expired
// authorities are taken (v1.35, clusterauthenticationtrust).
func (s *apiServer) revokeOldAuthorities(ctx context.Context, present []byte) error {
	return s.setConfigMapKey(ctx, metav1.NamespaceSystem, "extension-apiserver-authentication", "client-ca-file", present)
}

// setConfigMapKey passes over a ConfigMap that does not exist.
func (s *apiServer) setConfigMapKey(ctx context.Context, namespace, name, key string, value []byte) error {
	patch, err := json.Marshal(corev1.ConfigMap{Data: map[string]string{key: string(value)}})
	if err == nil {
		_, err = s.CoreV1().ConfigMaps(namespace).Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: fieldManager})
	}
	if kerrors.IsNotFound(err) {
		return nil
	}
	return refusal("patch", ref{Kind: "ConfigMap", Namespace: namespace, Name: name}, err)
}
