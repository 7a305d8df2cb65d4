//go:build e2e

// Package scale runs large and many clusters under a real Crossplane. It takes too
// long for CI, and runs only with -scale.
package scale

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
)

var enabled = flag.Bool("scale", false, "run the tests of scale")

func TestMain(m *testing.M) {
	if flag.Parse(); *enabled {
		harness.Main(m)
		return
	}
	// Every test skips, so nothing needs to be built.
	m.Run()
}

func start(t *testing.T) *harness.World {
	t.Helper()
	if !*enabled {
		t.Skip("run with -scale")
	}
	return harness.Start(t, harness.EveryApply)
}

// awaitReady is patient for as long as nodes keep joining.
func awaitReady(t *testing.T, c *harness.Cluster, nodes int) {
	t.Helper()
	began, all := time.Now(), fmt.Sprintf("%d/%d", nodes, nodes)
	for last := ""; last != all; {
		harness.Await(t, "more nodes of "+c.Namespace+" than "+last, func() bool {
			time.Sleep(time.Second)
			return c.Status().ReadyNodes != last
		})
		last = c.Status().ReadyNodes
		t.Logf("%s: %s after %s", c.Namespace, last, time.Since(began).Round(time.Second))
	}
	c.AwaitSettled(t)
}

// quiet spans at least one reconcile of a settled cluster, which comes every minute.
func quiet(t *testing.T, c *harness.Cluster) {
	t.Helper()
	for _, write := range c.WritesDuring(90 * time.Second) {
		t.Errorf("a settled cluster must cause no writes, got %s\n%s", write, write.Diff())
	}
}

func TestOneClusterOf500(t *testing.T) {
	w := start(t)
	w.SetInput(t, "TalosCluster", "{managementCIDRs: ["+harness.ManagementIP.String()+"/32], steps: {checkInterval: 12h}}")
	c := w.Create(t, "large", harness.Example(t, "gcp.yaml",
		"spec: {pools: [{name: general, count: 497, machineType: e2-standard-4, zones: [europe-west1-b, europe-west1-c], publicIP: {ipv4: false, ipv6: false}}]}"))
	awaitReady(t, c, 500)
	quiet(t, c)
}

func TestTwentyClustersAtOnce(t *testing.T) {
	w := start(t)
	examples := []string{"hcloud.yaml", "scaleway.yaml", "gcp.yaml"}
	var clusters []*harness.Cluster
	// Their workload API servers take a while to start, and none of them is to get ahead.
	w.Crossplane.Kill()
	for i := range 20 {
		xr := harness.Example(t, examples[i%len(examples)], "spec: {controlPlane: {count: 1}}")
		clusters = append(clusters, w.Create(t, fmt.Sprint("small-", i), xr))
	}
	w.Crossplane.Start(t)
	began := time.Now()
	for _, c := range clusters {
		c.AwaitSettled(t)
	}
	t.Logf("all are ready after %s", time.Since(began).Round(time.Second))
	done := make(chan bool)
	for _, c := range clusters {
		go func() {
			quiet(t, c)
			done <- true
		}()
	}
	for range clusters {
		<-done
	}
}
