package importer

import (
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

// The providers at which a cluster can be adopted.
const (
	hcloud   = "hcloud"
	gcp      = "gcp"
	scaleway = "scaleway"
)

// Options are the import command's arguments, whose help describes them. Only Config and Name are required.
type Options struct {
	Config, Name, Namespace string

	Provider, Network, CIDR, NetworkRange, Project, Subnetwork string
	Reachable                                                  bool
	Credentials                                                string
	Images, AllowedCIDRs                                       []string

	Zones                        []string
	ControlPlaneType, WorkerType string
	ControlPlanes, Workers       *int64

	Nodes                          string
	ControlPlaneNodes, WorkerNodes []string

	TalosVersion, KubernetesVersion, Schematic string
}

var schematicID = regexp.MustCompile(`^[0-9a-f]{64}$`)

// checked returns the options in their usual spelling, and what is wrong with their form. Whether the values fit the cloud is for render to say.
func (o Options) checked() (Options, []string) {
	o.Provider, o.Schematic = strings.ToLower(strings.TrimSpace(o.Provider)), strings.ToLower(strings.TrimSpace(o.Schematic))
	o.Zones, o.AllowedCIDRs, o.Images = trimmed(o.Zones), trimmed(o.AllowedCIDRs), trimmed(o.Images)
	isOther := func(provider string) bool { return o.Provider != "" && o.Provider != provider }
	isVersion := func(text string) bool {
		v, ok := cluster.ParseVersion(text)
		return text == "" || (ok && v.Major == 1)
	}
	problems := slices.Concat(
		when(len(o.Name) > 63 || len(validation.IsDNS1123Subdomain(o.Name)) > 0, "--name: use at most 63 lower-case letters, digits and inner dashes or dots"),
		when(o.Namespace != "" && len(validation.IsDNS1123Label(o.Namespace)) > 0, "--namespace: use at most 63 lower-case letters, digits and inner dashes"),
		when(!slices.Contains([]string{"", hcloud, gcp, scaleway}, o.Provider), "--provider: use hcloud, gcp or scaleway"),
		when(o.NetworkRange != "" && isOther(hcloud), "--network-range: it is only for hcloud; remove it"),
		when(o.Project != "" && isOther(gcp), "--project: it is only for gcp; remove it"),
		when(o.Subnetwork != "" && isOther(gcp), "--subnetwork: it is only for gcp; remove it"),
		when(o.Credentials != "" && len(validation.IsDNS1123Subdomain(o.Credentials)) > 0, "--credentials: give the name of a Secret, not the credentials or a file"),
		when(o.ControlPlanes != nil && !slices.Contains([]int64{1, 3, 5, 7, 9}, *o.ControlPlanes), "--control-planes: etcd needs a majority; use an odd number from 1 to 9"),
		when(o.Workers != nil && (*o.Workers < 0 || *o.Workers > v1alpha1.MaxNodes), fmt.Sprintf("--workers: use a number from 0 to %d", v1alpha1.MaxNodes)),
		when(!isVersion(o.TalosVersion), "--talos-version: name a release in full, such as v1.13.9"),
		when(!isVersion(o.KubernetesVersion), "--kubernetes-version: name a release in full, such as v1.34.10"),
		when(o.Schematic != "" && !schematicID.MatchString(o.Schematic), "--schematic: use the Image Factory's id, of 64 hexadecimal digits"),
		checkRanges("--cidr", o.CIDR), checkRanges("--network-range", o.NetworkRange), checkRanges("--allowed-cidrs", o.AllowedCIDRs...))
	for _, text := range o.Images {
		image := parseImage(text)
		isValid := image.ID != "" && slices.Contains([]string{v1alpha1.AMD64, v1alpha1.ARM64}, image.Architecture)
		problems = append(problems, when(!isValid, fmt.Sprintf("--image %q: use ID, amd64=ID or arm64=ID", text))...)
	}
	return o, problems
}

func trimmed(list []string) []string {
	var out []string
	for _, item := range list {
		if item = strings.TrimSpace(item); item != "" {
			out = append(out, item)
		}
	}
	return out
}

func checkRanges(flag string, texts ...string) []string {
	var problems []string
	for _, text := range trimmed(texts) {
		if _, err := netip.ParsePrefix(text); err != nil {
			problems = append(problems, fmt.Sprintf("%s %q: use a range in CIDR form, such as 10.0.2.0/24, or /32 for one address", flag, text))
		}
	}
	return problems
}

func parseImage(text string) v1alpha1.Image {
	if architecture, id, ok := strings.Cut(text, "="); ok {
		return v1alpha1.Image{Architecture: strings.ToLower(architecture), ID: v1alpha1.ID(id)}
	}
	return v1alpha1.Image{Architecture: v1alpha1.AMD64, ID: v1alpha1.ID(text)}
}
