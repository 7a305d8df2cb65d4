package world

import (
	"maps"
	"strings"
	"sync"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
)

// A recordedCall is one call of the function. Nothing changes its messages afterwards.
type recordedCall struct {
	observed *fnv1.State
	response *fnv1.RunFunctionResponse

	// bundles is World.Bundles after the call.
	bundles int
}

// bringUps has the calls that made each cluster of Running ready, by its example and edits.
var bringUps sync.Map

// Running is an example, with edits to its spec, that is Ready. The function brings each such cluster up once
// in a process, and later worlds are played its responses. Those are shared, so clone Response before changing it.
func Running(t T, example string, edits ...string) *World {
	t.Helper()
	w := Example(t, example)
	for _, edit := range edits {
		w.Edit(edit)
	}
	defer func() { w.Run = w.Composer.Run }()

	cluster := example + "\x00" + strings.Join(edits, "\x00")
	stored, _ := bringUps.Load(cluster)
	calls, isRecorded := stored.([]recordedCall)
	if isRecorded {
		w.Run = w.replay(calls)
		return w.Ready()
	}
	w.Run = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		rsp := w.Composer.Run(req)
		calls = append(calls, recordedCall{req.GetObserved(), rsp, w.Bundles})
		return rsp
	}
	w.Ready()
	bringUps.Store(cluster, calls)
	return w
}

// replay gives the recorded responses in order, and fails the test if the world takes another course than the recorded one did.
func (w *World) replay(calls []recordedCall) func(*fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	sameResource := func(a, b *fnv1.Resource) bool { return equal(a.GetResource(), b.GetResource()) }
	return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		if len(calls) == 0 || !maps.EqualFunc(calls[0].observed.GetResources(), req.GetObserved().GetResources(), sameResource) {
			w.t.Fatalf("cannot replay a bring-up: the same responses led to other objects, so a stand-in is not deterministic")
		}
		call := calls[0]
		calls, w.Bundles = calls[1:], call.bundles
		return call.response
	}
}
