package importer

import (
	"net/url"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

// Talos gives both of these flags of the API server the endpoint, unless extraArgs has them.
const (
	issuerFlag    = "cluster.apiServer.extraArgs.service-account-issuer"
	audiencesFlag = "cluster.apiServer.extraArgs.api-audiences"
)

// issuers are those whose tokens the API server accepts. It issues with the first.
func (c *config) issuers() []string {
	if issuers := texts(c.at(issuerFlag)); len(issuers) > 0 {
		return issuers
	}
	return []string{c.endpoint().String()}
}

func (c *config) audiences() []string {
	if c.at(audiencesFlag) == nil {
		return []string{c.endpoint().String()}
	}
	if audiences := flagItems(c.at(audiencesFlag)); len(audiences) > 0 {
		return audiences
	}
	return c.issuers()
}

func (c *config) unusableIssuer() []string {
	path, issuer := issuerFlag, c.issuers()[0]
	if isEmpty(c.at(issuerFlag)) {
		path = "cluster.controlPlane.endpoint"
	}
	u, err := url.Parse(issuer)
	return when(!cluster.IsIssuer(issuer) || (err == nil && u.User != nil),
		path+": it is the issuer of tokens, which must be a URL or a name in ASCII, without a user, spaces, commas, quotes or $; give the cluster such an issuer first")
}

// keepTokenFlags patches in what serviceAccountIssuer does not say: further issuers, and other audiences.
func (c *converter) keepTokenFlags() {
	issuers, audiences := c.old.issuers(), c.old.audiences()
	if len(issuers) > 1 {
		c.patch(controlPlanes, setting{path: strings.Split(issuerFlag, "."), value: textsNode(issuers)})
	}
	if !slices.Contains(audiences, issuers[0]) {
		audiences = append(audiences, issuers[0])
		c.note("The new API servers also have the issuer as an audience of tokens, after those of the old ones.")
	}
	if len(audiences) > 1 {
		c.patch(controlPlanes, setting{path: strings.Split(audiencesFlag, "."), value: textNode(strings.Join(audiences, ","))})
	}
}
