//go:build e2e

package cli

import (
	"archive/tar"
	"debug/elf"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

func checkRenders(t *testing.T, binary string) {
	t.Helper()
	checkPreview(t, "example/hcloud.yaml", harness.Parse(t, run(t, binary, "render", "example/hcloud.yaml")))
}

func TestInstallFromClone(t *testing.T) {
	clone, bin := t.TempDir(), t.TempDir()
	run(t, "git", "clone", "--quiet", ".", clone)
	t.Setenv("GOBIN", bin)
	run(t, "go", "-C", clone, "install", ".")
	checkRenders(t, filepath.Join(bin, "function-talos-cluster"))
}

func TestPackage(t *testing.T) {
	kube.Program(t, "crossplane")
	dist := t.TempDir()
	run(t, "make", "package", "DIST="+dist, "ARCHES="+runtime.GOARCH, "VERSION=v9.8.7", "REGISTRY=registry.invalid/org")
	function := filepath.Join(dist, "function-"+runtime.GOARCH+".xpkg")

	cases := map[string]struct {
		reason string
		args   string
		want   []string
	}{
		"Function": {
			reason: "A function's package may hold only its Input's schema.",
			args:   function,
			want:   []string{"Function", "CustomResourceDefinition"},
		},
		"Configuration": {
			reason: "The Configuration offers the cluster and the claim.",
			args:   filepath.Join(dist, "configuration.xpkg"),
			want:   []string{"Configuration", "Composition", "Composition", "CompositeResourceDefinition", "CompositeResourceDefinition"},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, o := range harness.Parse(t, string(extract(t, tc.args, "package.yaml"))) {
				got = append(got, o.GetKind())
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}

	binary := filepath.Join(t.TempDir(), "function")
	data := extract(t, function, "function")
	if err := os.WriteFile(binary, data, 0o700); err != nil {
		t.Fatal(err)
	}
	checkRenders(t, binary)
	if !strings.Contains(string(data), "registry.invalid/org/function-talos-cluster:v9.8.7") {
		t.Error("the binary does not know its own image, which its steps run")
	}
	program, err := elf.Open(binary)
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	if slices.ContainsFunc(program.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
		t.Error("the binary needs a dynamic loader, which the image lacks")
	}
}

// extract reads a file of a package as a container would see it.
func extract(t *testing.T, xpkg, name string) []byte {
	t.Helper()
	image, err := tarball.ImageFromPath(xpkg, nil)
	if err != nil {
		t.Fatal(err)
	}
	files := mutate.Extract(image)
	defer files.Close()
	for r := tar.NewReader(files); ; {
		header, err := r.Next()
		if errors.Is(err, io.EOF) {
			t.Fatalf("cannot find %s in %s", name, xpkg)
		}
		if err != nil {
			t.Fatal(err)
		}
		if header.Name == name {
			data, err := io.ReadAll(r)
			if err != nil {
				t.Fatal(err)
			}
			return data
		}
	}
}
