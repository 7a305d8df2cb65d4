package importer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/crossplane/function-sdk-go/errors"
	yamlv2 "go.yaml.in/yaml/v2"
	"go.yaml.in/yaml/v4"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// maxSavedBytes fits one Secret. kubectl apply copies an object to an annotation, which holds 256 KiB, and base64 adds a third.
const maxSavedBytes = 160 << 10

// The keys of the Secrets.
const keyBundle, keySaved = "secrets.yaml", "manifests.yaml"

var patchKeys = map[level]string{allNodes: "all-nodes.yaml", controlPlanes: "control-planes.yaml"}

func (c *converter) manifestsSecret() string { return c.options.Name + "-old-manifests" }

func (c *converter) objectMeta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name, Namespace: c.options.Namespace}
}

func (c *converter) secret(name string) *corev1.Secret {
	return &corev1.Secret{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"}, ObjectMeta: c.objectMeta(name), StringData: map[string]string{}}
}

// manifests has the Secrets first, so that they exist when the cluster does.
func (c *converter) manifests() ([]byte, error) {
	c.addInfrastructure()
	var secrets []*corev1.Secret
	for _, build := range []func() ([]*corev1.Secret, error){c.addKeys, c.addPatches, c.savedManifests} {
		more, err := build()
		if err != nil {
			return nil, err
		}
		secrets = append(secrets, more...)
	}
	var docs [][]byte
	for _, secret := range secrets {
		doc, err := encode(secret)
		if err != nil {
			return nil, err
		}
		docs = append(docs, doc)
	}
	doc, err := encode(&v1alpha1.TalosCluster{
		TypeMeta: metav1.TypeMeta{APIVersion: v1alpha1.APIVersion, Kind: v1alpha1.KindCluster}, ObjectMeta: c.objectMeta(c.options.Name), Spec: c.spec,
	}, c.overrides()...)
	return bytes.Join(append(docs, doc), []byte("---\n")), err
}

func (c *converter) addKeys() ([]*corev1.Secret, error) {
	bundle, err := yaml.Marshal(c.old.bundle())
	secret := c.secret(c.options.Name + "-imported-keys")
	secret.Annotations, secret.StringData[keyBundle] = map[string]string{v1alpha1.AnnotationRunningCluster: "true"}, string(bundle)
	c.spec.Talos.SecretsRef = &v1alpha1.SecretKeyRef{Name: secret.Name, Key: keyBundle}
	return []*corev1.Secret{secret}, err
}

func (c *converter) addPatches() ([]*corev1.Secret, error) {
	secret, size := c.secret(c.options.Name+"-imported-patches"), 0
	for at, list := range []*[]v1alpha1.Patch{allNodes: &c.spec.Patches, controlPlanes: &c.spec.ControlPlane.Patches} {
		own := &c.patches[at]
		for _, p := range []*patch{&own.deletes, &own.inline, &own.secret} {
			text, err := p.text()
			if err != nil {
				return nil, err
			}
			size += len(text)
			switch key := patchKeys[level(at)]; {
			case text == "":
			case p == &own.secret:
				secret.StringData[key] = text
				*list = append(*list, v1alpha1.Patch{SecretKeyRef: &v1alpha1.SecretKeyRef{Name: secret.Name, Key: key}})
			default:
				raw, _ := json.Marshal(text) // any text can be
				*list = append(*list, v1alpha1.Patch{Inline: &runtime.RawExtension{Raw: raw}})
			}
		}
	}
	if size > v1alpha1.MaxPatchBytes {
		return nil, errors.Errorf("the settings to keep have %d KiB, and a cluster's patches may have %d; take the largest of machine.files, machine.pods and the trusted roots out of the file", size>>10, v1alpha1.MaxPatchBytes>>10)
	}
	if len(secret.StringData) == 0 {
		return nil, nil
	}
	return []*corev1.Secret{secret}, nil
}

// savedManifests returns Secrets that nothing refers to. Joined in the order of their names, they are a patch with the old manifests.
func (c *converter) savedManifests() ([]*corev1.Secret, error) {
	text, err := c.saved.text()
	var secrets []*corev1.Secret
	for part := range slices.Chunk([]byte(text), maxSavedBytes) {
		secret := c.secret(c.manifestsSecret())
		if len(secrets) > 0 {
			secret.Name += fmt.Sprintf("-%03d", len(secrets)+1)
		}
		secret.Data = map[string][]byte{keySaved: part}
		secrets = append(secrets, secret)
	}
	if len(secrets) > 1 {
		c.note("The old manifests go on in the Secrets up to %s. Join their contents in that order.", secrets[len(secrets)-1].Name)
	}
	return secrets, err
}

// An override is a value that the API's types cannot hold. Its path has keys, and positions in lists.
type override struct {
	value any
	path  []any
}

func (c *converter) overrides() []override {
	// Only a false that is written out keeps an Input's default from turning these on.
	list := []override{
		{false, []any{"spec", "addons", "cni", "gatewayAPI", "enabled"}},
		{false, []any{"spec", "addons", "cloudController", "enabled"}},
		{c.spec.Addons.CloudController.External, []any{"spec", "addons", "cloudController", "external"}},
		{false, []any{"spec", "addons", "csi", "enabled"}},
	}
	if c.controlPlaneCount() == nil {
		list = append(list, override{c.fillIn("--control-planes", "the number of new control planes, such as 3"), []any{"spec", "controlPlane", "count"}})
	}
	if c.workerCount() == nil {
		list = append(list, override{c.fillIn("--workers", "the number of new workers; if there are none, remove spec.pools"), []any{"spec", "pools", 0, "count"}})
	}
	if !c.hasWorkers() {
		list = append(list, override{[]any{}, []any{"spec", "pools"}})
	}
	return list
}

// encode keeps the order of a type's fields. It uses kubectl's YAML library, which knows what kubectl needs quoted.
func encode(typed any, overrides ...override) ([]byte, error) {
	data, err := json.Marshal(typed)
	if err != nil {
		return nil, err
	}
	var fields yamlv2.MapSlice
	if yamlv2.Unmarshal(data, &fields) != nil {
		return nil, errors.New("a value has a control character")
	}
	// A type lists the kind first, and people expect apiVersion.
	fields[0], fields[1] = fields[1], fields[0]
	var object any = fields
	for _, o := range overrides {
		object = set(object, o.path, o.value)
	}
	return yamlv2.Marshal(object)
}

func set(object any, path []any, value any) any {
	if len(path) == 0 {
		return value
	}
	if items, ok := object.([]any); ok {
		i, _ := path[0].(int)
		items[i] = set(items[i], path[1:], value)
		return items
	}
	fields, _ := object.(yamlv2.MapSlice)
	i := slices.IndexFunc(fields, func(item yamlv2.MapItem) bool { return item.Key == path[0] })
	if i < 0 {
		i, fields = len(fields), append(fields, yamlv2.MapItem{Key: path[0]})
	}
	fields[i].Value = set(fields[i].Value, path[1:], value)
	return fields
}
