package machineconfig

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// maxProblems is as many as fit in a line of a refusal.
const maxProblems = 8

// A problem is why a config is invalid.
type problem struct {
	// cause is in machinery's words, which quote the config, and advice in ours. Either may be empty.
	cause, advice string
}

// message words a problem that the patch has caused. Whoever may read the cluster's
// conditions need not be allowed to read Secrets.
func (p patch) message(about problem, all []patch) string {
	switch {
	case about.cause == "" || (p.FromSecret && about.advice != ""):
		return about.advice
	case p.FromSecret:
		return "Talos's reason could quote the Secret, and `talosctl machineconfig patch` and `talosctl validate` show it"
	case about.advice == "":
		return hideSecrets(about.cause, all)
	}
	return hideSecrets(about.cause, all) + "; " + about.advice
}

// attributeErrors attributes each problem of the last stage to the patch after which it never went
// away, or to the owner if there is none.
func attributeErrors(owner *field.Path, stages []coreconfig.Provider, patches []patch, problems func(coreconfig.Provider) []problem) field.ErrorList {
	open := problems(stages[len(patches)])
	open = open[:min(len(open), maxProblems)]
	var errs field.ErrorList
	for i := len(patches) - 1; i >= 0 && len(open) > 0; i-- {
		before := problems(stages[i])
		var texts []string
		open = slices.DeleteFunc(open, func(p problem) bool {
			if slices.Contains(before, p) {
				return false
			}
			texts = append(texts, patches[i].message(p, patches))
			return true
		})
		if len(texts) > 0 {
			errs = append(errs, invalid(patches[i].path, "it makes the machine config invalid; correct it: "+strings.Join(slices.Compact(texts), "; ")))
		}
	}
	slices.Reverse(errs)
	for _, p := range open {
		errs = append(errs, invalid(owner, "its machine config is invalid; correct what it is made of: "+patch{}.message(p, nil)))
	}
	return errs
}

func invalid(path *field.Path, message string) *field.Error {
	return field.Invalid(path, field.OmitValueType{}, message)
}

// hideSecrets hides what machinery has quoted of other patches than the one at fault.
func hideSecrets(cause string, patches []patch) string {
	hidden := map[string]bool{}
	for _, p := range patches {
		for _, s := range p.secrets {
			quoted := strconv.Quote(s.value)
			hidden[quoted] = true
			if len(s.value) >= telling {
				hidden[s.value], hidden[quoted[1:len(quoted)-1]] = true, true
			}
		}
	}
	var pairs []string
	for _, text := range slices.SortedFunc(maps.Keys(hidden), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }) {
		pairs = append(pairs, text, "(from a Secret)")
	}
	return strings.NewReplacer(pairs...).Replace(cause)
}
