package input_test

import (
	"slices"
	"strings"
	"testing"
)

const external = `addons: {cloudController: {external: true}}`

func TestAnExternalControllerGetsOnlyTheNodesSettings(t *testing.T) {
	t.Parallel()
	for _, provider := range []string{"hcloud", "robot", "scaleway", "gcp"} {
		s := newStage(t, provider)
		spec := s.xr.Map("spec")
		before := s.preview(spec)
		spec["addons"] = s.yaml(external)["addons"]
		got := s.preview(spec).accepted(t)
		var added []string
		for name := range got.GetDesired().GetResources() {
			if !before.resource(name).Exists() {
				added = append(added, name)
			}
			if !strings.HasPrefix(name, "config-") {
				continue
			}
			cfg := got.config(t, strings.TrimPrefix(name, "config-"))
			if !cfg.Bool("cluster", "externalCloudProvider", "enabled") {
				t.Errorf("%s: %s has no external cloud provider", provider, name)
			}
			// Nothing would approve the one, or use the other.
			if cfg.Get("machine", "kubelet", "extraArgs", "rotate-server-certificates").Exists() || cfg.Get("machine", "features", "kubernetesTalosAPIAccess").Exists() {
				t.Errorf("%s: %s has the settings of the Talos cloud controller", provider, name)
			}
		}
		// Hetzner's controller attaches load balancers to the last subnet, and deletes a Node that has another name in Robot.
		want := map[string][]string{"hcloud": {"service-subnet-s"}, "robot": {"robot-name-p-1", "service-subnet-s"}}[provider]
		if slices.Sort(added); !slices.EqualFunc(added, want, strings.HasPrefix) {
			t.Errorf("%s: want the further resources %q, got %q", provider, want, added)
		}
	}
}

func TestAnExternalControllerIsTheOnlyOne(t *testing.T) {
	t.Parallel()
	both := strings.Replace(controller, "enabled: true", "enabled: true, external: true", 1)
	checkRefusal(t, "Two would fight.", request{spec: "{" + both + "}"}.preview(t), []string{"spec.addons.cloudController.external"}, "set one of the two to false")
	checkRefusal(t, "It would see no node.", patched{spec: external, patch: `{cluster: {externalCloudProvider: {enabled: false}}}`}.request().preview(t), []string{everyNode}, "[cloud-controller]")
	checkRefusal(t, "Nothing is installed.", request{spec: `{addons: {cloudController: {external: true, version: 1.2.3}}}`}.preview(t), []string{"spec.addons.cloudController.version"}, "not enabled")
}

func TestAnExternalControllerTakesTheUsersOwnSettings(t *testing.T) {
	t.Parallel()
	const (
		spec  = `addons: {cni: {type: None}, cloudController: {external: true}}`
		patch = `{machine: {kubelet: {extraArgs: {cloud-provider: external, rotate-server-certificates: "true"}},
features: {kubernetesTalosAPIAccess: {enabled: true, allowedRoles: ["os:etcd:backup"], allowedKubernetesNamespaces: [backup]}}}, cluster: {proxy: {disabled: true}}}`
	)
	got := patched{spec: spec, at: controlPlanes, patch: patch}.request().preview(t).accepted(t).patchWarnings()
	if len(got) != 1 || !strings.Contains(got[0], "until an approver signs them; add one to spec.addons.charts") {
		t.Errorf("want only the warning of an approver, got %q", got)
	}
}
