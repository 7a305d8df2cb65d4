//go:build e2e

package harness

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

const functionRevision = `
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  name: function-talos-cluster
  labels: {pkg.crossplane.io/package: function-talos-cluster}
  annotations: {crossplane.io/paused: "true"}
spec: {desiredState: Active, image: ` + stepImage + `, revision: 1}
`

// coreManifests is the cluster folder of Crossplane's source.
func coreManifests(t testing.TB, path string) string {
	t.Helper()
	path = filepath.Join(kube.Tools(), "crossplane", path)
	if found, _ := filepath.Glob(path); len(found) == 0 {
		kube.Missing(t, "cannot find %s: run `make tools`", path)
	}
	return path
}

// chartRoles are the ClusterRoles in a template of Crossplane's chart, with default values.
func chartRoles(t testing.TB, file string) string {
	t.Helper()
	text := read(t, coreManifests(t, "charts/crossplane/templates/"+file))
	text = strings.ReplaceAll(text, `{{ template "crossplane.name" . }}`, "crossplane")
	return regexp.MustCompile(`(?m)^ *\{\{-.*$`).ReplaceAllString(text, "")
}

// startCrossplane gives Crossplane the roles of its chart and of package/install, and no others.
func (w *World) startCrossplane(t testing.TB, o options) {
	t.Helper()
	core, install := kube.Program(t, "crossplane-core"), filepath.Join(kube.Root(), "package", "install")
	w.Apply(t, chartRoles(t, "clusterrole.yaml")+"\n---\n"+chartRoles(t, "rbac-manager-clusterrole.yaml"))
	if !o.onlyCrossplane {
		w.Kubectl(t, "apply", "--server-side", "-f", filepath.Join(install, "rbac.yaml"), "-f", filepath.Join(install, "protection.yaml"), "-f", filepath.Join(install, "autoscaler.yaml"))
	}
	w.Kubectl(t, "create", "namespace", "crossplane-system")
	as := func(account string) string {
		user := "system:serviceaccount:crossplane-system:" + account
		w.Kubectl(t, "create", "clusterrolebinding", account, "--clusterrole", account, "--user", user)
		return w.API.Kubeconfig(t, user)
	}
	Await(t, "Crossplane's role to be aggregated", func() bool {
		return strings.Contains(w.Kubectl(t, "get", "clusterrole", "crossplane", "-o", "jsonpath={.rules}"), "customresourcedefinitions")
	})

	ports := kube.FreePorts(t, 3)
	w.rbacManager = kube.Run(t, "env", "KUBECONFIG="+as("crossplane-rbac-manager"), core, "rbac", "start")
	kubeconfig := as("crossplane")
	if !o.everyApply {
		kubeconfig = behindApplyCache(t, kubeconfig)
	}
	w.metricsAddress = loopback(ports[1])
	w.Crossplane = serve(t, ports[0], "env", append([]string{
		"KUBECONFIG=" + kubeconfig, w.trustAuthority(), core, "core", "start",
		"--package-runtime", "External", "--xpkg-cache-dir", t.TempDir(),
		"--tls-client-certs-dir", w.API.Authority.Issue(t, "crossplane"), "--tls-server-certs-dir", w.API.Authority.Issue(t, "webhook"),
		"--webhook-port", strconv.Itoa(ports[0]), "--metrics-port", strconv.Itoa(ports[1]), "--health-probe-port", strconv.Itoa(ports[2]),
	}, o.crossplaneFlags...)...)

	webhook := Parse(t, read(t, coreManifests(t, "webhookconfigurations/usage.yaml")))[0]
	hook := webhook.Object["webhooks"].([]any)[0].(map[string]any)
	path, _, _ := unstructured.NestedString(hook, "clientConfig", "service", "path")
	hook["clientConfig"] = map[string]any{"url": "https://" + loopback(ports[0]) + path, "caBundle": w.API.Authority.PEM}
	w.Apply(t, toJSON(t, webhook))
}

// stopRBACManager waits until Crossplane has its roles for our kinds. Like provider-http,
// the manager serves its metrics on a port that cannot be changed, and it is the same one.
func (w *World) stopRBACManager(t testing.TB) {
	t.Helper()
	Await(t, "Crossplane's role to cover the XRDs", func() bool {
		rules := w.Kubectl(t, "get", "clusterrole", "crossplane", "-o", "jsonpath={.rules}")
		return strings.Contains(rules, `"talosclusters"`) && strings.Contains(rules, `"xtalosclusters"`) && strings.Contains(rules, `"talosclusterclaims"`) &&
			strings.Contains(rules, `"talosteardowns"`)
	})
	w.rbacManager.Kill()
}

func (w *World) startFunction(t testing.TB) {
	t.Helper()
	port := kube.FreePorts(t, 1)[0]
	w.Function = serve(t, port, Binary(), "--address", loopback(port), "--metrics-address", "", "--tls-certs-dir", w.API.Authority.Issue(t, "function"))
	w.functionAddress = loopback(port)
}

func (w *World) registerFunction(t testing.TB) {
	t.Helper()
	w.Apply(t, functionRevision)
	w.Kubectl(t, "patch", "functionrevision", "function-talos-cluster", "--subresource", "status", "--type", "merge",
		"--patch", fmt.Sprintf(`{"status": {"endpoint": %q, "capabilities": ["composition"]}}`, w.functionAddress))
}
