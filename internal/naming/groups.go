package naming

import (
	"strconv"
	"strings"
)

// The users of the function's certificates in the workload cluster.
const (
	AdminUser = "talos-cluster:admin"
	StepUser  = "talos-cluster:step"

	// AutoscalerUser is also the name of its roles and bindings there.
	AutoscalerUser = "talos-cluster:autoscaler"
)

// OIDCPrefix starts every user and group from a token, so that no token can claim one of Kubernetes's or the function's.
const OIDCPrefix = "oidc:"

const adminGroupPrefix = "talos-cluster:admins:"

// AdminGroup is the group in the kubeconfigs of one generation.
func AdminGroup(generation int64) string { return adminGroupPrefix + strconv.FormatInt(generation, 10) }

// ParseAdminGroup undoes AdminGroup.
func ParseAdminGroup(group string) (generation int64, ok bool) {
	number, isOurs := strings.CutPrefix(group, adminGroupPrefix)
	generation, err := strconv.ParseInt(number, 10, 64)
	return generation, isOurs && err == nil
}

// AutoscalerGroup is the group of the autoscaler's certificates of one generation.
func AutoscalerGroup(generation int64) string {
	return AutoscalerUser + ":" + strconv.FormatInt(generation, 10)
}
