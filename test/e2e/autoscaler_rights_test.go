//go:build e2e

package e2e

import (
	"slices"
	"strings"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
)

// workloadCalls are those of cluster-autoscaler 1.30 to 1.36 with its default features: its own listers, those of its scheduler, and its writes.
var workloadCalls = []string{
	"create events", "patch events", "create pods/eviction", "get pods", "get nodes", "update nodes",
	"list+watch nodes", "list+watch pods", "list+watch namespaces", "list+watch services", "list+watch replicationcontrollers",
	"list+watch persistentvolumes", "list+watch persistentvolumeclaims", "list+watch jobs.batch", "list+watch poddisruptionbudgets.policy",
	"list+watch daemonsets.apps", "list+watch replicasets.apps", "list+watch statefulsets.apps",
	"list+watch deviceclasses.resource.k8s.io", "list+watch resourceclaims.resource.k8s.io", "list+watch resourceslices.resource.k8s.io",
	"list+watch csidrivers.storage.k8s.io", "list+watch csinodes.storage.k8s.io", "list+watch csistoragecapacities.storage.k8s.io",
	"list+watch storageclasses.storage.k8s.io", "list+watch volumeattachments.storage.k8s.io",
}

func checkAutoscalersRights(t *testing.T, s *story, a *harness.Autoscaler, group string) {
	t.Helper()
	const api = ".autoscaling.talos.fn.crossplane.io"
	cases := map[string]struct {
		client    kubernetes.Interface
		namespace string
		want      []string
	}{
		"its own namespace": {a.Management, s.Namespace, []string{
			"list+watch machinesets" + api, "get+list+watch+update machines" + api, "get+update+patch machinesets/scale" + api + " " + group,
		}},
		"another namespace of the management cluster": {a.Management, metav1.NamespaceSystem, nil},
		"the workload cluster":                        {a.Workload, metav1.NamespaceDefault, workloadCalls},
		"the workload cluster's kube-system": {a.Workload, metav1.NamespaceSystem, append([]string{
			"create configmaps", "get+update+delete configmaps cluster-autoscaler-status",
			"create leases.coordination.k8s.io", "get+update leases.coordination.k8s.io talos-cluster-autoscaler",
		}, workloadCalls...)},
	}
	for where, tc := range cases {
		var want []string
		for _, call := range tc.want {
			verbs, what, _ := strings.Cut(call, " ")
			for verb := range strings.SplitSeq(verbs, "+") {
				want = append(want, verb+" "+what)
			}
		}
		s.expect(t, "The autoscaler must have just the rights that it uses, in "+where+".", slices.Sorted(slices.Values(want)), rightsOf(t, tc.client, tc.namespace))
	}
}

// rightsOf asks the API server for all that a client may do, beyond what any user may.
func rightsOf(t *testing.T, client kubernetes.Interface, namespace string) []string {
	t.Helper()
	review, err := client.AuthorizationV1().SelfSubjectRulesReviews().Create(t.Context(),
		&authorizationv1.SelfSubjectRulesReview{Spec: authorizationv1.SelfSubjectRulesReviewSpec{Namespace: namespace}}, metav1.CreateOptions{})
	if err != nil {
		t.Fatalf("cannot ask for the autoscaler's rights: %v", err)
	}
	var rights []string
	for _, rule := range review.Status.ResourceRules {
		for _, resource := range slices.DeleteFunc(rule.Resources, func(r string) bool { return strings.HasPrefix(r, "selfsubject") }) {
			for _, verb := range rule.Verbs {
				what := strings.TrimSuffix(resource+"."+strings.Join(rule.APIGroups, ","), ".")
				rights = append(rights, strings.TrimSpace(verb+" "+what+" "+strings.Join(rule.ResourceNames, ",")))
			}
		}
	}
	return slices.Sorted(slices.Values(rights))
}
