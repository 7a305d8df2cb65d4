package archive

import (
	"strings"

	"filippo.io/age"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// parseIdentities reads an identity file, whichever editor or password manager it has been through.
func parseIdentities(file string) ([]age.Identity, error) {
	var keys []string
	for line := range strings.Lines(file) {
		line, _, _ = strings.Cut(line, "#")
		keys = append(keys, strings.Fields(line)...)
	}
	identities, err := age.ParseIdentities(strings.NewReader(strings.Join(keys, "\n")))
	if err != nil {
		// The cause could quote a key.
		return nil, final(task.WrongIdentity, "the identity is not a file as age-keygen writes it, with a line that starts with AGE-SECRET-KEY-")
	}
	return identities, nil
}
