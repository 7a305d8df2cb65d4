package fakerobot

import (
	"maps"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	maxRules  = 10
	inProcess = "in process"
)

// A Firewall is stateless. In each direction the first rule that matches
// decides, and a packet that matches none is discarded.
type Firewall struct {
	Active, FilterIPv6, WhitelistHOS bool
	Input, Output                    []Rule
}

// A Rule matches by every field that is set.
type Rule struct {
	Name      string `json:"name,omitempty"`
	IPVersion string `json:"ip_version,omitempty"`
	SrcIP     string `json:"src_ip,omitempty"`
	DstIP     string `json:"dst_ip,omitempty"`
	SrcPort   string `json:"src_port,omitempty"`
	DstPort   string `json:"dst_port,omitempty"`
	Protocol  string `json:"protocol,omitempty"`
	TCPFlags  string `json:"tcp_flags,omitempty"`
	Action    string `json:"action"`
}

// A Flow is a connection, from the side that opens it.
type Flow struct {
	From, To netip.Addr

	// Protocol is tcp or udp.
	Protocol string
	Port     int
}

// Firewall returns the rules in force: the old ones while a change is in process.
func (r *Robot) Firewall(number int64) Firewall {
	r.mu.Lock()
	defer r.mu.Unlock()
	s, ok := r.servers[number]
	switch {
	case !ok:
		return Firewall{}
	case s.firewallLag > 0:
		return s.oldFirewall
	}
	return s.firewall
}

// Admits reports whether a connection to the server works, replies included.
func (f Firewall) Admits(c Flow) bool { return f.carries(f.Input, f.Output, c) }

// LetsOut reports whether a connection from the server works, replies included.
func (f Firewall) LetsOut(c Flow) bool { return f.carries(f.Output, f.Input, c) }

type packet struct {
	from, to         netip.Addr
	protocol, flag   string
	srcPort, dstPort int
}

func (f Firewall) carries(there, back []Rule, c Flow) bool {
	if !f.Active || (c.To.Is6() && !f.FilterIPv6) {
		return true
	}
	const ephemeral = 45000
	return accepts(there, packet{c.From, c.To, c.Protocol, "syn", ephemeral, c.Port}) &&
		accepts(back, packet{c.To, c.From, c.Protocol, "ack", c.Port, ephemeral})
}

func accepts(rules []Rule, p packet) bool {
	i := slices.IndexFunc(rules, p.matches)
	return i >= 0 && rules[i].Action == "accept"
}

func (p packet) matches(r Rule) bool {
	return (r.IPVersion == "" || (r.IPVersion == "ipv6") == p.to.Is6()) &&
		(r.Protocol == "" || r.Protocol == p.protocol) &&
		(r.TCPFlags == "" || (p.protocol == "tcp" && slices.Contains(strings.Split(r.TCPFlags, "|"), p.flag))) &&
		hasAddress(r.SrcIP, p.from) && hasAddress(r.DstIP, p.to) &&
		hasPort(r.SrcPort, p.srcPort) && hasPort(r.DstPort, p.dstPort)
}

func prefix(text string) netip.Prefix {
	if !strings.Contains(text, "/") {
		text += "/32"
	}
	p, _ := netip.ParsePrefix(text)
	return p
}

func hasAddress(text string, a netip.Addr) bool { return text == "" || prefix(text).Contains(a) }

// portRanges reads "22", "80-90" or a list of such. It is nil for anything else.
func portRanges(text string) [][2]int {
	var out [][2]int
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		lo, errLo := strconv.ParseUint(from, 10, 16)
		hi, errHi := strconv.ParseUint(to, 10, 16)
		if errLo != nil || errHi != nil || lo > hi {
			return nil
		}
		out = append(out, [2]int{int(lo), int(hi)})
	}
	return out
}

func hasPort(text string, port int) bool {
	return text == "" || slices.ContainsFunc(portRanges(text), func(r [2]int) bool { return r[0] <= port && port <= r[1] })
}

var (
	ruleField = regexp.MustCompile(`^rules\[(input|output)\]\[(\d+)\]\[(\w+)\]$`)
	tcpFlags  = regexp.MustCompile(`^((syn|fin|rst|psh|urg|ack)([|&](syn|fin|rst|psh|urg|ack))*)?$`)
)

func (r *Rule) valid() bool {
	for _, ip := range []string{r.SrcIP, r.DstIP} {
		if ip != "" && (r.IPVersion != "ipv4" || !prefix(ip).Addr().Is4()) {
			return false
		}
	}
	for _, port := range []string{r.SrcPort, r.DstPort} {
		if port != "" && portRanges(port) == nil {
			return false
		}
	}
	return slices.Contains([]string{"accept", "discard"}, r.Action) &&
		slices.Contains([]string{"", "ipv4", "ipv6"}, r.IPVersion) &&
		slices.Contains([]string{"", "tcp", "udp", "gre", "icmp", "ipip", "ah", "esp"}, r.Protocol) &&
		(r.Protocol == "" || r.IPVersion != "") && tcpFlags.MatchString(r.TCPFlags)
}

func (r *Rule) field(name string) *string {
	return map[string]*string{
		"name": &r.Name, "ip_version": &r.IPVersion, "src_ip": &r.SrcIP, "dst_ip": &r.DstIP, "src_port": &r.SrcPort,
		"dst_port": &r.DstPort, "protocol": &r.Protocol, "tcp_flags": &r.TCPFlags, "action": &r.Action,
	}[name]
}

func readRules(in request, direction string) ([]Rule, bool) {
	byIndex := map[int]*Rule{}
	for name := range in.form {
		m := ruleField.FindStringSubmatch(name)
		if m == nil && strings.HasPrefix(name, "rules") {
			return nil, false
		}
		if m == nil || m[1] != direction {
			continue
		}
		i, _ := strconv.Atoi(m[2])
		if byIndex[i] == nil {
			byIndex[i] = &Rule{}
		}
		field := byIndex[i].field(m[3])
		if field == nil {
			return nil, false
		}
		*field = in.form.Get(name)
	}
	var rules []Rule
	for _, i := range slices.Sorted(maps.Keys(byIndex)) {
		if !byIndex[i].valid() {
			return nil, false
		}
		rules = append(rules, *byIndex[i])
	}
	return rules, true
}

func (r *Robot) onFirewall(h serverHandler) handler {
	return r.onServer(func(s *server, in request) reply {
		if s.NoFirewall {
			return refuse(http.StatusNotFound, "FIREWALL_NOT_AVAILABLE")
		}
		if s.firewallLag > 0 {
			defer func() { s.firewallLag-- }()
		}
		return h(s, in)
	})
}

func getFirewall(s *server, _ request) reply {
	type rules struct {
		Input  []Rule `json:"input"`
		Output []Rule `json:"output"`
	}
	f, status := s.firewall, "disabled"
	if f.Active {
		status = "active"
	}
	if s.firewallLag > 0 {
		status = inProcess
	}
	return wrapped(http.StatusOK, "firewall", struct {
		identity

		Status       string `json:"status"`
		FilterIPv6   bool   `json:"filter_ipv6"`
		WhitelistHOS bool   `json:"whitelist_hos"`
		Port         string `json:"port"`
		Rules        rules  `json:"rules"`
	}{s.identity(), status, f.FilterIPv6, f.WhitelistHOS, "main", rules{append([]Rule{}, f.Input...), append([]Rule{}, f.Output...)}})
}

func (r *Robot) setFirewall(s *server, in request) reply {
	if s.firewallLag > 0 {
		return refuse(http.StatusConflict, "FIREWALL_IN_PROCESS")
	}
	status := in.form.Get("status")
	if status != "active" && status != "disabled" {
		return in.bad("status")
	}
	f := Firewall{Active: status == "active"}
	for name, flag := range map[string]*bool{"filter_ipv6": &f.FilterIPv6, "whitelist_hos": &f.WhitelistHOS} {
		var err error
		if *flag, err = strconv.ParseBool(in.form.Get(name)); err != nil && in.form.Has(name) {
			return in.bad(name)
		}
	}
	for direction, rules := range map[string]*[]Rule{"input": &f.Input, "output": &f.Output} {
		var ok bool
		if *rules, ok = readRules(in, direction); !ok {
			return problem{Status: http.StatusBadRequest, Code: "INVALID_INPUT", Invalid: []string{"rules"}}.reply()
		}
		if len(*rules) > maxRules {
			return refuse(http.StatusConflict, "FIREWALL_RULE_LIMIT_EXCEEDED")
		}
	}
	s.oldFirewall, s.firewall, s.firewallLag = s.firewall, f, r.Lag
	out := getFirewall(s, in)
	out.status = http.StatusAccepted
	return out
}
