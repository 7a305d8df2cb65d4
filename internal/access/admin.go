package access

import (
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// needBinding is the fact that the kubeconfig's certificate makes its holder an administrator.
const needBinding = "the sync step to bind the administrators"

// An admin is the certificate for the kubeconfig.
type admin struct {
	pki.Client

	// works is false until a sync has bound the certificate's group. pending is true until it has bound no other.
	works, pending bool

	events []state.Event
}

// chooseAdmin takes a raised generation through three states, so that the Secret works throughout: sync
// binds the new group beside the old one, the Secret gets the new certificate, and sync unbinds the old group.
func chooseAdmin(in Input, kubeconfig pki.ObservedKubeconfig) (admin, error) {
	var out admin
	s, observed := in.Plan.State, in.Keys.ObservedAdmin(kubeconfig)
	inSecret, isRevocable := observed.Generation()
	generations := s.Record.Access.Kubeconfigs.Max(record.Kubeconfigs{Newest: max(s.Cluster.Spec.Access.Generation, inSecret), InUse: inSecret})
	if !isRevocable {
		generations.InUse = generations.Newest
	}
	if generations != s.Record.Access.Kubeconfigs {
		out.events = []state.Event{state.KubeconfigsChosen{Kubeconfigs: generations}}
	}

	generation, bound := generations.InUse, rollout.AdminsAreBound(s.Apply(out.events...))
	if bound {
		generation = generations.Newest
	}
	out.works, out.pending = bound || observed.Exists(), !bound || generations.InUse != generations.Newest
	if !bound && observed.Exists() && !isRevocable {
		// An earlier release issued it, in system:masters. It stays until its successor works, and is not renewed.
		out.Client = observed.Client
		return out, nil
	}
	var err error
	out.Client, err = in.Keys.AdminClient(observed, generation, in.Observed.Now)
	return out, err
}
