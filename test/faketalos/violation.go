package faketalos

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A Harm is something that a real cluster would allow, and suffer from.
type Harm string

// The harms.
const (
	SecondBootstrap Harm = "SecondBootstrap"
	LostQuorum      Harm = "LostQuorum"
	TooManyDown     Harm = "TooManyDown"

	// SplitBrain is the recovery of etcd while another machine has data, with which it goes on as the old cluster.
	SplitBrain Harm = "SplitBrain"

	// Undrained is the reboot or removal of a working node that was not cordoned,
	// or still had pods. A forced removal does this on purpose.
	Undrained Harm = "Undrained"

	// LostRollback is an install over the image that runs, after which there is none to go back to.
	LostRollback Harm = "LostRollback"

	// Hidden is the disarming of an alarm whose cause is still there.
	Hidden Harm = "Hidden"

	// CannotServe is the Fleet's own failure to open a port, or to restore its backend.
	CannotServe Harm = "CannotServe"
)

// A Violation is a harm that a caller did. Faults and PowerOff cause none.
type Violation struct {
	Harm   Harm
	Node   string
	Detail string
}

// Violations lists what has happened so far.
func (f *Fleet) Violations() []Violation {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.violations)
}

// Condemn says that the cluster is being deleted. From then on, a node need not be drained or wait for its turn.
func (f *Fleet) Condemn() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.condemned = true
}

func (f *Fleet) violate(h Harm, n *node, detail string) {
	if v := (Violation{Harm: h, Node: n.machine.Name, Detail: detail}); !slices.Contains(f.violations, v) {
		f.violations = append(f.violations, v)
	}
}

// disrupt judges a request that takes the node out of service, and carries it out.
func (n *node) disrupt(what string, do func()) {
	f := n.fleet
	if n.working() && f.apiUp() && !f.condemned {
		if why := n.undrained(); why != "" {
			f.violate(Undrained, n, what+" "+why)
		}
		if down, allowed := n.poolDown(); !n.controlPlane() && down >= allowed {
			f.violate(TooManyDown, n, fmt.Sprintf("%s while %d of its pool were down", what, down))
		}
	}
	had := f.etcd.quorum() && f.etcd.voters() > 1
	do()
	if had && !f.etcd.quorum() {
		f.violate(LostQuorum, n, what)
	}
}

func (n *node) working() bool { return n.registered && n.kubelet() != "" }

func (n *node) poolDown() (down, allowed int) {
	pool, allowed := n.fleet.opts.Pool(n.hostname())
	for _, o := range n.fleet.nodes {
		// A node that was told to leave is no longer part of its pool.
		if p, _ := n.fleet.opts.Pool(o.nodeName); p == pool && o.registered && o.worker && !o.dismissed && !o.working() {
			down++
		}
	}
	return down, allowed
}

// undrained asks the backend with the Fleet locked, so that nothing moves meanwhile.
func (n *node) undrained() string {
	ctx, core := context.Background(), n.fleet.backend.CoreV1()
	object, err := core.Nodes().Get(ctx, n.nodeName, metav1.GetOptions{})
	if err != nil {
		return "with no Node to look at: " + err.Error()
	}
	if !object.Spec.Unschedulable {
		return "without a cordon"
	}
	pods, err := core.Pods("").List(ctx, metav1.ListOptions{FieldSelector: "spec.nodeName=" + n.nodeName})
	if err != nil {
		return "with no pods to look at: " + err.Error()
	}
	for _, p := range pods.Items {
		owner := metav1.GetControllerOf(&p)
		_, mirror := p.Annotations[corev1.MirrorPodAnnotationKey]
		finished := p.Status.Phase == corev1.PodSucceeded || p.Status.Phase == corev1.PodFailed
		if !mirror && !finished && (owner == nil || owner.Kind != "DaemonSet") {
			return "with pod " + p.Name
		}
	}
	return ""
}
