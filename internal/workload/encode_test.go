package workload

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

func TestEncode(t *testing.T) {
	const (
		head     = `"metadata":{"name":"a","namespace":"kube-system"},"spec":{"selector":{"matchLabels":{"app.kubernetes.io/name":"a"}},`
		template = `"template":{"metadata":{"labels":{"app.kubernetes.io/name":"a"}},"spec":{"containers":[{"name":"c","resources":{"requests":{"cpu":"50m","memory":"64Mi"}}}],` +
			`"hostNetwork":true,"serviceAccountName":"a","volumes":[{"emptyDir":{},"name":"v"}]}}}}`
	)
	pod := corev1.PodSpec{
		Containers: []corev1.Container{{Name: "c", Resources: Requests("50m", "64Mi")}},
		Volumes:    []corev1.Volume{{Name: "v", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}},
	}
	recreated := Deployment("a", nil, pod)
	recreated.Spec.Strategy.Type = appsv1.RecreateDeploymentStrategyType
	cases := map[string]struct {
		reason string
		args   runtime.Object
		want   string
	}{
		"Deployment": {"It has no status, strategy or timestamp, and keeps an empty emptyDir.", Deployment("a", nil, pod), `{"apiVersion":"apps/v1","kind":"Deployment",` + head + template},
		"DaemonSet":  {"It has no updateStrategy either.", DaemonSet("a", nil, pod), `{"apiVersion":"apps/v1","kind":"DaemonSet",` + head + template},
		"Strategy":   {"One that is set stays.", recreated, `{"apiVersion":"apps/v1","kind":"Deployment",` + head + `"strategy":{"type":"Recreate"},` + template},
		"Secret": {
			"Values are in base64, and an empty one is not null.", Secret("a", map[string]string{"z": "key", "b": ""}),
			`{"apiVersion":"v1","data":{"b":"","z":"a2V5"},"kind":"Secret","metadata":{"name":"a","namespace":"kube-system"}}`,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got, err := Encode(tc.args)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(tc.want, string(got)); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
