package input_test

import "github.com/functiontaloscluster/function-talos-cluster/test/world"

// What the tests that go through every field cannot find by reflection. All is flow YAML.

const hcloudSite = `{name: s, provider: hcloud, credentialsRef: {name: hcloud}, images: [{architecture: arm64, id: 2}, {selector: os=talos}]}`

// stages are merged into the hcloud example.
var stages = map[string]string{
	"hcloud": `{sites: [` + hcloudSite + `], controlPlane: {count: 1, machineType: cx23, zones: [fsn1]}, pools: [{name: p, count: 1, machineType: cx33, zones: [fsn1]}]}`,
	"robot": `{sites: [` + hcloudSite + `, {name: r, provider: robot, credentialsRef: {name: robot}, robot: {vSwitch: {site: s, vlan: 4000}}}],
controlPlane: {site: s, count: 1, machineType: cx23, zones: [fsn1]}, pools: [{name: p, site: r, servers: [{number: 1}]}]}`,
	"scaleway": `{sites: [{name: s, provider: scaleway, credentialsRef: {name: scaleway}, images: [{name: talos}]}],
controlPlane: {count: 1, machineType: PRO2-XS, zones: [fr-par-1]}, pools: [{name: p, count: 1, machineType: PRO2-XS, zones: [fr-par-1]}]}`,
	"gcp": `{sites: [{name: s, provider: gcp, gcp: {project: example-project}, images: [{family: talos}]}],
controlPlane: {count: 1, machineType: n2-standard-2, zones: [europe-west1-b]}, pools: [{name: p, count: 1, machineType: n2-standard-2, zones: [europe-west1-b]}]}`,
}

// adoptions put a stage on the network of an old cluster, by provider.
var adoptions = map[string]string{
	"hcloud":   `sites: [{name: s, provider: hcloud, images: [{id: 1}], network: {existing: 1, cidr: 10.0.2.0/24}, hcloud: {existingRange: 10.0.0.0/16}}], ` + oldNodes("10.0.64."),
	"robot":    oldNodes("10.0.64."),
	"scaleway": `sites: [{name: s, provider: scaleway, credentialsRef: {name: scaleway}, images: [{name: talos}], network: {existing: ` + uuid + `, cidr: 172.20.0.0/22}}], ` + oldNodes("172.20.2."),
	"gcp":      existingGCP + `, ` + oldNodes("10.0.64."),
}

func oldNodes(prefix string) string {
	return `adopt: {nodes: [{name: c, address: ` + prefix + `8, endpoint: 198.51.100.8, controlPlane: true}, {name: a, address: ` + prefix + `9, endpoint: 198.51.100.9}]}`
}

// seeds are the fields that a new object of a type starts with.
var seeds = map[string]string{
	"FirewallRule":    `name: a, ports: [80], cidrs: [198.51.100.0/24]`,
	"Taint":           `key: a, effect: NoSchedule`,
	"Volume":          `name: a, sizeGB: 20`,
	"Route":           `destination: 192.168.7.0/24`,
	"Chart":           `name: a, repository: "https://example.org", version: 1.0.0`,
	"Manifest":        `name: a, inline: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}`,
	"CNI":             `type: Cilium`,
	"CloudAddon":      `enabled: true`,
	"CloudController": `enabled: true`,
	"Retirement":      `node: a`,
	"SecretKeyRef":    `name: keys`,
	"HcloudPrimaryIP": `ipv4: 1`,
	"ServerAddresses": `ipv4: 198.51.100.77/26, gateway: 198.51.100.65`,
	"Install":         `wipe: true`,
	"ScalewayGateway": `enabled: true`,
	"Window":          `schedule: "0 2 * * *", duration: 1h`,
	"Reboot":          `node: a, id: a`,
	"Autoscaling":     `max: 2`,
	"Repair":          `after: 10m`,
	"Etcd":            `backup: {schedule: "@daily", s3: {endpoint: s3.example.org, bucket: backups}, credentialsRef: {name: scaleway}, recipients: [` + world.Recipient + `]}`,
	"OIDC":            `issuerURL: "https://id.example.org", clientID: a`,
	"Restore":         `id: a, snapshot: latest, identityRef: {name: absent}`,
}

// siblings are set beside a field: what it needs to be of use, or a wrong value
// for it where the right one is the stage's own.
var siblings = map[string]string{
	"CloudAddon.enabled":      `enabled: null`,
	"OldNode.endpoint":        `controlPlane: true, endpoint: null`,
	"Reboot.pool":             `node: null`,
	"Install.wipe":            `wipe: null, disk: {serial: a}`,
	"Exposure.public":         `enabled: true`,
	"Network.existing":        `cidr: 10.0.0.0/22`,
	"Image.id":                `selector: null, name: null, family: null`,
	"Image.selector":          `name: null, family: null`,
	"Image.name":              `selector: null, family: null`,
	"Image.family":            `selector: null, name: null`,
	"Machines.architecture":   `architecture: arm64`,
	"Machines.site":           `site: nowhere`,
	"Site.provider":           `provider: nobody`,
	"Image.zone":              `zone: nowhere`,
	"Image.architecture":      `architecture: neither`,
	"Image.schematic":         `schematic: ` + otherSchematic,
	"HcloudPrimaryIP.zone":    `zone: nbg1`,
	"VSwitch.site":            `site: nowhere`,
	"GCPMachines.spot":        `automaticRestart: false`,
	"Machines.configDelivery": `configDelivery: Neither`,
	"SecretRef.name":          `name: absent`,
	"HcloudPrimaryIP.ipv6":    `ipv6: none`,

	"CloudController.external": `enabled: null`,
}

// contexts are merged into the spec for a field to be of use, by provider and field.
var contexts = map[string]string{
	"gcp SecretRef.name":              `sites: [{name: s, provider: gcp, gcp: {project: example-project}, credentialsRef: {name: gcp}}]`,
	"hcloud HcloudSite.existingRange": `sites: [{name: s, provider: hcloud, images: [{id: 1}], network: {existing: 1, cidr: 10.1.0.0/16, natGateway: 10.0.0.9}}]`,
	"hcloud HcloudSite.networkZone":   `controlPlane: {zones: [new1]}, pools: []`,
	"hcloud HcloudPrimaryIP.ipv6":     `sites: [{name: s, provider: hcloud, images: [{id: 1}], network: {ipFamilies: [IPv4, IPv6]}}]`,
	"gcp GCPSite.subnetwork":          existingGCP,
	"gcp GCPSite.cloudNAT":            existingGCP + `, pools: [{name: p, count: 1, machineType: n2-standard-2, zones: [europe-west1-b], publicIP: {ipv4: false}}]`,
}

const (
	otherSchematic = "abcdefabcdefabcdefabcdefabcdefabcdefabcdefabcdefabcdefabcdefabcd"
	existingGCP    = `sites: [{name: s, provider: gcp, gcp: {project: example-project}, images: [{family: talos}], network: {existing: shared, cidr: 10.1.0.0/16}}]`
	uuid           = "11111111-1111-1111-1111-11111111111a"
)

// samples has, for each field but the booleans, values that are valid at some provider and not its default.
var samples = map[string]string{
	"Talos.extensions": `[siderolabs/zfs]`, "Talos.kernelArgs": `[quiet]`, "Machines.extensions": `[siderolabs/zfs]`, "Machines.kernelArgs": `[quiet]`,
	"Talos.version": `v1.12.6`, "Talos.configContract": `v1.12`, "Talos.schematic": otherSchematic, "Talos.allowedCIDRs": `[198.51.100.0/24]`,
	"Kubernetes.version": `v1.33.1`, "Kubernetes.podCIDRs": `[10.200.0.0/16]`, "Kubernetes.serviceCIDRs": `[10.201.0.0/16]`, "Kubernetes.dnsDomain": `other.local`,
	"Kubernetes.serviceAccountIssuer": `"https://10.0.64.126:6443"`,

	"API.allowedCIDRs": `[198.51.100.0/24]`, "API.hostname": `kube.example.org`, "API.internalHostname": `kube.internal`,
	"SecretKeyRef.name": `registry`, "SecretKeyRef.key": `other`, "SecretRef.name": `other`,
	"Patch.inline":      `{machine: {env: {A: b}}}`,
	"FirewallRule.name": `b`, "FirewallRule.direction": `Egress`, "FirewallRule.protocol": `UDP`, "FirewallRule.ports": `["81"]`, "FirewallRule.cidrs": `[192.0.2.0/24]`,
	"Retirement.node": `b`,
	"Adopt.stage":     `Undo`, "OldNode.name": `b`, "OldNode.address": `10.0.64.3, 172.20.2.3`, "OldNode.endpoint": `198.51.100.2`,
	"Window.schedule": `"0 3 * * *"`, "Window.duration": `23h`, "Window.timeZone": `Asia/Tokyo`,
	"Reboot.node": `b`, "Reboot.pool": `absent`, "Reboot.id": `b`, "Repair.after": `20m`,
	"Backup.schedule": `"@hourly"`, "Backup.recipients": `[age1flxqzxtmq3vp92rdq8xx0umc4hkd3w39e9nswfd4a57zv0n5zf8s2jc2v8]`, "Backup.keep": `3`,
	"S3.endpoint": `"https://other.example.org"`, "S3.region": `fr-par`, "S3.bucket": `other`, "S3.prefix": `other`,
	"Restore.id": `b`, "Restore.snapshot": `other`,
	"Access.generation": `1`, "PKI.generation": `1`,
	"OIDC.issuerURL": `"https://other.example.org"`, "OIDC.clientID": `b`, "OIDC.usernameClaim": `email`, "OIDC.groupsClaim": `roles`, "OIDC.adminGroups": `[a]`,

	"Site.name": `other`, "Site.provider": `hcloud, robot, scaleway, gcp`, "Site.cloudLabels": `{a: b}`,
	"Network.cidr": `10.9.0.0/22, 10.0.88.0/25`, "Network.ipFamilies": `[IPv4, IPv6]`, "Network.existing": `"7", shared, ` + uuid, "Network.natGateway": `10.0.255.9`,
	"Route.destination": `192.168.8.0/24`, "Route.gateway": `10.0.2.9`,
	"Image.architecture": `amd64`, "Image.zone": `fsn1, fr-par-1, europe-west1-b`, "Image.schematic": `376567988ad370138ad8b2698212367b8edcb69b5fd68c80be1f2ec7d603b4ba`,
	"Image.id": `"7", talos, ` + uuid, "Image.selector": `a=b`, "Image.name": `other`, "Image.family": `other`, "Image.talosVersion": `v1.12`,
	"ProviderConfigRef.kind": `ProviderConfig`, "ProviderConfigRef.name": `other`, "ProviderConfigRef.sameProjectAs": `former`,

	"Pool.name": `other`, "Machines.site": `s, r`, "Machines.count": `3`, "Machines.machineType": `cx43, PRO2-S, n2-standard-4`,
	"Machines.zones": `[nbg1], [fr-par-2], [europe-west1-c]`, "Machines.architecture": `amd64`, "Machines.schematic": otherSchematic, "Machines.configDelivery": `Push, UserData`,
	"Machines.nodeLabels": `{a: b}`, "Machines.nodeAnnotations": `{a: b}`, "Machines.cloudLabels": `{a: b}`,
	"Autoscaling.min": `2`, "Autoscaling.max": `3`, "Capacity.cpus": `3`, "Capacity.memoryGB": `5`,
	"Disk.sizeGB": `77`, "Disk.type": `pd-balanced, l_ssd`,
	"Volume.name": `b`, "Volume.sizeGB": `77`, "Volume.type": `sbs_15k, pd-ssd`,
	"Taint.key": `b`, "Taint.value": `b`, "Taint.effect": `NoExecute`,
	"PoolRollout.maxUnavailable": `2`, "PoolRollout.drainTimeout": `1m`, "PoolRollout.replacePolicy": `Auto`,

	"Server.number": `2`, "Server.name": `other`, "Server.privateIP": `10.0.1.9, 10.0.128.9`, "Server.link": `eno1`,
	"ServerAddresses.ipv4": `198.51.100.78/26`, "ServerAddresses.gateway": `198.51.100.66`, "ServerAddresses.ipv6": `"2001:db8::/64"`,
	"DiskSelector.serial": `b`, "DiskSelector.wwid": `b`, "DiskSelector.model": `b`,

	"CNI.type": `None`, "Release.version": `1.99.0`, "Release.values": `{a: b}`,
	"Chart.name": `b`, "Chart.repository": `"oci://example.org/charts"`, "Chart.chart": `b`, "Chart.namespace": `b`,
	"Chart.namespaceLabels": `{a: b}`, "Chart.dependsOn": `[addons.cni]`,
	"Manifest.name": `b`, "Manifest.inline": `{apiVersion: v1, kind: ConfigMap, metadata: {name: b}}`, "Manifest.dependsOn": `[addons.cni]`,

	"HcloudSite.networkZone": `us-east`, "HcloudSite.existingRange": `10.0.0.0/12`, "HcloudSite.sshKeys": `[mine]`,
	"HcloudLoadBalancer.type": `lb21`, "HcloudLoadBalancer.location": `hel1`,
	"HcloudPrimaryIP.zone": `fsn1`, "HcloudPrimaryIP.ipv4": `"2"`, "HcloudPrimaryIP.ipv6": `"3"`,
	"VSwitch.site": `s`, "VSwitch.vlan": `4001`, "RobotMachines.link": `eno1`,

	"ScalewaySite.zone": `fr-par-2`, "ScalewaySite.reservedCIDR": `10.0.1.0/28`, "ScalewaySite.loadBalancerType": `LB-GP-M`, "ScalewayGateway.type": `VPC-GW-M`,
	"ScalewayMachines.placement": `Optional`, "ScalewayMachines.iops": `15000`,

	"GCPSite.project": `other-project`, "GCPSite.subnetwork": `other`, "GCPSite.mtu": `1500`, "GCPSite.networkTier": `STANDARD`,
	"GCPMachines.tags": `[a]`, "GCPMachines.metadata": `{a: b}`, "GCPMachines.onHostMaintenance": `TERMINATE`, "GCPMachines.networkTier": `STANDARD`,
	"GCPMachines.serviceAccount": `a@example-project.iam.gserviceaccount.com`,
}

// actsLater are the fields that no preview shows, and what they steer instead.
var actsLater = map[string]string{
	"Image.talosVersion":              "decides whether a new server may be created",
	"ProviderConfigRef.sameProjectAs": "lets a site that has resources change it",
	"Rollout.paused":                  "which steps start",
	"Retirement.force":                "the remove step",
	"PoolRollout.maxUnavailable":      "which steps start",
	"PoolRollout.drainTimeout":        "the update and remove steps",
	"PoolRollout.replacePolicy":       "which nodes are replaced",
	"DiskSelector.serial":             "the install step",
	"DiskSelector.wwid":               "the install step",
	"DiskSelector.model":              "the install step",
	"Install.wipeOtherDisks":          "the install step",
	"Reboot.id":                       "which nodes are rebooted",
	"Repair.after":                    "which nodes are repaired",
	"Backup.schedule":                 "when the backup step runs",
	"Backup.recipients":               "the backup step",
	"Backup.keep":                     "the backup step",
	"Backup.requiredForUpgrades":      "which steps start",
	"S3.endpoint":                     "the backup and restore steps",
	"S3.region":                       "the backup and restore steps",
	"S3.bucket":                       "the backup and restore steps",
	"S3.prefix":                       "the backup and restore steps",
	"Restore.id":                      "whether a restore runs",
	"Restore.snapshot":                "the restore step",
	"Access.generation":               "the kubeconfig's certificate, and the sync step",
	"OIDC.adminGroups":                "the sync step",
	"PKI.generation":                  "whether a running cluster rotates",
	"Manifest.name":                   "the sync step",
	"Manifest.enabled":                "the sync step",
	"Manifest.inline":                 "the sync step",
	"Manifest.dependsOn":              "when the sync step runs",
	"Restore.force":                   "the restore step",
}

// idle are the fields that change no preview at one provider, and why that is right.
var idle = map[string]string{
	"gcp Route.destination":       "it stays reachable once there is an Egress rule",
	"gcp Release.version":         "the sync step applies these addons",
	"scaleway Release.version":    "the sync step applies the cloud controller",
	"scaleway FirewallRule.name":  "a security group's rules have no names",
	"robot FirewallRule.name":     "Robot's rules are numbered",
	"robot Machines.architecture": "it picks the image of the install step",
	"robot Network.reachable":     "it lets a pool do without public IPv4",
}
