package scaleway

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// params has the fields of every kind that the stand-in acts on. The decoder matches
// their names in any case.
type params struct {
	Name, Zone, Region, Type string
	Tags                     []string

	VPCID      string
	IPv4Subnet []struct{ Subnet string }

	Address string
	IsIPv6  bool
	Source  []struct{ PrivateNetworkID string }

	IPID             string
	IPIDs, IPAMIPIDs []string
	PrivateNetworkID string

	GatewayID        string
	EnableMasquerade bool
	IPAMConfig       []struct{ PushDefaultRoute bool }

	InboundDefaultPolicy, OutboundDefaultPolicy string
	InboundRule, OutboundRule                   []rule
	Stateful                                    *bool

	PolicyType, PolicyMode string

	Image, SecurityGroupID, PlacementGroupID, ServerID string
	UserData                                           map[string]string
	PrivateNetwork                                     []struct{ PnID string }
	RootVolume                                         []volume
	AdditionalVolumeIDs                                []string

	SizeInGB, IOPS int

	AssignFlexibleIP        *bool
	ExternalPrivateNetworks bool

	LBID, BackendID, ForwardProtocol string
	ForwardPort, InboundPort         int
	ServerIPs                        []string
	ACL                              []acl
}

type volume struct {
	VolumeType        string
	SizeInGB, SBSIOPS int
}

func decode(given map[string]any, into *params) error {
	data, err := json.Marshal(given)
	if err != nil {
		return errors.Wrap(err, "cannot encode the parameters")
	}
	return errors.Wrap(json.Unmarshal(data, into), "cannot decode the parameters")
}

func copyFields(fields map[string]any) map[string]any { return runtime.DeepCopyJSON(fields) }

// parameters gives what Terraform would act on. A field that is only in
// initProvider keeps the value that the thing was created with.
func (c *Cloud) parameters(mr *unstructured.Unstructured, t *thing, objects standin.Objects) (map[string]any, error) {
	given, _, err := unstructured.NestedMap(mr.Object, "spec", "forProvider")
	if err != nil || given == nil {
		return nil, errors.New("cannot read spec.forProvider")
	}
	creation, _, _ := unstructured.NestedMap(mr.Object, "spec", "initProvider")
	var ignored []string
	for field, value := range creation {
		// The provider's types drop an empty list.
		if list, isList := value.([]any); isList && len(list) == 0 {
			continue
		}
		if _, ok := given[field]; !ok {
			given[field], ignored = value, append(ignored, field)
		}
	}
	if err := c.resolve(mr, given, objects); err != nil {
		return nil, err
	}
	if _, err := evaluate(given); err != nil {
		return nil, err
	}
	if err := checkVolumeIDs(given); err != nil {
		return nil, err
	}
	if t == nil {
		return given, nil
	}
	for _, field := range ignored {
		delete(given, field)
		if value, ok := t.given[field]; ok {
			given[field] = value
		}
	}
	return given, nil
}

// targets has the kind that each field with a reference names.
var targets = map[string]string{
	"vpcId": kindVPC, "privateNetworkId": kindNetwork, "gatewayId": kindGateway, "serverId": kindServer,
	"securityGroupId": kindSecurityGroup, "placementGroupId": kindPlacementGroup, "lbId": kindLB, "backendId": kindBackend,
	"ipamIpIds": kindBooking,
}

var ipTargets = map[string]string{kindServer: kindIP, kindLB: kindLBIP, kindGateway: kindGatewayIP}

// resolve fills fields from their references, once for each object.
func (c *Cloud) resolve(mr *unstructured.Unstructured, given map[string]any, objects standin.Objects) error {
	for key, ref := range given {
		field, isRef := strings.CutSuffix(strings.TrimSuffix(key, "s"), "Ref")
		if !isRef {
			continue
		}
		delete(given, key)
		if given[field] != nil {
			continue
		}
		target := targets[field]
		if field == "ipId" {
			target = ipTargets[kindOf(mr)]
		}
		memo := strings.Join([]string{kindOf(mr), mr.GetNamespace(), mr.GetName(), string(mr.GetUID()), field}, " ")
		if c.resolved[memo] == nil {
			value, err := follow(ref, target, mr.GetNamespace(), objects)
			if err != nil {
				return errors.Wrapf(err, "cannot resolve %s", key)
			}
			c.resolved[memo] = value
		}
		given[field] = c.resolved[memo]
	}
	return nil
}

func follow(ref any, target, namespace string, objects standin.Objects) (any, error) {
	if refs, ok := ref.([]any); ok {
		ids := make([]any, len(refs))
		for i := range refs {
			var err error
			if ids[i], err = follow(refs[i], target, namespace, objects); err != nil {
				return nil, err
			}
		}
		return ids, nil
	}
	fields, _ := ref.(map[string]any)
	name, _ := fields["name"].(string)
	group, kind, _ := strings.Cut(target, "/")
	found := objects.Get(schema.GroupKind{Group: group + groupSuffix, Kind: kind}, namespace, name)
	if found == nil || found.GetAnnotations()[externalName] == "" {
		return nil, errors.Errorf("%s %q is missing or not yet created", target, name)
	}
	return found.GetAnnotations()[externalName], nil
}

var template = regexp.MustCompile(`\$?\$\{|%?%\{`)

// evaluate reads every string as Terraform does, in place. It has no variables, so
// any expression is an error.
func evaluate(value any) (any, error) {
	var err error
	switch v := value.(type) {
	case string:
		value = template.ReplaceAllStringFunc(v, func(match string) string {
			if len(match) == 2 {
				err = errors.Errorf("cannot plan: a string has the start of a template, %s", match)
			}
			return match[1:]
		})
	case []any:
		for i := 0; i < len(v) && err == nil; i++ {
			v[i], err = evaluate(v[i])
		}
	case map[string]any:
		for key := range v {
			if v[key], err = evaluate(v[key]); err != nil {
				break
			}
		}
	}
	return value, err
}
