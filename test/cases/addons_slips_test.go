package cases

import (
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
)

const issuerText = `\n---\n{apiVersion: operator.example.org/v1, kind: Issuer, metadata: {name: a}}`

func TestHelmsErrorIsWithheldAfterValuesFromIsRemoved(t *testing.T) {
	w := running(t)
	putSecret(t, w, "s", "values.yaml", "password: "+hunter)
	w.Addons.HelmError["app"] = "invalid value " + hunter
	w.Edit(withCharts(chartOf("app", "valuesFrom: [{name: s}]"))).Settle().Edit(withCharts(chartOf("app", "")))
	for range 3 {
		w.Reconcile()
		contains(t, "the condition", upToDate(w), "AddonFailed")
		same(t, "whether it quotes the value", false, strings.Contains(upToDate(w), hunter))
	}
}

func TestAnAddonGetsNoKeysOfACluster(t *testing.T) {
	for name, secret := range map[string]string{"ConnectionSecret": "other-connection", "SitesCredentials": "hcloud"} {
		t.Run(name, func(t *testing.T) {
			w := running(t).EnableCloudController().Ready()
			putSecret(t, w, "other-connection", "values.yaml", "key: "+hunter)
			for _, v := range w.Stored() {
				switch v.Name() {
				case "other-connection":
					w.Put(v.With(text("connection.crossplane.io/v1alpha1"), "type"))
				case "hcloud":
					w.Put(v.With(text("key: "+hunter), "stringData", "values.yaml"))
				}
			}
			w.Edit(withCharts(chartOf("app", "valuesFrom: [{name: "+secret+"}]"))).Settle()
			contains(t, "the condition", upToDate(w), "is given to no addon")
			same(t, "whether the chart has the value", false, strings.Contains(protojson.Format(w.Addons.Values["app"].Struct()), hunter))
		})
	}
}

func TestADroppedDependencyOutlastsWhatNeededIt(t *testing.T) {
	t.Run("Manifest", func(t *testing.T) {
		w := running(t).Edit(withCharts(chartOf("operator", ""))).
			Edit(withManifests(`{name: m, dependsOn: [operator], inline: "` + configMapOf("keep", "1") + issuerText + `"}`)).Ready()
		addonChanges(w)
		log := addonChanges(w.Edit(withCharts(off("operator"))).Edit(withManifests("{name: m, inline: " + configMapOf("keep", "1") + "}")).Ready())
		same(t, "the last change of "+strings.Join(log, "; "), "uninstall operator", log[len(log)-1])
	})
	t.Run("Chart", func(t *testing.T) {
		w := running(t).Edit(withCharts(chartOf("operator", ""), chartOf("app", "dependsOn: [operator], values: {resource: true}"))).Ready()
		w.Addons.HelmError["app"] = "it fails"
		w.Edit(withCharts(off("operator"), chartOf("app", "values: {resource: false}"))).Settle()
		same(t, "whether it stays while the upgrade fails", true, w.Object("release-operator.operator").Exists())
		delete(w.Addons.HelmError, "app")
		w.Poll()
		same(t, "whether it stays after the upgrade", false, w.Ready().Object("release-operator.operator").Exists())
	})
}

func TestAPauseChangesNoObjectOfAManifest(t *testing.T) {
	partial := func(value string) string { return `{name: m, inline: "` + configMapOf("x", value) + issuerText + `"}` }
	for name, tc := range map[string]struct{ before, after string }{
		"Renamed":       {withManifests("{name: a, inline: " + configMapOf("x", "1") + "}"), withManifests(off("a"), "{name: b, inline: "+configMapOf("x", "2")+"}")},
		"PartlyApplied": {withManifests(partial("1")), withManifests(partial("2"))},
	} {
		t.Run(name, func(t *testing.T) {
			w := running(t).Edit(tc.before).Settle().Edit("rollout: {paused: true}").Edit(tc.after).Settle()
			same(t, "the value while paused", "1", valueOf(w, "x"))
			same(t, "the value after the pause", "2", valueOf(w.Edit("rollout: {paused: false}").Settle(), "x"))
		})
	}
}

func TestANamespaceLabelHasOneValue(t *testing.T) {
	namespace := func(level string) string {
		return withManifests("{name: ns, inline: {apiVersion: v1, kind: Namespace, metadata: {name: app, labels: {level: " + level + "}}}}")
	}
	w := running(t).Edit(withCharts(chartOf("app", "namespaceLabels: {level: privileged}"))).Edit(namespace("privileged")).Ready()
	refused(t, w.Edit(namespace("baseline")), "spec.addons.manifests[0].inline", "use one value")
}

func TestAPastedObjectLosesItsFormerOwners(t *testing.T) {
	w := running(t).Edit(withManifests(`{name: m, inline: {apiVersion: v1, kind: ConfigMap, metadata: {name: x,
  annotations: {meta.helm.sh/release-name: old, example.org/note: kept}, ownerReferences: [{apiVersion: v1, kind: Pod, name: p, uid: u}]}}}`)).Ready()
	applied := w.Addons.Objects["ConfigMap default/x"]
	same(t, "its annotations", [2]string{"", "kept"}, [2]string{applied.Annotation("meta.helm.sh/release-name"), applied.Annotation("example.org/note")})
	same(t, "its owners", 0, len(applied.List("metadata", "ownerReferences")))
}
