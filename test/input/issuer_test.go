package input_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

const (
	issuerField = "spec.kubernetes.serviceAccountIssuer"
	oldIssuer   = "https://10.0.64.126:6443"
)

func issuer(text string) string {
	return "kubernetes: {serviceAccountIssuer: " + strconv.Quote(text) + "}"
}

func apiServerFlags(flags string) string {
	return "{cluster: {apiServer: {extraArgs: {" + flags + "}}}}"
}

func TestTheIssuerIsKeptAsTyped(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		oldIssuer: oldIssuer, "HTTPS://Kube.Example.org/a%20b/": "HTTPS://Kube.Example.org/a%20b/", "https://[2001:db8::1]:6443": "https://[2001:db8::1]:6443",
		"kubernetes.default.svc": "kubernetes.default.svc", "true": "true", " " + oldIssuer + "\r\n": oldIssuer,
	} {
		got := request{spec: "{" + issuer(typed) + "}"}.preview(t)
		args := got.config(t, "control-plane-1").Get("cluster", "apiServer", "extraArgs")
		if issued, audience := args.Text("service-account-issuer"), args.Text("api-audiences"); issued != want || audience != want {
			t.Errorf("%q gives the issuer %q and the audience %q", typed, issued, audience)
		}
	}
}

func TestAnIssuerThatWouldNotReachTheTokensIsRefused(t *testing.T) {
	t.Parallel()
	for _, typed := range []string{"https://a,https://b", "https://a b", `"https://a"`, "https://$(POD_IP):6443", "10.0.64.126:6443", "https://[::1]:port", "https://é.example.org"} {
		checkRefusal(t, typed, request{spec: "{" + issuer(typed) + "}"}.preview(t), []string{issuerField}, "exactly as the cluster's tokens have it")
	}
	checkRefusal(t, "It is too long.", request{spec: "{" + issuer(strings.Repeat("a", 1025)) + "}"}.preview(t), []string{issuerField}, "1024")
}

func TestTheDefaultIssuerSpeltOutChangesNothing(t *testing.T) {
	t.Parallel()
	const name = "api: {internalHostname: kube.cluster.local}"
	without, with := request{spec: "{" + name + "}"}.preview(t), request{spec: "{" + name + ", " + issuer("https://kube.cluster.local:6443") + "}"}.preview(t).accepted(t)
	if with.effect() != without.effect() {
		t.Error("the resources differ")
	}
	if record := with.resource("pki").Annotation(v1alpha1.AnnotationClusterRecord); record == "" || strings.Contains(record, "serviceAccountIssuer") {
		t.Errorf("the record is %q", record)
	}
}

func TestPatchesAddToTheIssuer(t *testing.T) {
	t.Parallel()
	for flags, says := range map[string]string{
		`service-account-issuer: ["` + oldIssuer + `", "https://id.example.org"]`: "",
		`api-audiences: "vault,` + oldIssuer + `"`:                                "",
		`api-audiences: [vault, "` + oldIssuer + `"]`:                             "",
		`service-account-jwks-uri: "https://id.example.org/keys"`:                 "",
		`service-account-issuer: "https://id.example.org"`:                        "must start with " + issuerField,
		`service-account-issuer: ["https://id.example.org", "` + oldIssuer + `"]`: "must start with " + issuerField,
		`service-account-issuer: "` + oldIssuer + `,https://id.example.org"`:      "must start with " + issuerField,
		`service-account-issuer: {$patch: delete}`:                                "must start with " + issuerField,
		`service-account-issuer: ["` + oldIssuer + `", "` + oldIssuer + `"]`:      "list each issuer once",
		`api-audiences: vault`: "must include " + issuerField,
	} {
		got := patched{spec: issuer(oldIssuer), at: controlPlanes, patch: apiServerFlags(flags)}.request().preview(t)
		if says == "" {
			got.accepted(t)
		} else {
			checkRefusal(t, flags, got, []string{controlPlanes}, says)
		}
	}
	// Without the field, a new cluster takes its issuer from a patch, as it always could.
	patched{patch: apiServerFlags(`service-account-issuer: "https://id.example.org"`)}.request().preview(t).accepted(t)
}
