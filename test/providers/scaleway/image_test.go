package scaleway_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	fake "github.com/functiontaloscluster/function-talos-cluster/test/standin/scaleway"
)

func TestLookup(t *testing.T) {
	const newer = "55555555-5555-5555-5555-555555555555"
	type args struct {
		images []fake.Image
		key    string
	}
	type want struct{ Image, Problem string }
	cases := map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Newest": {
			reason: "Of two of one name, the newer is taken.",
			args:   args{images: []fake.Image{{Name: "mine"}, {Name: "mine", ID: newer}}},
			want:   want{Image: "fr-par-1/" + newer},
		},
		"NotANearMatch": {
			reason: "A longer name, a stranger's image, an unfinished one and another architecture's do not count.",
			args:   args{images: []fake.Image{{Name: "mine", ID: newer}, {Name: "mine-2"}, {Name: "mine", Public: true}, {Name: "mine", State: "creating"}, {Name: "mine", Arch: "arm64"}}},
			want:   want{Image: "fr-par-1/" + newer},
		},
		"Missing":  {reason: "The problem says what is missing.", want: want{Problem: "no available private image"}},
		"WrongKey": {reason: "The problem names the key.", args: args{key: "wrong"}, want: want{Problem: "401 to the secret_key"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			cloud, in := fake.New(), fixture.Input(t, change{Site: `{images: [{name: mine}]}`})
			for _, image := range tc.args.images {
				image.Zone = "fr-par-1"
				cloud.AddImage(image)
			}
			lookup := fixture.Composed(in, "image-")[0]
			request, reply := httptest.NewRequestWithContext(t.Context(), http.MethodGet, providertest.Value(t, lookup.Object).Text("spec", "forProvider", "url"), nil), httptest.NewRecorder()
			request.Header.Set("X-Auth-Token", fake.SecretKey+tc.args.key)
			cloud.ServeHTTP(reply, request)
			in.Observed[lookup.Name] = providertest.Value(t, map[string]any{"status": map[string]any{"response": map[string]any{"statusCode": reply.Code, "body": reply.Body.String()}}})

			var got want
			if lookup = fixture.One(t, in, lookup.Name); lookup.Ready {
				got.Image = providertest.Value(t, fixture.One(t, in, "server-general-1").Object).Text("spec", "initProvider", "image")
			}
			if got.Problem = lookup.Problem; tc.want.Problem != "" && strings.Contains(got.Problem, tc.want.Problem) {
				got.Problem = tc.want.Problem
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestALookupOutlastsAnOutage(t *testing.T) {
	w, failures := newWorld(t, change{Site: byName}), 8
	w.Hetzner.Serve(fake.APIPath+"v1/", http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		if failures > 0 {
			failures--
			reply.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		w.Scaleway.ServeHTTP(reply, r)
	}))
	w.Until(func() bool { return failures < 6 })
	if message := w.Condition("InfrastructureReady").Message; !strings.Contains(message, "503") || strings.Contains(message, "delete") {
		t.Errorf("during the outage the condition says: %s", message)
	}
	w.Settle().Ready()
}
