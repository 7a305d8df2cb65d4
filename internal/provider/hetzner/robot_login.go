package hetzner

import (
	"encoding/base64"
	"net/http"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

const (
	keyUser     = "user"
	keyPassword = "password"
)

// login composes the site's client, and a call that tries the credentials once. The
// polled requests get them only when Robot has accepted them: with a wrong password
// those would keep the management cluster's address blocked.
func (s robotSite) login() (client []provider.Resource, login provider.Resource) {
	credentials := s.Credentials[s.Site.Name]
	candidate := "Basic " + base64.StdEncoding.EncodeToString([]byte(credentials[keyUser]+":"+credentials[keyPassword]))

	// An account without a vSwitch answers 404.
	name := "robot-login-" + s.Site.Name + "-" + s.DigestKey.Hash(8, candidate)
	login = s.call(call{name: name, url: s.url + "/vswitch", tolerate404: true, candidate: true})
	tried := s.Observed[login.Name].Get("status")
	status := tried.Int("response", "statusCode")
	if status == http.StatusUnauthorized {
		login.Problem = "Robot refuses the login; put a webservice user and its password in Secret " + s.Site.Spec.CredentialsRef.Name
	}

	// If the address is blocked, the old credentials may be the cause, and would renew the block.
	blocked := provider.Throttled(status) || (status == 0 && tried.Int("failed") > 0)
	inUse := string(s.Observed[s.secretResource()].Data(keyAuthorization))
	if login.Ready || blocked || inUse == "" {
		inUse = candidate
	}
	client = s.httpClient.config(map[string]string{keyAuthorization: inUse, keyCandidate: candidate})
	client[1].DeletedAfterThis = []string{s.secretResource()}
	return client, login
}
