//go:build e2e

package harness

import (
	"sync/atomic"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// watchForTeardown fails any test in which a live cluster gets its last Job, and lets that of a deleted one reset nodes.
func (c *Cluster) watchForTeardown(t testing.TB) {
	var whileAlive atomic.Bool
	earlier := map[string]bool{}
	for _, pod := range c.w.List(func(o *Object) bool { return o.GetKind() == podKind.Kind }) {
		earlier[string(pod.GetUID())] = true
	}
	c.w.onWrite(podKind, func(write Write) {
		pod, labels := write.Object, write.Object.GetLabels()
		isOurs := pod.GetNamespace() == c.Namespace && labels[v1alpha1.LabelCluster] == c.Name && !earlier[string(pod.GetUID())]
		if write.Verb != "create" || !isOurs || labels[v1alpha1.LabelStep] != string(task.Teardown) {
			return
		}
		if o := c.Object(); o != nil && o.GetDeletionTimestamp() == nil {
			whileAlive.Store(true)
		}
		c.Talos.Condemn()
	})
	t.Cleanup(func() {
		if whileAlive.Load() {
			t.Errorf("the last Job of %s ran while it was alive", c.Name)
		}
	})
}
