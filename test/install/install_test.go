package install_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakerobot"
)

type args struct {
	server func(*fakerobot.Server)
	setup  func(*rig)
}

type scenario struct {
	reason string
	args   args
	want   outcome

	// log is a part of the log that tells the user the cause.
	log string

	// cause is that of the report, if it is set.
	cause string
}

func play(t *testing.T, cases map[string]scenario) {
	t.Helper()
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newRig(t, tc.args.server)
			if tc.args.setup != nil {
				tc.args.setup(w)
			}
			code, log := w.run()
			if diff := cmp.Diff(tc.want, w.outcome(code)); diff != "" {
				t.Errorf("%s\nRun(...): -want, +got:\n%s", tc.reason, diff)
			}
			if !strings.Contains(log, tc.log) {
				t.Errorf("%s\nthe log lacks %q", tc.reason, tc.log)
			}
			if diff := cmp.Diff(tc.cause, w.cause); tc.cause != "" && diff != "" {
				t.Errorf("%s\nthe report's cause: -want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func done() outcome { return outcome{Resets: 1, Disks: pair(installed, untouched)} }

// harmless is a run that leaves both disks as they were.
func harmless(code task.Code, resets int) outcome {
	return outcome{Code: code, Resets: resets, Disks: pair(untouched, untouched)}
}

func always() bool { return true }

// armByHand activates the rescue system without a key, as its owner might.
func armByHand(w *rig) {
	req := httptest.NewRequestWithContext(w.t.Context(), http.MethodPost, "/boot/321/rescue", strings.NewReader("os=linux"))
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	req.SetBasicAuth(user, password)
	w.ServeHTTP(httptest.NewRecorder(), req)
	if !w.RescueArmed(number) {
		w.t.Error("cannot activate the rescue system")
	}
}

// once calls f the first time that a call has been carried out, before it is answered.
func once(w *rig, call string, f func()) {
	first := make(chan struct{}, 1)
	first <- struct{}{}
	w.OnCall = func(c string, after bool) {
		if c != call || !after {
			return
		}
		select {
		case <-first:
			f()
		default:
		}
	}
}

func fault(f fakerobot.Fault) args {
	return args{setup: func(w *rig) { w.SetFault(number, f, true) }}
}

func TestSequence(t *testing.T) {
	t.Parallel()
	play(t, map[string]scenario{
		"OldSystem": {
			reason: "One reset and one write put Talos on the chosen disk, and the other keeps its data.",
			want:   done(), log: "Talos answers",
		},
		"WipeOtherDisks": {
			reason: "On request the other disks lose their signatures, those inside partitions too.",
			args:   args{setup: func(w *rig) { w.task.Installation.WipeOtherDisks = true }},
			want:   outcome{Resets: 1, Disks: pair(installed, erased)},
		},
		"SilentServer": {
			reason: "A server with nothing to boot is watched for a while, and then installed.",
			args:   args{server: func(s *fakerobot.Server) { s.Disks = []fakerobot.Disk{{Name: "sda", Serial: "S1"}} }},
			want:   outcome{Resets: 1, Disks: disks{"sda": installed}}, log: "waiting in case it is booting",
		},
		"ArmedWithoutOurKey": {
			reason: "An earlier activation would lock the step out, so it is replaced.",
			args:   args{setup: armByHand},
			want:   done(),
		},
		"ArmedDuringWrite": {
			reason: "An activation that appears meanwhile would boot in place of Talos.",
			args:   args{setup: func(w *rig) { once(w, "ssh", func() { armByHand(w) }) }},
			want:   done(),
		},
		"HostKeysLate": {
			reason: "SSH can answer before Robot has its keys.",
			args:   args{setup: func(w *rig) { w.Fail("GET /boot/{n}/rescue/last", 5, http.StatusNotFound, "NOT_FOUND") }},
			want:   done(),
		},
		"RebootLost": {
			reason: "A rescue system that is still up is told again to reboot.",
			args:   fault(fakerobot.RebootLost),
			want:   done(),
		},
		"ConnectionLost": {
			reason: "A lost SSH connection is made again, without another reset.",
			args:   args{setup: func(w *rig) { once(w, "ssh", w.dropConnections) }},
			want:   done(),
		},
		"CredentialsWithNewlines": {
			reason: "A Secret made with echo must not cost a failed login.",
			args: args{setup: func(w *rig) {
				w.task.Installation.User += "\n"
				w.task.Installation.Password += "\r\n"
			}},
			want: done(),
		},
		"OldSystemBootsFirst": {
			reason: "When Talos never answers, the log names the likely cause.",
			args: args{setup: func(w *rig) {
				w.task.Installation.Disk.Serial = "S2"
				w.timeOutAfter(20, ":50000", func() bool { return w.Disks(number)["sda"].Installs > 0 })
			}},
			want: outcome{Code: task.NotRecovered, Resets: 1, Disks: pair(untouched, installed)}, log: "set install.wipeOtherDisks",
		},
		"Interrupted": {
			reason: "SIGTERM between the activation and the reset takes the activation back.",
			args:   args{setup: func(w *rig) { once(w, "POST /boot/{n}/rescue", func() { w.end(context.Canceled) }) }},
			want:   harmless(task.Transient, 0), log: "interrupted",
		},
	})
}

func TestWhoAnswers(t *testing.T) {
	t.Parallel()
	shows := func(p port) args { return args{setup: func(w *rig) { w.show(p) }} }
	noSSH := func(addr string) error {
		if strings.HasSuffix(addr, ":22") {
			return syscall.ETIMEDOUT
		}
		return nil
	}
	play(t, map[string]scenario{
		"OurNode": {
			reason: "A node of this cluster needs nothing.",
			args:   shows(ourTalos), want: harmless(task.Done, 0),
		},
		"AnotherClustersNode": {
			reason: "A configured Talos is never reset.",
			args:   shows(theirTalos), want: harmless(task.WrongMachine, 0), log: "another cluster",
		},
		"OwnersActivation": {
			reason: "An activation that the step did not make is left alone on a server that it does not touch.",
			args:   args{setup: func(w *rig) { w.show(ourTalos); armByHand(w) }},
			want:   outcome{Armed: true, Disks: pair(untouched, untouched)},
		},
		"NodeInMidReboot": {
			reason: "A configured Talos that is silent at first is not taken for an empty server.",
			args: args{setup: func(w *rig) {
				looks := 0
				w.onDial = func(addr string) error {
					if looks++; looks == 40 {
						w.show(theirTalos)
					}
					return noSSH(addr)
				}
			}},
			want: harmless(task.WrongMachine, 0),
		},
		"ConfiguredAtTheLastMoment": {
			reason: "The port is probed again just before the reset, and the activation is taken back.",
			args: args{setup: func(w *rig) {
				w.show(maintenance)
				once(w, "POST /boot/{n}/rescue", func() { w.show(ourTalos) })
			}},
			want: harmless(task.Done, 0),
		},
		"SomebodysMaintenanceMode": {
			reason: "A blank Talos that this installation did not write is replaced.",
			args:   shows(maintenance), want: done(),
		},
		"AnotherServiceOnThePort": {
			reason: "What does not speak TLS is not Talos.",
			args:   shows(plainText), want: done(),
		},
		"HandshakeBreaksOff": {
			reason: "It could be a configured Talos in trouble.",
			args:   args{setup: func(w *rig) { w.show(hangsUp); w.timeOutAfter(5, ":50000", always) }},
			want:   harmless(task.Unreachable, 0), log: "cannot tell what listens",
		},
		"KnownConfiguredAndSilent": {
			reason: "A node that once took a config is not reset for being down.",
			args:   args{setup: func(w *rig) { w.task.Nodes[0].Configured = true; w.timeOutAfter(5, ":50000", always) }},
			want:   harmless(task.Unreachable, 0),
		},
		"KnownConfiguredAndBlank": {
			reason: "Whatever answers for a configured node without its certificate is somebody else.",
			args:   args{setup: func(w *rig) { w.task.Nodes[0].Configured = true; w.show(maintenance) }},
			want:   harmless(task.WrongMachine, 0),
		},
		"AnotherTalosBootsInstead": {
			reason: "A configured Talos from another disk is not the one that was written.",
			args:   args{setup: func(w *rig) { w.boots = theirTalos }},
			want:   outcome{Code: task.WrongMachine, Resets: 1, Disks: pair(installed, untouched)},
		},
		"AddressOfAnotherServer": {
			reason: "The step must not probe one machine and reset another.",
			args:   args{setup: func(w *rig) { w.task.Nodes[0].Endpoint = "203.0.113.11" }},
			want:   harmless(task.WrongMachine, 0), log: `is "203.0.113.10"`,
		},
		"UnreportedHostKey": {
			reason: "Only a host key that Robot reports is trusted.",
			args:   fault(fakerobot.Impostor), want: harmless(task.WrongMachine, 2),
		},
		"InstalledSystemWithRescueKeys": {
			reason: "Nothing is written from a system that runs off the disks.",
			args:   fault(fakerobot.NotRescue), want: harmless(task.WrongMachine, 2),
		},
		"SSHFiltered": {
			reason: "A closed port 22 costs two resets and no more.",
			args:   args{setup: func(w *rig) { w.onDial = noSSH }},
			want:   harmless(task.Unreachable, 2), log: "port 22",
		},
	})
}

func TestRobot(t *testing.T) {
	t.Parallel()
	cases := map[string]scenario{
		"UnknownServer": {
			reason: "A wrong number does not fix itself.",
			args:   args{setup: func(w *rig) { w.task.Installation.Number++ }},
			want:   harmless(task.RobotRefused, 0), log: "SERVER_NOT_FOUND",
			cause: "cannot GET /server/322: Robot answers 404 SERVER_NOT_FOUND",
		},
		"OddErrorCode": {
			reason: "The report repeats a code only if it has the form of Robot's.",
			args:   args{setup: func(w *rig) { w.Fail("GET /server/{n}", 1, http.StatusBadRequest, "bad header Basic abc") }},
			want:   harmless(task.RobotRefused, 0), cause: "cannot GET /server/321: Robot answers 400",
		},
		"NoRescue": {
			reason: "A product without a rescue system is not reset.",
			args:   args{server: func(s *fakerobot.Server) { s.NoRescue = true }},
			want:   harmless(task.RobotRefused, 0),
		},
		"NoReset": {
			reason: "A product without a reset is not armed.",
			args:   args{server: func(s *fakerobot.Server) { s.NoReset = true }},
			want:   harmless(task.RobotRefused, 0),
		},
		"Forbidden": {
			reason: "A 403 that is no rate limit lasts, and the activation is taken back.",
			args:   args{setup: func(w *rig) { w.Fail(resets, 1, http.StatusForbidden, "FORBIDDEN") }},
			want:   harmless(task.RobotRefused, 1),
		},
		"BusyToTheEnd": {
			reason: "When time runs out on a transient refusal, the activation is taken back.",
			args: args{setup: func(w *rig) {
				w.Fail(resets, 40, http.StatusConflict, "RESET_MANUAL_ACTIVE")
				w.timeOutAfter(1, ":50000", func() bool { return w.Calls(resets) == 3 })
			}},
			want: harmless(task.Transient, 3), log: "RESET_MANUAL_ACTIVE",
		},
		"CannotDisarm": {
			reason: "The step is not done while its activation stands.",
			args: args{setup: func(w *rig) {
				once(w, "POST /boot/{n}/rescue", func() { w.show(ourTalos) })
				w.Fail("DELETE /boot/{n}/rescue", 40, http.StatusServiceUnavailable, "MAINTENANCE")
			}},
			want: outcome{Code: task.Transient, Armed: true, Disks: pair(untouched, untouched)}, log: "may still be set",
		},
		"TransientRefusals": {
			reason: "Rate limits, conflicts and maintenance pass, at every call.",
			args: args{setup: func(w *rig) {
				for _, route := range routes() {
					w.Fail(route, 1, http.StatusForbidden, "RATE_LIMIT_EXCEEDED")
					w.Fail(route, 1, http.StatusConflict, "CONFLICT")
					w.Fail(route, 1, http.StatusServiceUnavailable, "MAINTENANCE")
				}
			}},
			want: outcome{Resets: 4, Disks: pair(installed, untouched)}, // Three of them refused.
		},
	}
	play(t, cases)
}

func routes() []string {
	return []string{
		"GET /server/{n}", "GET /key/{fingerprint}", "POST /key", "GET /boot/{n}/rescue",
		"POST /boot/{n}/rescue", resets, "GET /boot/{n}/rescue/last",
	}
}

func TestWrongPassword(t *testing.T) {
	t.Parallel()
	w := newRig(t, nil)
	w.task.Installation.Password = "not-" + password
	code, _ := w.run()
	if diff := cmp.Diff(harmless(task.RobotRefused, 0), w.outcome(code)); diff != "" || w.BadLogins() != 1 {
		t.Errorf("Run(...): %d failed logins, want 1; -want, +got:\n%s", w.BadLogins(), diff)
	}
}

func TestNoCallAfterUnauthorized(t *testing.T) {
	t.Parallel()
	for _, route := range routes() {
		t.Run(route, func(t *testing.T) {
			t.Parallel()
			w := newRig(t, nil)
			w.Fail(route, 1, http.StatusUnauthorized, "UNAUTHORIZED")
			w.onDial = func(addr string) error {
				if strings.HasPrefix(addr, "robot.") && w.Calls(route) > 0 {
					t.Error("Robot is called after a 401")
				}
				return nil
			}
			if code, _ := w.run(); code != task.RobotRefused {
				t.Errorf("Run(...): got %d, want %d", code, task.RobotRefused)
			}
		})
	}
}

func TestTimeout(t *testing.T) {
	t.Parallel()
	w := newRig(t, nil)
	w.task.Timeout = 50 * time.Millisecond
	w.OnCall = func(string, bool) { <-t.Context().Done() }
	if code, log := w.run(); code != task.Transient || !strings.Contains(log, "out of time") {
		t.Errorf("Run(...) with a Robot that never answers: got %d, want %d by the timeout", code, task.Transient)
	}
}

func TestBadTask(t *testing.T) {
	t.Parallel()
	cases := map[string]scenario{}
	for name, edit := range map[string]func(*task.Task){
		"OtherKind":       func(t *task.Task) { t.Kind = "reinstall" },
		"NoNode":          func(t *task.Task) { t.Nodes = nil },
		"NoTimeout":       func(t *task.Task) { t.Timeout = 0 },
		"NoNumber":        func(t *task.Task) { t.Installation.Number = 0 },
		"NoEndpoint":      func(t *task.Task) { t.Nodes[0].Endpoint = "" },
		"BrokenKey":       func(t *task.Task) { t.Installation.SSHKey = t.Installation.SSHKey[:200] },
		"NoRobotURL":      func(t *task.Task) { t.Installation.RobotURL = "" },
		"ImageIsAFile":    func(t *task.Task) { t.Installation.ImageURL = "file:///image.zst" },
		"ImageIsAnOption": func(t *task.Task) { t.Installation.ImageURL = "--version" },
		"NewlineInImage":  func(t *task.Task) { t.Installation.ImageURL += "?url-token\nreboot" },
		"NULInImage":      func(t *task.Task) { t.Installation.ImageURL += "\x00true" },
		"NULInFragment":   func(t *task.Task) { t.Installation.ImageURL += "#\x00true" },
	} {
		cases[name] = scenario{
			reason: "A task that makes no sense is refused before anything is dialed.",
			args: args{setup: func(w *rig) {
				edit(&w.task)
				w.onDial = func(addr string) error {
					w.t.Errorf("the step dials %s", addr)
					w.end(context.Canceled)
					return syscall.ENETUNREACH
				}
			}},
			want: harmless(task.BadTask, 0), log: "failed: cannot ",
		}
	}
	play(t, cases)
}
