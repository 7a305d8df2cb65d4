package gcp

import (
	"cmp"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// Inspect implements provider.ServerProvider.
func (Provider) Inspect(server object.Value) provider.Server {
	at, spec, created := provider.AtProvider(server), server.Get("spec", "forProvider"), server.Get("spec", "initProvider")
	nic, disk := created.First("networkInterface"), created.Get("bootDisk", "initializeParams")
	observed := provider.Address(at.First("networkInterface").Text("networkIp"))
	out := provider.Server{
		ID:        at.Text("instanceId"),
		Address:   cmp.Or(observed, provider.Address(nic.Text("networkIp"))),
		AtAddress: observed.IsValid(),
		Shape: record.Shape{
			Zone:        spec.Text("zone"),
			MachineType: created.Text("machineType"),
			DiskGB:      disk.Int("size"),
			DiskType:    disk.Text("type"),
			IPv4:        nic.First("accessConfig").Exists(),
			IPv6:        nic.First("ipv6AccessConfig").Exists(),
		},
	}
	if out.Shape.MachineType == "" {
		return out
	}
	t := settings{
		spot:       created.Text("scheduling", "provisioningModel") == "SPOT",
		restart:    created.Bool("scheduling", "automaticRestart"),
		migrate:    created.Text("scheduling", "onHostMaintenance") == migrate,
		secureBoot: created.Bool("shieldedInstanceConfig", "enableSecureBoot"),
		vTPM:       created.Bool("shieldedInstanceConfig", "enableVtpm"),
		integrity:  created.Bool("shieldedInstanceConfig", "enableIntegrityMonitoring"),
		tier:       nic.First("accessConfig").Text("networkTier"),
	}
	// An instance that failed to start exists, and only a Spot VM is started again.
	out.Unusable = at.Text("currentStatus") == terminated && !t.spot
	// The role's label may have been erased along with the record.
	own := func(role string) string {
		return accountEmail(accountID(spec.Text("labels", labelCluster), spec.Text("labels", labelSite), role), spec.Text("project"))
	}
	if email := created.Text("serviceAccount", "email"); email != own(v1alpha1.RoleWorker) && email != own(v1alpha1.RoleControlPlane) {
		t.account = email
	}
	out.Shape.Architecture, out.Shape.Options = architecture(out.Shape.MachineType), t.options(out.Shape)
	return out
}
