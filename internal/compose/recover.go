package compose

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// recover looks for whatever should be observed and is not, takes what it finds as
// observed, and returns the cluster record.
func (r *call) recover(given *v1alpha1.Spec) (record.Cluster, error) {
	if r.preview {
		return record.Cluster{}, nil
	}
	kinds := map[provider.Kind]bool{}
	if r.recovering = !r.has(pkiResource); r.recovering {
		if err := r.findSecrets(); err != nil {
			return record.Cluster{}, err
		}
		kinds[secretKind] = true
		for _, s := range given.Sites[:min(len(given.Sites), v1alpha1.MaxSites)] {
			name, _ := cluster.Choice(s.Provider, r.providerNames()...)
			kinds[r.serverKind(name)] = true
		}
	}
	was, err := r.record()
	if err != nil {
		return record.Cluster{}, err
	}
	for _, key := range was.Kinds {
		if kind, ok := parseKindKey(key); r.recovering && ok {
			kinds[kind] = true
		}
	}
	// A server is not lost until a second look has not found it either.
	for name, pool := range was.Pools {
		for _, e := range pool.Nodes {
			if (e.Phase > record.Planned || e.RemovedWithoutStep) && !r.has("server-"+name+"-"+strconv.FormatInt(e.Number, 10)) {
				kinds[r.serverKind(was.Sites[pool.Site].Immutables["provider"])] = true
			}
		}
	}
	delete(kinds, provider.Kind{})
	for _, kind := range slices.SortedFunc(maps.Keys(kinds), func(a, b provider.Kind) int { return strings.Compare(kindKey(a), kindKey(b)) }) {
		for _, v := range r.labelled(kind) {
			if err := r.adopt(v.Annotation(AnnotationResourceName), v); err != nil {
				return record.Cluster{}, err
			}
		}
	}
	return was, nil
}

func (r *call) serverKind(name string) provider.Kind {
	if p := r.provider(name); p != nil && !p.Traits().Dedicated {
		return p.Traits().Server
	}
	return provider.Kind{}
}

// findSecrets looks up the Secrets whose names a claim and an XR could share.
func (r *call) findSecrets() error {
	for _, s := range [][2]string{{pkiResource, r.id.PKIName()}, {talosconfigResource, r.id.TalosconfigName()}, {kubeconfigResource, r.id.KubeconfigName()}} {
		v := r.secret(s[1])
		if !v.Exists() {
			continue
		}
		// A PKI Secret that was put back by hand has no labels.
		if !r.ours(v) && (s[0] != pkiResource || v.Label(v1alpha1.LabelID) != "") {
			return errors.Errorf("cannot use the Secret %s/%s: it is not this cluster's. Give the cluster another name, or delete that Secret if nothing needs it", r.id.Namespace, s[1])
		}
		if err := r.adopt(s[0], v); err != nil {
			return err
		}
	}
	return nil
}

func (r *call) adopt(name string, v object.Value) error {
	if name == "" || r.has(name) {
		return nil
	}
	for _, owner := range v.List("metadata", "ownerReferences") {
		if owner.Bool("controller") && owner.Text("uid") != r.xr.Text("metadata", "uid") {
			return errors.Errorf("cannot use %s %s/%s: it belongs to another %s, named %s. If that one is being deleted, wait; %s",
				v.Text("kind"), r.id.Namespace, v.Name(), owner.Text("kind"), owner.Text("name"), r.ownerAdvice(owner))
		}
	}
	r.objects[name], r.found[name] = v, true
	return nil
}

// ownerAdvice is the way on when another composite controls what is this cluster's.
func (r *call) ownerAdvice(owner object.Value) string {
	// A claim that `kubectl replace` has robbed of its reference gets a second composite.
	if r.xr.Text("kind") == v1alpha1.KindComposite && owner.Text("kind") == v1alpha1.KindComposite && owner.Text("name") != r.xr.Name() {
		return "if the claim was replaced, set its spec.resourceRef.name back to " + owner.Text("name") + ", and then delete the " + v1alpha1.KindComposite + " " + r.xr.Name()
	}
	return "if this is a restore, remove the object's ownerReferences; otherwise give the cluster another name"
}

// record opens the cluster record, or failing that its copy.
func (r *call) record() (record.Cluster, error) {
	copied, copyErr := record.DecodeCluster(r.objects[talosconfigResource].Annotation(v1alpha1.AnnotationClusterRecord))
	text := r.objects[pkiResource].Annotation(v1alpha1.AnnotationClusterRecord)
	if text == "" {
		if copyErr != nil {
			return record.Cluster{}, nil //nolint:nilerr // No record is right for a new cluster; sightings refuses an old one.
		}
		return copied, nil
	}
	was, err := record.DecodeCluster(text)
	if err != nil {
		return record.Cluster{}, errors.Errorf("cannot read the annotation %s of the Secret %s/%s: %v. Restore it from a backup; if it is damaged beyond that, remove it, and the copy on %s is used",
			v1alpha1.AnnotationClusterRecord, r.id.Namespace, r.id.PKIName(), err, r.id.TalosconfigName())
	}
	// An older backup of the PKI Secret must not open the latch.
	was.Bootstrapped = was.Bootstrapped || copied.Bootstrapped
	return was, nil
}
