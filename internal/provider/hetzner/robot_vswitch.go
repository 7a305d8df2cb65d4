package hetzner

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/httpmr"
)

// A vSwitchReply is an item of GET /vswitch, or the answer to GET /vswitch/{id}.
type vSwitchReply struct {
	ID        int64  `json:"id"`
	Name      string `json:"name"`
	VLAN      int64  `json:"vlan"`
	Cancelled bool   `json:"cancelled"`
}

// vSwitchWant is the payload of the vSwitch's request, and keeps the id once it is known.
type vSwitchWant struct {
	ID   int64  `json:"id,omitempty"`
	Name string `json:"name"`
	VLAN int64  `json:"vlan"`
}

// Programs that tell provider-http whether a thing is absent. Any other status than
// these two says nothing, and must not lead to a second creation.
const (
	unlisted = unlessOutage + `.payload.body.want as $w | .response.statusCode == 404 or (.response.statusCode == 200 and ` +
		`(.response.body | fromjson | any(.name == $w.name and .vlan == $w.vlan and (.cancelled | not)) | not))`

	cancelled = unlessOutage + `.response.statusCode == 404 or (.response.statusCode == 200 and .response.body.cancelled == true)`

	// While any member is in process Robot refuses every change, and each refusal uses
	// up the hour's allowance. A removal is only sent after this has given false.
	notMember = unlessOutage + `.payload.body.want as $n | .response | if .statusCode != 200 then .statusCode == 404 elif .body.cancelled then true ` +
		`elif any(.body.server[]; .status == "in process") then error("Robot is still changing the vSwitch") ` +
		`else all(.body.server[]; .server_number != $n) end`
)

// A vSwitch has a placeholder for its id until its resource is ready.
type vSwitch struct {
	id       int64
	resource provider.Resource

	// state is ready while Robot shows the vSwitch, and not as cancelled.
	state     provider.Resource
	cancelled bool
}

func (s robotSite) vlan() int64 { return robotSiteOptions(s.Site).VSwitch.VLAN }

func (s robotSite) vSwitchURL(id int64) string {
	return s.url + "/vswitch/" + strconv.FormatInt(id, 10)
}

func (s robotSite) vSwitch() vSwitch {
	var v vSwitch
	if id, ok := parseID(string(s.Site.Spec.Network.Existing)); ok {
		v = s.existingVSwitch(id)
	} else {
		v = s.ownVSwitch()
	}
	v.state, v.cancelled = s.vSwitchState(v)
	return v
}

// ownVSwitch finds or creates one by name and VLAN. Once the id is known the request
// loses the right to create, because provider-http without its status takes any
// failure for absence, and Robot would make a second vSwitch of the same name.
func (s robotSite) ownVSwitch() vSwitch {
	name := "vswitch-" + s.Site.Name
	observed := s.Observed[name]
	want := vSwitchWant{Name: s.Cluster.CloudName(s.Site.Name, nameLimit), VLAN: s.vlan()}
	kept := keptID(observed)
	if want.ID = cmp.Or(kept, s.Observed[subnetResource(s.Site)].Int("spec", "forProvider", "vswitchId")); want.ID == 0 {
		want.ID = foundID(observed, want)
	}

	address, poll := s.vSwitchURL(want.ID), httpmr.Poll{Remove: "cancellation_date=now", Absent: cancelled, Want: want}
	if want.ID == 0 {
		form := url.Values{"name": {want.Name}, "vlan": {strconv.FormatInt(want.VLAN, 10)}}
		address, poll = s.url+"/vswitch", httpmr.Poll{Create: httpmr.EncodeForm(form), Absent: unlisted, Want: want}
	}
	v := vSwitch{id: cmp.Or(want.ID, placeholderID), resource: s.request(name, v1alpha1.ComponentNetwork, address, s.http.Encode(poll))}
	v.resource.DeletedAfterThis = []string{s.http.ConfigResource}
	v.resource.Ready = kept != 0 && !observed.Deleting()
	return v
}

func keptID(request object.Value) int64 {
	var payload struct {
		Want vSwitchWant `json:"want"`
	}
	if !decode(request.Text("spec", "forProvider", "payload", "body"), &payload) {
		return 0
	}
	return payload.Want.ID
}

// foundID reads the list, or the reply to the creation.
func foundID(request object.Value, want vSwitchWant) int64 {
	body := httpmr.LastSuccess(request)
	var listed []vSwitchReply
	if created := (vSwitchReply{}); decode(body, &created) {
		listed = append(listed, created)
	} else if !decode(body, &listed) {
		return 0
	}
	i := slices.IndexFunc(listed, func(v vSwitchReply) bool { return v.Name == want.Name && v.VLAN == want.VLAN && !v.Cancelled })
	if i < 0 {
		return 0
	}
	return listed[i].ID
}

// existingVSwitch only reads, so nothing can cancel it.
func (s robotSite) existingVSwitch(id int64) vSwitch {
	lookup := newCall(fmt.Sprintf("existing-vswitch-%s-%d", s.Site.Name, s.vlan()), s.vSwitchURL(id), "")
	v := vSwitch{id: id, resource: s.call(lookup)}
	var found vSwitchReply
	switch answered := s.reply(lookup, &found); {
	case !answered:
		v.resource.Ready = false
	case found.Cancelled:
		v.resource.Ready, v.resource.Problem = false, fmt.Sprintf("vSwitch %d is cancelled; use a site with another", id)
	case found.VLAN != s.vlan():
		v.resource.Ready = false
		v.resource.Problem = fmt.Sprintf("vSwitch %d has the VLAN %d, not %d; change it in Robot and delete this DisposableRequest, or use a site with that VLAN", id, found.VLAN, s.vlan())
	}
	return v
}

// vSwitchState polls for a cancellation. The vSwitch's own request cannot show one: it
// must take that for absence to finish deleting, and provider-http then writes no status.
func (s robotSite) vSwitchState(v vSwitch) (state provider.Resource, cancelled bool) {
	state = s.polledLookup("robot-vswitch-state-"+s.Site.Name, s.vSwitchURL(v.id))
	state.Needs = append(state.Needs, v.resource.Name)
	observed := s.Observed[state.Name]
	var found vSwitchReply
	answered := decode(httpmr.LastSuccess(observed), &found) && found.ID == v.id
	cancelled = answered && (found.Cancelled || httpmr.Status(observed) == http.StatusNotFound)
	if state.Ready = answered && !cancelled; cancelled {
		state.Problem = fmt.Sprintf("vSwitch %d is cancelled, which cuts its servers off from the network; remove site %s and its pools, and add them again under another site name", v.id, s.Site.Name)
	}
	return state, cancelled
}

// subnet joins the vSwitch to the network. It is a resource of the cloud site's project.
func (s robotSite) subnet(v vSwitch) provider.Resource {
	parent := s.Site.Parent
	network, needs := networkID(s.Input, parent)
	subnet := cloudSite{s.Input}.resource(subnetResource(s.Site), v1alpha1.ComponentNetwork, managed(parent, networkAPI, "Subnet",
		fields{"networkId": network, "type": "vswitch", "vswitchId": v.id, "networkZone": vSwitchZone, "ipRange": s.Site.CIDR}),
		append(needs, v.resource.Name)...)
	if s.Site.Spec.Network.Existing == "" {
		subnet.DeletedAfterThis = []string{v.resource.Name}
	}
	return subnet
}
