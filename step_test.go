package main

import (
	"encoding/json"
	"encoding/pem"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"github.com/crossplane/function-sdk-go/errors"
	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func TestStepFindsTheManagementClusterInItsEnvironment(t *testing.T) {
	requests := make(chan string, 1)
	api := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests <- r.Method + " " + r.URL.Path + " " + r.Header.Get("Authorization")
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write([]byte(`{"apiVersion": "v1", "kind": "Secret"}`))
	}))
	defer api.Close()

	// Without credentials, the step fails before it dials a node.
	todo, err := json.Marshal(task.Task{
		Format: task.Format, Kind: task.Check, Timeout: time.Minute,
		Reporting: task.Reporting{Namespace: "steps", Secret: "reports", Key: "check", Step: "check-1"},
	})
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: api.Certificate().Raw})
	for name, content := range map[string][]byte{"task.json": todo, "token": []byte("abc\n"), "ca.crt": ca} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	host, port, _ := net.SplitHostPort(api.Listener.Addr().String())
	t.Setenv("KUBERNETES_SERVICE_HOST", host)
	t.Setenv("KUBERNETES_SERVICE_PORT", port)
	t.Setenv("STEP_SERVICE_ACCOUNT_DIR", dir)

	command, err := kong.Must(&cli{}, kongOptions()...).Parse([]string{"step", "check", "--task", filepath.Join(dir, "task.json")})
	if err != nil {
		t.Fatal(err)
	}
	var exit stepError
	if err := command.Run(); !errors.As(err, &exit) || exit.code != task.BadTask {
		t.Errorf("the step ends with %v, want code %d", err, task.BadTask)
	}
	close(requests)
	if diff := cmp.Diff("PATCH /api/v1/namespaces/steps/secrets/reports Bearer abc", <-requests); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}
