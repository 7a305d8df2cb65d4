//go:build e2e

package harness

import (
	"bytes"
	"io"
	"net/http"
)

// A reply is a response that can be given again.
type reply struct {
	head http.Response
	body []byte
}

// fetch sends a request, and reads the whole response.
func fetch(transport http.RoundTripper, r *http.Request) (reply, error) {
	response, err := transport.RoundTrip(r)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return reply{*response, body}, err
}

func (p reply) ok() bool { return p.head.StatusCode == http.StatusOK }

func (p reply) to(r *http.Request) *http.Response {
	response := p.head
	response.Request, response.Header, response.Body = r, response.Header.Clone(), io.NopCloser(bytes.NewReader(p.body))
	return &response
}
