package cases

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/prerequisite"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const hetznerConfig = `{metadata: {name: default}, spec: {credentials: {source: Secret, secretRef: {namespace: crossplane-system, name: hcloud, key: credentials}}}}`

// An apiServer answers a world's requirements for schemas and ProviderConfigs, as Crossplane 2.4 does.
type apiServer struct {
	// lacks is a part of each <apiVersion>/<kind> that is not served.
	lacks string

	// config is the answer to any lookup of a ProviderConfig.
	config object.Value

	// rendering answers that nothing is served, as `crossplane render` does.
	rendering bool

	// staleSchemas is a part of each apiVersion whose schemas Crossplane misses, though it is served.
	staleSchemas string

	// asked counts the last response's requirements of these sorts, and definitionsAsked all lookups of a CRD.
	asked, definitionsAsked int
}

func (a *apiServer) hasSchema(s *fnv1.SchemaSelector) bool {
	return a.serves(s.GetApiVersion(), s.GetKind()) && (a.staleSchemas == "" || !strings.Contains(s.GetApiVersion(), a.staleSchemas))
}

// definition answers the lookup of a CRD by its name. It knows the kinds whose schemas were asked for.
func (a *apiServer) definition(t *testing.T, name string, schemas map[string]*fnv1.SchemaSelector) *fnv1.Resources {
	t.Helper()
	for _, s := range schemas {
		group, version, _ := strings.Cut(s.GetApiVersion(), "/")
		kind := strings.ToLower(s.GetKind())
		if (name == kind+"s."+group || name == kind+"es."+group) && a.serves(s.GetApiVersion(), s.GetKind()) {
			crd := world.Parse(t, fmt.Sprintf("{metadata: {name: %s}, spec: {versions: [{name: %s, served: true}]}, status: {conditions: [{type: Established, status: 'True'}]}}", name, version))[0]
			return &fnv1.Resources{Items: []*fnv1.Resource{{Resource: crd.Struct()}}}
		}
	}
	return new(fnv1.Resources)
}

func (a *apiServer) serves(apiVersion, kind string) bool {
	return !a.rendering && (a.lacks == "" || !strings.Contains(apiVersion+"/"+kind, a.lacks))
}

// withAPIServer shows the world a lookup of a Secret in place of each such requirement, so that it takes the same rounds.
func withAPIServer(t *testing.T, w *world.World, lacks string) *apiServer {
	t.Helper()
	a, run := &apiServer{lacks: lacks, config: world.Parse(t, hetznerConfig)[0]}, w.Run
	schemas, configs, definitions := map[string]*fnv1.SchemaSelector{}, map[string]bool{}, map[string]string{}
	w.Run = func(given *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		req := proto.CloneOf(given)
		req.Meta.Capabilities, req.RequiredSchemas = append(req.Meta.Capabilities, fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS), map[string]*fnv1.Schema{}
		for key := range req.GetRequiredResources() {
			if s := schemas[key]; s != nil {
				if req.RequiredSchemas[key] = new(fnv1.Schema); a.hasSchema(s) {
					req.RequiredSchemas[key].OpenapiV3 = new(structpb.Struct)
				}
			} else if name := definitions[key]; name != "" {
				req.RequiredResources[key] = a.definition(t, name, schemas)
			} else if configs[key] && a.config.Exists() {
				req.RequiredResources[key] = &fnv1.Resources{Items: []*fnv1.Resource{{Resource: a.config.Struct()}}}
			}
		}
		rsp := run(req)
		requirements := rsp.GetRequirements()
		nothing := &fnv1.ResourceSelector{ApiVersion: "v1", Kind: "Secret", Namespace: new(w.Namespace()), Match: &fnv1.ResourceSelector_MatchName{MatchName: "nothing"}}
		a.asked = len(requirements.GetSchemas())
		for key, s := range requirements.GetResources() {
			if !a.rendering && !a.serves(s.GetApiVersion(), s.GetKind()) {
				t.Fatalf("Crossplane fails on the lookup %s", key)
			}
			if s.GetKind() == "CustomResourceDefinition" {
				definitions[key], requirements.Resources[key] = s.GetMatchName(), nothing
				a.asked++
				a.definitionsAsked++
			}
			if strings.HasSuffix(s.GetKind(), "ProviderConfig") && s.GetMatchName() != "" {
				configs[key], requirements.Resources[key] = true, nothing
				a.asked++
			}
		}
		for key, s := range requirements.GetSchemas() {
			schemas[key], requirements.Resources[key] = s, nothing
		}
		return rsp
	}
	return a
}

func composedKinds(w *world.World) []string {
	var kinds []string
	for _, r := range w.Response.GetDesired().GetResources() {
		kinds = append(kinds, provider.KindOf(object.Of(r.GetResource())).String())
	}
	return kinds
}

func wantInfrastructure(t *testing.T, w *world.World, reason string, parts ...string) {
	t.Helper()
	c := w.Condition(v1alpha1.ConditionInfrastructureReady)
	same(t, "the reason", reason, c.Reason)
	contains(t, "the message", c.Message, parts...)
}

func TestAMissingProviderIsNamed(t *testing.T) {
	type args struct{ example, lacks string }
	type want struct {
		message     []string
		nothingMade bool
	}
	cases := map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Hetzner": {
			"Without its cloud's provider, a cluster makes not even its keys.",
			args{example: "hcloud", lacks: "hetzner."},
			want{[]string{"provider-hetzner is missing", "providers.hetzner.enabled", "package/install/provider-hetzner.yaml"}, true},
		},
		"All": {
			"Every provider is named at once.",
			args{example: "multi-cloud", lacks: ".m."},
			want{[]string{"provider-hetzner is", "provider-scaleway is", "provider-gcp is", "provider-http is"}, true},
		},
		"HTTP": {"Robot needs provider-http.", args{example: "hcloud-robot", lacks: "http.m."}, want{message: []string{"provider-http is missing"}}},
		"Helm": {"Cilium needs provider-helm.", args{example: "production", lacks: "helm.m."}, want{message: []string{"provider-helm is missing"}}},
		"InactiveKind": {
			"An activation policy may leave out a single kind.",
			args{example: "hcloud", lacks: "/LoadBalancerTarget"},
			want{message: []string{"no kind LoadBalancerTarget", "ManagedResourceActivationPolicy"}},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			t.Log(tc.reason)
			w := world.Example(t, tc.args.example)
			api := withAPIServer(t, w, tc.args.lacks)
			w.Until(func() bool {
				if kinds := composedKinds(w); slices.ContainsFunc(kinds, func(k string) bool { return strings.Contains(k, api.lacks) }) {
					t.Fatalf("Crossplane fails on one of %v", kinds)
				}
				return false
			})
			wantInfrastructure(t, w, "MissingProvider", tc.want.message...)
			same(t, "nothing is made", tc.want.nothingMade, w.Writes == 0)

			api.lacks = ""
			w.Ready().Reconcile()
			same(t, "what a settled cluster asks of its providers", 0, api.asked)
		})
	}
}

func TestAMissingProviderHarmsNoRunningCluster(t *testing.T) {
	w := running(t)
	withAPIServer(t, w, "helm.m.")
	servers := serverIDs(w)
	w.Edit("addons: {charts: [{name: podinfo, repository: 'https://charts.example.org', version: 1.0.0}]}").EditPool("general", "count: 4").Settle()
	wantInfrastructure(t, w, "MissingProvider", "provider-helm is missing")
	same(t, "Ready", true, w.Condition("Ready").Ok)
	same(t, "the nodes that have joined", "7/7", w.Status().ReadyNodes)
	for name, id := range servers {
		same(t, "the server of "+name, id, serverIDs(w)[name])
	}
}

// Crossplane can go on missing the schemas of the last CRDs that were installed.
func TestAStaleSchemaDelaysNoCluster(t *testing.T) {
	for _, example := range []string{"production", "multi-cloud"} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			w := world.Example(t, example)
			withAPIServer(t, w, "").staleSchemas = ".m."
			w.Until(func() bool {
				if c := w.Condition(v1alpha1.ConditionInfrastructureReady); strings.Contains(c.Reason, "Provider") {
					t.Fatalf("every provider is installed, got %+v", c)
				}
				return false
			}).Ready()

			servers, bundles := serverIDs(w), w.Bundles
			w.Forget()
			w.Ready()
			same(t, "the servers, once the lost references are found again", servers, serverIDs(w))
			same(t, "keys generated", bundles, w.Bundles)
		})
	}
}

// The first such lookup makes Crossplane keep a second copy of every CRD in memory.
func TestNoDefinitionIsLookedUpWhileTheSchemasAreThere(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "production")
	api := withAPIServer(t, w, "")
	w.Ready()
	same(t, "lookups of a CRD", 0, api.definitionsAsked)
}

func TestAMissingKindOfServerHarmsNothing(t *testing.T) {
	w := running(t)
	api := withAPIServer(t, w, "hetzner.")
	w.Ready()
	before, bundles := w.Writes, w.Bundles
	w.Forget()
	w.Reconcile()
	contains(t, "the Fatal result", w.Fatal(), "provider-hetzner is missing")
	same(t, "writes", before, w.Writes)
	same(t, "keys generated", bundles, w.Bundles)

	api.lacks = ""
	w.Ready()
}

func TestACallerWithoutSchemasGetsEverything(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud")
	withAPIServer(t, w, "").rendering = true
	w.Until(func() bool {
		if c := w.Condition(v1alpha1.ConditionInfrastructureReady); strings.Contains(c.Reason, "Provider") {
			t.Fatalf("nothing is known of the providers, got %+v", c)
		}
		return false
	}).Ready()
}

func TestMissingProviderCredentialsAreNamed(t *testing.T) {
	type args struct{ config, lacks, synced string }
	type want struct {
		reason  string
		message []string
	}
	const (
		noConfig = `connect failed: cannot resolve provider config: cannot get referenced ProviderConfig: ClusterProviderConfig.hetzner.m.crossplane.io "default" not found`
		noSecret = `connect failed: cannot extract credentials: cannot get credentials secret: Secret "hcloud" not found`
		noKey    = `connect failed: cannot unmarshal hetzner credentials as JSON: unexpected end of JSON input`
	)
	cases := map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Config": {"The ProviderConfig is looked up.", args{synced: noConfig}, want{"MissingProviderConfig", []string{"provider-hetzner", "ClusterProviderConfig default", "providerConfigRef"}}},
		"Kind":   {"A kind that is not served is never looked up.", args{lacks: "ProviderConfig", synced: noConfig}, want{"MissingProvider", []string{"no kind ClusterProviderConfig"}}},
		"Secret": {"The provider misses the Secret.", args{config: hetznerConfig, synced: noSecret}, want{"MissingProviderCredentials", []string{"Secret crossplane-system/hcloud", "does not exist", "token"}}},
		"Key":    {"The provider takes a missing key for an empty one.", args{config: hetznerConfig, synced: noKey}, want{"MissingProviderCredentials", []string{`key "credentials" of Secret crossplane-system/hcloud`}}},
		"Mended": {"The provider has not tried again yet.", args{config: hetznerConfig, synced: noConfig}, want{"ProviderError", []string{"not found"}}},
		"Other":  {"Any other error is shown as it is.", args{synced: "rate limit exceeded"}, want{"ProviderError", []string{"rate limit exceeded"}}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			t.Log(tc.reason)
			api := withAPIServer(t, w, tc.args.lacks)
			// With an API server it composes its TalosTeardown.
			w.Settle()
			if api.config = (object.Value{}); tc.args.config != "" {
				api.config = world.Parse(t, tc.args.config)[0]
			}
			network := object.Of(w.Request.GetObserved().GetResources()["network-eu"].GetResource())
			conditions := structOf(t, map[string]any{"conditions": []any{
				map[string]any{"type": "Ready", "status": "True"}, map[string]any{"type": "Synced", "status": "False", "message": tc.args.synced},
			}})
			w.Put(network.With(conditions.GetFields()["conditions"], "status", "conditions"))
			writes := w.Writes
			w.Reconcile()
			wantInfrastructure(t, w, tc.want.reason, tc.want.message...)
			same(t, "writes", writes, w.Writes)
		})
	}
}

func TestAProviderThatDoesNotRunIsNamed(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud")
	api := withAPIServer(t, w, "")
	for range 4 {
		w.Reconcile()
	}
	reconcile := func() {
		for _, r := range w.Request.GetObserved().GetResources() {
			w.Put(object.Of(r.GetResource()).With(text(world.Start.Format(time.RFC3339)), "metadata", "creationTimestamp"))
		}
		w.Reconcile()
	}
	reconcile()
	wantInfrastructure(t, w, "Creating")

	w.Wait(prerequisite.StartupTime)
	reconcile()
	wantInfrastructure(t, w, "ProviderNotRunning", "provider-hetzner", "its pod")

	api.config = object.Value{}
	reconcile()
	wantInfrastructure(t, w, "MissingProviderConfig", "ClusterProviderConfig default", "its pod")
}
