package steps

import (
	"net/netip"
	"slices"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// poorUUID is the kind that desktop mainboards report: zeros, and a MAC address.
const poorUUID = "00000000-0000-0000-0000-d05099dd1c4e"

const nodeIDKey = `encryption: {provider: luks2, keys: [{slot: 0, nodeID: {}}]}`

func withUUID(uuid string) faketalos.Hardware {
	h := faketalos.DefaultHardware()
	h.UUID = uuid
	return h
}

func withLinks(links ...faketalos.Link) faketalos.Hardware {
	h := faketalos.DefaultHardware()
	h.Links = links
	return h
}

// firstBoot is a dedicated server after configure.
type firstBoot struct{ Maintenance, Locked, Offline bool }

func observeFirstBoot(c *cluster, _ task.Task) firstBoot {
	s := c.Node("321")
	return firstBoot{Maintenance: s.Maintenance, Locked: s.Locked, Offline: s.Offline}
}

// The configs here are the function's own, for example/hcloud-robot.yaml.
func TestFirstConfigOfARobotServer(t *testing.T) {
	t.Parallel()
	generated := func(talos, link string) func(faketalos.Hardware) scenario {
		w := world.Example(t, "hcloud-robot").Edit("talos: {version: " + talos + "}")
		if link != "" {
			w.EditPool("storage", "robot: {link: "+link+"}")
		}
		var todo task.Task
		w.Talos.Fail = func(t task.Task) task.Code {
			if t.Kind == task.Configure && slices.ContainsFunc(t.Nodes, func(n task.Node) bool { return n.ServerID == "1234567" }) {
				todo = t
			}
			return task.Done
		}
		w.Ready()
		todo.Nodes = slices.DeleteFunc(todo.Nodes, func(n task.Node) bool { return n.ServerID != "1234567" })
		todo.Access, todo.ControlPlanes, todo.Timeout = ours().access, nil, patience
		return func(hardware faketalos.Hardware) scenario {
			return scenario{layout: layout{blank: true}, impatient: true, arrange: func(c *cluster) task.Task {
				m := standin.Machine{Name: "321", Platform: "metal", PublicIPv4: netip.MustParseAddr(todo.Nodes[0].Endpoint)}
				if err := c.AddWith(m, faketalos.Image{Talos: talos}, hardware); err != nil {
					c.t.Fatal(err)
				}
				c.listens(todo.Nodes[0].Endpoint)
				return todo
			}}
		}
	}
	// With no control plane to sign its certificate, the server falls silent once it has the config.
	untilSent := func(s scenario) scenario {
		s.timeoutAt = "connection refused"
		return s
	}
	sent, waits := result{Code: task.NodeFailed(0), Writes: []string{"321 ApplyConfiguration"}}, firstBoot{Maintenance: true}
	byCable, onLegacy, byName := generated(newTalos, ""), generated(legacyTalos, ""), generated(newTalos, "eno2")
	eno1, eno2 := faketalos.Link{Name: "eno1", Cabled: true}, faketalos.Link{Name: "eno2", Cabled: true}
	runCases(t, map[string]testCase[firstBoot]{
		"Ordinary": {reason: "The server takes the config.", args: untilSent(byCable(faketalos.DefaultHardware())), want: sent},
		"Talos1.12": {
			reason: "Maintenance mode wants a disk selector to match, although Talos is installed.",
			args:   untilSent(onLegacy(faketalos.DefaultHardware())), want: sent,
		},
		"PoorUUID": {reason: "Talos would accept the config, and never encrypt the disk.", args: byCable(withUUID(poorUUID)), want: result{Code: task.PoorUUID}, after: waits, says: "diskEncryption"},
		"NoUUID":   {reason: "Talos refuses that too.", args: onLegacy(withUUID("")), want: result{Code: task.PoorUUID}, after: waits},
		"HalfZeros": {
			reason: "Talos allows one character to fill half of the UUID.",
			args:   untilSent(byCable(withUUID("00000000-0000-0000-0012-3456789abcde"))), want: sent,
		},
		"TwoCables": {
			reason: "The alias would match both links, and be given to neither.",
			args:   byCable(withLinks(eno1, eno2)), want: result{Code: task.WrongLink}, after: waits, says: "set servers[].link to eno1",
		},
		"ManagementControllerLink": {
			reason: "The alias leaves out a USB link.",
			args:   untilSent(byCable(withLinks(eno1, faketalos.Link{Name: "usb0", Driver: "cdc_ether", Cabled: true}))), want: sent,
		},
		"TwoCablesAndAName": {reason: "The remedy works.", args: untilSent(byName(withLinks(eno2, eno1))), want: sent},
		"AlternativeName": {
			reason: "Talos also knows a link by its alternative names.",
			args:   untilSent(byName(withLinks(faketalos.Link{Name: "enp5s0", AltNames: []string{"eno2"}, Cabled: true}))), want: sent,
		},
		"NoSuchName": {reason: "A mistyped name cuts the server off.", args: byName(withLinks(eno1)), want: result{Code: task.WrongLink}, after: waits, says: "set servers[].link to eno1"},
		"TheOtherCable": {
			reason: "The link exists, but does not lead to the gateway.",
			args:   byName(withLinks(eno1, eno2)), want: result{Code: task.WrongLink}, after: waits, says: "set servers[].link to eno1",
		},
	}, observeFirstBoot)
}

func TestEncryptionIsJudgedFromTheConfig(t *testing.T) {
	t.Parallel()
	with := func(patches ...string) scenario {
		return scenario{layout: single, arrange: func(c *cluster) task.Task {
			c.addRobotWith("w-robot", withUUID(poorUUID), patches...)
			return c.task(task.Configure, "w-robot")
		}}
	}
	sent, refused, waits := result{Writes: []string{"321 ApplyConfiguration"}}, result{Code: task.PoorUUID}, firstBoot{Maintenance: true}
	runCases(t, map[string]testCase[firstBoot]{
		"Off": {reason: "Without encryption the UUID does not matter.", args: with(), want: sent},
		"AnotherKey": {
			reason: "Only a nodeID key is made from the UUID.",
			args:   with(`{apiVersion: v1alpha1, kind: VolumeConfig, name: EPHEMERAL, encryption: {provider: luks2, keys: [{slot: 0, static: {passphrase: ` + password + `}}]}}`), want: sent,
		},
		"OldField": {
			reason: "A patch can ask for the key in v1alpha1.",
			args:   with(`{machine: {systemDiskEncryption: {state: {provider: luks2, keys: [{slot: 0, nodeID: {}}]}}}}`), want: refused, after: waits,
		},
		"UserVolume": {
			reason: "A volume that never opens leaves pods writing to the system disk.",
			args:   with(`{apiVersion: v1alpha1, kind: UserVolumeConfig, name: data, provisioning: {diskSelector: {match: "!system_disk"}, minSize: 1GiB}, ` + nodeIDKey + `}`), want: refused, after: waits,
		},
	}, observeFirstBoot)
}

func TestConfigureNamesTheNodeThatRefuses(t *testing.T) {
	t.Parallel()
	runCases(t, map[string]testCase[[]string]{
		"Hardware": {
			reason: "The others get their configs, and the code says so.",
			args: scenario{layout: layout{controlPlanes: 1, blank: true}, arrange: func(c *cluster) task.Task {
				c.addRobotWith("w-robot", withUUID(poorUUID), `{apiVersion: v1alpha1, kind: VolumeConfig, name: STATE, `+nodeIDKey+`}`)
				return c.task(task.Configure)
			}},
			want:  result{Code: task.NodeRefused(1), Writes: []string{"cp1 ApplyConfiguration"}},
			after: []string{"cp1"},
		},
		"KubernetesTooNew": {
			reason: "Talos 1.12 does not run Kubernetes 1.36.",
			args: scenario{layout: layout{controlPlanes: 2, blank: true, talos: legacyTalos}, arrange: func(c *cluster) task.Task {
				c.wantConfig("cp2", "1.36.0")
				return c.task(task.Configure)
			}},
			want:  result{Code: task.NodeRefused(1), Writes: []string{"cp1 ApplyConfiguration", "cp2 ApplyConfiguration"}},
			after: []string{"cp1"},
			says:  "too new",
		},
	}, configured)
}

func TestEncryptionOfARunningNodeIsKept(t *testing.T) {
	t.Parallel()
	const encrypt = `{apiVersion: v1alpha1, kind: VolumeConfig, name: EPHEMERAL, ` + nodeIDKey + `}`
	encrypted := layout{controlPlanes: 1, patches: []string{encrypt}}
	plain := func(c *cluster, name string) { c.wantBytes(name, ours().render(name, oldKube)) }
	refused := result{Code: task.EncryptionChanged}
	// after says whether the volumes stay locked after a reboot.
	runCases(t, map[string]testCase[bool]{
		"TurnedOn":  {reason: "Talos would apply it live, and not boot again.", args: scenario{layout: single, arrange: update("cp1", patched(encrypt))}, want: refused},
		"TurnedOff": {reason: "Talos would apply it live, and not boot again.", args: scenario{layout: encrypted, arrange: update("cp1", plain)}, want: refused, says: "diskEncryption"},
		"TurnedOffByHand": {
			reason: "The volume counts, not the running config, so the repair goes through.",
			args:   scenario{layout: encrypted, arrange: update("cp1", byHand(oldKube, oldKube))},
			want:   result{Writes: []string{"cp1 ApplyConfiguration"}},
		},
		"TurnedOffBetweenTwoTries": {
			reason: "The node took the first try's config, and must not be recorded as unencrypted.",
			args: scenario{layout: encrypted, arrange: func(c *cluster) task.Task {
				plain(c, "cp1")
				c.get("cp1").Configured = false
				return c.task(task.Configure)
			}},
			want: refused,
		},
	}, func(c *cluster, _ task.Task) bool {
		c.PowerOn("cp1")
		return c.Node("cp1").Locked
	})
}

func TestUpdateCutsNoServerOff(t *testing.T) {
	t.Parallel()
	to := func(link string, patches ...string) scenario {
		return scenario{layout: single, impatient: true, arrange: update("w-robot", joinedRobot, patched(append(robotPatches("w-robot", link), patches...)...))}
	}
	runCases(t, map[string]testCase[firstBoot]{
		"SameLink":   {reason: "Other changes go through.", args: to("eth0", livePatch), want: result{Writes: []string{"321 ApplyConfiguration"}}},
		"NoSuchLink": {reason: "No later config could reach the server.", args: to("eno1"), want: result{Code: task.WrongLink}},
		"NoCable":    {reason: "No later config could reach the server.", args: to("eth1"), want: result{Code: task.WrongLink}},
	}, observeFirstBoot)
}
