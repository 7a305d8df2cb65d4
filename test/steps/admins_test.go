package steps

import (
	"testing"
	"time"

	"go.yaml.in/yaml/v4"
	rbacv1 "k8s.io/api/rbac/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	keys "github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// listNodes is what a holder of some credentials gets from the first control plane.
func (c *cluster) listNodes(with task.Credentials) error {
	client := must(kubernetes.NewForConfig(&rest.Config{
		Host: "https://" + c.nodes[0].Endpoint + ":6443", Dial: c.Dial,
		TLSClientConfig: rest.TLSClientConfig{CAData: with.CA, CertData: with.Cert, KeyData: with.Key, ServerName: "kubernetes"},
	}))
	_, err := client.CoreV1().Nodes().List(c.t.Context(), metav1.ListOptions{})
	return err
}

func TestRealRBACFollowsTheAdmins(t *testing.T) {
	t.Parallel()
	c := newCluster(t, layout{controlPlanes: 1, backend: kube.Start(t).Config})
	k := keys.Keys{PKI: must(keys.Parse(must(yaml.Marshal(ours().bundle))))}
	var kubeconfigs []task.Credentials
	for generation := range int64(2) {
		client := must(k.AdminClient(keys.Admin{}, generation, time.Now()))
		kubeconfigs = append(kubeconfigs, task.Credentials{CA: client.CA, Cert: client.Cert, Key: client.Key})
	}
	bind := func(admins task.Admins) {
		todo := c.task(task.Sync)
		todo.Admins, todo.OnlyAdmins, todo.NoPrune = admins, true, true
		c.mustRun(todo)
	}
	// The authorizer reads the bindings through a cache.
	works := func(first, second bool) {
		t.Helper()
		for i, want := range []bool{first, second} {
			c.until("RBAC follows the binding", func() bool {
				err := c.listNodes(kubeconfigs[i])
				return (want && err == nil) || (!want && kerrors.IsForbidden(err))
			})
		}
	}
	bindings := c.kube.RbacV1().ClusterRoleBindings()
	works(false, false)

	bind(task.Admins{Groups: []string{naming.AdminGroup(0)}, OIDCGroups: []string{"oidc:ops"}})
	works(true, false)
	same(t, "The provider's groups have a binding of their own.", []rbacv1.Subject{{APIGroup: rbacv1.GroupName, Kind: "Group", Name: "oidc:ops"}},
		must(bindings.Get(t.Context(), "talos-cluster:oidc-admins", metav1.GetOptions{})).Subjects)

	bind(task.Admins{Groups: []string{naming.AdminGroup(0), naming.AdminGroup(1)}})
	works(true, true)
	_, err := bindings.Get(t.Context(), "talos-cluster:oidc-admins", metav1.GetOptions{})
	same(t, "It goes when they go, even during a pause.", true, kerrors.IsNotFound(err))

	autoscalers := func(generation int64) []rbacv1.Subject {
		return []rbacv1.Subject{{APIGroup: rbacv1.GroupName, Kind: "Group", Name: naming.AutoscalerGroup(generation)}}
	}
	named, role := metav1.ObjectMeta{Name: naming.AutoscalerUser}, rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: "view"}
	inNamespace := c.kube.RbacV1().RoleBindings(metav1.NamespaceSystem)
	must(bindings.Create(t.Context(), &rbacv1.ClusterRoleBinding{ObjectMeta: named, RoleRef: role, Subjects: autoscalers(0)}, metav1.CreateOptions{}))
	must(inNamespace.Create(t.Context(), &rbacv1.RoleBinding{ObjectMeta: named, RoleRef: role, Subjects: autoscalers(0)}, metav1.CreateOptions{}))

	bind(task.Admins{Groups: []string{naming.AdminGroup(1)}})
	works(false, true)
	same(t, "The autoscaler's old certificate is revoked with them.", [][]rbacv1.Subject{autoscalers(1), autoscalers(1)}, [][]rbacv1.Subject{
		must(bindings.Get(t.Context(), named.Name, metav1.GetOptions{})).Subjects, must(inNamespace.Get(t.Context(), named.Name, metav1.GetOptions{})).Subjects,
	})
	same(t, "No node is restarted.", 1, c.Node("cp1").Boots)

	if err := bindings.Delete(t.Context(), "talos-cluster:admins", metav1.DeleteOptions{}); err != nil {
		t.Fatal(err)
	}
	must(bindings.Create(t.Context(), &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: "talos-cluster:admins"}, RoleRef: rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: "view"},
	}, metav1.CreateOptions{}))
	works(false, false)
	bind(task.Admins{Groups: []string{naming.AdminGroup(1)}})
	works(false, true)
}
