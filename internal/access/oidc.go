package access

import (
	"github.com/crossplane/function-sdk-go/errors"
	clientcmd "k8s.io/client-go/tools/clientcmd/api/v1"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
)

// scopesOfClaims are the scopes that OpenID Connect defines for the claims that can name a user.
var scopesOfClaims = map[string]string{"email": "email", "name": "profile", "nickname": "profile", "preferred_username": "profile"}

// oidcSecret has a kubeconfig that gets its token from the kubectl plugin kubelogin, and so holds no key.
func (a Access) oidcSecret(c *cluster.Cluster, needs []string) (*resource.Resource, error) {
	args := []string{"oidc-login", "get-token", "--oidc-issuer-url=" + c.OIDC.IssuerURL, "--oidc-client-id=" + c.OIDC.ClientID}
	if scope := scopesOfClaims[c.OIDC.UsernameClaim]; scope != "" {
		args = append(args, "--oidc-extra-scope="+scope)
	}
	user := "oidc@" + c.Name
	kubeconfig, err := yaml.Marshal(clientcmd.Config{
		APIVersion: "v1", Kind: "Config", CurrentContext: user,
		Clusters: []clientcmd.NamedCluster{{Name: c.Name, Cluster: clientcmd.Cluster{Server: a.Server, CertificateAuthorityData: a.Admin.CA}}},
		Contexts: []clientcmd.NamedContext{{Name: user, Context: clientcmd.Context{Cluster: c.Name, AuthInfo: user}}},
		AuthInfos: []clientcmd.NamedAuthInfo{{Name: user, AuthInfo: clientcmd.AuthInfo{Exec: &clientcmd.ExecConfig{
			APIVersion: "client.authentication.k8s.io/v1", Command: "kubectl", Args: args, InteractiveMode: clientcmd.IfAvailableExecInteractiveMode,
		}}}},
	})
	return &resource.Resource{
		Resource:   resource.Secret(naming.OIDCKubeconfigResource, v1alpha1.ComponentKubeconfig, map[string]any{v1alpha1.KeyKubeconfig: kubeconfig}),
		ObjectName: c.OIDCKubeconfigName(), ReadyBefore: needs,
	}, errors.Wrap(err, "cannot encode the OIDC kubeconfig")
}
