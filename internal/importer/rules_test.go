package importer

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	legacy "github.com/siderolabs/talos/pkg/machinery/config/types/v1alpha1"
)

func hasRule(path []string) bool {
	return len(path) > 0 && (rules[strings.Join(path, ".")] != nil || hasRule(path[:len(path)-1]))
}

// A new field or kind in machinery would be listed as unknown. It should get a rule that someone has thought about.
func TestEveryFieldOfTalosHasARule(t *testing.T) {
	var walk func(path []string, typ reflect.Type)
	walk = func(path []string, typ reflect.Type) {
		if typ.Kind() == reflect.Pointer {
			typ = typ.Elem()
		}
		if hasRule(path) {
			return
		}
		if typ.Kind() != reflect.Struct {
			t.Errorf("%s has no rule", strings.Join(path, "."))
			return
		}
		for f := range typ.Fields() {
			name, _, _ := strings.Cut(f.Tag.Get("yaml"), ",")
			walk(append(slices.Clip(path), name), f.Type)
		}
	}
	walk(nil, reflect.TypeFor[legacy.Config]())
}

func TestEveryKindOfTalosHasARule(t *testing.T) {
	dir, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "github.com/siderolabs/talos/pkg/machinery").Output()
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "config", "schemas", "config.schema.json"))
	if err != nil {
		t.Fatal(err)
	}
	var schema struct {
		Types map[string]struct {
			Properties struct{ Kind struct{ Enum []string } }
		} `json:"$defs"`
	}
	if err := json.Unmarshal(data, &schema); err != nil {
		t.Fatal(err)
	}
	var kinds []string
	for _, typ := range schema.Types {
		kinds = append(kinds, typ.Properties.Kind.Enum...)
	}
	if len(kinds) < 30 {
		t.Fatalf("the schema has only the kinds %q", kinds)
	}
	for _, kind := range kinds {
		// The schema leaves the end off KubeSpanEndpointsConfig.
		if rules[kind] == nil && rules[kind+"Config"] == nil {
			t.Errorf("%s has no rule", kind)
		}
	}
	for path := range rules {
		if strings.HasSuffix(path, "Config") && !strings.Contains(path, ".") {
			if _, err := configloader.NewFromBytes([]byte("{apiVersion: v1alpha1, kind: " + path + "}")); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func TestLooksSecret(t *testing.T) {
	secret := []string{
		"https://user:pw@example.org", "https://example.org/hook?k=v", "user:pw@tcp(db)", "password=x", `{"apiKey": "x"}`, "--db-pass=x", "Bearer x", "abcdef.0123456789abcdef",
		"-----BEGIN EC PRIVATE KEY-----", "11111111-2222-3333-4444-555555555555", "eBSE/mI60XfGam7/TgIxW26gz+FO2ugrGs2/GGx+bBM=",
	}
	harmless := []string{
		"http://0.0.0.0:2381", "registry.k8s.io/kube-apiserver:v1.34.10", "os:etcd:backup", "external-secrets", "net.ipv6.conf.all.disable_ipv6",
		"UserNamespacesSupport=true,ImageVolume=true", "/var/lib/longhorn", "pod-security.admission.config.k8s.io/v1alpha1", "2001:db8::53",
	}
	for _, text := range slices.Concat(secret, harmless) {
		if got, want := looksSecret(text), slices.Contains(secret, text); got != want {
			t.Errorf("looksSecret(%q) = %t", text, got)
		}
	}
}
