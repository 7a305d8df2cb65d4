package pki

import (
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A rotator gathers the result of one Rotate.
type rotator struct {
	plan     membership.Plan
	observed observed.Snapshot

	keys  Keys
	found cluster.Findings
}

// Rotate returns the keys as of the pass that the cluster is in, and makes those of the next rotation if one is due.
// It goes by the observed record, so no node hears of keys or of a pass that could still be forgotten.
func (k Keys) Rotate(plan membership.Plan, obs observed.Snapshot) (Keys, cluster.Findings, error) {
	k.first, k.Rotation = k.PKI, obs.Record.Access.Rotation
	r := &rotator{plan: plan, observed: obs, keys: k}
	for _, do := range []func() error{r.choosePass, r.open, r.prepareNext} {
		if err := do(); err != nil {
			return Keys{}, cluster.Findings{}, err
		}
	}
	r.keepOthers()
	r.warn()
	return r.keys, r.found, nil
}

func (r *rotator) choosePass() error {
	rotation, asked := &r.keys.Rotation, r.plan.Cluster.Spec.PKI.Generation
	if rotation.Pass == 0 && !r.observed.HasHadNodes() {
		rotation.FromGeneration = asked
	}
	// A write from a stale view can take the record back, but not what the nodes and the steps have.
	switch furthest := furthestAuthorities(r.plan); {
	case furthest.Serial > rotation.To.Serial:
		c := r.plan.Cluster
		return errors.Errorf("cannot use the annotation %s of the Secret %s/%s: it is from before the rotation to the keys in %s, which nodes have. Nothing is changed; restore that Secret, or %s, from a later backup",
			v1alpha1.AnnotationClusterRecord, c.Namespace, c.PKIName(), SecretName(c, record.Bundle{Serial: furthest.Serial}), c.TalosconfigName())
	case furthest.Serial == rotation.To.Serial:
		rotation.Pass = max(rotation.Pass, furthest.Pass)
	}
	lacksTrust := func(n *membership.Node) bool {
		return n.HasJoined() && !n.ServerMissing() && n.Applied.Authorities.Serial != rotation.To.Serial
	}
	switch {
	case rotation.CanBeUndone() && asked <= rotation.FromGeneration:
		rotation.Pass = record.Undoing
	case rotation.Pass == record.ReadyToIssue && r.plan.Nodes.Any(lacksTrust):
		// A stale write has brought the pass back after a revert.
		rotation.Pass = record.TrustOnWorkers
	}
	return nil
}

// furthestAuthorities are the newest that a node has, or that a step is to give one.
func furthestAuthorities(plan membership.Plan) record.Authorities {
	var furthest record.Authorities
	see := func(a record.Authorities) {
		if a.Compare(furthest) > 0 {
			furthest = a
		}
	}
	for _, n := range plan.Nodes {
		see(n.Applied.Authorities)
	}
	for _, step := range plan.Record.Progress.Steps {
		for _, t := range step.Targets {
			see(t.Applied.Authorities)
			// The records are from a backup, and the node has shown that the rotation went on after it.
			if n := plan.Node(t.Node); n != nil && step.Code == task.NewerAuthorities {
				issuing := record.Rotation{To: record.Bundle{Serial: t.Applied.Authorities.Serial}, Pass: record.IssueOnWorkers}
				see(issuing.AuthoritiesOf(n.IsControlPlane()))
			}
		}
	}
	return furthest
}

func (r *rotator) open() error {
	k := &r.keys
	var opened []*PKI
	for _, b := range k.Rotation.Needed() {
		p, err := r.openRotated(b)
		if err != nil {
			return err
		}
		opened = append(opened, p)
	}
	k.from, k.to = opened[0], opened[len(opened)-1]
	if k.PKI = k.from; k.Rotation.Issuing() == k.Rotation.To {
		k.PKI = k.to
	}
	return nil
}

// prepareNext makes the Secret of the next rotation, and once that is observed offers the rotation for the record.
// It does the latter even after a revert, so that keys which have lain about are not used for a later one.
func (r *rotator) prepareNext() error {
	k, c := &r.keys, r.plan.Cluster
	from, generation := k.Rotation.Outcome()
	next := record.Bundle{Serial: k.Rotation.To.Serial + 1}
	existing := r.observed.Objects[naming.RotatedPKIResource(next.Serial)]
	mayBegin := c.Spec.PKI.Generation > generation && r.plan.Record.Bootstrapped && !heldByPerson(c).Blocks()
	if k.Rotation.IsUnderWay() || (!existing.Exists() && !mayBegin) {
		return nil
	}
	data := existing.Data(v1alpha1.KeyPKI)
	if !existing.Exists() {
		var err error
		if data, err = k.withNewAuthorities(r.observed.Now); err != nil {
			return err
		}
	}
	p, err := Parse(data)
	if err != nil || !p.succeeds(k.PKI) {
		return errors.Errorf("cannot use the Secret %s/%s: it does not hold the cluster's keys with new authorities. No node has them; delete it", c.Namespace, SecretName(c, next))
	}
	next.Fingerprint = p.Fingerprint()
	if k.Secrets = append(k.Secrets, k.rotatedSecret(next, existing, data)); existing.Exists() {
		k.prepared = record.Rotation{From: from, To: next, Pass: record.TrustOnControlPlanes, FromGeneration: generation, ToGeneration: max(c.Spec.PKI.Generation, generation+1)}
	}
	return nil
}

// keepOthers declares the observed Secrets of bundles that are not in use, but that an older or newer record could
// name. The rest are deleted: those from before the last rotation, once every node trusts that one's authorities.
func (r *rotator) keepOthers() {
	k := &r.keys
	if k.Rotation.Pass == 0 {
		return
	}
	for name, v := range r.observed.Objects {
		serial, isRotated := naming.ParseRotatedPKIResource(name)
		superseded := serial < k.Rotation.To.Serial && serial != k.Rotation.From.Serial && k.Rotation.Pass >= record.RestartPods
		if isRotated && !superseded && r.observed.IsOurs(v) && !slices.ContainsFunc(k.Secrets, func(s *resource.Resource) bool { return s.Name == name }) {
			k.Secrets = append(k.Secrets, k.rotatedSecret(record.Bundle{Serial: serial, Fingerprint: v.Label(v1alpha1.LabelKeys)}, v, v.Data(v1alpha1.KeyPKI)))
		}
	}
	slices.SortFunc(k.Secrets, func(a, b *resource.Resource) int { return strings.Compare(a.Name, b.Name) })
}

func (r *rotator) warn() {
	c, k := r.plan.Cluster, r.keys
	if _, generation := k.Rotation.Outcome(); c.Spec.PKI.Generation < generation && !k.Rotation.CanBeUndone() {
		r.found.Warn("spec.pki.generation is %d, and the certificate authorities are of generation %d. Lowering it brings no old ones back; set it to %d, or higher to rotate again", c.Spec.PKI.Generation, generation, generation)
	}
	if k.importedFrom == "" || k.imported == nil || k.PKI == k.first {
		return
	}
	switch current := SecretName(c, k.Rotation.Issuing()); {
	case !holdsOneOf(k.imported, k.Fingerprint()):
		r.found.Warn("%s holds keys from before the last rotation, so it is no backup of the cluster's keys; copy the Secret %s to it, with its key %s, or remove the field", DescribeSecretsRef(c), current, keyFirst)
	case !holdsOneOf(k.importedFirst, k.first.Fingerprint()):
		r.found.Warn("%s lacks the cluster's first keys, which the function still needs; copy the key %s of the Secret %s beside it, or remove the field", DescribeSecretsRef(c), keyFirst, current)
	}
}
