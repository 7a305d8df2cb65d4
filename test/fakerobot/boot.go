package fakerobot

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"
)

// RescuePassword is the root password that every activation returns.
const RescuePassword = "rescue-root-password"

type listedKey struct {
	Key key `json:"key"`
}

type rescue struct {
	identity

	OS             string      `json:"os"`
	Active         bool        `json:"active"`
	Password       string      `json:"password,omitempty"`
	AuthorizedKeys []listedKey `json:"authorized_key"`

	// HostKeys are made at boot, so only the record of the last boot has any.
	HostKeys []listedKey `json:"host_key"`
}

// RescueArmed reports whether the next boot would be the rescue system.
func (r *Robot) RescueArmed(number int64) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.servers[number].armed != nil
}

func (r *Robot) onRescue(h serverHandler) handler {
	return r.onServer(func(s *server, in request) reply {
		if s.NoRescue {
			return refuse(http.StatusNotFound, "BOOT_NOT_AVAILABLE")
		}
		return h(s, in)
	})
}

func (s *server) noRescue() *rescue {
	return &rescue{identity: s.identity(), AuthorizedKeys: []listedKey{}, HostKeys: []listedKey{}}
}

func getRescue(s *server, _ request) reply {
	if s.armed == nil {
		return wrapped(http.StatusOK, "rescue", s.noRescue())
	}
	return wrapped(http.StatusOK, "rescue", s.armed)
}

func (r *Robot) armRescue(s *server, in request) reply {
	if in.form.Get("os") != "linux" {
		return in.bad("os")
	}
	if s.armed != nil {
		return refuse(http.StatusConflict, "BOOT_ALREADY_ENABLED")
	}
	armed := s.noRescue()
	armed.OS, armed.Active, armed.Password = "linux", true, RescuePassword
	for _, fingerprint := range in.list("authorized_key") {
		k, ok := r.keys[fingerprint]
		if !ok {
			return problem{Status: http.StatusBadRequest, Code: "INVALID_INPUT", Invalid: []string{"authorized_key"}}.reply()
		}
		armed.AuthorizedKeys = append(armed.AuthorizedKeys, listedKey{key{Name: k.Name, Fingerprint: fingerprint}})
	}
	s.armed = armed
	return getRescue(s, in)
}

func disarmRescue(s *server, in request) reply {
	s.armed = nil
	return getRescue(s, in)
}

func lastRescue(s *server, _ request) reply {
	if s.last == nil {
		return refuse(http.StatusNotFound, "NOT_FOUND")
	}
	return wrapped(http.StatusOK, "rescue", s.last)
}

func (r *Robot) reset(s *server, in request) reply {
	kind := in.form.Get("type")
	if s.NoReset {
		return refuse(http.StatusNotFound, "RESET_NOT_AVAILABLE")
	}
	if !slices.Contains([]string{"hw", "sw"}, kind) {
		return in.bad("type")
	}
	r.restart(s)
	return wrapped(http.StatusOK, "reset", struct {
		identity

		Type string `json:"type"`
	}{s.identity(), kind})
}

// Restart cuts a server's power for a moment.
func (r *Robot) Restart(number int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.restart(r.servers[number])
}

// restart is called with the lock held. The hooks run without it, in order.
func (r *Robot) restart(s *server) {
	power := s.powerCycle()
	before, done := s.booted, make(chan struct{})
	s.booted = done
	r.running.Go(func() {
		defer close(done)
		if before != nil {
			<-before
		}
		if r.OnDown != nil {
			r.OnDown(s.Number)
		}
		select {
		case <-power.Done():
			return
		case <-time.After(r.BootTime):
		}
		image := ""
		r.mu.Lock()
		switch {
		case power.Err() != nil:
		case s.armed != nil:
			r.bootRescue(s)
		default:
			image = r.bootDisk(s)
		}
		r.mu.Unlock()
		if image != "" && r.OnTalos != nil {
			r.OnTalos(s.Number, image)
		}
	})
}

// bootRescue uses up the activation.
func (r *Robot) bootRescue(s *server) {
	booted, host := *s.armed, newHostKey()
	booted.Active = false
	booted.HostKeys = []listedKey{{key{Fingerprint: strings.TrimPrefix(ssh.FingerprintSHA256(host.PublicKey()), "SHA256:")}}}
	s.armed, s.last = nil, &booted
	if s.has(string(Impostor)) {
		host = newHostKey()
	}
	s.freshRescue()
	r.serveSSH(s, host, booted.AuthorizedKeys)
}

// bootDisk starts the first disk that holds a system, and returns the image's
// URL if that is Talos.
func (r *Robot) bootDisk(s *server) string {
	for _, d := range s.Disks {
		state := s.inspect(d)
		if state.Image != "" {
			return state.Image
		}
		if d.OldSystem && state.Intact {
			r.serveSSH(s, newHostKey(), nil)
			break
		}
	}
	return ""
}

// Close stops every server and deletes its disks.
func (r *Robot) Close() {
	r.mu.Lock()
	for _, s := range r.servers {
		s.cut()
		defer s.remove()
	}
	r.mu.Unlock()
	r.running.Wait()
}
