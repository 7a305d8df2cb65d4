package archive_test

import (
	"bytes"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"filippo.io/age"
	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
	"github.com/functiontaloscluster/function-talos-cluster/test/s3"
)

const (
	// fixtureSize is that of the database in each fixture.
	fixtureSize = 512

	// currentFixture is in the format that Write writes. Never replace a fixture: people have such backups. Add one.
	currentFixture = "testdata/format-1.zip.age"
	identityFile   = "testdata/throwaway-identity.txt"
)

func fixtureIdentity() *age.X25519Identity {
	return must(age.ParseIdentities(bytes.NewReader(must(os.ReadFile(identityFile)))))[0].(*age.X25519Identity)
}

func TestStoredBackupsOpen(t *testing.T) {
	fixtures := must(filepath.Glob("testdata/*.zip.age"))
	if !slices.Contains(fixtures, currentFixture) {
		t.Fatalf("cannot find %s", currentFixture)
	}
	for _, fixture := range fixtures {
		t.Run(filepath.Base(fixture), func(t *testing.T) {
			files := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
				http.ServeContent(w, req, "", hour(0), bytes.NewReader(must(os.ReadFile(fixture))))
			}))
			defer files.Close()
			r := newRigAt(t, files.URL)
			r.identity = fixtureIdentity()
			if !bytes.Equal(snapshotOf(t, r.fetch(firstName)), readAll(t, snapshot(fixtureSize))) {
				t.Error("the snapshot differs")
			}
		})
	}
}

func TestRealCommandsOpenABackup(t *testing.T) {
	r, dir := newRig(t, s3.Start(t)), t.TempDir()
	r.identity = fixtureIdentity()
	name := must(r.tryWrite(snapshot(fixtureSize), hour(0)))

	decrypt := exec.Command(kube.Program(t, "age"), "-d", "-i", identityFile, "-o", filepath.Join(dir, "backup.zip"))
	decrypt.Stdin = bytes.NewReader(r.server.Get(t, r.key(name)))
	must(kube.Output(decrypt))
	must(kube.Output(exec.Command(kube.Program(t, "unzip"), filepath.Join(dir, "backup.zip"), "-d", filepath.Join(dir, "out"))))
	got := map[string]string{}
	for _, file := range must(os.ReadDir(filepath.Join(dir, "out"))) {
		got[file.Name()] = string(must(os.ReadFile(filepath.Join(dir, "out", file.Name()))))
		if mode := must(file.Info()).Mode(); mode != 0o600 {
			t.Errorf("%s is unpacked with the mode %v", file.Name(), mode)
		}
	}

	a := r.archiving()
	want := map[string]string{
		"etcd.snapshot": string(readAll(t, snapshot(fixtureSize))), "secrets.yaml.age": string(a.SealedSecrets), "cluster.yaml": string(a.Manifest),
		"backup.json": unpack(t, readAll(t, must(age.Decrypt(bytes.NewReader(must(os.ReadFile(currentFixture))), r.identity))))["backup.json"],
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("The format is that of the newest fixture.\n-want, +got:\n%s", diff)
	}
	if strings.Contains(strings.ToLower(got["backup.json"]), "signing") {
		t.Errorf("backup.json has the signing key:\n%s", got["backup.json"])
	}
}

func TestRealBackupWithoutAManifest(t *testing.T) {
	r := newRig(t, s3.Start(t))
	a := r.archiving()
	a.Manifest = nil
	name := must(r.open().Write(t.Context(), a, snapshot(small), hour(0)))
	r.fetch(name)
	entries := unpack(t, readAll(t, must(age.Decrypt(bytes.NewReader(r.server.Get(t, r.key(name))), r.identity))))
	if diff := cmp.Diff([]string{"backup.json", "etcd.snapshot", "secrets.yaml.age"}, slices.Sorted(maps.Keys(entries))); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}
