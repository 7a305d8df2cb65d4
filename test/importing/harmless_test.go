package importing_test

import (
	"strings"
	"testing"
)

// Nothing about these passwords, or the names that they have, gives them away.
func TestAPlainPasswordStaysOutOfTheCluster(t *testing.T) {
	old := generate(t, "plain", `
machine:
  install: {grubUseUKICmdline: false, extraKernelArgs: [iscsi.login=hushgone, "console=ttyS0 init_on_alloc=0"]}
  nodeAnnotations: {example.org/login: hush-a}
  kernel: {modules: [{name: nbd, parameters: [login=hush-b]}]}
  udev: {rules: ['RUN+="login hush-c"']}
  logging: {destinations: [{endpoint: "tcp://192.0.2.4:5140", format: json_lines, extraTags: {account: hush-d}}]}
  registries: {mirrors: {quay.io: {endpoints: ["https://mirror.example.org/v2/hush-e"], overridePath: true}}}
  baseRuntimeSpecOverrides: {annotations: {a: hush-f}}
  kubelet:
    extraArgs: {login: hush-g, max-pods: "200"}
    extraConfig: {staticPodURLHeader: {X-Login: [hush-h]}, maxPods: 200}
    extraMounts: [{source: /var/a, destination: /var/a, type: bind, options: [bind, login=hush-i]}]
cluster:
  network: {cni: {name: flannel, flannel: {extraArgs: [--login, hush-j]}}}
  apiServer:
    extraArgs: {login: hush-l, pin: "73914682", oidc-issuer-url: "https://login.example.org/realms/a", oidc-client-id: kubernetes}
    admissionControl: [{name: Other, configuration: {login: hush-m}}]
  controllerManager: {extraArgs: {login: hush-n}}
  scheduler: {extraArgs: {login: hush-o}, config: {extenders: [{urlPrefix: hush-p}], parallelism: 1}}
  proxy: {extraArgs: {login: hush-q, other: hush-k}}
  etcd: {extraArgs: {login: hush-r}}
---
{apiVersion: v1alpha1, kind: RegistryMirrorConfig, name: docker.io, endpoints: [{url: "https://mirror.example.org/hush-s"}]}
`).controlPlane
	out := imported(t, complete("hcloud"), old)
	if public := out.clusterText() + out.report; strings.Contains(public, "hush") || strings.Contains(public, "73914682") {
		t.Errorf("the TalosCluster or the report has a password:\n%s", public)
	}
	made := out.rendered(t, "").controlPlane
	for letter := 'a'; letter <= 's'; letter++ {
		if !strings.Contains(made, "hush-"+string(letter)) {
			t.Errorf("new control planes lack hush-%c", letter)
		}
	}
	wantAll(t, "the config", made, "73914682", "overridePath: true", "parallelism: 1")
	wantAll(t, "the TalosCluster", out.clusterText(), `max-pods: "200"`, "maxPods: 200", "https://login.example.org/realms/a", "- console=ttyS0\n", "- init_on_alloc=0\n")
	wantAll(t, "the report", out.report, "iscsi.login", "cluster.apiServer.extraArgs.login")
}

func TestTheModulesDefaultsNeedNoPatchSecret(t *testing.T) {
	for _, style := range []string{"plain", "hcloud-k8s"} {
		if out := imported(t, complete("hcloud"), generate(t, style).controlPlane); strings.Contains(out.manifests, "imported-patches") {
			t.Errorf("%s:\n%s", style, out.report)
		}
	}
}

func TestAKeyIsNoNameOfASecret(t *testing.T) {
	o := complete("scaleway")
	o.Credentials = "11111111-2222-3333-4444-555555555555"
	if _, err := try(t, o, generate(t, "plain").controlPlane); err == nil || !strings.Contains(err.Error(), "--credentials:") || strings.Contains(err.Error(), o.Credentials) {
		t.Errorf("want a refusal that does not quote the key, got %v", err)
	}
}
