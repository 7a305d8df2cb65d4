package steps

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	authenticationv1 "k8s.io/api/authentication/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// An issuer is an OpenID Connect provider on loopback.
type issuer struct {
	url, caFile string
	key         *rsa.PrivateKey
}

var base64URL = base64.RawURLEncoding.EncodeToString

func startIssuer(t *testing.T) *issuer {
	t.Helper()
	i := &issuer{key: must(rsa.GenerateKey(rand.Reader, 2048)), caFile: filepath.Join(t.TempDir(), "ca.crt")}
	mux := http.NewServeMux()
	mux.HandleFunc("/.well-known/openid-configuration", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"issuer": "https://%s", "jwks_uri": "https://%[1]s/keys"}`, r.Host)
	})
	mux.HandleFunc("/keys", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"keys": [{"kty": "RSA", "alg": "RS256", "use": "sig", "e": "AQAB", "n": %q}]}`, base64URL(i.key.N.Bytes()))
	})
	server := httptest.NewTLSServer(mux)
	t.Cleanup(server.Close)
	i.url = server.URL
	if err := os.WriteFile(i.caFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	return i
}

func (i *issuer) token(audience, user string, groups ...string) string {
	claims := must(json.Marshal(map[string]any{"iss": i.url, "aud": audience, "sub": user, "groups": groups, "exp": time.Now().Add(time.Hour).Unix()}))
	signed := base64URL([]byte(`{"alg": "RS256"}`)) + "." + base64URL(claims)
	sum := sha256.Sum256([]byte(signed))
	return signed + "." + base64URL(must(rsa.SignPKCS1v15(rand.Reader, i.key, crypto.SHA256, sum[:])))
}

func TestRealAPIServerTakesOIDCTokens(t *testing.T) {
	t.Parallel()
	provider := startIssuer(t)
	w := composed(t, 1, fmt.Sprintf("access: {oidc: {issuerURL: %q, clientID: kube, adminGroups: [ops]}}", provider.url),
		fmt.Sprintf("controlPlane: {patches: [{inline: {cluster: {apiServer: {extraArgs: {oidc-ca-file: %q}}}}}]}", provider.caFile))
	var flags []string
	for flag, values := range must(configloader.NewFromBytes(w.Config(w.Nodes("")[0]))).Cluster().APIServer().ExtraArgs() {
		flags = append(flags, "--"+flag+"="+values[0])
	}
	server := kube.Start(t, flags...)
	c := newCluster(t, layout{controlPlanes: 1, backend: server.Config})
	bind := func() {
		todo := c.task(task.Sync)
		todo.Admins, todo.OnlyAdmins = w.Talos.Admins, true
		c.mustRun(todo)
	}
	clientWith := func(token string) kubernetes.Interface {
		config := rest.AnonymousClientConfig(server.Config)
		config.BearerToken = token
		return kubernetes.NewForConfigOrDie(config)
	}
	listSecrets := func(token string) error {
		_, err := clientWith(token).CoreV1().Secrets("").List(t.Context(), metav1.ListOptions{})
		return err
	}

	bind()
	admin := provider.token("kube", "ada", "ops")
	c.until("a member of adminGroups is an administrator", func() bool { return listSecrets(admin) == nil })

	pretender := provider.token("kube", "system:kube-controller-manager", "system:masters", "talos-cluster:admins:0")
	seen := must(clientWith(pretender).AuthenticationV1().SelfSubjectReviews().Create(t.Context(), &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})).Status.UserInfo
	same(t, "Every name from a token has the prefix.", []string{"oidc:system:kube-controller-manager", "oidc:system:masters", "oidc:talos-cluster:admins:0", "system:authenticated"}, append([]string{seen.Username}, seen.Groups...))
	same(t, "So they give no rights.", true, kerrors.IsForbidden(listSecrets(pretender)))
	same(t, "A token for another client is refused.", true, kerrors.IsUnauthorized(listSecrets(provider.token("other", "ada", "ops"))))

	w.Edit("access: {oidc: {adminGroups: []}}").Ready()
	bind()
	c.until("the rights go with the group", func() bool { return kerrors.IsForbidden(listSecrets(admin)) })
}
