package schema

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"
)

func TestValidate(t *testing.T) {
	const (
		network = "apiVersion: network.hetzner.m.crossplane.io/v1alpha1\nkind: Network\n"
		spec    = "spec: {forProvider: {name: a, ipRange: 10.0.0.0/16}}\n"
		ready   = "{type: Ready, status: 'True', reason: Available, lastTransitionTime: '2026-01-01T00:00:00Z'}"
		secret  = "apiVersion: v1\nkind: Secret\n"
		job     = "apiVersion: batch/v1\nkind: Job\n"
		pod     = "spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: b}]}}}\n"
		usage   = "apiVersion: protection.crossplane.io/v1beta1\nkind: Usage\n"
	)
	cases := map[string]struct {
		reason string
		args   string
		want   string
	}{
		"Valid":          {reason: "The CEL rules pass only after defaulting.", args: network + spec},
		"UnknownField":   {reason: "A typo is not pruned silently.", args: network + "spec: {forProvider: {name: a, ipRanges: b}}", want: "spec.forProvider.ipRanges"},
		"WrongType":      {reason: "Types are checked.", args: network + "spec: {forProvider: {name: 1, ipRange: b}}", want: "must be of type string"},
		"Rule":           {reason: "CEL rules are checked.", args: network + "spec: {forProvider: {name: a}}", want: "ipRange is a required parameter"},
		"DuplicateKey":   {reason: "List types are checked.", args: network + spec + "status: {conditions: [" + ready + "," + ready + "]}", want: "Duplicate value"},
		"Name":           {reason: "Names are checked.", args: network + spec + "metadata: {name: A_b}", want: "metadata.name"},
		"Label":          {reason: "Labels are checked.", args: network + spec + "metadata: {labels: {a: b c}}", want: "metadata.labels"},
		"Metadata":       {reason: "Metadata has no unknown fields.", args: network + spec + "metadata: {label: {}}", want: `unknown field "label"`},
		"Annotations":    {reason: "Annotations have a size limit.", args: secret + "metadata: {annotations: {a: " + strings.Repeat("a", 1<<18) + "}}", want: "Too long"},
		"UnknownKind":    {reason: "Nothing passes unchecked.", args: "apiVersion: v1\nkind: ConfigMap", want: "no CRD"},
		"UnknownVersion": {reason: "The version must be served.", args: strings.Replace(network, "v1alpha1", "v9", 1) + spec, want: "no CRD"},
		"Secret":         {reason: "A Secret passes.", args: secret + "data: {a.yaml: YQ==}"},
		"SecretData":     {reason: "Data is base64.", args: secret + "data: {a: '!'}", want: "base64"},
		"SecretKey":      {reason: "Keys are file names.", args: secret + "data: {a/b: YQ==}", want: "a/b"},
		"Job":            {reason: "A Job passes.", args: job + pod},
		"JobField":       {reason: "Jobs are decoded strictly.", args: job + "spec: {backoff: 1}", want: "spec.backoff"},
		"JobName":        {reason: "A Job's name must fit a label.", args: job + pod + "metadata: {name: " + strings.Repeat("a", 64) + "}", want: "63"},
		"Usage":          {reason: "A Usage passes.", args: usage + "spec: {reason: a, of: {apiVersion: v1, kind: Secret, resourceRef: {name: a}}}"},
		"UsageElsewhere": {
			reason: "A Usage without a user stays in its namespace.",
			args:   usage + "spec: {reason: a, of: {apiVersion: v1, kind: Secret, resourceRef: {name: a, namespace: b}}}",
			want:   "cannot name a namespace",
		},
	}
	set := Load(t)
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var obj, before map[string]any
			for _, into := range []*map[string]any{&obj, &before} {
				if err := yaml.Unmarshal([]byte(tc.args), into); err != nil {
					t.Fatal(err)
				}
			}
			err := set.Validate(obj)
			if (err == nil) != (tc.want == "") || err != nil && !strings.Contains(err.Error(), tc.want) {
				t.Errorf("%s\nValidate(): want %q, got %v", tc.reason, tc.want, err)
			}
			if diff := cmp.Diff(before, obj); diff != "" {
				t.Errorf("Validate() changed the object: -before, +after:\n%s", diff)
			}
		})
	}
}
