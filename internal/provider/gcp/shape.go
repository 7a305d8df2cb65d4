package gcp

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

const (
	defaultDiskGB        = 30
	minDiskGB, maxDiskGB = 10, 65536

	// maxTags includes the function's own.
	maxTags = 64

	// maxMetadata is far below Google's limit, because every instance repeats it.
	maxMetadata = 32 << 10

	migrate   = "MIGRATE"
	terminate = "TERMINATE"
)

// Keys of Shape.Options. They are part of the stored format.
const (
	optionSpot        = "gcp.spot"
	optionRestart     = "gcp.automaticRestart"
	optionMaintenance = "gcp.onHostMaintenance"
	optionSecureBoot  = "gcp.secureBoot"
	optionVTPM        = "gcp.vTPM"
	optionIntegrity   = "gcp.integrityMonitoring"
	optionTier        = "gcp.networkTier"
	optionAccount     = "gcp.serviceAccount"
)

var (
	armSeries       = regexp.MustCompile(`^(?:[a-z][0-9]+a|a4x)-`)
	hyperdiskSeries = regexp.MustCompile(`^(?:[a-z][4-9][a-z]*-|.*-metal$)`)
	pinnedSeries    = regexp.MustCompile(`^(?:[agh][0-9][a-z]*-|.*-metal$)`)

	metadataKey   = regexp.MustCompile(`^[-_a-zA-Z0-9]{1,127}$`)
	accountSyntax = regexp.MustCompile(`^[-a-z0-9]+@[-a-z0-9.]+\.gserviceaccount\.com$`)
)

// settings are an instance's options that are fixed at creation.
type settings struct {
	spot, restart, migrate      bool
	secureBoot, vTPM, integrity bool
	tier                        string

	// account is empty for the role's own.
	account string
}

func settingsOf(shape record.Shape) settings {
	o := shape.Options
	spot, vTPM := o[optionSpot] != "", o[optionVTPM] == ""
	return settings{
		spot:       spot,
		restart:    !spot && o[optionRestart] == "",
		migrate:    !spot && !pinnedSeries.MatchString(shape.MachineType) && o[optionMaintenance] == "",
		secureBoot: o[optionSecureBoot] != "",
		vTPM:       vTPM,
		integrity:  vTPM && o[optionIntegrity] == "",
		tier:       cmp.Or(o[optionTier], premium),
		account:    o[optionAccount],
	}
}

// options is the inverse of settingsOf. It leaves out defaults, and whatever
// follows from something else, so that pending names only what was edited.
func (t settings) options(shape record.Shape) map[string]string {
	var o map[string]string
	note := func(differs bool, key, value string) {
		if !differs {
			return
		}
		if o == nil {
			o = map[string]string{}
		}
		o[key] = value
	}
	note(t.spot, optionSpot, "true")
	note(!t.restart && !t.spot, optionRestart, "false")
	note(!t.migrate && !t.spot && !pinnedSeries.MatchString(shape.MachineType), optionMaintenance, terminate)
	note(t.secureBoot, optionSecureBoot, "true")
	note(!t.vTPM, optionVTPM, "false")
	note(!t.integrity && t.vTPM, optionIntegrity, "false")
	note(t.tier == standard && shape.IPv4, optionTier, standard)
	note(t.account != "", optionAccount, t.account)
	return o
}

func architecture(machineType string) string {
	if armSeries.MatchString(machineType) {
		return v1alpha1.ARM64
	}
	return v1alpha1.AMD64
}

func private(_ *cluster.Pool, shape record.Shape) bool { return !shape.IPv4 }

func machineOptions(p *cluster.Pool) v1alpha1.GCPMachines {
	return ptr.Deref(p.Spec.GCP, v1alpha1.GCPMachines{})
}

func (d *defaulter) pool(p *cluster.Pool) field.ErrorList {
	s := d.site
	o := machineOptions(p)
	shape, machineErrs := machineShape(p)
	t, settingsErrs := s.poolSettings(p, shape.MachineType)
	shape.Options = t.options(shape)
	d.Shapes[p] = shape

	errs := slices.Concat(machineErrs, settingsErrs, checkVolumes(p, shape.MachineType),
		checkLabels(p.Path.Child("cloudLabels"), p.Spec.CloudLabels, len(p.CloudLabels())),
		checkTags(p.Path.Child(name, "tags"), o.Tags, maxTags-len(s.ownTags(p))),
		checkMetadata(p.Path.Child(name, "metadata"), o.Metadata))
	for i, zone := range p.Spec.Zones {
		errs = append(errs, s.checkZone(p.Path.Child("zones").Index(i), zone)...)
	}
	if p.Shape.IPv6 && !s.IPv6 {
		errs = append(errs, field.Invalid(p.Path.Child("publicIP", "ipv6"), true, "the subnetwork has no IPv6 range; add IPv6 to the site's network.ipFamilies"))
	}
	return errs
}

// machineShape completes the type, architecture and disk of a pool's shape.
func machineShape(p *cluster.Pool) (record.Shape, field.ErrorList) {
	var errs field.ErrorList
	shape := p.Shape
	shape.MachineType, shape.DiskType = strings.ToLower(shape.MachineType), strings.ToLower(shape.DiskType)
	if shape.MachineType != "" && !nameSyntax.MatchString(shape.MachineType) {
		errs = append(errs, field.Invalid(p.Path.Child("machineType"), shape.MachineType, "use a machine type such as e2-standard-4"))
	}
	arch := architecture(shape.MachineType)
	if shape.Architecture = cmp.Or(shape.Architecture, arch); shape.Architecture != arch && shape.MachineType != "" {
		errs = append(errs, field.Invalid(p.Path.Child("architecture"), shape.Architecture, fmt.Sprintf("%s is %s; remove it, or choose another machineType", shape.MachineType, arch)))
	}
	if shape.DiskGB = cmp.Or(shape.DiskGB, defaultDiskGB); shape.DiskGB < minDiskGB || shape.DiskGB > maxDiskGB {
		errs = append(errs, field.Invalid(p.Path.Child("disk", "sizeGB"), shape.DiskGB, fmt.Sprintf("use %d to %d", minDiskGB, maxDiskGB)))
	}
	types := []string{"pd-ssd", "pd-balanced", "pd-standard", "hyperdisk-balanced"}
	if hyperdiskSeries.MatchString(shape.MachineType) {
		types = types[3:]
	}
	shape.DiskType = cmp.Or(shape.DiskType, types[0])
	return shape, append(errs, checkChoice(p.Path.Child("disk", "type"), shape.DiskType, types...)...)
}

func (s *site) poolSettings(p *cluster.Pool, machineType string) (settings, field.ErrorList) {
	o, at := machineOptions(p), p.Path.Child(name)
	canMigrate := !o.Spot && !pinnedSeries.MatchString(machineType)
	maintenance, tier := strings.ToUpper(o.OnHostMaintenance), strings.ToUpper(o.NetworkTier)
	t := settings{
		spot:       o.Spot,
		restart:    ptr.Deref(o.AutomaticRestart, !o.Spot),
		migrate:    maintenance == migrate || (maintenance == "" && canMigrate),
		secureBoot: o.SecureBoot,
		vTPM:       ptr.Deref(o.VTPM, true),
		integrity:  ptr.Deref(o.IntegrityMonitoring, ptr.Deref(o.VTPM, true)),
		tier:       cmp.Or(tier, s.options.NetworkTier),
		account:    strings.TrimSpace(o.ServiceAccount),
	}

	errs := slices.Concat(
		checkChoice(at.Child("onHostMaintenance"), cmp.Or(maintenance, migrate), migrate, terminate),
		checkChoice(at.Child("networkTier"), cmp.Or(tier, premium), premium, standard),
	)
	refuse := func(bad bool, option string, value any, advice string) {
		if bad {
			errs = append(errs, field.Invalid(at.Child(option), value, advice))
		}
	}
	refuse(t.spot && p.ControlPlane, "spot", true, "Google may stop all Spot VMs at once, and etcd with them; use it for workers only")
	refuse(t.spot && t.restart, "automaticRestart", true, "a Spot VM cannot restart automatically; remove it")
	refuse(t.migrate && !canMigrate, "onHostMaintenance", migrate, "Spot VMs, and GPU, HPC and bare-metal machine types, cannot migrate; remove it")
	refuse(maintenance == terminate && !t.spot && strings.HasPrefix(machineType, "e2-"), "onHostMaintenance", terminate, "an E2 instance must migrate unless it is a Spot VM; remove it")
	refuse(t.integrity && !t.vTPM, "integrityMonitoring", true, "it needs vTPM; turn that on, or this off")
	refuse(t.account != "" && !accountSyntax.MatchString(t.account), "serviceAccount", t.account, "use the account's email address, such as nodes@<project>.iam.gserviceaccount.com")
	return t, errs
}

func checkTags(at *field.Path, tags []string, room int) field.ErrorList {
	if len(tags) > room {
		return field.ErrorList{field.TooMany(at, len(tags), room)}
	}
	var errs field.ErrorList
	for i, tag := range tags {
		if !nameSyntax.MatchString(tag) {
			errs = append(errs, field.Invalid(at.Index(i), tag, "use "+nameAdvice))
		}
	}
	return errs
}

func checkMetadata(at *field.Path, metadata map[string]string) field.ErrorList {
	var errs field.ErrorList
	size := 0
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		value := metadata[key]
		size += len(key) + len(value)
		switch {
		case key == "user-data":
			errs = append(errs, field.Forbidden(at.Key(key), "this key holds the machine config; use patches"))
		case !metadataKey.MatchString(key):
			errs = append(errs, field.Invalid(at.Key(key), key, "use a key of at most 127 letters, digits, dashes and underscores"))
		case strings.Contains(value, "${"):
			errs = append(errs, field.Invalid(at.Key(key), field.OmitValueType{}, "the provider may evaluate ${ as a template, and has no escape for it; remove it, or encode the value"))
		}
	}
	if size > maxMetadata {
		errs = append(errs, field.Invalid(at, field.OmitValueType{}, fmt.Sprintf("it has %d bytes; use at most %d", size, maxMetadata)))
	}
	return errs
}
