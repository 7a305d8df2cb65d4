package cases

import (
	"bytes"
	stdcmp "cmp"
	"fmt"
	"maps"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func withInputsDigest(v object.Value, digest *structpb.Value) object.Value {
	if v.Annotation(v1alpha1.AnnotationInputsDigest) == "" {
		return v
	}
	if v = v.With(digest, "metadata", "annotations", v1alpha1.AnnotationInputsDigest); len(v.Keys("metadata", "annotations")) == 0 {
		return v.With(nil, "metadata", "annotations")
	}
	return v
}

// compareWithoutReuse makes every call a second time, without the annotations that let configs be reused.
func compareWithoutReuse(t *testing.T, w *world.World) *world.World {
	w.Run = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		observed := req.GetObserved().GetResources()
		stripped := maps.Clone(observed)
		for name, r := range observed {
			stripped[name] = &fnv1.Resource{Resource: withInputsDigest(object.Of(r.GetResource()), nil).Struct()}
		}
		got := w.Composer.Run(req)
		want := w.Composer.Run(&fnv1.RunFunctionRequest{
			Meta: req.GetMeta(), Input: req.GetInput(), RequiredResources: req.GetRequiredResources(),
			Observed: &fnv1.State{Composite: req.GetObserved().GetComposite(), Resources: stripped},
		})
		for name, r := range got.GetDesired().GetResources() {
			v, was, fresh := object.Of(r.GetResource()), object.Of(observed[name].GetResource()), want.GetDesired().GetResources()[name]
			// A new install task has an SSH key, whose encoding has random bytes. It has no machine config.
			if isNewTask := strings.HasSuffix(name, "-task") && !was.Exists(); isNewTask && strings.HasPrefix(name, "step-install-") && fresh != nil {
				fresh.Resource = r.GetResource()
			}
			isHeld := was.Get("data").Exists() && v.Get("data").Struct() == was.Get("data").Struct()
			// A Secret that is held keeps the annotation that it has.
			if digest := v.Annotation(v1alpha1.AnnotationInputsDigest); isHeld && digest != "" && fresh != nil {
				fresh.Resource = object.Of(fresh.GetResource()).With(structpb.NewStringValue(digest), "metadata", "annotations", v1alpha1.AnnotationInputsDigest).Struct()
			}
		}
		// Until then each call issues client certificates, whose keys are random.
		hasClients := observed["kubeconfig"] != nil && observed["talosconfig"] != nil
		if hasClients && !bytes.Equal(wire(t, want), wire(t, got)) {
			t.Fatalf("reuse changes the response (-without, +with):\n%s", cmp.Diff(want, got, protocmp.Transform()))
		}
		return got
	}
	return w
}

func TestExamplesAreTheSameWithoutReuse(t *testing.T) {
	eachExample(t, func(t *testing.T, example string) {
		w := compareWithoutReuse(t, world.Example(t, example)).Ready()
		for name, v := range w.Objects(v1alpha1.ComponentMachineConfig) {
			if v.Annotation(v1alpha1.AnnotationInputsDigest) == "" {
				t.Errorf("%s can never be reused", name)
			}
		}
		for _, v := range preview(t, w) {
			if v.Annotation(v1alpha1.AnnotationInputsDigest) != "" {
				t.Errorf("%s has a digest in a preview", v.Name())
			}
		}
	})
}

func TestEditsAreTheSameWithoutReuse(t *testing.T) {
	type edit func(*world.World)
	spec := func(yaml string) edit { return func(w *world.World) { w.Edit(yaml) } }
	general := func(yaml string) edit { return func(w *world.World) { w.EditPool("general", yaml) } }
	input := func(yaml string) edit { return func(w *world.World) { w.Input = world.Parse(t, yaml)[0] } }
	patchSecret := func(patch string) edit {
		return func(w *world.World) {
			w.Put(world.Parse(t, fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: p, namespace: team-a}, stringData: {k: %q}}", patch))[0])
		}
	}
	eachConfig := func(change func(object.Value) object.Value) edit {
		return func(w *world.World) {
			for _, v := range w.Objects(v1alpha1.ComponentMachineConfig) {
				w.Put(change(v))
			}
		}
	}
	const fromSecret = `{patches: [{secretKeyRef: {name: p, key: k}}]}`
	const trustd = `{inline: {apiVersion: v1alpha1, kind: NetworkRuleConfig, name: trustd, portSelector: {ports: [50001], protocol: tcp}, ingress: [%s]}}`
	const volume = `{patches: [{inline: {apiVersion: v1alpha1, kind: UserVolumeConfig, name: data, provisioning: {diskSelector: {match: system_disk}, minSize: 1GiB}, filesystem: {type: %s}}}]}`
	admitPresentNodes := func(w *world.World) {
		subnets := ""
		for _, n := range w.Status().Nodes {
			subnets += "{subnet: " + n.PrivateIP + "/32},"
		}
		w.Edit(fmt.Sprintf("{controlPlane: {patches: ["+trustd+"]}}", subnets))
	}

	// Each edit is followed until the cluster rests. The last is refused if refusal is set, and warned of if warning is.
	cases := map[string]struct {
		example          string
		edits            []edit
		refusal, warning string
	}{
		"Versions":    {edits: []edit{spec(`{kubernetes: {version: v1.35.2}}`)}},
		"Addons":      {example: "hcloud-robot", edits: []edit{spec(`{addons: {cloudController: {enabled: true}}, api: {hostname: kube.example.org}}`)}},
		"Pool":        {edits: []edit{general(`{nodeLabels: {a: b}, nodeAnnotations: {c: d}, taints: [{key: e, effect: NoSchedule}]}`), general(`{machineType: cx43, diskEncryption: false}`)}},
		"LostServer":  {example: "gcp", edits: []edit{func(w *world.World) { w.Destroy(w.Nodes("control-plane")[0]); w.Poll() }}},
		"Dedicated":   {example: "hcloud-robot", edits: []edit{spec(`{patches: [{inline: {machine: {sysctls: {a.b: "1"}}}}]}`)}},
		"NoWorkers":   {edits: []edit{general(`{count: 0}`), func(w *world.World) { w.EditPool("arm", `{count: 0}`) }}, warning: "[no-workers]"},
		"PatchSecret": {edits: []edit{spec(fromSecret), patchSecret(`machine: {install: {image: "example.org/a:v1.13.9"}}`), patchSecret(`machine: {install: {image: "example.org/b:v1.13.9"}}`)}},
		"BadSecret":   {edits: []edit{patchSecret(`machine: {env: {A: b}}`), spec(fromSecret), patchSecret(`machine: [`)}, refusal: "no valid Talos patch"},
		"UnusedPatch": {
			edits: []edit{spec(`{patches: [{inline: {debug: true}}]}`), func(w *world.World) {
				appendPool(t, w, `{name: idle, count: 0, machineType: cx33, zones: [fsn1], patches: [{inline: {nonsense: 1}}]}`)
			}},
			refusal: "no valid Talos patch",
		},
		"MovedWarning": {
			edits:   []edit{general(`{patches: [{inline: {machine: {kernel: {modules: [{name: zfs}]}}}}]}`), spec(`{patches: [{inline: {debug: true}}]}`)},
			warning: "spec.pools[0].patches[0]: one of machine.kernel.modules",
		},
		"ControlPlanesPatch": {edits: []edit{spec(`{controlPlane: {patches: [{inline: {machine: {features: {kubePrism: {port: 7446}}}}}]}}`)}, refusal: "[kubeprism]"},
		"FirewallAndNewNode": {edits: []edit{admitPresentNodes, general(`{count: 9}`)}, refusal: "[host-firewall]"},
		"Immutable":          {edits: []edit{spec(fmt.Sprintf(volume, "xfs")), spec(fmt.Sprintf(volume, "ext4"))}, refusal: "UserVolumeConfig data"},
		"NewLock": {
			edits:   []edit{spec(`{patches: [{inline: {machine: {nodeLabels: {a: b}}}}]}`), input(`{policy: {locked: [pools.nodeLabels]}}`)},
			refusal: "this patch changes the node's labels",
		},
		"EditedConfig": {edits: []edit{eachConfig(func(v object.Value) object.Value {
			return v.With(structpb.NewStringValue("ZGVidWc6IHRydWUK"), "data", v1alpha1.KeyConfig)
		})}},
		"ForgedDigest": {edits: []edit{eachConfig(func(v object.Value) object.Value {
			return withInputsDigest(v, structpb.NewStringValue("AAAA"+v.Annotation(v1alpha1.AnnotationInputsDigest)[4:]))
		})}},
		"Upgrade": {edits: []edit{func(w *world.World) { w.Composer.Build = "another" }}},
	}
	t.Parallel()
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := compareWithoutReuse(t, world.Running(t, stdcmp.Or(tc.example, "hcloud")))
			for i, apply := range tc.edits {
				if apply(w); i == len(tc.edits)-1 && tc.refusal != "" {
					w.Reconcile()
				} else {
					w.Settle()
				}
			}
			if got := w.Refusal(); !strings.Contains(got, tc.refusal) {
				t.Errorf("want a refusal with %q, got %q", tc.refusal, got)
			}
			if got := strings.Join(w.Status().Warnings, "\n"); !strings.Contains(got, tc.warning) {
				t.Errorf("want a warning with %q, got %q", tc.warning, got)
			}
		})
	}
}

func appendPool(t *testing.T, w *world.World, yaml string) {
	pools := &structpb.ListValue{}
	for _, pool := range append(w.XR.List("spec", "pools"), world.Parse(t, yaml)[0]) {
		pools.Values = append(pools.Values, structpb.NewStructValue(pool.Struct()))
	}
	w.XR = w.XR.With(structpb.NewListValue(pools), "spec", "pools")
}
