package main

import (
	"slices"
	"strings"
	"testing"
)

func TestCommandsTakeTheEnvironment(t *testing.T) {
	const claim, composition, teams = "example/claim.yaml", "example/teams/composition.yaml", "example/teams/environments.yaml"
	dir := t.TempDir()
	edited := func(name string, pairs ...string) string {
		return write(t, dir, name, []byte(strings.NewReplacer(pairs...).Replace(read(t, teams))))
	}
	render := func(file string) []string {
		return []string{"render", claim, "--input", composition, "--environment", file}
	}
	plan := func(file string) []string {
		return []string{"plan", claim, "--from", claim, "--input", composition, "--from-environment", teams, "--environment", file}
	}
	const office = "api: {allowedCIDRs: [198.51.100.16/28]}"
	_, teamB, _ := strings.Cut(read(t, teams), "---\n")
	oldKubernetes := write(t, dir, "old.yaml", []byte(read(t, claim)+"  kubernetes: {version: v1.32.5}\n"))
	cases := map[string]struct {
		args []string
		code int
		want string
	}{
		"OfItsNamespace":  {render(teams), 0, "name: project-b"},
		"OneWithoutLabel": {render(write(t, dir, "one.yaml", []byte(strings.Replace(teamB, "labels:", "annotations:", 1)))), 0, "name: project-b"},
		"OnlyOtherTeams":  {render(edited("others.yaml", "namespace: team-b", "namespace: team-c")), 1, "environment.talosCluster: Required"},
		"Two":             {render(edited("two.yaml", "namespace: team-a", "namespace: team-b")), 1, "keep the one"},
		"OtherKind":       {render(claim), 1, "no EnvironmentConfig"},
		"Forgotten":       {[]string{"render", claim, "--input", composition}, 1, "--environment"},
		"OfNoUse":         {[]string{"render", claim, "--input", "example/input.yaml", "--environment", teams}, 1, "environmentKey"},

		"Edit":        {plan(edited("edit.yaml", "100.16/28", "100.32/28")), 0, "198.51.100.32/28"},
		"Deleted":     {plan(write(t, dir, "empty.yaml", nil)), 1, "environment.talosCluster: Required"},
		"LostField":   {plan(edited("lost.yaml", office, "")), 1, "removedFields"},
		"Removed":     {plan(edited("removed.yaml", office, "removedFields: [api]")), 0, "198.51.100.16/28"},
		"Pause":       {plan(edited("paused.yaml", office, office+"\n    rollout: {paused: true}")), 0, "paused"},
		"WithoutFrom": {[]string{"plan", claim, "--input", composition, "--from-environment", teams}, 1, "without --from"},

		"NewOnAnOldVersion":  {[]string{"plan", oldKubernetes, "--input", composition, "--environment", teams}, 1, "kubernetesVersions"},
		"KeepsItsOldVersion": {[]string{"plan", oldKubernetes, "--from", oldKubernetes, "--input", composition, "--environment", teams}, 0, "kubernetesVersions"},
		"MovesOutOfBounds": {
			slices.Replace(plan(teams), 1, 2, write(t, dir, "older.yaml", []byte(read(t, claim)+"  talos: {version: v1.13.3}\n"))), 1, "talosVersions",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if got := run(t, tc.args...); got.code != tc.code || !strings.Contains(got.stdout+got.stderr, tc.want) {
				t.Errorf("want exit code %d and %q, got %d:\n%.2000s\n%s", tc.code, tc.want, got.code, got.stdout, got.stderr)
			}
		})
	}
}
