package status

import (
	"fmt"
	"slices"
	"strings"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/prerequisite"
)

var prerequisiteReasons = map[prerequisite.Cause]xpv2.ConditionReason{
	prerequisite.KindMissing:   "MissingProvider",
	prerequisite.ConfigMissing: "MissingProviderConfig",
	prerequisite.SecretMissing: "MissingProviderCredentials",
	prerequisite.KeyUnusable:   "MissingProviderCredentials",
	prerequisite.NotRunning:    "ProviderNotRunning",

	prerequisite.AutoscalingMissing: "MissingAutoscalingKinds",
}

// ProvidersUnusable is the condition of a cluster with at least one such problem. It names them all, and has the first one's reason.
func ProvidersUnusable(problems prerequisite.Problems) xpv2.Condition {
	// A provider that is not installed lacks all its kinds, and one is enough to say so.
	problems = slices.CompactFunc(slices.Clone(problems), func(a, b prerequisite.Problem) bool {
		return a.Cause == b.Cause && a.Provider == b.Provider && a.Config == b.Config
	})
	messages := make([]string, len(problems))
	for i, p := range problems {
		messages[i] = describePrerequisite(p)
	}
	return fails(v1alpha1.ConditionInfrastructureReady, prerequisiteReasons[problems[0].Cause], strings.Join(messages, ". "))
}

func describePrerequisite(p prerequisite.Problem) string {
	if p.Cause == prerequisite.AutoscalingMissing {
		return fmt.Sprintf("No pool is autoscaled yet: the API server has no kind %s in %s. Upgrade the Helm chart, or apply package/install/autoscaler.yaml", p.Kind.Kind, p.Kind.APIVersion)
	}
	name, config := p.Provider.Package(), p.Config.Kind+" "+strings.TrimPrefix(p.Config.Namespace+"/"+p.Config.Name, "/")
	secret := "Secret " + p.Secret.Namespace + "/" + p.Secret.Name
	switch p.Cause {
	case prerequisite.KindMissing:
		return fmt.Sprintf("%s is missing: the API server has no kind %s in %s. Set providers.%s.enabled to true in the Helm chart's values, or apply package/install/%s.yaml. "+
			"If it is installed, check that it is healthy and that a ManagedResourceActivationPolicy covers the kind", name, p.Kind.Kind, p.Kind.APIVersion, p.Provider.Name, name)
	case prerequisite.ConfigMissing:
		return fmt.Sprintf("%s has no credentials: %s of %s does not exist. Create it, or name another in the site's providerConfigRef", name, config, p.Provider.ConfigAPIVersion)
	case prerequisite.SecretMissing:
		return fmt.Sprintf("%s has no credentials: %s, which %s names, does not exist. Create it, and set its key %q to %s", name, secret, config, p.Secret.Key, p.Provider.Credentials)
	case prerequisite.KeyUnusable:
		return fmt.Sprintf("%s has no credentials: the key %q of %s, which %s names, is missing or malformed. Set it to %s", name, p.Secret.Key, secret, config, p.Provider.Credentials)
	default:
		return fmt.Sprintf("%s has not reconciled any of the cluster's resources in %.0f minutes. Check that its pod runs, and that its volume is bound if it has one", name, prerequisite.StartupTime.Minutes())
	}
}
