package importing_test

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/functiontaloscluster/function-talos-cluster/internal/importer"
	"github.com/functiontaloscluster/function-talos-cluster/internal/plan"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
)

func indent(text, by string) string {
	return regexp.MustCompile(`(?m)^(.)`).ReplaceAllString(text, by+"$1")
}

// resource is how talosctl get prints a config.
func resource(id, config string) string {
	return "node: 10.0.1.11\nmetadata:\n    namespace: config\n    type: MachineConfigs.config.talos.dev\n    id: " + id + "\nspec: |\n" + indent(config, "    ")
}

func asJSON(values ...any) string {
	var text string
	for _, value := range values {
		text += string(must(json.MarshalIndent(value, "", "\t"))) + "\n"
	}
	return text
}

func TestEveryFormOfTheFileGivesTheSame(t *testing.T) {
	old := generate(t, "everything")
	config, staged := old.controlPlane, strings.Replace(old.controlPlane, "corp.internal", "staged.internal", 1)
	var docs []any
	for _, doc := range documents(config) {
		docs = append(docs, doc)
	}
	wrapped := func(id, config string) any {
		return map[string]any{"metadata": map[string]any{"id": id}, "spec": config}
	}
	first, rest, _ := strings.Cut(config, "\n---\n")
	forms := map[string]string{
		"Again":            config,
		"Windows":          "\ufeff" + strings.ReplaceAll(config, "\n", "\r\n"),
		"PowerShell":       must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(config, "\n", "\r\n"))),
		"Separators":       "---\n" + config + "\n---\n",
		"JSON":             asJSON(docs...),
		"JSONList":         asJSON(docs),
		"Resource":         resource("v1alpha1", config),
		"Resources":        resource("persistent", staged) + "---\n" + resource("v1alpha1", config),
		"ResourcesAsJSON":  asJSON(wrapped("persistent", staged), wrapped("v1alpha1", config)),
		"SeveralNodes":     resource("v1alpha1", old.worker) + "---\n" + resource("v1alpha1", config),
		"OlderResource":    "node: 10.0.1.11\nmetadata: {id: v1alpha1}\nspec:\n" + indent(first, "    ") + "\n---\n" + rest,
		"TerraformEOT":     "<<EOT_\n" + config + "\nEOT_\n",
		"Terraform":        "<<EOT\n" + config + "\nEOT\n",
		"TerraformMap":     "{\n  \"old-1\" = <<-EOT\n" + indent(config, "  ") + "\n  EOT\n}\n",
		"TerraformJSON":    asJSON(config),
		"TerraformOutputs": asJSON(map[string]any{"configs": map[string]any{"sensitive": true, "value": map[string]any{"old-1": map[string]any{"machine_configuration": config}}}}),
	}
	want := imported(t, complete("hcloud"), config)
	for name, text := range forms {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(want, imported(t, complete("hcloud"), text), cmp.AllowUnexported(output{})); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	old := generate(t, "plain")
	patched := func(patches ...string) string { return generate(t, "plain", patches...).controlPlane }
	replaced := func(pattern, with string) string {
		return regexp.MustCompile(pattern).ReplaceAllString(old.controlPlane, with)
	}
	ca := flatten(old.controlPlane)["machine.ca.crt"]
	var (
		rotation = fmt.Sprintf("{machine: {acceptedCAs: [{crt: %[1]s}]}, cluster: {acceptedCAs: [{crt: %[1]s}]}}", ca)
		bothKeys = "cluster: {aescbcEncryptionSecret: hush}"
		kubeSpan = "machine: {network: {kubespan: {enabled: true}}}"
		port     = "cluster: {controlPlane: {localAPIServerPort: 8443}}"
		oldTalos = "machine: {install: {image: 'ghcr.io/siderolabs/installer:v1.11.5'}}"
	)
	bomb := old.controlPlane + "---\na0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := range 20 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 8))
	}
	cases := map[string]struct {
		config string
		want   []string
	}{
		"Worker":           {old.worker, []string{"a worker's config"}},
		"Init":             {patched("machine: {type: init}"), []string{"machine.type", "init"}},
		"Rotation":         {patched(rotation), []string{"machine.acceptedCAs", "cluster.acceptedCAs", "rotation"}},
		"BothKeys":         {patched(bothKeys), []string{"secretbox", "AES-CBC"}},
		"KubeSpan":         {patched(kubeSpan), []string{"KubeSpan"}},
		"KubeSpanDocument": {old.controlPlane + "---\n{apiVersion: v1alpha1, kind: KubeSpanConfig, enabled: true}\n", []string{"KubeSpan"}},
		"LocalPort":        {patched(port), []string{"localAPIServerPort", "6443"}},
		"EndpointPort":     {patched("cluster: {controlPlane: {endpoint: 'https://a.example.org'}}"), []string{"cluster.controlPlane.endpoint", "6443"}},
		"PortFlag":         {patched("cluster: {apiServer: {extraArgs: {secure-port: '443'}}}"), []string{"secure-port"}},
		"RangeFlag":        {patched("cluster: {controllerManager: {extraArgs: {cluster-cidr: 10.9.0.0/16}}}"), []string{"cluster-cidr"}},
		"IssuerWithAUser":  {patched("cluster: {apiServer: {extraArgs: {service-account-issuer: 'https://a:hush@b'}}}"), []string{"service-account-issuer"}},
		"NoKubePrism":      {patched("machine: {features: {kubePrism: {enabled: false}}}"), []string{"kubePrism"}},
		"OldTalos":         {patched(oldTalos), []string{"v1.11.5", "1.12", "--talos-version"}},
		"HalfUpgraded":     {patched("cluster: {apiServer: {image: 'registry.k8s.io/kube-apiserver:v1.35.0'}}"), []string{"upgrade of Kubernetes", "v1.35.0"}},
		"Redacted":         {string(must(load(old.controlPlane).RedactSecrets("******").Bytes())), []string{"machine.ca.key", "cluster.secret", "redacted"}},
		"RedactedByHand":   {replaced(`(?m)^( +key): LS0t\S+`, "$1: REDACTED"), []string{"cluster.etcd.ca.key", "redacted"}},
		"SOPS":             {replaced(`(?m)^( +(key|token)): \S+`, "$1: ENC[AES256_GCM,data:hush]") + "sops: {version: 3}\n", []string{"machine.token", "encrypted"}},
		"KeyMissing":       {patched("cluster: {serviceAccount: {$patch: delete}}"), []string{"cluster.serviceAccount.key", "missing"}},
		"KeyDamaged":       {replaced(`(?m)^( +key): LS0t\S+`, "$1: hush"), []string{"the keys are damaged"}},
		"AllAtOnce": {
			regexp.MustCompile(`(?m)^( +key): LS0t\S+`).ReplaceAllString(patched("machine: {type: init}", rotation, bothKeys, kubeSpan, port, oldTalos), "$1: '***'"),
			[]string{"init", "acceptedCAs", "AES-CBC", "KubeSpan", "6443", "1.12", "redacted"},
		},
		"Empty":           {"", []string{"no machine config"}},
		"Talosconfig":     {"context: old\ncontexts: {old: {key: hush}}\n", []string{"no machine config"}},
		"Bundle":          {string(must(bundle())), []string{"no machine config"}},
		"Patch":           {"machine: {type: controlplane, token: hush}\n", []string{"a patch"}},
		"NoYAML":          {"machine:\n\ttoken: hush\n", []string{"no valid YAML", "line"}},
		"Binary":          {"machine\xff\xfe\x00", []string{"UTF-8"}},
		"Sensitive":       {"config = <sensitive>\n", []string{"terraform output -raw"}},
		"UnknownKey":      {replaced(`(?m)^machine:$`, "machine:\n    pasword: hush"), []string{"machine.pasword"}},
		"WrongType":       {replaced(`(?m)^debug: false`, "debug: hush"), []string{"talosctl validate"}},
		"EmptyItem":       {replaced(`(?m)^machine:$`, "machine:\n    files: [null]"), []string{"empty item"}},
		"Talos114":        {old.controlPlane + "---\n{apiVersion: v1alpha1, kind: KubeletConfig}\n", []string{"KubeletConfig", "1.14"}},
		"TwoInARow":       {old.controlPlane + "---\n" + old.worker, []string{"several machine configs"}},
		"SeveralClusters": {resource("v1alpha1", old.controlPlane) + "---\n" + resource("v1alpha1", replaced(`(?m)^    id: \S+`, "    id: other")), []string{"several clusters"}},
		"Aliases":         {bomb, []string{"aliases"}},
		"TooLarge":        {old.controlPlane + strings.Repeat("#", 16<<20), []string{"16 MiB"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			_, err := try(t, complete("hcloud"), tc.config)
			if err == nil {
				t.Fatal("it is accepted")
			}
			wantAll(t, "the error", err.Error(), tc.want...)
			if regexp.MustCompile(`hush|LS0t`).MatchString(err.Error()) {
				t.Errorf("the error quotes a key: %v", err)
			}
		})
	}
}

func TestBadFlagsAreRefusedAtOnce(t *testing.T) {
	config := generate(t, "plain").controlPlane
	o := importer.Options{
		Name: "Moved", Namespace: "a.b", Provider: "aws", CIDR: "10.0.2.0", NetworkRange: "10.0.0.0/16", Project: "p", Credentials: "Hush_token", Images: []string{"riscv=1"},
		AllowedCIDRs: []string{"all"}, ControlPlanes: new(int64(2)), Workers: new(int64(-1)), Nodes: write(t, config), TalosVersion: "1.13", KubernetesVersion: "latest", Schematic: "abc",
		ControlPlaneNodes: []string{"a=203.0.113.11"}, WorkerNodes: []string{"b=10.0.1.2", "b=10.0.1.3"},
	}
	_, err := try(t, o, config)
	if err == nil || regexp.MustCompile(`Hush|LS0t`).MatchString(err.Error()) {
		t.Fatalf("want a refusal that quotes no key, got %v", err)
	}
	wantAll(t, "the error", err.Error(), "--name:", "--namespace:", "--provider:", "--cidr ", "--network-range:", "--project:", "--credentials:", "--image ", "--allowed-cidrs ",
		"--control-planes:", "--workers:", "--nodes:", "--talos-version:", "--kubernetes-version:", "--schematic:", "--control-plane-node ", "given twice")
}

func TestEveryPlaceholderIsRefusedByName(t *testing.T) {
	old := generate(t, "plain", "machine: {install: {image: example.org/own-installer:latest}}").controlPlane
	out := imported(t, importer.Options{Name: "moved"}, old)
	want := []string{
		"adopt.nodes[0].address", "adopt.nodes[0].endpoint", "adopt.nodes[0].name", "api.allowedCIDRs[0]", "controlPlane.count", "controlPlane.machineType", "controlPlane.zones[0]",
		"pools[0].count", "pools[0].machineType", "pools[0].zones[0]", "sites[0].credentialsRef.name", "sites[0].gcp.project", "sites[0].hcloud.existingRange",
		"sites[0].network.cidr", "sites[0].network.existing", "sites[0].provider", "talos.schematic", "talos.version",
	}
	if got := strings.Count(out.manifests, "FILL-IN:"); got != len(want) {
		t.Errorf("want %d placeholders, got %d", len(want), got)
	}
	var planned strings.Builder
	file := write(t, out.manifests)
	if err := plan.Files(composer(), plan.Options{Cluster: file}, &planned); err == nil {
		t.Error("plan accepts it")
	}
	for command, text := range map[string]string{"render": fmt.Sprint(render.Files(composer(), render.Options{Cluster: file}, io.Discard, io.Discard)), "plan": planned.String()} {
		var got []string
		for _, match := range regexp.MustCompile(`(?m)^\W*spec\.(\S+): (.*)`).FindAllStringSubmatch(text, -1) {
			got = append(got, match[1])
			wantAll(t, command, match[2], "placeholder")
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", command, diff)
		}
	}

	// The flags that the report names leave none.
	wantAll(t, "the report", out.report, "--provider", "--network,", "--cidr", "--network-range", "--credentials", "--allowed-cidrs", "--zones", "--control-plane-type", "--worker-type", "--nodes", "--schematic", "--talos-version")
	o := complete("hcloud")
	o.TalosVersion, o.Schematic = "1.12.6", strings.Repeat("a", 64)
	out = imported(t, o, old)
	out.rendered(t, "")

	// One that would pass for an id does not.
	left := strings.Replace(out.manifests, `existing: "1234567"`, `existing: " fill-in: 1234567"`, 1)
	wantAll(t, "the error", fmt.Sprint(render.Files(composer(), render.Options{Cluster: write(t, left)}, io.Discard, io.Discard)), "spec.sites[0].network.existing", "placeholder")
}

func TestImagesOfYourOwnNeedNoCredentials(t *testing.T) {
	old := generate(t, "plain").controlPlane
	for provider, image := range map[string]string{"hcloud": "42", "gcp": "amd64=projects/example-project/global/images/talos", "scaleway": "22222222-2222-2222-2222-222222222222"} {
		o := complete(provider)
		o.Images, o.Credentials = []string{image}, ""
		imported(t, o, old).rendered(t, "")
	}
}

// node is an item of kubectl get nodes.
func node(name, role, talos, schematic string, addresses ...string) string {
	var list []string
	for _, address := range addresses {
		kind, address, _ := strings.Cut(address, " ")
		list = append(list, fmt.Sprintf("{type: %s, address: %q}", kind, address))
	}
	return fmt.Sprintf(`- apiVersion: v1
  kind: Node
  metadata: {name: %s, labels: {node-role.kubernetes.io/%s: ""}, annotations: {extensions.talos.dev/schematic: %s}}
  status: {addresses: [%s], nodeInfo: {osImage: Talos (%s), kubeletVersion: v1.35.1}}
`, name, role, strings.Repeat(schematic, 64), strings.Join(list, ", "), talos)
}

func TestTheNodesTellWhatRuns(t *testing.T) {
	// Talos was upgraded, which leaves the installer in the config as it was.
	old := generate(t, "plain", "machine: {install: {image: 'ghcr.io/siderolabs/installer:v1.9.0'}}").controlPlane
	list := func(items ...string) string { return "apiVersion: v1\nkind: List\nitems:\n" + strings.Join(items, "") }
	nodes := []string{
		node("a-worker", "worker", "v1.13.9", "b", "InternalIP 10.0.1.14", "ExternalIP 203.0.113.14"),
		node("cp-1", "control-plane", "v1.13.9", "a", "Hostname cp-1", "InternalIP 2001:db8::1", "InternalIP 10.0.1.11", "ExternalIP 2001:db8::1", "ExternalIP 203.0.113.11"),
		node("cp-2", "control-plane", "v1.13.9", "a", "InternalIP 10.0.1.12"),
	}
	o := complete("hcloud")
	o.Nodes, o.ControlPlaneNodes, o.WorkerNodes = write(t, list(nodes...)), nil, nil
	if got := imported(t, o, old).cluster().List("spec", "adopt", "nodes")[1].Text("endpoint"); !strings.HasPrefix(got, "FILL-IN:") {
		t.Errorf("a control plane without a public address has the endpoint %q", got)
	}

	o.ControlPlaneNodes = []string{"cp-2=10.0.1.12,203.0.113.12"}
	out := imported(t, o, old)
	spec := out.cluster().Get("spec")
	got := []string{
		spec.Text("talos", "version"), spec.Text("kubernetes", "version"), spec.Text("controlPlane", "schematic"), spec.First("pools").Text("schematic"),
		fmt.Sprint(spec.Int("controlPlane", "count"), spec.First("pools").Int("count")), fmt.Sprint(spec.Get("adopt", "nodes").Any()),
	}
	want := []string{
		"v1.13.9", "v1.35.1", strings.Repeat("a", 64), strings.Repeat("b", 64), "3 1",
		"[map[address:10.0.1.11 controlPlane:true endpoint:203.0.113.11 name:cp-1] map[address:10.0.1.12 controlPlane:true endpoint:203.0.113.12 name:cp-2] map[address:10.0.1.14 name:a-worker]]",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	wantAll(t, "the config", out.rendered(t, "").controlPlane, "kube-apiserver:v1.35.1", "kubelet:v1.35.1")

	o.Nodes = write(t, asJSON(documents(list(nodes...))[0]))
	if imported(t, o, old) != out {
		t.Error("the list gives another result as JSON")
	}
	o.Nodes = write(t, list(slices.Concat(nodes, []string{node("cp-3", "control-plane", "v1.12.6", "a", "InternalIP 10.0.1.13")})...))
	_, err := try(t, o, old)
	wantAll(t, "the error", fmt.Sprint(err), "upgrade of Talos (v1.12.6, v1.13.9)")
}
