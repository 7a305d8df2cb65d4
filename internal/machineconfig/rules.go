package machineconfig

import (
	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	legacy "github.com/siderolabs/talos/pkg/machinery/config/types/v1alpha1"
)

// A rule says what is wrong with the meaning of a config that Talos itself accepts.
type rule struct {
	// name ends each of its messages, and is explained in docs/patches.md.
	name string

	// check returns sentences that name a field and a remedy. They quote no value
	// that a patch can set, because the patch may come from a Secret.
	check func(*subject) []string
}

// refusals are the rules that a config must pass. What a running node cannot change
// depends on that node's past, and is in immutable.go.
var refusals = []rule{
	{"talos-version", newerThanTalos},

	// What the function's own set-up relies on.
	{"identity", changedIdentity},
	{"image-tags", otherImageTags},
	{"cni", changedCNI},
	{"generated-network", lostNetworkDocuments},
	{"node-address", lostNodeAddress},
	{"api-access", lostAPIAccess},
	{"api-access", changedAuthentication},
	{"token-issuer", changedIssuer},
	{"kubeprism", lostKubePrism},
	{"kubeprism", strandedOldNodes},
	{"kubespan", brokenKubeSpan},
	{"cloud-controller", brokenCloudController},
	{"sysctls", brokenForwarding},
	{"host-firewall", closedFlows},
	{"data-volumes", takenVolumeNames},

	// What Talos accepts, and then ignores or fails on.
	{"worker-labels", restrictedLabels},
	{"taints", ineffectiveTaints},
	{"installer", ignoredInstallFields},
	{"files", unwritableFiles},
	{"reserved-flags", reservedFlags},
	{"encryption-options", unknownEncryptionOptions},
}

// cautions are the rules that only warn: what they miss may exist outside the spec.
var cautions = []rule{
	{"host-firewall", narrowedFlows},
	{"no-effect", ineffectiveSettings},
	{"mtu", raisedMTU},
	{"missing-addon", missingAddons},
	{"missing-extension", missingExtensions},
	{"no-workers", noRoomForWorkloads},
}

// A subject is a config under check.
type subject struct {
	*generator

	// base is what the function generated, and cfg what the patches made of it.
	base, cfg coreconfig.Provider
}

func (r rule) apply(s *subject) (texts []string) {
	for _, text := range r.check(s) {
		texts = append(texts, text+" ["+r.name+"]")
	}
	return texts
}

// try is apply for a warning. Machinery's accessors panic on some configs, such as
// one half-way through the patches that lacks a section, and there is then nothing to say.
func (r rule) try(s *subject) []string {
	defer func() { _ = recover() }()
	return r.apply(s)
}

func (s *subject) isControlPlane() bool { return s.Node.ControlPlane }

func (s *subject) machineConfig() *legacy.MachineConfig { return s.cfg.RawV1Alpha1().MachineConfig }

// clusterWide is the config that decides the cluster's manifests: a control plane's.
// It is nil for a worker if none has been rendered.
func (s *subject) clusterWide() coreconfig.Provider {
	if s.isControlPlane() {
		return s.cfg
	}
	if s.Node.ControlPlaneConfig.get == nil {
		return nil
	}
	return s.Node.ControlPlaneConfig.get()
}

// when returns the text if the condition holds.
func when(condition bool, text string) []string {
	if !condition {
		return nil
	}
	return []string{text}
}
