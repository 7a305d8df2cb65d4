package compose

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func (r *call) status() v1alpha1.Status {
	s := v1alpha1.Status{
		Secrets: v1alpha1.SecretNames{PKI: r.id.PKIName(), Kubeconfig: r.id.KubeconfigName(), Talosconfig: r.id.TalosconfigName()},
		Step:    r.ledger.Running(),
		Nodes:   make([]v1alpha1.NodeStatus, 0, len(r.c.Nodes)),
	}
	stamp := func(t time.Time) string { return t.UTC().Format(time.RFC3339) }
	s.Certificates.CA = stamp(r.pki.Expiry)
	if r.gate.byName[kubeconfigResource].waitingFor == "" || r.preview {
		s.Endpoint, s.Certificates.Kubeconfig = r.access.server, stamp(r.access.kubernetes.Expiry)
	}
	if r.gate.byName[talosconfigResource].waitingFor == "" || r.preview {
		s.Certificates.Talosconfig = stamp(r.access.talos.Expiry)
	}
	if talos, kubelet := r.c.Running(); talos.Major > 0 && kubelet.Major > 0 {
		s.TalosVersion, s.KubernetesVersion = talos.String(), kubelet.String()
	}
	ready := 0
	for _, n := range r.c.Nodes {
		node := v1alpha1.NodeStatus{Name: n.Name, Pool: n.Pool.Name, Role: n.Pool.Role(), Zone: n.Shape.Zone, Phase: r.ledger.Phase(n), Pending: r.ledger.Pending(n, r.knownConfig(n))}
		if n.Address.IsValid() {
			node.PrivateIP = n.Address.String()
		}
		if m := r.facts[n.Pool.Site].Machines[n.Name]; m.PublicIPv4.IsValid() || m.PublicIPv6.IsValid() {
			node.PublicIP = cmp.Or(m.PublicIPv4, m.PublicIPv6).String()
		}
		if node.Phase == "Ready" {
			ready++
		}
		s.Nodes = append(s.Nodes, node)
	}
	s.ReadyNodes = fmt.Sprintf("%d/%d", ready, len(s.Nodes))
	if r.ledger.Unknown() != "" {
		s.ReadyNodes = fmt.Sprintf("?/%d", len(s.Nodes))
	}

	r.warnOfExpiry()
	for _, what := range r.gate.lacking {
		r.c.Warn("%s is missing; create it in the namespace %s", what, r.id.Namespace)
	}
	s.Warnings = slices.Compact(slices.Sorted(slices.Values(r.c.Warnings)))
	return s
}

// ready means usable. It latches, so that it holds through a rollout.
func (r *call) ready() bool {
	rec := &r.c.Record
	rec.Ready = rec.Ready || (rec.Bootstrapped && rec.Progress.Synced.Objects != "" && r.gate.ready(kubeconfigResource) &&
		!slices.ContainsFunc(r.c.Nodes, func(n *cluster.Node) bool { return n.Phase < record.Joined && !n.Doomed }))
	alive := slices.ContainsFunc(r.c.ControlPlane().Nodes, func(n *cluster.Node) bool { return n.Phase >= record.Joined && !n.Lost })
	return rec.Ready && alive && rec.Progress.Health.ClusterCode != task.ClusterDown
}

func condition(conditionType string, ok bool, reason, message string) *fnv1.Condition {
	c := &fnv1.Condition{Type: conditionType, Status: fnv1.Status_STATUS_CONDITION_FALSE, Reason: reason, Target: fnv1.Target_TARGET_COMPOSITE_AND_CLAIM.Enum()}
	if ok {
		c.Status = fnv1.Status_STATUS_CONDITION_TRUE
	}
	if message != "" {
		c.Message = &message
	}
	return c
}

func (r *call) conditions(status v1alpha1.Status) []*fnv1.Condition {
	return slices.Concat([]*fnv1.Condition{r.infrastructureReady(), r.bootstrapped()}, bothNames(r.upToDate(status)), bothNames(r.healthy()))
}

// bothNames adds a condition's plain name, which some releases of Crossplane drop.
func bothNames(c *fnv1.Condition) []*fnv1.Condition {
	plain := proto.CloneOf(c)
	plain.Type = strings.TrimPrefix(c.GetType(), "Cluster")
	return []*fnv1.Condition{plain, c}
}

// quotesUserData finds a provider's message that may hold a machine config.
var quotesUserData = regexp.MustCompile(`(?i)user.?data|cloud.?init`)

// problem says what is wrong with a resource.
func (r *call) problem(o *offer) string {
	v := r.objects[o.Name]
	// A failed creation is the cause of whatever else the resource lacks.
	if o.Problem == "" || provider.CreationFailed(v) {
		return printable(v, cmp.Or(provider.Error(v), o.Problem))
	}
	return printable(v, o.Problem)
}

// printable makes a message about a resource fit for a condition.
func printable(v object.Value, text string) string {
	if text == "" {
		return ""
	}
	if v.Label(v1alpha1.LabelComponent) == v1alpha1.ComponentServer && quotesUserData.MatchString(text) {
		return "see its conditions"
	}
	text = strings.Join(strings.Fields(text), " ")
	return strings.ToValidUTF8(text[:min(len(text), 300)], "")
}

// unready sorts the resources that are not ready into those with a problem, those
// that a provider is working on, and those that wait for another.
func (r *call) unready(match func(*offer) bool) (problems, working, waiting []string) {
	for _, o := range r.gate.offers {
		if !match(o) || (o.Node != nil && o.Node.Doomed) {
			continue
		}
		// A ready resource with an error has stopped taking changes.
		switch problem := r.problem(o); {
		case problem != "" && r.has(o.Name) && (!o.Ready || o.Problem == ""):
			problems = append(problems, o.Name+": "+problem)
		case r.gate.ready(o.Name):
		case o.waitingFor == "" || o.held:
			working = append(working, o.Name)
		case !slices.Contains(waiting, o.waitingFor):
			waiting = append(waiting, o.waitingFor)
		}
	}
	return problems, working, waiting
}

func (r *call) infrastructureReady() *fnv1.Condition {
	const name = v1alpha1.ConditionInfrastructureReady
	problems, working, waiting := r.unready(func(o *offer) bool { return o.site != nil && o.Component != v1alpha1.ComponentUsage })
	switch badImage, blocked := r.badImage(), r.blockedDeletions(); {
	case len(r.gate.lacking) > 0:
		return condition(name, false, "MissingSecret", "Create "+rollout.List(slices.Sorted(maps.Values(r.gate.lacking)))+" in the namespace "+r.id.Namespace)
	case len(problems) > 0:
		return condition(name, false, "ProviderError", rollout.List(problems))
	case badImage != "":
		return condition(name, false, "UnsuitableImage", badImage)
	case len(blocked) > 0:
		return condition(name, false, "DeletionBlocked", "Cannot delete "+rollout.List(blocked))
	case !r.has(pkiResource):
		return condition(name, false, "Creating", "Waiting for the Secret "+r.id.PKIName())
	case len(working) > 0:
		return condition(name, false, "Creating", "Waiting for "+rollout.List(working))
	case len(waiting) > 0:
		return condition(name, false, "Creating", "Waiting for "+rollout.List(waiting))
	}
	return condition(name, true, "Available", "")
}

func (r *call) failures(match func(task.Kind) bool) string {
	var messages []string
	for _, f := range r.ledger.Failures() {
		if match(f.Kind) {
			messages = append(messages, f.Message)
		}
	}
	return strings.Join(messages[:min(len(messages), 3)], ". ")
}

func (r *call) bootstrapped() *fnv1.Condition {
	const name = v1alpha1.ConditionBootstrapped
	if r.c.Record.Bootstrapped {
		return condition(name, true, "Bootstrapped", "")
	}
	if failures := r.failures(func(k task.Kind) bool { return k != task.Install }); failures != "" {
		return condition(name, false, "StepFailed", failures)
	}
	if running := r.ledger.Running(); running != "" {
		return condition(name, false, "Bootstrapping", "Waiting for step "+running)
	}
	return condition(name, false, "Waiting", "Waiting for "+cmp.Or(r.plan.Waiting, "the control planes"))
}

func (r *call) upToDate(status v1alpha1.Status) *fnv1.Condition {
	const name = v1alpha1.ConditionUpToDate
	var pending, manual []string
	remedy := "list them in spec.rollout.retire"
	for i, n := range r.c.Nodes {
		switch todo := status.Nodes[i].Pending; {
		case strings.HasPrefix(todo, "replace") && !n.Old && !strings.Contains(todo, ";"):
			if manual = append(manual, n.Name); len(n.Pool.Differences(n.Shape)) > 0 {
				remedy = "list them in spec.rollout.retire, or set their rollout.replacePolicy to Auto"
			}
		case todo != "":
			pending = append(pending, n.Name)
		}
	}
	problems, working, waiting := r.unready(func(o *offer) bool { return o.Component == v1alpha1.ComponentAddon })
	switch failures := r.failures(func(k task.Kind) bool { return k != task.Check }); {
	case failures != "":
		return condition(name, false, "StepFailed", failures)
	case len(pending)+len(r.gate.deferred) > 0 && r.c.Spec.Rollout.Paused:
		return condition(name, false, "Paused", pauseMessage(pending, r.gate.deferred))
	case len(pending) > 0 && r.sickness() != "" && status.Step == "":
		return condition(name, false, "RolloutStopped", r.sickness())
	case len(pending) > 0 && r.plan.Waiting != "":
		return condition(name, false, "RollingOut", "Waiting for "+r.plan.Waiting+" before changing "+rollout.List(pending))
	case len(pending) > 0:
		return condition(name, false, "RollingOut", "Changing "+rollout.List(pending))
	case len(r.c.Unplanned()) > 0:
		return condition(name, false, "RollingOut", "Waiting for old nodes to go, to have room for new ones in "+rollout.List(r.c.Unplanned()))
	case len(manual) > 0:
		return condition(name, false, "ReplacementNeeded", "Only a new server can have what the spec asks of "+rollout.List(manual)+"; "+remedy)
	case len(problems) > 0:
		return condition(name, false, "AddonFailed", rollout.List(problems))
	case !r.c.Record.Bootstrapped:
		return condition(name, false, "Waiting", "Waiting for bootstrap")
	case r.plan.SyncDue || len(working)+len(waiting) > 0:
		return condition(name, false, "Syncing", "Waiting for "+cmp.Or(rollout.List(append(working, waiting...)), r.plan.Waiting, "the sync step"))
	case len(r.gate.lacking) > 0:
		return condition(name, false, "MissingSecret", "Changes wait for "+rollout.List(slices.Sorted(maps.Values(r.gate.lacking))))
	}
	return condition(name, true, "UpToDate", "")
}

func pauseMessage(nodes, resources []string) string {
	var parts []string
	if len(resources) > 0 {
		parts = append(parts, "to change or delete "+rollout.List(slices.Sorted(slices.Values(resources))))
	}
	if len(nodes) > 0 {
		parts = append(parts, "to change "+rollout.List(nodes)+"; status.nodes[].pending says how")
	}
	return "Clear spec.rollout.paused " + strings.Join(parts, ", and ")
}

// sickness says what is unhealthy, and the way on.
func (r *call) sickness() string {
	var lost, sick []string
	for _, n := range r.c.Nodes {
		if n.Lost {
			lost = append(lost, n.Name)
		} else if r.ledger.Unhealthy(n) {
			sick = append(sick, n.Name)
		}
	}
	switch {
	case r.c.Record.Progress.Health.ClusterCode != 0:
		return r.ledger.Unknown()
	case len(sick) > 0:
		return "Unhealthy: " + rollout.List(sick) + ". The failed Job's log says why; repair the node, correct the spec, or list it in spec.rollout.retire with force"
	case len(lost) > 0:
		return "The server of " + rollout.List(lost) + " was deleted; the node is removed and replaced once it is seen to be dead"
	}
	return ""
}

func (r *call) healthy() *fnv1.Condition {
	const name = v1alpha1.ConditionHealthy
	var joining []string
	for _, n := range r.c.Nodes {
		if n.Phase < record.Joined && !n.Doomed {
			joining = append(joining, n.Name)
		}
	}
	switch sickness, failures := r.sickness(), r.failures(func(k task.Kind) bool { return k == task.Check }); {
	case !r.c.Record.Bootstrapped:
		return condition(name, false, "Waiting", "Waiting for bootstrap")
	case r.ledger.Unknown() != "" && !r.c.Record.Progress.Health.ClusterCode.BlamesCluster():
		unknown := condition(name, false, "NotChecked", r.ledger.Unknown())
		unknown.Status = fnv1.Status_STATUS_CONDITION_UNKNOWN
		return unknown
	case sickness != "":
		return condition(name, false, "Unhealthy", sickness)
	case failures != "":
		return condition(name, false, "StepFailed", failures)
	case len(joining) > 0:
		return condition(name, false, "Joining", "Waiting for "+rollout.List(joining)+" to join")
	}
	return condition(name, true, "Healthy", "")
}
