package pki

import (
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
)

// An Admin is the certificate of an observed kubeconfig. It is the zero value unless the cluster has signed it.
type Admin struct{ verified }

// ObservedAdmin verifies the certificate of a kubeconfig.
func (k Keys) ObservedAdmin(observed ObservedKubeconfig) Admin {
	return Admin{k.kubernetesIssuer().verify(observed.client)}
}

// Exists is false of the zero value.
func (a Admin) Exists() bool { return a.cert != nil }

// Generation is that of spec.access. A certificate from an earlier release has none: it is in system:masters.
func (a Admin) Generation() (generation int64, ok bool) {
	if !a.Exists() || len(a.cert.Subject.Organization) != 1 {
		return 0, false
	}
	return naming.ParseAdminGroup(a.cert.Subject.Organization[0])
}

// AdminClient reuses the observed certificate if it is of a generation, or issues one.
func (k Keys) AdminClient(observed Admin, generation int64, now time.Time) (Client, error) {
	return k.kubernetesIssuer().reuseOrIssue(observed.verified, now, naming.AdminUser, naming.AdminGroup(generation))
}
