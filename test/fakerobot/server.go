package fakerobot

import (
	"net"
	"net/http"
	"net/netip"
	"strconv"

	"golang.org/x/crypto/ssh"
)

// A Server is a dedicated server.
type Server struct {
	Number int64
	Name   string

	// IPv4 is the main address with its mask, such as 203.0.113.10/26.
	IPv4    netip.Prefix
	Gateway netip.Addr
	IPv6Net netip.Prefix

	// Disks are in boot order.
	Disks []Disk

	// Some products lack these.
	NoRescue, NoReset, NoFirewall bool

	// Listen opens the SSH port at each boot. The default is a free port on
	// loopback, which DialSSH finds.
	Listen func() (net.Listener, error)
}

type server struct {
	Server
	*machine

	// armed is the rescue system of the next boot, and last the one that booted.
	armed, last *rescue

	firewall, oldFirewall Firewall
	firewallLag           int
}

// AddServer adds a server. One that has disks holds files and perhaps a port
// until Close.
func (r *Robot) AddServer(spec Server) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := &server{Server: spec, machine: newMachine(spec.Disks), firewall: Firewall{WhitelistHOS: true}}
	r.servers[spec.Number] = s
	r.bootDisk(s)
}

// Server returns a server as it is now.
func (r *Robot) Server(number int64) (Server, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s, ok := r.servers[number]
	if !ok {
		return Server{}, false
	}
	return s.Server, true
}

// find takes a server's number or its main address.
func (r *Robot) find(id string) *server {
	for n, s := range r.servers {
		if id == strconv.FormatInt(n, 10) || id == s.IPv4.Addr().String() {
			return s
		}
	}
	return nil
}

type serverHandler func(*server, request) reply

func (r *Robot) onServer(h serverHandler) handler {
	return func(in request) reply {
		s := r.find(in.path("n"))
		if s == nil {
			return refuse(http.StatusNotFound, "SERVER_NOT_FOUND")
		}
		return h(s, in)
	}
}

// identity is how every reply names a server.
type identity struct {
	IP      netip.Addr `json:"server_ip"`
	IPv6Net netip.Addr `json:"server_ipv6_net"`
	Number  int64      `json:"server_number"`
}

func (s *server) identity() identity {
	return identity{s.IPv4.Addr(), s.IPv6Net.Addr(), s.Number}
}

func getServer(s *server, _ request) reply {
	type subnet struct {
		IP   netip.Addr `json:"ip"`
		Mask string     `json:"mask"`
	}
	out := struct {
		identity

		Name      string       `json:"server_name"`
		Product   string       `json:"product"`
		DC        string       `json:"dc"`
		Status    string       `json:"status"`
		Cancelled bool         `json:"cancelled"`
		IPs       []netip.Addr `json:"ip"`
		Subnets   []subnet     `json:"subnet"`
		Reset     bool         `json:"reset"`
		Rescue    bool         `json:"rescue"`
	}{identity: s.identity(), Name: s.Name, Product: "AX42", DC: "FSN1-DC14", Status: "ready", Reset: !s.NoReset, Rescue: !s.NoRescue}
	if s.IPv4.IsValid() {
		out.IPs = []netip.Addr{s.IPv4.Addr()}
	}
	if s.IPv6Net.IsValid() {
		out.Subnets = []subnet{{s.IPv6Net.Addr(), strconv.Itoa(s.IPv6Net.Bits())}}
	}
	return wrapped(http.StatusOK, "server", out)
}

func renameServer(s *server, in request) reply {
	if !in.form.Has("server_name") {
		return in.bad("server_name")
	}
	s.Name = in.form.Get("server_name")
	return getServer(s, in)
}

func (r *Robot) getIP(in request) reply {
	s := r.find(in.path("ip"))
	if s == nil || s.IPv4.Addr().String() != in.path("ip") {
		return refuse(http.StatusNotFound, "IP_NOT_FOUND")
	}
	broadcast := s.IPv4.Addr().As4()
	for i, b := range net.CIDRMask(s.IPv4.Bits(), 32) {
		broadcast[i] |= ^b
	}
	return wrapped(http.StatusOK, "ip", struct {
		IP        netip.Addr `json:"ip"`
		Gateway   netip.Addr `json:"gateway"`
		Mask      int        `json:"mask"`
		Broadcast netip.Addr `json:"broadcast"`
		ServerIP  netip.Addr `json:"server_ip"`
		Number    int64      `json:"server_number"`
	}{s.IPv4.Addr(), s.Gateway, s.IPv4.Bits(), netip.AddrFrom4(broadcast), s.IPv4.Addr(), s.Number})
}

type key struct {
	Name        string `json:"name,omitempty"`
	Fingerprint string `json:"fingerprint"`
	Data        string `json:"data,omitempty"`
}

func (r *Robot) getKey(in request) reply {
	k, ok := r.keys[in.path("fingerprint")]
	if !ok {
		return refuse(http.StatusNotFound, "NOT_FOUND")
	}
	return wrapped(http.StatusOK, "key", k)
}

func (r *Robot) addKey(in request) reply {
	if in.form.Get("name") == "" {
		return in.bad("name")
	}
	public, _, _, _, err := ssh.ParseAuthorizedKey([]byte(in.form.Get("data")))
	if err != nil {
		return in.bad("data")
	}
	k := key{in.form.Get("name"), ssh.FingerprintLegacyMD5(public), in.form.Get("data")}
	if _, ok := r.keys[k.Fingerprint]; ok {
		return refuse(http.StatusConflict, "KEY_ALREADY_EXISTS")
	}
	r.keys[k.Fingerprint] = k
	return wrapped(http.StatusCreated, "key", k)
}
