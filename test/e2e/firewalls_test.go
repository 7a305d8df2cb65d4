//go:build e2e

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
)

const firewallKind = "Firewall"

// unorderedClouds would delete the firewall of a running server. It has their servers' kinds by the end of their API groups.
var unorderedClouds = map[string]string{".hetzner.m.crossplane.io": "Server", ".gcp.m.upbound.io": "Instance"}

// deleteWithSlowServers deletes a cluster while a finalizer keeps one of its servers at each such cloud.
func (v victim) deleteWithSlowServers(t *testing.T) {
	t.Helper()
	var slow, firewalls []*harness.Object
	for cloud, serverKind := range unorderedClouds {
		if servers := v.resourcesAt(cloud, serverKind); len(servers) > 0 {
			slow, firewalls = append(slow, servers[0]), append(firewalls, v.resourcesAt(cloud, firewallKind)...)
			v.patchJSON(t, servers[0], `[{"op": "add", "path": "/metadata/finalizers/0", "value": "example.org/slow"}]`)
		}
	}
	if len(firewalls) == 0 {
		t.Fatal("the cluster has no firewall to test")
	}
	v.Unprotect(t)
	v.w.Kubectl(t, "delete", v.Kind, v.Name, "--namespace", v.Namespace, "--wait=false")
	harness.Await(t, "the deletion of all but the firewalls to have begun", func() bool {
		return !slices.ContainsFunc(v.lastingNames(), func(name string) bool { return !strings.HasPrefix(name, firewallKind+"/") })
	})

	for _, firewall := range firewalls {
		if !slices.Contains(v.lastingNames(), kindAndName(firewall)) {
			t.Fatalf("%s must stay while a server does", kindAndName(firewall))
		}
	}
	for cloud := range unorderedClouds {
		if held := v.resourcesAt(cloud, firewallKind); len(held) > 0 {
			v.wantOnlyCascadesRefused(t, held[0])
		}
	}

	for _, server := range slow {
		v.patchJSON(t, server, `[{"op": "remove", "path": "/metadata/finalizers/0"}]`)
	}
	v.awaitGone(t)
}

// wantOnlyCascadesRefused tries, without doing it, to delete a firewall as each of those who would.
func (v victim) wantOnlyCascadesRefused(t *testing.T, firewall *harness.Object) {
	t.Helper()
	for user, wantRefusal := range map[string]bool{
		"system:serviceaccount:kube-system:generic-garbage-collector": true,
		"system:serviceaccount:kube-system:namespace-controller":      true,
		"system:serviceaccount:crossplane-system:crossplane":          false,
		"a-person": false,
	} {
		_, err := v.w.TryKubectl(t, "", "delete", "firewalls."+firewall.GroupVersionKind().Group, firewall.GetName(),
			"--namespace", v.Namespace, "--dry-run=server", "--as", user, "--as-group", "system:masters")
		if isKept := strings.Contains(fmt.Sprint(err), "it is kept until the"); isKept != wantRefusal || (err != nil && !isKept) {
			t.Errorf("deleting %s as %s: want a refusal %t, got %v", kindAndName(firewall), user, wantRefusal, err)
		}
	}
}

func (v victim) resourcesAt(cloud, kind string) []*harness.Object {
	return slices.DeleteFunc(v.Resources(""), func(o *harness.Object) bool {
		return o.GetKind() != kind || !strings.HasSuffix(o.GroupVersionKind().Group, cloud)
	})
}

func (v victim) patchJSON(t *testing.T, o *harness.Object, patch string) {
	t.Helper()
	if _, err := v.w.Resource(o).Patch(t.Context(), o.GetName(), types.JSONPatchType, []byte(patch), metav1.PatchOptions{}); err != nil {
		t.Fatal(err)
	}
}
