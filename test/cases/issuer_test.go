package cases

import (
	"strings"
	"testing"
)

func withIssuer(value string) string { return "kubernetes: {serviceAccountIssuer: " + value + "}" }

func withAPIServerFlags(flags string) string {
	return patches("{cluster: {apiServer: {extraArgs: {" + flags + "}}}}")
}

func TestTheIssuerIsFixedAtCreation(t *testing.T) {
	const issuer = `"https://10.0.64.126:6443"`
	w := small(t).Edit(withIssuer(issuer)).Ready()
	for _, other := range []string{"null", `"https://10.0.64.126:6443/"`} {
		refused(t, w.Edit(withIssuer(other)), "spec.kubernetes.serviceAccountIssuer", "set it back to "+issuer)
	}
	w.Talos.Log = nil
	same(t, "what the revert changes", nil, changes(w.Edit(withIssuer(issuer)).Ready()))
}

func TestTheIssuerCanBeSpeltOutLater(t *testing.T) {
	w := small(t).Edit("api: {internalHostname: kube.cluster.local}").Ready()
	const issuer = `"https://kube.cluster.local:6443"`
	refused(t, w.Edit(withIssuer(`"https://id.example.org"`)), "spec.kubernetes.serviceAccountIssuer", "set it back to "+issuer)
	w.Talos.Log = nil
	w.Edit(withIssuer(issuer)).Ready().Edit(withIssuer("null")).Ready()
	same(t, "what it changes", nil, changes(w))
}

func TestNoPatchRejectsTheTokensOfARunningCluster(t *testing.T) {
	w := small(t).Edit("api: {internalHostname: kube.cluster.local}").Ready()
	const old, next = "https://kube.cluster.local:6443", "https://id.example.org"
	issuers := func(list ...string) string { return `service-account-issuer: ["` + strings.Join(list, `", "`) + `"]` }
	refused(t, w.Edit(withAPIServerFlags(issuers(next))), "spec.controlPlane", "service-account-issuer flag", old, "[token-issuer]")
	refused(t, w.Edit(withAPIServerFlags("api-audiences: vault")), "spec.controlPlane", "api-audiences flag")

	// A deliberate change accepts both for a while, and can be taken back until it is complete.
	w.Edit(withAPIServerFlags(issuers(next, old))).Ready().Edit(noPatches).Ready()
	w.Edit(withAPIServerFlags(issuers(next, old))).Ready().Edit(withAPIServerFlags(issuers(next))).Ready()
	same(t, "the issuers", []string{next}, load(t, w.Talos.Node(cp1).Config).Cluster().APIServer().ExtraArgs()["service-account-issuer"])
	refused(t, w.Edit(noPatches), "spec.controlPlane", "service-account-issuer flag")
}
