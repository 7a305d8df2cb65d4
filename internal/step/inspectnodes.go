package step

import (
	"context"
	"crypto/x509"
	"fmt"
	"maps"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	remedyKeys     = "give talos.secretsRef the keys of the running cluster"
	remedyRepair   = "repair it, or give it up with force in rollout.retire"
	remedyFirewall = "open TCP ports 50000 and 6443 to the management cluster in its firewall, and check its endpoint in adopt.nodes"
)

// hasOtherRole is false if the role is not known.
func (n oldNode) hasOtherRole() bool {
	return n.config != nil && n.config.Machine().Type().IsControlPlane() != n.ControlPlane
}

// causeOf words an error about a node without its name, so that it reads the same for all that have it.
func causeOf(err error, name string) string {
	cause := strings.TrimPrefix(failure.Cause(err), name+" is not ready: ")
	words := strings.Fields(cause)
	for i, word := range words {
		if rest, ok := strings.CutPrefix(word, name); ok && (rest == "" || rest == ":") {
			words[i] = "it" + rest
		}
	}
	return strings.Join(words, " ")
}

// judgeAccess finds out whether the node is the one that is listed, and whether the steps can work with it.
func (in *inspector) judgeAccess(n oldNode) {
	for _, err := range []error{n.talosErr, n.apiErr} {
		if err != nil {
			in.log.Print(err)
		}
	}
	start := ""
	if in.Before == task.BeforeUndo {
		start = "start its server; if that runs, "
	}
	switch err := n.talosErr; {
	case err == nil:
	case errors.Is(err, errForeign):
		in.misfits.add(n.Name, "wrong keys: its Talos API has no certificate of the authority in talos.secretsRef; %s, or correct its endpoint in adopt.nodes", remedyKeys)
	case errors.Is(err, errWrongHostname):
		in.misfits.add(n.Name, "the machine there has another hostname; correct its name, address and endpoint in adopt.nodes. A node's hostname must be the name of its Node")
	case strings.Contains(err.Error(), "x509: certificate is valid for"):
		in.misfits.add(n.Name, "its Talos certificate is not for the address in adopt.nodes; correct the address or the endpoint, or add the endpoint to its machine.certSANs")
	case strings.Contains(err.Error(), "x509: ") || strings.Contains(err.Error(), "tls: "):
		in.misfits.add(n.Name, "wrong keys: the TLS handshake with its Talos API fails; finish any rotation of the authorities, check its clock, and %s", remedyKeys)
	case n.ControlPlane:
		in.misfits.addPassing(n.Name, "its Talos API does not answer; %s%s", start, remedyFirewall)
	default:
		in.misfits.addPassing(n.Name, "its Talos API does not answer the control planes; %scheck its address in adopt.nodes, %s", start, remedyRepair)
	}
	if n.hasOtherRole() {
		in.misfits.add(n.Name, "it has the other role; set controlPlane: %t for it in adopt.nodes", !n.ControlPlane)
		return
	}
	in.judgeAPIServer(n)
}

func (in *inspector) judgeAPIServer(n oldNode) {
	var answer kerrors.APIStatus
	switch err := n.apiErr; {
	case n.ControlPlane && n.config != nil && n.config.Cluster().LocalAPIServerPort() != task.KubernetesPort:
		in.misfits.add(n.Name, "its API server is on port %d; set cluster.controlPlane.localAPIServerPort to %d on it", n.config.Cluster().LocalAPIServerPort(), task.KubernetesPort)
	case err == nil:
	case errors.As(err, &x509.UnknownAuthorityError{}) || kerrors.IsUnauthorized(err):
		in.misfits.add(n.Name, "wrong keys: its API server does not have the Kubernetes authority in talos.secretsRef; %s", remedyKeys)
	case errors.As(err, &answer):
		in.misfits.addPassing(n.Name, "its API server is not ready; %s", remedyRepair)
	case n.talosErr == nil && n.state.notReady() == nil:
		in.misfits.addPassing(n.Name, "its API server does not answer; %s", remedyFirewall)
	}
}

func (in *inspector) judgeHealth(ctx context.Context, n oldNode) {
	switch object := in.objects[n.Name]; {
	case in.objects == nil:
	case object == nil && in.Before == task.BeforeUndo:
		in.misfits.addPassing(n.Name, "it has not registered its Node again; start its server, or give it up with force in rollout.retire")
	case object == nil:
		in.misfits.addPassing(n.Name, "the cluster has no Node of that name; correct adopt.nodes, or give it up with force in rollout.retire")
	case readiness(object) != corev1.ConditionTrue:
		in.misfits.addPassing(n.Name, "its Node is not Ready; %s", remedyRepair)
	case n.talosErr == nil && object.Status.NodeInfo.BootID != n.state.bootID:
		in.misfits.addPassing(n.Name, "its kubelet has not reported since the boot; %s", remedyRepair)
	}
	if n.talosErr != nil {
		return
	}
	if err := n.state.notReady(); err != nil {
		in.misfits.addPassing(n.Name, "it is unhealthy: %s; %s", causeOf(err, n.Name), remedyRepair)
	}
	if !n.ControlPlane || n.hasOtherRole() || in.etcd.source == nil {
		return
	}
	if in.etcd.find(n.Node) == nil {
		in.misfits.addPassing(n.Name, "etcd has no member of that name; reboot it, so that it joins. If it was removed while it was down, use talosctl reset --graceful=false --reboot --system-labels-to-wipe EPHEMERAL")
	} else if err := n.state.checkVoter(ctx, in.etcd); err != nil {
		in.misfits.addPassing(n.Name, "it is no healthy etcd member: %s; %s", causeOf(err, n.Name), remedyRepair)
	}
}

// judgeReturn adds what only an undo needs.
func (in *inspector) judgeReturn() {
	for _, n := range in.old {
		if object := in.objects[n.Name]; object != nil && object.Spec.Unschedulable {
			in.misfits.addPassing(n.Name, "its Node is cordoned; run kubectl uncordon")
		}
	}
	if !slices.ContainsFunc(in.old, func(n oldNode) bool { return n.ControlPlane }) {
		in.misfits.add("", "every old control plane has been given up, so none could carry etcd; start one, and take it out of rollout.retire")
	}
}

// judgeUnlisted finds the Nodes and the etcd members that the task does not account for.
func (in *inspector) judgeUnlisted() {
	const isBack = "it was removed, but is in the cluster again; shut it down and delete its Node and any etcd member, or set adopt.stage to Undo"
	for _, name := range slices.Sorted(maps.Keys(in.objects)) {
		switch {
		case isOld(in.task, name):
		case slices.Contains(in.RemovedNodes, name):
			in.misfits.add(name, isBack)
		case !slices.Contains(in.NewNodes, name):
			in.misfits.add(name, "this Node is not in adopt.nodes; list it there, or delete it if its machine is gone")
		case !in.looksNew(in.objects[name]):
			in.misfits.add(name, "this Node is not in adopt.nodes, and a new node would take its name; rename the cluster or the pool, and list the Node")
		}
	}
	var unlisted []string
	for _, m := range in.etcd.members {
		name := m.GetHostname()
		listed := isOld(in.task, name) || slices.ContainsFunc(in.task.ControlPlanes, func(n task.Node) bool { return memberIsNode(m, n) })
		switch {
		case listed:
		case name == "":
			unlisted = append(unlisted, fmt.Sprintf("%x", m.GetId()))
		default:
			unlisted = append(unlisted, name)
		}
	}
	slices.Sort(unlisted)
	for _, name := range unlisted {
		if slices.Contains(in.RemovedNodes, name) {
			in.misfits.add(name, isBack)
			continue
		}
		in.misfits.add(name, "this etcd member is not in adopt.nodes; list it there as a control plane, or run talosctl etcd remove-member if its machine is gone")
	}
}

// looksNew goes by the address too, because Talos labels a Node only after it has registered.
func (in *inspector) looksNew(object *corev1.Node) bool {
	addresses := internalIPs(object)
	return object.Labels[v1alpha1.LabelPool] != "" || len(addresses) == 0 || slices.ContainsFunc(addresses, func(address string) bool {
		ip, _ := netip.ParseAddr(address)
		return in.nodeRange.Contains(ip)
	})
}

func internalIPs(object *corev1.Node) []string {
	var all []string
	for _, a := range object.Status.Addresses {
		if a.Type == corev1.NodeInternalIP {
			all = append(all, a.Address)
		}
	}
	return all
}

// judgeAddresses checks that the new nodes would reach the kubelet and etcd over the private network.
func (in *inspector) judgeAddresses(n oldNode) {
	if object := in.objects[n.Name]; object != nil && !slices.Contains(internalIPs(object), n.Address) {
		in.misfits.add(n.Name, "its Node's InternalIP is not its address in adopt.nodes; correct the address, or set its machine.kubelet.nodeIP.validSubnets to the private network")
	}
	if member := in.etcd.find(n.Node); member != nil && !advertises(member, n.Address) {
		in.misfits.add(n.Name, "its etcd does not advertise its address in adopt.nodes; correct the address, or set its cluster.etcd.advertisedSubnets to the private network and reboot it")
	}
}

func advertises(member *machineapi.EtcdMember, address string) bool {
	return slices.ContainsFunc(member.GetPeerUrls(), func(peer string) bool {
		u, err := url.Parse(peer)
		return err == nil && u.Hostname() == address
	})
}

func (in *inspector) judgeVersions(n oldNode) {
	if runs, want := n.state.talos, in.State.Talos; newerMinor(runs, want) || newerMinor(want, runs) {
		in.misfits.add(n.Name, "it runs Talos %s, and talos.version is %s; bring both to the same minor version", minorOf(runs).Report, want)
	}
	judge := func(runs, want string) {
		if runs != "" && want != "" && runs != want {
			in.misfits.add(n.Name, "it runs Kubernetes %s, and kubernetes.version is %s; set the version that runs, and upgrade after the adoption", runs, want)
		}
	}
	judge(n.apiServer, in.State.APIServer)
	if object := in.objects[n.Name]; object != nil {
		judge(object.Status.NodeInfo.KubeletVersion, in.State.Kubelet)
	}
}
