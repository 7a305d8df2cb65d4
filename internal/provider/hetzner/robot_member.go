package hetzner

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/httpmr"
)

func memberResource(n *membership.Node) string { return "robot-member-" + n.Key() }

// member puts a server on the vSwitch, after its lookup and after the previous member. Robot makes
// one change at a time, and many requests waiting for their turn would use up the hour's allowance.
func (s robotSite) member(n *membership.Node, v vSwitch, lookup, previous string) provider.Resource {
	form := httpmr.EncodeForm(url.Values{"server[]": {number(n)}})
	poll := httpmr.Poll{Suffix: "/server", Create: form, Remove: form, Absent: notMember, Want: n.Number}
	if v.cancelled {
		// provider-http would ask to join every minute, at the cost of the account's other vSwitches.
		poll.Create = ""
	}
	member := s.request(memberResource(n), v1alpha1.ComponentNetwork, s.vSwitchURL(v.id), s.http.Encode(poll))
	member.Needs = append(member.Needs, v.resource.Name, lookup)
	member.DeletedAfterThis = []string{s.http.ConfigResource}
	observed := s.Observed[member.Name]
	if !observed.Exists() && previous != "" {
		member.Needs = append(member.Needs, previous)
	}
	if v.cancelled {
		member.Problem = ""
		return member
	}
	if httpmr.ChangeRefused(observed) {
		return member
	}
	switch memberStatus(httpmr.LastSuccess(observed), n.Number) {
	case "ready":
		member.Ready = !observed.Deleting()
	case "failed":
		member.Problem = fmt.Sprintf("Robot could not add server %d to vSwitch %d; delete this Request to try again", n.Number, v.id)
	}
	return member
}

type vSwitchMember struct {
	Number int64  `json:"server_number"`
	Status string `json:"status"`
}

// memberStatus finds a server in the answer to GET /vswitch/{id}. Every member has its own copy
// of that answer, which lists all the others, so decoding each in full would take quadratic time.
func memberStatus(body string, server int64) string {
	at := strings.Index(body, strconv.FormatInt(server, 10))
	if at < 0 {
		return ""
	}
	// Nearly always, the braces around the number's first occurrence are those of the member.
	start, length := strings.LastIndexByte(body[:at], '{'), strings.IndexByte(body[at:], '}')
	if m := (vSwitchMember{}); start >= 0 && decode(body[start:at+length+1], &m) && m.Number == server {
		return m.Status
	}
	var whole struct {
		Members []vSwitchMember `json:"server"`
	}
	if !decode(body, &whole) {
		return ""
	}
	for _, m := range whole.Members {
		if m.Number == server {
			return m.Status
		}
	}
	return ""
}
