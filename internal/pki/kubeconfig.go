package pki

import (
	"encoding/base64"

	"go.yaml.in/yaml/v4"
)

// kubeconfig is the part of client-go's type that is written. clientcmd orders the keys otherwise, so
// with it an upgrade of the function would rewrite every cluster's kubeconfig Secret.
type kubeconfig struct {
	APIVersion     string      `yaml:"apiVersion"`
	Kind           string      `yaml:"kind"`
	Clusters       []kubeEntry `yaml:"clusters"`
	Users          []kubeEntry `yaml:"users"`
	Contexts       []kubeEntry `yaml:"contexts"`
	CurrentContext string      `yaml:"current-context"`
}

type kubeEntry struct {
	Name    string `yaml:"name"`
	Cluster struct {
		Server string `yaml:"server"`
		CA     string `yaml:"certificate-authority-data"`
	} `yaml:"cluster,omitempty"`
	User struct {
		Cert string `yaml:"client-certificate-data"`
		Key  string `yaml:"client-key-data"`
	} `yaml:"user,omitempty"`
	Context struct {
		Cluster string `yaml:"cluster"`
		User    string `yaml:"user"`
	} `yaml:"context,omitempty"`
}

// Kubeconfig is the file that kubectl reads.
func (c Client) Kubeconfig(name, server string) ([]byte, error) {
	text, admin := base64.StdEncoding.EncodeToString, "admin@"+name
	cluster, user, context := kubeEntry{Name: name}, kubeEntry{Name: admin}, kubeEntry{Name: admin}
	cluster.Cluster.Server, cluster.Cluster.CA = server, text(c.CA)
	user.User.Cert, user.User.Key = text(c.Cert), text(c.Key)
	context.Context.Cluster, context.Context.User = name, admin
	return yaml.Marshal(kubeconfig{
		APIVersion: "v1", Kind: "Config", CurrentContext: admin,
		Clusters: []kubeEntry{cluster}, Users: []kubeEntry{user}, Contexts: []kubeEntry{context},
	})
}

// An ObservedKubeconfig is what is read back from a kubeconfig. What cannot be read is empty.
type ObservedKubeconfig struct {
	// Server is its URL.
	Server string

	client Client
}

// ReadKubeconfig reads the first cluster and the first user.
func ReadKubeconfig(data []byte) ObservedKubeconfig {
	var out ObservedKubeconfig
	var cfg kubeconfig
	if !decodeSmall(data, &cfg) {
		return out
	}
	if len(cfg.Clusters) > 0 {
		out.Server = cfg.Clusters[0].Cluster.Server
	}
	if len(cfg.Users) > 0 {
		out.client = Client{Cert: fromBase64(cfg.Users[0].User.Cert), Key: fromBase64(cfg.Users[0].User.Key)}
	}
	return out
}
