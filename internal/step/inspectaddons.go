package step

import (
	"context"
	"regexp"
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// annotationFlannelAddress is on a Node, and has the address at which its tunnel ends.
const annotationFlannelAddress = "flannel.alpha.coreos.com/public-ip"

// kube-proxy's objects among Talos's manifests.
var (
	proxyDaemonSet  = ref{Group: "apps", Kind: "DaemonSet", Namespace: metav1.NamespaceSystem, Name: "kube-proxy"}
	proxyKubeconfig = ref{Kind: "ConfigMap", Namespace: metav1.NamespaceSystem, Name: "kubeconfig-in-cluster"}
)

var localServer = regexp.MustCompile(`server: *"?https://(127\.0\.0\.1|localhost):`)

// judgeAddons checks what Talos itself installs. A new control plane creates each of its manifests that is missing.
func (in *inspector) judgeAddons(ctx context.Context, controlPlanes []oldNode) {
	anyOld := func(has func(config.Config) bool) bool {
		return slices.ContainsFunc(controlPlanes, func(n oldNode) bool { return has(n.config) })
	}
	// The config may still name one that the user has deleted and replaced.
	in.judgeCNI(controlPlanes, anyOld(hasFlannel) && in.mayHaveDaemonSet(ctx, flannelDaemonSet))

	hasProxy := func(cfg config.Config) bool { return cfg.Cluster().Proxy().Enabled() }
	proxyRuns := anyOld(hasProxy) && in.mayHaveDaemonSet(ctx, proxyDaemonSet)
	switch {
	case hasProxy(in.next) && !proxyRuns:
		in.misfits.add("", "the cluster does not run Talos's kube-proxy, and a new control plane would start it; patch cluster.proxy.disabled to true")
	case !hasProxy(in.next) && proxyRuns:
		in.misfits.add("", "the cluster runs Talos's kube-proxy, which would never be upgraded again; remove the patch that sets cluster.proxy.disabled")
	}

	hasCoreDNS := func(cfg config.Config) bool { return cfg.Cluster().CoreDNS().Enabled() }
	if hasCoreDNS(in.next) && !anyOld(hasCoreDNS) {
		in.misfits.add("", "the cluster does not run Talos's CoreDNS, and a new control plane would start it; patch cluster.coreDNS.disabled to true")
	}

	in.judgeKubePrism(controlPlanes)
	if proxyRuns && (!anyOld(hasKubePrism) || in.proxyDialsEndpoint(ctx)) {
		in.misfits.add("", "kube-proxy dials the old endpoint, which goes with the old control planes; enable machine.features.kubePrism on all old nodes, "+
			"run talosctl upgrade-k8s to the version that runs, and restart kube-proxy")
	}
}

func hasFlannel(cfg config.Config) bool {
	return cfg.Cluster().Network().CNI().Name() == constants.FlannelCNI
}

func hasKubePrism(cfg config.Config) bool { return cfg.Machine().Features().KubePrism().Enabled() }

func (in *inspector) judgeCNI(controlPlanes []oldNode, flannelRuns bool) {
	next := in.next.Cluster().Network().CNI()
	isSameCNI := func(n oldNode) bool { return slices.Equal(n.config.Cluster().Network().CNI().URLs(), next.URLs()) }
	switch {
	case hasFlannel(in.next) && !flannelRuns:
		in.misfits.add("", "the cluster does not run Talos's Flannel, and a new control plane would start it as a second CNI; set addons.cni.type to None")
	case !hasFlannel(in.next) && flannelRuns:
		in.misfits.add("", "the cluster runs Talos's Flannel, which would not be set up for the new nodes; set addons.cni.type to Flannel")
	case next.Name() == constants.CustomCNI && !slices.ContainsFunc(controlPlanes, isSameCNI):
		in.misfits.add("", "a patch sets cluster.network.cni.urls, and a new control plane would start a second CNI from them; remove the patch")
	}
	if !flannelRuns {
		return
	}
	// sync moves every tunnel to the private network. A node that has moved cannot reach one that has not.
	for _, n := range in.old {
		if object := in.objects[n.Name]; object != nil && !slices.Contains([]string{"", n.Address}, object.Annotations[annotationFlannelAddress]) {
			in.misfits.add(n.Name, "its Flannel does not tunnel over its address in adopt.nodes; add --iface-can-reach=%s to the arguments of %s. "+
				"Pods on different nodes lose contact until all its pods have restarted", in.nodeRange.Addr().Next(), flannelDaemonSet)
		}
	}
}

// judgeKubePrism checks the port that the old DaemonSets dial on every node. A new kubelet needs KubePrism
// in any case, because the old API servers' certificates lack the name that it would dial without.
func (in *inspector) judgeKubePrism(controlPlanes []oldNode) {
	if !hasKubePrism(in.next) {
		in.misfits.add("", "the new nodes need KubePrism to use the old API servers; remove the patch that disables machine.features.kubePrism")
		return
	}
	for _, n := range controlPlanes {
		if port := n.config.Machine().Features().KubePrism().Port(); hasKubePrism(n.config) && port != in.next.Machine().Features().KubePrism().Port() {
			in.misfits.add(n.Name, "it has KubePrism on another port, which the cluster's DaemonSets dial; patch machine.features.kubePrism.port to %d", port)
		}
	}
}

// mayHaveDaemonSet is false only if the API server says so.
func (in *inspector) mayHaveDaemonSet(ctx context.Context, r ref) bool {
	return !kerrors.IsNotFound(in.get(ctx, r, func(api *apiServer) error {
		_, err := api.AppsV1().DaemonSets(r.Namespace).Get(ctx, r.Name, metav1.GetOptions{})
		return err
	}))
}

// proxyDialsEndpoint finds a kubeconfig from before KubePrism was turned on, since Talos never updates one.
func (in *inspector) proxyDialsEndpoint(ctx context.Context) (dials bool) {
	_ = in.get(ctx, proxyKubeconfig, func(api *apiServer) error {
		found, err := api.CoreV1().ConfigMaps(proxyKubeconfig.Namespace).Get(ctx, proxyKubeconfig.Name, metav1.GetOptions{})
		dials = err == nil && !localServer.MatchString(found.Data["kubeconfig"])
		return err
	})
	return dials
}

// get reads one object, unless the API is known to be out of reach. It records any error but NotFound.
func (in *inspector) get(ctx context.Context, r ref, read func(*apiServer) error) error {
	if in.objects == nil {
		return nil
	}
	api, err := in.kube.readyServer(ctx)
	if err == nil {
		err = read(api)
	}
	if !kerrors.IsNotFound(err) {
		in.noteUnread(refusal("get", r, err))
	}
	return err
}
