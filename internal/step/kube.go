package step

import (
	"cmp"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/crossplane/function-sdk-go/errors"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// fieldManager owns what the steps write to the workload cluster.
const fieldManager = "function-talos-cluster"

// An apiServer is the Kubernetes API on one control plane.
type apiServer struct {
	kubernetes.Interface
	dynamic dynamic.Interface
	node    string
}

// A kubePool holds a client for each control plane. It uses no load balancer or
// VIP, which may be private or still point at a node that is rebooting.
type kubePool struct {
	transport *http.Transport
	servers   []*apiServer
	last      atomic.Pointer[apiServer]
}

func newKubePool(t task.Task, dial dialer) (*kubePool, error) {
	c := t.Access.Kubernetes
	if len(c.CA) == 0 || len(c.Cert) == 0 {
		return nil, errors.New("the task has none")
	}
	tls, err := rest.TLSConfigFor(&rest.Config{TLSClientConfig: rest.TLSClientConfig{CAData: c.CA, CertData: c.Cert, KeyData: c.Key, ServerName: t.Access.ServerName}})
	if err != nil {
		return nil, err
	}
	// Over HTTP/1.1 a request that times out takes its dead connection with it.
	p := &kubePool{transport: &http.Transport{DialContext: dial, TLSClientConfig: tls, MaxIdleConnsPerHost: task.MaxNodes}}
	controlPlanes := t.ControlPlanes
	if t.Kind == task.Remove {
		controlPlanes = except(controlPlanes, t.Nodes[0].Name)
	}
	for _, n := range controlPlanes {
		if n.Endpoint == "" {
			continue
		}
		config := &rest.Config{
			Host:      "https://" + net.JoinHostPort(n.Endpoint, strconv.Itoa(task.KubernetesPort)),
			Transport: p.transport, Timeout: callTimeout, QPS: -1, UserAgent: fieldManager, WarningHandler: rest.NoWarnings{},
		}
		s := &apiServer{node: n.Name}
		if s.Interface, err = kubernetes.NewForConfig(config); err != nil {
			return nil, err
		}
		if s.dynamic, err = dynamic.NewForConfig(config); err != nil {
			return nil, err
		}
		p.servers = append(p.servers, s)
	}
	return p, nil
}

func (p *kubePool) close() { p.transport.CloseIdleConnections() }

// any returns an API server that is ready, and stays with it while it is.
func (p *kubePool) any(ctx context.Context) (*apiServer, error) {
	if s := p.last.Load(); s != nil && s.ready(ctx) == nil {
		return s, nil
	}
	i, errs := race(ctx, p.servers, func(ctx context.Context, s *apiServer) error { return s.ready(ctx) })
	if i < 0 {
		p.last.Store(nil)
		return nil, fail(task.ClusterDown, "no control plane serves the Kubernetes API: %w", cmp.Or(append(errs, errNoControlPlane)...))
	}
	p.last.Store(p.servers[i])
	return p.servers[i], nil
}

// version is that of one control plane's API server, which must be ready.
func (p *kubePool) version(ctx context.Context, node string) (string, error) {
	i := slices.IndexFunc(p.servers, func(s *apiServer) bool { return s.node == node })
	if i < 0 {
		return "", errors.Errorf("cannot reach the API server on %s: it has no address", node)
	}
	if err := p.servers[i].ready(ctx); err != nil {
		return "", err
	}
	var info version.Info
	body, err := p.servers[i].get(ctx, "/version")
	if err == nil {
		err = json.Unmarshal(body, &info)
	}
	return info.GitVersion, errors.Wrapf(err, "cannot get the version of the API server on %s", node)
}

func (s *apiServer) get(ctx context.Context, path string) ([]byte, error) {
	return s.CoreV1().RESTClient().Get().AbsPath(path).MaxRetries(0).DoRaw(ctx)
}

func (s *apiServer) ready(ctx context.Context) error {
	_, err := s.get(ctx, "/readyz")
	return errors.Wrapf(err, "the API server on %s is not ready", s.node)
}

// node returns nil if there is no such Node.
func (r *run) node(ctx context.Context, name string) (*corev1.Node, error) {
	api, err := r.kube.any(ctx)
	if err != nil {
		return nil, err
	}
	return api.getNode(ctx, name)
}

func (s *apiServer) getNode(ctx context.Context, name string) (*corev1.Node, error) {
	node, err := s.CoreV1().Nodes().Get(ctx, name, metav1.GetOptions{})
	if kerrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fail(task.ClusterDown, "cannot get Node %s: %w", name, err)
	}
	return node, nil
}

// A nodePatch is a JSON merge patch, in which null takes a key away. Unlike an
// update it keeps the fields that a newer Kubernetes has.
type nodePatch struct {
	Metadata struct {
		ResourceVersion string             `json:"resourceVersion"`
		Annotations     map[string]*string `json:"annotations,omitempty"`
	} `json:"metadata"`
	Spec struct {
		Unschedulable *bool           `json:"unschedulable,omitempty"`
		Taints        *[]corev1.Taint `json:"taints,omitempty"`
	} `json:"spec"`
}

// editNode patches the Node if it exists and edit returns true.
func (s *apiServer) editNode(ctx context.Context, name string, edit func(*corev1.Node, *nodePatch) bool) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		node, err := s.getNode(ctx, name)
		var patch nodePatch
		if node == nil || !edit(node, &patch) {
			return err
		}
		patch.Metadata.ResourceVersion = node.ResourceVersion
		body, err := json.Marshal(patch)
		if err == nil {
			_, err = s.CoreV1().Nodes().Patch(ctx, name, types.MergePatchType, body, metav1.PatchOptions{FieldManager: fieldManager})
		}
		if kerrors.IsInvalid(err) || kerrors.IsForbidden(err) {
			return fail(task.ObjectRejected, "cannot change Node %s: %w", name, err)
		}
		return as(task.ClusterDown, errors.Wrapf(err, "cannot change Node %s", name))
	})
}

func readiness(node *corev1.Node) corev1.ConditionStatus {
	if node != nil {
		for _, c := range node.Status.Conditions {
			if c.Type == corev1.NodeReady {
				return c.Status
			}
		}
	}
	return corev1.ConditionUnknown
}

// reporting means that Kubernetes has lately heard from the kubelet.
func reporting(node *corev1.Node) bool { return readiness(node) != corev1.ConditionUnknown }

func (r *run) up(node *corev1.Node) bool {
	return readiness(node) == corev1.ConditionTrue || (r.task.NoCNI && reporting(node))
}
