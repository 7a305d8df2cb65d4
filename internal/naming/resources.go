package naming

import (
	"strconv"
	"strings"
)

// The composition names of the cluster's own Secrets.
const (
	PKIResource         = "pki"
	KubeconfigResource  = "kubeconfig"
	TalosconfigResource = "talosconfig"

	OIDCKubeconfigResource = "kubeconfig-oidc"

	// AccessResource has the steps' Kubernetes certificate.
	AccessResource = "access"
)

// AutoscalerResource is the composition name of cluster-autoscaler's Deployment.
const AutoscalerResource = "autoscaler"

// RotatedPKIResource is the composition name of the Secret with the keys that a rotation has made.
func RotatedPKIResource(serial int) string { return PKIResource + "-" + strconv.Itoa(serial) }

// ParseRotatedPKIResource undoes RotatedPKIResource.
func ParseRotatedPKIResource(name string) (serial int, ok bool) {
	number, isPKI := strings.CutPrefix(name, PKIResource+"-")
	if !isPKI {
		return 0, false
	}
	serial, err := strconv.Atoi(number)
	return serial, err == nil && serial > 0 && name == RotatedPKIResource(serial)
}

// StepPrefix starts the composition names of the steps' Jobs and Secrets.
const StepPrefix = "step-"

const serverPrefix = "server-"

// ServerResource is the composition name of a cloud node's server.
func ServerResource(pool string, number int64) string {
	return serverPrefix + pool + "-" + strconv.FormatInt(number, 10)
}

// ParseServerResource undoes ServerResource.
func ParseServerResource(name string) (pool string, number int64, ok bool) {
	key, isServer := strings.CutPrefix(name, serverPrefix)
	i := strings.LastIndex(key, "-")
	if !isServer || i < 0 {
		return "", 0, false
	}
	number, err := strconv.ParseInt(key[i+1:], 10, 64)
	return key[:i], number, err == nil && number > 0
}

// MachineSetResource is the composition name of the MachineSet of an autoscaled pool in a zone.
func MachineSetResource(pool, zone string) string { return "machines-" + pool + "-" + zone }

// MachineResource is the composition name of an autoscaled node's Machine.
func MachineResource(pool string, number int64) string {
	return "machine-" + pool + "-" + strconv.FormatInt(number, 10)
}
