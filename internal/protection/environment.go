package protection

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

const environmentAsset = "environment "

// environment has an asset for each field that the cluster takes from the environment, or has lost from it.
// A deleted or wrongly selected EnvironmentConfig must not pass for the wish to end backups, say.
func (a Assets) environment() []asset {
	var out []asset
	for _, name := range a.cluster.Request.EnvironmentFields() {
		out = append(out, asset{key: environmentAsset + name, wanted: true, exists: func(Progress) bool { return true }})
	}
	for _, key := range slices.Sorted(maps.Keys(a.observed.Record.Assets)) {
		name, ok := strings.CutPrefix(key, environmentAsset)
		if !ok {
			continue
		}
		if lost := a.cluster.Request.LostFromEnvironment(name); lost != nil {
			out = append(out, asset{key: key, path: lost.Path, loss: "drop a value that the environment gave", remedy: fmt.Sprintf("list %s in %s", lost.Name, lost.Removed)})
		}
	}
	return out
}
