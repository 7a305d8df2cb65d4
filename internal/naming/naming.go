// Package naming derives the names of a cluster's objects, cloud resources and nodes.
package naming

import (
	"strconv"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
)

// MaxName is the longest name of a pool or a site. With it, a node's name fits a DNS label.
const MaxName = 24

// Identity tells one cluster from every other.
type Identity struct {
	// Kind, Name and Namespace are the XR's, or its claim's.
	Kind, Name, Namespace string

	// ID is <name>-<hash>: a DNS label of at most 31 characters that starts with a letter.
	ID string
}

// Identify derives the identity from what a restore keeps, which a UID is not.
func Identify(kind, namespace, name string) Identity {
	short := strings.ReplaceAll(name, ".", "-")
	if short == "" || short[0] < 'a' {
		short = "t" + short
	}
	short = strings.TrimRight(short[:min(len(short), MaxName)], "-")
	return Identity{Kind: kind, Name: name, Namespace: namespace, ID: short + "-" + digest.Hash(6, kind, namespace, name)}
}

// ObjectName is the metadata.name of the resource with this composition name. A
// server has its node's name instead.
func (i Identity) ObjectName(resource string) string { return i.ID + "-" + resource }

// CloudName is <id>-<suffix>, or where that is longer than limit its start and a
// hash of the whole.
func (i Identity) CloudName(suffix string, limit int) string {
	return Shorten(i.ID+"-"+suffix, limit)
}

// Shorten fits a name to a limit, and keeps different names apart.
func Shorten(name string, limit int) string {
	if len(name) <= limit {
		return name
	}
	return strings.TrimRight(name[:limit-9], "-.") + "-" + digest.Hash(8, name)
}

// PKIName is the name of the Secret with the cluster's keys.
func (i Identity) PKIName() string { return i.Name + "-pki" }

// KubeconfigName is the name of the Secret with admin access to Kubernetes.
func (i Identity) KubeconfigName() string { return i.Name + "-kubeconfig" }

// OIDCKubeconfigName is the name of the Secret with a kubeconfig that signs in through spec.access.oidc.
func (i Identity) OIDCKubeconfigName() string { return i.Name + "-kubeconfig-oidc" }

// TalosconfigName is the name of the Secret with admin access to Talos.
func (i Identity) TalosconfigName() string { return i.Name + "-talosconfig" }

// JobName is the name of a step's Job and Secret, from the Job's composition name. Kubernetes makes a label of it.
func (i Identity) JobName(step string) string { return i.CloudName(step, 63) }

// NodeName is the default name of a node.
func (i Identity) NodeName(pool string, number int64) string {
	return i.CloudName(pool+"-"+strconv.FormatInt(number, 10), 63)
}
