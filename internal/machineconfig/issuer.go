package machineconfig

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	legacy "github.com/siderolabs/talos/pkg/machinery/config/types/v1alpha1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
)

// Talos sets both flags to the cluster's endpoint. A value in extraArgs takes its place, and a patch's takes the place of ours.
const issuerFlag, audiencesFlag = "service-account-issuer", "api-audiences"

func (g *generator) issuer(apiServer *legacy.APIServerConfig) {
	issuer := g.Cluster.Issuer
	if issuer == "" || issuer == g.Cluster.Endpoint {
		return
	}
	if apiServer.ExtraArgsConfig == nil {
		apiServer.ExtraArgsConfig = legacy.Args{}
	}
	apiServer.ExtraArgsConfig[issuerFlag] = legacy.NewArgValue(issuer, nil)
	apiServer.ExtraArgsConfig[audiencesFlag] = legacy.NewArgValue(issuer, nil)
}

// tokenClaims are those that an API server accepts. Its own tokens have the first issuer and every audience.
type tokenClaims struct{ issuers, audiences []string }

func tokenClaimsOf(cfg coreconfig.Provider) tokenClaims {
	args, endpoint := cfg.Cluster().APIServer().ExtraArgs(), []string{cfg.Cluster().Endpoint().String()}
	claims := tokenClaims{issuers: endpoint, audiences: endpoint}
	if issuers, isSet := args[issuerFlag]; isSet {
		claims.issuers = issuers
	}
	// Only this flag is split at commas. Without a value, the API server takes the issuers.
	if audiences, isSet := args[audiencesFlag]; isSet {
		if claims.audiences = strings.FieldsFunc(strings.Join(audiences, ","), func(c rune) bool { return c == ',' }); len(claims.audiences) == 0 {
			claims.audiences = claims.issuers
		}
	}
	return claims
}

// changedIssuer keeps patches from spec.kubernetes.serviceAccountIssuer. They may add issuers and audiences.
func changedIssuer(s *subject) []string {
	if s.cfg == s.base || !s.isControlPlane() {
		return nil
	}
	const setting = "spec.kubernetes.serviceAccountIssuer"
	claims, issuer := tokenClaimsOf(s.cfg), s.Cluster.Issuer
	distinct := slices.Compact(slices.Sorted(slices.Values(claims.issuers)))
	if len(distinct) == 0 || distinct[0] == "" || len(distinct) < len(claims.issuers) {
		return []string{"the API server does not start with an empty or a repeated " + issuerFlag + "; list each issuer once"}
	}
	if issuer == "" {
		return nil
	}
	return slices.Concat(
		when(claims.issuers[0] != issuer, "a patch replaces the API server's "+issuerFlag+" flag, which must start with "+setting+"; remove it from the patch, or write a list with that issuer first"),
		when(!slices.Contains(claims.audiences, issuer), "a patch replaces the API server's "+audiencesFlag+" flag, which must include "+setting+"; remove it from the patch, or add that issuer after a comma"))
}

// refuseRejectedTokens compares a control plane's config with the one that was accepted last, and refuses it if
// no token that works now would work then. It guards the clusters whose issuer is the default, or a patch's.
// Anything short of that is a step of a deliberate change, or its revert.
func (r *renderer) refuseRejectedTokens(n *membership.Node, made built) *field.Error {
	if !n.IsControlPlane() || !r.Plan.Record.Ready || len(made.missing) > 0 {
		return nil
	}
	stored := r.Observed.Objects[secretName(n)].Data(v1alpha1.KeyConfig)
	hasFlags := func(data []byte) bool {
		return bytes.Contains(data, []byte(issuerFlag)) || bytes.Contains(data, []byte(audiencesFlag))
	}
	if made.parsed == nil || bytes.Equal(stored, made.data) || (!hasFlags(stored) && !hasFlags(made.data)) {
		return nil
	}
	before := loadStored(stored)
	if before == nil || valueOf(valueOf(before.RawV1Alpha1().ClusterConfig).ControlPlane).Endpoint == nil {
		return nil
	}
	was, is := tokenClaimsOf(before), tokenClaimsOf(made.parsed)
	overlap := func(a, b []string) bool {
		return slices.ContainsFunc(a, func(value string) bool { return slices.Contains(b, value) })
	}
	var flag string
	switch {
	case !overlap(was.issuers, is.issuers):
		flag = issuerFlag
	case !overlap(was.audiences, is.audiences):
		flag = audiencesFlag
	default:
		return nil
	}
	return field.Forbidden(n.Pool.Path, fmt.Sprintf("the patches change the API server's %s flag, so that it would reject the token of every running pod; "+
		"set them back, or list the present value beside the new one until the tokens have been renewed. Without a patch, it is %s [token-issuer]", flag, r.Plan.Cluster.Issuer()))
}
