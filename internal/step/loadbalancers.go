package step

import (
	"context"
	"slices"
	"strings"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/wait"
)

const (
	// cleanupFinalizer is on a Service from before its cloud controller creates a load balancer until that is deleted.
	// The controllers of all three clouds get this from k8s.io/cloud-provider. GCP's adds finalizers of its own.
	cleanupFinalizer   = "service.kubernetes.io/load-balancer-cleanup"
	gcpFinalizerPrefix = "gke.networking.io/"

	// banName is that of the admission policy that refuses new load balancers, and of its binding.
	banName = "talos-cluster-is-being-deleted"
)

// removeLoadBalancers deletes the Services, and waits for their controllers. It removes no finalizer, since
// that would only hide a load balancer. It fails only if it never gets to see the Services.
func (r *run) removeLoadBalancers(ctx context.Context) error {
	if err := r.withAPI(ctx, banLoadBalancers); err != nil {
		r.log.Printf("continuing, though a controller may create a load balancer again: %v", err)
	}
	listed, lastListed := false, time.Now()
	err := r.await(ctx, wait.Forever, func(ctx context.Context) error {
		api, services, err := r.listServices(ctx)
		if err != nil && time.Since(lastListed) > r.grace {
			return failure.Final(err)
		} else if err != nil {
			return err
		}
		listed, lastListed = true, time.Now()
		var left []string
		for _, s := range services {
			if why := r.removeLoadBalancer(ctx, api, s); why != "" {
				left = append(left, describeService(s)+" ("+why+")")
			}
		}
		if r.found.Leftovers.LoadBalancers = left; len(left) > 0 {
			return failure.Errorf("the load balancers of %d Services are not gone yet: %s", len(left), strings.Join(left[:min(len(left), 3)], "; "))
		}
		return nil
	})
	if listed {
		return nil
	}
	return err
}

func (r *run) listServices(ctx context.Context) (*apiServer, []corev1.Service, error) {
	api, err := r.kube.readyServer(ctx)
	if err != nil {
		return nil, nil, err
	}
	services, err := api.CoreV1().Services(metav1.NamespaceAll).List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, nil, failure.Wrapf(err, "cannot list the Services")
	}
	return api, services.Items, nil
}

// removeLoadBalancer says why a Service may still have one, or nothing.
func (r *run) removeLoadBalancer(ctx context.Context, api *apiServer, s corev1.Service) string {
	if s.Spec.Type == corev1.ServiceTypeLoadBalancer && s.DeletionTimestamp == nil {
		r.log.Printf("deleting Service %s/%s", s.Namespace, s.Name)
		// Whatever the Service owns stays, because that could be a claim.
		err := api.CoreV1().Services(s.Namespace).Delete(ctx, s.Name, metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationOrphan)})
		if err != nil && !kerrors.IsNotFound(err) {
			return failure.Cause(failure.Wrapf(err, "cannot delete it"))
		}
		return "it is being deleted"
	}
	holdsLoadBalancer := func(finalizer string) bool {
		// With a class, the load balancer is some other controller's, whose finalizer may have any name.
		ofOtherController := s.Spec.LoadBalancerClass != nil && finalizer != metav1.FinalizerOrphanDependents
		return finalizer == cleanupFinalizer || ofOtherController || (s.DeletionTimestamp != nil && strings.HasPrefix(finalizer, gcpFinalizerPrefix))
	}
	if i := slices.IndexFunc(s.Finalizers, holdsLoadBalancer); i >= 0 {
		return "its controller has not removed the finalizer " + s.Finalizers[i]
	}
	return ""
}

func describeService(s corev1.Service) string {
	text := s.Namespace + "/" + s.Name
	if in := s.Status.LoadBalancer.Ingress; len(in) > 0 {
		text += " at " + strings.TrimSpace(in[0].IP+" "+in[0].Hostname)
	}
	return text
}

// banLoadBalancers keeps Gateways, GitOps tools and operators from creating the Services again. Deleting
// their own objects instead could cascade to a claim, and stopping them would need a list of them all.
func banLoadBalancers(ctx context.Context, api *apiServer) error {
	name, client := metav1.ObjectMeta{Name: banName}, api.AdmissionregistrationV1()
	_, err := client.ValidatingAdmissionPolicies().Create(ctx, &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: name, Spec: admissionv1.ValidatingAdmissionPolicySpec{
		MatchConstraints: &admissionv1.MatchResources{ResourceRules: []admissionv1.NamedRuleWithOperations{{RuleWithOperations: admissionv1.RuleWithOperations{
			Operations: []admissionv1.OperationType{admissionv1.Create, admissionv1.Update},
			Rule:       admissionv1.Rule{APIGroups: []string{corev1.GroupName}, APIVersions: []string{"v1"}, Resources: []string{"services"}},
		}}}},
		Validations: []admissionv1.Validation{{
			Expression: "object.spec.type != 'LoadBalancer' || (oldObject != null && oldObject.spec.type == 'LoadBalancer')",
			Message: "the last Job of this cluster's deletion has added the admission policy " + banName + ". If the cluster is to run on, remove it: " +
				"kubectl delete validatingadmissionpolicybinding,validatingadmissionpolicy " + banName,
		}},
	}}, metav1.CreateOptions{FieldManager: fieldManager})
	if err == nil || kerrors.IsAlreadyExists(err) {
		_, err = client.ValidatingAdmissionPolicyBindings().Create(ctx, &admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: name, Spec: admissionv1.ValidatingAdmissionPolicyBindingSpec{
			PolicyName: banName, ValidationActions: []admissionv1.ValidationAction{admissionv1.Deny},
		}}, metav1.CreateOptions{FieldManager: fieldManager})
	}
	if err != nil && !kerrors.IsAlreadyExists(err) {
		return finalIfRefused(failure.Wrapf(err, "cannot create the admission policy %s", banName))
	}

	// An API server takes a moment to load a policy.
	probe := &corev1.Service{ObjectMeta: name, Spec: corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer, Ports: []corev1.ServicePort{{Port: 443}}}}
	switch _, err := api.CoreV1().Services(metav1.NamespaceSystem).Create(ctx, probe, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}}); {
	case err == nil:
		return failure.Errorf("the admission policy %s is not in force yet", banName)
	case isRefusal(err):
		return nil
	default:
		return failure.Wrapf(err, "cannot try the admission policy %s", banName)
	}
}

func isRefusal(err error) bool {
	return kerrors.IsInvalid(err) || kerrors.IsForbidden(err) || kerrors.IsBadRequest(err)
}

func finalIfRefused(err error) error {
	if isRefusal(err) {
		return failure.Final(err)
	}
	return err
}
