package hetzner

import (
	"cmp"
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

func (c *Cloud) external(mr *unstructured.Unstructured) *thing {
	if t := c.things[mr.GetAnnotations()[externalName]]; t != nil && t.kind == mr.GetKind() {
		return t
	}
	return nil
}

var terraformLabel = regexp.MustCompile(`^[a-z][-a-z0-9]*$`)

// applyTerraform is one reconcile of provider-hetzner v0.2.0: it refreshes, and then
// creates or plans. test/e2e holds the real Terraform to the same behaviour.
func (c *Cloud) applyTerraform(mr *unstructured.Unstructured) (standin.Status, error) {
	given, p, err := arguments(mr)
	if err != nil {
		return standin.Status{}, err
	}
	if mr.GetKind() == kindVolumeAttachment {
		return c.applyVolumeAttachment(mr, p)
	}
	t := c.external(mr)
	switch {
	case t == nil && !allows(mr, "Create"):
		return standin.Status{}, errors.New("external resource does not exist")
	case t == nil:
		if t, err = c.create(mr.GetKind(), p); err != nil {
			return standin.Status{Absent: true}, err
		}
		t.given, t.tainted = given, c.finishCreation(t.kind)
		if t.tainted == nil {
			t.tainted = c.afterCreation(t)
		}
	case t.tainted == nil:
		err = c.plan(t, given, p, allows(mr, "Update"))
	}
	status := standin.Status{ExternalName: t.key, Fields: map[string]any{"atProvider": c.atProvider(t)}, Tainted: t.tainted != nil}
	return status, cmp.Or(t.tainted, err)
}

// arguments reads forProvider alone. The provider gives upjet's workspaces no feature
// flags, so they ignore initProvider (cmd/provider/main.go, NewWorkspaceStore).
func arguments(mr *unstructured.Unstructured) (given map[string]any, p params, err error) {
	// Through JSON, so that a number is the same however it was decoded.
	forProvider, _, _ := unstructured.NestedFieldNoCopy(mr.Object, "spec", "forProvider")
	data, err := json.Marshal(forProvider)
	if err == nil {
		err = kjson.Unmarshal(data, &given)
	}
	bare := strings.NewReplacer("$${", "", "%%{", "").Replace(string(data))
	switch _, known := behaviours()[mr.GetKind()]; {
	case err != nil:
		return nil, p, errors.Wrap(err, "cannot read forProvider")
	case !known:
		return nil, p, errors.Errorf("cannot reconcile the kind %s", mr.GetKind())
	case !terraformLabel.MatchString(mr.GetName()):
		return nil, p, errors.Errorf("cannot use %q as the label of a Terraform resource", mr.GetName())
	case allows(mr, "LateInitialize"):
		return nil, p, errors.New("cannot settle with late initialisation, which copies the hash of userData and a VIP's holder into the spec")
	case strings.Contains(bare, "${") || strings.Contains(bare, "%{"):
		return nil, p, errors.New("cannot plan: Terraform takes a string for a template")
	case mr.GetKind() == kindServer && given["serverType"] == nil:
		return nil, p, errors.New(`cannot run refresh: the argument "server_type" is required`)
	}
	decoder := json.NewDecoder(strings.NewReader(strings.NewReplacer("$${", "${", "%%{", "%{").Replace(string(data))))
	decoder.DisallowUnknownFields()
	return given, p, errors.Wrap(decoder.Decode(&p), "cannot take these arguments")
}

// afterCreation is what Terraform does once the thing has an id. A failure taints it.
func (c *Cloud) afterCreation(t *thing) error {
	if t.kind != kindServer {
		return c.applyTo(t)
	}
	if len(t.Networks) != 1 {
		return errors.New("cannot play a server that is not on exactly one network")
	}
	if err := c.attach(t, t.Networks[0]); err != nil {
		return err
	}
	t.running = true
	return nil
}

// plan fails on a change that would replace the thing, even without the right to update.
func (c *Cloud) plan(t *thing, given map[string]any, p params, update bool) error {
	changed := func(name string) bool { return !reflect.DeepEqual(given[name], t.given[name]) }
	if i := slices.IndexFunc(behaviours()[t.kind].fixed, changed); i >= 0 {
		return errors.Errorf("cannot change %s: Instance cannot be destroyed (prevent_destroy)", behaviours()[t.kind].fixed[i])
	}
	if !update {
		return nil
	}
	if t.kind == kindServer {
		// Terraform undoes whatever Talos has done with the alias since the spec was written.
		t.alias = p.Networks[0].alias()
		t.running = t.running && !changed("serverType") && !changed("publicNet")
	}
	if p.ServerID != nil {
		if err := c.assign(t, *p.ServerID); err != nil {
			return err
		}
	}
	if !reflect.DeepEqual(given, t.given) {
		if err := c.change(t, func(old *params) { *old = p }); err != nil {
			return err
		}
		t.given = given
	}
	return c.applyTo(t)
}

// applyTo gives a firewall to exactly the servers that it lists, if it lists any.
func (c *Cloud) applyTo(firewall *thing) error {
	if len(firewall.ApplyTo) == 0 {
		return nil
	}
	for _, server := range c.all(kindServer, nil) {
		server.setFirewall(firewall.id, false)
	}
	for _, to := range firewall.ApplyTo {
		server, err := c.find(kindServer, to.Server)
		if err != nil {
			return err
		}
		server.setFirewall(firewall.id, true)
	}
	return nil
}

// deleteTerraform takes a firewall or a volume off its servers first, as the plugin does.
func (c *Cloud) deleteTerraform(t *thing) error {
	if t.kind == kindVolume {
		t.holder = nil
	}
	if t.kind == kindFirewall {
		for _, server := range c.all(kindServer, nil) {
			server.setFirewall(t.id, false)
		}
	}
	return c.remove(t)
}

func (c *Cloud) atProvider(t *thing) map[string]any {
	at := runtime.DeepCopyJSON(t.given)
	at["id"] = t.key
	switch t.kind {
	case kindServer:
		t.describeServer(at)
	case kindBalancer:
		at["ipv4"], at["ipv6"] = t.ipv4.String(), t.ipv6.String()
	case kindFloatingIP:
		at["ipAddress"], at["serverId"] = t.ipv4.String(), cmp.Or(t.holder, &thing{}).id
	}
	return at
}
