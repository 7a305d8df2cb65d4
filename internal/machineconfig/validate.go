package machineconfig

import (
	"slices"
	"strings"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/validation"

	"github.com/functiontaloscluster/function-talos-cluster/internal/errlist"
)

// mode is where a config will run.
type mode struct{ metal bool }

func (m mode) String() string        { return map[bool]string{true: "metal", false: "cloud"}[m.metal] }
func (m mode) RequiresInstall() bool { return m.metal }
func (mode) InContainer() bool       { return false }

func (g *generator) problems(base, cfg coreconfig.Provider) (problems []problem) {
	// Machinery's accessors panic on a config from which a patch has deleted a section.
	defer func() {
		if recover() != nil {
			problems = []problem{{advice: "it deletes a section that every config needs"}}
		}
	}()
	s := &subject{generator: g, base: base, cfg: cfg}
	for _, r := range refusals {
		for _, text := range r.apply(s) {
			problems = append(problems, problem{advice: text})
		}
	}
	if _, err := cfg.Validate(mode{g.Node.Site.Dedicated}, validation.WithLocal()); err != nil {
		for _, text := range errlist.Messages(err) {
			problems = append(problems, fromTalos(strings.TrimPrefix(text, "v1alpha1.Config: ")))
		}
	}
	return problems
}

// warnings attributes each new warning to the patch after which it never went away, if there is one.
func (g *generator) warnings(stages []coreconfig.Provider) []warning {
	at := func(stage int) *subject { return &subject{generator: g, base: stages[0], cfg: stages[stage]} }
	var out []warning
	warned, last := slices.Clone(g.Node.Warned), len(stages)-1
	for _, r := range cautions {
		for _, text := range r.try(at(last)) {
			if slices.Contains(warned, text) {
				continue
			}
			stage := last
			for stage > 0 && slices.Contains(r.try(at(stage-1)), text) {
				stage--
			}
			warned, out = append(warned, text), append(out, warning{Text: text, Patch: stage})
		}
	}
	return out
}
