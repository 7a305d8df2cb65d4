//go:build e2e

package harness

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// A fleet is what ties a cluster's fake nodes to the internet.
type fleet struct {
	// image is what new machines boot: a snapshot does not follow the spec.
	image faketalos.Image

	// endpoint is the last that the status has shown. A VIP stays on its node while a test has erased the status.
	endpoint netip.Addr

	// generation is that of the spec that the routes were made from.
	generation int64

	// backend is the real API behind the fake nodes.
	backend *kube.Server

	// foreign names the machines that the function did not create.
	foreign []string

	sockets   sockets
	tolerated []faketalos.Harm
}

// SetImage gives the machines that are made from now on another version of Talos, as a new snapshot does.
func (c *Cluster) SetImage(version string) {
	c.w.WithClouds(func(Clouds) { c.image.Talos = version })
}

func (c *Cluster) startFleet(t testing.TB, xr *Object, apiServerFlags []string) {
	t.Helper()
	version := cmp.Or(Field(xr, "spec.talos.version"), Field(Example(t, "input.yaml"), "defaults.talos.version"))
	c.image = faketalos.Image{Talos: "v" + strings.TrimPrefix(version, "v"), Schematic: cmp.Or(Field(xr, "spec.talos.schematic"), task.EmptySchematic)}

	// Nothing watches a workload cluster for long, and the server starts sooner without that cache.
	server := kube.Start(t, append(apiServerFlags, "--watch-cache=false")...)
	c.backend = server
	backend := server.Config
	backend.Wrap(cacheLists)
	var err error
	c.Talos, err = faketalos.New(faketalos.Options{Backend: backend, Datastore: server, Listen: c.sockets.listen, Pool: c.pool})
	must(t, "start the fake nodes", err)
	c.w.WithClouds(func(Clouds) { c.w.clusters = append(c.w.clusters, c) })
	c.watchForTeardown(t)
	t.Cleanup(func() {
		for _, v := range c.Talos.Violations() {
			if !slices.Contains(c.tolerated, v.Harm) {
				t.Errorf("harm came to %s: %+v", c.Name, v)
			}
		}
		c.w.WithClouds(func(Clouds) { c.w.clusters = slices.DeleteFunc(c.w.clusters, func(o *Cluster) bool { return o == c }) })
		c.Talos.Close()
	})
}

// followObject reports whether the spec or the endpoint has changed. Both decide routes, and can change after the last call to a cloud.
func (c *Cluster) followObject() bool {
	o := c.Object()
	if o == nil {
		return false
	}
	endpoint := c.endpoint
	if u, err := url.Parse(Field(o, "status.endpoint")); err == nil && u.Host != "" {
		endpoint, _ = netip.ParseAddr(u.Hostname())
	}
	changed := endpoint != c.endpoint || o.GetGeneration() != c.generation
	c.endpoint, c.generation = endpoint, o.GetGeneration()
	return changed
}

// Tolerate lets a test pass despite a harm that it asks for, as by a forced removal.
func (c *Cluster) Tolerate(harm faketalos.Harm) { c.tolerated = append(c.tolerated, harm) }

// Workload is a client made from the kubeconfig Secret, which goes through the load balancer and firewalls.
func (c *Cluster) Workload(t testing.TB) kubernetes.Interface {
	t.Helper()
	// On a busy machine, the routes can be seconds behind what the test has seen.
	must(t, "update the routes", c.w.refresh())
	config, err := c.restConfig(c.Secret(c.Name + "-kubeconfig")["kubeconfig"])
	must(t, "load the kubeconfig", err)
	client, err := kubernetes.NewForConfig(config)
	must(t, "make a client", err)
	return client
}

func (c *Cluster) restConfig(kubeconfig []byte) (*rest.Config, error) {
	config, err := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	if err != nil {
		return nil, err
	}
	config.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		to, err := c.resolve(address)
		if err != nil {
			return nil, err
		}
		return new(net.Dialer).DialContext(ctx, network, to.String())
	}
	return config, nil
}

// resolve plays the user's DNS: api.hostname leads to a control plane's API.
func (c *Cluster) resolve(address string) (netip.AddrPort, error) {
	if address != net.JoinHostPort(Field(c.Object(), "spec.api.hostname"), strconv.Itoa(task.KubernetesPort)) {
		return netip.ParseAddrPort(address)
	}
	n := c.w.internet
	n.mu.Lock()
	defer n.mu.Unlock()
	for door, names := range n.routes {
		serves := func(name string) bool { return n.hosts[name].cluster == c && n.port(name, door.Port()) != nil }
		if door.Port() == task.KubernetesPort && slices.ContainsFunc(names, serves) {
			return door, nil
		}
	}
	return netip.AddrPort{}, errors.Errorf("cannot reach any API server behind %s", address)
}

func (c *Cluster) spec() v1alpha1.Spec {
	var spec v1alpha1.Spec
	if o := c.Object(); o != nil {
		_ = convert(o.Object["spec"], &spec)
	}
	return spec
}

func (c *Cluster) reachable() bool {
	return slices.ContainsFunc(c.spec().Sites, func(s v1alpha1.Site) bool { return s.Network.Reachable })
}

func (c *Cluster) pool(hostname string) (name string, maxUnavailable int) {
	for _, n := range c.Status().Nodes {
		if n.Name == hostname {
			name = n.Pool
		}
	}
	for _, p := range c.spec().Pools {
		if p.Name == name && p.Rollout.MaxUnavailable != nil {
			return name, int(*p.Rollout.MaxUnavailable)
		}
	}
	return name, 1
}

// machineNames are those that the clouds know the cluster's machines by.
func (c *Cluster) machineNames() []string {
	names := slices.Clone(c.foreign)
	for _, server := range c.Resources(v1alpha1.ComponentServer) {
		names = append(names, server.GetLabels()[v1alpha1.LabelNode])
	}
	for _, p := range c.spec().Pools {
		for _, s := range p.Servers {
			names = append(names, strconv.FormatInt(s.Number, 10))
		}
	}
	return names
}

// remove deletes a machine. That harms nothing once the whole cluster is to go.
func (c *Cluster) remove(name string) {
	if o := c.Object(); o == nil || o.GetDeletionTimestamp() != nil {
		c.Talos.PowerOff(name)
	}
	c.Talos.Remove(name)
}

// owner is the cluster that composed a resource, or nil.
func (n *internet) owner(o *Object) *Cluster {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, c := range n.clusters {
		if c.Namespace == o.GetNamespace() && c.Name == o.GetLabels()[v1alpha1.LabelCluster] {
			return c
		}
	}
	return nil
}
