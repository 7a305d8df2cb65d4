package input_test

import (
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// withBackups is a spec with backups, and with YAML merged into it.
func withBackups(t *testing.T, edit string) outcome {
	t.Helper()
	xr := request{spec: world.Backups}.xr(t)
	return preview(t, withSpec(t, xr, object.Merge(xr.Map("spec"), world.Parse(t, edit)[0].Map())), object.Value{}, nil)
}

func TestRefusalOfBackupsAndMaintenance(t *testing.T) {
	const backup, restore, window = "spec.etcd.backup.", "spec.etcd.restore.", "spec.rollout.windows[0]."
	schedule := func(text string) string { return `etcd: {backup: {schedule: "` + text + `"}}` }
	s3 := func(fields string) string { return `etcd: {backup: {s3: {` + fields + `}}}` }
	cases := map[string]struct {
		reason, args, says string
		want               []string
	}{
		"Seconds":        {"A sixth field would be misread.", schedule("0 0 2 * * *"), "five fields", []string{backup + "schedule"}},
		"Interval":       {"An interval has no fixed times.", schedule("@every 1h"), "five fields", []string{backup + "schedule"}},
		"OwnTimeZone":    {"The library panics on this one.", schedule("TZ=UTC"), "five fields", []string{backup + "schedule"}},
		"NoSuchDay":      {"No backup would ever be due.", schedule("0 0 30 2 *"), "no such day", []string{backup + "schedule"}},
		"BucketURL":      {"The CLI's form names no store.", s3(`endpoint: "s3://backups"`), "https://", []string{backup + "s3.endpoint"}},
		"BucketInPath":   {"It would be named twice.", s3(`endpoint: "https://s3.example.org/backups"`), "without the bucket", []string{backup + "s3.endpoint"}},
		"KeyInURL":       {"Credentials belong in the Secret.", s3(`endpoint: "https://a:hunter2@s3.example.org"`), "credentials", []string{backup + "s3.endpoint"}},
		"PathInBucket":   {"The directory has a field of its own.", s3(`bucket: backups/prod`), "prefix", []string{backup + "s3.bucket"}},
		"PrefixClimbs":   {"Some stores resolve it.", s3(`prefix: a/../b`), "clusters/prod", []string{backup + "s3.prefix"}},
		"KeepNone":       {"It could mean all, or none.", `etcd: {backup: {keep: 0}}`, "keep all", []string{backup + "keep"}},
		"NotEncrypted":   {"A backup holds the keys.", `etcd: {backup: {recipients: []}}`, "age-keygen", []string{backup + "recipients"}},
		"Mistyped":       {"Nobody could open the backups.", `etcd: {backup: {recipients: [` + world.Recipient[:40] + `]}}`, "age1", []string{backup + "recipients[0]"}},
		"SecretAsPublic": {"The wrong line of the file was pasted.", `etcd: {backup: {recipients: [` + world.Identity + `]}}`, "secret key", []string{backup + "recipients[0]"}},
		"EmptyRestore": {
			"Nothing of a restore is guessed.", `etcd: {restore: {force: true}}`, "the backup's secrets.yaml",
			[]string{restore + "id", restore + "snapshot", restore + "identityRef.name", "spec.talos.secretsRef"},
		},

		"EmptyWindow":  {"A window needs both.", `rollout: {windows: [{timeZone: UTC}]}`, "4h", []string{window + "schedule", window + "duration"}},
		"Days":         {"Go has no unit for them.", `rollout: {windows: [{schedule: "@weekly", duration: 2d}]}`, "168h", []string{window + "duration"}},
		"LocalZone":    {"It would be the function's.", `rollout: {windows: [{schedule: "@weekly", duration: 2h, timeZone: Local}]}`, "Europe/Berlin", []string{window + "timeZone"}},
		"ZoneIsPath":   {"No file is read.", `rollout: {windows: [{schedule: "@weekly", duration: 2h, timeZone: ../../etc/passwd}]}`, "Europe/Berlin", []string{window + "timeZone"}},
		"RebootAll":    {"Leaving the node out must not reboot every one.", `rollout: {reboot: [{id: 1}]}`, "exactly one", []string{"spec.rollout.reboot[0]"}},
		"RebootNoID":   {"It could not be asked for again.", `rollout: {reboot: [{pool: general}]}`, "reboot again", []string{"spec.rollout.reboot[0].id"}},
		"RepairAtOnce": {"A reboot would be taken for a fault.", `controlPlane: {repair: {after: 0s}}`, "1m", []string{"spec.controlPlane.repair.after"}},
		"RepairEmpty":  {"It would look on, and be off.", `controlPlane: {repair: {}}`, "15m", []string{"spec.controlPlane.repair.after"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := withBackups(t, tc.args)
			checkRefusal(t, tc.reason, got, tc.want, tc.says)
			if text := strings.ToUpper(got.fatal()); strings.Contains(text, world.Identity) || strings.Contains(text, "HUNTER2") {
				t.Errorf("the refusal quotes a secret: %s", got.fatal())
			}
		})
	}
}

func TestAPlatformCannotRestoreAllItsClusters(t *testing.T) {
	got := request{spec: world.Backups, input: "defaults: {" + world.Restore("1", "latest") + "}"}.preview(t)
	checkRefusal(t, "One line in a Composition would wipe a fleet.", got, []string{"input.defaults.etcd.restore", "spec.talos.secretsRef"}, "every cluster")
}
