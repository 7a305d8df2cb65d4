package status

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// ReasonInvalidSpec is that of the condition and the event of a refusal.
const ReasonInvalidSpec = "InvalidSpec"

const (
	maxErrors     = 100
	maxErrorBytes = 1000

	// meanwhile starts the last line of a refusal's condition, if a step has failed as well.
	meanwhile = "\nMeanwhile: "
)

// Refusal is the message of a call that changes nothing. The request may be nil.
func Refusal(req *spec.Request, errs field.ErrorList) string {
	return "cannot compose the cluster, so nothing is changed:\n" + listErrors(req, errs)
}

// A RefusedEdit is a refusal during which the last accepted spec stays in force.
type RefusedEdit struct {
	// OldInputInForce means that the same goes for the Input, or for a part of it.
	OldInputInForce bool

	// OldEnvironmentInForce means that it goes only for the defaults from the environment.
	OldEnvironmentInForce bool

	errors string
}

// NewRefusedEdit takes the refused request, which may be nil, and its errors.
func NewRefusedEdit(req *spec.Request, errs field.ErrorList) RefusedEdit {
	return RefusedEdit{errors: strings.ToValidUTF8(listErrors(req, errs), "?")}
}

// Message stays the same while the errors do.
func (e RefusedEdit) Message() string {
	if e.OldInputInForce {
		return "cannot accept the spec with this Input, so the last accepted spec stays in force, with the defaults and the policy that it was accepted under:\n" + e.errors
	}
	if e.OldEnvironmentInForce {
		return "cannot accept the spec with this environment, so the last accepted spec stays in force, with the environment that it was accepted under:\n" + e.errors
	}
	return "cannot accept the spec, so the last accepted spec stays in force:\n" + e.errors
}

// AddTo puts the refusal in the report of the last accepted spec. A failed step is still told of, since no other condition does.
func (e RefusedEdit) AddTo(report Report) Report {
	report.Conditions = slices.Clone(report.Conditions)
	for i, c := range report.Conditions {
		if c.Type != v1alpha1.ConditionUpToDate {
			continue
		}
		if report.Conditions[i] = Stopped(ReasonInvalidSpec, e.Message()); c.Reason == "StepFailed" {
			report.Conditions[i].Message += meanwhile + c.Message
		}
	}
	return report
}

// IsShownOn reports whether an XR's condition has this refusal already. Asking the XR, and not the record, lets a refusal write nothing.
func (e RefusedEdit) IsShownOn(xr object.Value) bool {
	rest, ok := strings.CutPrefix(xr.Condition(v1alpha1.ConditionUpToDate).Text("message"), e.Message())
	return ok && (rest == "" || strings.HasPrefix(rest, meanwhile))
}

// listErrors has each error once, a line each, under the name that its field has in the document it came from.
func listErrors(req *spec.Request, errs field.ErrorList) string {
	errs = spec.Causes(req.Attribute(errs))
	var lines []string
	seen := sets.New[string]()
	for i, err := range errs {
		if len(lines) >= maxErrors {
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
