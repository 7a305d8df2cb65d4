package cluster_test

import (
	"strings"
	"testing"
	"time"

	"filippo.io/age"
	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func TestBackupIsReadAsPeopleTypeIt(t *testing.T) {
	identity, err := age.GenerateX25519Identity()
	if err != nil {
		t.Fatal(err)
	}
	key := identity.Recipient().String()
	c := stagetest.Running(t).Edit(t, `etcd:
  backup:
    schedule: " 0  2 * * 7 "
    s3: {endpoint: "S3.Example.org/", bucket: " backups", prefix: /a/b/}
    credentialsRef: {name: s3}
    recipients: [`+strings.ToUpper(key)+`, "# public key: `+key+`\r\n"]
  restore: {id: 20270101, snapshot: Latest, identityRef: {name: age}}`).MustPlan(t).Cluster

	want := []any{task.Store{Endpoint: "https://s3.example.org", Bucket: "backups", Prefix: "a/b"}, []string{key}, "Sunday 02:00", task.Latest, "identity.txt"}
	got := []any{c.Backup.Store, c.Backup.Recipients, c.Backup.Schedule.Next(stagetest.Now).Format("Monday 15:04"), c.Restore.Snapshot, c.Restore.IdentityRef.Key}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestWindows(t *testing.T) {
	const nights = `{schedule: "0 22 * * 5-7", duration: 4h, timeZone: Europe/Berlin}`
	type want struct {
		Open bool
		Next string
	}
	cases := map[string]struct {
		reason, windows, at string
		want                want
	}{
		"Opens":        {"The first second counts.", nights, "2027-01-01T21:00:00Z", want{true, "2027-01-02T21:00:00Z"}},
		"PastMidnight": {"A window outlasts its last day.", nights, "2027-01-04T00:59:59Z", want{true, "2027-01-08T21:00:00Z"}},
		"Closes":       {"The last second does not.", nights, "2027-01-04T01:00:00Z", want{false, "2027-01-08T21:00:00Z"}},
		"Summer":       {"It follows the zone's clocks.", nights, "2027-03-28T12:00:00Z", want{false, "2027-03-28T20:00:00Z"}},
		"Two":          {"Any will do, and the earliest is next.", nights + `, {schedule: "0 9 * * *", duration: 1h, timeZone: utc}`, "2027-01-04T09:30:00Z", want{true, "2027-01-05T09:00:00Z"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			windows := stagetest.New(t, "rollout: {windows: ["+tc.windows+"]}").MustPlan(t).Cluster.Windows
			at, _ := time.Parse(time.RFC3339, tc.at)
			if diff := cmp.Diff(tc.want, want{windows.Allow(at), windows.Next(at).Format(time.RFC3339)}); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
