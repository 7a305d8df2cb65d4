package teardown

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/job"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A Phase says how far a TalosTeardown has come. The admission policy holds the cluster's resources in Armed and Running.
type Phase string

// The phases.
const (
	// Idle does nothing, even if the cluster is deleted.
	Idle Phase = "Idle"

	// Armed has seen the cluster alive, and waits for its deletion.
	Armed Phase = "Armed"

	Running  Phase = "Running"
	Finished Phase = "Finished"
)

// Status is that of a TalosTeardown, and all that it remembers.
type Status struct {
	Phase Phase `json:"phase"`

	// ArmedFor has the UIDs of the TalosTeardown and its cluster, so that a status from a backup arms nothing.
	ArmedFor string `json:"armedFor,omitempty"`

	Deadline time.Time `json:"deadline,omitzero"`
}

// The composition names of what a TalosTeardown composes.
const (
	// witnessResource is an empty Secret that the cluster owns too. The garbage collector takes that owner off
	// once the API server has told it of the deletion. A lookup that finds no cluster could be a stale cache.
	witnessResource = "witness"

	jobResource = "job"
)

// reportLag is how long the report of an ended Job may take to show in a lookup.
const reportLag = 10 * time.Second

// Input is one call for a TalosTeardown.
type Input struct {
	XR object.Value

	// Observed are by composition name.
	Observed map[string]object.Value

	Lookups *observed.Lookups
	Now     time.Time

	// Image is what the Job runs, unless the cluster's Input has named another.
	Image string
}

// A Result is the answer to such a call.
type Result struct {
	Status Status

	// Resources are by composition name.
	Resources map[string]map[string]any

	// Events are set only as it finishes, or gives way to a spared control plane.
	Events []Event
}

// A call is an Input with what is read from its TalosTeardown.
type call struct {
	Input

	spec   spec
	status Status

	// owner is the reference to the cluster.
	owner object.Value
}

// Reconcile decides what a TalosTeardown does next. When in doubt it starts no Job.
func Reconcile(in Input) (Result, error) {
	c := call{Input: in, owner: controllerOf(in.XR)}
	if err := errors.Join(decode(in.XR.Map("spec"), &c.spec), decode(in.XR.Map("status"), &c.status)); err != nil {
		return Result{}, errors.Wrap(err, "cannot read the TalosTeardown; delete it, and its cluster composes a new one")
	}
	// Deleting a cluster with --cascade=orphan takes the reference away, and so does a restore.
	if !isCluster(c.owner) {
		return Result{Status: Status{Phase: Idle}}, nil
	}
	armedFor := in.XR.Text("metadata", "uid") + "/" + c.owner.Text("uid")
	if c.status.ArmedFor != armedFor {
		c.status = Status{Phase: Idle}
	}

	// This is asked first, because Crossplane calls at most six times. Nothing that could fail is asked past the deadline.
	whySpared, seesServers := "", true
	if c.status.Phase == Running && !c.isLate() {
		whySpared, seesServers = c.whySpared()
	}
	found := fateOf(c.owner, in.XR.Text("metadata", "namespace"), in.Lookups)
	switch found {
	case unknown:
		// Crossplane calls again with the answer, and applies nothing of this.
		return c.withStatus(c.status), nil
	case spared:
		return c.withStatus(Status{Phase: Idle}), nil
	case alive:
		result := Result{Status: c.status, Resources: map[string]map[string]any{witnessResource: c.witness(true)}}
		if c.witnessHasOwner() || c.status.Phase != Idle {
			result.Status = Status{Phase: Armed, ArmedFor: armedFor}
		}
		return result, nil
	case collected, missing:
	}

	switch c.status.Phase {
	case Armed:
		// The Job waits until this is read back. Only that copy of the TalosTeardown is sure to show an orphaning.
		return c.withStatus(Status{Phase: Running, ArmedFor: armedFor, Deadline: in.Now.Add(task.TeardownDeadline).UTC().Truncate(time.Second)}), nil
	case Running:
		if whySpared != "" {
			result := c.withStatus(Status{Phase: Idle})
			result.Events = describeSkip(whySpared + ", so the cluster may be meant to run on")
			return result, nil
		}
		return c.run(seesServers && (found == collected || c.witnessConfirms() || c.Observed[jobResource].Exists()))
	default:
		return c.withStatus(c.status), nil
	}
}

func (c call) isLate() bool { return !c.Now.Before(c.status.Deadline) }

// withStatus composes no Job, which stops one that runs. It leaves the witness as it is.
func (c call) withStatus(s Status) Result {
	return Result{Status: s, Resources: map[string]map[string]any{witnessResource: c.witness(!c.witnessConfirms())}}
}

// run composes the Job once the deletion is certain, and finishes when that has ended or the deadline has passed.
func (c call) run(isCertain bool) (Result, error) {
	result := c.withStatus(c.status)
	secret := c.Lookups.Secret(c.spec.TaskSecret)
	t, taskErr := task.Decode(secret.Data(task.SecretKey))
	cluster := IdentityOf(c.XR)
	ended := job.TeardownResult(c.Observed[jobResource], cluster, c.Lookups)
	isOurs := taskErr == nil && t.Kind == task.Teardown && controllerOf(secret).Text("uid") == c.owner.Text("uid")
	isLate := c.isLate()
	awaitsReport := ended.Report.Step == "" && t.Reporting.Secret != "" && c.Now.Before(endOf(c.Observed[jobResource]).Add(reportLag))

	switch {
	case c.Lookups.Unanswered():
	case ended.Finished && (isLate || !awaitsReport):
		result.Events = describeEnd(ended, t)
	case !isOurs:
		result.Events = describeFailure("the Secret "+c.spec.TaskSecret+" no longer holds the cluster's task", t)
	case isLate:
		result.Events = describeFailure("it did not end within "+task.TeardownDeadline.String(), t)
	}
	if len(result.Events) > 0 {
		result.Status.Phase = Finished
	}
	if isOurs && isCertain && (ended.Finished || !isLate) {
		var err error
		if result.Resources[jobResource], err = job.Teardown(cluster, c.spec.TaskSecret, t, c.spec.Steps, c.Image); err != nil {
			return Result{}, err
		}
	}
	return result, nil
}

// endOf is when a Job ended, or the zero time.
func endOf(v object.Value) time.Time {
	ending := v.Condition("Complete")
	if v.Is("Failed") {
		ending = v.Condition("Failed")
	}
	at, _ := time.Parse(time.RFC3339, ending.Text("lastTransitionTime"))
	return at
}

func (c call) witnessHasOwner() bool {
	isTheCluster := func(owner object.Value) bool { return owner.Text("uid") == c.owner.Text("uid") }
	return slices.ContainsFunc(c.Observed[witnessResource].List("metadata", "ownerReferences"), isTheCluster)
}

func (c call) witnessConfirms() bool {
	return c.Observed[witnessResource].Exists() && !c.witnessHasOwner()
}

// witness has none of the cluster's labels, so that neither a backup nor the cluster's own lookups take it for the cluster's.
func (c call) witness(ownedByCluster bool) map[string]any {
	metadata := map[string]any{"name": c.XR.Name() + "-" + witnessResource, "labels": map[string]string{v1alpha1.LabelComponent: v1alpha1.ComponentTeardown}}
	if o := c.owner; ownedByCluster {
		metadata["ownerReferences"] = []map[string]string{{"apiVersion": o.Text("apiVersion"), "kind": o.Text("kind"), "name": o.Text("name"), "uid": o.Text("uid")}}
	}
	return map[string]any{"apiVersion": "v1", "kind": "Secret", "type": "Opaque", "metadata": metadata}
}

func decode(fields map[string]any, into any) error {
	data, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
