package observed

import "github.com/functiontaloscluster/function-talos-cluster/internal/object"

// Secret returns a Secret of the cluster's namespace, for a caller that also needs its labels. It may not exist.
func (l *Lookups) Secret(name string) object.Value { return l.secret(name) }
