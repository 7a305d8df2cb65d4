package archive_test

import (
	"context"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/archive"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/s3"
)

const unreachable = "the store is unreachable, or has stopped answering"

// behind puts a proxy before the store, on loopback. A request for which handle returns false is passed on.
func (r *rig) behind(start func(*httptest.Server), handle func(http.ResponseWriter, *http.Request) bool) *httptest.Server {
	quiet, transport := log.New(io.Discard, "", 0), &http.Transport{DisableKeepAlives: true}
	store := &httputil.ReverseProxy{ErrorLog: quiet, Transport: transport, Rewrite: func(p *httputil.ProxyRequest) {
		p.SetURL(&url.URL{Scheme: "http", Host: r.server.Address})
		// The signature covers the host.
		p.Out.Host = p.In.Host
	}}
	proxy := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if !handle(w, req) {
			store.ServeHTTP(w, req)
		}
	}))
	proxy.Config.ErrorLog = quiet
	start(proxy)
	r.t.Cleanup(proxy.Close)
	r.store.Endpoint = proxy.URL
	return proxy
}

var plain, secure = (*httptest.Server).Start, (*httptest.Server).StartTLS

func passOn(http.ResponseWriter, *http.Request) bool { return false }

func isDownload(req *http.Request) bool {
	return req.Method == http.MethodGet && strings.HasSuffix(req.URL.Path, ".zip.age")
}

func certificateOf(s *httptest.Server) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.Certificate().Raw})
}

func TestRealStoreFails(t *testing.T) {
	server := s3.Start(t)
	answering := func(status int, body string) func(*rig) {
		return func(r *rig) {
			r.behind(plain, func(w http.ResponseWriter, req *http.Request) bool {
				must(io.Copy(io.Discard, req.Body))
				w.WriteHeader(status)
				must(io.WriteString(w, body))
				return true
			})
		}
	}
	for name, tc := range map[string]struct {
		arrange func(*rig)
		want    verdict
	}{
		"WrongAccessKey": {func(r *rig) { r.store.AccessKey = "another-access-key" }, verdict{cause: "refuses the credentials: it does not know the access key"}},
		"WrongSecretKey": {func(r *rig) { r.store.SecretKey = "another-secret-key" }, verdict{cause: "refuses the credentials: the secret key is wrong"}},
		"NoBucket":       {func(r *rig) { r.store.Bucket = "missing" }, verdict{cause: "the bucket does not exist"}},
		"WrongRegion":    {func(r *rig) { r.store.Region = "eu-test-2" }, verdict{cause: "the bucket is in another region"}},
		"UnknownCA":      {func(r *rig) { r.behind(secure, passOn) }, verdict{cause: "certificate is not trusted"}},
		"NoTLS":          {func(r *rig) { r.store.Endpoint = "https://" + server.Address }, verdict{cause: "speaks http, not https"}},
		"Closed":         {func(r *rig) { r.behind(plain, passOn).Close() }, verdict{cause: unreachable, retry: true}},
		"Denied":         {answering(http.StatusForbidden, ""), verdict{cause: "access is denied"}},
		"Overloaded":     {answering(http.StatusServiceUnavailable, "request 4711"), verdict{cause: "the store answers 503 Service Unavailable", retry: true}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, server)
			tc.arrange(r)
			tc.want.code = task.StoreFailed
			_, err := r.tryWrite(snapshot(small), hour(0))
			r.expect(err, tc.want)
			_, err = r.open().Prune(t.Context(), r.origin, 1, firstName)
			r.expect(err, tc.want)
			for _, backup := range []string{task.Latest, firstName} {
				_, err = r.tryFetch(r.restoration(backup))
				r.expect(err, tc.want)
			}
		})
	}
}

func TestRealStoreComesBack(t *testing.T) {
	r := newRig(t, s3.Start(t))
	bucket, name := r.open(), r.write(0)[0]
	r.server.Stop()
	_, err := bucket.Fetch(t.Context(), r.restoration(name), t.TempDir())
	r.expect(err, verdict{code: task.StoreFailed, cause: unreachable, retry: true})

	r.server.Restart(t)
	backup, err := bucket.Fetch(t.Context(), r.restoration(name), t.TempDir())
	r.expect(err, verdict{})
	r.expect(backup.Close(), verdict{})
}

func TestRealStoreMisbehaves(t *testing.T) {
	server := s3.Start(t)
	// serving answers each download with the start of the body, and promises all of it.
	serving := func(body []byte, sent int, then func(*http.Request)) func(http.ResponseWriter, *http.Request) bool {
		return func(w http.ResponseWriter, req *http.Request) bool {
			if isDownload(req) {
				w.Header().Set("Last-Modified", hour(0).Format(http.TimeFormat))
				w.Header().Set("Content-Length", strconv.Itoa(len(body)))
				_, _ = w.Write(body[:sent])
				_ = http.NewResponseController(w).Flush()
				then(req)
			}
			return isDownload(req)
		}
	}

	t.Run("StoresOtherBytes", func(t *testing.T) {
		r := newRig(t, server)
		good := r.write(0)
		r.behind(plain, serving([]byte("other bytes"), len("other bytes"), func(*http.Request) {}))
		_, err := r.tryWrite(snapshot(small), hour(1))
		r.expect(err, verdict{code: task.StoreFailed, cause: "returns other bytes than were uploaded", retry: true})
		if got := r.names(); !slices.Equal(got, good) {
			t.Errorf("the bucket has %q, want %q", got, good)
		}
	})

	t.Run("CutsDownloadsOff", func(t *testing.T) {
		r := newRig(t, server)
		r.behind(plain, serving(make([]byte, small), small/2, func(*http.Request) {}))
		_, err := r.tryWrite(snapshot(small), hour(0))
		r.expect(err, verdict{code: task.StoreFailed, cause: "cannot read the new backup back", retry: true})
		// The backup is neither deleted nor called damaged for a fault of the network.
		_, err = r.tryFetch(r.restoration(task.Latest))
		r.expect(err, verdict{code: task.StoreFailed, cause: "cannot download the backup", retry: true})
	})

	t.Run("FailsAPartOnce", func(t *testing.T) {
		r := newRig(t, server)
		var failed atomic.Bool
		r.behind(plain, func(w http.ResponseWriter, req *http.Request) bool {
			if req.URL.Query().Get("partNumber") != "2" || failed.Swap(true) {
				return false
			}
			must(io.Copy(io.Discard, req.Body))
			w.WriteHeader(http.StatusInternalServerError)
			return true
		})
		_, err := r.tryWrite(snapshot(twoParts), hour(0))
		r.expect(err, verdict{})
		if !failed.Load() {
			t.Error("there was no second part")
		}
	})

	t.Run("StallsInADownload", func(t *testing.T) {
		r := newRig(t, server)
		name := r.write(0)[0]
		r.behind(plain, serving(make([]byte, small), small/2, func(req *http.Request) { <-req.Context().Done() }))
		r.dial = dialHastily
		_, err := r.tryFetch(r.restoration(name))
		r.expect(err, verdict{code: task.StoreFailed, cause: unreachable, retry: true})
	})
}

// A hastyConn lets the time up to a deadline pass 200 times as fast. Without a deadline it waits like any other.
type hastyConn struct{ net.Conn }

func (c hastyConn) SetDeadline(at time.Time) error {
	return c.Conn.SetDeadline(time.Now().Add(time.Until(at) / 200))
}

func dialHastily(ctx context.Context, network, addr string) (net.Conn, error) {
	conn, err := dialLoopback(ctx, network, addr)
	return hastyConn{conn}, err
}

func TestStoreThatAcceptsAndStalls(t *testing.T) {
	// The kernel completes each connection, and nobody reads from it.
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	for _, scheme := range []string{"http", "https"} {
		t.Run(scheme, func(t *testing.T) {
			t.Parallel()
			r := newRigAt(t, scheme+"://"+listener.Addr().String())
			r.dial = dialHastily
			// This is more than the socket's buffers take, so the request itself stalls.
			_, err := r.tryWrite(snapshot(12<<20), hour(0))
			r.expect(err, verdict{code: task.StoreFailed, cause: unreachable, retry: true})
		})
	}
}

func TestRealRequestsAreThePlainKind(t *testing.T) {
	server := s3.Start(t)
	for name, start := range map[string]func(*httptest.Server){"HTTP": plain, "HTTPS": secure} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, server)
			var uploads atomic.Int32
			proxy := r.behind(start, func(_ http.ResponseWriter, req *http.Request) bool {
				for header := range req.Header {
					if strings.HasPrefix(header, "X-Amz-") && header != "X-Amz-Date" && header != "X-Amz-Content-Sha256" {
						t.Errorf("%s %s has the header %s, which not every store takes", req.Method, req.URL, header)
					}
				}
				if req.URL.Query().Has("location") || !strings.HasPrefix(req.URL.Path, "/backups/") {
					t.Errorf("%s %s looks the region up, or lacks the bucket in its path", req.Method, req.URL)
				}
				if req.Method == http.MethodPut {
					uploads.Add(1)
					if req.ContentLength <= 0 || req.Header.Get("Content-Md5") == "" || len(req.Header.Get("X-Amz-Content-Sha256")) != 64 || req.Header.Get("Content-Encoding") != "" {
						t.Errorf("PUT %s is not one signed body with its length and MD5: %v", req.URL, req.Header)
					}
				}
				return false
			})
			if proxy.TLS != nil {
				r.store.CA = certificateOf(proxy)
			}
			r.write(0)
			name, err := r.tryWrite(snapshot(twoParts), hour(1))
			r.expect(err, verdict{})
			deleted, err := r.open().Prune(t.Context(), r.origin, 1, name)
			r.expect(err, verdict{})
			if uploads.Load() != 3 || len(deleted) != 1 {
				t.Errorf("got %d uploads and deleted %q, want 3 and one backup", uploads.Load(), deleted)
			}
		})
	}
}

func TestOpenRefusesABadStore(t *testing.T) {
	for name, tc := range map[string]struct {
		spoil func(*task.Store)
		cause string
	}{
		"NoScheme":      {func(s *task.Store) { s.Endpoint = "127.0.0.1:9" }, "not an http or https URL"},
		"Path":          {func(s *task.Store) { s.Endpoint += "/backups" }, "without a path"},
		"KeysInTheURL":  {func(s *task.Store) { s.Endpoint = "http://an-access-key:a-secret-key@127.0.0.1:9" }, "not an http or https URL"},
		"NoHost":        {func(s *task.Store) { s.Endpoint = "http://" }, "cannot use the store's endpoint"},
		"BucketName":    {func(s *task.Store) { s.Bucket = "a/b" }, "not the name of a bucket"},
		"NoCredentials": {func(s *task.Store) { s.SecretKey = "" }, "secret key is empty"},
		"CA":            {func(s *task.Store) { s.CA = []byte("ca.crt") }, "no certificate in PEM"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRigAt(t, "http://127.0.0.1:9")
			tc.spoil(&r.store)
			_, err := archive.Open(r.store, dialLoopback)
			r.expect(err, verdict{code: task.StoreFailed, cause: tc.cause})
		})
	}
}

func TestEndpointThatIsAWebPage(t *testing.T) {
	page := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		must(io.WriteString(w, "<html><body>Sign in<br></body></html>"))
	}))
	defer page.Close()
	r := newRigAt(t, page.URL)
	_, err := r.tryFetch(r.restoration(task.Latest))
	r.expect(err, verdict{code: task.StoreFailed, cause: "does not answer like an S3 store", retry: true})
}
