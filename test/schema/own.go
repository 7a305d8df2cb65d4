package schema

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// ownDefinitions are the CRDs that are installed with the function, by kind.
var ownDefinitions = sync.OnceValues(func() (map[string]*definition, error) {
	file := filepath.Join(kube.Root(), "package", "install", "autoscaler.yaml")
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, errors.Wrap(err, "cannot read our CRDs")
	}
	byKind := map[string]*definition{}
	for document := range bytes.SplitSeq(data, []byte("\n---\n")) {
		// What is no CRD has no kind here.
		d, err := compileDocument(file, document)
		if err != nil {
			return nil, err
		}
		byKind[d.kind] = d
	}
	return byKind, nil
})

func findOwn(gvk schema.GroupVersionKind) (*definition, error) {
	byKind, err := ownDefinitions()
	if d := byKind[gvk.Kind]; d != nil && d.versions[gvk.Version] != nil {
		return d, nil
	}
	return nil, errors.Join(err, errors.New("no CRD serves this kind and version"))
}
