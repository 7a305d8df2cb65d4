package status

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/addon"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// slowDeletion is how long a deletion may take before it is reported without an error.
const slowDeletion = 10 * time.Minute

func (r reporter) infrastructureReady() xpv2.Condition {
	const name = v1alpha1.ConditionInfrastructureReady
	infra := r.unready(func(res resource.Resolved) bool { return res.Site != nil && res.Component != v1alpha1.ComponentUsage })
	switch missing, imageProblem, blocked := r.Resources.MissingInputs(), r.imageProblem(), r.blockedDeletions(); {
	case len(r.Prerequisites) > 0:
		return ProvidersUnusable(r.Prerequisites)
	case len(missing) > 0:
		return fails(name, "MissingSecret", "Create "+list(missing)+" in the namespace "+r.Cluster.Namespace)
	case len(infra.problems) > 0:
		return fails(name, "ProviderError", list(infra.problems))
	case imageProblem != "":
		return fails(name, "UnsuitableImage", imageProblem)
	case len(blocked) > 0:
		return fails(name, "DeletionBlocked", "Cannot delete "+list(blocked))
	case !r.Observed.Has(naming.PKIResource):
		return fails(name, xpv2.ReasonCreating, "Waiting for the Secret "+r.Cluster.PKIName())
	case len(infra.inProgress) > 0:
		return fails(name, xpv2.ReasonCreating, "Waiting for "+list(infra.inProgress))
	case len(infra.waitingFor) > 0:
		return fails(name, xpv2.ReasonCreating, "Waiting for "+list(infra.waitingFor))
	}
	return holds(name, xpv2.ReasonAvailable)
}

// unreadyResources sorts the resources that are not ready.
type unreadyResources struct {
	// problems has a message for each that has one, inProgress names those that a
	// provider is working on, and waitingFor what the others wait for.
	problems, inProgress, waitingFor []string
}

func (r reporter) unready(match func(resource.Resolved) bool) unreadyResources {
	var out unreadyResources
	for _, res := range r.Resources.Declared {
		if !match(res) || (res.Node != nil && res.Node.IsToBeRemoved()) {
			continue
		}
		switch problem := problemOf(res); {
		case problem != "":
			out.problems = append(out.problems, res.Name+": "+problem)
		case r.Resources.IsReady(res.Name):
		case res.WaitingFor == "" || res.Held:
			out.inProgress = append(out.inProgress, res.Name)
		case !slices.Contains(out.waitingFor, res.WaitingFor):
			out.waitingFor = append(out.waitingFor, res.WaitingFor)
		}
	}
	return out
}

// problemOf says what is wrong with a resource that exists. Even a ready one may have an error, and has then stopped taking changes.
func problemOf(res resource.Resolved) string {
	switch v := res.Observed; {
	case !v.Exists(), res.Problem != "" && res.Ready:
		return ""
	case res.Problem == "" || provider.CreationFailed(v):
		// A failed creation is the cause of whatever else the resource lacks.
		return printable(v, cmp.Or(provider.Error(v), res.Problem))
	default:
		return printable(v, res.Problem)
	}
}

// quotesUserData finds a provider's message that may hold a machine config.
var quotesUserData = regexp.MustCompile(`(?i)user.?data|cloud.?init`)

// printable makes a provider's message about a resource fit for a condition.
func printable(v object.Value, text string) string {
	if text != "" && v.Label(v1alpha1.LabelComponent) == v1alpha1.ComponentServer && quotesUserData.MatchString(text) {
		return "see its conditions"
	}
	if text != "" && addon.HasSecretValues(v) {
		return secretValuesWithheld
	}
	return task.OneLine(text, 300)
}

// imageProblem says why the first server that waits for another image does.
func (r reporter) imageProblem() string {
	for _, n := range r.Nodes {
		if !n.NotCreated() || n.IsToBeRemoved() {
			continue
		}
		if cfg := r.Configs.Of(n); cfg != nil && cfg.ImageProblem != "" {
			return cfg.ImageProblem
		}
	}
	return ""
}

// blockedDeletions says which resources cannot finish their deletion, and why.
func (r reporter) blockedDeletions() []string {
	var out []string
	report := func(v object.Value, why string) {
		if why != "" {
			out = append(out, v.Text("kind")+" "+v.Name()+": "+printable(v, why))
		}
	}
	for _, v := range r.Observed.Deleting {
		why := provider.DeletionError(v)
		if since, err := time.Parse(time.RFC3339, v.Text("metadata", "deletionTimestamp")); err == nil && record.Elapsed(since, r.Observed.Now, slowDeletion) {
			why = cmp.Or(why, "it is not gone after ten minutes; see its events, and whether its provider runs")
		}
		report(v, why)
	}
	for _, v := range r.Resources.Detaching {
		report(v, provider.Error(v))
	}
	slices.Sort(out)
	return out
}
