package cluster

import (
	"cmp"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

const (
	maxAdminGroups = 100
	maxOIDCText    = 512
)

// OIDC is the provider that people sign in through.
type OIDC struct {
	IssuerURL, ClientID, UsernameClaim, GroupsClaim string
}

// admins validates spec.access and spec.pki.
func (b *builder) admins() {
	c := b.cluster
	b.generation(SpecPath("access", "generation"), c.Spec.Access.Generation)
	b.generation(SpecPath("pki", "generation"), c.Spec.PKI.Generation)
	if asked, newest := c.Spec.Access.Generation, b.previous.Access.Kubeconfigs.Newest; asked < newest {
		b.Warn("spec.access.generation is %d, and has been %d. Lowering it brings no kubeconfig back; set it to %d, or higher to revoke the present one", asked, newest, newest)
	}
	if given := c.Spec.Access.OIDC; given != nil {
		b.oidc(SpecPath("access", "oidc"), given)
	}
}

func (b *builder) generation(path *field.Path, generation int64) {
	if generation < 0 {
		b.Refuse(field.Invalid(path, generation, "use 0 or a higher number"))
	}
}

func (b *builder) oidc(path *field.Path, given *v1alpha1.OIDC) {
	c := b.cluster
	c.OIDC = &OIDC{
		IssuerURL:     b.issuerURL(path.Child("issuerURL"), given.IssuerURL),
		ClientID:      b.flagValue(path.Child("clientID"), string(given.ClientID)),
		UsernameClaim: cmp.Or(b.flagValue(path.Child("usernameClaim"), given.UsernameClaim), "sub"),
		GroupsClaim:   cmp.Or(b.flagValue(path.Child("groupsClaim"), given.GroupsClaim), "groups"),
	}
	if c.OIDC.ClientID == "" {
		b.Refuse(field.Required(path.Child("clientID"), "give the id of the client that the provider issues the tokens for"))
	}
	if !b.atMost(path.Child("adminGroups"), len(given.AdminGroups), maxAdminGroups, "groups") {
		return
	}
	for i, group := range given.AdminGroups {
		if group == "" || group != strings.TrimSpace(group) || len(group) > maxOIDCText || strings.ContainsFunc(group, unicode.IsControl) {
			b.Refuse(field.Invalid(path.Child("adminGroups").Index(i), group, "use a group's name exactly as the tokens have it, with no space around it"))
		}
	}
	c.OIDCAdminGroups = slices.Compact(slices.Sorted(slices.Values(given.AdminGroups)))
}

// issuerURL refuses what kube-apiserver would not start with.
func (b *builder) issuerURL(path *field.Path, text string) string {
	text = strings.TrimSpace(text)
	switch u, err := url.Parse(text); {
	case text == "":
		b.Refuse(field.Required(path, "give the provider's https URL, exactly as the iss claim of its tokens has it"))
	case err != nil || u.Scheme != "https" || u.Hostname() == "" || u.User != nil || strings.ContainsAny(text, "?#") || !isFlagValue(text):
		b.Refuse(field.Invalid(path, field.OmitValueType{}, "use an https URL without credentials, a query or a fragment"))
	case text == "https://"+net.JoinHostPort(b.cluster.API.InternalHostname, strconv.Itoa(KubernetesPort)):
		b.Refuse(field.Invalid(path, text, "this is the issuer of the cluster's own service account tokens; use the provider's URL"))
	}
	return text
}

func (b *builder) flagValue(path *field.Path, text string) string {
	if text = strings.TrimSpace(text); !isFlagValue(text) {
		b.Refuse(field.Invalid(path, text, "use at most "+strconv.Itoa(maxOIDCText)+" characters, without white space or $"))
	}
	return text
}

// isFlagValue reports whether a text reaches the API server as it is. The kubelet expands $(NAME) and $$ in a pod's command.
func isFlagValue(text string) bool {
	return len(text) <= maxOIDCText && !strings.ContainsFunc(text, func(r rune) bool { return r == '$' || unicode.IsSpace(r) || !unicode.IsPrint(r) })
}
