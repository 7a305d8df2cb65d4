package step

import (
	"context"
	"encoding/pem"
	"slices"
	"strings"

	sidero "github.com/siderolabs/crypto/x509"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	machinetype "github.com/siderolabs/talos/pkg/machinery/config/machine"
)

// judgeConfigs compares the old nodes' machine configs with that of a new control plane.
func (in *inspector) judgeConfigs(ctx context.Context) {
	var all, controlPlanes []oldNode
	for _, n := range in.old {
		if n.config == nil {
			if n.talosErr == nil {
				in.misfits.add(n.Name, "its machine config has documents or fields that this function cannot read; keep it to those of Talos 1.13")
			}
			continue
		}
		all = append(all, n)
		in.judgeKeys(n)
		in.judgeFirewall(n)
		if usesKubeSpan(n.config) {
			in.misfits.add(n.Name, "it uses KubeSpan, and the new nodes would not; turn KubeSpan off on all nodes")
		}
		if n.config.Machine().Type().IsControlPlane() {
			controlPlanes = append(controlPlanes, n)
			in.judgeControlPlane(n)
		}
	}
	if len(controlPlanes) == 0 {
		return
	}
	in.judgeKubelets(all)
	in.judgeAddons(ctx, controlPlanes)
}

func usesKubeSpan(cfg config.Config) bool {
	kubeSpan := cfg.NetworkKubeSpanConfig()
	return kubeSpan != nil && kubeSpan.Enabled()
}

// A key is one of a config's, named as it is there. Its value is empty if the config lacks it.
type key struct {
	name, value string

	// encrypts means that an API server without it cannot read the Secrets of one that has it.
	encrypts bool
}

// keysOf returns the same names in the same order for every config.
func keysOf(cfg config.Config) []key {
	security, cluster := cfg.Machine().Security(), cfg.Cluster()
	// An authority's key belongs to its certificate, which a worker has too.
	certificate := func(ca *sidero.PEMEncodedCertificateAndKey) string {
		if ca == nil {
			return ""
		}
		return pemContent(ca.Crt)
	}
	var serviceAccount string
	if k := cluster.ServiceAccount(); k != nil {
		serviceAccount = pemContent(k.Key)
	}
	return []key{
		{name: "machine.ca", value: certificate(security.IssuingCA())},
		{name: "machine.token", value: security.Token()},
		{name: "cluster.id", value: cluster.ID()},
		{name: "cluster.secret", value: cluster.Secret()},
		{name: "cluster.token", value: cluster.Token().ID() + cluster.Token().Secret()},
		{name: "cluster.ca", value: certificate(cluster.IssuingCA())},
		{name: "cluster.aggregatorCA", value: certificate(cluster.AggregatorCA())},
		{name: "cluster.etcd.ca", value: certificate(cluster.Etcd().CA())},
		{name: "cluster.serviceAccount", value: serviceAccount},
		{name: "cluster.secretboxEncryptionSecret", value: cluster.SecretboxEncryptionSecret(), encrypts: true},
		{name: "cluster.aescbcEncryptionSecret", value: cluster.AESCBCEncryptionSecret(), encrypts: true},
	}
}

// pemContent is the same whatever the line ends.
func pemContent(data []byte) string {
	if block, _ := pem.Decode(data); block != nil {
		return string(block.Bytes)
	}
	return string(data)
}

func (in *inspector) judgeKeys(n oldNode) {
	var differing []string
	next, isControlPlane := keysOf(in.next), n.config.Machine().Type().IsControlPlane()
	for i, k := range keysOf(n.config) {
		matters := k.value != ""
		if k.encrypts {
			matters = isControlPlane
		}
		if matters && k.value != next[i].value {
			differing = append(differing, k.name)
		}
	}
	if len(differing) > 0 {
		in.misfits.add(n.Name, "wrong keys: its config and talos.secretsRef differ in %s; %s", strings.Join(differing, ", "), remedyKeys)
	}
	if len(n.config.Machine().Security().AcceptedCAs())+len(n.config.Cluster().AcceptedCAs()) > 0 {
		in.misfits.add(n.Name, "it is in the middle of a rotation of the authorities; finish that, so that it has neither machine.acceptedCAs nor cluster.acceptedCAs, and then %s", remedyKeys)
	}
}

func (in *inspector) judgeControlPlane(n oldNode) {
	if n.config.Machine().Type() == machinetype.TypeInit {
		in.misfits.add(n.Name, "its machine.type is init, which can found a second etcd when it is started again; set it to controlplane")
	}
	in.judgeTokens(n)
	has, next := n.config.Cluster().Network(), in.next.Cluster().Network()
	if !slices.Equal(has.PodCIDRs(), next.PodCIDRs()) {
		in.misfits.add(n.Name, "it has other pod ranges; set kubernetes.podCIDRs to %v", has.PodCIDRs())
	}
	if !slices.Equal(has.ServiceCIDRs(), next.ServiceCIDRs()) {
		in.misfits.add(n.Name, "it has other service ranges; set kubernetes.serviceCIDRs to %v", has.ServiceCIDRs())
	}
	if has.DNSDomain() != next.DNSDomain() {
		in.misfits.add(n.Name, "it has another DNS domain; set kubernetes.dnsDomain to %s", has.DNSDomain())
	}
	if podRangeSizes(n.config) != podRangeSizes(in.next) {
		in.misfits.add(n.Name, "it gives nodes pod ranges of another size; copy allocate-node-cidrs and node-cidr-mask-size from its cluster.controllerManager.extraArgs into a patch")
	}
}

// issuersOf is never empty. Talos makes the endpoint both the issuer and the audience (v1.13.9, k8s/control_plane_static_pod.go).
func issuersOf(cfg config.Config) []string {
	if values := cfg.Cluster().APIServer().ExtraArgs()["service-account-issuer"]; len(values) > 0 {
		return values
	}
	return []string{cfg.Cluster().Endpoint().String()}
}

// audiencesOf follows the API server, which takes its issuers if the argument is empty.
func audiencesOf(cfg config.Config) []string {
	values, isSet := cfg.Cluster().APIServer().ExtraArgs()["api-audiences"]
	if !isSet {
		return []string{cfg.Cluster().Endpoint().String()}
	}
	if listed := strings.FieldsFunc(strings.Join(values, ","), func(c rune) bool { return c == ',' }); len(listed) > 0 {
		return listed
	}
	return issuersOf(cfg)
}

// judgeTokens checks that old and new API servers accept each other's service-account tokens. Each signs as its first issuer.
func (in *inspector) judgeTokens(n oldNode) {
	has, next := issuersOf(n.config), issuersOf(in.next)
	if !slices.Contains(next, has[0]) || !slices.Contains(has, next[0]) {
		in.misfits.add(n.Name, "it has another token issuer; set kubernetes.serviceAccountIssuer to %s", has[0])
		if n.config.Cluster().APIServer().ExtraArgs()["api-audiences"] == nil && has[0] == n.config.Cluster().Endpoint().String() {
			// The same field corrects the audience.
			return
		}
	}
	has, next = audiencesOf(n.config), audiencesOf(in.next)
	if slices.ContainsFunc(has, func(audience string) bool { return !slices.Contains(next, audience) }) {
		in.misfits.add(n.Name, "it has token audiences that the new API servers would refuse; patch api-audiences in cluster.apiServer.extraArgs to %s", strings.Join(has, ","))
	}
}

// judgeKubelets finds a controller that the new kubelets would wait for in vain, or that would pass them over.
func (in *inspector) judgeKubelets(nodes []oldNode) {
	anyOld := func(has func(config.Config) bool) bool {
		return slices.ContainsFunc(nodes, func(n oldNode) bool { return has(n.config) })
	}
	switch old := anyOld(usesCloudController); {
	case old && !usesCloudController(in.next):
		in.misfits.add("", "the old nodes use an external cloud provider, which would not initialise the new ones; set addons.cloudController.external")
	case !old && usesCloudController(in.next):
		in.misfits.add("", "no old node uses an external cloud provider, so the new ones would wait for one for ever; unset addons.cloudController.external")
	case !anyOld(asksForServingCertificate) && asksForServingCertificate(in.next):
		in.misfits.add("", "no old kubelet asks for a serving certificate, so nothing would approve the new ones'; patch rotate-server-certificates in machine.kubelet.extraArgs to \"false\"")
	}
}

func usesCloudController(cfg config.Config) bool {
	return cfg.Cluster().ExternalCloudProvider().Enabled() || slices.Contains(cfg.Machine().Kubelet().ExtraArgs()["cloud-provider"], "external")
}

func asksForServingCertificate(cfg config.Config) bool {
	kubelet := cfg.Machine().Kubelet()
	if arg := kubelet.ExtraArgs()["rotate-server-certificates"]; len(arg) > 0 {
		return arg[len(arg)-1] == "true"
	}
	return kubelet.ExtraConfig()["serverTLSBootstrap"] == true
}
