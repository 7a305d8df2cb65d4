package plan

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/forecast"
	"github.com/functiontaloscluster/function-talos-cluster/internal/machineconfig"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// notices gathers a list. Notices with the same text become one, with the nodes of all.
type notices []Notice

func (all *notices) add(kind NoticeKind, text string, nodes ...string) {
	if len(nodes) > 0 {
		if i := slices.IndexFunc(*all, func(n Notice) bool { return n.Text == text }); i >= 0 {
			(*all)[i].Nodes = append((*all)[i].Nodes, nodes...)
			return
		}
	}
	*all = append(*all, Notice{Kind: kind, Text: text, Nodes: nodes})
}

func (all *notices) addRestore(c *cluster.Cluster, start string) {
	text := fmt.Sprintf("%s from the backup %q. Whatever was written since that backup is lost, and a control plane that does not answer is deleted. ", start, c.Restore.Snapshot)
	if c.Restore.Force {
		text += "It has force, so it also wipes an etcd that works."
	} else {
		text += "The restore refuses to run while etcd has quorum."
	}
	all.add(Restore, text)
}

func (all *notices) addInstalls(nodes membership.Nodes) {
	for _, n := range nodes {
		switch {
		case !n.NeedsInstall:
		case n.Server.Install.WipeOtherDisks:
			all.add(WipeServer, "Every disk of these dedicated servers is wiped, and Talos is installed:", withNumber(n))
		default:
			all.add(WipeServer, "The install disk of these dedicated servers is wiped, and Talos is installed:", withNumber(n))
		}
	}
}

// withNumber adds Robot's number to a name that does not show it.
func withNumber(n *membership.Node) string {
	if n.Server != nil && n.Server.Name != "" {
		return fmt.Sprintf("%s (server %d)", n.Name, n.Number)
	}
	return n.Name
}

func creationRisks(call forecast.Call) []Notice {
	var risks notices
	if call.Cluster.Restore != nil {
		risks.add(Restore, fmt.Sprintf("The new cluster starts with the data of the backup %q.", call.Cluster.Restore.Snapshot))
	}
	risks.addAdoption(forecast.Call{}, call)
	risks.addInstalls(call.Nodes)
	if !call.Cluster.DeletionProtection {
		risks.add(Unprotect, "deletionProtection is off, so nothing stops the cluster's deletion, or an edit that leaves a pool out.")
	}
	return risks
}

// standingRisks are those of a spec that cannot be compared. Any of them may be new.
func standingRisks(call forecast.Call) []Notice {
	var risks notices
	risks.add(Uncompared, "The edit cannot be compared with the old spec, so it may destroy what is not listed here.")
	c := call.Cluster
	if c.Restore != nil {
		risks.addRestore(c, "Unless a restore with this id has run, etcd is wiped and restored")
	}
	risks.addAdoption(forecast.Call{}, call)
	for _, n := range call.Nodes {
		if n.InstallDisk() != "" {
			risks.add(WipeServer, "These dedicated servers are wiped, unless they are nodes already:", withNumber(n))
		}
	}
	if c.Spec.PKI.Generation > 0 {
		risks.add(RotateAuthorities, fmt.Sprintf("The certificate authorities are rotated, unless they are of generation %d already.", c.Spec.PKI.Generation))
	}
	if !c.DeletionProtection {
		risks.add(Unprotect, "deletionProtection is off, so any pool, chart or address that this spec leaves out is deleted.")
	}
	return risks
}

// risks are in the order of their kinds. The plan has its nodes, releases and firewall changes.
func (e edit) risks(p Plan) []Notice {
	var risks notices
	old, next := e.before.Cluster, e.First.Cluster
	if field := changedComposition(e.oldXR, e.newXR); field != "" {
		risks.add(OtherComposition, field+" may select another Composition, and so another Input or pipeline. To plan that change too, give both Inputs with --input and --from-input.")
	}
	if e.First.RestoreIsPending() {
		risks.addRestore(next, "etcd is wiped and restored")
	}
	risks.addAdoption(e.before.Call, e.First)
	e.addNodeRisks(&risks)
	if e.First.RotationDue {
		risks.add(RotateAuthorities, "The Talos and Kubernetes certificate authorities are rotated. Every node is rebooted, and every copy of the kubeconfig and the talosconfig stops working.")
	}
	if old.DeletionProtection && !next.DeletionProtection {
		risks.add(Unprotect, "deletionProtection is turned off. The cluster can then be deleted, and leaving out a pool, a chart or an address deletes it.")
	}
	e.addFixedSettings(&risks)
	for _, r := range p.Releases {
		if r.Action == Remove {
			risks.add(Uninstall, fmt.Sprintf("The release %s in %s is uninstalled, with the objects that it owns.", r.Name, r.Namespace))
		}
	}
	e.addManifestRisks(&risks)
	switch {
	case e.before.Server != e.Last.Server:
		risks.add(MoveEndpoint, "The kubeconfig gets another address for the Kubernetes API. Copies and DNS records with the old one may stop working.")
	case losesAddress(old.API, next.API):
		risks.add(MoveEndpoint, "The Kubernetes API loses an address, which the cloud may give to somebody else. Keep DNS records to status.api.addresses.")
	}
	addBackupRisks(&risks, old.Backup, next.Backup)
	addAccessRisks(&risks, old, next)
	e.addEvictions(&risks)
	e.addFirewallRisks(&risks, p.Firewall)
	for _, n := range p.Nodes {
		if n.Pool == cluster.ControlPlanePool && len(n.RebootsFor) > 0 && next.ControlPlane().Count == 1 {
			risks.add(APIOutage, "The Kubernetes API is down while the only control plane reboots:", n.Name)
		}
	}
	return risks
}

// losesAddress also covers a cluster with api.hostname, whose kubeconfig stays the same.
func losesAddress(old, next cluster.API) bool {
	loses := func(had, has bool) bool { return had && !has }
	// A public VIP and a Floating IP that the function moves are the same address.
	return loses(old.LoadBalancer.Enabled, next.LoadBalancer.Enabled) || loses(old.LoadBalancer.Public, next.LoadBalancer.Public) ||
		loses(old.VIP.Public || old.FloatingIP, next.VIP.Public || next.FloatingIP) || loses(old.VIP.Enabled && !old.VIP.Public, next.VIP.Enabled && !next.VIP.Public)
}

// changedComposition names a field with which the new file chooses a Composition, and that the old one does not have so.
// One that only the old file has is Crossplane's own choice, which stays.
func changedComposition(old, next object.Value) string {
	for _, parent := range [][]string{{"spec", "crossplane"}, {"spec"}} {
		for _, name := range []string{"compositionRef", "compositionSelector", "compositionRevisionRef", "compositionRevisionSelector"} {
			path := append(slices.Clone(parent), name)
			if next.Get(path...).Exists() && !reflect.DeepEqual(old.Get(path...).Any(), next.Get(path...).Any()) {
				return strings.Join(path, ".")
			}
		}
	}
	return ""
}

func (e edit) addNodeRisks(risks *notices) {
	risks.addInstalls(e.Coming)
	for _, n := range e.Going {
		if isDedicated(n) && n.MayHaveConfig() {
			risks.add(WipeServer, "These dedicated servers leave the cluster and are reset, which wipes their pods' local data:", n.Name)
		}
	}
	for _, n := range e.Going {
		switch {
		case isDedicated(n) || n.NotCreated() || n.ServerMissing():
		case n.Intent.Force:
			risks.add(DeleteServer, "These servers are deleted with their disks, by force, even if their pods cannot be evicted:", n.Name)
		case n.IsControlPlane():
			risks.add(DeleteServer, "These control planes leave etcd, and their servers are deleted with their disks:", n.Name)
		default:
			risks.add(DeleteServer, "These workers are drained, and their servers are deleted with their disks:", n.Name)
		}
	}
	e.addVolumeRisks(risks)
	if had, has := len(e.before.ControlPlanes()), e.First.Cluster.ControlPlane().Count; has == 1 && had > 1 {
		risks.add(ShrinkEtcd, "etcd is left with one member, so the loss of that node loses the cluster.")
	}
}

// addFixedSettings tells of the settings that the function would refuse to change on a running node, but for an annotation.
func (e edit) addFixedSettings(risks *notices) {
	if e.newXR.Annotation(machineconfig.AnnotationAllowChange) == "" {
		return
	}
	for _, n := range e.First.Nodes {
		if config := e.First.Machines[n.Name].Config; config != nil && n.HasConfig() && n.Applied.Immutables != config.Applied.Immutables {
			risks.add(FixedSetting, "The volumes or the pod network of these nodes change under the annotation "+machineconfig.AnnotationAllowChange+
				". A node that was not migrated by hand may not boot again. The annotation's token cannot be checked without the cluster's keys:", n.Name)
		}
	}
}

func addBackupRisks(risks *notices, old, next *cluster.Backup) {
	switch {
	case old == nil:
		return
	case next == nil:
		risks.add(ReduceBackups, "etcd is no longer backed up.")
		return
	}
	if next.Keep > 0 && (old.Keep == 0 || next.Keep < old.Keep) {
		risks.add(ReduceBackups, fmt.Sprintf("All backups but the newest %d are deleted.", next.Keep))
	}
	if !reflect.DeepEqual(old.Store, next.Store) || !slices.Equal(old.Recipients, next.Recipients) {
		risks.add(ChangeAccess, "Backups, which hold the cluster's keys and Secrets, go to another place or are encrypted for other recipients.")
	}
}

func addAccessRisks(risks *notices, old, next *cluster.Cluster) {
	if next.Spec.Access.Generation > old.Spec.Access.Generation {
		risks.add(ChangeAccess, "Every copy of the kubeconfig is revoked. The Secret gets a new one.")
	}
	if !reflect.DeepEqual(old.OIDC, next.OIDC) {
		risks.add(ChangeAccess, "spec.access.oidc changes who can sign in.")
	}
	lacking := func(groups, in []string) string {
		return strings.Join(slices.DeleteFunc(slices.Clone(groups), func(g string) bool { return slices.Contains(in, g) }), ", ")
	}
	if groups := lacking(next.OIDCAdminGroups, old.OIDCAdminGroups); groups != "" {
		risks.add(ChangeAccess, "These OIDC groups become cluster administrators: "+groups)
	}
	if groups := lacking(old.OIDCAdminGroups, next.OIDCAdminGroups); groups != "" {
		risks.add(ChangeAccess, "These OIDC groups are no longer cluster administrators: "+groups)
	}
}

func (e edit) addEvictions(risks *notices) {
	for _, n := range e.First.Nodes {
		old := e.before.Node(n.Name)
		for _, taint := range n.Pool.Spec.Taints {
			if old != nil && n.HasJoined() && taint.Effect == string(corev1.TaintEffectNoExecute) && !slices.Contains(old.Pool.Spec.Taints, taint) {
				risks.add(EvictPods, "The NoExecute taint "+taint.Key+" evicts the pods that do not tolerate it from:", n.Name)
			}
		}
	}
}

// addFirewallRisks passes over what a new pool opens, if a pool of the old spec has that open too.
func (e edit) addFirewallRisks(risks *notices, changes []FirewallChange) {
	existing := compareFirewalls(forecast.Call{}, e.before.Call)
	isOld := func(name string) bool {
		return slices.ContainsFunc(e.before.Cluster.Pools, func(p *cluster.Pool) bool { return p.Name == name })
	}
	for _, c := range changes {
		isUsual := func(other FirewallChange) bool {
			return other.Egress == c.Egress && other.Traffic == c.Traffic && slices.Equal(other.CIDRs, c.CIDRs)
		}
		if c.Opens && (slices.ContainsFunc(c.Pools, isOld) || !slices.ContainsFunc(existing, isUsual)) {
			risks.add(OpenFirewall, "The firewall opens "+c.describe()+".")
		}
	}
	for _, c := range changes {
		if !c.Opens {
			risks.add(CloseFirewall, "The firewall closes "+c.describe()+". Narrower rules may still allow a part of that.")
		}
	}
}
