package machineconfig

import (
	"fmt"
	"slices"
	"strings"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	"github.com/siderolabs/talos/pkg/machinery/config/configpatcher"
	"github.com/siderolabs/talos/pkg/machinery/config/container"
	"github.com/siderolabs/talos/pkg/machinery/config/encoder"
	"github.com/siderolabs/talos/pkg/machinery/config/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A Config is a finished machine config.
type Config struct {
	Data []byte

	// Applied is what a node runs once it has this config.
	Applied   record.Applied
	Installer string

	// Missing names the Secrets whose patches it lacks.
	Missing []string

	// Warnings are those that no earlier config of the generator had.
	Warnings []string

	parsed coreconfig.Provider
	fixed  []fixedSetting
}

// Render generates, patches and checks a node's config. Control planes must come first.
func (g *Generator) Render(n *membership.Node, platform string, own provider.Config) (Config, field.ErrorList) {
	out, errs := g.render(n, platform, own)
	if len(errs) > 0 && n.Shape.Encryption != n.Pool.Shape.Encryption {
		// The node keeps a diskEncryption that the pool no longer has, and the patches
		// are written for the pool's. Its fixed settings decide whether it can take the result.
		likePool := g.Plan.Apply(state.EncryptionChosen{Node: n.Name, Encryption: n.Pool.Shape.Encryption}).Node(n.Name)
		out, errs = g.render(likePool, platform, own)
		out.Applied.Encryption = n.Shape.Encryption
	}
	return out, errs
}

func (g *Generator) render(n *membership.Node, platform string, own provider.Config) (Config, field.ErrorList) {
	patches := g.Patches.of(n)
	base, err := g.generate(n, platform, own)
	if err == nil {
		base, err = yieldResolvers(base, patches)
	}
	if err != nil {
		return Config{}, field.ErrorList{field.InternalError(n.Pool.Path, err)}
	}
	stages, errs := applyAll(base, patches)
	errs = append(errs, g.lockedByPolicy(n, stages, patches)...)
	var out Config
	for _, p := range patches {
		if p.missing != "" {
			out.Missing = append(out.Missing, p.missing)
		}
	}
	cfg, problems := stages[len(patches)], func(cfg coreconfig.Provider) []problem { return g.problems(base, cfg, n) }
	if len(out.Missing) == 0 {
		errs = append(errs, blame(n.Pool.Path, stages, patches, problems)...)
	} else if len(errs) > 0 || len(problems(cfg)) > 0 {
		// A patch may rest on one that is missing, and is then judged later.
		cfg, errs = base, nil
	}
	if len(errs) > 0 {
		return Config{}, errs
	}
	if len(out.Missing) == 0 {
		out.Warnings = g.warnings(n, stages, patches)
		if n.Pool.ControlPlane && g.controlPlaneConfig == nil {
			g.controlPlaneConfig = cfg
		}
	}
	g.addDeprecatedLabels(base, cfg, n, own)
	if out.Data, err = Encode(cfg.Documents()); err != nil {
		return Config{}, field.ErrorList{invalid(n.Pool.Path, "its machine config cannot be encoded; correct its patches: "+hideSecrets(err.Error(), patches))}
	}
	out.parsed, out.fixed = cfg, fixedSettings(cfg, g.DigestKey, !slices.ContainsFunc(patches, func(p patch) bool { return p.fromSecret }))
	out.Installer = cfg.Machine().Install().Image()
	out.Applied = g.applied(n, cfg, out)
	return out, nil
}

// Encode writes documents without comments.
func Encode(docs []config.Document) ([]byte, error) {
	cfg, err := container.New(docs...)
	if err != nil {
		return nil, err
	}
	return cfg.EncodeBytes(encoder.WithComments(encoder.CommentsDisabled))
}

// applyAll returns the config before each patch and after the last. It skips one that cannot be applied.
func applyAll(base coreconfig.Provider, patches []patch) (stages []coreconfig.Provider, errs field.ErrorList) {
	stages = append(make([]coreconfig.Provider, 0, len(patches)+1), base)
	for i, p := range patches {
		cfg, err := apply(base, stages[i], p)
		if err != nil {
			cfg, errs = stages[i], append(errs, invalid(p.path, "it cannot be applied; correct it: "+p.say(fromTalos(err.Error()), patches)))
		}
		stages = append(stages, cfg)
	}
	return stages, errs
}

func apply(base, cfg coreconfig.Provider, p patch) (out coreconfig.Provider, err error) {
	if p.merge == nil {
		return cfg, nil
	}
	// Machinery merges by reflection, and panics on some shapes.
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%v", r)
		}
	}()
	merge, err := withoutIdleDeletes(cfg, p)
	if err != nil {
		return nil, err
	}
	if out, err = configpatcher.StrategicMerge(cfg, merge); err != nil {
		return nil, err
	}
	for _, doc := range out.Documents() {
		if _, ok := doc.(configloader.Selector); ok {
			return nil, fmt.Errorf("there is no %s document to delete from", doc.Kind())
		}
	}
	out = out.Clone()
	tidyLists(base, out)
	return out, nil
}

// mode is where a config will run.
type mode struct{ metal bool }

func (m mode) String() string        { return map[bool]string{true: "metal", false: "cloud"}[m.metal] }
func (m mode) RequiresInstall() bool { return m.metal }
func (mode) InContainer() bool       { return false }

func (g *Generator) problems(base, cfg coreconfig.Provider, n *membership.Node) (problems []problem) {
	// Machinery's accessors panic on a config from which a patch has deleted a section.
	defer func() {
		if recover() != nil {
			problems = []problem{{advice: "it deletes a section that every config needs"}}
		}
	}()
	s := &subject{Generator: g, node: n, base: base, cfg: cfg}
	for _, r := range refusals {
		for _, text := range r.apply(s) {
			problems = append(problems, problem{advice: text})
		}
	}
	if _, err := cfg.Validate(mode{n.Pool.Site.Dedicated}, validation.WithLocal()); err != nil {
		for _, text := range pki.Causes(err) {
			problems = append(problems, fromTalos(text))
		}
	}
	return problems
}

// warnings lays each new warning on the patch after which it never went away, if there is one.
func (g *Generator) warnings(n *membership.Node, stages []coreconfig.Provider, patches []patch) []string {
	at := func(stage int) *subject { return &subject{Generator: g, node: n, base: stages[0], cfg: stages[stage]} }
	var out []string
	for _, r := range cautions {
		for _, text := range r.try(at(len(patches))) {
			if g.warned[text] {
				continue
			}
			if g.warned == nil {
				g.warned = map[string]bool{}
			}
			g.warned[text] = true
			stage := len(patches)
			for stage > 0 && slices.Contains(r.try(at(stage-1)), text) {
				stage--
			}
			if stage > 0 {
				text = patches[stage-1].path.String() + ": " + text
			}
			out = append(out, text)
		}
	}
	return out
}

func imageVersion(image string) string {
	image, _, _ = strings.Cut(image, "@")
	tag := image[strings.LastIndex(image, ":")+1:]
	for _, variant := range []string{"-slim", "-fat"} {
		tag = strings.TrimSuffix(tag, variant)
	}
	return tag
}

func (g *Generator) applied(n *membership.Node, cfg coreconfig.Provider, out Config) record.Applied {
	c := g.Cluster
	a := record.Applied{Revision: task.Revision(out.Data), Talos: c.Talos.String(), Kubelet: imageVersion(cfg.Machine().Kubelet().Image()), KubeSpan: c.UsesKubeSpan(), Encryption: n.Shape.Encryption}
	a.Immutables = encodeFixed(out.fixed)
	switch {
	case !strings.Contains(out.Installer, "/"+n.Pool.Schematic+":"):
		a.Schematic = record.CustomSchematic
	case n.Pool.Schematic != task.EmptySchematic:
		a.Schematic = n.Pool.Schematic
	}
	used := cluster.Strings(g.endpoints(n))
	if n.Pool.ControlPlane {
		a.ControlPlaneVersion = c.Kubernetes.String()
		used = slices.Concat(used, cluster.Strings(g.fronts()), []string{c.API.Hostname})
	}
	a.EndpointDigest = digest.Hash(6, used...)
	return a
}
