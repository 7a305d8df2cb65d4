package cases

import (
	"strings"
	"testing"
	"time"

	fncontext "github.com/crossplane/function-sdk-go/context"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const (
	teamSite   = "sites: [{name: eu, provider: hcloud, providerConfigRef: {name: project-b}, images: [{id: '312345678'}]}]"
	teamOffice = "api: {allowedCIDRs: [198.51.100.0/28]}"
	teamBackup = `etcd: {backup: {schedule: "0 3 * * *", keep: 90, s3: {endpoint: "https://s3.example.org", region: eu, bucket: kept}, credentialsRef: {name: s3},
		recipients: [age1ql3z7hjy54pw3hyww5ayyfg7zqgvc7w3j2elw8zmrj2kg5sfn9aqmcac8p]}}`

	oldEnvironmentInForce = "with the environment that it was accepted under"
)

// setEnvironment gives the Input's key some fields. Without any, the environment lacks the key.
func setEnvironment(t *testing.T, w *world.World, fields ...string) *world.World {
	t.Helper()
	data := "kind: Environment"
	if len(fields) > 0 {
		data += ", team: {" + strings.Join(fields, ", ") + "}"
	}
	w.Context = world.Parse(t, "{"+fncontext.KeyEnvironment+": {"+data+"}}")[0]
	return w
}

func putBackupSecret(t *testing.T, w *world.World) {
	t.Helper()
	w.Put(world.Parse(t, "{apiVersion: v1, kind: Secret, metadata: {name: s3, namespace: "+w.Namespace()+"}, stringData: {access_key: a, secret_key: b}}")[0])
}

// teamCluster is the example claim, with its project, its office and its backups from the environment.
func teamCluster(t *testing.T) *world.World {
	t.Helper()
	w := world.Example(t, "claim")
	w.Input = editInput(t, w, "environmentKey: team").Input.With(nil, "defaults", "sites")
	putBackupSecret(t, w)
	return setEnvironment(t, w, teamSite, teamOffice, teamBackup).Ready()
}

func TestLostEnvironmentDestroysNothingAndStopsNoBackup(t *testing.T) {
	t.Parallel()
	cases := map[string]struct {
		fields []string
		want   string
	}{
		"Deleted":        {nil, "environment.team: Required"},
		"Emptied":        {[]string{""}, "environment.team: Required"},
		"Mistyped":       {[]string{teamSite, teamOffice, strings.Replace(teamBackup, "etcd", "ectd", 1)}, "environment.team.ectd"},
		"OtherProject":   {[]string{strings.Replace(teamSite, "project-b", "project-a", 1), teamOffice, teamBackup}, "environment.team.sites[0].providerConfigRef"},
		"DefaultProject": {[]string{strings.Replace(teamSite, "providerConfigRef: {name: project-b}, ", "", 1), teamOffice, teamBackup}, "providerConfigRef"},
		"OneOfSeveral":   {[]string{teamSite, teamOffice}, "list etcd in environment.team.removedFields"},
		"DeepField":      {[]string{teamSite, teamOffice, strings.Replace(teamBackup, "keep: 90, ", "", 1)}, "list etcd.backup.keep in"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := teamCluster(t)
			good, writes, servers, steps := w.Context, w.Writes, serverIDs(w), changes(w)
			inForce(t, setEnvironment(t, w, tc.fields...), tc.want, oldEnvironmentInForce)
			same(t, "writes", writes, w.SettleRefused().Writes)

			same(t, "backups a day later", 2, len(w.Wait(24*time.Hour).SettleRefused().Talos.Etcd.Bucket))
			w.Context = good
			same(t, "the servers", servers, serverIDs(w.Ready()))
			same(t, "the steps", append(steps, "backup"), changes(w))
		})
	}
}

func TestPlatformMovesOnWithoutTheEnvironment(t *testing.T) {
	t.Parallel()
	const rule = "203.0.113.64/26"
	w := setEnvironment(t, teamCluster(t))
	editInput(t, w, "defaults: {firewallRules: [{name: metrics, ports: [9100], cidrs: ["+rule+"]}]}").SettleRefused()
	same(t, "whether a firewall has the new default", true, mentioning(w, rule) > 0)

	// The stored environment also goes with the stored policy.
	editInput(t, w, "policy: {allowedCIDRs: []}").SettleRefused()
	contains(t, "the refusal", w.Refusal(), "the policy that it was accepted under")
	same(t, "whether a firewall has the office", true, mentioning(w, "198.51.100.0/28") > 0)

	inForce(t, editInput(t, w, "environmentKey: tema"), "environment.tema")
}

func TestEditOfTheEnvironmentReachesTheCluster(t *testing.T) {
	t.Parallel()
	w := teamCluster(t)
	writes := w.Writes
	w.Context = w.Context.With(text("a"), fncontext.KeyEnvironment, "otherKey")
	same(t, "writes after another key has changed", writes, w.Ready().Writes)

	setEnvironment(t, w, teamSite, "api: {allowedCIDRs: [198.51.100.16/28]}", teamBackup).Ready()
	same(t, "firewalls with the old range", 0, mentioning(w, "198.51.100.0/28"))

	// The defaults take a field over, and then the environment drops one on purpose.
	setEnvironment(t, editInput(t, w, "defaults: {"+teamOffice+"}"), teamSite, teamBackup).Ready()
	setEnvironment(t, w, teamSite, "removedFields: [etcd.backup]").Ready()
	same(t, "backups a day later", 1, len(setEnvironment(t, w, teamSite).Wait(24*time.Hour).Ready().Talos.Etcd.Bucket))
}

func TestPatchOfTheEnvironmentIsMissedBesideOthers(t *testing.T) {
	t.Parallel()
	w := editInput(t, teamCluster(t), "defaults: {"+sysctl+"}")
	setEnvironment(t, w, teamSite, teamOffice, teamBackup, "patches: [{inline: {machine: {env: {TEAM: b}}}}]").Ready()
	inForce(t, setEnvironment(t, w, teamSite, teamOffice, teamBackup), "list patches in")
}

func TestRefusedEditKeepsTheEnvironmentsSwitches(t *testing.T) {
	t.Parallel()
	w := setEnvironment(t, teamCluster(t), teamSite, teamOffice, teamBackup, unprotected).Ready()
	same(t, "whether the keys are protected", false, w.Edit(evenControlPlanes).SettleRefused().InUse(w.Object("pki")))
}

// As in TestForgedInputIsNotUsed, the function makes the forgery.
func TestForgedEnvironmentIsNotUsed(t *testing.T) {
	t.Parallel()
	w := teamCluster(t)
	servers := w.Objects(v1alpha1.ComponentServer)
	setEnvironment(t, w, teamSite, "api: {allowedCIDRs: [203.0.113.0/24]}", teamBackup).Reconcile()
	for _, v := range servers {
		w.Put(v)
	}
	w.Context = object.Value{}
	stopped(t, w, "environment.team")
}
