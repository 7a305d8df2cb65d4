package cluster

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// IssuerPath is the issuer's key among a cluster's Immutables.
const IssuerPath = "kubernetes.serviceAccountIssuer"

const maxIssuerBytes = 1024

// issuerSyntax is printable ASCII without what would change on the way to a token: the API
// server reads its audiences as CSV, and the kubelet expands $ in a pod's command.
var issuerSyntax = regexp.MustCompile(`^[!#%-+\--~]+$`)

// Endpoint is the URL at which nodes find the Kubernetes API. Talos makes it the issuer and the audience of tokens.
func (a API) Endpoint() string {
	return "https://" + net.JoinHostPort(a.InternalHostname, strconv.Itoa(KubernetesPort))
}

// Issuer is the issuer and the audience of service account tokens, before patches.
func (c *Cluster) Issuer() string { return cmp.Or(c.ServiceAccountIssuer, c.API.Endpoint()) }

// issuerAddress is the IP address in the spec's issuer, if it has one. In an adopted cluster that is the old endpoint.
func (c *Cluster) issuerAddress() netip.Addr {
	u, err := url.Parse(c.ServiceAccountIssuer)
	if err != nil {
		return netip.Addr{}
	}
	addr, _ := netip.ParseAddr(u.Hostname())
	return addr
}

// issuer keeps the text as it is typed, because tokens are compared with it byte by byte.
func (b *builder) issuer() {
	c, path := b.cluster, SpecPath("kubernetes", "serviceAccountIssuer")
	given := strings.TrimSpace(c.Spec.Kubernetes.ServiceAccountIssuer)
	if !b.atMost(path, len(given), maxIssuerBytes, "characters") {
		return
	}
	if given != "" && !IsIssuer(given) {
		b.Refuse(field.Invalid(path, given, "use one issuer exactly as the cluster's tokens have it, such as https://10.0.0.2:6443: a valid URL or a name, in ASCII and without spaces, commas, quotes or $"))
		return
	}
	c.ServiceAccountIssuer = given

	// The record has no entry for the default, and so stays as it was before there was such a field.
	issuer := c.Issuer()
	if issuer != c.API.Endpoint() {
		c.Immutables[IssuerPath] = issuer
	}
	was, isRecorded := b.previous.Immutables[IssuerPath]
	if hostname, exists := b.previous.Immutables["api.internalHostname"]; !isRecorded && exists && given != "" {
		was = API{InternalHostname: hostname}.Endpoint()
	}
	if was != "" && was != issuer {
		b.Refuse(FixedAtCreation(path, given, was, "create another cluster"))
	}
}

// IsIssuer reports whether text can be spec.kubernetes.serviceAccountIssuer.
func IsIssuer(text string) bool {
	_, err := url.Parse(text)
	// The API server takes any name, but one with a colon must be a URL.
	return issuerSyntax.MatchString(text) && (err == nil || !strings.Contains(text, ":"))
}
