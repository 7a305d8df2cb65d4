//go:build e2e

package harness

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	"k8s.io/client-go/kubernetes"
)

// APIServer runs a real kube-apiserver on the cluster's real etcd until the test ends, as Talos would with
// this machine config. The one behind the fake nodes is shared by all of them, and never follows a new config.
func (c *Cluster) APIServer(t testing.TB, machineConfig []byte) kubernetes.Interface {
	t.Helper()
	client, err := kubernetes.NewForConfig(c.backend.Join(t, append(apiServerFlags(t, machineConfig), "--watch-cache=false")...))
	must(t, "make a client", err)
	return client
}

// Stored is all that the cluster's etcd holds.
func (c *Cluster) Stored(t testing.TB) []byte {
	t.Helper()
	data, err := c.backend.Snapshot()
	must(t, "take a snapshot", err)
	return data
}

// apiServerFlags are those that decide which tokens, Secrets and Services a cluster can read
// (Talos v1.13.9, controllers/k8s/control_plane_static_pod.go and render_secrets_static_pod.go).
func apiServerFlags(t testing.TB, machineConfig []byte) []string {
	t.Helper()
	cfg, err := configloader.NewFromBytes(machineConfig)
	must(t, "load a machine config", err)
	cluster, dir := cfg.Cluster(), t.TempDir()
	key, err := cluster.ServiceAccount().GetKey()
	must(t, "read the service accounts' key", err)
	file := func(name string, content []byte) string {
		must(t, "write "+name, os.WriteFile(filepath.Join(dir, name), content, 0o600))
		return filepath.Join(dir, name)
	}
	flags := []string{
		"--service-account-key-file=" + file("service-account.pub", key.GetPublicKeyPEM()),
		"--service-account-signing-key-file=" + file("service-account.key", key.GetPrivateKeyPEM()),
		"--encryption-provider-config=" + file("encryption.json", []byte(toJSON(t, encryptionConfig(cfg)))),
	}
	for name, value := range map[string]string{
		"service-account-issuer":   cluster.Endpoint().String(),
		"api-audiences":            cluster.Endpoint().String(),
		"service-cluster-ip-range": strings.Join(cluster.Network().ServiceCIDRs(), ","),
	} {
		values, overridden := cluster.APIServer().ExtraArgs()[name]
		if !overridden {
			values = []string{value}
		}
		for _, value := range values {
			flags = append(flags, "--"+name+"="+value)
		}
	}
	return flags
}

// encryptionConfig has Talos's names for the keys, which are stored with each Secret (k8stemplates/apiserver.go).
func encryptionConfig(cfg config.Provider) map[string]any {
	var providers []any
	add := func(provider, name, secret string) {
		if secret != "" {
			providers = append(providers, map[string]any{provider: map[string]any{"keys": []any{map[string]any{"name": name, "secret": secret}}}})
		}
	}
	add("secretbox", "key2", cfg.Cluster().SecretboxEncryptionSecret())
	add("aescbc", "key1", cfg.Cluster().AESCBCEncryptionSecret())
	providers = append(providers, map[string]any{"identity": map[string]any{}})
	return map[string]any{
		"apiVersion": "apiserver.config.k8s.io/v1", "kind": "EncryptionConfiguration",
		"resources": []any{map[string]any{"resources": []string{"secrets"}, "providers": providers}},
	}
}
