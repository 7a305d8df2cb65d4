package machineconfig

import (
	"fmt"
	"slices"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/talos/pkg/machinery/cel"
	"github.com/siderolabs/talos/pkg/machinery/cel/celenv"
	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/container"
	"github.com/siderolabs/talos/pkg/machinery/config/types/block"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"go.yaml.in/yaml/v4"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// partitionSlackMB is more than a partition table and its alignment take from a disk.
const partitionSlackMB = 100

// volumeInputs are one of pools[].volumes on one node.
type volumeInputs struct {
	Name, Link string
	SizeGB     int64
}

// volumesIn returns the volumes that a node's config has, and the disks whose ids it still lacks.
func volumesIn(n *membership.Node, p provider.Provider) (volumes []volumeInputs, needs []string) {
	disks, ok := p.(provider.DiskProvider)
	if !ok {
		return nil, nil
	}
	for _, v := range n.VolumesToMount() {
		volumes = append(volumes, volumeInputs{Name: v.Name, Link: disks.DiskLink(v), SizeGB: v.SizeGB})
		if v.DiskID == "" && n.HasOwnConfig() {
			needs = append(needs, n.DiskResource(v))
			if !n.NotCreated() {
				// The id is taken in only once the disk is attached. Nothing meets this need: a later call leaves it out.
				needs = append(needs, "the attachment of "+n.DiskResource(v))
			}
		}
	}
	return volumes, needs
}

// withVolumes adds the pool's volumes after the patches, so that they are encrypted as EPHEMERAL is in the end.
//
// Each is a partition and not a whole disk, because Talos 1.12 grows only those. The selector then counts only until the
// partition exists. Talos reads minSize only then too; raising it tells the update step to reboot, at which the volume grows.
func (g *generator) withVolumes(cfg coreconfig.Provider) (coreconfig.Provider, error) {
	if len(g.Node.Volumes) == 0 {
		return cfg, nil
	}
	encryption, err := ephemeralEncryption(cfg)
	if err != nil {
		return nil, errors.Wrap(err, "cannot copy the encryption of the system disk")
	}
	docs := slices.Clone(cfg.Documents())
	for _, v := range g.Node.Volumes {
		match, err := cel.ParseBooleanExpression(fmt.Sprintf("%q in disk.symlinks", v.Link), celenv.DiskLocator())
		if err != nil {
			return nil, errors.Wrapf(err, "cannot select the disk of the volume %s", v.Name)
		}
		doc := block.NewUserVolumeConfigV1Alpha1()
		doc.MetaName, doc.EncryptionSpec = v.Name, encryption
		doc.ProvisioningSpec = block.ProvisioningSpec{
			DiskSelectorSpec: block.DiskSelector{Match: match}, ProvisioningGrow: new(true),
			ProvisioningMinSize: block.MustByteSize(fmt.Sprintf("%dMB", max(1, v.SizeGB)*1000-partitionSlackMB)),
		}
		docs = append(docs, doc)
	}
	return container.New(docs...)
}

// ephemeralEncryption is the zero value for none.
func ephemeralEncryption(cfg coreconfig.Provider) (block.EncryptionSpec, error) {
	for _, doc := range cfg.Documents() {
		if v, ok := doc.(*block.VolumeConfigV1Alpha1); ok && v.MetaName == constants.EphemeralPartitionLabel && v.Encryption() != nil {
			return v.EncryptionSpec, nil
		}
	}
	var spec block.EncryptionSpec
	older := cfg.Machine().SystemDiskEncryption().Get(constants.EphemeralPartitionLabel)
	if older == nil {
		return spec, nil
	}
	// machine.systemDiskEncryption has other types with the same fields.
	data, err := yaml.Marshal(older)
	if err != nil {
		return spec, err
	}
	return spec, yaml.Unmarshal(data, &spec)
}

// takenVolumeNames finds a patch that would mount something where one of the pool's volumes is, or is going to be.
func takenVolumeNames(s *subject) []string {
	mounted := []string{block.UserVolumeConfigKind, block.ExistingVolumeConfigKind, block.ExternalVolumeConfigKind}
	var problems []string
	for _, doc := range s.cfg.Documents() {
		if named, ok := doc.(config.NamedDocument); ok && slices.Contains(mounted, doc.Kind()) && slices.Contains(s.Node.PoolVolumes, named.Name()) {
			problems = append(problems, "a "+doc.Kind()+" has the name of the pool's volume "+named.Name()+", whose document the function writes; remove it, or give one of them another name")
		}
	}
	return problems
}
