package render

import (
	"regexp"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/machineconfig"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const mask = "REDACTED"

// clientKeys matches the keys and certificates in a kubeconfig or talosconfig.
var clientKeys = regexp.MustCompile(`(?m)^(\s*(?:ca|crt|key|[a-z-]+-data): ).+$`)

// Redact masks keys and credentials. It also masks what is derived from them, such as
// fingerprints, so that two runs give the same output. Secrets get stringData in place
// of data, so that the unmasked parts are readable.
func Redact(objects, required []object.Value, existing map[string]*fnv1.Resource, providers []provider.Provider) []object.Value {
	secrets, replacements := findSecrets(slices.Concat(objects, required))
	out := make([]object.Value, len(objects))
	for i, v := range objects {
		out[i] = v
		if v.Text("kind") == "Secret" {
			out[i] = redactSecret(v, secrets, isHeld(v, existing))
		}
		if v.Label(v1alpha1.LabelComponent) == v1alpha1.ComponentMachineConfig {
			replacements = append(replacements, task.Revision(v.Data(v1alpha1.KeyConfig)), task.Revision(out[i].Data(v1alpha1.KeyConfig)))
		}
		if v.Annotation(v1alpha1.AnnotationInputsDigest) != "" {
			out[i] = out[i].With(structpb.NewStringValue(mask), "metadata", "annotations", v1alpha1.AnnotationInputsDigest)
		}
		if path := []string{"spec", "template", "metadata", "annotations", v1alpha1.AnnotationKubeconfigDigest}; v.Get(path...).Exists() {
			out[i] = out[i].With(structpb.NewStringValue(mask), path...)
		}
		out[i] = redactUserData(out[i], providers)
		for _, key := range v.Keys("status", "certificates") {
			out[i] = out[i].With(structpb.NewStringValue(mask), "status", "certificates", key)
		}
	}
	replacer := strings.NewReplacer(replacements...)
	for i, v := range out {
		out[i] = object.Of(replace(structpb.NewStructValue(v.Struct()), replacer).GetStructValue())
	}
	return out
}

// findSecrets returns the values in the PKI and in the user's own Secrets. It also returns
// the arguments for a strings.Replacer that masks the PKI's fingerprint.
func findSecrets(objects []object.Value) (secrets []machineconfig.Secret, replacements []string) {
	for _, v := range objects {
		component := v.Label(v1alpha1.LabelComponent)
		isPKI := component == v1alpha1.ComponentPKI
		isUserSecret := component == "" && v.Text("kind") == "Secret"
		if isPKI {
			if keys, err := pki.Parse(v.Data(v1alpha1.KeyPKI)); err == nil {
				replacements = append(replacements, keys.Fingerprint(), mask)
			}
		}
		if isPKI || isUserSecret {
			for _, key := range secretKeys(v) {
				secrets = append(secrets, machineconfig.Values(v.Data(key))...)
			}
		}
	}
	return secrets, replacements
}

// isHeld reports whether the function passed an observed Secret through unchanged. It does
// that without copying the data, so comparing pointers is enough.
func isHeld(secret object.Value, existing map[string]*fnv1.Resource) bool {
	previous := object.Of(existing[secret.Annotation(observed.AnnotationResourceName)].GetResource())
	return previous.Exists() && previous.Get("data").Struct() == secret.Get("data").Struct()
}

func redactUserData(v object.Value, providers []provider.Provider) object.Value {
	for _, p := range providers {
		servers, ok := p.(provider.ServerProvider)
		if !ok || provider.KindOf(v) != servers.ServerKind() {
			continue
		}
		for _, block := range []string{"forProvider", "initProvider"} {
			if path := append([]string{"spec", block}, servers.UserData().Path...); v.Text(path...) != "" {
				v = v.With(structpb.NewStringValue(mask), path...)
			}
		}
	}
	return v
}

func secretKeys(v object.Value) []string { return append(v.Keys("data"), v.Keys("stringData")...) }

// redactSecret masks a Secret's data. It masks all of a held machine config, which may
// contain patches from Secrets that the command was not given.
func redactSecret(v object.Value, secrets []machineconfig.Secret, held bool) object.Value {
	out := v.With(nil, "data")
	for _, key := range secretKeys(v) {
		text := mask
		switch v.Label(v1alpha1.LabelComponent) {
		case v1alpha1.ComponentMachineConfig:
			if !held {
				text = machineconfig.Redact(v.Data(key), secrets, mask)
			}
		case v1alpha1.ComponentKubeconfig, v1alpha1.ComponentTalosconfig:
			text = clientKeys.ReplaceAllString(string(v.Data(key)), "${1}"+mask)
		}
		out = out.With(structpb.NewStringValue(text), "stringData", key)
	}
	return out
}

// replace returns a copy of a value with the replacer applied to every string in it.
func replace(v *structpb.Value, r *strings.Replacer) *structpb.Value {
	switch kind := v.GetKind().(type) {
	case *structpb.Value_StringValue:
		return structpb.NewStringValue(r.Replace(kind.StringValue))
	case *structpb.Value_StructValue:
		out := &structpb.Struct{Fields: map[string]*structpb.Value{}}
		for key, field := range kind.StructValue.GetFields() {
			out.Fields[key] = replace(field, r)
		}
		return structpb.NewStructValue(out)
	case *structpb.Value_ListValue:
		out := &structpb.ListValue{}
		for _, item := range kind.ListValue.GetValues() {
			out.Values = append(out.Values, replace(item, r))
		}
		return structpb.NewListValue(out)
	}
	return v
}
