package machineconfig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	"github.com/siderolabs/talos/pkg/machinery/config/configpatcher"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
)

// Each patch copies each config that it applies to, on every call.
const (
	maxPatches = 64

	// maxPatchWork is in YAML values copied, and a generated config counts as baseValues.
	maxPatchWork = 1500000
	baseValues   = 300

	// maxPatchSecrets bounds what Crossplane is asked to fetch.
	maxPatchSecrets = v1alpha1.MaxNodes
)

// A patch has no merge if it is empty, or waits for its Secret.
type patch struct {
	path  *field.Path
	merge configpatcher.StrategicMergePatch

	// missing is the Secret that it waits for.
	missing string

	// secrets are the values in a patch from a Secret, which no message may quote.
	secrets    []Secret
	fromSecret bool

	values int
}

func (p patch) documents() []config.Document {
	if p.merge == nil {
		return nil
	}
	return p.merge.Documents()
}

// Patches are a cluster's patches, read once.
type Patches struct {
	cluster []patch
	pools   map[*cluster.Pool][]patch
	servers map[int64][]patch
}

// A SecretReader returns a key of a Secret in the cluster's namespace, or nil.
type SecretReader func(ref v1alpha1.SecretKeyRef) []byte

// LoadPatches reads every patch of the spec.
func LoadPatches(c *cluster.Cluster, read SecretReader) (*Patches, field.ErrorList) {
	l := &patchLoader{read: read, secrets: map[string]bool{}}
	p := &Patches{cluster: l.list(cluster.SpecPath("patches"), c.Spec.Patches), pools: map[*cluster.Pool][]patch{}, servers: map[int64][]patch{}}
	for _, pool := range c.Pools {
		p.pools[pool] = l.list(pool.Path.Child("patches"), pool.Spec.Patches)
		for i, s := range pool.Spec.Servers {
			p.servers[s.Number] = l.list(pool.Path.Child("servers").Index(i).Child("patches"), s.Patches)
		}
	}
	if work := p.work(c); work > maxPatchWork {
		return &Patches{}, append(l.errs, field.Forbidden(cluster.SpecPath("patches"), fmt.Sprintf(
			"with those of pools and servers, the patches are %d%% of the work that one cluster may cause, since each is applied to each machine config; merge them into fewer", work*100/maxPatchWork+1)))
	}
	return p, l.errs
}

// work estimates what it takes to patch every config.
func (p *Patches) work(c *cluster.Cluster) int {
	total := 0
	for _, pool := range c.Pools {
		work, size := 0, baseValues
		for _, each := range slices.Concat(p.cluster, p.pools[pool]) {
			size += each.values
			work += size
		}
		configs := pool.Count
		if !pool.ControlPlane && !pool.Site.Dedicated {
			configs = min(configs, max(len(pool.Spec.Zones), 1))
		}
		total += work * max(configs, 1)
		for _, s := range pool.Spec.Servers {
			own := size
			for _, each := range p.servers[s.Number] {
				own += each.values
				total += own
			}
		}
	}
	return total
}

// of lists a node's patches, in order.
func (p *Patches) of(n *membership.Node) []patch {
	if n.Server == nil {
		return slices.Concat(p.cluster, p.pools[n.Pool])
	}
	return slices.Concat(p.cluster, p.pools[n.Pool], p.servers[n.Number])
}

type patchLoader struct {
	read    SecretReader
	secrets map[string]bool
	size    int
	errs    field.ErrorList
}

func (l *patchLoader) list(path *field.Path, specs []v1alpha1.Patch) []patch {
	if len(specs) > maxPatches {
		l.errs = append(l.errs, field.Forbidden(path, fmt.Sprintf("%d patches are too many; merge them into at most %d", len(specs), maxPatches)))
		return nil
	}
	var out []patch
	for i, spec := range specs {
		if l.size > v1alpha1.MaxPatchBytes {
			break
		}
		p := patch{path: path.Index(i), fromSecret: spec.SecretKeyRef != nil}
		if err := l.load(&p, spec); err != nil {
			l.errs = append(l.errs, field.Invalid(p.path, field.OmitValueType{}, err.Error()))
			continue
		}
		out = append(out, p)
	}
	return out
}

var lineNumber = regexp.MustCompile(`line \d+`)

func (l *patchLoader) load(p *patch, spec v1alpha1.Patch) error {
	var data []byte
	fromObject := false
	switch ref := spec.SecretKeyRef; {
	case ref != nil:
		if l.secrets[ref.Name] = true; len(l.secrets) > maxPatchSecrets {
			return errors.Errorf("the patches are in more than %d Secrets; put several in one, under different keys", maxPatchSecrets)
		}
		if data = l.read(*ref); data == nil {
			p.missing = fmt.Sprintf("key %s of Secret %s (%s)", ref.Key, ref.Name, p.path)
			return nil
		}
	case spec.Inline != nil:
		data = spec.Inline.Raw
		if text := ""; json.Unmarshal(data, &text) == nil {
			data = []byte(text)
		} else {
			fromObject = true
		}
	}
	if l.size += len(data); l.size > v1alpha1.MaxPatchBytes {
		return errors.Errorf("the patches are larger than %d KiB in all; move large manifests to addons.charts", v1alpha1.MaxPatchBytes>>10)
	}
	shape := &shapeCheck{collect: p.fromSecret}
	docs, err := shape.parse(data)
	if l.size += max(0, shape.size-len(data)); err == nil && l.size > v1alpha1.MaxPatchBytes {
		err = errExpands
	}
	if err == nil {
		err = checkLiterals(docs, fromObject)
	}
	if err == nil {
		if p.merge, err = parsePatch(data); err != nil {
			err = cmp.Or(explainUnknown(docs), err)
		}
	}
	p.secrets, p.values = shape.secrets, shape.values
	var own shapeError
	if err == nil || errors.As(err, &own) {
		return err
	}
	if p.fromSecret {
		// The parser quotes what it stumbles over.
		return errors.Errorf("the Secret holds no valid Talos patch; correct it (%s): `talosctl machineconfig patch` shows why", cmp.Or(lineNumber.FindString(err.Error()), "line 1"))
	}
	return errors.Errorf("it is no valid Talos patch; correct it: %s", strings.Join(strings.Fields(err.Error()), " "))
}

// parsePatch takes bytes. Machinery's LoadPatches would read a file named by them.
func parsePatch(data []byte) (configpatcher.StrategicMergePatch, error) {
	cfg, err := configloader.NewFromBytes(data, configloader.WithAllowPatchDelete())
	if errors.Is(err, configloader.ErrNoConfig) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return configpatcher.NewStrategicMergePatch(cfg), nil
}
