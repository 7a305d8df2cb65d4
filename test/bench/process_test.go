//go:build bench

package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/proto"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const mebibyte = 1 << 20

func run(b *testing.B, program string, args ...string) {
	b.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(b.Context(), program, args...)
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		b.Fatalf("%s: %v: %s", program, err, &stderr)
	}
}

func binary(b *testing.B) string {
	b.Helper()
	path := filepath.Join(b.TempDir(), "function")
	run(b, "go", "build", "-C", kube.Root(), "-o", path, ".")
	return path
}

func write(b *testing.B, name, content string) string {
	b.Helper()
	path := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

// BenchmarkRender100 compares whole processes.
func BenchmarkRender100(b *testing.B) {
	const nodes = 100
	function, talosctl := binary(b), kube.Program(b, "talosctl")
	bundle := write(b, "secrets.yaml", string(world.Bundle))
	secret := write(b, "secret.yaml", fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: keys}, stringData: {secrets.yaml: %q}}", world.Bundle))
	for _, cloud := range clouds {
		b.Run(cloud, func(b *testing.B) {
			xr := write(b, "xr.yaml", strings.Replace(cloudCluster(cloud, nodes, 1).manifest(), "talos: {", "talos: {secretsRef: {name: keys}, ", 1))
			t := timeInTurn(b,
				func() { run(b, function, "render", xr, "--required", secret) },
				func() {
					run(b, talosctl, "gen", "config", "production", "https://api.example.org:6443", "--with-secrets", bundle,
						"--output-types", "worker", "--output", "-", "--with-docs=false", "--with-examples=false")
				})
			speedup := nodes * t[1].median / t[0].median
			b.ReportMetric(t[0].median, "ms/render")
			b.ReportMetric(t[1].median, "ms/talosctl")
			if b.ReportMetric(speedup, "x-faster"); speedup < 25 {
				b.Errorf("%.1f times faster is less than 25", speedup)
			}
		})
	}
}

// BenchmarkLifeOf500 has the real process answer every call from the first to a settled cluster.
func BenchmarkLifeOf500(b *testing.B) {
	function := binary(b)
	each500(b, func(b *testing.B, c cluster) {
		for b.Loop() {
			client, pid := serve(b, function)
			w, largest := c.create(b), 0
			w.Run = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
				rsp, err := client.RunFunction(b.Context(), req, grpc.WaitForReady(true))
				if err != nil {
					b.Fatal(err)
				}
				largest = max(largest, proto.Size(rsp))
				return rsp
			}
			if nodes := len(c.bringUp(w).Nodes("")); nodes != 500 {
				b.Fatalf("the cluster has %d nodes", nodes)
			}
			atMost(b, float64(largest)/mebibyte, 3, "MiB/largest-response")
			atMost(b, peakMemory(b, pid)/mebibyte, 256, "MiB/process")
			b.ReportMetric(float64(proto.Size(w.Response))/mebibyte, "MiB/settled-response")
		}
		b.ReportMetric(0, "ns/op")
	})
}

// BenchmarkTwentyCallers sends the real process twenty requests at once, as Crossplane does after an upgrade of the function.
func BenchmarkTwentyCallers(b *testing.B) {
	const callers, callsEach = 20, 3
	function := binary(b)
	each500(b, func(b *testing.B, c cluster) {
		req := decode(b, c.settledRequest(b))
		for b.Loop() {
			client, pid := serve(b, function)
			var wg sync.WaitGroup
			for range callers {
				wg.Go(func() {
					for range callsEach {
						rsp, err := client.RunFunction(b.Context(), req, grpc.WaitForReady(true))
						if nodes := object.Of(rsp.GetDesired().GetComposite().GetResource()).List("status", "nodes"); len(nodes) != 500 {
							b.Errorf("the response has %d nodes: %v %v", len(nodes), err, rsp.GetResults())
						}
					}
				})
			}
			wg.Wait()
			atMost(b, peakMemory(b, pid)/mebibyte, 512, "MiB/process")
		}
		b.ReportMetric(0, "ns/op")
	})
}

func serve(b *testing.B, function string) (fnv1.FunctionRunnerServiceClient, int) {
	b.Helper()
	socket := filepath.Join(b.TempDir(), "socket")
	cmd := exec.CommandContext(b.Context(), function, "--insecure", "--network", "unix", "--address", socket, "--metrics-address", "")
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = cmd.Wait() })
	conn, err := grpc.NewClient("unix://"+socket, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = conn.Close() })
	return fnv1.NewFunctionRunnerServiceClient(conn), cmd.Process.Pid
}

func peakMemory(b *testing.B, pid int) float64 {
	b.Helper()
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	m := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)
	if m == nil {
		b.Skip("this system does not tell a process's peak memory")
	}
	kibibytes, _ := strconv.ParseFloat(string(m[1]), 64)
	return kibibytes * 1024
}
