//go:build e2e

package harness

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// This file turns a managed resource into Terraform's files as provider-hetzner v0.2.0
// does, with upjet v2.2.0 (pkg/terraform/files.go). It never reads initProvider.

var (
	capital    = regexp.MustCompile(`[A-Z]`)
	underscore = regexp.MustCompile(`_[a-z]`)
)

func snake(name string) string { return strings.ToLower(capital.ReplaceAllString(name, "_$0")) }

func camel(name string) string {
	return underscore.ReplaceAllStringFunc(name, func(s string) string { return strings.ToUpper(s[1:]) })
}

// renamed copies fields under other names. The keys of labels are data, and stay.
func renamed(fields map[string]any, rename func(string) string) map[string]any {
	out := map[string]any{}
	for name, value := range fields {
		if items, ok := value.([]any); ok {
			list := make([]any, len(items))
			for i, item := range items {
				if list[i] = item; isBlock(item) {
					list[i] = renamed(item.(map[string]any), rename)
				}
			}
			value = list
		}
		if value != nil {
			out[rename(name)] = value
		}
	}
	return out
}

func isBlock(value any) bool {
	_, ok := value.(map[string]any)
	return ok
}

func attributesAt(mr *Object, path ...string) map[string]any {
	fields, _, _ := unstructured.NestedMap(mr.Object, path...)
	return renamed(fields, snake)
}

func resourceType(mr *Object) string {
	irregular := map[string]string{"Subnet": "_network_subnet", "Route": "_network_route", "SSHKey": "_ssh_key", "FloatingIP": "_floating_ip", "NetworkAttachment": "_load_balancer_network"}
	return "hcloud" + cmp.Or(irregular[mr.GetKind()], snake(mr.GetKind()))
}

// mainTF is the configuration. credentials are the plugin's arguments.
func mainTF(mr *Object, credentials map[string]string) map[string]any {
	arguments := attributesAt(mr, "spec", "forProvider")
	arguments["lifecycle"] = map[string]any{"prevent_destroy": mr.GetDeletionTimestamp() == nil}
	return map[string]any{
		"terraform": map[string]any{"required_providers": map[string]any{"hcloud": map[string]any{"source": pluginSource, "version": pluginVersion}}},
		"provider":  map[string]any{"hcloud": credentials},
		"resource":  map[string]any{resourceType(mr): map[string]any{mr.GetName(): arguments}},
	}
}

// firstState is what a workspace without a resource starts from: the spec, under the status.
func firstState(mr *Object) state {
	attributes := attributesAt(mr, "spec", "forProvider")
	id := terraformID(mr, attributes)
	maps.Copy(attributes, attributesAt(mr, "status", "atProvider"))
	attributes["id"] = id
	return state{Version: 4, Terraform: terraformVersion, Lineage: string(mr.GetUID()), Resources: []stateResource{{
		Mode: "managed", Type: resourceType(mr), Name: mr.GetName(), Provider: fmt.Sprintf("provider[%q]", pluginSource),
		Instances: []stateInstance{{attributes}},
	}}}
}

// terraformID follows the provider's config/external_name.go.
func terraformID(mr *Object, arguments map[string]any) string {
	name, balancer := mr.GetAnnotations()[externalName], arguments["load_balancer_id"]
	switch mr.GetKind() {
	case "SSHKey":
		return cmp.Or(name, "0")
	case "NetworkAttachment":
		return fmt.Sprintf("%v-%v", balancer, arguments["network_id"])
	case "LoadBalancerService":
		return fmt.Sprintf("%v__%v", balancer, arguments["listen_port"])
	case "LoadBalancerTarget":
		return fmt.Sprintf("%v__%v__%v", balancer, arguments["type"], arguments["label_selector"])
	}
	return name
}
