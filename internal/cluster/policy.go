package cluster

import (
	"fmt"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/input/v1beta1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// foreignBlocks refuses the blocks of a site or a pool that are named after
// another provider than its own. A provider's block is a pointer.
func (b *builder) foreignBlocks(path *field.Path, spec any, own string) {
	value := reflect.ValueOf(spec)
	for i := range value.NumField() {
		if block := value.Field(i); block.Kind() != reflect.Pointer || block.IsNil() {
			continue
		}
		name, _, _ := strings.Cut(value.Type().Field(i).Tag.Get("json"), ",")
		if name != own && b.cloud(name) != nil && b.cloud(own) != nil {
			b.Refuse(field.Forbidden(path.Child(name), "the site's provider is "+own+"; remove this block"))
		}
	}
}

func (b *builder) policy(policy v1beta1.Policy) {
	b.minControlPlanes(policy)
	b.allowedCIDRs(policy.AllowedCIDRs)
	b.versionBounds(policy)
	total, sizes := 0, "a count"
	if b.cluster.IsAutoscaled() {
		sizes = "a count or an autoscaling.max"
	}
	for _, p := range b.cluster.Pools {
		total += p.Count
		t := p.Spec.MachineType
		if _, allowed := Choice(t, policy.MachineTypes...); t != "" && len(policy.MachineTypes) > 0 && !allowed {
			b.Refuse(field.Invalid(p.Path.Child("machineType"), t, "the platform's policy (machineTypes) allows only "+strings.Join(policy.MachineTypes, ", ")))
		}
	}
	if limit := policy.MaxNodes; limit != nil && *limit < 1 {
		b.Refuse(field.Invalid(spec.InputPath().Child("policy", "maxNodes"), *limit, "it would allow no cluster; use 1 or more, or remove it for no limit"))
	} else if limit != nil && int64(total) > *limit {
		b.Refuse(field.Forbidden(SpecPath("pools"), fmt.Sprintf("%d nodes are more than the platform's policy (maxNodes) allows; lower %s to have at most %d, control planes included", total, sizes, *limit)))
	}
	if total > v1alpha1.MaxNodes {
		b.Refuse(field.Forbidden(SpecPath("pools"), fmt.Sprintf("%d nodes are too many; lower %s to have at most %d, control planes included", total, sizes, v1alpha1.MaxNodes)))
		b.cluster.Oversized = true
	}
}

func (b *builder) minControlPlanes(policy v1beta1.Policy) {
	if policy.MinControlPlanes == nil {
		return
	}
	least, path, pool := *policy.MinControlPlanes, spec.InputPath().Child("policy", "minControlPlanes"), b.cluster.ControlPlane()
	// A cluster has an odd number of them.
	needed := least | 1
	switch {
	case least < 1 || least > maxControlPlanes:
		b.Refuse(field.Invalid(path, least, fmt.Sprintf("use a number from 1 to %d, or remove it for no limit", maxControlPlanes)))
	case policy.MaxNodes != nil && *policy.MaxNodes > 0 && *policy.MaxNodes < needed:
		b.Refuse(field.Invalid(path, least, fmt.Sprintf("with maxNodes at %d it would allow no cluster; lower it, or raise maxNodes", *policy.MaxNodes)))
	// An invalid count is 0, and has its own error.
	case pool.Count > 0 && int64(pool.Count) < least:
		b.Refuse(field.Invalid(pool.Path.Child("count"), pool.Count, fmt.Sprintf("the platform's policy (minControlPlanes) asks for more; use at least %d", needed)))
	}
}
