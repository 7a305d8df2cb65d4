//go:build e2e

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
)

func TestAddonsFollowTheirSecrets(t *testing.T) {
	w := harness.Start(t, harness.HetznerOnly, harness.NoBreaker)
	w.SetPace("team-a", harness.Pace{Poll: 250 * time.Millisecond})
	c := w.Create(t, "team-a", harness.Example(t, "hcloud.yaml", `spec:
  controlPlane: {count: 1}
  pools: []
  addons:
    charts:
    - {name: app, repository: "https://charts.example.org", version: 1.0.0, valuesFrom: [{name: app}], namespaceLabels: {team: a}}
    manifests:
    - {name: token, secretKeyRef: {name: app}, dependsOn: [app]}
    - {name: plain, inline: {apiVersion: v1, kind: ConfigMap, metadata: {name: plain}}}`))
	c.Await(t, "Ready")
	workload := c.Workload(t).CoreV1()
	harness.Await(t, "the manifest that needs no Secret", func() bool {
		_, err := workload.ConfigMaps("default").Get(t.Context(), "plain", metav1.GetOptions{})
		return err == nil
	})

	for _, password := range []string{"first-password", "second-password"} {
		w.Apply(t, fmt.Sprintf(`apiVersion: v1
kind: Secret
metadata: {name: app, namespace: team-a}
stringData:
  values.yaml: "password: %s"
  manifest.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: token, namespace: app}, stringData: {password: %[1]s}}"`, password))
		harness.Await(t, "the manifest with "+password, func() bool {
			secret, err := workload.Secrets("app").Get(t.Context(), "token", metav1.GetOptions{})
			return err == nil && string(secret.Data["password"]) == password
		})
		c.AwaitSettled(t)
		var values string
		for _, o := range append(c.Resources(v1alpha1.ComponentAddon), c.Object()) {
			if o.GetKind() == "Secret" {
				values += string(c.Secret(o.GetName())["values.yaml"])
			} else if strings.Contains(fmt.Sprint(o.Object), password) {
				t.Errorf("%s %s has the password", o.GetKind(), o.GetName())
			}
		}
		if want := `{"password":"` + password + `"}`; values != want {
			t.Errorf("want one copy of the values with %s, got %s", want, values)
		}
	}
	teamLabel := func() string {
		namespace, err := workload.Namespaces().Get(t.Context(), "app", metav1.GetOptions{})
		if err != nil || namespace.DeletionTimestamp != nil {
			t.Fatalf("the namespace must stay, got %v", err)
		}
		return namespace.Labels["team"]
	}
	if got := teamLabel(); got != "a" || !slices.Contains(installedReleases(t, c), "app") {
		t.Errorf("want the release, in a namespace with the label; the label is %q", got)
	}

	c.Edit(t, "spec: {addons: {charts: [{name: app, enabled: false}], manifests: [{name: token, enabled: false}, {name: plain, enabled: false}]}}")
	c.AwaitSettled(t)
	_, err := workload.Secrets("app").Get(t.Context(), "token", metav1.GetOptions{})
	if label, releases := teamLabel(), installedReleases(t, c); !kerrors.IsNotFound(err) || label != "" || len(releases) > 0 {
		t.Errorf("want the object, the label and the release gone, got %v, %q and %v", err, label, releases)
	}
}
