// Package hetzner runs sites on Hetzner Cloud, through provider-hetzner, and on the
// dedicated servers of Hetzner Robot, through provider-http.
package hetzner

import (
	"net/netip"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// The providers' names.
const (
	cloudName = "hcloud"
	robotName = "robot"
)

// API versions of the managed resources.
const (
	networkAPI  = "network.hetzner.m.crossplane.io/v1alpha1"
	serverAPI   = "server.hetzner.m.crossplane.io/v1alpha1"
	balancerAPI = "loadbalancer.hetzner.m.crossplane.io/v1alpha1"
)

const (
	// nameLimit suits the name of every kind of resource.
	nameLimit = 63

	// placeholderID takes the place of an id that is not observed yet.
	placeholderID int64 = 1

	// labelProvidedBy tells Hetzner's volume driver which nodes can attach volumes.
	labelProvidedBy = "instance.hetzner.cloud/provided-by"
)

// fields is a part of an unstructured object.
type fields = map[string]any

// managed has no initProvider, which provider-hetzner v0.2.0 ignores.
func managed(s *cluster.Site, apiVersion, kind string, forProvider fields) fields {
	return provider.Managed(s, provider.Kind{APIVersion: apiVersion, Kind: kind}, forProvider, nil)
}

// argument reads a field that an observed resource was created with. Format 1 stored some in initProvider.
func argument(mr object.Value, name string) object.Value {
	if v := mr.Get("spec", "forProvider", name); v.Exists() {
		return v
	}
	return mr.Get("spec", "initProvider", name)
}

// parseID reads an id that survives being a JSON number.
func parseID(text string) (int64, bool) {
	id, err := strconv.ParseInt(strings.TrimSpace(text), 10, 54)
	if err != nil || id < 1 {
		return placeholderID, false
	}
	return id, true
}

// checkID refuses an id that is set and is no number.
func checkID(path *field.Path, id v1alpha1.ID, of string) field.ErrorList {
	if _, ok := parseID(string(id)); !ok && id != "" {
		return field.ErrorList{field.Invalid(path, string(id), "use the numeric id of "+of)}
	}
	return nil
}

// observedID returns the id of a managed resource, or the placeholder.
func observedID(mr object.Value) int64 {
	id, _ := parseID(provider.AtProvider(mr).Text("id"))
	return id
}

// wasCreated holds also while the status is empty, as it is for a moment after a creation or a restore.
func wasCreated(mr object.Value) bool {
	return mr.Annotation(provider.AnnotationExternalName) != "" || provider.AtProvider(mr).Text("id") != ""
}

func orPlaceholder(addr netip.Addr, placeholder string) netip.Addr {
	if addr.IsValid() {
		return addr
	}
	return netip.MustParseAddr(placeholder)
}

func siteOptions(s *cluster.Site) v1alpha1.HcloudSite {
	return ptr.Deref(s.Spec.Hcloud, v1alpha1.HcloudSite{})
}

func poolOptions(p *cluster.Pool) v1alpha1.HcloudMachines {
	return ptr.Deref(p.Spec.Hcloud, v1alpha1.HcloudMachines{})
}

func robotSiteOptions(s *cluster.Site) v1alpha1.RobotSite {
	return ptr.Deref(s.Spec.Robot, v1alpha1.RobotSite{})
}

func robotPoolOptions(p *cluster.Pool) v1alpha1.RobotMachines {
	return ptr.Deref(p.Spec.Robot, v1alpha1.RobotMachines{})
}
