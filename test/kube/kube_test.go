package kube

import (
	"net/http"
	"testing"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

func TestRealAPIServerEnforcesRBAC(t *testing.T) {
	s := Start(t)
	stranger, err := clientcmd.BuildConfigFromFlags("", s.Kubeconfig(t, "stranger"))
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string]struct {
		reason string
		args   *rest.Config
		want   int
	}{
		"Administrator": {reason: "Config may do anything.", args: s.Config, want: http.StatusOK},
		"Stranger":      {reason: "Other users are subject to RBAC.", args: stranger, want: http.StatusForbidden},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			client, err := rest.HTTPClientFor(tc.args)
			if err != nil {
				t.Fatal(err)
			}
			rsp, err := client.Get(tc.args.Host + "/api/v1/secrets")
			if err != nil {
				t.Fatal(err)
			}
			defer rsp.Body.Close()
			if rsp.StatusCode != tc.want {
				t.Errorf("%s\nwant status %d, got %d", tc.reason, tc.want, rsp.StatusCode)
			}
		})
	}
}
