package status

import (
	"fmt"
	"net/netip"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
)

const phaseReady = "Ready"

// nodes returns status.nodes and status.readyNodes.
func (r reporter) nodes() (_ []v1alpha1.NodeStatus, readyNodes string) {
	out, ready, healthKnown := make([]v1alpha1.NodeStatus, len(r.Nodes)), 0, r.whyHealthIsUnknown() == ""
	for i, n := range r.Nodes {
		out[i] = v1alpha1.NodeStatus{
			Name: n.Name, Pool: n.Pool.Name, Role: n.Pool.Role(), Zone: n.Shape.Zone, Phase: r.phase(n, healthKnown), Pending: describeChanges(r.changes[i]),
			PrivateIP: addressText(n.Address), PublicIP: addressText(r.Infrastructure.Machine(n).PublicIP()),
		}
		// What an earlier check has found may no longer hold.
		if finding := r.Finding(n); healthKnown && !n.ServerMissing() {
			out[i].Reason, out[i].TalosVersion, out[i].KubeletVersion = finding.Reason, finding.Talos, finding.Kubelet
		}
		if out[i].Phase == phaseReady {
			ready++
		}
	}
	if !healthKnown {
		return out, fmt.Sprintf("?/%d", len(out))
	}
	return out, fmt.Sprintf("%d/%d", ready, len(out))
}

// lastNodeNumbers leaves out the pools whose newest node is in status.nodes.
func (r reporter) lastNodeNumbers() map[string]int64 {
	numbers := map[string]int64{}
	for name, pool := range r.Previous.Pools {
		if pool.Last > 0 && r.Node(r.Cluster.NodeName(name, pool.Last)) == nil {
			numbers[name] = pool.Last
		}
	}
	return numbers
}

func addressText(addr netip.Addr) string {
	if !addr.IsValid() {
		return ""
	}
	return addr.String()
}

// phase is what users see of a node. It tells more than the record.Phase does.
func (r reporter) phase(n *membership.Node, healthKnown bool) string {
	switch {
	case n.ServerMissing():
		return "Lost"
	case n.Removal.Started && !r.MayStay(n):
		return "Removing"
	case n.HasActiveStep && n.Unverified:
		return "Updating"
	case n.Removal.Started || (n.HasJoined() && !healthKnown):
		return "Unknown"
	case r.IsUnhealthy(n):
		return "Unhealthy"
	case n.HasJoined():
		return phaseReady
	case n.HasConfig():
		return "Joining"
	case n.Phase >= record.Installing && n.NeedsInstall:
		return "Installing"
	case !n.RecordObserved:
		return "Planned"
	case n.Phase >= record.Installed && n.ServerID != "":
		return "Configuring"
	}
	return "Provisioning"
}

// changeTexts are followed by the Change's To.
var changeTexts = map[rollout.ChangeKind]string{
	rollout.ReplaceMissing:     "remove by force and replace (its server was deleted)",
	rollout.ReplaceHalfCreated: "remove and replace (its creation failed half-way)",
	rollout.ReplaceUnhealthy:   "remove and replace (it has stayed unhealthy)",
	rollout.Reboot:             "reboot",
	rollout.Remove:             "remove",
	rollout.RemoveUnneeded:     "remove (chosen by the autoscaler)",
	rollout.UndoRemoval:        "undo its removal",
	rollout.Retire:             "remove (retired)",
	rollout.InstallTalos:       "install Talos",
	rollout.UpgradeTalos:       "upgrade Talos to ",
	rollout.ChangeSchematic:    "upgrade Talos to another schematic",
	rollout.UpgradeKubernetes:  "upgrade Kubernetes to ",
	rollout.RepairDrift:        "repair drift",
	rollout.UpdateConfig:       "update config",
}

func describeChanges(changes []rollout.Change) string {
	var texts []string
	for _, c := range changes {
		if c.Kind == rollout.Replace {
			texts = append(texts, "replace ("+strings.Join(c.Fields, ", ")+" changed)")
		} else {
			texts = append(texts, changeTexts[c.Kind]+c.To)
		}
	}
	return strings.Join(texts, "; ")
}
