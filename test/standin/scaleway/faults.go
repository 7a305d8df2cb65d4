package scaleway

import (
	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// InjectedFailure is the error of a creation that FailNextCreation has spoilt.
const InjectedFailure = "scaleway-sdk-go: http error 500 Internal Server Error"

// FailNextCreation makes the next creation of a kind, such as lb/Frontend, fail after it
// has got its id. Terraform then taints the resource, which upjet calls available and
// never tries again (v2.2.0, pkg/controller/external.go, Observe). A server is left
// stopped and off its private network, and a frontend without its last rule
// (terraform-provider-scaleway v2.69.0, the Create functions of instance/server.go and
// lb/frontend.go).
func (c *Cloud) FailNextCreation(kind string) { c.failing[kind]++ }

// LoseWorkspaces is a restart of a provider that keeps no files. Taints are forgotten.
// Upjet rebuilds the state of a resource, but not of one that is being deleted, which
// it then takes for gone (v2.2.0, pkg/terraform/files.go, EnsureTFState).
func (c *Cloud) LoseWorkspaces() {
	for _, t := range c.things {
		t.taint, t.forgotten = nil, true
	}
}

// readOrphan fails for a backend that went with its load balancer. Alone among the kinds
// here, a backend does not take a 404 for gone (terraform-provider-scaleway v2.69.0,
// lb/backend.go:477).
func (c *Cloud) readOrphan(mr *unstructured.Unstructured) error {
	if name := mr.GetAnnotations()[externalName]; c.orphans[name] {
		return errors.Errorf("cannot run refresh: resource backend with ID %s is not found", bare(name))
	}
	return nil
}
