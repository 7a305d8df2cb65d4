package install_test

import (
	"strconv"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakerobot"
)

func TestSelection(t *testing.T) {
	t.Parallel()
	by := func(d task.Disk) args { return args{setup: func(w *rig) { w.task.Installation.Disk = d }} }
	second := func(d task.Disk) args {
		return args{setup: func(w *rig) { w.task.Installation.Disk, w.task.Installation.WipeOtherDisks = d, true }}
	}
	onSecond := outcome{Resets: 1, Disks: pair(erased, installed)}
	play(t, map[string]scenario{
		"WWIDAsTalosShowsIt": {
			reason: "Talos and lsblk spell one id differently.",
			args:   second(task.Disk{WWID: "naa.5000C500A1"}), want: onSecond,
		},
		"PaddedModel": {
			reason: "Padding and udev's underscores are not part of a model.",
			args:   second(task.Disk{Model: "ST4000NM 0245"}), want: onSecond,
		},
		"NoMatch": {
			reason: "Nothing is written or wiped, and the log lists the disks.",
			args:   second(task.Disk{Serial: "S"}), want: harmless(task.NoDisk, 1),
			log: `sda: 549 GB, serial "S2", wwid "0x5000c500a1"`,
		},
		"FieldsDisagree": {
			reason: "Every field that is set must match.",
			args:   by(task.Disk{Serial: "S1", Model: "ST4000NM 0245"}), want: harmless(task.NoDisk, 1),
		},
		"NoSelectorTwoDisks": {
			reason: "The step does not guess.",
			args:   by(task.Disk{}), want: harmless(task.NoDisk, 1), log: "2 of 2 match",
			cause: `cannot choose a disk: 2 of 2 match install.disk; set install.disk.serial to one of: "S1" (549 GB, "SAMSUNG MZVL2"), "S2" (549 GB, "ST4000NM 0245")`,
		},
		"BlankSelector": {
			reason: "A selector of spaces does not pick the disk that has no serial.",
			args:   args{func(s *fakerobot.Server) { s.Disks[0].Serial = "" }, by(task.Disk{Serial: " "}).setup},
			want:   harmless(task.NoDisk, 1),
		},
		"USBDrive": {
			reason: "A USB drive is neither chosen nor wiped.",
			args:   args{func(s *fakerobot.Server) { s.Disks[1].USB = true }, second(task.Disk{}).setup},
			want:   done(),
		},
		"LargeSectors": {
			reason: "The image's partition table would be unreadable on it.",
			args:   args{server: func(s *fakerobot.Server) { s.Disks[0].SectorSize = 4096 }},
			want:   harmless(task.NoDisk, 1), log: "4096",
		},
	})
}

func TestWriteFaults(t *testing.T) {
	t.Parallel()
	wiping := func(f fakerobot.Fault) args {
		return args{setup: func(w *rig) {
			w.SetFault(number, f, true)
			w.task.Installation.WipeOtherDisks = true
			w.task.Installation.ImageURL += "?key=url-token"
		}}
	}
	halfWritten := outcome{Code: task.Transient, Resets: 1, Disks: pair(erased, untouched)}
	play(t, map[string]scenario{
		"NoSuchImage": {
			reason: "A wrong version costs no data.",
			args:   wiping(fakerobot.DownloadMissing), want: harmless(task.UpgradeFailed, 1), log: "talos.version",
		},
		"NotADiskImage": {
			reason: "An archive of something else costs no data.",
			args:   wiping(fakerobot.DownloadNoDisk), want: harmless(task.UpgradeFailed, 1), log: "partition table",
		},
		"DownloadCut": {
			reason: "A broken download passes.",
			args:   wiping(fakerobot.DownloadCut), want: harmless(task.Transient, 1), log: "wget exits with 4",
			cause: "cannot finish the write: cannot download the image: wget exits with 4; check that the Robot firewall lets replies in",
		},
		"DownloadShort": {
			reason: "A short file is noticed even when wget does not notice.",
			args:   wiping(fakerobot.DownloadShort), want: harmless(task.Transient, 1), log: "damaged",
		},
		"RAIDStuck": {
			reason: "Nothing is written under a running RAID.",
			args:   wiping(fakerobot.RAIDStuck), want: harmless(task.Transient, 1), log: "cannot erase nvme0n1",
		},
		"UnpackCut": {
			reason: "A failure at the start of the pipe counts, and the other disk is kept.",
			args:   wiping(fakerobot.UnpackCut), want: halfWritten, log: "zstd: killed",
		},
		"WriteFails": {
			reason: "A failure at the end of the pipe counts, and the other disk is kept.",
			args:   wiping(fakerobot.WriteFails), want: halfWritten, log: "Input/output error",
			cause: "cannot finish the write: a command failed while writing the image to nvme0n1",
		},
	})
}

// Were one of these run as code, the URL would arrive changed or the disk not be found.
func TestTextStaysText(t *testing.T) {
	t.Parallel()
	cases := map[string]scenario{}
	for i, text := range []string{
		`'; exit 9; '`, `"; exit 9; "`, "$(exit 9)`exit 9`${HOME}", `a b\ \\n*?[a]|&<>!`, `--help é`,
	} {
		url := imageURL + "?" + text
		cases["Text"+strconv.Itoa(i)] = scenario{
			reason: "No shell parses " + text,
			args: args{
				func(s *fakerobot.Server) {
					s.Disks[0].Serial, s.Disks[0].Model, s.Disks[0].WWN = text, text+"\n\x1b[2Jx", text
				},
				func(w *rig) {
					w.task.Nodes[0].Name = text + "\x00\n"
					w.task.Installation.ImageURL = url
					w.task.Installation.Disk = task.Disk{Serial: text, Model: text + "\n\x1b[2Jx", WWID: text}
				},
			},
			want: outcome{Resets: 1, Disks: pair(fakerobot.DiskState{Image: url, Installs: 1}, untouched)},
			log:  `\n\x1b[2Jx"`,
		}
	}
	play(t, cases)
}
