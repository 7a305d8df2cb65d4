package property

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// TestAddonsReachTheirSpec mixes edits of charts, manifests and their Secrets with all other moves.
func TestAddonsReachTheirSpec(t *testing.T) {
	for seed := *first; seed < *first+(*sequences+1)/2; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			if broken, story := playAddons(seed, nil); broken != "" {
				t.Fatalf("%s\n\nafter: %s\n\nrepeat with -seed %d -sequences 1", broken, strings.Join(story, "\n"), seed)
			}
		})
	}
}

func TestAPruneDuringAPauseIsFound(t *testing.T) {
	t.Parallel()
	for seed := 1; seed <= 60; seed++ {
		if broken, _ := playAddons(seed, misread(false, "rollout", "paused")); strings.Contains(broken, "of the manifest") {
			t.Logf("found with the seed %d", seed)
			return
		}
	}
	t.Error("no sequence reports an object that is deleted during a pause")
}

// addonNames are the charts, then the manifests. The last of each reads the Secret of its name.
var addonNames = []string{"c1", "c2", "c3", "m1", "m2", "m3"}

// An addonSequence remembers the Secrets' values.
type addonSequence struct {
	*sequence

	secrets map[string]int
}

func playAddons(seed int, wrap func(*world.World, run) run) (broken string, story []string) {
	a := &addonSequence{secrets: map[string]int{}}
	moves := 0
	broken, story = play(seed, func(s *sequence) {
		a.sequence = s
		a.move()
		// This is play's last move, after which a person mends what is broken.
		if moves++; moves == movesPerSequence {
			a.putSecret("c3")
			a.putSecret("m3")
		}
	}, wrap)
	if broken != "" || !a.Condition("ClusterUpToDate").Ok {
		return broken, story
	}
	return a.difference(), a.story
}

func (a *addonSequence) move() {
	switch a.rng.IntN(10) {
	case 0, 1, 2, 3:
		a.try(a.editAddons)
	case 4:
		a.editAndRevert(a.editAddons)
	case 5:
		a.putSecret(pick(a.sequence, "c3", "m3"))
	case 6:
		name := pick(a.sequence, "c3", "m3")
		if a.note("the Secret %s is lost or spoiled", name); a.chance(50) {
			a.Vanish(a.secret(name, ""))
		} else {
			a.Put(a.secret(name, "["))
		}
	case 7:
		a.try(func() { a.change("rollout: {paused: %t}", a.chance(60)) })
	default:
		a.anyMove()
	}
	for range a.rng.IntN(12) {
		a.turn()
		a.Wait(time.Minute)
	}
}

func (a *addonSequence) secret(name, content string) object.Value {
	return world.Parse(a, fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: %s, namespace: %s}, stringData: {k: %q}}", name, a.Namespace(), content))[0]
}

func configMap(name string, value int) string {
	return fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: {value: '%d'}}", name, value)
}

func (a *addonSequence) putSecret(name string) {
	a.secrets[name] = a.rng.IntN(3)
	a.note("the Secret %s has %d", name, a.secrets[name])
	a.Put(a.secret(name, configMap(fmt.Sprint("secret-", a.secrets[name]), a.secrets[name])))
}

// editAddons writes both lists anew. Dependencies point backwards in a random order, and objects pass between the manifests.
func (a *addonSequence) editAddons() {
	var charts, manifests, earlier []string
	objects := a.rng.Perm(3)
	for _, i := range a.rng.Perm(len(addonNames)) {
		name := addonNames[i]
		fields := "enabled: false"
		if a.chance(70) {
			dependsOn := slices.DeleteFunc(slices.Clone(earlier), func(string) bool { return a.chance(60) })
			fields, earlier = "dependsOn: ["+strings.Join(dependsOn, ", ")+"], ", append(earlier, name)
			switch name {
			case "m1", "m2":
				fields += "inline: " + configMap(fmt.Sprint("object-", objects[i-3]), a.rng.IntN(2))
			case "m3":
				fields += "secretKeyRef: {name: m3, key: k}"
			case "c3":
				fields += "repository: 'https://charts.example.org', version: 1.0.0, valuesFrom: [{name: c3, key: k}]"
			default:
				fields += fmt.Sprintf("repository: 'https://charts.example.org', version: 1.0.%d, namespaceLabels: {%s}", a.rng.IntN(2), pick(a.sequence, "", "a: b", "c: d"))
			}
		}
		if entry := "{name: " + name + ", " + fields + "}"; i < 3 {
			charts = append(charts, entry)
		} else {
			manifests = append(manifests, entry)
		}
	}
	a.change("addons: {charts: [%s], manifests: [%s]}", strings.Join(charts, ", "), strings.Join(manifests, ", "))
}

// difference compares the workload cluster with the spec and the Secrets.
func (a *addonSequence) difference() string {
	want, got := map[string]string{}, map[string]string{}
	for _, entry := range slices.Concat(a.XR.List("spec", "addons", "charts"), a.XR.List("spec", "addons", "manifests")) {
		switch name := entry.Text("name"); {
		case entry.Get("enabled").Any() == false:
		case entry.Get("inline").Exists():
			want["ConfigMap default/"+entry.Get("inline").Name()] = entry.Text("inline", "data", "value")
		case entry.Get("secretKeyRef").Exists():
			want[fmt.Sprint("ConfigMap default/secret-", a.secrets["m3"])] = fmt.Sprint(a.secrets["m3"])
		case len(entry.List("valuesFrom")) > 0:
			want[name] = fmt.Sprintln(entry.Text("version"), a.secrets["c3"], entry.Map("namespaceLabels"))
		default:
			want[name] = fmt.Sprintln(entry.Text("version"), "", entry.Map("namespaceLabels"))
		}
	}
	for key, v := range a.Addons.Objects {
		if v.Text("kind") == "ConfigMap" {
			got[key] = v.Text("data", "value")
		}
	}
	for name, v := range a.Addons.Values {
		got[name] = fmt.Sprintln(v.Text("chartVersion"), v.Text("data", "value"), a.Addons.NamespaceLabels(name))
	}
	if !maps.Equal(want, got) {
		return fmt.Sprintf("the workload cluster has %v, and the spec asks for %v", got, want)
	}
	return ""
}
