package step

import (
	"cmp"
	"context"
	"encoding/json"

	rbacv1 "k8s.io/api/rbac/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	rbac "k8s.io/client-go/applyconfigurations/rbac/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
)

// The ClusterRoleBindings of the administrators. They are in no inventory, so that a pause does not keep them.
const (
	adminsBinding     = "talos-cluster:admins"
	oidcAdminsBinding = "talos-cluster:oidc-admins"
)

// bindAdmins makes the task's groups cluster administrators, in place of those that an earlier task named.
func (r *run) bindAdmins(ctx context.Context) error {
	admins := r.task.Admins
	// A task of an earlier release names none.
	if len(admins.Groups) == 0 {
		return nil
	}
	api, err := r.kube.readyServer(ctx)
	if err != nil {
		return err
	}
	err = cmp.Or(r.bind(ctx, api, adminsBinding, admins.Groups), r.bind(ctx, api, oidcAdminsBinding, admins.OIDCGroups), rebindAutoscaler(ctx, api, admins.Groups))
	if admins.HadOtherAuthorities {
		err = cmp.Or(err, api.revokeOldAuthorities(ctx, r.task.Access.Kubernetes.CA))
	}
	return err
}

// rebindAutoscaler gives the autoscaler's bindings, if there are any, the administrators' generations. They are
// among the objects of a whole sync, for which a revocation does not wait.
func rebindAutoscaler(ctx context.Context, api *apiServer, adminGroups []string) error {
	var change struct {
		Subjects []rbacv1.Subject `json:"subjects"`
	}
	for _, group := range adminGroups {
		if generation, ok := naming.ParseAdminGroup(group); ok {
			change.Subjects = append(change.Subjects, rbacv1.Subject{APIGroup: rbacv1.GroupName, Kind: rbacv1.GroupKind, Name: naming.AutoscalerGroup(generation)})
		}
	}
	patch, _ := json.Marshal(change) // it has only strings
	name, options := naming.AutoscalerUser, metav1.PatchOptions{FieldManager: fieldManager}
	if _, err := api.RbacV1().ClusterRoleBindings().Patch(ctx, name, types.MergePatchType, patch, options); err != nil && !kerrors.IsNotFound(err) {
		return refusal("apply", ref{Kind: "ClusterRoleBinding", Name: name}, err)
	}
	if _, err := api.RbacV1().RoleBindings(metav1.NamespaceSystem).Patch(ctx, name, types.MergePatchType, patch, options); err != nil && !kerrors.IsNotFound(err) {
		return refusal("apply", ref{Kind: "RoleBinding", Namespace: metav1.NamespaceSystem, Name: name}, err)
	}
	return nil
}

// bind deletes a binding that is to have no groups.
func (r *run) bind(ctx context.Context, api *apiServer, name string, groups []string) error {
	client, named := api.RbacV1().ClusterRoleBindings(), ref{Kind: "ClusterRoleBinding", Name: name}
	remove := func() error {
		if err := client.Delete(ctx, name, metav1.DeleteOptions{}); !kerrors.IsNotFound(err) {
			return refusal("delete", named, err)
		}
		return nil
	}
	if len(groups) == 0 {
		return remove()
	}
	// The subjects are one value to the API server, so the apply also takes away any that somebody has added.
	binding := rbac.ClusterRoleBinding(name).WithRoleRef(rbac.RoleRef().WithAPIGroup(rbacv1.GroupName).WithKind("ClusterRole").WithName("cluster-admin"))
	for _, group := range groups {
		binding.WithSubjects(rbac.Subject().WithAPIGroup(rbacv1.GroupName).WithKind(rbacv1.GroupKind).WithName(group))
	}
	apply := func() error {
		_, err := client.Apply(ctx, binding, metav1.ApplyOptions{FieldManager: fieldManager, Force: true})
		return err
	}
	err := apply()
	// Somebody has created it anew for another role, which cannot be changed.
	if kerrors.IsInvalid(err) {
		if err := remove(); err != nil {
			return err
		}
		err = apply()
	}
	if err == nil {
		r.log.Printf("applied %s", named)
	}
	return refusal("apply", named, err)
}
