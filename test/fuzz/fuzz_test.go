package fuzz_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// seed adds junk at random places, so that a plain test run covers much.
func seed(f *testing.F, count int) []scene {
	f.Helper()
	rng := rand.New(rand.NewPCG(1, 0))
	for i := range count {
		f.Add(uint16(i), uint16(rng.Uint32()), uint16(rng.Uint32()), junk[rng.IntN(len(junk))])
	}
	return scenes(f)
}

// Without this, the others would pass by refusing everything.
func TestScenesAreSound(t *testing.T) {
	for _, s := range scenes(t) {
		if fatal := s.check(t, "no damage"); fatal != "" {
			t.Error(fatal)
		}
	}
}

// FuzzSpec damages the cluster's own spec, or gives it another example's.
func FuzzSpec(f *testing.F) {
	all := seed(f, 100)
	var others []object.Value
	for _, name := range world.Examples(f) {
		others = append(others, world.Parse(f, world.File(f, name))[0])
	}
	f.Fuzz(func(t *testing.T, n, which, at uint16, text string) {
		s := pick(all, n)
		spec := pick(slices.Concat(slices.Repeat([]object.Value{s.xr}, len(others)), others), which).Map("spec")
		what := damage(spec, at, text)
		s.xr = s.xr.With(wire(spec), "spec")
		s.check(t, what)
		// A new cluster gets further with a spec that a running one refuses.
		s.xr, s.observed = s.xr.With(nil, "metadata", "creationTimestamp"), nil
		s.check(t, what)
	})
}

func FuzzManifest(f *testing.F) {
	for _, name := range world.Examples(f) {
		f.Add([]byte(world.File(f, name)))
	}
	s := scenes(f)[0]
	f.Fuzz(func(t *testing.T, data []byte) {
		objects, _ := render.Read(bytes.NewReader(data))
		for _, v := range objects {
			edited := s
			edited.xr = s.xr.With(wire(v.Get("spec").Any()), "spec")
			edited.check(t, "the spec is replaced")
		}
	})
}

func FuzzPatch(f *testing.F) {
	const doc = "apiVersion: v1alpha1\nkind: "
	for i, text := range []string{
		"", "@file", "[]", "a: &a [*a]", "machine:", "machine: {$patch: delete}", "cluster: {network: {$patch: delete}}", "$patch: delete",
		"machine: {install: {$patch: delete}}", "machine: {kubelet: {$patch: delete}}", "cluster: {etcd: {$patch: delete}}", "cluster: {controlPlane: {endpoint: ''}}",
		"machine: {kubelet: {image: ':', extraArgs: {a: [b, c]}, extraConfig: {a: {b: [1]}}, extraMounts: [{}]}}",
		"machine: {kubelet: {extraConfig: {a: {1: .nan, b: 2001-01-01}}}}",
		"machine: {network: {interfaces: [null, {interface: eth0, vlans: [null], vip: {ip: 10.0.0.9}}]}}",
		"machine: {files: [null], pods: [{a: 1}], disks: [null], registries: {mirrors: {a: null}, config: {a: null}}}",
		"cluster: {apiServer: {admissionControl: [null, {name: PodSecurity, $patch: delete}]}}", "cluster: {inlineManifests: [{name: a, contents: '${a}'}]}",
		doc + "HostnameConfig\n$patch: delete", doc + "LinkConfig\nname: eth0\nmtu: 9000\nroutes: [{gateway: 10.0.0.1}]",
		doc + "UserVolumeConfig\nname: a\nprovisioning: {minSize: 1GB, diskSelector: {match: disk.size > 1u}}",
		doc + "VolumeConfig\nname: STATE\nencryption: {keys: [{slot: 1, static: {passphrase: a}}]}\n---\nmachine: {env: {A: b}}",
	} {
		f.Add(text, i%2 == 0)
	}
	s := scenes(f)[0]
	f.Fuzz(func(t *testing.T, text string, inSecret bool) {
		edited, patch := s, map[string]any{"inline": strings.ToValidUTF8(text, "?")}
		if inSecret {
			secret, _ := object.Build(map[string]any{"apiVersion": "v1", "kind": "Secret", "metadata": map[string]any{"name": "patch"}, "data": map[string]any{"patch.yaml": []byte(text)}})
			edited.secrets, patch = append(slices.Clone(s.secrets), object.Of(secret)), map[string]any{"secretKeyRef": map[string]any{"name": "patch"}}
		}
		edited.xr = s.xr.With(wire([]any{patch}), "spec", "patches")
		edited.check(t, "a patch")
	})
}

var gone = regexp.MustCompile(`(?i)"phase":` + encode(record.Gone) + `\b`)

// FuzzRecord damages a field of a cluster, node or step record, or all of one.
func FuzzRecord(f *testing.F) {
	all := seed(f, 200)
	f.Fuzz(func(t *testing.T, n, which, at uint16, text string) {
		s := pick(all, n)
		key := pick([]string{v1alpha1.AnnotationClusterRecord, v1alpha1.AnnotationClusterRecord, v1alpha1.AnnotationNodeRecord, v1alpha1.AnnotationStep}, n/2)
		name := pick(s.names(func(v object.Value) bool { return v.Annotation(key) != "" }), which)
		record, what := strings.ToValidUTF8(text, "?"), " = "+text
		if at%32 != 0 {
			value := parse(s.observed[name].Annotation(key))
			what = damage(value, at/32, text)
			record = encode(value)
		}
		// This is how the record says that a remove step has finished.
		if gone.MatchString(encode(parse(record))) {
			t.Skip()
		}
		s.with(name, structpb.NewStringValue(record), "metadata", "annotations", key).check(t, name+": "+key+what)
	})
}

// FuzzStatus damages what providers and controllers report.
func FuzzStatus(f *testing.F) {
	all := seed(f, 200)
	f.Fuzz(func(t *testing.T, n, which, at uint16, text string) {
		s := pick(all, n)
		name := pick(s.names(func(v object.Value) bool { return v.Get("status").Exists() }), which)
		status := s.observed[name].Map("status")
		what := damage(status, at, text)
		// A lookup's answer is JSON in a string.
		if response, ok := status["response"].(map[string]any); ok && n&2 == 0 {
			body := parse(s.observed[name].Text("status", "response", "body"))
			what += ", body" + damage(body, at, text)
			response["body"] = encode(body)
		}
		s.with(name, wire(status), "status").check(t, name+": status"+what)
	})
}

// FuzzTask damages the task of a running step, which the function reads as well as the step.
func FuzzTask(f *testing.F) {
	all := seed(f, 40)
	f.Fuzz(func(t *testing.T, n, whole, at uint16, text string) {
		s := pick(all, n)
		name := s.names(func(v object.Value) bool { return v.Data(task.SecretKey) != nil })[0]
		data, what := text, " = "+text
		if whole%8 != 0 {
			value := parse(string(s.observed[name].Data(task.SecretKey)))
			what = damage(value, at, text)
			data = encode(value)
		}
		if read, err := task.Decode([]byte(data)); err == nil {
			again, _ := json.Marshal(read)
			reread, err := task.Decode(again)
			if diff := cmp.Diff(read, reread, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(task.Task{}, "Objects")); err != nil || diff != "" {
				t.Errorf("task%s does not read back: %v\n%s", what, err, diff)
			}
		}
		// The function reads the task when it creates the Job.
		s = s.with(name, wire([]byte(data)), "data", task.SecretKey)
		delete(s.observed, strings.TrimSuffix(name, "-task"))
		s.check(t, "task"+what)
	})
}

func TestDamagedPhaseRemovesNoNode(t *testing.T) {
	s := scenes(t)[0]
	for _, phase := range []string{"71", "600"} {
		record := strings.ReplaceAll(s.observed["pki"].Annotation(v1alpha1.AnnotationClusterRecord), `"phase":`+encode(record.Joined), `"phase":`+phase)
		if s.with("pki", structpb.NewStringValue(record), "metadata", "annotations", v1alpha1.AnnotationClusterRecord).check(t, "phase "+phase) == "" {
			t.Errorf("a record with the phase %s is used", phase)
		}
	}
}
