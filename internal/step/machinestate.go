package step

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	cosi "github.com/cosi-project/runtime/api/v1alpha1"
	"github.com/cosi-project/runtime/pkg/safe"
	configpb "github.com/siderolabs/talos/pkg/machinery/api/resource/config"
	"github.com/siderolabs/talos/pkg/machinery/client"
	"github.com/siderolabs/talos/pkg/machinery/resources/config"
	"github.com/siderolabs/talos/pkg/machinery/resources/runtime"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A machineState is what a machine reports about itself.
type machineState struct {
	*machine
	status runtime.MachineStatusSpec
	bootID string

	talos, schematic string

	// revision is of the running config, and saved of the one that a reboot would load.
	revision, saved string

	// config is the running one.
	config []byte
}

// readState also returns what it had read before an error.
func (r *run) readState(ctx context.Context, n task.Node) (machineState, error) {
	m, err := r.reach(ctx, n)
	if err != nil {
		return machineState{}, err
	}
	v := machineState{machine: m}
	// The boot id comes first, so that state from before a reboot never gets the new boot id.
	for _, read := range []func(context.Context) error{v.loadBootID, v.loadImage, v.loadConfig, v.loadStatus} {
		ctx, cancel := m.call(ctx)
		err := read(ctx)
		cancel()
		if err != nil {
			return v, m.cannot("read the state of", err)
		}
	}
	return v, nil
}

// readStatus is a cheaper readState, which fills in only the status.
func (r *run) readStatus(ctx context.Context, n task.Node) (machineState, error) {
	m, err := r.reach(ctx, n)
	if err != nil {
		return machineState{}, err
	}
	ctx, cancel := m.call(ctx)
	defer cancel()
	v := machineState{machine: m}
	err = v.loadStatus(ctx)
	return v, m.cannot("read the status of", err)
}

func (v *machineState) loadStatus(ctx context.Context) error {
	status, err := safe.StateGetByID[*runtime.MachineStatus](ctx, v.client.COSI, runtime.MachineStatusID)
	if err == nil {
		v.status = *status.TypedSpec()
	}
	return err
}

func (v *machineState) loadBootID(ctx context.Context) error {
	file, err := v.client.Read(ctx, "/proc/sys/kernel/random/boot_id")
	if err != nil {
		return err
	}
	defer file.Close()
	id, err := io.ReadAll(file)
	// The client turns a timeout into the end of the file.
	if v.bootID = strings.TrimSpace(string(id)); err == nil && v.bootID == "" {
		return failure.Errorf("no boot id arrived")
	}
	return err
}

func (v *machineState) loadImage(ctx context.Context) error {
	version, err := v.client.Version(ctx)
	if err != nil {
		return err
	}
	v.talos, v.schematic = first(version.GetMessages()).GetVersion().GetTag(), task.EmptySchematic
	extensions, err := safe.StateListAll[*runtime.ExtensionStatus](ctx, v.client.COSI)
	if err != nil {
		return err
	}
	for e := range extensions.All() {
		if meta := e.TypedSpec().Metadata; meta.Name == "schematic" {
			v.schematic = meta.Version
		}
	}
	return nil
}

func (v *machineState) loadConfig(ctx context.Context) (err error) {
	if v.config, err = v.configOf(ctx, config.ActiveID); err != nil {
		return err
	}
	v.revision = task.Revision(v.config)
	// After a boot from disk there is only the active config.
	if v.saved, err = v.revisionOf(ctx, config.PersistentID); client.StatusCode(err) == codes.NotFound {
		v.saved, err = v.revision, nil
	}
	return err
}

func (m *machine) revisionOf(ctx context.Context, id string) (string, error) {
	data, err := m.configOf(ctx, id)
	if err != nil {
		return "", err
	}
	return task.Revision(data), nil
}

// configOf returns the bytes that Talos keeps as they were sent. It does not
// parse them, because a newer Talos has documents that machinery would refuse.
func (m *machine) configOf(ctx context.Context, id string) ([]byte, error) {
	rsp, err := cosi.NewStateClient(m.client.Conn()).Get(ctx, &cosi.GetRequest{Namespace: config.NamespaceName, Type: config.MachineConfigType, Id: id})
	if err != nil {
		return nil, err
	}
	var spec configpb.MachineConfigSpec
	if err := proto.Unmarshal(rsp.GetResource().GetSpec().GetProtoSpec(), &spec); err != nil {
		return nil, err
	}
	return spec.GetYamlMarshalled(), nil
}

// stopping means that a reboot, upgrade, reset or shutdown is under way.
func (v machineState) stopping() bool {
	return slices.Contains([]runtime.MachineStage{
		runtime.MachineStageInstalling, runtime.MachineStageRebooting, runtime.MachineStageUpgrading,
		runtime.MachineStageResetting, runtime.MachineStageShuttingDown,
	}, v.status.Stage)
}

// notReady returns what Talos finds wrong, if anything. The Node's readiness is left to Kubernetes,
// because it depends on a CNI that there may not be.
func (v machineState) notReady() error {
	for _, c := range v.status.Status.UnmetConditions {
		if c.Name != "nodeReady" {
			return failure.Errorf("%s is not ready: %s", v.Name, failure.Text{Log: c.Reason, Report: describeUnmet(c)})
		}
	}
	if v.status.Stage != runtime.MachineStageRunning {
		return failure.Errorf("%s is %s", v.Name, v.status.Stage)
	}
	return nil
}

// describeUnmet words one of Talos's unmet conditions for the report. Talos's own reason
// can name services and static pods that a patch defines, so only the built-in ones are kept.
func describeUnmet(c runtime.UnmetCondition) string {
	naming := func(problem string, builtIn ...string) string {
		if names := mentioned(c.Reason, builtIn...); len(names) > 0 {
			return problem + " (" + strings.Join(names, ", ") + ")"
		}
		return problem
	}
	switch c.Name {
	case "time":
		return "its clock is not in sync"
	case "network":
		return "its network is not set up"
	case "services":
		return naming("a service is not healthy", "apid", "containerd", "cri", "etcd", "kubelet", "machined", "trustd", "udevd")
	case "staticPods":
		return naming("a static pod is not ready", "kube-apiserver", "kube-controller-manager", "kube-scheduler")
	}
	return "Talos reports an unmet condition"
}

func (v machineState) wrongImage() error {
	return cmp.Or(v.differs("Talos", v.talos, v.State.Talos), v.differs("schematic", v.schematic, v.State.Schematic))
}

func (v machineState) wrongConfig() error {
	return cmp.Or(v.differs("config", v.revision, v.State.Revision), v.differs("saved config", v.saved, v.State.Revision))
}

// differs returns an error if got is not want. An empty want matches anything.
func (m *machine) differs(what, got, want string) error {
	if want == "" || got == want {
		return nil
	}
	return failure.Errorf("%s has %s %s, not %s", m.Name, what, got, want)
}
