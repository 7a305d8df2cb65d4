package main

import (
	"bytes"
	"strings"
	"testing"

	"github.com/siderolabs/talos/pkg/machinery/config/generate"
	"github.com/siderolabs/talos/pkg/machinery/config/machine"

	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
)

// What becomes of each setting is tested in test/importing.
func TestImportIntoRender(t *testing.T) {
	data, err := bundle()
	if err != nil {
		t.Fatal(err)
	}
	keys, err := pki.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	in, err := generate.NewInput("old", "https://10.0.1.1:6443", "1.34.10", generate.WithSecretsBundle(keys.Bundle()), generate.WithInstallImage("ghcr.io/siderolabs/installer:v1.13.9"))
	if err != nil {
		t.Fatal(err)
	}
	cfg, err := in.Config(machine.TypeControlPlane)
	if err != nil {
		t.Fatal(err)
	}
	cfg.RawV1Alpha1().MachineConfig.MachineEnv = map[string]string{"PROXY": "not-to-be-shown"} //nolint:staticcheck // Running clusters have it.
	config, err := cfg.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	piped := func(input []byte, args string) (stdout []byte, stderr string) {
		t.Helper()
		var messages bytes.Buffer
		cmd := command(t.Context(), strings.Fields(args)...)
		cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &messages
		stdout, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v: %s", args, err, &messages)
		}
		return stdout, messages.String()
	}
	manifests, report := piped(config, `import - --name moved --provider HCloud --network 1234567 --network-range 10.0.0.0/16 --cidr 10.0.2.0/24 --credentials hcloud
		--zones fsn1,nbg1 --control-plane-type cx23 --worker-type cx33 --control-planes 3 --workers 2 --allowed-cidrs 198.51.100.0/24,192.0.2.1/32
		--control-plane-node old-1=10.0.1.1,203.0.113.1 --worker-node old-2=10.0.1.2 --worker-node old-3=10.0.1.3`)
	if !strings.Contains(report, "cluster.controlPlane.endpoint") || strings.Contains(report, "placeholder") {
		t.Errorf("want a report of what was dropped, and no placeholders:\n%s", report)
	}

	// render takes the Secrets from the same file, and masks them as it does those of --required.
	rendered, warnings := piped(manifests, "render - --redact")
	if servers := bytes.Count(rendered, []byte("\nkind: Server\n")); servers != 5 || !bytes.Contains(rendered, []byte("PROXY")) || strings.Contains(warnings, "moved-imported") {
		t.Errorf("want 5 servers with the patch from the Secret, got %d: %s", servers, warnings)
	}
	if bytes.Contains(rendered, []byte("not-to-be-shown")) {
		t.Error("a value of the patch's Secret is not masked")
	}
}
