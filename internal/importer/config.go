package importer

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/generate/secrets"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"go.yaml.in/yaml/v4"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/machineconfig"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
)

const typeControlPlane = "controlplane"

// keyPaths are the settings that make up a secrets bundle.
var keyPaths = []string{
	"machine.token", "machine.ca.crt", "machine.ca.key", "cluster.id", "cluster.secret", "cluster.token",
	"cluster.secretboxEncryptionSecret", "cluster.aescbcEncryptionSecret", "cluster.ca.crt", "cluster.ca.key",
	"cluster.aggregatorCA.crt", "cluster.aggregatorCA.key", "cluster.serviceAccount.key", "cluster.etcd.ca.crt", "cluster.etcd.ca.key",
}

// masked matches what stands for a key: stars, also in base64 as Talos writes them, a word, a variable, or SOPS's ciphertext.
var masked = regexp.MustCompile(`^(\*+|(Kioq)+(Kg==|Kio=)?|\W*(?i:redacted)\W*|UkVEQUNURUQ=|<.*>|\$\{.*\}|ENC\[.*)$`)

// A config is a machine config as Talos itself would write it: without aliases, comments or empty fields.
type config struct {
	candidate

	parsed coreconfig.Provider

	// redacted are the keyPaths that were masked, and are now empty.
	redacted []string
}

// load reads the running control plane's config.
func load(data []byte) (*config, error) {
	found, err := unwrap(data)
	if err != nil {
		return nil, err
	}
	// Talos cannot read a masked key, and what else is wrong should be said too.
	var redacted []string
	for _, path := range keyPaths {
		if n := child(found.main(), strings.Split(path, ".")...); masked.MatchString(scalar(n)) {
			redacted, *n = append(redacted, path), yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Value: "null"}
		}
	}
	if len(redacted) > 0 {
		if found.text, err = encodeDocuments(found.docs...); err != nil {
			return nil, errors.New(redactedKeys(redacted))
		}
	}
	parsed, err := machineconfig.LoadForeign([]byte(found.text))
	if err != nil && len(redacted) > 0 {
		return nil, errors.New(redactedKeys(redacted))
	}
	if err != nil {
		return nil, errors.Wrap(err, "the file is no valid machine config")
	}
	c, err := configOf(parsed)
	if err != nil {
		return nil, errors.New("the file is no valid machine config: Talos cannot write it out again")
	}
	c.redacted = redacted
	return c, nil
}

func configOf(parsed coreconfig.Provider) (*config, error) {
	data, err := machineconfig.Encode(parsed.Documents())
	if err != nil {
		return nil, err
	}
	docs, err := parseDocuments(string(data))
	return &config{candidate: candidate{string(data), docs}, parsed: parsed}, err
}

// at returns the value at a dotted path of the main document, or nil.
func (c *config) at(path string) *yaml.Node { return child(c.main(), strings.Split(path, ".")...) }

func (c *config) textAt(path string) string { return scalar(c.at(path)) }

func (c *config) isTrue(path string) bool { return c.textAt(path) == "true" }

// endpoint is empty if there is none.
func (c *config) endpoint() *url.URL {
	if u, err := url.Parse(c.textAt("cluster.controlPlane.endpoint")); err == nil {
		return u
	}
	return &url.URL{}
}

func (c *config) hasFlannel() bool {
	return slices.Contains([]string{"", constants.FlannelCNI}, c.textAt("cluster.network.cni.name"))
}

func (c *config) bundle() *secrets.Bundle {
	return secrets.NewBundleFromConfig(secrets.NewClock(), c.parsed)
}

func redactedKeys(paths []string) string {
	return strings.Join(paths, ", ") + ": the keys are redacted or encrypted; " + whichFile
}

// refusals lists what keeps the cluster from being adopted.
func (c *config) refusals() []string {
	role := c.textAt("machine.type")
	kubeSpan := c.parsed.NetworkKubeSpanConfig()
	problems := slices.Concat(
		when(role == "init", "machine.type: a node of type init founds etcd by itself; change it to controlplane on the running node, and import that config"),
		when(role != "init" && role != typeControlPlane, "machine.type: this is a worker's config, which lacks the cluster's keys; "+whichFile),
		when(len(c.redacted) > 0, redactedKeys(c.redacted)),
		when(kubeSpan != nil && kubeSpan.Enabled(), "KubeSpan is on, and a cluster can be adopted only on one private network; turn it off on all nodes first"))
	for _, path := range []string{"machine.acceptedCAs", "cluster.acceptedCAs"} {
		problems = append(problems, when(!isEmpty(c.at(path)), path+": the cluster is in the middle of a rotation of its certificate authorities; finish that, and import the config that it leaves")...)
	}
	if c.endpoint().Host == "" {
		return append(problems, "cluster.controlPlane.endpoint: it is missing, so this is a patch and not a whole machine config; "+whichFile)
	}
	problems = slices.Concat(problems, c.otherPorts(), c.otherRanges(), c.unusableIssuer(), when(
		!c.isTrue("machine.features.kubePrism.enabled") && (c.hasFlannel() || !c.isTrue("cluster.proxy.disabled")),
		"machine.features.kubePrism: it is off, and the new control planes point kube-proxy and Flannel at it on every node; turn it on on all nodes first"))
	if role == "init" || role == typeControlPlane {
		problems = append(problems, c.unusableKeys()...)
	}
	return problems
}

func (c *config) otherPorts() []string {
	port := strconv.Itoa(cluster.KubernetesPort)
	advice := ": the API's port is not " + port + ", the only one that new nodes use; move the cluster to it first"
	problems := when(c.endpoint().Port() != port, "cluster.controlPlane.endpoint"+advice)
	for _, path := range []string{"cluster.controlPlane.localAPIServerPort", "cluster.apiServer.extraArgs.secure-port"} {
		problems = append(problems, when(c.textAt(path) != "" && c.textAt(path) != port, path+advice)...)
	}
	return problems
}

// otherRanges finds the flags that contradict cluster.network. The spec has only one place for each range.
func (c *config) otherRanges() []string {
	network := c.parsed.Cluster().Network()
	differs := func(flag, setting string, ranges []string) []string {
		given := strings.Join(texts(c.at(flag)), ",")
		return when(given != "" && given != strings.Join(ranges, ","), flag+": it differs from "+setting+"; put the range that the cluster uses in both")
	}
	return slices.Concat(
		differs("cluster.controllerManager.extraArgs.cluster-cidr", "cluster.network.podSubnets", network.PodCIDRs()),
		differs("cluster.controllerManager.extraArgs.service-cluster-ip-range", "cluster.network.serviceSubnets", network.ServiceCIDRs()),
		differs("cluster.apiServer.extraArgs.service-cluster-ip-range", "cluster.network.serviceSubnets", network.ServiceCIDRs()))
}

func (c *config) unusableKeys() []string {
	const secretbox, aescbc = "cluster.secretboxEncryptionSecret", "cluster.aescbcEncryptionSecret"
	has := func(path string) bool { return c.textAt(path) != "" || slices.Contains(c.redacted, path) }
	missing := slices.DeleteFunc(slices.Clone(keyPaths), func(path string) bool { return has(path) || path == aescbc || (path == secretbox && has(aescbc)) })
	problems := slices.Concat(
		when(has(secretbox) && has(aescbc), secretbox+" and "+aescbc+": a secrets bundle holds only one of the secretbox and AES-CBC keys; "+
			"rewrite every Secret in the cluster, remove the AES-CBC key from the control planes, and import again"),
		when(len(missing) > 0, strings.Join(missing, ", ")+": these keys are missing; "+whichFile))
	if len(problems) > 0 || len(c.redacted) > 0 {
		return problems
	}
	data, err := yaml.Marshal(c.bundle())
	if err == nil {
		_, err = pki.Parse(data)
	}
	if err != nil {
		return []string{"the keys are damaged: " + err.Error() + "; " + whichFile}
	}
	return nil
}
