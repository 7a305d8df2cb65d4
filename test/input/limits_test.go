package input_test

import (
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// capped runs the test again, in a process that is killed at 512 MiB of data or 30
// seconds of processor time, and reports whether this is that process. Processor time
// does not depend on what else the machine does.
func capped(t *testing.T) bool {
	t.Helper()
	if os.Getenv("CAPPED") != "" {
		return true
	}
	caps := "ulimit -d 524288 && ulimit -t 30"
	if info, _ := debug.ReadBuildInfo(); runtime.GOOS != "linux" || slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		// The race detector maps terabytes, and other systems do not enforce the first cap.
		caps = "ulimit -t 600"
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-c", caps+` && exec "$@"`, "sh", os.Args[0], "-test.v", "-test.run", "^"+strings.ReplaceAll(t.Name(), "/", "$/^")+"$")
	// The cap is for the garbage collector's defaults, which the function is served with.
	cmd.Env = append(os.Environ(), "CAPPED=1", "GOMAXPROCS=2", "GOGC=100", "GOMEMLIMIT=off")
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()) {
		t.Errorf("under a cap on memory and time: %v\n%.3000s", err, out)
	}
	return false
}

// times joins n copies of a text, with each # the copy's number.
func times(n int, text, between string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(text, "#", fmt.Sprint(i+1))
	}
	return strings.Join(items, between)
}

func cidrs(n int) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf("100.%d.%d.0/24", i/256, i%256)
	}
	return "[" + strings.Join(items, ",") + "]"
}

func textPatch(text string) string { return inline(fmt.Sprintf("%q", text)) }

func TestLimits(t *testing.T) {
	const (
		pools = `{name: p#, count: 3, machineType: cx33, zones: [fsn1, nbg1, hel1]}`
		small = `{inline: {machine: {env: {A#: b}}}}`
	)
	var bomb, doubling strings.Builder
	bomb.WriteString("a0: &a0 [x]\n")
	for i := range 30 {
		fmt.Fprintf(&bomb, "a%d: &a%[1]d [%s]\n", i+1, times(9, fmt.Sprint("*a", i), ","))
		doubling.WriteString(".map(x, {x: x})")
	}
	gcp := func(n, count int, more string) string {
		return `pools: [` + times(n, fmt.Sprintf(`{name: p#, count: %d, machineType: e2-medium, zones: [europe-west1-b, europe-west1-c, europe-west1-d], %s}`, count, more), ",") + `]`
	}
	cases := map[string]struct {
		reason string
		args   request
		want   string
	}{
		"Billion":      {reason: "No node is planned.", args: request{spec: `{pools: [{name: a, count: 1000000000}]}`}, want: "from 0 to 500"},
		"BeyondInt64":  {reason: "It does not wrap around.", args: request{spec: `{pools: [{name: a, count: 1e19}]}`}, want: "whole number"},
		"Nodes":        {reason: "Control planes count.", args: request{example: "gcp", spec: "{" + gcp(1, 498, "") + "}"}, want: "501 nodes are too many"},
		"FullPools":    {reason: "Each pool is within the limit.", args: request{example: "gcp", spec: "{" + gcp(64, 500, "") + "}"}, want: "32003 nodes are too many"},
		"Pools":        {reason: "There are at most 64.", args: request{spec: `{pools: [` + times(65, pools, ",") + `]}`}, want: "65 pools are too many"},
		"Sites":        {reason: "There are at most 16.", args: request{spec: `{sites: [` + times(17, `{name: s#, provider: hcloud}`, ",") + `]}`}, want: "17 sites are too many"},
		"Values":       {reason: "No list is unbounded.", args: request{spec: `{rollout: {retire: [` + times(50000, `{node: n#}`, ",") + `]}}`}, want: "more than 25000 values"},
		"UnknownKeys":  {reason: "Nor is the number of errors.", args: request{spec: `{` + times(50000, `k#: 1`, ",") + `}`}, want: "more"},
		"Bytes":        {reason: "The API server would not store it.", args: request{spec: textPatch(strings.Repeat("#", 3<<20))}, want: "stay under 2048 KiB"},
		"Firewalls":    {reason: "Pools multiply ranges.", args: request{example: "gcp", spec: `{` + gcp(64, 1, "") + `, firewallRules: [` + times(4, `{name: r#, ports: [1], cidrs: `+cidrs(5000)+`}`, ",") + `]}`}, want: "entries"},
		"Taints":       {reason: "The sync step's task has each node's.", args: request{example: "gcp", spec: "{" + gcp(1, 400, "taints: ["+times(100, "{key: k#, effect: NoSchedule}", ",")+"]") + "}"}, want: "taints of all nodes"},
		"Labels":       {reason: "Each server repeats them.", args: request{example: "scaleway", spec: `{pools: [{name: a, count: 490, machineType: PRO2-XS, zones: [fr-par-1], cloudLabels: {a: ` + strings.Repeat("x", 1<<20) + `}}]}`}, want: "bytes are too many"},
		"ResponseSize": {reason: "Crossplane would drop the response.", args: request{example: "gcp", spec: "{" + gcp(1, 490, "gcp: {metadata: {a: "+strings.Repeat("x", 30<<10)+"}}") + "}"}, want: "over 4 MiB"},
		"DeepValues":   {reason: "Crossplane could not read the response.", args: request{spec: `{addons: {cni: {type: Cilium, values: ` + strings.Repeat("{a: ", 4000) + strings.Repeat("}", 4001) + `}}`}, want: "nested"},

		"PatchBytes":     {reason: "There are at most 256 KiB.", args: request{spec: textPatch(strings.Repeat("#", 256<<10+1))}, want: "larger than 256 KiB"},
		"SecretBytes":    {reason: "Those from Secrets count, each time.", args: request{spec: `{patches: [` + times(64, `{secretKeyRef: {name: s}}`, ",") + `]}`, secrets: secret("s", "patch.yaml", strings.Repeat("#", 200<<10))}, want: "larger than 256 KiB"},
		"Secrets":        {reason: "Crossplane fetches each.", args: request{example: "gcp", spec: "{" + gcp(64, 1, `patches: [{secretKeyRef: {name: `+strings.Join(strings.Fields("a b c d e f g h"), `#}}, {secretKeyRef: {name: `)+`#}}]`) + "}"}, want: "more than 500 Secrets"},
		"AliasBomb":      {reason: "It expands to 9^30 values.", args: request{spec: textPatch(bomb.String())}, want: "aliases expand"},
		"AliasLoop":      {reason: "It never ends.", args: request{spec: textPatch("machine: &a {env: *a}")}, want: "contains itself"},
		"DeepText":       {reason: "The stack is finite.", args: request{spec: textPatch("a: " + strings.Repeat("[", 200000))}, want: "nested"},
		"DeepObject":     {reason: "So it is for a patch written as an object.", args: request{spec: inline(strings.Repeat("{a: ", 4000) + strings.Repeat("}", 4000))}, want: "nested"},
		"EqualKeys":      {reason: "The decoder words an error for each pair.", args: request{spec: textPatch(times(40, "a#:\n"+strings.Repeat(" a: 1\n", 1000), ""))}, want: "twice"},
		"ManyKeys":       {reason: "The decoder compares each pair.", args: request{spec: textPatch("machine:\n env:\n" + times(20000, "  a#: b", "\n"))}, want: "more than 1000"},
		"ManyDocuments":  {reason: "So does machinery.", args: request{spec: textPatch(strings.Repeat("---\n", 60000))}, want: "more than 1000"},
		"CostlyCEL":      {reason: "Its type doubles thirty times.", args: request{spec: textPatch("apiVersion: v1alpha1\nkind: UserVolumeConfig\nname: a\nprovisioning: {minSize: 1GB, diskSelector: {match: '[1]" + doubling.String() + " == []'}}")}, want: "too costly"},
		"PatchesInAList": {reason: "There are at most 64.", args: request{spec: `{patches: [` + times(65, small, ",") + `]}`}, want: "65 patches"},
		"PatchWork":      {reason: "Each is applied to each config.", args: request{example: "gcp", spec: `{` + gcp(64, 3, "") + `, patches: [` + times(64, small, ",") + `]}`}, want: "work that one cluster may cause"},
		"CulpritSearch": {
			reason: "The most work that is allowed, with the fault in the first patch.", want: "spec.patches[0]",
			args: request{example: "gcp", spec: `{` + gcp(64, 1, "") + `, patches: [{inline: {machine: {token: a}}}, ` + times(45, small, ",") + `]}`},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if !capped(t) {
				return
			}
			if got := tc.args.preview(t).fatal(); !strings.Contains(got, tc.want) || len(got) > 128<<10 {
				t.Errorf("%s\nwant a short refusal that says %q, got %d bytes: %.1000s", tc.reason, tc.want, len(got), got)
			}
		})
	}
}

// Every list and map is made long, but not so long that the bound on all values hides it.
func TestLongListsAreAnswered(t *testing.T) {
	for provider := range stages {
		t.Run(provider, func(t *testing.T) {
			if !capped(t) {
				return
			}
			s, done := newStage(t, provider), map[string]bool{}
			for _, l := range allLeaves() {
				for i, h := range l.path {
					key := fmt.Sprint(l.path[:i+1])
					if done[key] || (h.kind != reflect.Slice && h.kind != reflect.Map) {
						continue
					}
					done[key] = true
					item := "v#"
					if i < len(l.path)-1 {
						item = "{" + strings.NewReplacer(": a", ": a#", ": 1,", ": #,").Replace(seeds[h.into]+",") + "}"
					}
					text := "[" + times(2000, strings.Replace(item, "{,}", "{}", 1), ",") + "]"
					if h.kind == reflect.Map {
						text = "{" + times(2000, "k#: v", ",") + "}"
					}
					if got, field := s.with(leaf{path: l.path[:i+1]}, s.yaml("all: " + text)["all"]); len(got.fatal()) > 128<<10 {
						t.Errorf("%s: the refusal has %d bytes", field, len(got.fatal()))
					}
				}
			}
		})
	}
}

// Whoever may edit the Secrets of a namespace can write anything into them.
func TestEditedSecrets(t *testing.T) {
	keys := structpb.NewStringValue(strings.Repeat("a: 1\n", 12000))
	manyNodes := structpb.NewStringValue(`{"format":1,"contract":"v1.13","pools":{"general":{"site":"eu","nodes":[` + times(20000, `{"n":#}`, ",") + `]}}}`)
	cases := map[string]struct {
		path  []string
		value *structpb.Value
	}{
		"kubeconfig":  {[]string{"stringData", "kubeconfig"}, keys},
		"talosconfig": {[]string{"stringData", "talosconfig"}, keys},
		"pki":         {[]string{"stringData", "secrets.yaml"}, keys},
		"pki-record":  {[]string{"metadata", "annotations", v1alpha1.AnnotationClusterRecord}, manyNodes},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if capped(t) {
				w := world.Running(t, "hcloud")
				w.Put(w.Object(strings.TrimSuffix(name, "-record")).With(tc.value, tc.path...))
				if w.Reconcile(); (w.Refusal() != "") != strings.HasPrefix(name, "pki") {
					t.Errorf("want a client config replaced, and a stop for the PKI, got %q", w.Refusal())
				}
			}
		})
	}
}
