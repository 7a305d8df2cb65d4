package prerequisite

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
)

// StartupTime is how long a provider may take to set the first condition on any of a cluster's resources.
const StartupTime = 2 * time.Minute

// A Cause is why a provider cannot work.
type Cause int

// The causes, in the order in which they are reported.
const (
	KindMissing Cause = iota
	ConfigMissing
	SecretMissing
	KeyUnusable
	NotRunning

	// AutoscalingMissing is about our own kinds, and has no Provider.
	AutoscalingMissing
)

// A Problem is one thing that keeps a provider from working.
type Problem struct {
	Cause    Cause
	Provider *Provider

	// Kind is set for KindMissing and AutoscalingMissing.
	Kind provider.Kind

	// Config is set for ConfigMissing, SecretMissing and KeyUnusable, and Secret for the last two.
	Config ConfigRef
	Secret SecretRef
}

// A ConfigRef names a ProviderConfig, or a ClusterProviderConfig, which has no namespace.
type ConfigRef struct{ Kind, Namespace, Name string }

// A SecretRef names the key with a provider's credentials.
type SecretRef struct{ Namespace, Name, Key string }

// Problems are those of one cluster.
type Problems []Problem

// MissingKinds gives the provider of each kind that the API server lacks.
func (problems Problems) MissingKinds() map[provider.Kind]string {
	kinds := map[provider.Kind]string{}
	for _, p := range problems {
		switch p.Cause {
		case KindMissing:
			kinds[p.Kind] = p.Provider.Package()
		case AutoscalingMissing:
			kinds[p.Kind] = "its definition"
		default:
		}
	}
	return kinds
}

// Check finds the problems. It looks nothing up for a cluster whose resources all exist and are
// reconciled, so that costs no second call. It never reads a provider's credentials.
func Check(g resource.Graph, obs observed.Snapshot, lookups *observed.Lookups) Problems {
	if !lookups.CanAskForKinds() {
		return nil
	}
	var problems Problems
	for _, u := range usesOf(g, obs) {
		problems = append(problems, u.missingKinds(obs, lookups)...)
		problems = append(problems, u.configProblems(obs, lookups)...)
		if u.isIgnored(obs.Now) && lookups.SeesAPIServer() {
			problems = append(problems, Problem{Cause: NotRunning, Provider: u.provider})
		}
	}
	problems = append(problems, checkAutoscaling(g, obs, lookups)...)
	slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Compare(a.Cause, b.Cause) })
	return problems
}

// A use is what a cluster has and wants of one provider.
type use struct {
	provider *Provider

	// first is the kind of the first declared resource. existing and due have those of the
	// resources that are observed, and of those that this call would create.
	first         provider.Kind
	existing, due []provider.Kind

	managed []object.Value
}

func usesOf(g resource.Graph, obs observed.Snapshot) []*use {
	var uses []*use
	useOf := func(kind provider.Kind) *use {
		p := ProviderOf(kind)
		if p == nil {
			return nil
		}
		if i := slices.IndexFunc(uses, func(u *use) bool { return u.provider == p }); i >= 0 {
			return uses[i]
		}
		uses = append(uses, &use{provider: p, first: kind})
		return uses[len(uses)-1]
	}
	for _, kind := range obs.MissingServerKinds {
		useOf(kind)
	}
	for _, r := range g.Resources() {
		kind, v := r.Kind(), obs.Objects[r.Name]
		switch u := useOf(kind); {
		case u == nil:
		case v.Exists():
			u.existing = appendNew(u.existing, kind)
			if provider.IsManaged(v) {
				u.managed = append(u.managed, v)
			}
		case g.WaitingFor(r) == "":
			u.due = appendNew(u.due, kind)
		}
	}
	return uses
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// missingKinds asks for each kind just before its first object is created, because each can be inactive by itself.
// While the cluster has nothing of a provider it asks for one kind, so that a provider for addons is missed at the start.
func (u *use) missingKinds(obs observed.Snapshot, lookups *observed.Lookups) Problems {
	kinds := u.due
	if len(u.existing) == 0 {
		kinds = appendNew(kinds, u.first)
	}
	var problems Problems
	for _, kind := range kinds {
		if slices.Contains(obs.MissingServerKinds, kind) || (!slices.Contains(u.existing, kind) && lookups.LacksKind(kind)) {
			problems = append(problems, Problem{Cause: KindMissing, Provider: u.provider, Kind: kind})
		}
	}
	return problems
}

// What a provider writes to the condition Synced when it cannot connect. crossplane-runtime's ExtractSecret
// takes a missing key for an empty one, on which the provider's JSON parser or Google's client then fails.
var (
	saysConfigUnreadable = regexp.MustCompile(`cannot get referenced (Cluster)?ProviderConfig|ProviderConfig\S* "[^"]*" not found`)
	saysSecretMissing    = regexp.MustCompile(`cannot get credentials secret: .*not found`)
	saysKeyUnusable      = regexp.MustCompile(`credentials as JSON|default credentials`)
)

// A configUse is what the resources with one ProviderConfig show of it.
type configUse struct {
	ref ConfigRef

	reconciled, unreadable, secretMissing, keyUnusable bool
}

func (u *use) configUses(namespace string) []configUse {
	var uses []configUse
	for _, mr := range u.managed {
		ref := ConfigRef{Kind: mr.Text("spec", "providerConfigRef", "kind"), Name: mr.Text("spec", "providerConfigRef", "name")}
		if ref.Kind == "ProviderConfig" {
			ref.Namespace = namespace
		}
		i := slices.IndexFunc(uses, func(c configUse) bool { return c.ref == ref })
		if i < 0 {
			i, uses = len(uses), append(uses, configUse{ref: ref})
		}
		c, synced := &uses[i], mr.Condition(provider.ConditionSynced)
		c.reconciled = c.reconciled || isReconciled(mr)
		if message := synced.Text("message"); synced.Text("status") == "False" {
			c.unreadable = c.unreadable || saysConfigUnreadable.MatchString(message)
			c.secretMissing = c.secretMissing || saysSecretMissing.MatchString(message)
			c.keyUnusable = c.keyUnusable || saysKeyUnusable.MatchString(message)
		}
	}
	return uses
}

// configProblems reads a ProviderConfig only until it has worked, and when it stops working. Whether
// its Secret will do is left to the provider, so that the credentials never reach the function.
func (u *use) configProblems(obs observed.Snapshot, lookups *observed.Lookups) Problems {
	if u.provider.ConfigAPIVersion == "" {
		return nil
	}
	var problems Problems
	for _, c := range u.configUses(obs.Owner.Namespace) {
		if c.reconciled && !c.unreadable && !c.secretMissing && !c.keyUnusable {
			continue
		}
		kind := provider.Kind{APIVersion: u.provider.ConfigAPIVersion, Kind: c.ref.Kind}
		config, known := lookups.ProviderConfig(kind, c.ref.Namespace, c.ref.Name)
		problem := Problem{Provider: u.provider, Config: c.ref, Secret: secretOf(config)}
		switch {
		case lookups.LacksKind(kind):
			problem = Problem{Cause: KindMissing, Provider: u.provider, Kind: kind}
		case !known:
			continue
		case !config.Exists():
			problem.Cause = ConfigMissing
		case problem.Secret.Name != "" && c.secretMissing:
			problem.Cause = SecretMissing
		case problem.Secret.Name != "" && c.keyUnusable:
			problem.Cause = KeyUnusable
		default:
			continue
		}
		problems = append(problems, problem)
	}
	return problems
}

// secretOf is the zero value if the credentials come from elsewhere.
func secretOf(config object.Value) SecretRef {
	credentials := config.Get("spec", "credentials")
	if credentials.Text("source") != "Secret" {
		return SecretRef{}
	}
	// A ProviderConfig's Secret is in its own namespace, whichever it names.
	ref := credentials.Get("secretRef")
	return SecretRef{Namespace: cmp.Or(config.Text("metadata", "namespace"), ref.Text("namespace")), Name: ref.Text("name"), Key: ref.Text("key")}
}

// isIgnored reports whether the provider has had time, and has reconciled none of the cluster's resources.
func (u *use) isIgnored(now time.Time) bool {
	isOld := func(mr object.Value) bool {
		created, err := time.Parse(time.RFC3339, mr.Text("metadata", "creationTimestamp"))
		return err == nil && record.Elapsed(created, now, StartupTime)
	}
	return !slices.ContainsFunc(u.managed, isReconciled) && slices.ContainsFunc(u.managed, isOld)
}

func isReconciled(mr object.Value) bool { return mr.First("status", "conditions").Exists() }
