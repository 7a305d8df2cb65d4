package gcp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

const maxAccountID = 30

func accountID(clusterID, site, role string) string {
	return naming.Shorten(clusterID+"-"+role+"-"+site, maxAccountID)
}

func accountEmail(id, project string) string { return id + "@" + project + ".iam.gserviceaccount.com" }

func (s *site) email(role string) string {
	return accountEmail(accountID(s.cluster.ID, s.Name, role), s.options.Project)
}

func (s *site) accountResource(role string) string { return s.resource("account-" + role) }

// hasAccount reports whether any instance of a role runs as the role's own account.
func (s *site) hasAccount(role string) bool {
	return s.anyShape(func(p *cluster.Pool, shape record.Shape) bool {
		return p.Role() == role && shape.Options[optionAccount] == ""
	})
}

// identities are the accounts, which have no role of their own, and the addons' grants.
func (s *site) identities() []provider.Resource {
	var out []provider.Resource
	for _, role := range []string{v1alpha1.RoleControlPlane, v1alpha1.RoleWorker} {
		if !s.hasAccount(role) {
			continue
		}
		out = append(out, s.compose(managed{
			apiVersion: platform, kind: "ServiceAccount", name: s.accountResource(role), component: v1alpha1.ComponentIdentity,
			cloudName:   accountID(s.cluster.ID, s.Name, role),
			forProvider: map[string]any{"displayName": "Talos " + role + " of " + s.cluster.ID + " at " + s.Name},
		}))
	}
	return append(out, s.grants()...)
}

// controllerRole is the role of the nodes that the addons' controllers run on.
func (s *site) controllerRole() string {
	if s.HasControlPlanes() {
		return v1alpha1.RoleControlPlane
	}
	return v1alpha1.RoleWorker
}

func (s *site) grants() []provider.Resource {
	role := s.controllerRole()
	if !s.hasAccount(role) {
		return nil
	}
	account := s.accountResource(role)
	var out []provider.Resource
	grant := func(what, iamRole string, needs ...string) {
		needs = append(needs, account)
		r := s.compose(managed{
			// Nothing in a grant can change, so the name has the account's role too.
			apiVersion: platform, kind: "ProjectIAMMember", name: s.resource("grant") + "." + role + "." + what, component: v1alpha1.ComponentIdentity,
			forProvider: map[string]any{"role": iamRole, "member": "serviceAccount:" + s.email(role)}, needs: needs,
		})
		// The grant of a deleted account changes its name, and would be left behind.
		r.DeletedAfterThis = slices.Clone(needs)
		out = append(out, r)
	}
	if s.runsCloudController() {
		grant("load-balancers", "roles/compute.loadBalancerAdmin")
		grant("firewalls", "roles/compute.securityAdmin")
	}
	// The id of a deleted role is blocked for weeks, so the role outlives the addon.
	if !s.runsCSIController() && !s.observed[s.resource("role")].Exists() {
		return out
	}
	attacher, id := s.attacherRole(account)
	out = append(out, attacher)
	if s.runsCSIController() {
		grant("disks", "roles/compute.storageAdmin")
		grant("attach", "projects/"+s.options.Project+"/roles/"+id, attacher.Name)
	}
	return out
}

// attacherRole is a role of our own, because each predefined one that can attach a
// disk can also create instances, and with actAs take over the project.
func (s *site) attacherRole(account string) (provider.Resource, string) {
	// The account's creation tells this cluster from an earlier one of its name.
	id := cmp.Or(s.observed[s.resource("role")].Annotation(provider.AnnotationExternalName),
		strings.ReplaceAll(s.cluster.ID, "-", "_")+"_csi_"+digest.Hash(8, s.Name, s.at(account).Text("uniqueId")))
	return s.compose(managed{
		apiVersion: platform, kind: "ProjectIAMCustomRole", name: s.resource("role"), component: v1alpha1.ComponentIdentity,
		cloudName: id, needs: []string{account},
		forProvider: map[string]any{
			"title":       "Attach disks for " + s.cluster.ID,
			"permissions": []string{"compute.instances.attachDisk", "compute.instances.detachDisk", "compute.instances.get", "iam.serviceAccounts.actAs"},
		},
	}), id
}
