package observed

import (
	"maps"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// findUnobserved opens the cluster record, looks up whatever should be observed and is
// not, and takes what it finds as observed.
func (s *Snapshot) findUnobserved(given *v1alpha1.Spec, providers provider.Set, lookups *Lookups) error {
	s.Recovering = !s.Has(naming.PKIResource)
	if s.Recovering {
		if err := s.findSecrets(lookups); err != nil {
			return err
		}
	}
	var err error
	if s.Record, err = s.openRecord(); err != nil {
		return err
	}
	if err := s.findRotatedKeys(lookups); err != nil {
		return err
	}
	if s.Recovering {
		var answered bool
		if s.MissingServerKinds, answered = lookups.missingKinds(serverKinds(given, providers)); !answered || len(s.MissingServerKinds) > 0 {
			return nil
		}
	}
	kinds := slices.SortedFunc(maps.Keys(s.kindsToLookUp(given, providers)), func(a, b provider.Kind) int { return strings.Compare(a.String(), b.String()) })
	for _, kind := range kinds {
		for _, v := range lookups.allOfKind(kind) {
			if err := s.addRecovered(v.Annotation(AnnotationResourceName), v); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Snapshot) kindsToLookUp(given *v1alpha1.Spec, providers provider.Set) sets.Set[provider.Kind] {
	kinds := sets.New[provider.Kind]()
	if s.Recovering {
		kinds.Insert(SecretKind).Insert(serverKinds(given, providers)...)
		for _, text := range s.Record.Kinds {
			if kind, ok := provider.ParseKind(text); ok {
				kinds.Insert(kind)
			}
		}
	}
	// A server counts as missing only once a lookup has not found it either.
	for name, pool := range s.Record.Pools {
		unobserved := func(n record.PoolNode) bool {
			mayHaveServer := n.Phase > record.Planned || n.RemovedWithoutStep
			return mayHaveServer && !s.Has(naming.ServerResource(name, n.Number))
		}
		if p, ok := providers.Named(s.Record.Sites[pool.Site].Immutables["provider"]).(provider.ServerProvider); ok && slices.ContainsFunc(pool.Nodes, unobserved) {
			kinds.Insert(p.ServerKind())
		}
	}
	return kinds
}

// serverKinds lists the kind of each cloud site's servers.
func serverKinds(given *v1alpha1.Spec, providers provider.Set) []provider.Kind {
	var kinds []provider.Kind
	for _, site := range given.Sites[:min(len(given.Sites), v1alpha1.MaxSites)] {
		name, _ := cluster.Choice(site.Provider, providers.Names()...)
		if p, ok := providers.Named(name).(provider.ServerProvider); ok {
			kinds = append(kinds, p.ServerKind())
		}
	}
	return kinds
}

// findSecrets looks up the Secrets whose names a claim and an XR could share.
func (s *Snapshot) findSecrets(lookups *Lookups) error {
	for _, secret := range []struct{ resource, name string }{
		{naming.PKIResource, s.Owner.PKIName()}, {naming.TalosconfigResource, s.Owner.TalosconfigName()}, {naming.KubeconfigResource, s.Owner.KubeconfigName()},
	} {
		v := lookups.secret(secret.name)
		if !v.Exists() {
			continue
		}
		restoredByHand := secret.resource == naming.PKIResource && v.Label(v1alpha1.LabelID) == ""
		if !s.IsOurs(v) && !restoredByHand {
			return errors.Errorf("cannot use the Secret %s/%s: it is not this cluster's. Give the cluster another name, or delete that Secret if nothing needs it", s.Owner.Namespace, secret.name)
		}
		if err := s.addRecovered(secret.resource, v); err != nil {
			return err
		}
	}
	return nil
}

// findRotatedKeys looks up the bundles that the record names and that are not observed. They may have been put back by hand.
func (s *Snapshot) findRotatedKeys(lookups *Lookups) error {
	for _, b := range s.Record.Access.Rotation.Needed() {
		name := naming.RotatedPKIResource(b.Serial)
		if b.Serial == 0 || s.Has(name) {
			continue
		}
		if v := lookups.secret(s.Owner.ObjectName(name)); v.Exists() {
			if err := s.addRecovered(name, v); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Snapshot) addRecovered(name string, v object.Value) error {
	if name == "" || s.Has(name) {
		return nil
	}
	if err := s.refuseLeftover(v); err != nil {
		return err
	}
	for _, owner := range v.List("metadata", "ownerReferences") {
		if owner.Bool("controller") && owner.Text("uid") != s.XR.Text("metadata", "uid") {
			return errors.Errorf("cannot use %s %s/%s: it belongs to another %s, named %s. If that one is being deleted, wait; %s",
				v.Text("kind"), s.Owner.Namespace, v.Name(), owner.Text("kind"), owner.Text("name"), s.ownerRemedy(owner))
		}
	}
	s.Objects[name] = v
	s.Recovered.Insert(name)
	return nil
}

// ownerRemedy says what to do when another composite controls an object of this cluster.
func (s *Snapshot) ownerRemedy(owner object.Value) string {
	// `kubectl replace` erases a claim's reference to its composite, and Crossplane then creates a second one.
	bothOfClaims := s.XR.Text("kind") == v1alpha1.KindComposite && owner.Text("kind") == v1alpha1.KindComposite
	if bothOfClaims && owner.Text("name") != s.XR.Name() {
		return "if the claim was replaced, set its spec.resourceRef.name back to " + owner.Text("name") + ", and then delete the " + v1alpha1.KindComposite + " " + s.XR.Name()
	}
	return "if this is a restore, remove the object's ownerReferences; otherwise give the cluster another name"
}

// openRecord reads the cluster record from the PKI Secret, or else its backup from the talosconfig Secret.
func (s *Snapshot) openRecord() (record.Cluster, error) {
	// Without a readable backup the record is empty. That is right for a new cluster, and pki.Load refuses an old one.
	backup, _ := record.DecodeCluster(s.Objects[naming.TalosconfigResource].Annotation(v1alpha1.AnnotationClusterRecord))
	text := s.Objects[naming.PKIResource].Annotation(v1alpha1.AnnotationClusterRecord)
	if text == "" {
		return backup, nil
	}
	stored, err := record.DecodeCluster(text)
	if err != nil {
		return record.Cluster{}, errors.Errorf("cannot read the annotation %s of the Secret %s/%s: %v. Restore it from a backup; if it is damaged beyond that, remove it, and the copy on %s is used",
			v1alpha1.AnnotationClusterRecord, s.Owner.Namespace, s.Owner.PKIName(), err, s.Owner.TalosconfigName())
	}
	// A PKI Secret that was restored from before the bootstrap must not allow a second one.
	stored = stored.WithBootstrapOf(backup)
	stored.Access = stored.Access.Latest(backup.Access)
	return stored, nil
}
