package userdata

import (
	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

// maxBytes bounds the user data in one response, and so a batch of new servers.
const maxBytes = 384 << 10

// A budget gives each pool an equal share. Servers that are out of stock keep
// their user data for as long as they are, and must not starve another pool.
type budget struct {
	share int
	spent map[*cluster.Pool]int
}

func newBudget(c *cluster.Cluster) budget {
	pools := 0
	for _, p := range c.Pools {
		if p.Shape.Delivery == v1alpha1.UserData && p.Count > 0 {
			pools++
		}
	}
	return budget{share: maxBytes / max(pools, 1), spent: map[*cluster.Pool]int{}}
}

func (b budget) spend(p *cluster.Pool, bytes int) { b.spent[p] += bytes }

// exhausted is never true before a pool's first server, however large its config.
func (b budget) exhausted(p *cluster.Pool) bool { return b.spent[p] >= b.share }
