//go:build bench

package bench

import (
	"flag"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/functiontaloscluster/function-talos-cluster/test/fakerobot"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

var requestsDir = flag.String("requests", "", "keep the settled requests in this directory, and read those that are there instead of bringing the clusters up")

var clouds = []string{"hcloud", "scaleway", "gcp"}

// A cluster is a spec to measure. Its fields are YAML.
type cluster struct {
	name                  string
	controlPlane          string
	sites, pools, patches []string

	// autoscaled means that each pool starts empty, and that the autoscaler then asks for all of its nodes.
	autoscaled bool

	// dedicated are the servers that the Robot account must have.
	dedicated []fakerobot.Server
}

// cloudCluster has three control planes, and spreads the other nodes evenly over some pools at one cloud.
func cloudCluster(cloud string, nodes, pools int) cluster {
	c := cluster{name: fmt.Sprintf("%s-%d-nodes-%d-pools", cloud, nodes, pools)}
	var site, machines string
	workers, sites := nodes-3, 1
	switch cloud {
	case "hcloud":
		// A network holds 100 servers and load balancers, and a pool needs room for a replacement.
		sites = (workers + pools + 90) / 91
		pools = max(pools, sites)
		site, machines = "images: [{id: '312345678'}]", "machineType: cx33, zones: [fsn1, nbg1]"
		c.controlPlane = "machineType: cx23, zones: [fsn1, nbg1, hel1]"
	case "scaleway":
		site, machines = "images: [{zone: fr-par-1, id: 11111111-1111-1111-1111-111111111111}]", "machineType: PRO2-XS, zones: [fr-par-1]"
		c.controlPlane = "machineType: DEV1-M, zones: [fr-par-1]"
	case "gcp":
		site = "gcp: {project: example-project}, images: [{id: projects/example-project/global/images/talos-v1-13-9}]"
		machines = "machineType: e2-standard-4, zones: [europe-west1-b, europe-west1-c]"
		c.controlPlane = "machineType: e2-medium, zones: [europe-west1-b, europe-west1-c, europe-west1-d]"
	}
	for i := range sites {
		c.sites = append(c.sites, fmt.Sprintf("{name: s%d, provider: %s, %s}", i, cloud, site))
	}
	for i := range pools {
		c.pools = append(c.pools, fmt.Sprintf("{name: p%d, site: s%d, count: %d, %s}", i, i%sites, (workers+i)/pools, machines))
	}
	return c
}

// robotCluster has three control planes on Hetzner Cloud, and dedicated workers.
func robotCluster(servers int) cluster {
	// A vSwitch holds 100 servers, and a network takes one vSwitch.
	const perSite = 95
	c := cluster{name: fmt.Sprintf("robot-%d-servers", servers), controlPlane: "machineType: cx23, zones: [fsn1, nbg1, hel1]"}
	for i := 0; i*perSite < servers; i++ {
		var listed []string
		for n := i * perSite; n < min(servers, (i+1)*perSite); n++ {
			server := fakerobot.Server{
				Number: int64(2000000 + n), Gateway: netip.MustParseAddr("198.51.100.1"),
				IPv4: netip.MustParsePrefix(fmt.Sprintf("198.51.100.%d/24", n+2)), IPv6Net: netip.MustParsePrefix(fmt.Sprintf("2001:db8:20:%x::/64", n)),
			}
			c.dedicated = append(c.dedicated, server)
			listed = append(listed, fmt.Sprintf("{number: %d, addresses: {ipv4: %s, gateway: %s}}", server.Number, server.IPv4, server.Gateway))
		}
		c.sites = append(c.sites,
			fmt.Sprintf("{name: s%d, provider: hcloud, credentialsRef: {name: hcloud}, images: [{id: '312345678'}]}", i),
			fmt.Sprintf("{name: r%d, provider: robot, credentialsRef: {name: robot}, robot: {vSwitch: {site: s%d, vlan: %d}}}", i, i, 4000+i))
		c.pools = append(c.pools, fmt.Sprintf("{name: p%d, site: r%d, servers: [%s]}", i, i, strings.Join(listed, ", ")))
	}
	return c
}

var poolCount = regexp.MustCompile(`count: (\d+)`)

// withAutoscaling makes each pool's count its maximum.
func (c cluster) withAutoscaling() cluster {
	c.name, c.autoscaled = c.name+"-autoscaled", true
	for i, pool := range c.pools {
		c.pools[i] = poolCount.ReplaceAllString(pool, "autoscaling: {max: $1}")
	}
	return c
}

// withPatches adds patches for every node, of the kinds that clusters have.
func (c cluster) withPatches(count int) cluster {
	kinds := []string{
		"{machine: {sysctls: {net.ipv4.conf.eth%d.rp_filter: '2'}}}",
		"{machine: {nodeLabels: {example.org/label-%d: value}}}",
		"{machine: {kubelet: {extraMounts: [{destination: /var/mnt/d%[1]d, source: /var/mnt/d%[1]d, type: bind, options: [bind, rshared, rw]}]}}}",
		"{apiVersion: v1alpha1, kind: RegistryMirrorConfig, name: registry-%[1]d.example.org, endpoints: [{url: 'https://mirror-%[1]d.example.org'}]}",
		"{machine: {files: [{path: /var/etc/file-%d.conf, op: create, permissions: 420, content: 'setting = value'}]}}",
	}
	c.name += fmt.Sprintf("-%d-patches", count)
	for i := range count {
		c.patches = append(c.patches, "{inline: "+fmt.Sprintf(kinds[i%len(kinds)], i)+"}")
	}
	return c
}

func (c cluster) manifest() string {
	return fmt.Sprintf(`apiVersion: talos.fn.crossplane.io/v1alpha1
kind: TalosCluster
metadata: {name: production, namespace: team-a}
spec:
  talos: {version: v1.13.9}
  kubernetes: {version: v1.34.10}
  api: {allowedCIDRs: [203.0.113.0/24]}
  sites: [%s]
  controlPlane: {site: s0, count: 3, %s}
  pools: [%s]
  patches: [%s]
`, strings.Join(c.sites, ", "), c.controlPlane, strings.Join(c.pools, ", "), strings.Join(c.patches, ", "))
}

func (c cluster) create(b *testing.B) *world.World {
	b.Helper()
	w := world.New(b, c.manifest())
	// The large clusters need more placement groups and firewalls than a new project may have.
	w.Hetzner.PerProject = 200
	for _, server := range c.dedicated {
		w.Hetzner.AddServer(server)
	}
	return w
}

// bringUp takes a world from create to all of its nodes.
func (c cluster) bringUp(w *world.World) *world.World {
	if c.autoscaled {
		for _, g := range w.EnableCloudController().Ready().Autoscaler.Groups() {
			w.Autoscaler.Resize(g.Name, g.Max)
		}
	}
	return w.Ready()
}

// settledRequests are by the cluster's name. Only the bytes are kept: a world would enlarge
// the heap, and the garbage collector would then run less often than in the served process.
var settledRequests = map[string][]byte{}

// settledRequest brings the cluster up, once for all benchmarks, and returns its last request as it is on the wire.
func (c cluster) settledRequest(b *testing.B) []byte {
	b.Helper()
	if settledRequests[c.name] != nil {
		return settledRequests[c.name]
	}
	file := filepath.Join(*requestsDir, c.name+".pb")
	if wire, err := os.ReadFile(file); *requestsDir != "" && err == nil {
		return wire
	}
	wire, err := proto.Marshal(c.bringUp(c.create(b)).Request)
	if err == nil && *requestsDir != "" {
		err = os.WriteFile(file, wire, 0o600)
	}
	if err != nil {
		b.Fatal(err)
	}
	settledRequests[c.name] = wire
	return wire
}
