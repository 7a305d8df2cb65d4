package archive_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"filippo.io/age"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/s3"
)

// A fetchCase fills the bucket, and returns the name of the backup that Fetch should find or complain about.
type fetchCase struct {
	arrange func(r *rig, ask *task.Restoration) string
	want    verdict
}

func runFetchCases(t *testing.T, cases map[string]fetchCase) {
	t.Helper()
	server := s3.Start(t)
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, server)
			ask := r.restoration(task.Latest)
			name := tc.arrange(r, &ask)
			backup, err := r.tryFetch(ask)
			r.expect(err, tc.want)
			if err != nil {
				r.expect(err, verdict{code: tc.want.code, cause: name, retry: tc.want.retry})
			} else if backup.Name != name {
				t.Errorf("Fetch() gives %s, want %s", backup.Name, name)
			}
		})
	}
}

// asking takes one backup, and changes the request.
func asking(change func(*rig, *task.Restoration)) func(*rig, *task.Restoration) string {
	return func(r *rig, ask *task.Restoration) string {
		change(r, ask)
		return r.write(0)[0]
	}
}

func TestRealFetchFindsTheBackup(t *testing.T) {
	named := func(typed func(r *rig, name string) string) fetchCase {
		return fetchCase{arrange: func(r *rig, ask *task.Restoration) string {
			name := r.write(0, 1)[0]
			ask.Backup = typed(r, name)
			return name
		}}
	}
	missing := func(name string) fetchCase {
		return fetchCase{func(r *rig, ask *task.Restoration) string {
			r.write(0)
			ask.Backup = name
			return name
		}, verdict{code: task.NoBackup, cause: "there is no backup"}}
	}
	third := func(o *task.Origin) { o.Instance = "cccccc" }
	runFetchCases(t, map[string]fetchCase{
		"Newest":      {arrange: func(r *rig, _ *task.Restoration) string { return r.write(1, 2, 0)[1] }},
		"LetterCase":  {arrange: asking(func(_ *rig, ask *task.Restoration) { ask.Backup = "Latest" })},
		"ByName":      named(func(_ *rig, name string) string { return name }),
		"WithPrefix":  named(func(r *rig, name string) string { return r.key(name) }),
		"WithBlanks":  named(func(_ *rig, name string) string { return " " + name + "\n" }),
		"WrongName":   missing(strings.Replace(firstName, "2027", "2026", 1)),
		"OutOfPrefix": missing("../" + firstName),
		"EmptyName":   missing(""),
		"Renamed": {arrange: func(r *rig, ask *task.Restoration) string {
			ask.Backup = "before-the-upgrade"
			r.server.Put(r.t, r.key(ask.Backup), r.server.Get(r.t, r.key(r.write(0)[0])))
			return ask.Backup
		}},
		"OwnBeforeADrill": {arrange: func(r *rig, _ *task.Restoration) string {
			r.as(otherInstance).write(1, 5)
			return r.write(0)[0]
		}},
		"OwnAfterARestore": {arrange: func(r *rig, ask *task.Restoration) string {
			r.as(otherInstance).write(-1)
			ask.RestoredBefore = true
			return r.write(0)[0]
		}},
		"OwnAfterAnEmptyStart": {func(r *rig, _ *task.Restoration) string {
			r.write(0)
			return r.as(otherInstance).write(-2, -1)[1]
		}, verdict{code: task.NoBackup, cause: "an earlier cluster with these keys"}},
		"LostClusterOfAnotherName": {arrange: func(r *rig, _ *task.Restoration) string {
			r.as(otherKeys).write(-1, 5)
			return r.as(otherID).write(0, 1)[1]
		}},
		"RestoredOnceBefore": {arrange: func(r *rig, _ *task.Restoration) string {
			r.as(otherInstance).write(0, 1)
			return r.as(third).write(2, 3)[1]
		}},
		"DrillBesideProduction": {func(r *rig, _ *task.Restoration) string {
			return r.as(third).write(1, 3)[1] + ", " + r.as(otherInstance).write(0, 2)[1]
		}, verdict{code: task.NoBackup, cause: "so name one"}},
		"Empty": {func(r *rig, _ *task.Restoration) string {
			r.server.Put(r.t, r.key("notes.txt"), []byte("no backup"))
			return "backups/" + r.store.Prefix
		}, verdict{code: task.NoBackup, cause: "there is no backup in"}},
		"OnlyOtherKeys": {func(r *rig, _ *task.Restoration) string {
			r.as(otherKeys).write(0)
			return r.store.Prefix
		}, verdict{code: task.ForeignBackup, cause: "is of a cluster with other keys"}},
	})
}

func TestRealFetchReadsTheIdentity(t *testing.T) {
	saved := func(file func(key string) string) func(*rig, *task.Restoration) string {
		return asking(func(_ *rig, ask *task.Restoration) { ask.Identity = file(ask.Identity) })
	}
	unreadable := func(file func(r *rig) string) fetchCase {
		return fetchCase{func(r *rig, ask *task.Restoration) string {
			r.write(0)
			ask.Identity = file(r)
			return ""
		}, verdict{code: task.WrongIdentity, cause: "AGE-SECRET-KEY-"}}
	}
	another := newIdentity(t).String()
	runFetchCases(t, map[string]fetchCase{
		"Notepad":     {arrange: saved(func(key string) string { return "# created: today\r\n# public key: age1\r\n" + key + "\r\n" })},
		"Indented":    {arrange: saved(func(key string) string { return "\n  # ours\n\t" + key + "  # production\n\n" })},
		"SecondOfTwo": {arrange: saved(func(key string) string { return another + "\n" + key })},
		"Another":     {saved(func(string) string { return another }), verdict{code: task.WrongIdentity, cause: "encrypted to other recipients"}},
		"Empty":       unreadable(func(*rig) string { return "" }),
		"PublicKey":   unreadable(func(r *rig) string { return r.identity.Recipient().String() }),
		"CutOff":      unreadable(func(r *rig) string { return r.identity.String()[:60] }),
	})
}

// altered takes a backup, and replaces its object.
func altered(change func(r *rig, object []byte) []byte) func(*rig, *task.Restoration) string {
	return func(r *rig, _ *task.Restoration) string {
		name := r.write(0)[0]
		r.server.Put(r.t, r.key(name), change(r, r.server.Get(r.t, r.key(name))))
		return name
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func unpack(t testing.TB, archive []byte) map[string]string {
	t.Helper()
	entries := map[string]string{}
	for _, file := range must(zip.NewReader(bytes.NewReader(archive), int64(len(archive)))).File {
		entries[file.Name] = string(readAll(t, must(file.Open())))
	}
	return entries
}

func (r *rig) encrypt(write func(io.Writer) error) []byte {
	var object bytes.Buffer
	sealed := must(age.Encrypt(&object, r.identity.Recipient()))
	if err := errors.Join(write(sealed), sealed.Close()); err != nil {
		r.t.Fatal(err)
	}
	return object.Bytes()
}

// repacked is a backup that somebody has opened, edited and encrypted again.
func repacked(edit func(entries map[string]string)) func(*rig, *task.Restoration) string {
	return altered(func(r *rig, object []byte) []byte {
		entries := unpack(r.t, readAll(r.t, must(age.Decrypt(bytes.NewReader(object), r.identity))))
		edit(entries)
		return r.encrypt(func(to io.Writer) error {
			packed := zip.NewWriter(to)
			for name, content := range entries {
				must(io.WriteString(must(packed.Create(name)), content))
			}
			return packed.Close()
		})
	})
}

func TestRealFetchVerifies(t *testing.T) {
	damaged := func(cause string) verdict { return verdict{code: task.DamagedBackup, cause: cause} }
	flipped := func(at func(size int) int) func(*rig, *task.Restoration) string {
		return altered(func(_ *rig, object []byte) []byte {
			object[at(len(object))] ^= 1
			return object
		})
	}
	index := func(old, replacement string) func(*rig, *task.Restoration) string {
		return repacked(func(e map[string]string) { e["backup.json"] = strings.Replace(e["backup.json"], old, replacement, 1) })
	}
	unsigned := verdict{code: task.ForeignBackup, cause: "is not signed with this cluster's keys"}
	foreign := verdict{code: task.ForeignBackup, cause: "is of a cluster with other keys"}
	runFetchCases(t, map[string]fetchCase{
		"OnlyRepacked": {arrange: repacked(func(e map[string]string) { e["backup.json"] = strings.ReplaceAll(e["backup.json"], "\n", "\r\n") })},
		"EmptyObject":  {altered(func(*rig, []byte) []byte { return nil }), damaged("truncated or altered")},
		"Truncated":    {altered(func(_ *rig, object []byte) []byte { return object[:len(object)/2] }), damaged("truncated or altered")},
		"Extended":     {altered(func(_ *rig, object []byte) []byte { return append(object, '\n') }), damaged("truncated or altered")},
		"EarlyBit":     {flipped(func(int) int { return 1000 }), damaged("etcd.snapshot is truncated or altered")},
		"MiddleBit":    {flipped(func(size int) int { return size / 2 }), damaged("etcd.snapshot is truncated or altered")},
		"LastBit":      {flipped(func(size int) int { return size - 1 }), damaged("truncated or altered")},
		"NoZip": {altered(func(r *rig, _ []byte) []byte {
			return r.encrypt(func(to io.Writer) error {
				_, err := io.Copy(to, snapshot(small))
				return err
			})
		}), damaged("no whole zip file")},
		"NoIndex":           {repacked(func(e map[string]string) { delete(e, "backup.json") }), damaged("backup.json is missing")},
		"NoSnapshot":        {repacked(func(e map[string]string) { delete(e, "etcd.snapshot") }), damaged("etcd.snapshot")},
		"TruncatedSnapshot": {repacked(func(e map[string]string) { e["etcd.snapshot"] = e["etcd.snapshot"][:small/2] }), damaged("etcd.snapshot")},
		"AnotherSnapshot":   {repacked(func(e map[string]string) { e["etcd.snapshot"] = string(readAll(t, snapshot(512))) }), damaged("etcd.snapshot")},
		"OtherSecrets":      {repacked(func(e map[string]string) { e["secrets.yaml.age"] = "sealed secretz" }), damaged("secrets.yaml.age")},
		"OldCopyAsNewest": {func(r *rig, _ *task.Restoration) string {
			names := r.write(0, 1)
			r.server.Put(r.t, r.key(names[1]), r.server.Get(r.t, r.key(names[0])))
			return names[1]
		}, damaged("renamed copy of " + firstName)},

		"EditedIndex": {index("v1.34.3", "v1.34.4"), unsigned},
		"OtherSigningKey": {func(r *rig, _ *task.Restoration) string {
			return r.as(func(o *task.Origin) { o.SigningKey = []byte("a guess") }).write(0)[0]
		}, unsigned},
		"OtherKeysAndIdentity": {func(r *rig, ask *task.Restoration) string {
			ask.Backup, ask.Identity = r.as(otherKeys).write(0)[0], newIdentity(r.t).String()
			return ask.Backup
		}, foreign},
		"OtherKeysUnderOurName": {altered(func(r *rig, _ []byte) []byte { return r.server.Get(r.t, r.key(r.as(otherKeys).write(0)[0])) }), foreign},
		"LaterFormat": {
			repacked(func(e map[string]string) { e["backup.json"] = `{"format": 2, "hmac": ["of", "another", "type"]}` }),
			verdict{code: task.UnsuitableBackup, cause: "has format 2"},
		},
	})
}

func TestRealFetchComparesTheCluster(t *testing.T) {
	unsuitable := func(cause string) verdict { return verdict{code: task.UnsuitableBackup, cause: cause} }
	into := func(change func(*task.Origin)) func(*rig, *task.Restoration) string {
		return asking(func(_ *rig, ask *task.Restoration) { change(&ask.Origin) })
	}
	kubernetes := func(version string) func(*rig, *task.Restoration) string {
		return into(func(o *task.Origin) { o.Kubernetes = version })
	}
	talos := func(was, is string) func(*rig, *task.Restoration) string {
		return asking(func(r *rig, ask *task.Restoration) { r.origin.Talos, ask.Origin.Talos = was, is })
	}
	runFetchCases(t, map[string]fetchCase{
		"Setting": {
			into(func(o *task.Origin) { o.Settings = map[string]string{"network.serviceCIDR": "10.0.0.0/16"} }),
			unsuitable(`set spec.network.serviceCIDR to "10.96.0.0/12"`),
		},
		"SettingsOfAnotherVersion": {arrange: into(func(o *task.Origin) { o.Settings = map[string]string{"added": "later"} })},
		"OlderKubernetesPatch":     {arrange: kubernetes("v1.34.0")},
		"NextKubernetes":           {arrange: kubernetes("v1.35.1")},
		"OlderKubernetes":          {kubernetes("v1.33.9"), unsuitable("needs Kubernetes 1.34 or 1.35, and the cluster has v1.33.9")},
		"KubernetesTwoAhead":       {kubernetes("v1.36.0"), unsuitable("needs Kubernetes 1.34 or 1.35")},
		"OlderTalosSameEtcd":       {arrange: talos("v1.13.9", "v1.12.6")},
		"NewerEtcd":                {arrange: talos("v1.13.9", "v1.14.0-rc.1")},
		"OlderEtcd":                {talos("v1.14.0", "v1.13.9"), unsuitable("needs the etcd of Talos 1.14 or later")},
		"EveryReasonAtOnce": {
			into(func(o *task.Origin) {
				o.Settings, o.Kubernetes = map[string]string{"network.serviceCIDR": ""}, "v1.33.0"
			}),
			unsuitable(`"10.96.0.0/12"; it needs Kubernetes`),
		},
	})
}

func TestRealFetchLeavesNoFile(t *testing.T) {
	r, dir := newRig(t, s3.Start(t)), t.TempDir()
	r.write(0)
	backup, err := r.open().Fetch(t.Context(), r.restoration(task.Latest), dir)
	r.expect(err, verdict{})
	defer backup.Close()
	if left := must(os.ReadDir(dir)); len(left) > 0 {
		t.Errorf("a step that is killed now leaves %v", left)
	}

	_, err = r.open().Fetch(t.Context(), r.restoration(task.Latest), filepath.Join(dir, "missing"))
	r.expect(err, verdict{code: task.Transient, cause: "cannot keep the backup on the Job's disk", retry: true})
}
