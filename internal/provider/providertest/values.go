package providertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/workload"
)

// Parse reads a YAML object.
func Parse(t testing.TB, text string) map[string]any {
	t.Helper()
	var fields map[string]any
	if err := yaml.Unmarshal([]byte(text), &fields); err != nil {
		t.Fatalf("cannot parse %s: %v", text, err)
	}
	return fields
}

// Value converts an object as the response does.
func Value(t testing.TB, fields map[string]any) object.Value {
	t.Helper()
	s, err := object.Build(fields)
	if err != nil {
		t.Fatalf("cannot build an object: %v", err)
	}
	return object.Of(s)
}

// AddonObject is an addon's object as the sync step gets it.
func AddonObject(t testing.TB, o runtime.Object) object.Value {
	t.Helper()
	data, err := workload.Encode(o)
	if err != nil {
		t.Fatal(err)
	}
	return Value(t, Parse(t, string(data)))
}

// Available is a managed resource that is ready, and reports this YAML.
func Available(t testing.TB, atProvider string) object.Value {
	t.Helper()
	return Value(t, Parse(t, `status: {conditions: [{type: Ready, status: "True"}], atProvider: `+atProvider+`}`))
}

// Equal fails the test unless two values are the same. Empty equals nil.
func Equal[T any](t testing.TB, reason string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s: -want, +got:\n%s", reason, diff)
	}
}

// Contains fails the test unless a text has a part.
func Contains(t testing.TB, reason, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%s: %q is not in %q", reason, part, text)
	}
}

// Repeat lists what f gives for 0 to n-1, as the inside of a YAML flow sequence.
func Repeat(n int, f func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = f(i)
	}
	return strings.Join(items, ", ")
}

// Numbered is Repeat for a format that takes the number.
func Numbered(n int, format string) string {
	return Repeat(n, func(i int) string { return fmt.Sprintf(format, i) })
}

// HostRanges is Repeat for different ranges of one address each.
func HostRanges(n int) string {
	return Repeat(n, func(i int) string { return fmt.Sprintf("198.18.%d.%d/32", i/256, i%256) })
}
