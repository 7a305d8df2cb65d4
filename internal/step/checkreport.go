package step

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// talosOSImage finds the version in a Node's OS image, such as "Talos (v1.13.9)".
var talosOSImage = regexp.MustCompile(`^Talos \((v[^ )]+)\)$`)

func (f finding) outcome() task.Outcome {
	if f.err == nil {
		return task.Healthy
	}
	if _, drifted := failure.Code(f.err).Drifted(); drifted {
		return task.Drifted
	}
	return task.Unhealthy
}

// reportNodes turns the findings of a check into its report. It always includes
// the node that the exit code names, so that the two agree.
func (r *run) reportNodes(findings []finding) []task.NodeReport {
	var (
		infos       map[string]corev1.NodeSystemInfo
		clusterDown bool
	)
	if slices.ContainsFunc(findings, func(f finding) bool { return f.outcome() == task.Unhealthy }) {
		// The deadline for the work may have passed.
		ctx, cancel := context.WithTimeout(r.cleanupCtx, callTimeout)
		defer cancel()
		// No answer in time counts as down too: nothing then tells the nodes' failures from the cluster's.
		if clusterDown = r.writable(ctx) != nil; !clusterDown {
			infos = r.nodeInfos(ctx)
		}
	}

	firstBad := slices.IndexFunc(findings, func(f finding) bool { return f.err != nil })
	var reports []task.NodeReport
	for i, f := range findings {
		// Every node looks unhealthy once the cluster is down.
		unknown := f.cutShort || (clusterDown && f.outcome() == task.Unhealthy)
		if unknown && i != firstBad {
			continue
		}
		name := r.task.Nodes[i].Name
		if match := talosOSImage.FindStringSubmatch(infos[name].OSImage); match != nil {
			f.talos = cmp.Or(f.talos, match[1])
		}
		if f.err != nil && i != firstBad {
			r.log.Printf("%s is %s: %v", name, strings.ToLower(string(f.outcome())), f.err)
		}
		reports = append(reports, task.NodeReport{
			Name: name, Outcome: f.outcome(), Reason: failure.Cause(f.err),
			Talos: f.talos, Kubelet: cmp.Or(f.kubelet, infos[name].KubeletVersion),
		})
	}
	return reports
}

// nodeInfos returns what each kubelet last reported, which is all that is known of a
// node that does not answer. It returns nothing if the Nodes cannot be listed.
func (r *run) nodeInfos(ctx context.Context) map[string]corev1.NodeSystemInfo {
	nodes, err := r.listNodes(ctx)
	if err != nil {
		r.log.Printf("cannot read the versions of the unhealthy nodes: %v", err)
	}
	infos := map[string]corev1.NodeSystemInfo{}
	for name, node := range nodes {
		infos[name] = node.Status.NodeInfo
	}
	return infos
}
