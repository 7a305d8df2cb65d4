package fakerobot

import (
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// ask sends "METHOD path [form]", and returns the status with the error's code.
func ask(t *testing.T, r *Robot, password, call string) string {
	t.Helper()
	parts := append(strings.Fields(call), "")
	req := httptest.NewRequestWithContext(t.Context(), parts[0], parts[1], strings.NewReader(parts[2]))
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	req.SetBasicAuth("user", password)
	rsp := httptest.NewRecorder()
	r.ServeHTTP(rsp, req)
	var body struct{ Error problem }
	_ = json.Unmarshal(rsp.Body.Bytes(), &body)
	return strings.TrimSpace(fmt.Sprint(rsp.Code, " ", body.Error.Code))
}

func account(t *testing.T) *Robot {
	t.Helper()
	r := New("user", "right")
	r.AddServer(Server{Number: 1, IPv4: netip.MustParsePrefix("203.0.113.10/26")})
	t.Cleanup(r.Close)
	return r
}

func TestRefusals(t *testing.T) {
	const vswitch = "POST /vswitch name=a&vlan=4000"
	elevenRules := "POST /firewall/1 status=active"
	for i := range maxRules + 1 {
		elevenRules += fmt.Sprintf("&rules[input][%d][action]=accept", i)
	}
	cases := map[string]struct {
		reason string
		args   []string
		want   string
	}{
		"RateLimit":       {"It is a 403, not a 429.", slices.Repeat([]string{"GET /server/1"}, 201), "403 RATE_LIMIT_EXCEEDED"},
		"UnknownKey":      {"A key is uploaded before it is used.", []string{"POST /boot/1/rescue os=linux&authorized_key[]=aa"}, "400 INVALID_INPUT"},
		"ArmedTwice":      {"An activation is taken back first.", slices.Repeat([]string{"POST /boot/1/rescue os=linux"}, 2), "409 BOOT_ALREADY_ENABLED"},
		"NoHostKeysYet":   {"They are made at boot.", []string{"POST /boot/1/rescue os=linux", "GET /boot/1/rescue/last"}, "404 NOT_FOUND"},
		"FirewallBusy":    {"One change at a time.", slices.Repeat([]string{"POST /firewall/1 status=active"}, 2), "409 FIREWALL_IN_PROCESS"},
		"ElevenRules":     {"A direction holds ten.", []string{elevenRules}, "409 FIREWALL_RULE_LIMIT_EXCEEDED"},
		"ProtocolAlone":   {"A protocol needs an IP version.", []string{"POST /firewall/1 status=active&rules[input][0][action]=accept&rules[input][0][protocol]=tcp"}, "400 INVALID_INPUT"},
		"VSwitchBusy":     {"One change at a time.", []string{vswitch, "POST /vswitch/4321/server server[]=1", "DELETE /vswitch/4321/server server[]=1"}, "409 VSWITCH_IN_PROCESS"},
		"SameVLANTwice":   {"A server's VLANs differ.", []string{vswitch, vswitch, "POST /vswitch/4321/server server[]=1", "POST /vswitch/4322/server server[]=1"}, "409 VSWITCH_VLAN_NOT_UNIQUE"},
		"CancelledBefore": {"A cancelled vSwitch is still there.", []string{vswitch, "DELETE /vswitch/4321 cancellation_date=now", "DELETE /vswitch/4321 cancellation_date=now"}, "409 CONFLICT"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			r, last := account(t), len(tc.args)-1
			for _, call := range tc.args[:last] {
				if got := ask(t, r, "right", call); got[0] != '2' {
					t.Fatalf("%s: got %s", call, got)
				}
			}
			if diff := cmp.Diff(tc.want, ask(t, r, "right", tc.args[last])); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestLockout(t *testing.T) {
	r, now := account(t), time.Unix(0, 0)
	r.Now = func() time.Time { return now }
	var got []string
	for _, password := range []string{"wrong", "wrong", "wrong", "right"} {
		got = append(got, ask(t, r, password, "GET /server/1"))
	}
	now = now.Add(lockoutFor)
	got = append(got, ask(t, r, "right", "GET /server/1"))
	want := []string{"401 UNAUTHORIZED", "401 UNAUTHORIZED", "401 UNAUTHORIZED", "403 FORBIDDEN", "200"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("three failed logins block for ten minutes: -want, +got:\n%s", diff)
	}
}

func TestFirewallIsStateless(t *testing.T) {
	out := Flow{netip.MustParseAddr("203.0.113.10"), netip.MustParseAddr("192.0.2.1"), "tcp", 443}
	f := Firewall{Active: true, Output: []Rule{{Action: "accept"}}}
	if f.LetsOut(out) {
		t.Error("replies get in without a rule")
	}
	f.Input = []Rule{{IPVersion: "ipv4", Protocol: "tcp", TCPFlags: "ack", DstPort: "32768-65535", Action: "accept"}}
	if !f.LetsOut(out) || f.Admits(Flow{out.To, out.From, "tcp", 50000}) {
		t.Error("a rule for ACKs must let in replies, and no new connection")
	}
}
