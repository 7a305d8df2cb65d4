package status

import (
	"cmp"
	"strings"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

const rotating = "Rotating the certificate authorities"

var passTexts = map[record.Pass]string{
	record.TrustOnControlPlanes: rotating + ", pass 1 of 4: the control planes trust the new ones",
	record.TrustOnWorkers:       rotating + ", pass 1 of 4: the workers trust the new ones",
	record.RestartPods:          rotating + ", pass 2 of 4: each node is rebooted, so that its pods trust the new ones",
	record.ReadyToIssue:         rotating + ", pass 3 of 4: the control planes issue with the new ones",
	record.IssueOnControlPlanes: rotating + ", pass 3 of 4: the control planes issue with the new ones",
	record.IssueOnWorkers:       rotating + ", pass 3 of 4: the workers get new certificates",
	record.DropOnControlPlanes:  rotating + ", pass 4 of 4: the control planes drop the old ones",
	record.DropOnWorkers:        rotating + ", pass 4 of 4: the workers drop the old ones",
	record.Undoing:              "Undoing the rotation of the certificate authorities: the nodes drop the new ones",
}

// rotationWaitTexts complete "Waiting for". The Wait's Nodes take the place of {}.
var rotationWaitTexts = map[pki.WaitReason]string{
	pki.NotWaiting:       "the end of the pass to be recorded",
	pki.Paused:           "spec.rollout.paused to be cleared",
	pki.EditRefused:      "the refused edit to be corrected",
	pki.KeysNotStored:    "the new keys to be stored",
	pki.NodesUnconfirmed: "a check to find {} healthy with this pass's config",
	pki.RebootsLeft:      "the reboots",
	pki.StepActive:       "the running steps to end",
	pki.ClientsBehind:    "the kubeconfig and talosconfig Secrets to be written",
}

// withRotation keeps ClusterUpToDate false until a rotation is over, and says which pass the rollout is for.
func (r reporter) withRotation(c xpv2.Condition) xpv2.Condition {
	if !r.Rotation.Pending || !r.Record.Bootstrapped {
		return c
	}
	pass, wait := cmp.Or(passTexts[r.Keys.Rotation.Pass], rotating), r.Rotation.Waiting
	waiting := "Waiting for " + strings.ReplaceAll(rotationWaitTexts[wait.Reason], "{}", list(wait.Nodes))
	switch {
	case c.Status == corev1.ConditionTrue && wait.Reason == pki.Paused:
		return fails(c.Type, "Paused", pass+". "+waiting)
	case c.Status == corev1.ConditionTrue:
		return fails(c.Type, "Rotating", pass+". "+waiting)
	case c.Reason == "RollingOut":
		return fails(c.Type, "Rotating", pass+". "+c.Message)
	}
	// What else is amiss may or may not be what holds the rotation up, so both are said.
	return fails(c.Type, c.Reason, pass+". "+waiting+". "+c.Message)
}
