//go:build e2e

package harness

import (
	"net/http"
	"slices"
	"sync"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
)

// listLifetime covers a write that the API server stores after its client has gone.
const listLifetime = 5 * time.Second

// A listCache repeats a workload API server's lists of Nodes and pods until the next write. The
// fake kubelets ask for both on every tick, which would take a tenth of a core for each cluster.
// The answers are current, because that server has no controllers and no other client.
type listCache struct {
	next http.RoundTripper

	// mu keeps a list from being stored while a write is under way.
	mu    sync.Mutex
	lists map[listRequest]cachedList
}

type listRequest struct{ uri, accept, encoding string }

type cachedList struct {
	reply

	at time.Time
}

func cacheLists(next http.RoundTripper) http.RoundTripper {
	return &listCache{next: next, lists: map[listRequest]cachedList{}}
}

func (c *listCache) RoundTrip(r *http.Request) (*http.Response, error) {
	isList := (r.URL.Path == "/api/v1/nodes" || r.URL.Path == "/api/v1/pods") && !r.URL.Query().Has("watch")
	// Whether any other client may list is for the server's RBAC to say.
	groups := r.Header.Values(authenticationv1.ImpersonateGroupHeader)
	isPrivileged := len(groups) == 0 || slices.Contains(groups, "system:masters")
	switch {
	case r.Method != http.MethodGet:
		return c.write(r)
	case isList && isPrivileged:
		return c.list(r)
	}
	return c.next.RoundTrip(r)
}

func (c *listCache) write(r *http.Request) (*http.Response, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.lists)
	return c.next.RoundTrip(r)
}

func (c *listCache) list(r *http.Request) (*http.Response, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	request := listRequest{r.URL.RequestURI(), r.Header.Get("Accept"), r.Header.Get("Accept-Encoding")}
	if list, ok := c.lists[request]; ok && time.Since(list.at) < listLifetime {
		return list.to(r), nil
	}
	answer, err := fetch(c.next, r)
	if err != nil {
		return nil, err
	}
	if answer.ok() {
		c.lists[request] = cachedList{answer, time.Now()}
	}
	return answer.to(r), nil
}
