package record

import (
	"encoding/json"
	"regexp"
	"slices"

	"github.com/crossplane/function-sdk-go/errors"
)

// Encode writes a record or a step. Equal values give equal text.
func Encode[T Cluster | Node | Step](record T) string {
	data, _ := json.Marshal(record) // these types have nothing that can fail
	return string(data)
}

// minorVersion is the form of a config contract, such as v1.13.
var minorVersion = regexp.MustCompile(`^v?\d{1,4}\.\d{1,4}(\.\d{1,4})?$`)

// DecodeCluster opens a cluster record of any release.
func DecodeCluster(text string) (Cluster, error) {
	var c Cluster
	if err := decode(text, &c, &c.Format, Format); err != nil {
		return Cluster{}, err
	}
	if !minorVersion.MatchString(c.Contract) {
		return Cluster{}, errors.New("it has no config contract")
	}
	// A phase beyond the last would pass for a node that has been removed.
	invalid := func(n PoolNode) bool { return n.Phase < Planned || (n.Phase > Joined && n.Phase != Gone) }
	for _, pool := range c.Pools {
		if slices.ContainsFunc(pool.Nodes, invalid) {
			return Cluster{}, errors.New("the phase of one of its nodes is invalid")
		}
	}
	return c, nil
}

// DecodeNode opens a node record of any release.
func DecodeNode(text string) (Node, error) {
	var n Node
	if err := decode(text, &n, &n.Format, NodeFormat); err != nil {
		return Node{}, err
	}
	identified := n.Pool != "" && n.Site != "" && n.Number >= 1
	if !identified || n.Phase < Planned || n.Phase > Joined {
		return Node{}, errors.New("its pool, site, number or phase is invalid")
	}
	return n, nil
}

func decode(text string, into any, format *int, newest int) error {
	err := json.Unmarshal([]byte(text), into)
	if *format > newest {
		return errors.Errorf("it has format %d, from a later release of this function, which must be installed again", *format)
	}
	if err == nil && *format < 1 {
		return errors.New("it has no format")
	}
	return err
}
