package hetzner

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/workload"
)

const (
	chartRepository = "https://charts.hetzner.cloud"

	// addonSecret is the name that both charts expect.
	addonSecret = "hcloud"
)

// chartVersions gives the last releases that support a version of Kubernetes.
func chartVersions(kubernetes cluster.Version) (controller, csi string) {
	switch {
	case kubernetes.Minor <= 30:
		return "1.26.0", "2.17.0"
	case kubernetes.Minor == 31:
		return "1.29.2", "2.18.1"
	case kubernetes.Minor == 32:
		return "1.30.1", "2.20.2"
	}
	return "1.35.0", "2.22.1"
}

// The minor versions of the controller's chart that brought settings which we rely on.
const (
	firstWithStrategy = 31
	firstWithoutZones = 35
)

// controllerBefore reports whether the controller's chart, pinned or not, is older than a minor version.
func controllerBefore(plan membership.Plan, minor int) bool {
	spec := plan.Cluster.Spec.Addons.CloudController
	version, _ := chartVersions(plan.APIServerVersion())
	v, _ := cluster.ParseVersion(cmp.Or(spec.Providers[cloudName].Version, spec.Version, version))
	return v.Less(cluster.Version{Major: 1, Minor: minor})
}

// addonSite is the site whose token and network the addons get: that of the control
// planes, or else the first with nodes to run on. It may be nil.
func addonSite(c *cluster.Cluster) *cluster.Site {
	for _, p := range c.Pools {
		if p.Site.Provider == cloudName && p.Count > 0 {
			return p.Site
		}
	}
	return nil
}

// runsController is false beside control planes at another cloud. With KubeSpan the
// controller only makes load balancers, and two would fight over every Service.
func runsController(c *cluster.Cluster) bool {
	return c.Spec.Addons.CloudController.Enabled && c.ControlPlane().Site.Provider == cloudName
}

func hasAddons(c *cluster.Cluster) bool { return runsController(c) || c.Spec.Addons.CSI.Enabled }

// ownsNodes reports whether Hetzner's controller initialises and deletes Nodes.
func ownsNodes(c *cluster.Cluster) bool { return runsController(c) && !c.UsesKubeSpan() }

// mayOwnNodes is also true of the user's own controller, whose settings are not known.
func mayOwnNodes(c *cluster.Cluster) bool {
	return ownsNodes(c) || c.Spec.Addons.CloudController.External
}

// zonesDiffer reports whether the controller that initialises a Node may give it the zone
// fsn1-dc14, where the machine config has fsn1.
func zonesDiffer(plan membership.Plan) bool {
	c := plan.Cluster
	controller := c.Spec.Addons.CloudController
	return controller.External || (controller.Enabled && (c.UsesKubeSpan() || controllerBefore(plan, firstWithoutZones)))
}

func (d *cloudDefaulter) addons() field.ErrorList {
	c, s := d.cluster, d.site
	if addonSite(c) != s || !hasAddons(c) {
		return nil
	}
	return d.NeedCredentials(s, "running Hetzner's cloud controller or volume driver", keyToken)
}

func warnOfAddons(c *cluster.Cluster, s *cluster.Site) (found cluster.Findings) {
	if home := addonSite(c); home != nil && hasAddons(c) && !home.SharesProviderConfig(s) {
		found.Warn("Hetzner's cloud controller and volume driver use the token of site %s, and serve site %s only if it is in the same project", home.Name, s.Name)
	}
	return found
}

func (s cloudSite) addons() provider.Addons {
	c := s.Cluster
	s.Site = addonSite(c)
	if s.Site == nil || !hasAddons(c) {
		return provider.Addons{}
	}
	out := provider.Addons{Needs: []string{provider.CredentialsOf(s.Site)}}
	data := map[string]string{keyToken: s.Credentials[s.Site.Name][keyToken]}
	if runsController(c) {
		id, needs := networkID(s.Input, s.Site)
		data["network"] = strconv.FormatInt(id, 10)
		out.Needs = slices.Concat(out.Needs, needs, []string{serviceSubnetResource(s.Site)})
		if robots := robotSites(c, s.Site); len(robots) > 0 {
			login := s.Credentials[robots[0].Name]
			data["robot-user"], data["robot-password"] = login[keyUser], login[keyPassword]
			out.Needs = append(out.Needs, provider.CredentialsOf(robots[0]))
			out.Needs = append(out.Needs, renames(s.Input, robots)...)
		}
	}

	// The pods read credentials once. Naming a key that comes with the new ones
	// restarts them, and not before the sync step has delivered those.
	revision := "revision-" + s.DigestKey.Hash(8, data[keyToken], data["network"], data["robot-user"], data["robot-password"])
	data[revision] = "current"
	awaitSecret := fields{"secretKeyRef": fields{"name": addonSecret, "key": revision}}
	out.Objects = []runtime.Object{workload.Secret(addonSecret, data)}

	chart := func(name, version string, values fields) *provider.Chart {
		return &provider.Chart{Name: name, Repository: chartRepository, Chart: name, Version: version, Namespace: workload.Namespace, Values: values}
	}
	controllerVersion, csiVersion := chartVersions(s.Plan.APIServerVersion())
	if runsController(c) {
		out.CloudController = chart("hcloud-cloud-controller-manager", controllerVersion, s.controllerValues(awaitSecret))
	}
	if c.Spec.Addons.CSI.Enabled {
		out.CSI = chart("hcloud-csi", csiVersion, s.csiValues(awaitSecret))
	}
	return out
}

func (s cloudSite) controllerValues(awaitSecret fields) fields {
	c := s.Cluster
	env := fields{"CREDENTIALS_REVISION": fields{"valueFrom": awaitSecret}}
	set := func(name, value string) { env[name] = fields{"value": value} }
	set("HCLOUD_NETWORK_ROUTES_ENABLED", "false")
	// Its zones are the names of data centres, and would overwrite ours.
	set("HCLOUD_INSTANCES_ZONE_LABEL_ENABLED", "false")
	set("HCLOUD_LOAD_BALANCERS_LOCATION", homeLocation(s.Site))
	set("HCLOUD_LOAD_BALANCERS_PRIVATE_SUBNET_IP_RANGE", serviceRange(s.Site).String())
	set("HCLOUD_LOAD_BALANCERS_DISABLE_PRIVATE_INGRESS", "true")
	// A load balancer is in one network, and reaches the servers of another only in public.
	elsewhere := slices.ContainsFunc(c.Pools, func(p *cluster.Pool) bool {
		return p.Site.Root().Provider == cloudName && p.Site.Root() != s.Site
	})
	set("HCLOUD_LOAD_BALANCERS_USE_PRIVATE_IP", strconv.FormatBool(!elsewhere))
	if len(c.PodCIDRs) > 1 || slices.ContainsFunc(c.Pools, func(p *cluster.Pool) bool { return p.Shape.IPv6 }) {
		set("HCLOUD_INSTANCES_ADDRESS_FAMILY", "dualstack")
	}
	args := fields{"configure-cloud-routes": "false"}
	if !ownsNodes(c) {
		args["controllers"] = "service-lb-controller"
	}
	values := fields{
		"args": args, "env": env,
		"networking":   fields{"enabled": true, "clusterCIDR": c.PodCIDRs[0].String()},
		"robot":        fields{"enabled": len(robotSites(c, s.Site)) > 0},
		"nodeSelector": fields{workload.LabelControlPlane: ""},
		// On the host's network, a second pod cannot start beside the first.
		// Recreate would not do: the API server refuses it over the defaults of an older chart.
		"strategy": fields{"type": "RollingUpdate", "rollingUpdate": fields{"maxSurge": 0, "maxUnavailable": 1}},
	}
	if tolerations := c.ControlPlane().Tolerations(); len(tolerations) > 0 {
		values["additionalTolerations"] = workload.TolerationValues(tolerations)
	}
	// An older chart has no strategy, and starts the new pod first. With no other control
	// plane to go to, that pod must not need the old one's ports.
	if c.ControlPlane().Count == 1 && controllerBefore(s.Plan, firstWithStrategy) {
		values["monitoring"], args["secure-port"] = fields{"enabled": false}, "0"
	}
	return values
}

// csiTolerations let the driver's controller run on the control planes, which may be the
// only cloud servers. If every pool here has taints, it tolerates the first one's.
func csiTolerations(c *cluster.Cluster) []corev1.Toleration {
	tolerations := []corev1.Toleration{{Key: workload.LabelControlPlane, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule}}
	pools := slices.DeleteFunc(slices.Clone(c.Pools), func(p *cluster.Pool) bool { return p.Site.Provider != cloudName || p.Count == 0 })
	if slices.ContainsFunc(pools, func(p *cluster.Pool) bool { return len(p.Spec.Taints) == 0 }) {
		return tolerations
	}
	return append(tolerations, pools[0].Tolerations()...)
}

func (s cloudSite) csiValues(awaitSecret fields) fields {
	node := fields{"nodeSelector": fields{provider.LabelProvider: cloudName}}
	// The driver asks the metadata service for its server's id, which other pods cannot reach
	// on these nodes. Its controller asks Hetzner's API instead.
	if slices.ContainsFunc(s.Cluster.Pools, func(p *cluster.Pool) bool { return p.Site.Provider == cloudName && s.Plan.HasUserData(p) }) {
		node["hostNetwork"] = true
	}
	controller := fields{
		"nodeSelector": fields{provider.LabelProvider: cloudName},
		"tolerations":  workload.TolerationValues(csiTolerations(s.Cluster)),
		"extraEnvVars": []any{fields{"name": "CREDENTIALS_REVISION", "valueFrom": awaitSecret}},
	}
	if s.Cluster.IsAutoscaled() {
		controller["podAnnotations"] = fields{workload.AnnotationSafeToEvict: "true"}
	}
	return fields{
		"global":         fields{"enableProvidedByTopology": true},
		"node":           node,
		"controller":     controller,
		"storageClasses": []any{fields{"name": "hcloud-volumes", "reclaimPolicy": "Delete", "defaultStorageClass": s.Site.HasControlPlanes()}},
	}
}
