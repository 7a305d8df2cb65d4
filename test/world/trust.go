package world

import (
	"encoding/pem"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"go.yaml.in/yaml/v4"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// An identity is the certificates that a node holds. Where any control plane may have signed one, it has all their authorities.
type identity struct {
	*authorities

	// config and reboots are what the node had when the identity was last brought up to date.
	config  []byte
	reboots int

	// apiSigners signed the certificate of its Talos API, which accepts apiAccepts. A worker gets both from a control plane.
	apiSigners, apiAccepts sets.Set[authority]

	// kubeletSigners signed the kubelet's certificate, and pods is what its pods read when they started.
	kubeletSigners, pods sets.Set[authority]
}

// members lists the nodes that must all trust each other, with their identities up to date.
func (s *Talos) members() (controlPlanes, all []*Node) {
	var changed []*Node
	for id, n := range s.nodes {
		if !s.up[id] || s.Removed[n.Name] || n.recreated || len(n.Config) == 0 {
			continue
		}
		if was := n.identity; was.authorities == nil || &was.config[0] != &n.Config[0] || was.reboots != s.Reboots[n.Name] {
			// A test may put any text in place of a config, to have it drift.
			if read := authoritiesOf(n.Config); read.talos.issuer != "" || was.authorities == nil {
				n.identity.authorities = read
			}
			changed = append(changed, n)
			// A node asks for a new certificate when it boots, and when its own authorities change (v1.13.9, secrets/api.go).
			if was.authorities != nil && (was.talos.issuer != n.identity.talos.issuer || !was.talos.accepted.Equal(n.identity.talos.accepted)) {
				n.identity.apiSigners = nil
			}
		}
		if all = append(all, n); n.identity.controlPlane {
			controlPlanes = append(controlPlanes, n)
		}
	}
	for _, n := range changed {
		n.identity.renew(n.Config, s.Reboots[n.Name], controlPlanes)
	}
	return controlPlanes, all
}

func (i *identity) renew(config []byte, reboots int, controlPlanes []*Node) {
	talos, kubernetes := sets.New[authority](), sets.New[authority]()
	accepted, published := i.talos.accepted, i.kubernetes.accepted
	for j, c := range controlPlanes {
		talos.Insert(c.identity.talos.issuer)
		kubernetes.Insert(c.identity.kubernetes.issuer)
		if j == 0 {
			accepted, published = c.identity.talos.accepted, c.identity.forPods
		}
		accepted, published = accepted.Intersection(c.identity.talos.accepted), published.Intersection(c.identity.forPods)
	}
	booted := i.config == nil || reboots != i.reboots
	switch {
	case i.controlPlane:
		i.apiSigners, i.apiAccepts = sets.New(i.talos.issuer), i.talos.accepted
	case booted || i.apiSigners == nil:
		i.apiSigners, i.apiAccepts = talos, accepted
	}
	// A kubelet keeps a certificate that its own node accepts, even through a reboot (k8s/kubelet_service.go).
	if i.kubeletSigners = i.kubeletSigners.Intersection(i.kubernetes.accepted); len(i.kubeletSigners) == 0 {
		i.kubeletSigners = kubernetes
	}
	if booted {
		i.pods = published
	}
	i.config, i.reboots = config, reboots
}

// checkTrust finds a node, or the pods of one, that are cut off from a control plane.
func (w *World) checkTrust() {
	w.t.Helper()
	controlPlanes, all := w.Talos.members()
	for _, c := range controlPlanes {
		for _, n := range all {
			var part string
			switch server, peer := c.identity, n.identity; {
			case !server.talos.accepted.IsSuperset(peer.apiSigners) || !peer.apiAccepts.Has(server.talos.issuer):
				part = "Talos API"
			// A control plane's kubelet has its own API server.
			case !peer.controlPlane && !server.kubernetes.accepted.IsSuperset(peer.kubeletSigners), !peer.kubernetes.accepted.Has(server.kubernetes.issuer):
				part = "kubelet"
			case !peer.pods.Has(server.kubernetes.issuer):
				part = "pods"
			default:
				continue
			}
			w.t.Fatalf("%s and the %s of %s do not trust each other: %s", c.Name, part, n.Name, w.Summary())
		}
	}
}

// refuseOlderAuthority leaves a node alone that issues with the last authority of the task, unless its next config does too.
func (s *Talos) refuseOlderAuthority(t task.Task) task.Code {
	var newest authority
	for block, rest := pem.Decode(t.Access.Talos.CA); block != nil; block, rest = pem.Decode(rest) {
		newest = string(block.Bytes)
	}
	n := t.Nodes[0]
	if authoritiesOf(s.Node(n.Name).Config).talos.issuer == newest && authoritiesOf(t.Configs[n.State.Revision]).talos.issuer != newest {
		return task.NewerAuthorities
	}
	return task.Done
}

// refusesTalos names a node that a client cannot use, if there is one.
func (s *Talos) refusesTalos(c client) string {
	_, all := s.members()
	for _, n := range all {
		if !n.identity.apiAccepts.Has(c.signer) || !c.roots.IsSuperset(n.identity.apiSigners) {
			return n.Name
		}
	}
	return ""
}

// refusesKubernetes is the same for the API servers.
func (s *Talos) refusesKubernetes(c client) string {
	controlPlanes, _ := s.members()
	for _, n := range controlPlanes {
		if t := n.identity.kubernetes; !t.accepted.Has(c.signer) || !c.roots.Has(t.issuer) {
			return n.Name
		}
	}
	return ""
}

func talosconfigClient(file []byte) client { return clientIn(file, "ca", "crt") }

func kubeconfigClient(file []byte) client {
	return clientIn(file, "certificate-authority-data", "client-certificate-data")
}

func (s *Talos) isAdmin(c client) bool {
	return slices.ContainsFunc(c.groups, func(group string) bool { return group == "system:masters" || slices.Contains(s.Admins.Groups, group) })
}

// TalosconfigWorks reports whether its holder can use every node.
func (s *Talos) TalosconfigWorks(file []byte) bool {
	return s.refusesTalos(talosconfigClient(file)) == ""
}

// KubeconfigWorks reports whether its holder is an administrator on every API server.
func (s *Talos) KubeconfigWorks(file []byte) bool {
	c := kubeconfigClient(file)
	return s.refusesKubernetes(c) == "" && s.isAdmin(c)
}

// Accepts reports whether any node still accepts the certificate of a talosconfig or a kubeconfig.
func (s *Talos) Accepts(file []byte) bool {
	talos, kubernetes := talosconfigClient(file).signer, kubeconfigClient(file).signer
	_, all := s.members()
	return slices.ContainsFunc(all, func(n *Node) bool {
		return n.identity.apiAccepts.Has(talos) || n.identity.kubernetes.accepted.Has(kubernetes)
	})
}

// checkCredentials is for a task, before and after it runs.
func (w *World) checkCredentials(t task.Task) {
	w.t.Helper()
	w.checkTrust()
	talos, kubernetes := t.Access.Talos, t.Access.Kubernetes
	if node := w.Talos.refusesTalos(clientOf(talos.CA, talos.Cert)); node != "" && len(talos.Cert) > 0 {
		w.t.Fatalf("the step %s cannot use the Talos API of %s: %s", t.Kind, node, w.Summary())
	}
	if node := w.Talos.refusesKubernetes(clientOf(kubernetes.CA, kubernetes.Cert)); node != "" && len(kubernetes.Cert) > 0 {
		w.t.Fatalf("the step %s cannot use the API server of %s: %s", t.Kind, node, w.Summary())
	}
}

// checkClients finds a talosconfig or a kubeconfig in a response that does not work.
func (w *World) checkClients(desired map[string]*fnv1.Resource) {
	w.t.Helper()
	s := w.Talos
	if file := object.Of(desired["talosconfig"].GetResource()).Data(v1alpha1.KeyTalosconfig); file != nil && !s.TalosconfigWorks(file) {
		w.t.Fatalf("the talosconfig does not work: %s", w.Summary())
	}
	file := object.Of(desired["kubeconfig"].GetResource()).Data(v1alpha1.KeyKubeconfig)
	if c := kubeconfigClient(file); file != nil && (s.refusesKubernetes(c) != "" || (!s.isAdmin(c) && !s.adminsRestored)) {
		w.t.Fatalf("the kubeconfig of %v does not work, with %v bound: %s", c.groups, s.Admins.Groups, w.Summary())
	}
}

// checkKeysDeletion finds a bundle that goes while a node has one of its authorities.
func (w *World) checkKeysDeletion(v object.Value) {
	w.t.Helper()
	if v.Annotation(resourceName) == "pki" {
		w.t.Fatalf("the PKI is deleted")
	}
	var bundle struct{ Certs map[string]configCA }
	_ = yaml.Unmarshal(v.Data(v1alpha1.KeyPKI), &bundle) // What is no bundle may go.
	_, all := w.Talos.members()
	for _, n := range all {
		if n.identity.talos.accepted.Has(configSection{CA: bundle.Certs["os"]}.trust().issuer) {
			w.t.Fatalf("the Secret %s is deleted while %s has its keys", v.Name(), n.Name)
		}
	}
}
