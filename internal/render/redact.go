package render

import (
	"regexp"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/compose"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/talos"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const mask = "REDACTED"

var clientKeys = regexp.MustCompile(`(?m)^(\s*(?:ca|crt|key|[a-z-]+-data): ).+$`)

// Redact masks keys, and whatever else differs between two runs because the keys
// do. Secrets get stringData, so that what is left of them can be read.
func Redact(objects, required []object.Value, observed map[string]*fnv1.Resource, providers []provider.Provider) []object.Value {
	var secrets []talos.Secret
	var pairs []string
	for _, v := range slices.Concat(objects, required) {
		switch component := v.Label(v1alpha1.LabelComponent); {
		case component == v1alpha1.ComponentPKI:
			if pki, err := talos.LoadPKI(v.Data(v1alpha1.KeyPKI)); err == nil {
				pairs = append(pairs, pki.Fingerprint(), mask)
			}
		case component != "" || v.Text("kind") != "Secret":
			continue
		}
		for _, key := range secretKeys(v) {
			secrets = append(secrets, talos.Values(v.Data(key))...)
		}
	}
	out := make([]object.Value, len(objects))
	for i, v := range objects {
		if out[i] = v; v.Text("kind") == "Secret" {
			// The function shares what it holds, and copies nothing.
			was := object.Of(observed[v.Annotation(compose.AnnotationResourceName)].GetResource())
			held := was.Exists() && was.Get("data").Struct() == v.Get("data").Struct()
			out[i] = redactSecret(v, secrets, held)
		}
		if v.Label(v1alpha1.LabelComponent) == v1alpha1.ComponentMachineConfig {
			pairs = append(pairs, task.Revision(v.Data(v1alpha1.KeyConfig)), task.Revision(out[i].Data(v1alpha1.KeyConfig)))
		}
		out[i] = redactUserData(out[i], providers)
		for _, key := range v.Keys("status", "certificates") {
			out[i] = out[i].With(structpb.NewStringValue(mask), "status", "certificates", key)
		}
	}
	replacer := strings.NewReplacer(pairs...)
	for i, v := range out {
		out[i] = object.Of(replace(structpb.NewStructValue(v.Struct()), replacer).GetStructValue())
	}
	return out
}

func redactUserData(v object.Value, providers []provider.Provider) object.Value {
	for _, p := range providers {
		traits := p.Traits()
		if v.Text("apiVersion") != traits.Server.APIVersion || v.Text("kind") != traits.Server.Kind {
			continue
		}
		for _, block := range []string{"forProvider", "initProvider"} {
			if path := append([]string{"spec", block}, traits.UserData.Path...); v.Text(path...) != "" {
				v = v.With(structpb.NewStringValue(mask), path...)
			}
		}
	}
	return v
}

func secretKeys(v object.Value) []string { return append(v.Keys("data"), v.Keys("stringData")...) }

// redactSecret masks a held config whole: it may have patches from Secrets that are not at hand.
func redactSecret(v object.Value, secrets []talos.Secret, held bool) object.Value {
	out := v.With(nil, "data")
	for _, key := range secretKeys(v) {
		text := mask
		switch v.Label(v1alpha1.LabelComponent) {
		case v1alpha1.ComponentMachineConfig:
			if !held {
				text = talos.Redact(v.Data(key), secrets, mask)
			}
		case v1alpha1.ComponentKubeconfig, v1alpha1.ComponentTalosconfig:
			text = clientKeys.ReplaceAllString(string(v.Data(key)), "${1}"+mask)
		}
		out = out.With(structpb.NewStringValue(text), "stringData", key)
	}
	return out
}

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
