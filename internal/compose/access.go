package compose

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strconv"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/talos"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// The client configs' composition names.
const (
	kubeconfigResource  = "kubeconfig"
	talosconfigResource = "talosconfig"
)

const needEndpoint = "a control plane's address"

// access is how administrators and steps get in.
type access struct {
	talos, kubernetes talos.Client
	server            string
}

func (a access) task(c *cluster.Cluster) task.Access {
	return task.Access{
		Talos:      task.Credentials{CA: a.talos.CA, Cert: a.talos.Cert, Key: a.talos.Key},
		Kubernetes: task.Credentials{CA: a.kubernetes.CA, Cert: a.kubernetes.Cert, Key: a.kubernetes.Key},
		ServerName: c.API.InternalHostname,
	}
}

// endpoint is the address at which the management cluster reaches a node, if known.
func (r *call) endpoint(n *cluster.Node) netip.Addr {
	// A dedicated server has no private address until it has its config, unless it boots with one.
	if site := n.Pool.Site; site.Reachable() && (!site.Dedicated || !n.Shape.IPv4) {
		return n.Address
	}
	m := r.facts[n.Pool.Site].Machines[n.Name]
	return cmp.Or(m.PublicIPv4, m.PublicIPv6)
}

// endpoints are those of the control planes that stay, joined ones first.
func (r *call) endpoints() []string {
	var joined, others []string
	for _, n := range r.c.ControlPlane().Nodes {
		addr := r.endpoint(n)
		if r.preview {
			addr = cmp.Or(addr, n.Address)
		}
		switch {
		case !addr.IsValid() || n.Lost || n.Leaving:
		case n.Phase >= record.Joined && !n.Doomed:
			joined = append(joined, addr.String())
		default:
			others = append(others, addr.String())
		}
	}
	return append(joined, others...)
}

func (r *call) clientConfigs() error {
	observed := r.objects[kubeconfigResource].Data(v1alpha1.KeyKubeconfig)
	var err error
	if r.access.talos, err = r.pki.TalosClient(r.objects[talosconfigResource].Data(v1alpha1.KeyTalosconfig), r.now); err != nil {
		return err
	}
	if r.access.kubernetes, err = r.pki.KubernetesClient(observed, r.now); err != nil {
		return err
	}
	endpoints := r.endpoints()
	r.gate.meet(needEndpoint, len(endpoints) > 0 && !r.preview)
	talosconfig, err := r.access.talos.Talosconfig(r.c.Name, endpoints)
	if err != nil {
		return errors.Wrap(err, "cannot encode the talosconfig")
	}
	o := r.gate.offer(secret(talosconfigResource, v1alpha1.ComponentTalosconfig, map[string]any{v1alpha1.KeyTalosconfig: talosconfig}))
	o.objectName, o.waits = r.id.TalosconfigName(), []string{needEndpoint}

	var waits []string
	r.access.server, waits = r.apiServer(endpoints, observed)
	kubeconfig, err := r.access.kubernetes.Kubeconfig(r.c.Name, r.access.server)
	if err != nil {
		return errors.Wrap(err, "cannot encode the kubeconfig")
	}
	o = r.gate.offer(secret(kubeconfigResource, v1alpha1.ComponentKubeconfig, map[string]any{v1alpha1.KeyKubeconfig: kubeconfig, "value": kubeconfig}))
	o.objectName, o.waits = r.id.KubeconfigName(), waits
	return nil
}

// apiServer picks the URL for the kubeconfig, and says what that waits for.
func (r *call) apiServer(endpoints []string, observed []byte) (url string, waits []string) {
	cp := r.c.ControlPlane()
	api := r.facts[cp.Site].API
	fronts := slices.Concat(api.LoadBalancer.Public, api.VIP.Public)
	if private := cmp.Or(api.LoadBalancer.Private, api.VIP.Private); private.IsValid() && cp.Site.Reachable() {
		fronts = append(fronts, private)
	}
	host, works := r.c.API.Hostname, r.frontsWork()
	switch {
	case host != "":
	case len(fronts) > 0:
		host, waits = fronts[0].String(), api.Needs
	case len(endpoints) > 0:
		host, waits, works = endpoints[0], []string{needEndpoint}, true
	default:
		waits = []string{needEndpoint}
	}
	// The old way in stays until the new one works, and its certificate is renewed meanwhile.
	if !works || r.gate.unmet(waits) != "" {
		if old := talos.KubeconfigServer(observed); old != "" {
			return old, nil
		}
	}
	return "https://" + net.JoinHostPort(host, strconv.Itoa(cluster.KubernetesPort)), waits
}

// frontsWork reports whether the API's addresses lead to control planes that have them in their certificates.
func (r *call) frontsWork() bool {
	cp := r.c.ControlPlane()
	return !r.facts[cp.Site].API.Unassigned && !r.frontPending(cp.Nodes)
}

// frontPending reports whether one of the nodes may expect the API elsewhere than it is to be.
func (r *call) frontPending(nodes []*cluster.Node) bool {
	return slices.ContainsFunc(nodes, func(n *cluster.Node) bool {
		if n.Phase < record.Configuring || n.Lost {
			return false
		}
		cfg := r.configs[n]
		return cfg == nil || n.Applied.EndpointDigest != cfg.Applied.EndpointDigest
	})
}

// kubeconfigPending reports whether the observed kubeconfig points elsewhere than it is to.
func (r *call) kubeconfigPending() bool {
	old := talos.KubeconfigServer(r.objects[kubeconfigResource].Data(v1alpha1.KeyKubeconfig))
	return old != "" && old != r.access.server
}
