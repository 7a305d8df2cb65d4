package cluster

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/input/v1beta1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// autoscalerFlag has its value after an equals sign. The autoscaler would ignore a boolean's value in an argument of its own.
var autoscalerFlag = regexp.MustCompile(`^--([a-z][-_a-z0-9]*)(=.*)?$`)

// fixedAutoscalerFlags tie the autoscaler to its cluster, its rights and its probes.
var fixedAutoscalerFlags = []string{
	"address", "cloud-config", "cloud-provider", "clusterapi-cloud-config-authoritative", "kubeconfig",
	"leader-elect-resource-name", "namespace", "node-group-auto-discovery", "status-config-map-name",
}

func (b *builder) autoscalerInput(in v1beta1.Autoscaler) {
	path := spec.InputPath().Child("autoscaler")
	if strings.ContainsAny(in.Image, " \t\r\n") {
		b.Refuse(field.Invalid(path.Child("image"), in.Image, "use an image reference without white space"))
	}
	for i, arg := range in.ExtraArgs {
		switch at, flag := path.Child("extraArgs").Index(i), autoscalerFlag.FindStringSubmatch(arg); {
		case flag == nil:
			b.Refuse(field.Invalid(at, arg, "use one flag with its value, such as --scale-down-unneeded-time=5m"))
		case slices.Contains(fixedAutoscalerFlags, strings.ReplaceAll(flag[1], "_", "-")):
			b.Refuse(field.Forbidden(at, "the function decides --"+flag[1]+"; remove it"))
		}
	}
}
