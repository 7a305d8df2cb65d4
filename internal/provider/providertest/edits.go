package providertest

// Parts of an Edit: BothAddons for its Spec, and NoPublicIP for its ControlPlane or Pool.
const (
	BothAddons = `addons: {cloudController: {enabled: true}, csi: {enabled: true}}`
	NoPublicIP = `publicIP: {ipv4: false, ipv6: false}`
)

// Edits that give the GCP example a second site with a pool. The control planes stay at the first.
var (
	GCPInTwoRegions = Edit{
		AddSite:      `{name: ec2, provider: gcp, gcp: {project: example-project}, images: [{family: talos}]}`,
		AddPool:      `{name: far, site: ec2, count: 1, machineType: e2-medium, zones: [europe-central2-a]}`,
		ControlPlane: `site: ew1`, Pool: `site: ew1`,
	}
	GCPBesideHetzner = Edit{
		AddSite:      `{name: eu, provider: hcloud, credentialsRef: {name: hcloud}, images: [{id: "312345678"}]}`,
		AddPool:      `{name: far, site: eu, count: 1, machineType: cx23, zones: [fsn1]}`,
		ControlPlane: `site: ew1`, Pool: `site: ew1`,
	}
)
