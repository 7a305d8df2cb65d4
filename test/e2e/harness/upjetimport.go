//go:build e2e

package harness

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// onlyImports is true of a resource that upjet v2.2.0 observes by importing it (pkg/controller/external.go).
func onlyImports(mr *Object) bool { return !allows(mr, "Create") && !allows(mr, "Update") }

// importAnew replaces the state, as Import in upjet's pkg/terraform/workspace.go does. It returns nil if there is no such resource.
func (w workspace) importAnew(ctx context.Context, mr *Object) (map[string]any, error) {
	id := mr.GetAnnotations()[externalName]
	if id == "" {
		return nil, nil
	}
	if err := os.RemoveAll(filepath.Join(w.dir, stateFile)); err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, w.program, "import", "-input=false", "-lock=false", "-no-color", resourceType(mr)+"."+mr.GetName(), id)
	cmd.Dir, cmd.Env = w.dir, w.env
	switch _, err := kube.Output(cmd); {
	case err == nil:
		return w.attributes()
	case strings.Contains(err.Error(), "Cannot import non-existent remote object"):
		return nil, nil
	default:
		return nil, errors.Wrap(err, "import failed")
	}
}

func (u *Upjet) reportImport(ctx context.Context, mr *Object, attributes map[string]any) (bool, error) {
	if attributes == nil {
		return u.fail(ctx, mr, nil, errors.New("external resource does not exist"))
	}
	u.mu.Lock()
	u.settled[mr.GetUID()] = settled{generation: mr.GetGeneration()}
	u.mu.Unlock()
	return u.report(ctx, mr, map[string]any{"atProvider": renamed(attributes, camel)}, condition("Synced", true, "ReconcileSuccess", ""), condition("Ready", true, "Available", ""))
}
