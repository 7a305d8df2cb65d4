package cluster

import (
	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// addons settles what the addons read: their Secrets, and the source of the Gateway API. Package addon checks the rest.
func (b *builder) addons() {
	c := b.cluster
	c.GatewayAPISource = "https://raw.githubusercontent.com/kubernetes-sigs/gateway-api"
	if mirror := c.Request.Input.Endpoints.GatewayAPI; mirror != "" {
		c.GatewayAPISource = b.baseURL(spec.InputPath().Child("endpoints", "gatewayAPI"), mirror)
	}
	charts, manifests := c.Spec.Addons.Charts, c.Spec.Addons.Manifests
	for i, chart := range charts[:min(len(charts), v1alpha1.MaxCharts)] {
		for j := range min(len(chart.ValuesFrom), v1alpha1.MaxValuesFrom) {
			b.secretKeyRef(SpecPath("addons", "charts").Index(i).Child("valuesFrom").Index(j), &chart.ValuesFrom[j], "values.yaml")
		}
	}
	for i, m := range manifests[:min(len(manifests), v1alpha1.MaxManifests)] {
		if m.SecretKeyRef != nil {
			b.secretKeyRef(SpecPath("addons", "manifests").Index(i).Child("secretKeyRef"), m.SecretKeyRef, "manifest.yaml")
		}
	}
}
