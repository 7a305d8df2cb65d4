package hetzner

import (
	"encoding/base64"
	"net/http"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/httpmr"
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
	try := newCall(name, s.url+"/vswitch", "")
	try.SecretHeader, try.SecretKey, try.tolerate404 = "Authorization", keyCandidate, true
	login = s.call(try)
	tried := s.Observed[login.Name]
	status := httpmr.Status(tried)
	if status == http.StatusUnauthorized {
		login.Problem = "Robot refuses the login; put a webservice user and its password in Secret " + s.Site.Spec.CredentialsRef.Name
	}

	// If the address is blocked, the old credentials may be the cause, and would renew the block.
	blocked := httpmr.Throttled(status) || (status == 0 && tried.Int("status", "failed") > 0)
	inUse := string(s.Observed[s.http.SecretResource].Data(keyAuthorization))
	if login.Ready || blocked || inUse == "" {
		inUse = candidate
	}
	secret, config := s.http.Secret(map[string]string{keyAuthorization: inUse, keyCandidate: candidate}), s.http.ProviderConfig(keyAuthorization)
	config.DeletedAfterThis = []string{secret.Name}
	return []provider.Resource{secret, config}, login
}
