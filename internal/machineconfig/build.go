package machineconfig

import (
	"slices"
	"strings"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/container"
	"github.com/siderolabs/talos/pkg/machinery/config/encoder"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// built is a finished machine config.
type built struct {
	data    []byte
	summary summary

	// missing names the Secrets whose patches it lacks.
	missing []string

	// parsed is nil if the config was taken from its observed Secret.
	parsed coreconfig.Provider
}

// A summary is all that later code needs to know of a config, so that a reused one is never parsed.
type summary struct {
	// Installer is empty if it is the generated one.
	Installer  string      `json:"i,omitempty"`
	Kubelet    string      `json:"k"`
	Immutables []immutable `json:"m"`
	Additions  []int       `json:"a,omitempty"`
	Warnings   []warning   `json:"w,omitempty"`

	// Registration is set in an autoscaled pool.
	Registration *Registration `json:"r,omitempty"`
}

type warning struct {
	Text string `json:"t"`

	// Patch is the position among the node's patches of the one that caused it, from 1. It is 0 if none did.
	Patch int `json:"p,omitempty"`
}

// build generates, patches and validates the config.
func (g *generator) build() (built, field.ErrorList) {
	out, errs := g.buildOnce()
	if len(errs) == 0 || g.Node.Encrypted == g.Node.PoolEncrypted {
		return out, errs
	}
	// The node keeps a diskEncryption that the pool no longer has, and the patches are
	// written for the pool's. Its immutable settings decide whether it can take the result.
	likePool := *g
	likePool.Node.Encrypted = g.Node.PoolEncrypted
	out, errs = likePool.buildOnce()
	g.readPeers = likePool.readPeers
	return out, errs
}

func (g *generator) buildOnce() (built, field.ErrorList) {
	patches := g.Node.Patches.get()
	base, err := g.generate()
	if err == nil {
		base, err = yieldResolvers(base, patches)
	}
	if err != nil {
		return built{}, field.ErrorList{field.InternalError(g.poolPath, err)}
	}
	stages, errs := applyAll(base, patches)
	errs = append(errs, g.lockedByPolicy(stages, patches)...)
	out := built{parsed: stages[len(patches)], missing: missingSecrets(patches)}
	problems := func(cfg coreconfig.Provider) []problem { return g.problems(base, cfg) }
	if len(out.missing) == 0 {
		if errs = append(errs, attributeErrors(g.poolPath, stages, patches, problems)...); len(errs) > 0 {
			return built{}, errs
		}
		out.summary.Warnings = g.warnings(stages)
	} else if len(errs) > 0 || len(problems(out.parsed)) > 0 {
		// A patch may rest on one that is missing, and is then judged later.
		out.parsed = base
	}

	cfg := out.parsed
	g.addDeprecatedLabels(base, cfg)
	if err := g.addRotation(cfg); err != nil {
		return built{}, field.ErrorList{field.InternalError(g.poolPath, err)}
	}
	if cfg, err = g.withVolumes(cfg); err != nil {
		return built{}, field.ErrorList{field.InternalError(g.poolPath, err)}
	}
	if out.data, err = Encode(cfg.Documents()); err != nil {
		return built{}, field.ErrorList{invalid(g.poolPath, "its machine config cannot be encoded; correct its patches: "+hideSecrets(err.Error(), patches))}
	}
	showNames := !slices.ContainsFunc(patches, func(p patch) bool { return p.FromSecret })
	out.summary.Immutables, out.summary.Additions = immutablesOf(cfg, g.Cluster.DigestKey, showNames), additionsIn(cfg)
	out.summary.Kubelet = imageVersion(cfg.Machine().Kubelet().Image())
	if g.Node.Autoscaled {
		out.summary.Registration = registrationOf(cfg)
	}
	if image := cfg.Machine().Install().Image(); image != g.installer() {
		out.summary.Installer = image
	}
	return out, nil
}

func missingSecrets(patches []patch) []string {
	var names []string
	for _, p := range patches {
		if p.Missing != "" {
			names = append(names, p.Missing)
		}
	}
	return names
}

// Encode writes documents without comments.
func Encode(docs []config.Document) ([]byte, error) {
	cfg, err := container.New(docs...)
	if err != nil {
		return nil, err
	}
	return cfg.EncodeBytes(encoder.WithComments(encoder.CommentsDisabled))
}

func imageVersion(image string) string {
	image, _, _ = strings.Cut(image, "@")
	tag := image[strings.LastIndex(image, ":")+1:]
	for _, variant := range []string{"-slim", "-fat"} {
		tag = strings.TrimSuffix(tag, variant)
	}
	return tag
}
