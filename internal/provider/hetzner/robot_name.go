package hetzner

import (
	"fmt"
	"net/url"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/httpmr"
	"github.com/functiontaloscluster/function-talos-cluster/internal/workload"
)

const (
	// controllerRelease is the composition name of the Release of Hetzner's cloud controller.
	controllerRelease = "release-hcloud-cloud-controller-manager." + workload.Namespace

	// defaultNameCache is how long that controller keeps Robot's list of servers.
	defaultNameCache = 5 * time.Minute

	// annotationBeforeController marks a rename that was done before there was a controller
	// to remember the old name.
	annotationBeforeController = v1alpha1.Group + "/renamed-before-controller"
)

func (s robotSite) renameCall(n *membership.Node) call {
	return newCall("robot-name-"+n.Key(), s.url+"/server/"+number(n), httpmr.EncodeForm(url.Values{"server_name": {n.Name}}))
}

// rename gives the server its node's name in Robot, without which Hetzner's cloud
// controller deletes the Node. It holds the node's first config back until the
// controller's cache has dropped the old name.
func (s robotSite) rename(n *membership.Node, lookup string) provider.Resource {
	rename := s.call(s.renameCall(n))
	rename.Component = v1alpha1.ComponentIdentity
	rename.Needs = append(rename.Needs, lookup)

	observed, controller := s.Observed[rename.Name], s.Observed[controllerRelease]
	switch expiry := httpmr.SentAt(observed).Add(nameCache(controller)); {
	case !rename.Ready:
	case (!controller.Exists() && !s.Cluster.Spec.Addons.CloudController.External) || observed.Annotation(annotationBeforeController) != "":
		httpmr.Annotate(rename, annotationBeforeController, "true")
	case n.MayHaveConfig() || n.NeedsInstall:
		// The node has its config already, or Talos is installed while the cache runs out.
	case s.Now.Before(expiry):
		rename.Ready = false
		rename.Problem = fmt.Sprintf("Hetzner's cloud controller may remember the server's old name until %s, and would delete its Node; the server gets its config then", expiry.UTC().Format(time.RFC3339))
	}
	return rename
}

// nameCache reads the setting from the controller's Release. To the controller, zero means the default.
func nameCache(release object.Value) time.Duration {
	setting := release.Text("spec", "forProvider", "values", "env", "ROBOT_CACHE_TIMEOUT", "value")
	if timeout, err := time.ParseDuration(setting); err == nil && timeout > 0 {
		return timeout
	}
	return defaultNameCache
}

// renames lists the rename calls of the servers that may be Nodes already. A new one is renamed
// before it gets a config, and so need not hold up the controller.
func renames(in provider.Input, sites []*cluster.Site) []string {
	if !ownsNodes(in.Cluster) {
		return nil
	}
	var names []string
	for _, site := range sites {
		in.Site = site
		s := newRobotSite(in)
		for _, n := range in.Plan.AtSite(site) {
			if n.InSpec() && n.MayHaveConfig() {
				names = append(names, s.renameCall(n).resource)
			}
		}
	}
	return names
}
