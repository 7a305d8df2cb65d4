package fakekube

import (
	"context"
	"encoding/json"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/stepenv"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const managementToken = "fakekube-step-token"

// A Management is a management cluster with one Secret, which a step's token may only patch.
type Management struct {
	// API and Reporting tell a step to write its report here.
	API       stepenv.ManagementAPI
	Reporting task.Reporting

	t testing.TB

	mu       sync.Mutex
	requests int
	report   []byte
}

// StartManagement serves a Management on loopback, over TLS, until the test ends.
func StartManagement(t testing.TB) *Management {
	t.Helper()
	m := &Management{t: t, Reporting: task.Reporting{Namespace: "steps", Secret: "demo-step-reports", Key: "exclusive", Step: "step-1"}}
	s := httptest.NewUnstartedServer(m)
	s.Config.ErrorLog = log.New(io.Discard, "", 0)
	s.StartTLS()
	t.Cleanup(s.Close)
	m.API = ServiceAccount(t, s.URL, managementToken, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.Certificate().Raw}))
	return m
}

// ServiceAccount writes the files that a pod gets for an API server's URL.
func ServiceAccount(t testing.TB, server, token string, ca []byte) stepenv.ManagementAPI {
	t.Helper()
	u, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for name, content := range map[string][]byte{"token": []byte(token), "ca.crt": ca} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return stepenv.ManagementAPI{Host: u.Hostname(), Port: u.Port(), ServiceAccountDir: dir}
}

// Route returns a dialer that reaches the API, and passes every other address to next.
func Route(api stepenv.ManagementAPI, next stepenv.Dialer) stepenv.Dialer {
	return func(ctx context.Context, network, addr string) (net.Conn, error) {
		if ip, err := netip.ParseAddr(api.Host); err == nil && ip.IsLoopback() && addr == net.JoinHostPort(api.Host, api.Port) {
			return new(net.Dialer).DialContext(ctx, network, addr)
		}
		return next(ctx, network, addr)
	}
}

func (m *Management) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests++
	var patch struct {
		Data map[string][]byte `json:"data"`
	}
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	switch to := m.Reporting; {
	case r.Header.Get("Authorization") != "Bearer "+managementToken:
		w.WriteHeader(http.StatusUnauthorized)
	case r.Method != http.MethodPatch || r.Header.Get("Content-Type") != string(types.MergePatchType):
		m.t.Errorf("a step sends %s %s, and may only send a merge patch", r.Method, r.URL.Path)
		w.WriteHeader(http.StatusForbidden)
	case r.URL.Path != "/api/v1/namespaces/"+to.Namespace+"/secrets/"+to.Secret:
		w.WriteHeader(http.StatusNotFound)
	case decoder.Decode(&patch) != nil || len(patch.Data) != 1 || patch.Data[to.Key] == nil:
		m.t.Errorf("a step patches something other than the key %s", to.Key)
		w.WriteHeader(http.StatusBadRequest)
	default:
		m.report = patch.Data[to.Key]
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"apiVersion": "v1", "kind": "Secret"}`)
	}
}

// Requests counts the requests that have arrived, refused ones included.
func (m *Management) Requests() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.requests
}

// Take returns the last report, or nil if there is none, and forgets it. It fails the test
// if the report breaks a rule that holds for all, or contains one of the secrets.
func (m *Management) Take(code task.Code, secrets ...string) *task.Report {
	m.t.Helper()
	m.mu.Lock()
	raw := m.report
	m.report = nil
	m.mu.Unlock()
	if raw == nil {
		return nil
	}
	m.t.Logf("report: %s", raw)
	var r task.Report
	if err := json.Unmarshal(raw, &r); err != nil {
		m.t.Fatalf("cannot read the report: %v", err)
	}
	if r.Step != m.Reporting.Step || r.Code != code {
		m.t.Errorf("the report is of step %q with code %d, want %q with %d", r.Step, r.Code, m.Reporting.Step, code)
	}
	m.checkText(r.Cause, code != task.Done, task.MaxCauseBytes, secrets)
	for _, n := range r.Nodes {
		m.checkText(n.Reason, n.Outcome != task.Healthy, task.MaxReasonBytes, secrets)
	}
	for _, misfit := range r.Misfits {
		// An issuer is a URL, which may have a port.
		m.checkText(strings.ReplaceAll(misfit, ":6443", ""), true, task.MaxCauseBytes, secrets)
	}
	return &r
}

// unfit finds a line break, an address with a port, a bad format verb, or the cause of an error that nobody has worded.
var unfit = regexp.MustCompile(`\n|\d\.\d+:\d+|%!|an error that the Job's log shows`)

func (m *Management) checkText(text string, wanted bool, limit int, secrets []string) {
	m.t.Helper()
	if (text != "") != wanted {
		m.t.Errorf("the report says %q; want text: %t", text, wanted)
	}
	if len(text) > limit || unfit.MatchString(text) {
		m.t.Errorf("the report's text is too long, or unfit for a condition: %q", text)
	}
	for _, secret := range secrets {
		if strings.Contains(text, secret) {
			m.t.Errorf("the report holds the secret %q", secret)
		}
	}
}
