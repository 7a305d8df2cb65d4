package machineconfig

import "strings"

const ownKeys = "the function encrypts STATE and EPHEMERAL with a nodeID key in slot 0; use another slot of their VolumeConfig to add a key, " +
	"or set diskEncryption: false (in spec.talos for a new cluster, else on the pool or controlPlane) to bring your own"

const controlPlanesOnly = "move that part to spec.controlPlane.patches"

// remedies complete those of Talos's errors that are about a part which the function
// generated, and which the author of the patch has therefore never seen.
var remedies = []struct{ cause, remedy string }{
	{"STATE: duplicate key slot 0", ownKeys},
	{"EPHEMERAL: duplicate key slot 0", ownKeys},
	{"is configured in both v1alpha1.Config and VolumeConfig", ownKeys},
	{"etcd config is only allowed on control plane", controlPlanesOnly},
	{"can only be enabled on control plane", controlPlanesOnly},
	{"is not allowed on non-controlplane nodes", controlPlanesOnly},
	{"etcd subnet can't be set", "remove cluster.etcd.subnet: the function has etcd advertise the node's private address"},
	{"hostname is already set in v1alpha1", "remove machine.network.hostname and machine.features.stableHostname: the function names the nodes"},
	{"kubespan is already configured in v1alpha1", "write the settings as a KubeSpanConfig document, which merges with the generated one"},
	{"conflicting documents: LinkConfig/", "use another name, or delete the generated LinkConfig with $patch: delete"},
	{"lookup failed", "remove the $patch: delete of a field that the config does not have, or move it to the patches of the nodes that have it"},
}

// fromTalos is a problem in Talos's words.
func fromTalos(text string) problem {
	for _, r := range remedies {
		if strings.Contains(text, r.cause) {
			return problem{cause: text, advice: r.remedy}
		}
	}
	return problem{cause: text}
}
