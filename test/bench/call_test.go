// Package bench measures what a call costs. Each figure is a ratio within one run,
// and a benchmark fails if its figure is past the bound.
package bench

import (
	"runtime"
	"slices"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"github.com/functiontaloscluster/function-talos-cluster/internal/compose"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// served returns a whole call as the server makes it, from bytes to bytes, and the
// floor: the same without the function.
func served(b *testing.B, w *world.World) (call, floor func()) {
	b.Helper()
	wire, err := proto.Marshal(w.Request)
	if err != nil {
		b.Fatal(err)
	}
	around := func(run func(*fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse) func() {
		return func() {
			req := &fnv1.RunFunctionRequest{}
			if err := proto.Unmarshal(wire, req); err != nil {
				b.Fatal(err)
			}
			if _, err := proto.Marshal(run(req)); err != nil {
				b.Fatal(err)
			}
		}
	}
	return around(w.Run), around(func(*fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse { return w.Response })
}

// medians times functions in turn, so that other load on the machine falls on all alike.
func medians(b *testing.B, functions ...func()) []float64 {
	b.Helper()
	defer runtime.KeepAlive(make([]byte, compose.BallastBytes))
	samples := make([][]time.Duration, len(functions))
	for b.Loop() {
		for range 15 {
			for i, f := range functions {
				start := time.Now()
				f()
				samples[i] = append(samples[i], time.Since(start))
			}
		}
	}
	out := make([]float64, len(functions))
	for i, s := range samples {
		slices.Sort(s)
		out[i] = s[len(s)/2].Seconds() * 1000
	}
	b.ReportMetric(0, "ns/op")
	return out
}

func atMost(b *testing.B, figure, bound float64, unit string) {
	b.Helper()
	b.ReportMetric(figure, unit)
	if figure > bound {
		b.Errorf("%.2f %s is more than %g", figure, unit, bound)
	}
}

func BenchmarkSettled500(b *testing.B) {
	for _, cloud := range clouds {
		b.Run(cloud, func(b *testing.B) {
			call, floor := served(b, settled(b, cloud, 500))
			ms := medians(b, call, floor)
			b.ReportMetric(ms[0], "ms/call")
			atMost(b, ms[0]/ms[1], 3, "x-floor")
		})
	}
}

func BenchmarkSettled13(b *testing.B) {
	for _, cloud := range clouds {
		b.Run(cloud, func(b *testing.B) {
			call, floor := served(b, settled(b, cloud, 13))
			ms := medians(b, call, floor)
			b.ReportMetric(ms[0]/ms[1], "x-floor")
			atMost(b, ms[0], 10, "ms/call")
		})
	}
}

func allocations(f func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return float64(after.Mallocs - before.Mallocs)
}

func BenchmarkGrowthFrom50To500(b *testing.B) {
	for _, cloud := range clouds {
		b.Run(cloud, func(b *testing.B) {
			small, _ := served(b, settled(b, cloud, 50))
			large, _ := served(b, settled(b, cloud, 500))
			ms := medians(b, small, large)
			atMost(b, ms[1]/ms[0], 12, "x-time")
			atMost(b, allocations(large)/allocations(small), 12, "x-allocations")
		})
	}
}
