package fakerobot

import (
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"time"
)

const (
	firstVSwitchID     = 4321
	minVLAN, maxVLAN   = 4000, 4091
	maxMembers         = 100
	maxVSwitchesJoined = 5
)

// A VSwitch joins servers in a VLAN. A cancelled one is still listed.
type VSwitch struct {
	ID        int64  `json:"id"`
	Name      string `json:"name"`
	VLAN      int    `json:"vlan"`
	Cancelled bool   `json:"cancelled"`

	// Members are server numbers.
	Members []int64 `json:"-"`

	// CloudNetworks is set by Couple.
	CloudNetworks []CloudNetwork `json:"-"`

	members []identity

	// changing are the servers of the last change, which lasts until busyUntil and then lag requests.
	changing  []identity
	busyUntil time.Time
	lag       int
}

// A CloudNetwork is a Hetzner Cloud subnet of the type vswitch.
type CloudNetwork struct {
	ID      int64      `json:"id"`
	IP      netip.Addr `json:"ip"`
	Mask    int        `json:"mask"`
	Gateway netip.Addr `json:"gateway"`
}

// InProcess reports whether the last change is still being made.
func (v *VSwitch) InProcess() bool { return v.lag > 0 }

// VSwitches lists copies of all vSwitches, oldest first.
func (r *Robot) VSwitches() []VSwitch {
	r.mu.Lock()
	defer r.mu.Unlock()
	out := make([]VSwitch, len(r.vswitches))
	for i, v := range r.vswitches {
		out[i] = *v
		for _, m := range v.members {
			out[i].Members = append(out[i].Members, m.Number)
		}
	}
	return out
}

// AddVSwitch creates a vSwitch as its owner would by hand, and returns its id.
func (r *Robot) AddVSwitch(name string, vlan int) int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.newVSwitch(name, vlan).ID
}

// CancelVSwitch cancels a vSwitch as its owner would by hand.
func (r *Robot) CancelVSwitch(id int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.vswitch(id).cancel()
}

func (v *VSwitch) cancel() { v.Cancelled, v.members, v.changing, v.lag = true, nil, nil, 0 }

// Couple sets the Cloud networks of a vSwitch, and reports whether it exists.
func (r *Robot) Couple(id int64, networks ...CloudNetwork) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	v := r.vswitch(id)
	if v == nil || v.Cancelled {
		return false
	}
	v.CloudNetworks = networks
	return true
}

func (r *Robot) vswitch(id int64) *VSwitch {
	if i := id - firstVSwitchID; i >= 0 && i < int64(len(r.vswitches)) {
		return r.vswitches[i]
	}
	return nil
}

func (r *Robot) newVSwitch(name string, vlan int) *VSwitch {
	v := &VSwitch{ID: int64(firstVSwitchID + len(r.vswitches)), Name: name, VLAN: vlan}
	r.vswitches = append(r.vswitches, v)
	return v
}

func (r *Robot) onVSwitch(h func(*VSwitch, request) reply) handler {
	return func(in request) reply {
		id, _ := strconv.ParseInt(in.path("id"), 10, 64)
		v := r.vswitch(id)
		if v == nil {
			return refuse(http.StatusNotFound, "NOT_FOUND")
		}
		if v.InProcess() && !r.Now().Before(v.busyUntil) {
			defer func() { v.lag-- }()
		}
		return h(v, in)
	}
}

func (r *Robot) listVSwitches(request) reply {
	return answer(http.StatusOK, append([]*VSwitch{}, r.vswitches...))
}

// settings also returns the name of a field that is wrong.
func settings(in request) (name string, vlan int, bad string) {
	name = in.form.Get("name")
	vlan, _ = strconv.Atoi(in.form.Get("vlan"))
	switch {
	case name == "":
		bad = "name"
	case vlan < minVLAN || vlan > maxVLAN:
		bad = "vlan"
	}
	return name, vlan, bad
}

// addVSwitch makes a second vSwitch of the same name and VLAN, as Robot does.
func (r *Robot) addVSwitch(in request) reply {
	name, vlan, bad := settings(in)
	if bad != "" {
		return in.bad(bad)
	}
	out := getVSwitch(r.newVSwitch(name, vlan), in)
	out.status = http.StatusCreated
	return out
}

// getVSwitch marks only the servers that come or go as in process, although the whole
// vSwitch refuses changes. Robot's reference gives each server its own status.
func getVSwitch(v *VSwitch, _ request) reply {
	type member struct {
		identity

		Status string `json:"status"`
	}
	members := []member{}
	for _, m := range v.members {
		if !v.InProcess() || !slices.Contains(v.changing, m) {
			members = append(members, member{m, "ready"})
		}
	}
	if v.InProcess() {
		for _, m := range v.changing {
			members = append(members, member{m, inProcess})
		}
	}
	return answer(http.StatusOK, struct {
		*VSwitch

		Servers  []member       `json:"server"`
		Subnets  []string       `json:"subnet"`
		Networks []CloudNetwork `json:"cloud_network"`
	}{v, members, []string{}, append([]CloudNetwork{}, v.CloudNetworks...)})
}

func (r *Robot) editVSwitch(v *VSwitch, in request) reply {
	name, vlan, bad := settings(in)
	if bad != "" {
		return in.bad(bad)
	}
	if v.InProcess() {
		return refuse(http.StatusConflict, "VSWITCH_IN_PROCESS")
	}
	for _, m := range v.members {
		if slices.Contains(r.otherVLANs(m, v), vlan) {
			return refuse(http.StatusConflict, "VSWITCH_VLAN_NOT_UNIQUE")
		}
	}
	v.Name, v.VLAN = name, vlan
	return reply{status: http.StatusOK}
}

func cancelVSwitch(v *VSwitch, in request) reply {
	if in.form.Get("cancellation_date") != "now" {
		return in.bad("cancellation_date")
	}
	if v.Cancelled {
		return refuse(http.StatusConflict, "CONFLICT")
	}
	v.cancel()
	return reply{status: http.StatusOK}
}

func (r *Robot) otherVLANs(m identity, except *VSwitch) []int {
	var vlans []int
	for _, v := range r.vswitches {
		if v != except && slices.Contains(v.members, m) {
			vlans = append(vlans, v.VLAN)
		}
	}
	return vlans
}

func (r *Robot) addMembers(v *VSwitch, in request) reply {
	if v.Cancelled {
		return refuse(http.StatusNotFound, "VSWITCH_NOT_AVAILABLE")
	}
	return r.changeMembers(v, in, func(members []identity, m identity) ([]identity, reply) {
		switch others := r.otherVLANs(m, v); {
		case slices.Contains(members, m):
			return members, reply{}
		case slices.Contains(others, v.VLAN):
			return nil, refuse(http.StatusConflict, "VSWITCH_VLAN_NOT_UNIQUE")
		case len(others) >= maxVSwitchesJoined:
			return nil, refuse(http.StatusConflict, "VSWITCH_PER_SERVER_LIMIT_REACHED")
		case len(members) >= maxMembers:
			return nil, refuse(http.StatusConflict, "VSWITCH_SERVER_LIMIT_REACHED")
		}
		return append(members, m), reply{}
	})
}

func (r *Robot) removeMembers(v *VSwitch, in request) reply {
	return r.changeMembers(v, in, func(members []identity, m identity) ([]identity, reply) {
		i := slices.Index(members, m)
		if i < 0 {
			return nil, refuse(http.StatusNotFound, "SERVER_NOT_FOUND")
		}
		return slices.Delete(members, i, i+1), reply{}
	})
}

// changeMembers applies a change for every listed server, or for none.
func (r *Robot) changeMembers(v *VSwitch, in request, change func([]identity, identity) ([]identity, reply)) reply {
	if len(in.list("server")) == 0 {
		return in.bad("server")
	}
	if v.InProcess() {
		return refuse(http.StatusConflict, "VSWITCH_IN_PROCESS")
	}
	members := slices.Clone(v.members)
	var changing []identity
	for _, id := range in.list("server") {
		s := r.find(id)
		if s == nil {
			return refuse(http.StatusNotFound, "SERVER_NOT_FOUND")
		}
		var refusal reply
		if members, refusal = change(members, s.identity()); refusal.status != 0 {
			return refusal
		}
		changing = append(changing, s.identity())
	}
	v.members, v.changing, v.busyUntil, v.lag = members, changing, r.Now().Add(r.memberTime), r.Lag
	return reply{status: http.StatusOK}
}
