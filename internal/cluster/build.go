package cluster

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/input/v1beta1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

type builder struct {
	validator

	cluster *Cluster
	clouds  []Cloud

	// previous is the observed record.
	previous record.Cluster
}

// Build defaults and validates a request against the record, which is empty for a
// new cluster. The cluster is usable even with errors, so that later stages can add theirs.
func Build(req *spec.Request, previous record.Cluster, clouds []Cloud) (*Cluster, Findings) {
	c := &Cluster{Identity: req.Identity, Spec: req.Spec, Request: req, Immutables: map[string]string{}}
	c.DeletionProtection = ptr.Deref(c.Spec.DeletionProtection, true)
	c.MaxNodes = int(min(ptr.Deref(req.Input.Policy.MaxNodes, v1alpha1.MaxNodes), v1alpha1.MaxNodes))
	b := &builder{cluster: c, clouds: inOrder(clouds), previous: withoutUnprovenValues(previous)}

	b.versions()
	b.clusterNetworks()
	b.api(req.Input.ManagementCIDRs)
	b.issuer()
	c.DiskEncryption = ptr.Deref(c.Spec.Talos.DiskEncryption, true)
	b.immutable("talos.diskEncryption", strconv.FormatBool(c.DiskEncryption))
	if ref := c.Spec.Talos.SecretsRef; ref != nil {
		b.secretKeyRef(SpecPath("talos", "secretsRef"), ref, v1alpha1.KeyPKI)
	}
	b.patches(SpecPath("patches"), c.Spec.Patches)
	b.addons()
	b.cloudController()
	b.sites()
	b.pools()
	b.schematics()
	b.firewallSize()
	b.lowerCaseProviderBlocks()
	b.policy(req.Input.Policy)
	b.input(req.Input)
	b.autoscalerInput(req.Input.Autoscaler)
	b.providerDefaults()
	b.images()
	b.ranges()
	b.access()
	b.admins()
	b.backup()
	b.restore()
	b.adoption()
	b.windows()
	b.reboots()
	return c, b.Findings
}

// immutable records a value under its path in the spec, and refuses one that differs from the record.
func (b *builder) immutable(path, value string) {
	b.cluster.Immutables[path] = value
	if was, ok := b.previous.Immutables[path]; ok && was != value {
		b.Refuse(FixedAtCreation(SpecPath(path), value, was, "create another cluster"))
	}
}

func (b *builder) secretKeyRef(path *field.Path, ref *v1alpha1.SecretKeyRef, key string) {
	ref.Name = b.objectName(path.Child("name"), ref.Name)
	if slices.Contains([]string{b.cluster.PKIName(), b.cluster.KubeconfigName(), b.cluster.OIDCKubeconfigName(), b.cluster.TalosconfigName()}, ref.Name) {
		b.Refuse(field.Invalid(path.Child("name"), ref.Name, "the function writes this Secret, and deletes it with the cluster; give yours another name"))
	}
	if ref.Key == "" {
		ref.Key = key
	}
	if len(validation.IsConfigMapKey(ref.Key)) > 0 {
		b.Refuse(field.Invalid(path.Child("key"), ref.Key, "use a key of the Secret's data, such as "+key))
	}
}

func (b *builder) patches(path *field.Path, patches []v1alpha1.Patch) {
	for i, p := range patches {
		if (p.Inline == nil) == (p.SecretKeyRef == nil) {
			b.Refuse(field.Invalid(path.Index(i), field.OmitValueType{}, "set exactly one of inline and secretKeyRef"))
			patches[i] = v1alpha1.Patch{}
		} else if p.SecretKeyRef != nil {
			b.secretKeyRef(path.Index(i).Child("secretKeyRef"), p.SecretKeyRef, "patch.yaml")
		}
	}
}

func (b *builder) input(in *v1beta1.Input) {
	if strings.ContainsAny(in.Steps.Image, " \t\r\n") {
		b.Refuse(field.Invalid(spec.InputPath().Child("steps", "image"), in.Steps.Image, "use an image reference without white space"))
	}
	b.cluster.CheckInterval = b.duration(spec.InputPath().Child("steps", "checkInterval"), in.Steps.CheckInterval, 30*time.Minute, time.Minute, 30*24*time.Hour)
	path := spec.InputPath().Child("endpoints")
	b.cluster.ImageFactory = "https://factory.talos.dev"
	if in.Endpoints.ImageFactory != "" {
		b.cluster.ImageFactory = b.baseURL(path.Child("imageFactory"), in.Endpoints.ImageFactory)
	}
	for _, key := range slices.Sorted(maps.Keys(in.Endpoints.APIs)) {
		name := b.required(path.Child("apis"), key, b.cloudNames()...)
		base := b.baseURL(path.Child("apis").Key(key), in.Endpoints.APIs[key])
		for _, s := range b.cluster.Sites {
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
	isHTTP := err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Host != ""
	if !isHTTP || !plainURL.MatchString(text) {
		b.Refuse(field.Invalid(path, field.OmitValueType{}, "use an http or https URL without credentials or a query"))
	}
	return strings.TrimRight(text, "/")
}
