package scaleway

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

const (
	blockVolume = "sbs_volume"
	localVolume = "l_ssd"

	minDiskGB     = 10
	defaultDiskGB = 20

	defaultIOPS = 5000
	fastIOPS    = 15000
)

// Families of machine types. One that is in neither of the first two is taken for
// amd64, unless the pool says otherwise.
var (
	armTypes       = regexp.MustCompile(`^(COPARM|AMP2-|[A-Z]+[0-9]-A[0-9]+C-)`)
	x86Types       = regexp.MustCompile(`^(DEV1|GP1|PLAY2|POP2|PRO2|RENDER|STARDUST1)-`)
	localDiskTypes = regexp.MustCompile(`^(DEV1|GP1|RENDER|STARDUST1)-`)
)

func knownArchitecture(machineType string) string {
	switch {
	case armTypes.MatchString(machineType):
		return v1alpha1.ARM64
	case x86Types.MatchString(machineType):
		return v1alpha1.AMD64
	}
	return ""
}

func (d *defaulter) pool(p *cluster.Pool) field.ErrorList {
	errs := append(checkZones(p), checkLabels(p.Path, p.Spec.CloudLabels)...)
	shape := p.Shape

	shape.MachineType = strings.ToUpper(shape.MachineType)
	known := knownArchitecture(shape.MachineType)
	shape.Architecture = cmp.Or(shape.Architecture, known, v1alpha1.AMD64)
	if known != "" && known != shape.Architecture {
		errs = append(errs, field.Invalid(p.Path.Child("architecture"), shape.Architecture, fmt.Sprintf("%s is %s; remove the architecture or use another machineType", shape.MachineType, known)))
	}

	if !shape.IPv4 && p.Count > 0 {
		errs = append(errs, field.Forbidden(p.Path.Child("publicIP", "ipv4"),
			"a Scaleway server without a public IPv4 address cannot reach the metadata service that Talos waits for, and never boots; remove it, and the security group keeps the address closed"))
	}

	switch placement(p) {
	case "":
		errs = append(errs, field.NotSupported(p.Path.Child(name, "placement"), poolOptions(p).Placement, placements))
	case v1alpha1.ScalewayPlacementNone:
		setOption(&shape, optionPlacement, v1alpha1.ScalewayPlacementNone)
	}

	if p.ControlPlane && p.Count > maxControlPlanes {
		errs = append(errs, field.Invalid(p.Path.Child("count"), p.Count, fmt.Sprintf("a Scaleway site books addresses for %d control planes; use at most that many", maxControlPlanes)))
	}
	errs = append(errs, defaultDisk(p, &shape)...)
	d.Shapes[p] = shape
	return errs
}

func checkZones(p *cluster.Pool) field.ErrorList {
	var errs field.ErrorList
	region := regionOf(homeZone(p.Site))
	for i, zone := range p.Spec.Zones {
		switch path := p.Path.Child("zones").Index(i); {
		case !zoneSyntax.MatchString(zone):
			errs = append(errs, notAZone(path, zone))
		case regionOf(zone) != region:
			errs = append(errs, field.Invalid(path, zone, fmt.Sprintf("the network of site %s is in %s; use a zone of that region, or add another site", p.Site.Name, region)))
		}
	}
	return errs
}

func defaultDisk(p *cluster.Pool, shape *record.Shape) field.ErrorList {
	var errs field.ErrorList
	path := p.Path.Child("disk")

	switch shape.DiskType = cmp.Or(strings.ToLower(shape.DiskType), blockVolume); shape.DiskType {
	case blockVolume:
		shape.DiskGB = cmp.Or(shape.DiskGB, defaultDiskGB)
	case localVolume:
		// Without a size it is all the local storage that the type has.
		if shape.MachineType != "" && !localDiskTypes.MatchString(shape.MachineType) {
			errs = append(errs, field.Invalid(path.Child("type"), shape.DiskType, shape.MachineType+" has no local storage; use "+blockVolume))
		}
	default:
		errs = append(errs, field.NotSupported(path.Child("type"), shape.DiskType, []string{blockVolume, localVolume}))
	}
	if shape.DiskGB > 0 && shape.DiskGB < minDiskGB {
		errs = append(errs, field.Invalid(path.Child("sizeGB"), shape.DiskGB, fmt.Sprintf("use at least %d", minDiskGB)))
	}

	switch path, iops := p.Path.Child(name, "iops"), poolOptions(p).IOPS; {
	case iops == 0:
	case shape.DiskType == localVolume:
		errs = append(errs, field.Forbidden(path, "only an "+blockVolume+" disk has a choice of speed; remove it"))
	case iops == fastIOPS:
		setOption(shape, optionIOPS, strconv.Itoa(fastIOPS))
	case iops != defaultIOPS:
		errs = append(errs, field.Invalid(path, iops, fmt.Sprintf("use %d or %d", defaultIOPS, fastIOPS)))
	}
	return errs
}

func setOption(shape *record.Shape, key, value string) {
	if shape.Options == nil {
		shape.Options = map[string]string{}
	}
	shape.Options[key] = value
}
