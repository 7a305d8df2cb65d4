package importer

import (
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"github.com/siderolabs/talos/pkg/machinery/constants"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/document"
)

// A node is one of the running cluster's. Only a Node object tells what it runs.
type node struct {
	v1alpha1.OldNode

	talos, kubernetes, schematic string
}

// Talos puts the schematic that a node booted from in this annotation, and its version in the name of its system.
const annotationSchematic = "extensions.talos.dev/schematic"

var talosImage = regexp.MustCompile(`^Talos \((v[^)]+)\)$`)

// readNodes returns the nodes of --nodes and of the flags, control planes first.
func readNodes(o Options, list []byte) (nodes []node, problems []string) {
	if o.Nodes != "" {
		nodes, problems = parseNodeList(list)
	}
	given := map[string]bool{}
	add := func(flag, form string, texts []string, controlPlane bool) {
		for _, text := range texts {
			n, ok := parseNodeFlag(text, controlPlane)
			switch i := slices.IndexFunc(nodes, func(listed node) bool { return listed.Name == n.Name }); {
			case !ok:
				problems = append(problems, fmt.Sprintf("%s %q: use %s, with the name of its Node and its private IPv4 address", flag, text, form))
			case given[n.Name]:
				problems = append(problems, fmt.Sprintf("%s %q: that node is given twice; remove one", flag, text))
			case i >= 0:
				nodes[i].OldNode = n
			default:
				nodes = append(nodes, node{OldNode: n})
			}
			given[n.Name] = true
		}
	}
	add("--control-plane-node", "NAME=PRIVATE_IP,PUBLIC_IP", o.ControlPlaneNodes, true)
	add("--worker-node", "NAME=PRIVATE_IP", o.WorkerNodes, false)
	controlPlanes, workers := withRole(nodes, true), withRole(nodes, false)
	return slices.Concat(controlPlanes, workers), slices.Concat(problems,
		when(len(problems) == 0 && len(nodes) > 0 && len(controlPlanes) == 0, "the nodes have no control plane; list all nodes, with --nodes or --control-plane-node"),
		when(len(nodes) > v1alpha1.MaxOldNodes, fmt.Sprintf("there are %d nodes, and at most %d can be adopted", len(nodes), v1alpha1.MaxOldNodes)))
}

func withRole(nodes []node, controlPlane bool) []node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n node) bool { return n.ControlPlane != controlPlane })
}

func parseNodeFlag(text string, controlPlane bool) (v1alpha1.OldNode, bool) {
	name, addresses, _ := strings.Cut(text, "=")
	address, endpoint, hasEndpoint := strings.Cut(addresses, ",")
	n := v1alpha1.OldNode{Name: strings.ToLower(strings.TrimSpace(name)), Address: strings.TrimSpace(address), Endpoint: strings.TrimSpace(endpoint), ControlPlane: controlPlane}
	_, err := netip.ParseAddr(n.Endpoint)
	return n, len(validation.IsDNS1123Subdomain(n.Name)) == 0 && isPrivateIPv4(n.Address) && (!hasEndpoint || (controlPlane && err == nil))
}

func isPrivateIPv4(text string) bool {
	addr, _ := netip.ParseAddr(text)
	return addr.Is4() && addr.IsPrivate()
}

func parseNodeList(data []byte) (nodes []node, problems []string) {
	// The error may quote the file, which by mistake may be the one with the keys.
	wrongFile := []string{"--nodes: it is no list of Nodes; give it the output of `kubectl get nodes -o yaml`"}
	docs, err := document.Decode(data)
	objects := document.Objects(docs)
	if err != nil || len(objects) == 0 {
		return nil, wrongFile
	}
	for _, fields := range objects {
		var n corev1.Node
		// The items of the API's own NodeList have no kind.
		if runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &n) != nil || (n.Kind != "Node" && n.Kind != "") || len(validation.IsDNS1123Subdomain(n.Name)) > 0 {
			return nil, wrongFile
		}
		nodes = append(nodes, nodeOf(&n))
	}
	return nodes, nil
}

func nodeOf(k *corev1.Node) node {
	n := node{OldNode: v1alpha1.OldNode{Name: k.Name}, kubernetes: k.Status.NodeInfo.KubeletVersion}
	_, n.ControlPlane = k.Labels[constants.LabelNodeRoleControlPlane]
	if match := talosImage.FindStringSubmatch(k.Status.NodeInfo.OSImage); match != nil {
		n.talos = match[1]
	}
	if id := k.Annotations[annotationSchematic]; schematicID.MatchString(id) {
		n.schematic = id
	}
	var public []netip.Addr
	for _, a := range k.Status.Addresses {
		switch addr, _ := netip.ParseAddr(a.Address); {
		case a.Type == corev1.NodeInternalIP && n.Address == "" && isPrivateIPv4(a.Address):
			n.Address = a.Address
		case a.Type == corev1.NodeExternalIP && addr.IsGlobalUnicast():
			public = append(public, addr)
		}
	}
	if n.ControlPlane && len(public) > 0 {
		n.Endpoint = public[max(0, slices.IndexFunc(public, netip.Addr.Is4))].String()
	}
	return n
}
