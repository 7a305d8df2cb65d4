package talos

import (
	"bytes"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

// An addition is a part of a machine config that older versions of Talos refuse to read.
type addition struct {
	minor int

	// kind is empty for the v1alpha1 document, and field for the whole document.
	kind, field string

	// lists means that only a list as one of the field's values is new.
	lists bool
}

// additions are the differences between the config types of v1.12.11 and v1.13.9.
var additions = []addition{
	{minor: 13, kind: "BlackholeRouteConfig"},
	{minor: 13, kind: "EnvironmentConfig"},
	{minor: 13, kind: "ExternalVolumeConfig"},
	{minor: 13, kind: "ImageVerificationConfig"},
	{minor: 13, kind: "KubeSpanConfig"},
	{minor: 13, kind: "RoutingRuleConfig"},
	{minor: 13, kind: "TCPProbeConfig"},
	{minor: 13, kind: "VRFConfig"},
	{minor: 13, kind: "ExistingVolumeConfig", field: "mount.disableAccessTime"},
	{minor: 13, kind: "ExistingVolumeConfig", field: "mount.secure"},
	{minor: 13, kind: "UserVolumeConfig", field: "mount"},
	{minor: 13, kind: "VolumeConfig", field: "mount"},
	{minor: 13, field: "cluster.network.cni.flannel.kubeNetworkPoliciesEnabled"},
	{minor: 13, field: "cluster.apiServer.extraArgs", lists: true},
	{minor: 13, field: "cluster.controllerManager.extraArgs", lists: true},
	{minor: 13, field: "cluster.etcd.extraArgs", lists: true},
	{minor: 13, field: "cluster.proxy.extraArgs", lists: true},
	{minor: 13, field: "cluster.scheduler.extraArgs", lists: true},
	{minor: 13, field: "machine.kubelet.extraArgs", lists: true},
}

// Unreadable names a part of a rendered config that a version of Talos does not know, if any.
func Unreadable(config []byte, version cluster.Version) string {
	if version.Minor >= additions[len(additions)-1].minor {
		return ""
	}
	decoder := yaml.NewDecoder(bytes.NewReader(config))
	for {
		var doc map[string]any
		// Machinery has just written the config, so only its end stops the decoder.
		if decoder.Decode(&doc) != nil {
			return ""
		}
		kind, _ := doc["kind"].(string)
		for _, a := range additions {
			if a.minor > version.Minor && a.kind == kind && a.isIn(doc) {
				return a.String()
			}
		}
	}
}

func (a addition) isIn(doc map[string]any) bool {
	var value any = doc
	for name := range strings.FieldsFuncSeq(a.field, func(r rune) bool { return r == '.' }) {
		parent, _ := value.(map[string]any)
		value = parent[name]
	}
	if !a.lists {
		return value != nil
	}
	values, _ := value.(map[string]any)
	for _, v := range values {
		if _, isList := v.([]any); isList {
			return true
		}
	}
	return false
}

func (a addition) String() string {
	switch {
	case a.field == "":
		return "the document " + a.kind
	case a.lists:
		return "a list of values in " + a.field
	}
	return "the field " + strings.TrimPrefix(a.kind+"."+a.field, ".")
}
