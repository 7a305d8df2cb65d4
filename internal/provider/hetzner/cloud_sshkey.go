package hetzner

import (
	"crypto/sha256"
	"encoding/base64"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

func (s cloudSite) keyResource() string { return "ssh-key-" + s.Site.Name }

func (s cloudSite) sshKey() []provider.Resource {
	if len(siteOptions(s.Site).SSHKeys) > 0 || len(s.Site.Pools) == 0 {
		return nil
	}
	name := s.name(s.Site.Name)
	forProvider := fields{"name": name, "publicKey": unusableKey(name), "labels": s.labels()}
	return []provider.Resource{s.resource(s.keyResource(), v1alpha1.ComponentIdentity, managed(s.Site, serverAPI, "SSHKey", forProvider))}
}

func (s cloudSite) sshKeys() source[[]string] {
	var keys []string
	for _, key := range siteOptions(s.Site).SSHKeys {
		keys = append(keys, provider.EscapeTerraform(strings.TrimSpace(string(key))))
	}
	if len(keys) > 0 {
		return source[[]string]{value: keys}
	}
	id := observedID(s.Observed[s.keyResource()])
	return source[[]string]{[]string{strconv.FormatInt(id, 10)}, []string{s.keyResource()}}
}

// unusableKey hashes a name to an Ed25519 public key, whose private key nobody has.
// The cluster's own key would not do: a project takes each key once, and may hold
// several of its sites.
func unusableKey(name string) string {
	key := sha256.Sum256([]byte(name))
	for !onCurve(key) {
		key = sha256.Sum256(key[:])
	}
	const wirePrefix = "\x00\x00\x00\x0bssh-ed25519\x00\x00\x00\x20"
	return "ssh-ed25519 " + base64.StdEncoding.EncodeToString(append([]byte(wirePrefix), key[:]...))
}

// onCurve reports whether x² = (y²-1) / (dy²+1) has a root, for d = -121665/121666
// (RFC 8032, 5.1.3). A quotient is a square exactly when the product is.
func onCurve(key [32]byte) bool {
	slices.Reverse(key[:])
	key[0] &= 0x7f
	y := new(big.Int).SetBytes(key[:])
	y2 := y.Mul(y, y)
	product := new(big.Int).Mul(y2, big.NewInt(-121665))
	product.Add(product, big.NewInt(121666)).Mul(product, big.NewInt(121666)).Mul(product, y2.Sub(y2, big.NewInt(1)))
	p := new(big.Int).Lsh(big.NewInt(1), 255)
	return big.Jacobi(product, p.Sub(p, big.NewInt(19))) == 1
}
