package record_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// storedAdoption is stored text, and is never edited.
const storedAdoption = `{"format":2,"contract":"v1.13","adoption":{"adopted":true,"removals":{"a":"leaving","b":"halfRemoved","c":"removed"},"finished":true,` +
	`"inspections":{"fits":"f","allows":"a","misfits":["m"]}},"progress":{"steps":[{"name":"s","kind":"inspect","serial":1,"key":"k","old":true,"purpose":"undo"}]}}`

func TestStoredAdoptionOpens(t *testing.T) {
	got, err := record.DecodeCluster(storedAdoption)
	if err != nil {
		t.Fatal(err)
	}
	want := record.Cluster{
		Format: 2, Contract: "v1.13",
		Adoption: record.Adoption{
			Adopted: true, Finished: true, Inspections: record.Inspections{Fits: "f", Allows: "a", Misfits: []string{"m"}},
			Removals: map[string]record.OldRemoval{"a": record.OldNodeLeaving, "b": record.OldNodeHalfRemoved, "c": record.OldNodeRemoved},
		},
		Progress: record.Progress{Steps: []record.Step{{Name: "s", Kind: task.Inspect, Serial: 1, InputsDigest: "k", Old: true, Purpose: task.BeforeUndo}}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the record: -want, +got:\n%s", diff)
	}
	if copied := got.Backup().Adoption; !copied.Adopted || len(copied.Removals) != 3 {
		t.Errorf("the record's copy must keep an adopted cluster from a bootstrap, and know its removed nodes, got %+v", copied)
	}
}
