//go:build e2e

package harness

import (
	"encoding/json"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A Pace shortens the steps' waits to suit the fake nodes. A zero field keeps the real one.
type Pace struct {
	Poll, Grace time.Duration

	// Timeout is for a step that is meant to run out of time.
	Timeout time.Duration
}

// SetPace applies to the steps that start in a namespace from now on.
func (w *World) SetPace(namespace string, p Pace) { w.kubelet.paces.Store(namespace, p) }

func (k *kubelet) pace(namespace string) Pace {
	stored, _ := k.paces.Load(namespace)
	p, _ := stored.(Pace)
	return p
}

func (p Pace) env() []string {
	return []string{"STEP_POLL=" + p.Poll.String(), "STEP_GRACE=" + p.Grace.String()}
}

// shorten puts the timeout in a task, and leaves any other file as it is.
func (p Pace) shorten(data []byte) []byte {
	t, err := task.Decode(data)
	if err != nil || p.Timeout == 0 {
		return data
	}
	t.Timeout = p.Timeout
	data, _ = json.Marshal(t) // It came from JSON.
	return data
}
