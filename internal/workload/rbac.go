package workload

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Allow takes resources and verbs separated by spaces.
func Allow(group, resources, verbs string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{APIGroups: []string{group}, Resources: strings.Fields(resources), Verbs: strings.Fields(verbs)}
}

// Account is a service account with rights in the whole cluster.
func Account(name string, rules ...rbacv1.PolicyRule) []runtime.Object {
	return []runtime.Object{
		&corev1.ServiceAccount{TypeMeta: Type(corev1.SchemeGroupVersion, "ServiceAccount"), ObjectMeta: inNamespace(name)},
		&rbacv1.ClusterRole{TypeMeta: Type(rbacv1.SchemeGroupVersion, "ClusterRole"), ObjectMeta: metav1.ObjectMeta{Name: name}, Rules: rules},
		&rbacv1.ClusterRoleBinding{
			TypeMeta: Type(rbacv1.SchemeGroupVersion, "ClusterRoleBinding"), ObjectMeta: metav1.ObjectMeta{Name: name},
			RoleRef: rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: name}, Subjects: subjects(name),
		},
	}
}

// LeaderElection lets an account elect a leader, and gives it further rights in Namespace.
func LeaderElection(account string, rules ...rbacv1.PolicyRule) []runtime.Object {
	rules = append(slices.Clip(rules), Allow("coordination.k8s.io", "leases", "get list watch create update"))
	return []runtime.Object{
		&rbacv1.Role{TypeMeta: Type(rbacv1.SchemeGroupVersion, "Role"), ObjectMeta: inNamespace(account), Rules: rules},
		RoleBinding(account, account),
	}
}

// RoleBinding gives an account a Role of Namespace. It has the account's name, so an account can have one.
func RoleBinding(account, role string) *rbacv1.RoleBinding {
	return &rbacv1.RoleBinding{
		TypeMeta: Type(rbacv1.SchemeGroupVersion, "RoleBinding"), ObjectMeta: inNamespace(account),
		RoleRef: rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: role}, Subjects: subjects(account),
	}
}

func subjects(account string) []rbacv1.Subject {
	return []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: account, Namespace: Namespace}}
}
