package step

import (
	"cmp"
	"context"

	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/wait"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// updateStep brings one node to its Talos version and its config.
var updateStep = clusterStep{do: (*run).update, talosOnly: func(t task.Task) bool { return !t.Bootstrapped }}

// How many polls in a row must find a node healthy. A bad config takes a moment to
// break a node, and Talos's view of etcd's health is up to 20 seconds old.
const (
	healthyPollsWorker       = 5
	healthyPollsControlPlane = 10
)

// An updater brings one node to its State.
type updater struct {
	*run
	target task.Node

	// current is the latest state that was read while the node was not stopping.
	current machineState

	drained bool
	install installState
}

func (r *run) update(ctx context.Context) error {
	u := &updater{run: r, target: r.task.Nodes[0]}
	if err := u.awaitTarget(ctx); err != nil {
		return err
	}
	if u.target.ControlPlane && r.task.Bootstrapped && failure.Code(r.etcdTakesWrites(ctx)) == task.EtcdFull {
		return u.raiseQuota(ctx)
	}
	err := u.change(ctx)
	if !r.task.Bootstrapped {
		return err
	}
	if err == nil {
		err = u.awaitHealthy(ctx)
	}
	switch {
	case err == nil:
		return r.uncordon(u.target.Name)
	case failure.Code(err) == task.NotRecovered:
		// Pods are kept off a broken node until an update has repaired it.
		return err
	}
	return r.uncordonAfter(u.target.Name, err)
}

func (u *updater) refresh(ctx context.Context) error {
	v, err := u.readState(ctx, u.target)
	if err != nil {
		return err
	}
	if v.stopping() {
		return failure.WithCode(task.NotRecovered, v.notReady())
	}
	u.current = v
	return nil
}

// awaitTarget waits for the node to answer: for the grace, or until the timeout if an earlier run may have rebooted it.
func (u *updater) awaitTarget(ctx context.Context) error {
	err := u.await(ctx, u.grace, u.refresh)
	if err == nil || failure.Code(err) == task.WrongMachine || deadline.Err(ctx) != nil {
		return err
	}
	rebooting := failure.Code(err) == task.NotRecovered
	if !rebooting && u.task.Bootstrapped {
		node, apiErr := u.node(ctx, u.target.Name)
		if apiErr != nil && !u.target.ControlPlane {
			return apiErr
		}
		// The reboot of the only control plane takes the API down, so its cordon cannot be seen.
		onlyAPIServerDown := apiErr != nil && len(u.task.ControlPlanes) == 1
		rebooting = cordonedWith(node, annotationCordoned) || onlyAPIServerDown
	}
	if !rebooting {
		return err
	}
	return u.await(ctx, wait.Forever, u.refresh)
}

// change upgrades first, because the config may need the new Talos.
func (u *updater) change(ctx context.Context) error {
	if cmp.Or(u.current.wrongImage(), u.current.wrongConfig()) == nil {
		u.log.Printf("%s already has its Talos version and its config", u.target.Name)
		return nil
	}
	running, err := summarize(u.current.config)
	if err != nil {
		return failure.Wrapf(err, "cannot read the config of %s", u.target.Name)
	}
	if err := cmp.Or(u.refuseOlderAuthority(running), u.refuseDowngrade(ctx, running)); err != nil {
		return err
	}
	if _, err := u.applyIfNeeded(ctx, machineState.wrongConfig, func(ctx context.Context) error { return u.checkConfig(ctx, u.current.machine) }); err != nil {
		return err
	}
	if err := u.await(ctx, u.grace, u.requireKubernetes); err != nil {
		return err
	}
	if err := u.current.wrongImage(); err != nil {
		u.log.Print(err)
		if err := u.upgrade(ctx); err != nil {
			return err
		}
	}
	if err := u.current.wrongConfig(); err != nil {
		u.log.Print(err)
		return u.reconfigure(ctx)
	}
	return nil
}

// requireKubernetes refuses a change while the Kubernetes API is down, because the node's health
// could not be verified afterwards. The repair of a broken control plane is exempt: it may bring the API back.
func (u *updater) requireKubernetes(ctx context.Context) error {
	if !u.task.Bootstrapped || u.isBrokenControlPlane() {
		return nil
	}
	_, err := u.kube.readyServer(ctx)
	return err
}

func (u *updater) isBrokenControlPlane() bool {
	return u.target.ControlPlane && u.current.notReady() != nil
}

// retryFresh retries a request for the grace, and reads the node's state again before each try.
func (u *updater) retryFresh(ctx context.Context, request func(context.Context) error) error {
	return u.await(ctx, u.grace, func(ctx context.Context) error {
		if err := u.refresh(ctx); err != nil {
			return err
		}
		return request(ctx)
	})
}

// applyIfNeeded is retryFresh, but skips the request if wrong no longer finds anything. A reboot
// that an earlier run requested may happen while this run waits for its preflight checks.
func (u *updater) applyIfNeeded(ctx context.Context, wrong func(machineState) error, request func(context.Context) error) (needed bool, err error) {
	err = u.retryFresh(ctx, func(ctx context.Context) error {
		if needed = wrong(u.current) != nil; needed {
			return request(ctx)
		}
		return nil
	})
	return needed, err
}

func (u *updater) reconfigure(ctx context.Context) error {
	var mode applyMode
	if err := u.retryFresh(ctx, func(ctx context.Context) (err error) {
		mode, err = u.apply(ctx, u.current.machine, machineapi.ApplyConfigurationRequest_AUTO, true)
		return err
	}); err != nil {
		return err
	}
	reboot := mode != machineapi.ApplyConfigurationRequest_NO_REBOOT || u.changesBootSection()
	if reboot {
		// In any other mode Talos would reboot by itself, without a drain or a quorum check.
		mode = machineapi.ApplyConfigurationRequest_STAGED
	}
	if err := u.mayUpdate(ctx, u.target, reboot); err != nil {
		return err
	}
	if needed, err := u.applyIfNeeded(ctx, machineState.wrongConfig, func(ctx context.Context) error {
		_, err := u.apply(ctx, u.current.machine, mode, false)
		return err
	}); err != nil || !needed {
		return err
	}
	if !reboot {
		u.log.Printf("applied config %s without a reboot", u.target.State.Revision)
		return nil
	}
	u.log.Printf("staged config %s, which needs a reboot", u.target.State.Revision)
	if err := u.restart(ctx, u.reboot); err != nil {
		return err
	}
	return failure.WithCode(task.NotRecovered, u.current.wrongConfig())
}

// changesBootSection reports whether the config needs a reboot that Talos would not ask for.
func (u *updater) changesBootSection() bool {
	// Talos has parsed both, so neither fails.
	running, _ := summarize(u.current.config)
	next, _ := summarize(u.task.Configs[u.target.State.Revision])
	section := cmp.Or(running.readAtBoot(next, u.current.talos), running.changedVolume(next, u.target.Volumes))
	if section != "" {
		u.log.Printf("config %s changes %s, which takes effect only at boot", u.target.State.Revision, section)
	}
	return section != ""
}

// awaitHealthy waits until the node is in its State, and has stayed healthy.
func (u *updater) awaitHealthy(ctx context.Context) error {
	polls, want := 0, healthyPollsWorker
	if u.target.ControlPlane {
		want = healthyPollsControlPlane
	}
	return u.await(ctx, wait.Forever, func(ctx context.Context) error {
		d, err := u.examine(ctx, u.target)
		if err == nil {
			if wrong := d.wrongImage(); wrong != nil {
				// Talos may go back to the old image some time after the boot.
				return failure.Final(failure.WithCode(task.UpgradeFailed, wrong))
			}
			err = cmp.Or(d.wrongConfig(), d.wrongVersion)
		}
		if err != nil {
			polls = 0
			return failure.WithCode(task.NotRecovered, err)
		}
		if polls++; polls < want {
			return failure.New(task.NotRecovered, "%s is healthy, and must stay so for a while", u.target.Name)
		}
		return nil
	})
}
