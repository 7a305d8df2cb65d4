package fakerobot

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// A Disk is a file that the rescue system takes for a block device.
type Disk struct {
	// Name is the kernel's, such as nvme0n1.
	Name               string
	Serial, WWN, Model string

	// SectorSize is 512 unless it is set.
	SectorSize int
	USB        bool

	// OldSystem boots, and answers SSH, for as long as the disk is intact. It is
	// on a RAID, which the rescue system assembles.
	OldSystem bool

	// Content is what it holds at the start. Default: data without a partition table.
	Content []byte
}

func (d Disk) original() []byte {
	if d.Content != nil {
		return d.Content
	}
	return oldData()
}

var oldData = sync.OnceValue(func() []byte { return bytes.Repeat([]byte("old data"), 3*mib/2/8) })

// DiskState is what happened to a disk.
type DiskState struct {
	// Intact means that it holds what it held at the start.
	Intact bool

	// Image is the URL of the image that it holds in full.
	Image string

	// RAIDMember means that the old system's partition still has its signature.
	RAIDMember bool

	// Installs counts the writes that left a full image on it.
	Installs int
}

// A Fault is something that goes wrong in the rescue system.
type Fault string

// The faults.
const (
	DownloadMissing Fault = "download-missing" // the URL answers 404
	DownloadCut     Fault = "download-cut"     // half arrives, and wget says so
	DownloadShort   Fault = "download-short"   // half arrives, and wget succeeds
	DownloadNoDisk  Fault = "download-no-disk" // a sound archive of something else
	UnpackCut       Fault = "unpack-cut"       // zstd dies while a disk reads from it
	WriteFails      Fault = "write-fails"      // an I/O error half-way
	RAIDStuck       Fault = "raid-stuck"       // mdadm cannot stop the array
	Impostor        Fault = "impostor"         // SSH has a key that Robot did not report
	NotRescue       Fault = "not-rescue"       // the keys are right, but it is an installed system
	RebootLost      Fault = "reboot-lost"      // the next reboot command has no effect
)

// An image is a MiB that starts like a GPT, a line with its URL, and a body.
const (
	mib = 1 << 20

	// tableSize is what a GPT takes of that MiB. The rest belongs to nobody.
	tableSize = 34 * 512
)

//go:embed tools.sh
var tools []byte

func imageTable() []byte {
	return slices.Concat(bytes.Repeat([]byte("boot"), 128), []byte("EFI PART"), bytes.Repeat([]byte("partitio"), (tableSize-520)/8))
}

var imageBody = sync.OnceValue(func() []byte {
	var body []byte
	for i := range 20000 {
		body = strconv.AppendInt(append(body, ' '), int64(i*i), 36)
	}
	return append(body, "\nend of image\n"...)
})

func stubs() []string {
	return []string{"blkid", "dd", "hostname", "lsblk", "mdadm", "partx", "reboot", "udevadm", "vgchange", "wget", "wipefs", "zstd"}
}

// harmless lists the real programs that the rescue system has on its PATH.
func harmless() []string {
	return []string{"bash", "cat", "cmp", "flock", "grep", "head", "rm", "sha256sum", "tac", "tail", "wc"}
}

// confined lists the real programs that tools.sh confines to the fake's disks.
func confined() []string { return []string{"blkid", "dd", "partx", "zstd"} }

// MissingTools lists the programs that the rescue system needs and this machine lacks.
func MissingTools() []string {
	return slices.DeleteFunc(append(harmless(), confined()...), func(name string) bool {
		_, err := exec.LookPath(name)
		return err == nil
	})
}

// A machine is a server's hardware, kept in a directory that tools.sh describes.
type machine struct {
	root  string
	disks []Disk

	// power ends when the server goes down.
	power  context.Context //nolint:containedctx // It is the life of one boot, not of a call.
	cut    context.CancelFunc
	booted chan struct{}
	ssh    string
}

func newMachine(disks []Disk) *machine {
	m := &machine{disks: disks, cut: func() {}}
	m.powerCycle()
	for _, d := range disks {
		m.write("dev/"+d.Name, d.original())
		if d.OldSystem {
			m.write("dev/"+d.Name+"p1", []byte("RAID signature"))
		}
	}
	return m
}

func (m *machine) powerCycle() context.Context {
	m.cut()
	m.power, m.cut = context.WithCancel(context.Background())
	m.ssh = ""
	return m.power
}

func (m *machine) path(name string) string {
	if m.root == "" {
		var err error
		m.root, err = os.MkdirTemp("", "fakerobot")
		must(err)
	}
	return filepath.Join(m.root, name)
}

func (m *machine) write(name string, data []byte) {
	must(os.MkdirAll(filepath.Dir(m.path(name)), 0o700))
	must(os.WriteFile(m.path(name), data, 0o600))
}

// read takes a missing file for an empty one.
func (m *machine) read(name string) []byte {
	data, _ := os.ReadFile(m.path(name))
	return data
}

func (m *machine) has(flag string) bool { return len(m.read("flags/"+flag)) > 0 }

// set raises a flag for tools.sh, which takes an empty file for a lowered one.
func (m *machine) set(flag string, on bool) {
	value := ""
	if on {
		value = "on"
	}
	m.write("flags/"+flag, []byte(value))
}

func (m *machine) remove() { _ = os.RemoveAll(m.root) }

// freshRescue lays out what a rescue system has when it has just booted.
func (m *machine) freshRescue() {
	must(os.RemoveAll(m.path("home")))
	must(os.Mkdir(m.path("home"), 0o700))
	if m.read("tools.sh") == nil {
		m.installTools()
	}
	m.set("reboot", false)
	for _, d := range m.disks {
		state := m.inspect(d)
		m.set("raid-"+d.Name, state.RAIDMember && state.Intact)
	}
}

// installTools links the programs on the rescue system's PATH.
func (m *machine) installTools() {
	for dir, names := range map[string][]string{"bin": harmless(), "real": confined()} {
		must(os.Mkdir(m.path(dir), 0o700))
		for _, name := range names {
			program, err := exec.LookPath(name)
			must(err)
			must(os.Symlink(program, m.path(dir+"/"+name)))
		}
	}
	// A fork elsewhere in this process would inherit a file that we have open
	// for writing, and running it would fail with "text file busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	must(os.WriteFile(m.path("tools.sh"), tools, 0o700))
	for _, name := range stubs() {
		must(os.Symlink(m.path("tools.sh"), m.path("bin/"+name)))
	}
	m.write("table", imageTable())
	m.write("body", imageBody())
	m.write("lsblk.json", m.lsblk())
}

func (m *machine) lsblk() []byte {
	type device struct {
		Name       string `json:"name"`
		Type       string `json:"type"`
		Size       int64  `json:"size"`
		Model      string `json:"model,omitempty"`
		Serial     string `json:"serial,omitempty"`
		WWN        string `json:"wwn,omitempty"`
		Transport  string `json:"tran,omitempty"`
		ReadOnly   bool   `json:"ro"`
		SectorSize int    `json:"log-sec"`
	}
	devices := []device{{Name: m.path("dev/loop0"), Type: "loop", Size: 3 << 30, ReadOnly: true, SectorSize: 512}}
	for _, d := range m.disks {
		transport := "nvme"
		if d.USB {
			transport = "usb"
		}
		devices = append(devices, device{
			Name: m.path("dev/" + d.Name), Type: "disk", Size: 512 << 30, Model: d.Model, Serial: d.Serial,
			WWN: d.WWN, Transport: transport, SectorSize: cmp.Or(d.SectorSize, 512),
		})
	}
	data, err := json.Marshal(map[string][]device{"blockdevices": devices})
	must(err)
	return data
}

func (m *machine) inspect(d Disk) DiskState {
	data := m.read("dev/" + d.Name)
	state := DiskState{
		Intact:     bytes.Equal(data, d.original()),
		RAIDMember: len(m.read("dev/"+d.Name+"p1")) > 0,
		Installs:   strings.Count(string(m.read("installs")), "/"+d.Name+"\n"),
	}
	if len(data) > mib && bytes.HasPrefix(data, imageTable()) {
		if url, body, _ := bytes.Cut(data[mib:], []byte("\n")); bytes.HasPrefix(body, imageBody()) {
			state.Image = string(url)
		}
	}
	return state
}

// Disks returns the state of a server's disks by name.
func (r *Robot) Disks(number int64) map[string]DiskState {
	r.mu.Lock()
	defer r.mu.Unlock()
	s, out := r.servers[number], map[string]DiskState{}
	for _, d := range s.Disks {
		out[d.Name] = s.inspect(d)
	}
	return out
}

// Repartition gives a disk another GUID and changes nothing else, as the
// installer of another system might.
func (r *Robot) Repartition(number int64, disk string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.servers[number]
	data := s.read("dev/" + disk)
	copy(data[512+56:], "another disk ID.")
	s.write("dev/"+disk, data)
}

// Overwrite replaces what a disk holds, as a system that runs on the server might.
func (r *Robot) Overwrite(number int64, disk string, content []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.servers[number].write("dev/"+disk, content)
}

// SetFault switches a fault of a server on or off.
func (r *Robot) SetFault(number int64, f Fault, on bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.servers[number].set(string(f), on)
}

// KillAtWrite kills the SSH command that is about to make the nth change to a
// disk from now on.
func (r *Robot) KillAtWrite(number int64, n int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.servers[number].write("countdown", []byte(strconv.Itoa(n)+"\n"))
}
