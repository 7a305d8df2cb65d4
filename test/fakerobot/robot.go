// Package fakerobot is a strict stand-in for Hetzner's Robot webservice, and for
// the dedicated servers and the rescue system behind it.
package fakerobot

import (
	"encoding/json"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"
)

const (
	lockoutAfter = 3
	lockoutFor   = 10 * time.Minute
)

// A Robot is one account. Set its fields before the first request.
type Robot struct {
	// Now is the clock of rate limits and of the lockout.
	Now func() time.Time

	// Lag is how many requests find a changed vSwitch or firewall "in process".
	Lag int

	// BootTime is how long a server answers nothing when it restarts.
	BootTime time.Duration

	// Client is the address that firewalls see SSH come from. The default is the
	// connection's own.
	Client netip.Addr

	// OnTalos is told that a server boots the image from this URL off its disk,
	// and OnDown that a server went down. Neither may call Close.
	OnTalos func(number int64, imageURL string)
	OnDown  func(number int64)

	// OnCall runs before and after each request ("GET /ip/{ip}") and each SSH
	// command ("ssh"); after means carried out, but not yet answered.
	OnCall func(call string, after bool)

	user, password string
	mux            *http.ServeMux
	running        sync.WaitGroup

	mu           sync.Mutex
	servers      map[int64]*server
	keys         map[string]key
	vswitches    []*VSwitch
	calls        map[string][]time.Time
	faults       map[string][]reply
	memberTime   time.Duration
	badLogins    int
	blockedUntil time.Time
}

// New returns an account without servers.
func New(user, password string) *Robot {
	r := &Robot{
		Now: time.Now, Lag: 1, BootTime: 20 * time.Millisecond,
		user: user, password: password, mux: http.NewServeMux(),
		servers: map[int64]*server{}, keys: map[string]key{},
		calls: map[string][]time.Time{}, faults: map[string][]reply{},
	}
	r.route("GET /server/{n}", 200, r.onServer(getServer))
	r.route("POST /server/{n}", 200, r.onServer(renameServer))
	r.route("GET /ip/{ip}", 5000, r.getIP)
	r.route("GET /key/{fingerprint}", 500, r.getKey)
	r.route("POST /key", 200, r.addKey)
	r.route("GET /vswitch", 500, r.listVSwitches)
	r.route("POST /vswitch", 100, r.addVSwitch)
	r.route("GET /vswitch/{id}", 500, r.onVSwitch(getVSwitch))
	r.route("POST /vswitch/{id}", 100, r.onVSwitch(r.editVSwitch))
	r.route("DELETE /vswitch/{id}", 100, r.onVSwitch(cancelVSwitch))
	r.route("POST /vswitch/{id}/server", 100, r.onVSwitch(r.addMembers))
	r.route("DELETE /vswitch/{id}/server", 100, r.onVSwitch(r.removeMembers))
	r.route("GET /boot/{n}/rescue", 500, r.onRescue(getRescue))
	r.route("POST /boot/{n}/rescue", 500, r.onRescue(r.armRescue))
	r.route("DELETE /boot/{n}/rescue", 500, r.onRescue(disarmRescue))
	r.route("GET /boot/{n}/rescue/last", 500, r.onRescue(lastRescue))
	r.route("POST /reset/{n}", 50, r.onServer(r.reset))
	r.route("GET /firewall/{n}", 500, r.onFirewall(getFirewall))
	r.route("POST /firewall/{n}", 500, r.onFirewall(r.setFirewall))
	r.mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { refuse(http.StatusNotFound, "NOT_FOUND").send(w) })
	return r
}

// ServeHTTP is the webservice.
func (r *Robot) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	if refusal, ok := r.login(req); !ok {
		refusal.send(w)
		return
	}
	r.mux.ServeHTTP(w, req)
}

// Calls counts the requests of a route, such as "POST /reset/{n}".
func (r *Robot) Calls(route string) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.calls[route])
}

// BadLogins counts the requests that had wrong credentials.
func (r *Robot) BadLogins() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.badLogins
}

// SetPassword changes the webservice user's password.
func (r *Robot) SetPassword(password string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.password = password
}

// Fail makes the next requests of a route fail without effect.
func (r *Robot) Fail(route string, times, status int, code string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for range times {
		r.faults[route] = append(r.faults[route], refuse(status, code))
	}
}

// Recover drops the failures that Fail has queued.
func (r *Robot) Recover() {
	r.mu.Lock()
	defer r.mu.Unlock()
	clear(r.faults)
}

// SetMemberTime sets how long a change of a vSwitch's members takes before Lag counts.
func (r *Robot) SetMemberTime(d time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.memberTime = d
}

// Settle finishes every change that is in process.
func (r *Robot) Settle() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, v := range r.vswitches {
		v.lag, v.busyUntil = 0, time.Time{}
	}
	for _, s := range r.servers {
		s.firewallLag = 0
	}
}

func (r *Robot) login(req *http.Request) (reply, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	user, password, _ := req.BasicAuth()
	good := user == r.user && password == r.password
	if !good {
		r.badLogins++
	}
	if r.Now().Before(r.blockedUntil) {
		return refuse(http.StatusForbidden, "FORBIDDEN"), false
	}
	if !good && r.badLogins%lockoutAfter == 0 {
		r.blockedUntil = r.Now().Add(lockoutFor)
	}
	return refuse(http.StatusUnauthorized, "UNAUTHORIZED"), good
}

type request struct {
	path func(name string) string
	form url.Values
}

// A handler runs with the lock held.
type handler func(request) reply

func (r *Robot) route(pattern string, perHour int, h handler) {
	r.mux.HandleFunc(pattern, func(w http.ResponseWriter, req *http.Request) {
		// Not ParseForm, which ignores the body of a DELETE.
		in := request{path: req.PathValue}
		if strings.HasPrefix(req.Header.Get("Content-Type"), "application/x-www-form-urlencoded") {
			body, _ := io.ReadAll(req.Body)
			in.form, _ = url.ParseQuery(string(body))
		}
		r.observe(pattern, false)
		out := r.handle(pattern, perHour, h, in)
		r.observe(pattern, true)
		out.send(w)
	})
}

func (r *Robot) observe(call string, after bool) {
	if r.OnCall != nil {
		r.OnCall(call, after)
	}
}

func (r *Robot) handle(pattern string, perHour int, h handler, in request) reply {
	r.mu.Lock()
	defer r.mu.Unlock()
	now, calls := r.Now(), r.calls[pattern]
	r.calls[pattern] = append(calls, now)
	if len(calls) >= perHour && now.Sub(calls[len(calls)-perHour]) < time.Hour {
		return problem{Status: http.StatusForbidden, Code: "RATE_LIMIT_EXCEEDED", MaxRequest: perHour, Interval: 3600}.reply()
	}
	if faults := r.faults[pattern]; len(faults) > 0 {
		r.faults[pattern] = faults[1:]
		return faults[0]
	}
	return h(in)
}

type reply struct {
	status int
	body   []byte
}

func (r reply) send(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(r.status)
	_, _ = w.Write(r.body)
}

func answer(status int, body any) reply {
	data, err := json.Marshal(body)
	must(err)
	return reply{status, data}
}

// wrapped answers with the one-key object that Robot puts around most things.
func wrapped(status int, name string, body any) reply {
	return answer(status, map[string]any{name: body})
}

type problem struct {
	Status     int      `json:"status"`
	Code       string   `json:"code"`
	Message    string   `json:"message"`
	Missing    []string `json:"missing,omitempty"`
	Invalid    []string `json:"invalid,omitempty"`
	MaxRequest int      `json:"max_request,omitempty"`
	Interval   int      `json:"interval,omitempty"`
}

func (p problem) reply() reply {
	p.Message = strings.ToLower(strings.ReplaceAll(p.Code, "_", " "))
	return wrapped(p.Status, "error", p)
}

func refuse(status int, code string) reply { return problem{Status: status, Code: code}.reply() }

// bad refuses a field as missing or as invalid.
func (in request) bad(field string) reply {
	p := problem{Status: http.StatusBadRequest, Code: "INVALID_INPUT", Missing: []string{field}}
	if in.form.Has(field) {
		p.Missing, p.Invalid = nil, p.Missing
	}
	return p.reply()
}

// list reads a PHP array: name[]=a&name[]=b, or a lone name=a.
func (in request) list(name string) []string {
	if plain := in.form[name]; len(plain) > 0 {
		return plain[len(plain)-1:]
	}
	return in.form[name+"[]"]
}

// must is for faults of the test's own machine, which no reply could express.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
