package addon

import (
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/workload"
)

const (
	// talosKey stands for the Talos cloud controller among the providers.
	talosKey = "talos"

	talosControllerName       = "talos-cloud-controller-manager"
	talosControllerRepository = "oci://ghcr.io/siderolabs/charts"
	talosControllerVersion    = "0.5.4"
)

// talosController approves the kubelets' serving certificates. It also initialises
// the Nodes with KubeSpan, where no cloud's own controller knows them all, and at a cloud
// whose controller cannot.
func talosController(in Input) provider.Chart {
	initializes := in.Cluster.UsesKubeSpan()
	for _, cloud := range in.Clouds {
		initializes = initializes || cloud.TalosInitializesNodes
	}
	controllers := []string{"node-csr-approval"}
	if initializes {
		controllers = []string{"cloud-node", "node-csr-approval"}
	}
	return provider.Chart{
		Name: talosControllerName, Repository: talosControllerRepository, Chart: talosControllerName, Version: talosControllerVersion, Namespace: workload.Namespace,
		Values: map[string]any{
			"enabledControllers": controllers,
			// On each control plane's own network it needs neither a pod network nor
			// cluster DNS, which waits for initialised Nodes.
			"daemonSet": map[string]any{"enabled": true},
			// Nothing else can initialise a control plane, whatever its taints.
			"tolerations": workload.TolerationValues(workload.TolerateAll()),
			// The chart's own port is among those that any connection of the host may take.
			"service": map[string]any{"containerPort": 10458},
		},
	}
}
