package archive_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"runtime"
	"sync"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/test/s3"
)

// A heapWatch takes the live heap each time that some more bytes have passed.
type heapWatch struct {
	mu      sync.Mutex
	pending int
	peak    uint64
}

func (w *heapWatch) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.pending += len(p); w.pending >= 4<<20 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		w.pending, w.peak = 0, max(w.peak, stats.HeapAlloc)
	}
	return len(p), nil
}

func (w *heapWatch) take() uint64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	peak := w.peak
	w.peak = 0
	return peak
}

type watchedConn struct {
	net.Conn
	watch *heapWatch
}

func (c watchedConn) Read(p []byte) (int, error) { return io.TeeReader(c.Conn, c.watch).Read(p) }

// peakHeap returns the most that is live while a backup is written, and while it is fetched and read.
func peakHeap(r *rig, size int64) (writing, fetching uint64) {
	watch := &heapWatch{}
	r.dial = func(ctx context.Context, network, addr string) (net.Conn, error) {
		conn, err := dialLoopback(ctx, network, addr)
		return watchedConn{conn, watch}, err
	}
	name := must(r.tryWrite(io.TeeReader(snapshot(size), watch), hour(0)))
	writing = watch.take()
	content := must(r.fetch(name).Snapshot())
	defer content.Close()
	must(io.Copy(watch, content))
	return writing, watch.take()
}

func TestRealMemoryDoesNotGrowWithTheSnapshot(t *testing.T) {
	const slack, mostWriting, mostFetching = 2 << 20, 32 << 20, 8 << 20
	r := newRig(t, s3.Start(t))
	writingSmall, fetchingSmall := peakHeap(r, 20<<20)
	writing, fetching := peakHeap(r, 120<<20)
	t.Logf("live KiB at 20 and 120 MiB: %d and %d to write, %d and %d to fetch", writingSmall>>10, writing>>10, fetchingSmall>>10, fetching>>10)
	if writing > min(writingSmall+slack, mostWriting) || fetching > min(fetchingSmall+slack, mostFetching) {
		t.Error("the live heap grows with the snapshot, or is too large")
	}
}

func BenchmarkBackup(b *testing.B) {
	r := newRig(b, s3.Start(b))
	for _, size := range []int64{64 << 20, 512 << 20} {
		b.Run(fmt.Sprintf("Write/%dMiB", size>>20), func(b *testing.B) {
			b.SetBytes(size)
			b.ReportAllocs()
			for b.Loop() {
				must(r.tryWrite(snapshot(size), hour(0)))
			}
		})
		b.Run(fmt.Sprintf("Fetch/%dMiB", size>>20), func(b *testing.B) {
			name := must(r.tryWrite(snapshot(size), hour(0)))
			b.SetBytes(size)
			b.ReportAllocs()
			for b.Loop() {
				r.expect(r.fetch(name).Close(), verdict{})
			}
		})
	}
}
