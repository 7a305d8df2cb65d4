package machineconfig

import coreconfig "github.com/siderolabs/talos/pkg/machinery/config"

// versionedImages lists the images that decide which versions a node runs. The rule image-tags is not
// enough under a lock or a bound: a digest or another repository can put any version behind the right tag.
func versionedImages(machines string) []lockable {
	talos, kubernetes := []string{"talos", "version"}, []string{"kubernetes", "version"}
	all := []lockable{
		{"machine.install.image", talos, func(c coreconfig.Provider) any { return c.Machine().Install().Image() }},
		{"machine.kubelet.image", kubernetes, func(c coreconfig.Provider) any { return c.Machine().Kubelet().Image() }},
	}
	if machines != "controlPlane" {
		return all
	}
	return append(all,
		lockable{"cluster.apiServer.image", kubernetes, func(c coreconfig.Provider) any { return c.Cluster().APIServer().Image() }},
		lockable{"cluster.controllerManager.image", kubernetes, func(c coreconfig.Provider) any { return c.Cluster().ControllerManager().Image() }},
		lockable{"cluster.scheduler.image", kubernetes, func(c coreconfig.Provider) any { return c.Cluster().Scheduler().Image() }},
		lockable{"cluster.proxy.image", kubernetes, func(c coreconfig.Provider) any { return c.Cluster().Proxy().Image() }},
	)
}
