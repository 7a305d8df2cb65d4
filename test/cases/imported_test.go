package cases

import (
	"fmt"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func TestASecretsRefThatIsAddedLaterIsCompared(t *testing.T) {
	w := running(t)
	other := world.OtherBundle(t)
	warnings := func() string { return fmt.Sprint(w.Ready().Status().Warnings) }
	w.Edit("talos: {secretsRef: {name: keys}}")
	contains(t, "without the Secret", warnings(), "Secret keys", "is missing", "demo-pki")
	putSecret(t, w, "keys", "secrets.yaml", string(other))
	contains(t, "with other keys", warnings(), "Secret keys", "other keys", "demo-pki")
	putSecret(t, w, "keys", "secrets.yaml", string(world.Bundle))
	same(t, "with the cluster's keys", "[]", warnings())
	w.Vanish(world.Parse(t, "{apiVersion: v1, kind: Secret, metadata: {name: keys, namespace: team-a}}")[0])
	same(t, "once a Secret that matched is deleted", "[]", warnings())
}

func TestARunningClustersKeysFoundNoTwin(t *testing.T) {
	first := running(t)
	twin := world.Example(t, "claim").Edit("talos: {secretsRef: {name: keys}}")
	putSecret(t, twin, "keys", "secrets.yaml", string(world.Bundle))
	twin.Put(first.Object("pki"))
	refused(t, twin, "spec.talos.secretsRef", "team-a/demo has the same keys", "talosctl gen secrets")

	// Of a cluster that something else manages, only the age of its keys tells.
	twin.Vanish(first.Object("pki"))
	twin.Wait(30 * 24 * time.Hour).Reconcile()
	contains(t, "the warnings", fmt.Sprint(twin.Status().Warnings), "If a cluster that still runs has them")
	same(t, "the warnings once it runs", nil, twin.Ready().Status().Warnings)
}
