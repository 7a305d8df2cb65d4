//go:build bench

// Package bench measures what a call costs. Each figure is a ratio within one run,
// and a benchmark fails if its figure is past the bound.
package bench

import (
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"github.com/functiontaloscluster/function-talos-cluster/internal/server"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// served returns a whole call as the server makes it, from bytes to bytes, and the
// floor: the same without the function.
func served(b *testing.B, c cluster) (call, floor func()) {
	b.Helper()
	wire, composer := c.settledRequest(b), world.Composer()
	around := func(run func(*fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse) func() {
		return func() {
			if _, err := proto.Marshal(run(decode(b, wire))); err != nil {
				b.Fatal(err)
			}
		}
	}
	rsp := composer.Run(decode(b, wire))
	if rsp.GetDesired().GetComposite().GetReady() != fnv1.Ready_READY_TRUE {
		b.Fatalf("the cluster is not ready: %v %v", rsp.GetResults(), rsp.GetConditions())
	}
	return around(composer.Run), around(func(*fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse { return rsp })
}

func decode(b *testing.B, wire []byte) *fnv1.RunFunctionRequest {
	req := &fnv1.RunFunctionRequest{}
	if err := proto.Unmarshal(wire, req); err != nil {
		b.Fatal(err)
	}
	return req
}

// A timing is what one run of a function takes, in milliseconds.
type timing struct {
	// mean and median are by the clock. The median jumps from run to run, because a call is much slower if a garbage collection falls into it.
	mean, median float64

	// cpu is the mean CPU time of this process. It includes the garbage collector's, and depends less on other load.
	cpu float64
}

// samplesPerRun keeps a figure from depending on which few calls a garbage collection falls into.
const samplesPerRun = 101

// timeInTurn runs functions in turn, so that other load on the machine falls on all alike.
func timeInTurn(b *testing.B, functions ...func()) []timing {
	b.Helper()
	return timeInTurns(b, samplesPerRun, functions...)
}

// timeInTurns is timeInTurn with another number of samples, for functions that take long.
func timeInTurns(b *testing.B, turns int, functions ...func()) []timing {
	b.Helper()
	samples, cpu := make([][]time.Duration, len(functions)), make([]time.Duration, len(functions))
	// The collector is set up as in the served process, and then put back for the simulated worlds, which are far larger.
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	percent := debug.SetGCPercent(100)
	debug.SetGCPercent(percent)
	defer debug.SetGCPercent(percent)
	server.TuneCollector(os.Getenv)
	runtime.GC()
	for b.Loop() {
		for range turns {
			for i, f := range functions {
				cpuBefore, start := cpuTime(b), time.Now()
				f()
				samples[i] = append(samples[i], time.Since(start))
				cpu[i] += cpuTime(b) - cpuBefore
			}
		}
	}
	out := make([]timing, len(functions))
	for i, s := range samples {
		slices.Sort(s)
		var total time.Duration
		for _, sample := range s {
			total += sample
		}
		perRun := func(d time.Duration) float64 { return d.Seconds() * 1000 / float64(len(s)) }
		out[i] = timing{mean: perRun(total), median: s[len(s)/2].Seconds() * 1000, cpu: perRun(cpu[i])}
	}
	b.ReportMetric(0, "ns/op")
	return out
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func atMost(b *testing.B, figure, bound float64, unit string) {
	b.Helper()
	b.ReportMetric(figure, unit)
	if figure > bound {
		b.Errorf("%.2f %s is more than %g", figure, unit, bound)
	}
}

// againstFloor fails unless a settled call takes at most bound times the floor.
func againstFloor(b *testing.B, c cluster, bound float64) {
	b.Helper()
	call, floor := served(b, c)
	t := timeInTurn(b, call, floor)
	b.ReportMetric(t[0].mean, "ms/call")
	b.ReportMetric(t[0].median/t[1].median, "x-floor-median")
	b.ReportMetric(t[0].cpu/t[1].cpu, "x-floor-cpu")
	atMost(b, t[0].mean/t[1].mean, bound, "x-floor")
}

func eachCloud(b *testing.B, benchmark func(b *testing.B, cloud string)) {
	b.Helper()
	for _, cloud := range clouds {
		b.Run(cloud, func(b *testing.B) { benchmark(b, cloud) })
	}
}

func BenchmarkSettled13(b *testing.B) {
	eachCloud(b, func(b *testing.B, cloud string) { againstFloor(b, cloudCluster(cloud, 13, 1), 2.5) })
}

// each500 has 500 nodes at each cloud: in pools of a fixed size, and in autoscaled ones.
func each500(b *testing.B, benchmark func(b *testing.B, c cluster)) {
	b.Helper()
	for _, cloud := range clouds {
		b.Run(cloud, func(b *testing.B) { benchmark(b, cloudCluster(cloud, 500, 1)) })
		b.Run(cloud+"-autoscaled", func(b *testing.B) { benchmark(b, cloudCluster(cloud, 500, 1).withAutoscaling()) })
	}
}

func BenchmarkSettled500(b *testing.B) {
	each500(b, func(b *testing.B, c cluster) { againstFloor(b, c, 2) })
}

func BenchmarkSettled190Robot(b *testing.B) { againstFloor(b, robotCluster(190), 2) }

// Each pool has two nodes. Where it has two zones, no two nodes share a config.
func BenchmarkSettled64Pools(b *testing.B) {
	eachCloud(b, func(b *testing.B, cloud string) { againstFloor(b, cloudCluster(cloud, 3+2*64, 64), 2) })
}

func BenchmarkSettled50Patches(b *testing.B) {
	eachCloud(b, func(b *testing.B, cloud string) { againstFloor(b, cloudCluster(cloud, 100, 1).withPatches(50), 2) })
}

func allocations(f func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return float64(after.Mallocs - before.Mallocs)
}

func BenchmarkGrowthFrom50To500(b *testing.B) {
	eachCloud(b, func(b *testing.B, cloud string) {
		small, _ := served(b, cloudCluster(cloud, 50, 1))
		large, _ := served(b, cloudCluster(cloud, 500, 1))
		t := timeInTurn(b, small, large)
		atMost(b, t[1].median/t[0].median, 12, "x-time")
		atMost(b, allocations(large)/allocations(small), 12, "x-allocations")
	})
}
