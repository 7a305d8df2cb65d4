//go:build e2e

package harness

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"k8s.io/client-go/scale"
	"k8s.io/client-go/tools/cache"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// An Autoscaler makes the management cluster's calls of cluster-autoscaler 1.30 to 1.36 (cloudprovider/clusterapi), and
// leaves the decisions to the test. It knows only what its pod would: the arguments, the variables, the token and the Secret.
type Autoscaler struct {
	// Management and Workload have its two identities.
	Management, Workload kubernetes.Interface

	// Updates makes it write a scale as the releases before 1.33 do. The later ones patch it.
	Updates bool

	t                      testing.TB
	namespace, clusterName string
	api                    schema.GroupVersion
	client                 dynamic.Interface
	scales                 scale.ScaleInterface
	sets, machines         cache.Store
}

// A NodeGroup is what the autoscaler reads of a MachineSet.
type NodeGroup struct {
	Name               string
	Replicas, Min, Max int

	// Instances has the provider ID of each Machine whose node has joined, and "pending" or "failed" for each other. It is sorted.
	Instances []string

	// Template has the annotations for scaling from zero, without their prefix.
	Template map[string]string
}

// Autoscaler starts the pod of the cluster's Deployment, as that is now.
func (c *Cluster) Autoscaler(t testing.TB) *Autoscaler {
	t.Helper()
	deployments := slices.DeleteFunc(c.Resources(v1alpha1.ComponentAutoscaler), func(o *Object) bool { return o.GetKind() != deploymentKind.Kind })
	if len(deployments) != 1 {
		t.Fatalf("%s has %d Deployments", c.Name, len(deployments))
	}
	var d appsv1.Deployment
	must(t, "read the Deployment", convert(deployments[0], &d))
	pod, settings := d.Spec.Template.Spec, map[string]string{}
	container := pod.Containers[0]
	for _, v := range container.Env {
		settings[v.Name] = v.Value
	}
	for _, arg := range container.Args {
		name, value, _ := strings.Cut(arg, "=")
		settings[name] = value
	}
	if settings["--cloud-provider"] != "clusterapi" || settings["--clusterapi-cloud-config-authoritative"] != "true" || settings["--cloud-config"] != "" || !*pod.AutomountServiceAccountToken {
		t.Fatalf("with %v, the autoscaler would not look for MachineSets as its pod's account", container.Args)
	}
	a := &Autoscaler{t: t, api: schema.GroupVersion{Group: cmp.Or(settings["CAPI_GROUP"], "cluster.x-k8s.io"), Version: settings["CAPI_VERSION"]}}
	for pair := range strings.SplitSeq(strings.TrimPrefix(settings["--node-group-auto-discovery"], "clusterapi:"), ",") {
		switch key, value, _ := strings.Cut(pair, "="); key {
		case "namespace":
			a.namespace = value
		case "clusterName":
			a.clusterName = value
		}
	}

	workload, err := c.restConfig(c.mounted(pod, settings["--kubeconfig"]))
	must(t, "load the autoscaler's kubeconfig", err)
	workload.QPS = -1
	a.Workload = kubernetes.NewForConfigOrDie(workload)
	token := c.w.Kubectl(t, "create", "token", pod.ServiceAccountName, "--namespace", d.Namespace)
	a.connect(&rest.Config{Host: c.w.API.Config.Host, BearerToken: strings.TrimSpace(token), TLSClientConfig: rest.TLSClientConfig{CAData: c.w.API.Authority.PEM}, QPS: -1})
	return a
}

// mounted reads a file of the pod's first container, or returns nil.
func (c *Cluster) mounted(pod corev1.PodSpec, file string) []byte {
	for _, m := range pod.Containers[0].VolumeMounts {
		if i := slices.IndexFunc(pod.Volumes, func(v corev1.Volume) bool { return v.Name == m.Name }); m.MountPath == path.Dir(file) {
			return c.Secret(pod.Volumes[i].Secret.SecretName)[path.Base(file)]
		}
	}
	return nil
}

// connect follows BuildClusterAPI and newMachineController.
func (a *Autoscaler) connect(config *rest.Config) {
	t := a.t
	t.Helper()
	a.Management, a.client = kubernetes.NewForConfigOrDie(config), dynamic.NewForConfigOrDie(config)
	kinds := discovery.NewDiscoveryClientForConfigOrDie(config)
	scales, err := scale.NewForConfig(config, restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(kinds)), dynamic.LegacyAPIPathResolverFunc, scale.NewDiscoveryScaleKindResolver(kinds))
	must(t, "make a scale client", err)
	a.scales = scales.Scales(a.namespace)

	served, err := kinds.ServerResourcesForGroupVersion(a.api.String())
	must(t, "discover the autoscaler's kinds", err)
	if slices.ContainsFunc(served.APIResources, func(r metav1.APIResource) bool { return r.Name == "machinedeployments" || r.Name == "machinepools" }) {
		t.Fatal("the autoscaler would watch more kinds than this stand-in does")
	}
	factory := dynamicinformer.NewFilteredDynamicSharedInformerFactory(a.client, 0, a.namespace, nil)
	sets, machines := factory.ForResource(a.api.WithResource("machinesets")).Informer(), factory.ForResource(a.api.WithResource("machines")).Informer()
	factory.Start(t.Context().Done())
	t.Cleanup(factory.Shutdown)
	Await(t, "the autoscaler's caches", func() bool { return sets.HasSynced() && machines.HasSynced() })
	a.sets, a.machines = sets.GetStore(), machines.GetStore()
}

func (a *Autoscaler) cached(store cache.Store) []*Object {
	var objects []*Object
	for _, item := range store.List() {
		if o := item.(*Object); Field(o, "spec.clusterName") == a.clusterName {
			objects = append(objects, o)
		}
	}
	return objects
}

// Groups lists those that the autoscaler would discover, by name.
func (a *Autoscaler) Groups() []NodeGroup {
	var groups []NodeGroup
	for _, set := range a.cached(a.sets) {
		g := a.read(set)
		if canStart := g.Replicas > 0 || (g.Template["cpu"] != "" && g.Template["memory"] != ""); canStart && g.Max > 0 && g.Max >= g.Min {
			groups = append(groups, g)
		}
	}
	slices.SortFunc(groups, func(x, y NodeGroup) int { return strings.Compare(x.Name, y.Name) })
	return groups
}

func (a *Autoscaler) read(set *Object) NodeGroup {
	replicas, _, _ := unstructured.NestedInt64(set.Object, "spec", "replicas")
	g := NodeGroup{Name: set.GetName(), Replicas: int(replicas), Template: map[string]string{}}
	g.Min, _ = strconv.Atoi(set.GetAnnotations()[a.api.Group+"/cluster-api-autoscaler-node-group-min-size"])
	g.Max, _ = strconv.Atoi(set.GetAnnotations()[a.api.Group+"/cluster-api-autoscaler-node-group-max-size"])
	for key, value := range set.GetAnnotations() {
		if name, ok := strings.CutPrefix(key, "capacity.cluster-autoscaler.kubernetes.io/"); ok {
			g.Template[name] = value
		}
	}
	selector, _, _ := unstructured.NestedStringMap(set.Object, "spec", "selector", "matchLabels")
	for _, machine := range a.cached(a.machines) {
		switch {
		case !labels.SelectorFromSet(selector).Matches(labels.Set(machine.GetLabels())):
		case Field(machine, "status.failureMessage") != "":
			g.Instances = append(g.Instances, "failed")
		case Field(machine, "status.nodeRef.name") == "":
			g.Instances = append(g.Instances, "pending")
		default:
			g.Instances = append(g.Instances, Field(machine, "spec.providerID"))
		}
	}
	slices.Sort(g.Instances)
	return g
}

// GroupOf goes from a Node's provider ID to its Machine, and from there to its owner.
func (a *Autoscaler) GroupOf(node corev1.Node) (group NodeGroup, machine string, err error) {
	for _, m := range a.cached(a.machines) {
		if node.Spec.ProviderID == "" || path.Base(Field(m, "spec.providerID")) != path.Base(node.Spec.ProviderID) {
			continue
		}
		for _, g := range a.Groups() {
			if slices.ContainsFunc(m.GetOwnerReferences(), func(o metav1.OwnerReference) bool { return o.Kind == "MachineSet" && o.Name == g.Name }) {
				return g, m.GetName(), nil
			}
		}
	}
	return NodeGroup{}, "", errors.Errorf("cannot find the node group of %s", node.Name)
}

// Replicas asks the API server.
func (a *Autoscaler) Replicas(group string) (int, error) {
	s, err := a.scales.Get(a.t.Context(), a.api.WithResource("machinesets").GroupResource(), group, metav1.GetOptions{})
	if err != nil {
		return 0, err
	}
	return int(s.Spec.Replicas), nil
}

func (a *Autoscaler) setSize(g NodeGroup, replicas int) error {
	if replicas < g.Min || replicas > g.Max {
		return errors.Errorf("cannot give %s %d replicas: its bounds are %d and %d", g.Name, replicas, g.Min, g.Max)
	}
	ctx, sets := a.t.Context(), a.api.WithResource("machinesets")
	if !a.Updates {
		_, err := a.scales.Patch(ctx, sets, g.Name, types.MergePatchType, fmt.Appendf(nil, `{"spec":{"replicas":%d}}`, replicas), metav1.PatchOptions{})
		return err
	}
	s, err := a.scales.Get(ctx, sets.GroupResource(), g.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	s.Spec.Replicas = int32(replicas)
	_, err = a.scales.Update(ctx, sets.GroupResource(), s, metav1.UpdateOptions{})
	return err
}

// IncreaseSize asks for more nodes.
func (a *Autoscaler) IncreaseSize(g NodeGroup, by int) error {
	replicas, err := a.Replicas(g.Name)
	if err != nil {
		return err
	}
	return a.setSize(g, replicas+by)
}

// DeleteNode marks a node's Machine and then lowers the replicas. If that fails, it takes the mark off.
func (a *Autoscaler) DeleteNode(node corev1.Node) error {
	g, machine, err := a.GroupOf(node)
	if err != nil {
		return err
	}
	replicas, err := a.Replicas(g.Name)
	if err != nil {
		return err
	}
	if replicas <= g.Min {
		return errors.Errorf("cannot shrink %s: it is at its minimum", g.Name)
	}
	if err := a.mark(machine, true); err != nil {
		return err
	}
	if err = a.setSize(g, replicas-1); err != nil {
		_ = a.mark(machine, false)
	}
	return err
}

func (a *Autoscaler) mark(name string, on bool) error {
	machines, key := a.client.Resource(a.api.WithResource("machines")).Namespace(a.namespace), a.api.Group+"/delete-machine"
	machine, err := machines.Get(a.t.Context(), name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	annotations := machine.GetAnnotations()
	if delete(annotations, key); on {
		annotations[key] = time.Now().String()
	}
	machine.SetAnnotations(annotations)
	_, err = machines.Update(a.t.Context(), machine, metav1.UpdateOptions{})
	return err
}
