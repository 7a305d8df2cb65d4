//go:build e2e

package harness

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

const (
	terraformVersion = "1.5.7"
	pluginSource     = "registry.terraform.io/hetznercloud/hcloud"
	pluginVersion    = "1.59.0"
	stateFile        = "terraform.tfstate"
)

var pluginAddress = regexp.MustCompile(`TF_REATTACH_PROVIDERS='(.+)'`)

// terraform is the real program with the real hcloud plugin.
type terraform struct {
	program string
	env     []string
}

// startTerraform runs one process of the plugin, which every Terraform command attaches to.
// Starting a plugin for each command would double its cost.
func startTerraform(t testing.TB) terraform {
	t.Helper()
	home := t.TempDir()
	plugin := kube.Run(t, "env", "-i", "TMPDIR="+home, "TF_LOG_SDK=off", "TF_LOG_PROVIDER=off", kube.Program(t, "terraform-provider-hcloud"), "-debug")
	var address []string
	Await(t, "the plugin to print its address", func() bool {
		if code, exited := plugin.Exited(); exited {
			t.Fatalf("the plugin exited with %d", code)
		}
		address = pluginAddress.FindStringSubmatch(plugin.Log())
		return address != nil
	})
	// A command is too short to need its garbage collected.
	env := []string{"HOME=" + home, "CHECKPOINT_DISABLE=1", "TF_REATTACH_PROVIDERS=" + address[1], "GOGC=off", "GOMAXPROCS=1"}
	return terraform{kube.Program(t, "terraform-"+terraformVersion), env}
}

// A workspace is the directory in which Terraform manages one resource.
type workspace struct {
	terraform

	dir string
}

// A logLine is a line of Terraform's machine-readable output.
type logLine struct {
	Diagnostic struct{ Severity, Summary, Detail string }
	Changes    struct{ Add, Change, Remove int }
}

// run returns how many resources the command changed, or would change.
func (w workspace) run(ctx context.Context, what string, args ...string) (changes int, _ error) {
	cmd := exec.CommandContext(ctx, w.program, append(args, "-input=false", "-lock=false", "-json")...)
	cmd.Dir, cmd.Env = w.dir, w.env
	out, err := kube.Output(cmd)
	var failures []string
	for text := range strings.Lines(out) {
		var line logLine
		if json.Unmarshal([]byte(text), &line) != nil {
			continue
		}
		changes = max(changes, line.Changes.Add+line.Changes.Change+line.Changes.Remove)
		if d := line.Diagnostic; d.Severity == "error" {
			failures = append(failures, d.Summary+": "+d.Detail)
		}
	}
	if len(failures) > 0 {
		err = errors.New(strings.Join(failures, "\n"))
	}
	return changes, errors.Wrap(err, what+" failed")
}

// write puts a file of JSON in the workspace.
func (w workspace) write(name string, content any) error {
	data, err := json.Marshal(content)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(w.dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(w.dir, name), data, 0o600)
}

// A state is Terraform's file, in version 4 of its format.
type state struct {
	Version   int             `json:"version"`
	Terraform string          `json:"terraform_version"`
	Lineage   string          `json:"lineage"`
	Resources []stateResource `json:"resources"`
}

type stateResource struct {
	Mode      string          `json:"mode"`
	Type      string          `json:"type"`
	Name      string          `json:"name"`
	Provider  string          `json:"provider"`
	Instances []stateInstance `json:"instances"`
}

type stateInstance struct {
	Attributes map[string]any `json:"attributes"`
}

// attributes are those of the resource in the state, or nil if it has none.
func (w workspace) attributes() (map[string]any, error) {
	data, err := os.ReadFile(filepath.Join(w.dir, stateFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var s state
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	if i := slices.IndexFunc(s.Resources, func(r stateResource) bool { return len(r.Instances) > 0 }); i >= 0 {
		return s.Resources[i].Instances[0].Attributes, nil
	}
	return nil, errors.Wrap(err, "cannot read the state")
}
