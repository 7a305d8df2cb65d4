package machineconfig

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
)

const (
	maxPatches = 64

	// maxPatchSecrets bounds what Crossplane is asked to fetch.
	maxPatchSecrets = v1alpha1.MaxNodes
)

// A source is the text of a patch, and all else that decides what it does. It is hashed whole.
type source struct {
	Text []byte

	// FromObject means that the spec has it as an object, and not as a string.
	FromObject, FromSecret bool

	// FromPlatform means that the Input has it. It is set only if the policy locks something.
	FromPlatform bool

	// Missing is the Secret that it waits for.
	Missing string

	// Error says why it could not be read.
	Error string
}

// A patchList is the patches of the cluster, a pool or a server.
type patchList struct {
	path    *field.Path
	sources []source

	// tooMany is their number, if that is past the limit. There are then no sources.
	tooMany int

	// digest is empty for an empty list.
	digest string

	// parsed is set by Patches.parse. It lacks those with errors.
	parsed []patch
}

// Patches are a cluster's patches. They are parsed at most once, and not at all if every config is reused.
type Patches struct {
	model *cluster.Cluster

	cluster *patchList
	pools   map[*cluster.Pool]*patchList
	servers map[int64]*patchList

	// all has every list, in the order of their errors.
	all []*patchList

	// digest covers all that parse reads. It is empty if there are no patches.
	digest string

	parse func() field.ErrorList
}

// A SecretReader returns a key of a Secret in the cluster's namespace, or nil.
type SecretReader func(ref v1alpha1.SecretKeyRef) []byte

// ReadPatches gathers the text of every patch of the spec.
func ReadPatches(c *cluster.Cluster, read SecretReader) *Patches {
	r := &patchReader{model: c, read: read, secrets: map[string]bool{}}
	p := &Patches{model: c, cluster: r.list(cluster.SpecPath("patches"), c.Spec.Patches), pools: map[*cluster.Pool]*patchList{}, servers: map[int64]*patchList{}}
	for _, pool := range c.Pools {
		p.pools[pool] = r.list(pool.Path.Child("patches"), pool.Spec.Patches)
		for i, s := range pool.Spec.Servers {
			if len(s.Patches) > 0 {
				p.servers[s.Number] = r.list(pool.Path.Child("servers").Index(i).Child("patches"), s.Patches)
			}
		}
	}
	p.all, p.parse = r.lists, sync.OnceValue(p.parseAll)
	p.digest = p.digestAll()
	return p
}

// Check returns the errors of parsing the patches. There are none if a control plane's
// config Secret shows that this build has parsed the same patches before.
func (p *Patches) Check(obs observed.Snapshot, keys pki.Keys, build string) field.ErrorList {
	if p.digest == "" {
		return nil
	}
	if suffix := newSealer(keys, build).patchesSuffix(p.digest); suffix != "" {
		prefix := secretPrefix(p.model.ControlPlane())
		for name, v := range obs.Objects {
			if strings.HasPrefix(name, prefix) && strings.HasSuffix(v.Annotation(v1alpha1.AnnotationInputsDigest), suffix) {
				return nil
			}
		}
	}
	return p.parse()
}

// digestAll does not depend on the order of pools or servers in the spec.
func (p *Patches) digestAll() string {
	var lists, uses []string
	for _, list := range p.all {
		if list.digest != "" {
			lists = append(lists, list.digest)
		}
	}
	if len(lists) == 0 {
		return ""
	}
	for _, pool := range p.model.Pools {
		var servers []string
		for _, s := range pool.Spec.Servers {
			if list := p.servers[s.Number]; list != nil {
				servers = append(servers, list.digest)
			}
		}
		slices.Sort(servers)
		uses = append(uses, digestOf([]any{p.cluster.digest, p.pools[pool].digest, servers, configCount(pool)}))
	}
	slices.Sort(lists)
	return digestOf([][]string{lists, uses})
}

// listsOf returns the lists that apply to a node, in order.
func (p *Patches) listsOf(n *membership.Node) []*patchList {
	if own := p.servers[n.Number]; n.Server != nil && own != nil {
		return []*patchList{p.cluster, p.pools[n.Pool], own}
	}
	return []*patchList{p.cluster, p.pools[n.Pool]}
}

// of gives a node's patches, in order.
func (p *Patches) of(n *membership.Node) onDemand[[]patch] {
	lists := p.listsOf(n)
	out := onDemand[[]patch]{get: func() []patch {
		_ = p.parse() // Check has returned the errors
		var patches []patch
		for _, list := range lists {
			patches = append(patches, list.parsed...)
		}
		return patches
	}}
	for _, list := range lists {
		out.Digest += list.digest
	}
	return out
}

// pathOf returns the path of one of a node's patches, by its position from 0.
func (p *Patches) pathOf(n *membership.Node, position int) *field.Path {
	for _, list := range p.listsOf(n) {
		if position < len(list.sources) {
			return list.path.Index(position)
		}
		position -= len(list.sources)
	}
	return nil
}

type patchReader struct {
	model *cluster.Cluster
	read  SecretReader

	lists   []*patchList
	secrets map[string]bool
	bytes   int
}

func (r *patchReader) list(path *field.Path, specs []v1alpha1.Patch) *patchList {
	list := &patchList{path: path}
	r.lists = append(r.lists, list)
	if len(specs) == 0 {
		return list
	}
	if len(specs) > maxPatches {
		list.tooMany, specs = len(specs), nil
	}
	for i, spec := range specs {
		// The patch that went past the limit is refused when it is parsed.
		if r.bytes > v1alpha1.MaxPatchBytes {
			break
		}
		s := r.source(path.Index(i), spec)
		list.sources, r.bytes = append(list.sources, s), r.bytes+len(s.Text)
	}
	list.digest = digestOf([]any{list.sources, list.tooMany})
	return list
}

func (r *patchReader) source(path *field.Path, spec v1alpha1.Patch) source {
	request := r.model.Request
	s := source{FromSecret: spec.SecretKeyRef != nil, FromPlatform: len(request.Restrictions()) > 0 && request.FromPlatform(path)}
	switch ref := spec.SecretKeyRef; {
	case ref != nil:
		if r.secrets[ref.Name] = true; len(r.secrets) > maxPatchSecrets {
			s.Error = fmt.Sprintf("the patches are in more than %d Secrets; put several in one, under different keys", maxPatchSecrets)
		} else if s.Text = r.read(*ref); s.Text == nil {
			s.Missing = fmt.Sprintf("key %s of Secret %s (%s)", ref.Key, ref.Name, path)
		}
	case spec.Inline != nil:
		if text := ""; json.Unmarshal(spec.Inline.Raw, &text) == nil {
			s.Text = []byte(text)
		} else {
			s.Text, s.FromObject = spec.Inline.Raw, true
		}
	}
	return s
}
