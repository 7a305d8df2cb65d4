package step

import (
	"bytes"
	"cmp"
	"io"
	"maps"
	"reflect"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/talos/pkg/machinery/config/types/block"
	"go.yaml.in/yaml/v4"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
)

// A summary has the parts of a machine config that update compares. It is read without
// machinery, which refuses the documents of a newer Talos that a node may have been given by hand.
type summary struct {
	kubeletImage, apiServerImage string

	// talosIssuer is machine.ca.crt, in base64.
	talosIssuer string

	nodeAnnotations map[string]string

	etcd, env map[string]any
	files     []any

	// registryAuth is by host.
	registryAuth map[string]registryAuth

	// volumes are the user volumes, by name.
	volumes map[string]userVolume
}

type userVolume struct {
	// minSize is in bytes, and selector is a CEL expression.
	minSize  uint64
	selector string
}

type registryAuth struct {
	Username      string `yaml:"username"`
	Password      string `yaml:"password"`
	Auth          string `yaml:"auth"`
	IdentityToken string `yaml:"identityToken"`
}

// v1alpha1Document is the document that has no kind.
type v1alpha1Document struct {
	Machine struct {
		CA struct {
			Crt string `yaml:"crt"`
		} `yaml:"ca"`
		NodeAnnotations map[string]string `yaml:"nodeAnnotations"`
		Kubelet         imageField        `yaml:"kubelet"`
		Env             map[string]any    `yaml:"env"`
		Files           []any             `yaml:"files"`
		Registries      struct {
			Config map[string]struct {
				Auth *registryAuth `yaml:"auth"`
			} `yaml:"config"`
		} `yaml:"registries"`
	} `yaml:"machine"`
	Cluster struct {
		APIServer imageField     `yaml:"apiServer"`
		Etcd      map[string]any `yaml:"etcd"`
	} `yaml:"cluster"`
}

type imageField struct {
	Image string `yaml:"image"`
}

func summarize(config []byte) (summary, error) {
	s := summary{env: map[string]any{}, registryAuth: map[string]registryAuth{}, volumes: map[string]userVolume{}}
	for decoder := yaml.NewDecoder(bytes.NewReader(config)); ; {
		var doc yaml.Node
		err := decoder.Decode(&doc)
		if errors.Is(err, io.EOF) {
			return s, nil
		}
		if err != nil || s.add(&doc) != nil {
			// The cause could quote a key.
			return summary{}, failure.Errorf("it is not the YAML of a machine config")
		}
	}
}

func (s *summary) add(doc *yaml.Node) error {
	var head struct {
		Kind string `yaml:"kind"`
		Name string `yaml:"name"`
	}
	if err := doc.Decode(&head); err != nil {
		return err
	}
	switch head.Kind {
	case "":
		return s.addV1alpha1(doc)
	case "KubeletConfig":
		return decodeImage(doc, &s.kubeletImage)
	case "KubeAPIServerConfig":
		return decodeImage(doc, &s.apiServerImage)
	case "RegistryAuthConfig":
		var auth registryAuth
		err := doc.Decode(&auth)
		s.registryAuth[head.Name] = auth
		return err
	case "UserVolumeConfig":
		var volume struct {
			Provisioning struct {
				MinSize      block.ByteSize `yaml:"minSize"`
				DiskSelector struct {
					Match string `yaml:"match"`
				} `yaml:"diskSelector"`
			} `yaml:"provisioning"`
		}
		// A size that only a newer Talos reads is not of a volume that the function has written.
		_ = doc.Decode(&volume)
		s.volumes[head.Name] = userVolume{minSize: volume.Provisioning.MinSize.Value(), selector: volume.Provisioning.DiskSelector.Match}
	case "EnvironmentConfig":
		var env struct {
			Variables map[string]any `yaml:"variables"`
		}
		err := doc.Decode(&env)
		maps.Copy(s.env, env.Variables)
		return err
	}
	return nil
}

func (s *summary) addV1alpha1(doc *yaml.Node) error {
	var d v1alpha1Document
	// An empty document has no kind either.
	if err := doc.Decode(&d); err != nil || reflect.ValueOf(d).IsZero() {
		return err
	}
	s.kubeletImage, s.apiServerImage = cmp.Or(s.kubeletImage, d.Machine.Kubelet.Image), cmp.Or(s.apiServerImage, d.Cluster.APIServer.Image)
	s.talosIssuer, s.etcd, s.files = d.Machine.CA.Crt, d.Cluster.Etcd, d.Machine.Files
	s.nodeAnnotations = d.Machine.NodeAnnotations
	maps.Copy(s.env, d.Machine.Env)
	for host, registry := range d.Machine.Registries.Config {
		if registry.Auth != nil {
			s.registryAuth[host] = *registry.Auth
		}
	}
	return nil
}

func decodeImage(doc *yaml.Node, into *string) error {
	var field imageField
	err := doc.Decode(&field)
	*into = field.Image
	return err
}

// readAtBoot names a section that differs in the next config and that takes effect only
// at boot, or nothing. Talos may accept a change to any of them "without a reboot".
func (s summary) readAtBoot(next summary, talos string) string {
	differs := func(a, b any) bool { return !equality.Semantic.DeepEqual(a, b) }
	switch {
	case differs(s.etcd, next.etcd):
		// etcd cannot be restarted through the API.
		return "cluster.etcd"
	case differs(s.files, next.files):
		return "machine.files"
	case differs(s.env, next.env):
		return "the environment variables"
	case differs(s.registryAuth, next.registryAuth) && !newerMinor(talos, "v1.13"):
		// From 1.14 on, Talos restarts containerd by itself.
		return "the registry credentials"
	}
	return ""
}
