package hetzner

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// A vSwitchReply is an item of GET /vswitch, or with its members GET /vswitch/{id}.
type vSwitchReply struct {
	ID        int64  `json:"id"`
	Name      string `json:"name"`
	VLAN      int64  `json:"vlan"`
	Cancelled bool   `json:"cancelled"`
	Members   []struct {
		Number int64  `json:"server_number"`
		Status string `json:"status"`
	} `json:"server"`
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
	unlisted = `.payload.body.want as $w | .response.statusCode == 404 or (.response.statusCode == 200 and ` +
		`(.response.body | fromjson | any(.name == $w.name and .vlan == $w.vlan and (.cancelled | not)) | not))`

	cancelled = `.response.statusCode == 404 or (.response.statusCode == 200 and .response.body.cancelled == true)`

	// While any member is in process Robot refuses every change, and each refusal uses
	// up the hour's allowance. A removal is only sent after this has given false.
	notMember = `.payload.body.want as $n | .response | if .statusCode != 200 then .statusCode == 404 elif .body.cancelled then true ` +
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
	want.ID = cmp.Or(kept, s.Observed[subnetResource(s.Site)].Int("spec", "forProvider", "vswitchId"), foundID(observed, want))

	r := request{url: s.vSwitchURL(want.ID), remove: "cancellation_date=now", absent: cancelled, want: want}
	if want.ID == 0 {
		form := url.Values{"name": {want.Name}, "vlan": {strconv.FormatInt(want.VLAN, 10)}}
		r = request{url: s.url + "/vswitch", create: encodeForm(form), absent: unlisted, want: want}
	}
	v := vSwitch{id: cmp.Or(want.ID, placeholderID), resource: s.request(name, v1alpha1.ComponentNetwork, r)}
	v.resource.DeletedAfterThis = []string{s.configResource()}
	v.resource.Ready = kept != 0 && !observed.Deleting()
	return v
}

func keptID(request object.Value) int64 {
	var payload struct {
		Want vSwitchWant `json:"want"`
	}
	if json.Unmarshal([]byte(request.Text("spec", "forProvider", "payload", "body")), &payload) != nil {
		return 0
	}
	return payload.Want.ID
}

// foundID reads the list, or the reply to the creation.
func foundID(request object.Value, want vSwitchWant) int64 {
	body := lastSuccess(request)
	var listed []vSwitchReply
	if created := (vSwitchReply{}); json.Unmarshal(body, &created) == nil {
		listed = append(listed, created)
	} else if json.Unmarshal(body, &listed) != nil {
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
	lookup := call{name: fmt.Sprintf("existing-vswitch-%s-%d", s.Site.Name, s.vlan()), url: s.vSwitchURL(id)}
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
	state = s.request("robot-vswitch-state-"+s.Site.Name, v1alpha1.ComponentLookup, request{url: s.vSwitchURL(v.id)})
	state.Needs = append(state.Needs, v.resource.Name)
	observed := s.Observed[state.Name]
	var found vSwitchReply
	answered := json.Unmarshal(lastSuccess(observed), &found) == nil && found.ID == v.id
	cancelled = answered && (found.Cancelled || observed.Int("status", "response", "statusCode") == http.StatusNotFound)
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

func memberResource(n *membership.Node) string { return "robot-member-" + n.Key() }

// member is created after the previous one. Robot makes one change at a time, and
// many requests waiting for their turn would use up the hour's allowance.
func (s robotSite) member(n *membership.Node, v vSwitch, previous string) provider.Resource {
	form := encodeForm(url.Values{"server[]": {number(n)}})
	r := request{url: s.vSwitchURL(v.id), suffix: "/server", create: form, remove: form, absent: notMember, want: n.Number}
	if v.cancelled {
		// provider-http would ask to join every minute, at the cost of the account's other vSwitches.
		r.create = ""
	}
	member := s.request(memberResource(n), v1alpha1.ComponentNetwork, r)
	member.Needs = append(member.Needs, v.resource.Name, s.serverCall(n).resourceName())
	member.DeletedAfterThis = []string{s.configResource()}
	observed := s.Observed[member.Name]
	if !observed.Exists() && previous != "" {
		member.Needs = append(member.Needs, previous)
	}
	if v.cancelled {
		member.Problem = ""
		return member
	}
	var found vSwitchReply
	if refusedChange(observed) || json.Unmarshal(lastSuccess(observed), &found) != nil {
		return member
	}
	for _, m := range found.Members {
		switch {
		case m.Number != n.Number:
		case m.Status == "ready":
			member.Ready = !observed.Deleting()
		case m.Status == "failed":
			member.Problem = fmt.Sprintf("Robot could not add server %d to vSwitch %d; delete this Request to try again", n.Number, v.id)
		}
	}
	return member
}
