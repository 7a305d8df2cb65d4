package machineconfig

import (
	"cmp"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
)

// maxForeignValues is many times what a config has. Its inline manifests count as one each.
const maxForeignValues = 50000

// LoadForeign reads a whole config that another tool made. Its errors quote no value.
func LoadForeign(data []byte) (coreconfig.Provider, error) {
	// Inline manifests make it larger than any patch, so only what aliases add counts as size.
	limits := &limitCheck{size: -len(data)}
	docs, err := limits.parse(data)
	if errors.Is(err, errExpands) || limits.values > maxForeignValues {
		return nil, errors.Errorf("it has more than %d values, or its aliases expand too far", maxForeignValues)
	}
	if err == nil {
		err = checkLiterals(docs, false)
	}
	if err == nil {
		var cfg coreconfig.Provider
		if cfg, err = configloader.NewFromBytes(data); err == nil {
			return cfg, nil
		}
		err = cmp.Or(explainUnknown(docs), err)
	}
	if errors.As(err, new(safeError)) {
		return nil, err
	}
	if paths := unknownKeys(err); len(paths) > 0 {
		return nil, errors.Errorf("Talos 1.13 does not know these keys; correct or remove them: %s", strings.Join(paths, ", "))
	}
	return nil, errors.Errorf("Talos cannot read the document at %s; `talosctl validate --mode cloud --config FILE` shows why", cmp.Or(lineNumber.FindString(err.Error()), "line 1"))
}
