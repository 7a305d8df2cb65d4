package status

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

const (
	maxErrors     = 100
	maxErrorBytes = 1000
)

// Refusal lists each error once, a line each, under the name that its field has in the document it came from. The request may be nil.
func Refusal(req *spec.Request, errs field.ErrorList) string {
	errs = spec.Causes(req.Attribute(errs))
	lines, seen := []string{"cannot compose the cluster, so nothing is changed:"}, sets.New[string]()
	for i, err := range errs {
		if len(lines) > maxErrors {
			lines = append(lines, fmt.Sprintf("and up to %d more", len(errs)-i))
			break
		}
		line := err.Error()
		// The field is at the start, and the remedy at the end.
		if len(line) > maxErrorBytes {
			line = line[:500] + " … " + line[len(line)-400:]
		}
		if !seen.Has(line) {
			seen.Insert(line)
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}
