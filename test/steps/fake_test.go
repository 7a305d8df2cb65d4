package steps

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"testing"

	"github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/client"
	"google.golang.org/grpc"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

// talosctl is a plain client, with none of the steps' care.
func (c *cluster) talosctl(name string, identity task.Credentials) *client.Client {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(ours().access.Talos.CA)
	t := must(client.New(c.t.Context(), client.WithEndpoints(c.get(name).Address),
		client.WithTLSConfig(&tls.Config{RootCAs: roots, Certificates: []tls.Certificate{must(tls.X509KeyPair(identity.Cert, identity.Key))}}),
		client.WithGRPCDialOptions(grpc.WithContextDialer(func(ctx context.Context, addr string) (net.Conn, error) { return c.Dial(ctx, "tcp", addr) }))))
	c.t.Cleanup(func() { t.Close() })
	return t
}

func rebootW1ByConfig(ctx context.Context, t *client.Client) error {
	_, err := t.ApplyConfiguration(ctx, &machine.ApplyConfigurationRequest{Data: ours().render("w1", oldKube, rebootPatch), Mode: machine.ApplyConfigurationRequest_AUTO})
	return err
}

// The other tests want no harm, which proves something only if harm is possible and seen.
func TestFakeAllowsAndRecordsHarm(t *testing.T) {
	t.Parallel()
	reboot := func(ctx context.Context, t *client.Client) error { return t.Reboot(ctx) }
	type args struct {
		layout  layout
		node    string
		changes []change
		call    func(context.Context, *client.Client) error
	}
	cases := map[string]struct {
		reason string
		args   args
		want   faketalos.Harm
	}{
		"SecondBootstrap": {
			reason: "A blank node founds another cluster.",
			args: args{single, "cp2", []change{other("cp1", dead), func(c *cluster, name string) { c.add(name, true) }, running}, func(ctx context.Context, t *client.Client) error {
				return t.Bootstrap(ctx, &machine.BootstrapRequest{})
			}},
			want: faketalos.SecondBootstrap,
		},
		"RebootOneOfTwo": {reason: "Two members need both.", args: args{pair, "cp1", []change{leftCordoned}, reboot}, want: faketalos.LostQuorum},
		"LeaveWhileAnotherIsDead": {
			reason: "One of the remaining two is no quorum.",
			args: args{trio, "cp1", []change{other("cp3", dead)}, func(ctx context.Context, t *client.Client) error {
				return t.EtcdLeaveCluster(ctx, &machine.EtcdLeaveClusterRequest{})
			}},
			want: faketalos.LostQuorum,
		},
		"SecondWorkerDown": {reason: "The pool allows one.", args: args{workers, "w1", []change{leftCordoned, other("w2", dead)}, reboot}, want: faketalos.TooManyDown},
		"NoCordon":         {reason: "Pods could arrive at any time.", args: args{workers, "w1", nil, reboot}, want: faketalos.Undrained},
		"PodLeft":          {reason: "A cordon is no drain.", args: args{workers, "w1", []change{leftCordoned, withPod}, reboot}, want: faketalos.Undrained},
		"AutoMode": {
			reason: "Left to Talos, a config reboots the node with no drain.",
			args:   args{workers, "w1", nil, rebootW1ByConfig},
			want:   faketalos.Undrained,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newCluster(t, tc.args.layout)
			update(tc.args.node, tc.args.changes...)(c)
			if err := tc.args.call(t.Context(), c.talosctl(tc.args.node, ours().access.Talos)); err != nil {
				t.Fatalf("the node refused: %v", err)
			}
			same(t, tc.reason, []faketalos.Harm{tc.want}, c.harms())
		})
	}
}

func TestFakeWantsTheClustersCertificate(t *testing.T) {
	t.Parallel()
	c := newCluster(t, single)
	if _, err := c.talosctl("cp1", theirs().access.Talos).Version(t.Context()); err == nil {
		t.Error("a node served the administrator of another cluster")
	}
}

func TestFakeTakesNoConfigWhileOneRebootsIt(t *testing.T) {
	t.Parallel()
	c := newCluster(t, workers)
	w1 := c.talosctl("w1", ours().access.Talos)
	if err := rebootW1ByConfig(t.Context(), w1); err != nil {
		t.Fatalf("the node refused: %v", err)
	}
	c.until("w1 takes a config again", func() bool { return rebootW1ByConfig(t.Context(), w1) == nil })
	same(t, "It does so only after the reboot.", 2, c.Node("w1").Boots)
}
