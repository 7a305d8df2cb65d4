// Package status puts a call's decisions into words: the status, the conditions and the warnings.
// No other package of the function words a decision, and only the plan command reads these words back.
package status

import (
	"fmt"
	"slices"
	"strings"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/access"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/machineconfig"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/prerequisite"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Input is what the other stages have decided.
type Input struct {
	// View has the state after those decisions.
	rollout.View

	Decision       rollout.Decision
	Rotation       pki.Progress
	Resources      resource.Resolution
	Infrastructure provider.Infrastructure
	Configs        machineconfig.Configs
	Access         access.Access
	Keys           pki.Keys
	Observed       observed.Snapshot

	// Prerequisites are what keeps the cluster's Crossplane providers from working.
	Prerequisites prerequisite.Problems

	// AddonProblems say which Secrets of the addons cannot be used.
	AddonProblems []string

	// Warnings are those of all stages.
	Warnings []string
}

// A Report is all that the function tells of a cluster.
type Report struct {
	Status     v1alpha1.Status
	Conditions []xpv2.Condition

	// Ready means usable. It stays true through a rollout.
	Ready bool

	// NewWarnings are to be sent as events. There are none while the warnings stay the same.
	NewWarnings []string

	// Events are for the cluster record.
	Events []state.Event
}

// A reporter is an Input with what several parts of the report need.
type reporter struct {
	Input

	// changes has those of each of Nodes, in the same order.
	changes [][]rollout.Change
}

// Build writes the report.
func Build(in Input) Report {
	r := reporter{Input: in, changes: make([][]rollout.Change, len(in.Nodes))}
	for i, n := range in.Nodes {
		r.changes[i] = in.Changes(n)
	}
	report := Report{Status: r.status(), Conditions: []xpv2.Condition{r.infrastructureReady(), r.bootstrapped(), r.withRotation(r.upToDate()), r.healthy()}}
	report.Conditions = slices.Concat(report.Conditions, r.etcdConditions(), r.adoptionConditions())
	for i, c := range report.Conditions {
		report.Conditions[i] = c.WithMessage(r.Cluster.Request.AttributeText(c.Message))
	}

	if r.Record.Ready || r.isComplete() {
		report.Ready, report.Events = r.controlPlaneIsAlive(), []state.Event{state.BecameReady{}}
	}
	var warned string
	if len(report.Status.Warnings) > 0 {
		warned = digest.Hash(8, report.Status.Warnings...)
	}
	if warned != r.Record.Progress.Warned {
		report.NewWarnings, report.Events = report.Status.Warnings, append(report.Events, state.WarningsSent{Digest: warned})
	}
	return report
}

// IsSettled reports whether no step runs and every condition that the spec asks for is true.
func (r Report) IsSettled() bool {
	return r.Status.Step == "" && !slices.ContainsFunc(r.Conditions, func(c xpv2.Condition) bool { return c.Status != corev1.ConditionTrue && c.Reason != reasonNotRequested })
}

func (r reporter) status() v1alpha1.Status {
	c := r.Cluster
	s := v1alpha1.Status{
		Secrets: v1alpha1.SecretNames{PKI: pki.SecretName(c, r.Keys.Rotation.Issuing()), Kubeconfig: c.KubeconfigName(), Talosconfig: c.TalosconfigName()},
		Step:    r.runningSteps(), Warnings: r.warnings(), Etcd: r.etcd(), Adoption: r.adoption(),
		API: v1alpha1.APIStatus{Addresses: r.Access.Addresses}, ClaimGeneration: r.Observed.ClaimGeneration,
	}
	s.Nodes, s.ReadyNodes = r.nodes()
	s.LastNodeNumbers = r.lastNodeNumbers()
	for _, n := range s.Nodes {
		if n.Pending != "" {
			s.PendingNodes++
		}
	}
	if c.OIDC != nil {
		s.Secrets.KubeconfigOIDC = c.OIDCKubeconfigName()
	}

	stamp := func(t time.Time) string { return t.UTC().Format(time.RFC3339) }
	isWritten := func(name string) bool { return r.Resources.Resolved(name).WaitingFor == "" || r.Observed.Preview }
	if len(c.Windows) > 0 {
		s.NextWindow, s.WindowOpen = stamp(c.Windows.Next(r.Observed.Now)), c.Windows.Allow(r.Observed.Now)
	}
	s.Certificates.CA = stamp(r.Keys.Expiry)
	if isWritten(naming.KubeconfigResource) {
		s.Endpoint, s.Certificates.Kubeconfig = r.Access.Server, stamp(r.Access.Admin.Expiry)
	}
	if isWritten(naming.TalosconfigResource) {
		s.Certificates.Talosconfig = stamp(r.Access.Talos.Expiry)
	}
	if running := r.RunningVersions(); running.OldestTalos.Major > 0 && running.OldestKubelet.Major > 0 {
		s.TalosVersion, s.KubernetesVersion = running.OldestTalos.String(), running.OldestKubelet.String()
	}
	return s
}

func (r reporter) warnings() []string {
	warnings := slices.Concat(r.Warnings, r.AddonProblems, r.failedCleanUps(), r.autoscalerWarnings())
	for _, what := range slices.Concat(r.Resources.MissingInputs(), r.missingForBackups()) {
		warnings = append(warnings, what+" is missing; create it in the namespace "+r.Cluster.Namespace)
	}
	for i, text := range warnings {
		warnings[i] = r.Cluster.Request.AttributeText(text)
	}
	warnings = append(warnings, r.Configs.Warnings...)
	slices.Sort(warnings)
	return slices.Compact(warnings)
}

// isComplete reports whether a new cluster has all its nodes and can be used.
func (r reporter) isComplete() bool {
	synced := r.Record.Bootstrapped && r.Record.Progress.Synced.Objects != ""
	return synced && r.Resources.IsReady(naming.KubeconfigResource) && !r.Nodes.Any(isJoining)
}

func isJoining(n *membership.Node) bool { return !n.HasJoined() && !n.IsToBeRemoved() }

func (r reporter) controlPlaneIsAlive() bool {
	hasServer := r.ControlPlanes().Any(func(n *membership.Node) bool { return n.HasJoined() && !n.ServerMissing() })
	return hasServer && r.Record.Progress.Health.ClusterCode != task.ClusterDown
}

// list joins the first few names, so that a message stays short.
func list(names []string) string {
	const most = 4
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
