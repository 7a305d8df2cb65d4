package input_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func eachPage(t *testing.T, test func(t *testing.T, file, text string)) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(kube.Root(), "docs", "*.md"))
	for _, file := range append(files, filepath.Join(kube.Root(), "README.md"), filepath.Join(kube.Root(), "example", "README.md")) {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(strings.TrimPrefix(file, kube.Root()), func(t *testing.T) { test(t, file, string(text)) })
	}
}

func TestEveryClusterInTheManualRenders(t *testing.T) {
	rendered := 0
	eachPage(t, func(t *testing.T, _, text string) {
		for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(text, -1) {
			v := world.Parse(t, block[1])[0]
			var input object.Value
			switch v.Text("kind") {
			case v1alpha1.KindCluster:
			case v1alpha1.KindClaim:
				input = world.Parse(t, world.File(t, "input"))[0]
			case "":
				v = completed(t, v)
			default:
				continue
			}
			if fatal := preview(t, render.Composite(v), input, world.Parse(t, world.File(t, "credentials"))).fatal(); fatal != "" {
				t.Errorf("%s\nin:\n%s", fatal, block[1])
			}
			rendered++
		}
	})
	if rendered == 0 {
		t.Error("cannot find a cluster in the manual")
	}
}

// completed puts an excerpt of a spec, or of a pool, into an example that has what it speaks of.
func completed(t *testing.T, excerpt object.Value) object.Value {
	t.Helper()
	example, fields := "multi-cloud", excerpt.Map()
	switch {
	case excerpt.Get("spec").Exists():
		fields = excerpt.Map("spec")
	case excerpt.Get("servers").Exists():
		fields = map[string]any{"pools": []any{object.Merge(fields, map[string]any{"name": "metal", "site": "dedicated"})}}
		example = "hcloud-robot"
	case excerpt.Get("firewallRules").Exists():
		fields = map[string]any{"controlPlane": fields}
	case len(excerpt.List("kubernetes", "podCIDRs")) == 2:
		example = "hcloud"
	}
	manifest := world.File(t, example)
	if fields["addons"] != nil {
		manifest = regexp.MustCompile(`provider: (hcloud|scaleway)`).ReplaceAllString(manifest, "$0\n    credentialsRef: {name: $1}")
	}
	xr := world.Parse(t, manifest)[0]
	return withSpec(t, xr, object.Merge(xr.Map("spec"), fields))
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	eachPage(t, func(t *testing.T, file, text string) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(text, -1) {
			target := file
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(file), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Error(err)
			} else if link[2] != "" {
				page, _ := os.ReadFile(target)
				if !regexp.MustCompile(fmt.Sprintf(`(?mi)^#+ %s$`, strings.ReplaceAll(link[2], "-", `\W+`))).Match(page) {
					t.Errorf("%s has no heading for #%s", target, link[2])
				}
			}
		}
	})
}
