package cases

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// credentialUsers has every site and addon that reads a credential, and an install step.
const credentialUsers = `
addons: {cloudController: {enabled: true}, csi: {enabled: true}}
sites:
- {name: eu, provider: hcloud, credentialsRef: {name: hcloud}, images: [{selector: os=talos}]}
- {name: dedicated, provider: robot, credentialsRef: {name: robot}, robot: {vSwitch: {site: eu, vlan: 4050}}}
- {name: par, provider: scaleway, credentialsRef: {name: scaleway}, images: [{zone: fr-par-1, id: 11111111-1111-1111-1111-111111111111}]}
- {name: ew1, provider: gcp, gcp: {project: example-project}, images: [{family: talos}]}
`

var hexWord = regexp.MustCompile(`\b[0-9a-f]{4,64}\b`)

// readableDigests brings a cluster up. It returns whatever looks like a digest in any
// response, outside the data of Secrets, with a resource that shows it.
func readableDigests(t *testing.T, bundle []byte, otherCredentials bool) map[string]string {
	t.Helper()
	w := world.Example(t, "multi-cloud").Edit(credentialUsers).EditPool("db", "servers: [{number: 1234568, install: {wipe: true}}]")
	w.Composer.GenerateBundle = func(time.Time) ([]byte, error) { return bundle, nil }
	if otherCredentials {
		w.Hetzner.Token = strings.ToLower(hetzner.Token)
		w.Hetzner.Robot.SetPassword("another")
		replacer := strings.NewReplacer(hetzner.Token, w.Hetzner.Token, hetzner.RobotPassword, "another", "22222222-", "44444444-")
		for _, secret := range world.Parse(t, replacer.Replace(world.File(t, "credentials"))) {
			w.Put(secret)
		}
	}
	digests := map[string]string{}
	w.Run = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		rsp := w.Composer.Run(req)
		resources := map[string]*fnv1.Resource{"the composite": rsp.GetDesired().GetComposite()}
		maps.Copy(resources, rsp.GetDesired().GetResources())
		for name, resource := range resources {
			text, err := json.Marshal(object.Of(resource.GetResource()).With(nil, "data").Map())
			if err != nil {
				t.Fatal(err)
			}
			for _, word := range hexWord.FindAllString(string(text), -1) {
				digests[word] = name
			}
		}
		return rsp
	}
	w.Ready()
	return digests
}

// A digest that changes with the credentials must change with the cluster's keys too.
// Otherwise whoever can read it can test guesses at a password.
func TestNothingReadableFollowsFromCredentials(t *testing.T) {
	digests := readableDigests(t, world.Bundle, false)
	otherCredentials, otherKeys := readableDigests(t, world.Bundle, true), readableDigests(t, world.OtherBundle(t), false)

	maps.DeleteFunc(digests, func(digest, _ string) bool { return otherCredentials[digest] != "" })
	if len(digests) == 0 {
		t.Fatal("new credentials must change something, or they would never be tried or delivered")
	}
	for _, digest := range slices.Sorted(maps.Keys(digests)) {
		if otherKeys[digest] != "" {
			t.Errorf("%s in %s follows from the credentials without the cluster's keys", digest, digests[digest])
		}
	}
}
