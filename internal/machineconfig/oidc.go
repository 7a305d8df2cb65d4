package machineconfig

import (
	"maps"
	"slices"

	legacy "github.com/siderolabs/talos/pkg/machinery/config/types/v1alpha1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
)

// oidcFlags are the API server's. There are none without a provider.
func oidcFlags(o *cluster.OIDC) map[string]string {
	if o == nil {
		return nil
	}
	return map[string]string{
		"oidc-issuer-url": o.IssuerURL, "oidc-client-id": o.ClientID,
		"oidc-username-claim": o.UsernameClaim, "oidc-username-prefix": naming.OIDCPrefix,
		"oidc-groups-claim": o.GroupsClaim, "oidc-groups-prefix": naming.OIDCPrefix,
	}
}

func (g *generator) oidc(apiServer *legacy.APIServerConfig) {
	for flag, value := range oidcFlags(g.Cluster.OIDC) {
		if apiServer.ExtraArgsConfig == nil {
			apiServer.ExtraArgsConfig = legacy.Args{}
		}
		apiServer.ExtraArgsConfig[flag] = legacy.NewArgValue(value, nil)
	}
}

// changedAuthentication keeps patches from the flags of spec.access.oidc. They may add others, such as oidc-ca-file.
func changedAuthentication(s *subject) []string {
	if s.Cluster.OIDC == nil || !s.isControlPlane() {
		return nil
	}
	wanted, args := oidcFlags(s.Cluster.OIDC), s.cfg.Cluster().APIServer().ExtraArgs()
	_, hasFile := args["authentication-config"]
	problems := when(hasFile, "the API server does not start with both its authentication-config flag and spec.access.oidc; remove one of them")
	for _, flag := range slices.Sorted(maps.Keys(wanted)) {
		problems = append(problems, when(!slices.Equal(args[flag], []string{wanted[flag]}),
			"spec.access.oidc sets the API server's "+flag+" flag; remove it from the patch, or remove spec.access.oidc")...)
	}
	return problems
}
