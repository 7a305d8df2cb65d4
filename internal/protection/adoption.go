package protection

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
)

// RefuseEarlyStage keeps the old control planes until the user has had a new endpoint to switch to.
func RefuseEarlyStage(c *cluster.Cluster, obs observed.Snapshot) field.ErrorList {
	if !c.IsAdopting() || c.Adoption.Stage != v1alpha1.StageControlPlanes || obs.Record.Ready || obs.Preview {
		return nil
	}
	return field.ErrorList{field.Forbidden(cluster.SpecPath("adopt", "stage"),
		"it would shut the API's old endpoint down before anybody could switch to the new one; use Join, and then follow the condition "+v1alpha1.ConditionAdopted)}
}
