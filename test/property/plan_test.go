package property

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/forecast"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/plan"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// TestPlanNamesWhatHappens plans random edits, then makes them, and compares.
func TestPlanNamesWhatHappens(t *testing.T) {
	for seed := *first; seed < *first+*sequences; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			broken, story, checks := playPlans(seed, seed%3 == 0, nil)
			if broken != "" {
				t.Fatalf("%s\n\nafter: %s\n\nrepeat with -seed %d -sequences 1", broken, strings.Join(story, "\n"), seed)
			}
			t.Log(checks)
		})
	}
}

// TestWrongPlansAreFound spoils the plans of the same sequences.
func TestWrongPlansAreFound(t *testing.T) {
	without := func(wrong func(plan.Node) bool) func(*plan.Plan) {
		return func(p *plan.Plan) { p.Nodes = slices.DeleteFunc(p.Nodes, wrong) }
	}
	cases := map[string]struct {
		spoil func(*plan.Plan)
		want  string

		// first is the seed to begin with: the one that last found the fault.
		first int
	}{
		"CreationLeftOut": {spoil: without(func(n plan.Node) bool { return n.Action == plan.Create }), want: "about [Created]"},
		"RemovalLeftOut":  {spoil: without(func(n plan.Node) bool { return n.Action == plan.Remove }), want: "about [Removed]"},
		"UpdateLeftOut":   {spoil: without(func(n plan.Node) bool { return n.Action == plan.Update }), want: "about [Updated]"},
		"RebootLeftOut":   {spoil: without(func(n plan.Node) bool { return slices.Contains(n.RebootsFor, plan.ForRequest) }), want: "about [Rebooted]", first: 6},
		"ImageLeftOut":    {spoil: func(p *plan.Plan) { p.Images = nil }, want: "is built, and not planned", first: 7},
		"ResourceLeftOut": {spoil: func(p *plan.Plan) { p.Resources = nil }, want: "wrong about resources"},
		"RefusalLeftOut":  {spoil: func(p *plan.Plan) { p.Outcome = plan.Changed }, want: "the function refuses"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const seeds = 40
			for i := range seeds {
				seed := (max(tc.first, 1)-1+i)%seeds + 1
				if broken, _, _ := playPlans(seed, false, tc.spoil); strings.Contains(broken, tc.want) {
					t.Logf("found with the seed %d", seed)
					return
				}
			}
			t.Errorf("no sequence reports %q", tc.want)
		})
	}
}

// A review is a sequence in which each edit is planned, and then rolled out to its end.
type review struct {
	*sequence

	// spoil, if set, changes each plan before it is compared.
	spoil func(*plan.Plan)

	// checks counts the plans by how they were judged.
	checks map[string]int
}

func playPlans(seed int, autoscaled bool, spoil func(*plan.Plan)) (broken string, story []string, checks map[string]int) {
	s := &sequence{rng: rand.New(rand.NewPCG(uint64(seed), 3)), cloud: clouds[seed%len(clouds)], badDay: &badDay{}}
	defer func() {
		r := recover()
		if rule, ok := r.(brokenRule); ok {
			broken, story = string(rule), s.story
		} else if r != nil {
			panic(r)
		}
	}()
	s.note("%s", s.cloud.example)
	s.World = world.Running(s, s.cloud.example, "pools: ["+s.cloud.pool("a", 2)+s.cloud.extraPool+"]")
	r := review{sequence: s, spoil: spoil, checks: map[string]int{}}
	for range 6 {
		if autoscaled {
			r.autoscale()
		}
		r.move()
	}
	return "", nil, r.checks
}

// effects are what happens to the nodes. A node that comes or goes is in no other list.
type effects struct {
	// Created has each name with its pool and zone.
	Created, Removed, Updated, Rebooted []string

	// Pending are the nodes that are left waiting for a replacement.
	Pending []string
}

// A moment is what the world knows of a cluster at rest, and a plan does not.
type moment struct {
	xr, withStatus object.Value
	nodes          []v1alpha1.NodeStatus
	running        sets.Set[string]
	resources      map[string]string
	logged, builds int
	images         sets.Set[string]

	// skipsNumbers means that a pool has had a higher node number than it has now.
	skipsNumbers bool

	// otherDelivery names the pools on Hetzner Cloud with a node from before an edit of configDelivery, which their config depends on.
	otherDelivery sets.Set[string]
}

func (r review) now() moment {
	m := moment{xr: r.XR, withStatus: r.KubectlGet(), nodes: r.Status().Nodes, running: sets.New[string](), otherDelivery: sets.New[string](), logged: len(r.Talos.Log), builds: r.Images.Builds}
	m.resources, m.images = r.resources(), sets.New[string]()
	for _, image := range r.Images.Built {
		m.images.Insert(image.Key)
	}
	for _, n := range m.nodes {
		if r.Talos.Node(n.Name) != nil {
			m.running.Insert(n.Name)
		}
	}
	stored, err := record.DecodeCluster(r.Object("pki").Annotation(v1alpha1.AnnotationClusterRecord))
	if err != nil {
		r.Fatalf("%v", err)
	}
	for _, pool := range stored.Pools {
		_, hasLast := pool.Node(pool.Last)
		m.skipsNumbers = m.skipsNumbers || (pool.Last > 0 && !hasLast)
	}
	for _, pool := range r.XR.List("spec", "pools") {
		for _, name := range r.Nodes(pool.Text("name")) {
			server, _ := record.DecodeNode(r.Server(name).Annotation(v1alpha1.AnnotationNodeRecord))
			if r.Server(name).Exists() && r.cloud.site == "eu" && (server.Shape.Delivery == v1alpha1.UserData) != (pool.Text("configDelivery") == v1alpha1.UserData) {
				m.otherDelivery.Insert(pool.Text("name"))
			}
		}
	}
	return m
}

// autoscale lets the autoscaler have its way between two edits.
func (r review) autoscale() {
	if r.scaling == nil {
		r.startAutoscaler()
		r.rollOut()
	}
	for range 2 {
		r.scale()
		r.Settle().Wait(5 * time.Minute)
		r.rollOut()
	}
}

func (r review) edit() {
	if r.scaling != nil && r.chance(30) {
		r.changeBounds()
		return
	}
	switch r.rng.IntN(14) {
	case 0:
		r.maintain()
	case 1:
		r.change("rollout: {reboot: [{pool: %s, id: %d}]}", pick(r.sequence, "a", "control-plane"), r.nextID())
	case 2:
		pick(r.sequence, r.revoke, r.slip)()
	case 3:
		r.editPool()
		r.change("rollout: {paused: true}")
	case 4:
		r.change("controlPlane: {machineType: %s, rollout: {replacePolicy: %s}}", pick(r.sequence, r.controlPlaneTypes()...), pick(r.sequence, "Auto", "Manual"))
	case 5:
		pick(r.sequence, r.editSchematic, r.buildImages)()
	default:
		r.sequence.edit()
	}
}

// controlPlaneTypes are those of the cloud that has the control planes.
func (r review) controlPlaneTypes() []string {
	if r.cloud.example == "multi-cloud" {
		return clouds[0].types
	}
	return r.cloud.types
}

func (r review) move() {
	before := r.now()
	if r.XR.Bool("spec", "rollout", "paused") && r.chance(50) {
		r.change("rollout: {paused: false}")
	} else {
		for range pick(r.sequence, 1, 1, 2, 3) {
			r.edit()
		}
	}
	// A plan takes it that every step succeeds.
	if data, _ := json.Marshal(r.XR.Map("spec")); strings.Contains(string(data), world.Poison) {
		r.note("taken back")
		r.XR = before.xr
		return
	}
	plans := map[string]plan.Plan{"the status": r.plan(before.withStatus)}
	if r.followsFromSpec(before) {
		plans["the old spec"] = r.plan(before.xr)
	}

	r.Reconcile()
	refusal := r.Refusal()
	for from, p := range plans {
		if (p.Outcome == plan.Refused) != (refusal != "") {
			r.Fatalf("the function refuses with %q, and the plan from %s is:\n%s", refusal, from, p.Text())
		}
	}
	if refusal != "" {
		r.note("refused, and taken back")
		r.checks["refused"]++
		r.XR = before.xr
		r.rollOut()
		return
	}
	reverted := r.revertedNodes(before)
	r.rollOut()
	happened := r.since(before)
	for _, from := range slices.Sorted(maps.Keys(plans)) {
		r.compare(from, plans[from], before, happened, reverted)
		r.compareImages(plans[from], before)
		if !before.skipsNumbers && len(reverted) == 0 && !before.xr.Bool("spec", "rollout", "paused") && !r.XR.Bool("spec", "rollout", "paused") {
			r.compareResources(plans[from], before)
		}
	}
}

// resources has the kind of each managed resource and Usage, by composition name.
func (r review) resources() map[string]string {
	kinds := map[string]string{}
	for name, v := range r.Objects("") {
		if v.Get("spec", "forProvider").Exists() || (v.Text("kind") == "Usage" && !isOfRotatedKeys(name)) {
			kinds[name] = v.Text("kind")
		}
	}
	return kinds
}

func isForAutoscaler(res plan.Resource) bool {
	return res.Kind == v1alpha1.KindMachineSet || strings.HasPrefix(res.Name, "autoscaler")
}

// isOfRotatedKeys is true of the Usages that protect the Secrets of rotations. No spec or status tells how many of those there are.
func isOfRotatedKeys(name string) bool { return strings.HasPrefix(name, "protect-pki-") }

// compareResources counts those that come and go by kind, because some names have a digest of the cluster's keys.
func (r review) compareResources(p plan.Plan, before moment) {
	happened, planned, after := map[string]int{}, map[string]int{}, r.resources()
	for name, kind := range after {
		if before.resources[name] == "" {
			happened["create "+kind]++
		}
	}
	for name, kind := range before.resources {
		if after[name] == "" {
			happened["remove "+kind]++
		}
	}
	for _, res := range p.Resources {
		if res.Action != plan.Update && !res.InWorkload && res.Kind != "Secret" && res.Kind != "ProviderConfig" && !isForAutoscaler(res) && !isOfRotatedKeys(res.Name) {
			planned[string(res.Action)+" "+res.Kind]++
		}
	}
	for _, release := range p.Releases {
		if release.Action == plan.Create || release.Action == plan.Remove {
			planned[string(release.Action)+" Release"]++
		}
	}
	if diff := cmp.Diff(happened, planned); diff != "" {
		r.Fatalf("the plan is wrong about resources (-happened, +planned):\n%s\n%s", diff, p.Text())
	}
}

// compareImages allows for an image that is planned, and that the cloud still has from an earlier edit.
func (r review) compareImages(p plan.Plan, before moment) {
	planned, exist := sets.New[string](), sets.New[string]()
	for _, image := range p.Images {
		planned.Insert(image.Key)
	}
	for i, image := range r.Images.Built {
		// While time jumps to a window, nobody renews the lease of an image, which is then built again.
		isNew := i >= len(r.Images.Built)-(r.Images.Builds-before.builds) && !before.images.Has(image.Key)
		if exist.Insert(image.Key); isNew && !planned.Has(image.Key) {
			r.Fatalf("the image %s is built, and not planned:\n%s", image.Key, p.Text())
		}
	}
	if missing := planned.Difference(exist); len(missing) > 0 {
		r.Fatalf("the images %v are planned, and not built:\n%s", sets.List(missing), p.Text())
	}
	if len(planned) > 0 {
		r.checks["with images"]++
	}
}

func (r review) plan(old object.Value) plan.Plan {
	p, err := plan.Make(r.Composer, forecast.Documents{XR: old, Input: r.Input}, forecast.Documents{XR: r.XR, Input: r.Input})
	if err != nil {
		r.Fatalf("cannot plan: %v", err)
	}
	if r.spoil != nil {
		r.spoil(&p)
	}
	return p
}

// rollOut gives the providers, and the windows, their time.
func (r review) rollOut() {
	for range 4 {
		r.Settle()
		next, err := time.Parse(time.RFC3339, r.Status().NextWindow)
		switch {
		case r.Condition("ClusterUpToDate").Ok && r.Condition("InfrastructureReady").Ok:
			return
		case err == nil && !r.Status().WindowOpen:
			r.Now = next
		case r.XR.Bool("spec", "addons", "cloudController", "enabled"):
			// A Robot server waits until the controller has forgotten its old name.
			r.Wait(time.Hour)
		default:
			r.Wait(time.Minute)
		}
		r.Poll()
	}
	r.Settle()
}

// followsFromSpec reports whether a cluster that was created with the old spec would have the same nodes.
func (r review) followsFromSpec(m moment) bool {
	if m.skipsNumbers || len(m.otherDelivery) > 0 || m.xr.Bool("spec", "rollout", "paused") {
		return false
	}
	fresh := world.Example(r, r.cloud.example)
	fresh.XR = m.xr
	fresh.Reconcile()
	return slices.EqualFunc(m.nodes, fresh.Status().Nodes, func(a, b v1alpha1.NodeStatus) bool { return a.Name == b.Name && a.Zone == b.Zone && a.Pending == "" })
}

func describeCreated(name, pool, zone string) string { return pool + " " + zone + " " + name }

func (r review) since(before moment) effects {
	var e effects
	after := r.now()
	stay := before.running.Intersection(after.running)
	ran := func(kind string) []string {
		names := sets.New[string]()
		for _, line := range r.Talos.Log[before.logged:] {
			if fields := strings.Fields(line); fields[0] == kind {
				names.Insert(fields[1])
			}
		}
		return sets.List(names.Intersection(stay))
	}
	e.Updated, e.Rebooted = ran("update"), ran("reboot")
	for _, n := range before.nodes {
		if !slices.ContainsFunc(after.nodes, func(other v1alpha1.NodeStatus) bool { return other.Name == n.Name }) {
			e.Removed = append(e.Removed, n.Name)
		}
	}
	for _, n := range after.nodes {
		if after.running.Has(n.Name) && !before.running.Has(n.Name) {
			e.Created = append(e.Created, describeCreated(n.Name, n.Pool, n.Zone))
		}
		if strings.HasPrefix(n.Pending, "replace (") && !r.XR.Bool("spec", "rollout", "paused") {
			e.Pending = append(e.Pending, n.Name)
		}
	}
	return e
}

// planned leaves out what waits for the end of a pause.
func (r review) planned(p plan.Plan) effects {
	var e effects
	for _, n := range p.Nodes {
		switch {
		case n.Paused:
			continue
		case n.Action == plan.Create:
			e.Created = append(e.Created, describeCreated(n.Name, n.Pool, n.Zone))
		case n.Action == plan.Remove, n.Action == plan.Replace:
			e.Removed = append(e.Removed, n.Name)
		}
		if n.Updated {
			e.Updated = append(e.Updated, n.Name)
		}
		// The world has no other reboots than those of the reboot step.
		if slices.Contains(n.RebootsFor, plan.ForRequest) || slices.Contains(n.RebootsFor, plan.ForRotation) {
			e.Rebooted = append(e.Rebooted, n.Name)
		}
	}
	for _, n := range p.Pending {
		if !r.XR.Bool("spec", "rollout", "paused") {
			e.Pending = append(e.Pending, n.Node)
		}
	}
	return e
}

// revertedNodes are those for which the edit itself has ended something that was pending, because it goes back to what they have.
func (r review) revertedNodes(before moment) []v1alpha1.NodeStatus {
	pending := map[string]string{}
	for _, n := range r.Status().Nodes {
		pending[n.Name] = n.Pending
	}
	return slices.DeleteFunc(slices.Clone(before.nodes), func(n v1alpha1.NodeStatus) bool {
		words := strings.FieldsFunc(n.Pending, func(c rune) bool { return strings.ContainsRune(" ,;()", c) })
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(pending[n.Name], word) })
	})
}

// compare demands the same effects. It makes two exceptions, each only where the world has something that no status shows.
func (r review) compare(from string, p plan.Plan, before moment, happened effects, reverted []v1alpha1.NodeStatus) {
	planned, judged := r.planned(p), "exact"
	differences := func() string {
		return cmp.Diff(happened, planned, cmpopts.EquateEmpty(), cmpopts.SortSlices(strings.Compare))
	}
	except := func(what string, applies bool, without func(effects) effects) {
		if applies && differences() != "" {
			judged, happened, planned = "exact but for "+what, without(happened), without(planned)
		}
	}
	except("reverted nodes", len(reverted) > 0 && hasUnknown(p, plan.NodesBehind), func(e effects) effects { return e.without(reverted) })
	except("an earlier configDelivery", len(before.otherDelivery) > 0, func(e effects) effects {
		e.Updated = slices.DeleteFunc(slices.Clone(e.Updated), func(name string) bool {
			return slices.ContainsFunc(before.nodes, func(n v1alpha1.NodeStatus) bool { return n.Name == name && before.otherDelivery.Has(n.Pool) })
		})
		return e
	})
	if diff := differences(); diff != "" {
		r.Fatalf("the plan from %s is wrong about %s (-happened, +planned):\n%s\n%s%s", from, wrongFields(happened, planned), diff, p.Text(), r.Summary())
	}
	r.checks[from+": "+judged]++
}

func wrongFields(a, b effects) []string {
	var names []string
	for name, lists := range map[string][2][]string{
		"Created": {a.Created, b.Created}, "Removed": {a.Removed, b.Removed}, "Updated": {a.Updated, b.Updated}, "Rebooted": {a.Rebooted, b.Rebooted}, "Pending": {a.Pending, b.Pending},
	} {
		if !slices.Equal(slices.Sorted(slices.Values(lists[0])), slices.Sorted(slices.Values(lists[1]))) {
			names = append(names, name)
		}
	}
	return names
}

func hasUnknown(p plan.Plan, kind plan.NoticeKind) bool {
	return slices.ContainsFunc(p.Unknowns, func(n plan.Notice) bool { return n.Kind == kind })
}

// without leaves some nodes out, and the new nodes of their pools.
func (e effects) without(nodes []v1alpha1.NodeStatus) effects {
	for _, list := range []*[]string{&e.Created, &e.Removed, &e.Updated, &e.Pending} {
		*list = slices.DeleteFunc(slices.Clone(*list), func(item string) bool {
			return slices.ContainsFunc(nodes, func(n v1alpha1.NodeStatus) bool { return item == n.Name || strings.HasPrefix(item, n.Pool+" ") })
		})
	}
	return e
}
