package cluster

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/input/v1beta1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// A Cloud is what the model must know of a provider.
type Cloud struct {
	Name      string
	Dedicated bool
	Prepare   func(*Cluster, *Site) field.ErrorList
}

type builder struct {
	validator

	c      *Cluster
	clouds []Cloud

	// was is the observed record.
	was record.Cluster
}

// Build defaults and validates a request against the record, which is empty for a
// new cluster. The cluster has no nodes yet, and is usable even with errors.
func Build(req *spec.Request, was record.Cluster, clouds []Cloud) (*Cluster, field.ErrorList) {
	c := &Cluster{Identity: req.Identity, Spec: req.Spec, Request: req, Record: was}
	c.Record.Format, c.Record.Immutables = record.Format, map[string]string{}
	c.Record.Installed = maps.Clone(was.Installed)
	c.DeletionProtection = or(c.Spec.DeletionProtection, true)
	c.maxNodes = int(min(or(req.Input.Policy.MaxNodes, v1alpha1.MaxNodes), v1alpha1.MaxNodes))
	b := &builder{c: c, clouds: clouds, was: was}

	b.versions()
	b.clusterNetworks()
	b.api(req.Input.ManagementCIDRs)
	c.DiskEncryption = or(c.Spec.Talos.DiskEncryption, true)
	b.fix("talos.diskEncryption", strconv.FormatBool(c.DiskEncryption))
	if ref := c.Spec.Talos.SecretsRef; ref != nil {
		b.secretKeyRef(SpecPath("talos", "secretsRef"), ref, v1alpha1.KeyPKI)
	}
	b.patches(SpecPath("patches"), c.Spec.Patches)
	b.sites()
	b.pools()
	b.firewallSize()
	b.policy(req.Input.Policy)
	b.input(req.Input)
	b.prepare()
	b.images()
	b.ranges()
	b.access()
	return c, b.errs
}

func or[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}

func (b *builder) cloud(name string) *Cloud {
	if i := slices.IndexFunc(b.clouds, func(c Cloud) bool { return c.Name == name }); i >= 0 {
		return &b.clouds[i]
	}
	return nil
}

func (b *builder) cloudNames() []string {
	names := make([]string, len(b.clouds))
	for i, c := range b.clouds {
		names[i] = c.Name
	}
	return names
}

// fix records a value under its path in the spec, and refuses one that differs from the record.
func (b *builder) fix(path, value string) {
	b.c.Record.Immutables[path] = value
	if was, ok := b.was.Immutables[path]; ok && was != value {
		b.add(fixedAtCreation(SpecPath(path), value, was, "create another cluster"))
	}
}

func (b *builder) secretKeyRef(path *field.Path, ref *v1alpha1.SecretKeyRef, key string) {
	ref.Name = b.objectName(path.Child("name"), ref.Name)
	if slices.Contains([]string{b.c.PKIName(), b.c.KubeconfigName(), b.c.TalosconfigName()}, ref.Name) {
		b.add(field.Invalid(path.Child("name"), ref.Name, "the function writes this Secret, and deletes it with the cluster; give yours another name"))
	}
	if ref.Key == "" {
		ref.Key = key
	}
	if len(validation.IsConfigMapKey(ref.Key)) > 0 {
		b.add(field.Invalid(path.Child("key"), ref.Key, "use a key of the Secret's data, such as "+key))
	}
}

func (b *builder) patches(path *field.Path, patches []v1alpha1.Patch) {
	for i, p := range patches {
		if (p.Inline == nil) == (p.SecretKeyRef == nil) {
			b.add(field.Invalid(path.Index(i), field.OmitValueType{}, "set exactly one of inline and secretKeyRef"))
			patches[i] = v1alpha1.Patch{}
		} else if p.SecretKeyRef != nil {
			b.secretKeyRef(path.Index(i).Child("secretKeyRef"), p.SecretKeyRef, "patch.yaml")
		}
	}
}

func (b *builder) input(in *v1beta1.Input) {
	b.c.CheckInterval = b.duration(spec.InputPath().Child("steps", "checkInterval"), in.Steps.CheckInterval, 30*time.Minute, time.Minute, 30*24*time.Hour)
	path := spec.InputPath().Child("endpoints")
	b.c.ImageFactory = "https://factory.talos.dev"
	if in.Endpoints.ImageFactory != "" {
		b.c.ImageFactory = b.baseURL(path.Child("imageFactory"), in.Endpoints.ImageFactory)
	}
	for _, key := range slices.Sorted(maps.Keys(in.Endpoints.APIs)) {
		name := b.required(path.Child("apis"), key, b.cloudNames()...)
		base := b.baseURL(path.Child("apis").Key(key), in.Endpoints.APIs[key])
		for _, s := range b.c.Sites {
			if s.Provider == name {
				s.APIURL = base
			}
		}
	}
}

// plainURL has nothing that a shell, jq or a template would read.
var plainURL = regexp.MustCompile(`^[-A-Za-z0-9._~:/\[\]]+$`)

func (b *builder) baseURL(path *field.Path, text string) string {
	u, err := url.Parse(text)
	if err != nil || (u.Scheme != "https" && u.Scheme != "http") || u.Host == "" || !plainURL.MatchString(text) {
		b.add(field.Invalid(path, field.OmitValueType{}, "use an http or https URL without credentials or a query"))
	}
	return strings.TrimRight(text, "/")
}

func (b *builder) prepare() {
	b.c.Record.Sites = map[string]record.Site{}
	for _, cloud := range b.clouds {
		for _, s := range b.c.Sites {
			if s.Provider != cloud.Name {
				continue
			}
			b.add(cloud.Prepare(b.c, s)...)
			b.c.Record.Sites[s.Name] = record.Site{CIDR: s.CIDR, Immutables: s.fixed, Images: b.imageVersions(s), ProviderConfigs: b.was.Sites[s.Name].ProviderConfigs}
		}
	}
}

func (v *validator) atMost(path *field.Path, count, limit int, what string) bool {
	if count > limit {
		v.add(field.Forbidden(path, fmt.Sprintf("%d %s are too many; use at most %d", count, what, limit)))
	}
	return count <= limit
}
