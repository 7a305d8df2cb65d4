package world

import (
	_ "embed"
	"time"

	"github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/generate/secrets"
	"go.yaml.in/yaml/v4"
)

// Bundle saves tests from generating an RSA key.
//
//go:embed testdata/secrets.yaml
var Bundle []byte

// OtherBundle makes keys that no world has. They are those of Talos 1.6, which has no RSA key and so takes no time.
func OtherBundle(t T) []byte {
	t.Helper()
	bundle, err := secrets.NewBundle(secrets.NewFixedClock(Start.Add(-time.Hour)), config.TalosVersion1_6)
	if err != nil {
		t.Fatalf("cannot generate keys: %v", err)
	}
	data, err := yaml.Marshal(bundle)
	if err != nil {
		t.Fatalf("cannot encode keys: %v", err)
	}
	return data
}
