package install_test

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakerobot"
)

func TestSecondRun(t *testing.T) {
	t.Parallel()
	// after runs the step once, and then makes a change.
	after := func(change func(*rig)) args {
		return args{setup: func(w *rig) {
			if code, _ := w.run(); code != task.Done {
				w.t.Fatalf("the first run ends with %d", code)
			}
			change(w)
		}}
	}
	kept := outcome{Resets: 2, Disks: pair(installed, untouched)}
	rewritten := outcome{Resets: 2, Disks: pair(fakerobot.DiskState{Image: imageURL, Installs: 2}, untouched)}
	play(t, map[string]scenario{
		"SameTask": {
			reason: "The mark outlives the Job and the rescue system.",
			args:   after(func(*rig) {}), want: kept, log: "already holds",
		},
		"ConfiguredSince": {
			reason: "A node that has joined is not even reset.",
			args:   after(func(w *rig) { w.show(ourTalos) }), want: done(),
		},
		"NewerImage": {
			reason: "A new version is no reason to write again.",
			args:   after(func(w *rig) { w.task.Installation.ImageURL += "?newer" }), want: kept,
		},
		"OtherDisk": {
			reason: "One installation is never written to two disks.",
			args:   after(func(w *rig) { w.task.Installation.Disk.Serial = "S2" }), want: kept,
		},
		"WipeAskedForLater": {
			reason: "The remedy for an old system that boots first works without a second write.",
			args:   after(func(w *rig) { w.task.Installation.WipeOtherDisks = true }),
			want:   outcome{Resets: 2, Disks: pair(installed, erased)},
		},
		"OtherName": {
			reason: "Another node does not take the mark for its own.",
			args:   after(func(w *rig) { w.task.Nodes[0].Name = "metal-2" }), want: rewritten,
		},
		"OtherServerID": {
			reason: "Nor does another server that inherits the disk.",
			args:   after(func(w *rig) { w.task.Nodes[0].ServerID = "322" }), want: rewritten,
		},
		"OtherCluster": {
			reason: "Nor does another cluster.",
			args:   after(func(w *rig) { w.task.Installation.SSHKey = newSSHKey(w.t) }), want: rewritten,
		},
		"OtherSystemSince": {
			reason: "A mark that another installer left standing has lapsed.",
			args:   after(func(w *rig) { w.Repartition(number, "nvme0n1") }), want: rewritten,
		},
		"CorrectedSelector": {
			reason: "The rescue system of a failed run is taken over without a reset.",
			args: args{setup: func(w *rig) {
				w.task.Installation.Disk.Serial = "typo"
				w.run()
				w.task.Installation.Disk.Serial = "S1"
			}},
			want: done(),
		},
		"OtherClustersRescue": {
			reason: "A rescue system that does not take the key is replaced.",
			args: args{setup: func(w *rig) {
				w.task.Installation.Disk.Serial = "typo"
				w.run()
				w.task.Installation.Disk.Serial, w.task.Installation.SSHKey = "S1", newSSHKey(w.t)
			}},
			want: kept,
		},
		"AfterFailedWrite": {
			reason: "A write that failed leaves no mark.",
			args: args{setup: func(w *rig) {
				w.SetFault(number, fakerobot.UnpackCut, true)
				w.run()
				w.SetFault(number, fakerobot.UnpackCut, false)
			}},
			want: done(),
		},
	})
}

func TestOtherDisksAreWipedOnce(t *testing.T) {
	t.Parallel()
	w := newRig(t, nil)
	w.task.Installation.WipeOtherDisks = true
	for _, want := range []bool{true, false} {
		if code, log := w.run(); code != task.Done || strings.Contains(log, "erasing the signatures of sda") != want {
			t.Errorf("Run(...): got %d, want %d with erasing=%t", code, task.Done, want)
		}
	}
}

// Kubernetes can start a Job's next pod while the last one still runs.
func TestTwoAtOnce(t *testing.T) {
	t.Parallel()
	w := newRig(t, nil)
	w.task.Installation.Disk.Serial = "typo"
	w.run()
	w.task.Installation.Disk.Serial = "S1"

	var runs sync.WaitGroup
	for range 2 {
		runs.Go(func() {
			if code, _ := w.run(); code != task.Done {
				t.Errorf("Run(...): got %d, want %d", code, task.Done)
			}
		})
	}
	runs.Wait()
	if diff := cmp.Diff(pair(installed, untouched), w.Disks(number)); diff != "" {
		t.Errorf("Run(...) twice at once: -want, +got:\n%s", diff)
	}
}

// finish runs the step again after a kill, and checks that one write came of it all.
func finish(w *rig, powerCut bool) {
	w.t.Helper()
	if powerCut {
		w.Restart(number)
	}
	code, _ := w.run()
	got := w.outcome(code)
	if d := got.Disks["nvme0n1"]; powerCut && d.Installs == 0 {
		// The cut can fall between the last write and the fake's count of it.
		d.Installs = 1
		got.Disks["nvme0n1"] = d
	}
	want := outcome{Resets: min(got.Resets, 3), Disks: pair(installed, erased)}
	if diff := cmp.Diff(want, got); diff != "" {
		w.t.Errorf("Run(...) after a kill: -want, +got:\n%s", diff)
	}
}

func TestKilledAtEachCall(t *testing.T) {
	t.Parallel()
	for _, powerCut := range []bool{false, true} {
		t.Run(fmt.Sprint("PowerCut=", powerCut), func(t *testing.T) {
			t.Parallel()
			// Before and after each of eight Robot calls and three commands.
			const atLeast = 22
			for n, killed := int32(1), true; killed; n++ {
				killed = false
				t.Run(fmt.Sprint(n), func(t *testing.T) {
					w := newRig(t, nil)
					w.task.Installation.WipeOtherDisks = true
					var seen atomic.Int32
					var over atomic.Bool
					w.OnCall = func(string, bool) {
						if !over.Load() && seen.Add(1) == n {
							w.kill()
						}
					}
					code, _ := w.run()
					over.Store(true)
					if killed = code != task.Done; !killed && n <= atLeast {
						t.Errorf("the step finishes although it was killed at point %d", n)
					}
					finish(w, powerCut)
				})
				killed = killed && !t.Failed()
			}
		})
	}
}

func TestKilledAtEachWrite(t *testing.T) {
	t.Parallel()
	// Two signatures, three parts of the image, two more signatures and a mark.
	const writes = 8
	for n := 1; n <= writes+1; n++ {
		for _, powerCut := range []bool{false, true} {
			t.Run(fmt.Sprint(n, "/PowerCut=", powerCut), func(t *testing.T) {
				t.Parallel()
				w := newRig(t, nil)
				w.task.Installation.WipeOtherDisks = true
				w.KillAtWrite(number, n)
				// The step dies at its first dial after the script's end: its third command.
				var commands atomic.Int32
				w.OnCall = func(call string, after bool) {
					if call == "ssh" && after {
						commands.Add(1)
					}
				}
				w.onDial = func(string) error {
					if commands.CompareAndSwap(3, 4) {
						w.kill()
					}
					return nil
				}
				if _, log := w.run(); strings.Contains(log, "cannot follow the write") != (n <= writes) {
					t.Fatalf("the script does not make exactly %d changes to disks", writes)
				}
				w.KillAtWrite(number, 0)
				finish(w, powerCut)
			})
		}
	}
}
