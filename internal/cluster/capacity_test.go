package cluster_test

import (
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/all"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

func TestCapacity(t *testing.T) {
	type args struct{ example, machineType, capacity string }
	type want struct {
		Size    cluster.MachineSize
		Refused string
	}
	size := func(cpus, memory, disk int64) want {
		return want{Size: cluster.MachineSize{CPUs: cpus, MemoryGB: memory, DiskGB: disk}}
	}
	unknown := want{Refused: "cpus memoryGB"}
	cases := map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Hetzner":       {"The disk comes with the type, in any letter case.", args{"hcloud", "CPX52", "{}"}, size(12, 24, 480)},
		"HetznerNew":    {"An unknown type needs both numbers.", args{"hcloud", "cx99", "{}"}, unknown},
		"Given":         {"With them it is accepted.", args{"hcloud", "cx99", "{cpus: 3, memoryGB: 5}"}, size(3, 5, 0)},
		"HalfGiven":     {"One is not enough.", args{"hcloud", "cx99", "{cpus: 3}"}, want{Refused: "memoryGB"}},
		"Overridden":    {"Each number overrides the table by itself.", args{"hcloud", "cx33", "{memoryGB: 6}"}, size(4, 6, 80)},
		"OutOfRange":    {"A size in the wrong unit is refused.", args{"hcloud", "cx33", "{cpus: -1, memoryGB: 65536}"}, unknown},
		"ScalewayName":  {"Most names tell the size.", args{"scaleway", "pop2-hc-4c-8g", "{}"}, size(4, 8, 40)},
		"ScalewayTable": {"A GPU type's name tells that of the card.", args{"scaleway", "L4-1-24G", "{}"}, size(8, 48, 40)},
		"ScalewayGPU":   {"So an unknown one is not guessed.", args{"scaleway", "H100-1-80G", "{}"}, unknown},
		"Google":        {"A series has so much memory for each vCPU.", args{"gcp", "e2-highmem-4", "{}"}, size(4, 32, 30)},
		"GoogleRounded": {"Of 7.5 GiB, 7 count.", args{"gcp", "n1-standard-2", "{}"}, size(2, 7, 30)},
		"GoogleOdd":     {"This one has less than its series.", args{"gcp", "n2-highmem-128", "{}"}, size(128, 864, 30)},
		"GoogleCustom":  {"A custom type has its memory in MiB.", args{"gcp", "n2-custom-6-15872", "{}"}, size(6, 15, 30)},
		"GoogleNew":     {"The rule of a new series is not guessed.", args{"gcp", "n9-standard-4", "{}"}, unknown},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			plan, found := providertest.Fixture{Example: tc.args.example, Providers: all.Providers()}.Plan(t, record.Cluster{}, providertest.Edit{
				Spec: "addons: {cloudController: {enabled: true}}", Site: "credentialsRef: {name: cloud}",
				Pool: "{name: zz, machineType: " + tc.args.machineType + ", autoscaling: {max: 3, capacity: " + tc.args.capacity + "}}",
			})
			var refused []string
			for _, err := range found.Errors {
				refused = append(refused, strings.TrimPrefix(err.Field, "spec.pools[0].autoscaling.capacity."))
			}
			got := want{Refused: strings.Join(refused, " ")}
			if a := plan.Cluster.Pools[len(plan.Cluster.Pools)-1].Autoscaling; got.Refused == "" {
				got = size(a.Capacity.CPUs, a.Capacity.MemoryGB, a.DiskGB)
			}
			providertest.Equal(t, tc.reason, tc.want, got)
		})
	}
}
