package gcp

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"
	strict "sigs.k8s.io/json"
)

const (
	dualStack = "IPV4_IPV6"
	external  = "EXTERNAL"
	internal  = "INTERNAL"
	premium   = "PREMIUM"
	running   = "RUNNING"

	externalName = "crossplane.io/external-name"
)

var (
	nameSyntax = regexp.MustCompile(`^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$`)
	labelKey   = regexp.MustCompile(`^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{N}_-]{0,62}$`)
	labelValue = regexp.MustCompile(`^[\p{Ll}\p{Lo}\p{N}_-]{0,63}$`)
)

// params are the modelled fields of all kinds. The CRDs say which kind has which.
type params struct {
	Project string            `json:"project"`
	Region  string            `json:"region"`
	Zone    string            `json:"zone"`
	Labels  map[string]string `json:"labels"`
	Network string            `json:"network"`

	// Subnetwork is a path, or a NAT's list.
	Subnetwork json.RawMessage `json:"subnetwork"`

	networkParams
	firewallParams
	instanceParams
	diskParams
	balancerParams
	identityParams
}

func (p *params) region() string {
	if i := strings.LastIndex(p.Zone, "-"); i > 0 {
		return p.Zone[:i]
	}
	return p.Region
}

func (p *params) subnetwork() string {
	var link string
	_ = json.Unmarshal(p.Subnetwork, &link) // anything else is then not found
	return link
}

// newThing has its path even with an error.
func newThing(kind, name string, fields map[string]any) (*thing, error) {
	t := &thing{kind: kind, fields: fields, computed: map[string]any{}}
	err := t.decode()
	b, known := behaviours[kind]
	t.path = "projects/" + t.Project + "/" + strings.Replace(b.location, "*", cmp.Or(t.Zone, t.Region), 1) + "/" + name
	switch kind {
	case "ProjectIAMMember":
		t.path = t.Project + "/" + t.Role + "/" + t.Member
	case "RouterNAT":
		t.path = strings.Join([]string{t.Project, t.Region, t.Router, name}, "/")
	}
	switch {
	case err != nil:
		return t, err
	case !known:
		return t, errors.Errorf("cannot model a %s", kind)
	case t.Project == "" || (strings.Contains(b.location, "*") && t.region() == ""):
		return t, errors.Errorf("cannot place %s: it lacks a project, region or zone", t.path)
	case b.group == "" && !nameSyntax.MatchString(name):
		return t, errors.Errorf("cannot name a %s %q", kind, name)
	}
	return t, nil
}

func (t *thing) decode() error {
	data, err := json.Marshal(t.fields)
	if err != nil {
		return errors.Wrap(err, "cannot encode the parameters")
	}
	unknown, err := strict.UnmarshalStrict(data, &t.params)
	return errors.Wrap(errors.Join(append(unknown, err)...), "cannot model the parameters")
}

func checkLabels(labels map[string]string) error {
	// The provider adds one.
	if len(labels) > 63 {
		return errors.New("it has more than 64 labels")
	}
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		if !labelKey.MatchString(key) || !labelValue.MatchString(labels[key]) {
			return errors.Errorf("the label %q is invalid", key)
		}
	}
	return nil
}

// A spec is that of a managed resource.
type spec struct {
	ForProvider        map[string]any `json:"forProvider"`
	InitProvider       map[string]any `json:"initProvider"`
	ManagementPolicies []string       `json:"managementPolicies"`

	name string
}

// readSpec copies, and makes every whole number an int64.
func readSpec(mr *unstructured.Unstructured) (spec, error) {
	s := spec{name: cmp.Or(mr.GetAnnotations()[externalName], mr.GetName())}
	data, err := json.Marshal(mr.Object["spec"])
	if err == nil {
		err = kjson.Unmarshal(data, &s)
	}
	// The provider's types drop an empty list or map.
	for _, fields := range []map[string]any{s.ForProvider, s.InitProvider} {
		maps.DeleteFunc(fields, func(_ string, v any) bool {
			list, isList := v.([]any)
			object, isObject := v.(map[string]any)
			return (isList && len(list) == 0) || (isObject && len(object) == 0)
		})
	}
	return s, errors.Wrap(err, "cannot read the spec")
}

func (s spec) may(action string) bool {
	return len(s.ManagementPolicies) == 0 || slices.Contains(s.ManagementPolicies, "*") || slices.Contains(s.ManagementPolicies, action)
}

func (s spec) creation() map[string]any { return over(s.InitProvider, s.ForProvider) }

// update returns what the resource should now have. What only initProvider gives keeps
// its present value, and so does a field that Terraform computes when it is left out.
func (s spec) update(present map[string]any) map[string]any {
	kept := map[string]any{}
	for key, value := range present {
		if _, ok := s.InitProvider[key]; ok || slices.Contains([]string{"instances", "stackType", "destinationRanges"}, key) {
			kept[key] = value
		}
	}
	// A map that both have is ignored key by key.
	if metadata, ok := kept["metadata"].(map[string]any); ok && s.ForProvider["metadata"] != nil {
		initial, _ := s.InitProvider["metadata"].(map[string]any)
		metadata = maps.Clone(metadata)
		maps.DeleteFunc(metadata, func(key string, _ any) bool { return initial[key] == nil })
		kept["metadata"] = metadata
	}
	return over(kept, s.ForProvider)
}

func over(base, top map[string]any) map[string]any {
	out := map[string]any{}
	maps.Copy(out, base)
	for key, value := range top {
		below, belowIsObject := out[key].(map[string]any)
		if above, ok := value.(map[string]any); ok && belowIsObject {
			value = over(below, above)
		}
		out[key] = value
	}
	return out
}
