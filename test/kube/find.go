package kube

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Missing skips a test that lacks something, and fails it under CI=true.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

// Root is the top of the checkout.
func Root() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "test", "go.mod")); err == nil {
			break
		}
	}
	return dir
}

// Tools is the folder that `make tools` fills.
func Tools() string {
	return cmp.Or(os.Getenv("TOOLS_DIR"), filepath.Join(Root(), ".tools"))
}

// Program finds a program in $KUBEBUILDER_ASSETS, on PATH or where `make tools` puts it.
func Program(t testing.TB, name string) string {
	t.Helper()
	for _, candidate := range []string{filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), name), name, filepath.Join(Tools(), "bin", name)} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	Missing(t, "cannot find %s: run `make tools`, or put it on PATH or in $KUBEBUILDER_ASSETS", name)
	return ""
}

// ProviderCRDs lists the files that hold the providers' CRDs.
func ProviderCRDs(t testing.TB) []string {
	t.Helper()
	dir := os.Getenv("PROVIDER_CRDS")
	if dir == "" {
		dir = filepath.Join(Root(), "..", "shared", "crds")
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*", "*.yaml"))
	if len(files) == 0 {
		Missing(t, "cannot find the providers' CRDs in %s: download them with `hack/crds.sh FOLDER`, and set $PROVIDER_CRDS to that folder", dir)
	}
	return files
}
