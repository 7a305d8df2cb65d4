package gcp

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
)

type identityParams struct {
	DisplayName string   `json:"displayName"`
	Title       string   `json:"title"`
	Permissions []string `json:"permissions"`
	Role        string   `json:"role"`
	Member      string   `json:"member"`
}

var (
	accountSyntax = regexp.MustCompile(`^[a-z][-a-z0-9]{4,28}[a-z0-9]$`)
	roleSyntax    = regexp.MustCompile(`^[a-zA-Z0-9_.]{3,64}$`)

	predefinedRoles = []string{"roles/compute.loadBalancerAdmin", "roles/compute.securityAdmin", "roles/compute.storageAdmin", "roles/compute.viewer"}
)

func (t *thing) email() string { return t.name() + "@" + t.Project + ".iam.gserviceaccount.com" }

func (c *Cloud) account(email string) *thing {
	id, domain, _ := strings.Cut(email, "@")
	return c.things["projects/"+strings.TrimSuffix(domain, ".iam.gserviceaccount.com")+"/serviceAccounts/"+id]
}

func (c *Cloud) applyAccount(t, was *thing) error {
	if !accountSyntax.MatchString(t.name()) || len(t.DisplayName) > 100 {
		return errors.New("its id or display name is invalid")
	}
	if was == nil {
		t.computed["email"], t.computed["member"], t.computed["uniqueId"] = t.email(), "serviceAccount:"+t.email(), c.newID()
	}
	return nil
}

// accountRemoved renames the account's grants, which the provider then no longer finds.
func (c *Cloud) accountRemoved(account *thing) {
	for _, grant := range c.all("ProjectIAMMember") {
		if grant.Member == "serviceAccount:"+account.email() {
			delete(c.things, grant.path)
			grant.path = grant.Project + "/" + grant.Role + "/deleted:" + grant.Member
			c.things[grant.path] = grant
		}
	}
}

func (c *Cloud) applyRole(t, _ *thing) error {
	if !roleSyntax.MatchString(t.name()) || t.Title == "" || len(t.Title) > 100 || t.Permissions == nil {
		return errors.New("it needs a valid id, a title and permissions")
	}
	if c.deletedRoles[t.path] {
		return errors.New("a role with this id is marked for deletion")
	}
	t.computed["name"] = t.path
	return nil
}

// roleRemoved blocks the id, as Google does from a week after the deletion.
func (c *Cloud) roleRemoved(t *thing) { c.deletedRoles[t.path] = true }

func (c *Cloud) applyGrant(t, _ *thing) error {
	if email, ok := strings.CutPrefix(t.Member, "serviceAccount:"); !ok || c.account(email) == nil {
		return errors.Errorf("the member %q does not exist", t.Member)
	}
	if slices.Contains(predefinedRoles, t.Role) {
		return nil
	}
	_, err := c.find("ProjectIAMCustomRole", t.Role)
	return err
}
