package scaleway_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
)

func TestAnImageNameStaysText(t *testing.T) {
	const name = `{{ a:b:c }}&public=true#"${x}/../`
	in := fixture.Input(t, change{Site: `{images: [{name: '` + name + `'}]}`})
	address := providertest.Value(t, fixture.Composed(in, "image-")[0].Object).Text("spec", "forProvider", "url")
	u, err := url.Parse(address)
	if err != nil || strings.ContainsAny(address, `{}"# `) || u.Path != "/instance/v1/zones/fr-par-1/images" {
		t.Fatalf("the URL is %s: %v", address, err)
	}
	if diff := cmp.Diff(url.Values{"name": {name}, "arch": {"x86_64"}, "public": {"false"}, "per_page": {"100"}}, u.Query()); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestOnlyANewServerWaitsForALookup(t *testing.T) {
	first := fixture.Input(t, change{Site: byName})
	plan, _ := fixture.Replan(t, first.Plan, providertest.Created(fixture.One(t, first, "server-general-1").Node), change{Site: byName})
	in := fixture.InputOf(plan)
	lookup := fixture.Composed(in, "image-")[0].Name
	in.Observed["server-general-1"] = providertest.Value(t, providertest.Parse(t, `spec: {initProvider: {image: fr-par-1/old}}`))
	if r := fixture.One(t, in, "server-general-1"); slices.Contains(r.Needs, lookup) || providertest.Value(t, r.Object).Text("spec", "initProvider", "image") != "fr-par-1/old" {
		t.Errorf("a running server needs %v, and is %v", r.Needs, r.Object)
	}
	if needs := fixture.One(t, in, "server-general-2").Needs; !slices.Contains(needs, lookup) {
		t.Errorf("a new server needs %v", needs)
	}
}
