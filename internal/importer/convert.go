package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/generate"
	"github.com/siderolabs/talos/pkg/machinery/config/machine"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"go.yaml.in/yaml/v4"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// A level says which nodes a patch is for.
type level int

const (
	allNodes level = iota
	controlPlanes
)

// A patch collects settings.
type patch struct {
	main      yaml.Node
	documents []*yaml.Node
}

func (p *patch) add(s setting) {
	if s.isDocument {
		p.documents = append(p.documents, s.value)
		return
	}
	p.main.Kind = yaml.MappingNode
	put(&p.main, s.path, s.value)
}

// text is empty if there are no settings.
func (p *patch) text() (string, error) {
	docs := p.documents
	if len(p.main.Content) > 0 {
		docs = slices.Concat([]*yaml.Node{&p.main}, docs)
	}
	if len(docs) == 0 {
		return "", nil
	}
	return encodeDocuments(docs...)
}

// patches are those of one level, in the order in which they apply.
type patches struct{ deletes, inline, secret patch }

// A converter decides what becomes of each setting of a config.
type converter struct {
	options Options
	nodes   []node

	// old is the running control plane's config, and generated what Talos's generator gives a new one.
	old, generated *config

	spec            v1alpha1.Spec
	workerSchematic string
	patches         [controlPlanes + 1]patches

	// saved are the manifests that Talos applied when the cluster was made.
	saved patch

	entries        []Entry
	notes, missing []string
}

func newConverter(o Options, old *config, nodes []node) *converter {
	return &converter{options: o, old: old, nodes: nodes}
}

func (c *converter) note(format string, args ...any) {
	c.notes = append(c.notes, fmt.Sprintf(format, args...))
}

// fillIn returns a placeholder for what a flag would have said.
func (c *converter) fillIn(flag, what string) string {
	if !slices.Contains(c.missing, flag) {
		c.missing = append(c.missing, flag)
	}
	return spec.Placeholder(what)
}

// convert gives every setting to its rule.
func (c *converter) convert() error {
	if err := c.generate(); err != nil {
		return errors.Wrap(err, "cannot generate a config to compare with")
	}
	c.readCluster()
	for _, s := range settingsOf(c.old.docs) {
		// An empty section says nothing. Deeper down, an empty value may override a default.
		if s.value.Kind != yaml.ScalarNode && isEmpty(s.value) && len(s.path) <= 3 {
			c.record(s, Generated, "")
			continue
		}
		ruleFor(s.path)(c, s)
	}
	c.keepAbsences()
	c.note("A worker's own settings are not in this file. Compare a worker's config with `render --configs`, and add its labels, taints, mounts and other patches to spec.pools.")
	return nil
}

// generate makes the config that the function starts from.
func (c *converter) generate() error {
	contract := coreconfig.TalosVersion1_13
	if talos, ok := cluster.ParseVersion(c.spec.Talos.Version); ok && talos.Minor == oldestTalos.Minor {
		contract = coreconfig.TalosVersion1_12
	}
	in, err := generate.NewInput(c.options.Name, c.old.endpoint().String(), strings.TrimPrefix(cmp.Or(c.spec.Kubernetes.Version, constants.DefaultKubernetesVersion), "v"),
		generate.WithSecretsBundle(c.old.bundle()), generate.WithVersionContract(contract))
	if err != nil {
		return err
	}
	parsed, err := in.Config(machine.TypeControlPlane)
	if err != nil {
		return err
	}
	c.generated, err = configOf(parsed)
	return err
}

func (c *converter) record(s setting, fate Fate, detail string) {
	c.entries = append(c.entries, Entry{Path: s.path, IsDocument: s.isDocument, Fate: fate, Detail: detail})
}

// keep puts a setting in a patch, unless new nodes have it anyway.
func (c *converter) keep(at level, s setting) {
	if !s.isDocument && equal(s.value, child(c.generated.main(), s.path...)) {
		c.record(s, Generated, "")
		return
	}
	c.patch(at, s)
}

// patch puts a setting in a patch, which is in a Secret if the setting may hold a key.
func (c *converter) patch(at level, s setting) {
	if mayHoldSecret(s.path, s.value) {
		c.keepSecret(at, s)
		return
	}
	c.patches[at].inline.add(s)
	c.record(s, Patched, "")
}

func (c *converter) keepSecret(at level, s setting) {
	c.patches[at].secret.add(s)
	c.record(s, PatchedFromSecret, "")
}

// keepPart keeps the items of a list that pass a test, and drops the others.
func (c *converter) keepPart(at level, s setting, test func(*yaml.Node) bool, reason string) {
	kept, dropped := split(s.value, test)
	if len(kept) > 0 {
		c.patch(at, s.with(listNode(kept)))
	} else if len(dropped) == 0 {
		c.record(s, Generated, "")
	}
	if len(dropped) > 0 {
		c.record(s, Dropped, reason)
	}
}

// remove takes a generated setting out of the new configs.
func (c *converter) remove(at level, path ...string) {
	c.patches[at].deletes.add(setting{path: append(slices.Clip(path), "$patch"), value: textNode("delete")})
}

// offIfAbsent are switches that Talos's generator turns on, and that an older or a trimmed config lacks.
var offIfAbsent = []string{
	"machine.features.hostDNS.enabled", "machine.features.hostDNS.forwardKubeDNSToHost",
	"machine.kubelet.defaultRuntimeSeccompProfileEnabled", "machine.kubelet.disableManifestsDirectory",
	"cluster.discovery.enabled", "cluster.discovery.registries.kubernetes.disabled",
}

// keepAbsences keeps off what the old config does not mention, and a new one would turn on.
func (c *converter) keepAbsences() {
	for _, path := range offIfAbsent {
		if c.old.at(path) == nil {
			c.patches[allNodes].inline.add(setting{path: strings.Split(path, "."), value: &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!bool", Value: "false"}})
		}
	}
	// A patch would be merged with the generated plugin, and could take no exemption away.
	if path := "cluster.apiServer.admissionControl"; !equal(c.old.at(path), c.generated.at(path)) {
		c.remove(controlPlanes, strings.Split(path, ".")...)
	}
	if child(c.old.at("machine.nodeLabels"), constants.LabelExcludeFromExternalLB) == nil {
		c.remove(controlPlanes, "machine", "nodeLabels", constants.LabelExcludeFromExternalLB)
	}
	c.keepTokenFlags()
	c.keepEndpointName()
}
