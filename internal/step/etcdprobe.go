package step

import (
	"context"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/constants"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// An etcdProbe is what a control plane says about its own etcd.
type etcdProbe struct {
	hasData bool

	// hasSnapshot means that one has been uploaded for a recovery, and is not restored yet.
	hasSnapshot bool

	// state is the service's, and lastEvent says how it got there.
	state, lastEvent string
}

// States of a service.
const (
	servicePreparing = "Preparing"
	serviceFinished  = "Finished"
	serviceFailed    = "Failed"
)

// gaveUp means that the node has stopped trying to join, as Talos does after 30 minutes.
// Only a reboot starts the service again.
func (p etcdProbe) gaveUp() bool { return p.state == serviceFailed && !p.hasData }

func (m *machine) probeEtcd(ctx context.Context) (etcdProbe, error) {
	ctx, cancel := m.call(ctx)
	defer cancel()
	// The API answers before the data partition is mounted. The service is loaded after.
	services, err := m.client.ServiceInfo(ctx, "etcd")
	if err != nil {
		return etcdProbe{}, m.cannot("list the services of", err)
	}
	if len(services) == 0 {
		return etcdProbe{}, failure.New(task.ClusterDown, "%s has not loaded etcd yet", m.Name)
	}
	p := etcdProbe{state: services[0].Service.GetState()}
	if events := services[0].Service.GetEvents().GetEvents(); len(events) > 0 {
		p.lastEvent = events[len(events)-1].GetMsg()
	}
	// A missing directory is an error like any other, so ask its parent.
	entries, err := m.list(ctx, path.Dir(constants.EtcdDataPath))
	p.hasSnapshot = slices.Contains(entries, path.Base(constants.EtcdRecoverySnapshotPath))
	if slices.Contains(entries, path.Base(constants.EtcdDataPath)) {
		entries, err = m.list(ctx, constants.EtcdDataPath)
		p.hasData = len(entries) > 0
	}
	return p, m.cannot("look for etcd data on", err)
}

func (m *machine) etcdStatus(ctx context.Context) (*machineapi.EtcdMemberStatus, error) {
	ctx, cancel := m.call(ctx)
	defer cancel()
	rsp, err := m.client.EtcdStatus(ctx)
	return first(rsp.GetMessages()).GetMemberStatus(), m.cannot("get etcd's status on", err)
}

// hasAlarm reports whether any member has it, for each reports them all.
func hasAlarm(status *machineapi.EtcdMemberStatus, alarm machineapi.EtcdMemberAlarm_AlarmType) bool {
	return len(mentioned(strings.Join(status.GetErrors(), " "), alarm.String())) > 0
}

func (m *machine) list(ctx context.Context, dir string) ([]string, error) {
	stream, err := m.client.LS(ctx, &machineapi.ListRequest{Root: dir})
	if err != nil {
		return nil, err
	}
	var names []string
	for {
		file, err := stream.Recv()
		switch {
		case errors.Is(err, io.EOF):
			return names, nil
		case err != nil:
			return nil, err
		case file.GetError() != "":
			return nil, errors.New(file.GetError())
		case file.GetName() != dir:
			names = append(names, path.Base(file.GetName()))
		}
	}
}
