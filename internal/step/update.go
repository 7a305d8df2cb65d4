package step

import (
	"cmp"
	"context"

	"github.com/crossplane/function-sdk-go/errors"
	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// How many looks in a row must find a node healthy. A config takes a moment to do
// its harm, and Talos's word on etcd is up to 20 seconds old.
const (
	steadyWorker       = 5
	steadyControlPlane = 10
)

// An updater brings one node to its State.
type updater struct {
	*run
	target task.Node

	// now is the latest view, taken while the node was not on its way down.
	now view

	drained bool
	install installState
}

func (r *run) update(ctx context.Context) error {
	u := &updater{run: r, target: r.task.Nodes[0]}
	if err := u.find(ctx); err != nil {
		return err
	}
	err := u.change(ctx)
	if !r.task.Bootstrapped {
		return err
	}
	if err == nil {
		err = u.settle(ctx)
	}
	switch {
	case err == nil:
		return r.uncordon(u.target.Name)
	case codeOf(err) == task.NotRecovered:
		// Pods are kept off a broken node until an update has repaired it.
		return err
	}
	return r.giveUp(u.target.Name, err)
}

func (u *updater) refresh(ctx context.Context) error {
	v, err := u.look(ctx, u.target)
	if err != nil {
		return err
	}
	if v.stopping() {
		return as(task.NotRecovered, v.unwell())
	}
	u.now = v
	return nil
}

// find gives a silent node only the grace, unless an earlier run may have rebooted it.
func (u *updater) find(ctx context.Context) error {
	err := u.await(ctx, u.grace, u.refresh)
	if err == nil || codeOf(err) == task.WrongMachine || deadline.Err(ctx) != nil {
		return err
	}
	rebooting := codeOf(err) == task.NotRecovered
	if !rebooting && u.task.Bootstrapped {
		node, down := u.node(ctx, u.target.Name)
		if down != nil && !u.target.ControlPlane {
			return down
		}
		rebooting = marked(node, annotationCordoned) || (down != nil && len(u.task.ControlPlanes) == 1)
	}
	if !rebooting {
		return err
	}
	return u.await(ctx, forever, u.refresh)
}

// change upgrades first, because the config may need the new Talos.
func (u *updater) change(ctx context.Context) error {
	if cmp.Or(u.now.wrongImage(), u.now.wrongConfig()) == nil {
		u.log.Printf("%s has its Talos and its config", u.target.Name)
		return nil
	}
	running, err := summarize(u.now.config)
	if err != nil {
		return errors.Wrapf(err, "cannot read the config of %s", u.target.Name)
	}
	if err := u.refuseDowngrade(ctx, running); err != nil {
		return err
	}
	if _, err := u.mend(ctx, view.wrongConfig, func(ctx context.Context) error { return u.preflight(ctx, u.now.machine) }); err != nil {
		return err
	}
	if err := u.await(ctx, u.grace, u.canWatch); err != nil {
		return err
	}
	if err := u.now.wrongImage(); err != nil {
		u.log.Print(err)
		if err := u.upgrade(ctx); err != nil {
			return err
		}
	}
	if err := u.now.wrongConfig(); err != nil {
		u.log.Print(err)
		return u.reconfigure(ctx)
	}
	return nil
}

// canWatch refuses a change whose outcome could not be seen, unless it may be what
// brings the Kubernetes API back.
func (u *updater) canWatch(ctx context.Context) error {
	if !u.task.Bootstrapped || u.broken() {
		return nil
	}
	_, err := u.kube.any(ctx)
	return err
}

func (u *updater) broken() bool { return u.target.ControlPlane && u.now.unwell() != nil }

// ask repeats a request through passing faults, and looks at the node anew before each try.
func (u *updater) ask(ctx context.Context, request func(context.Context) error) error {
	return u.await(ctx, u.grace, func(ctx context.Context) error {
		if err := u.refresh(ctx); err != nil {
			return err
		}
		return request(ctx)
	})
}

// mend is ask, unless the node is right by now: the reboot that an earlier run asked
// for may come while this one waits at the gate.
func (u *updater) mend(ctx context.Context, wrong func(view) error, request func(context.Context) error) (needed bool, err error) {
	err = u.ask(ctx, func(ctx context.Context) error {
		if needed = wrong(u.now) != nil; needed {
			return request(ctx)
		}
		return nil
	})
	return needed, err
}

func (u *updater) reconfigure(ctx context.Context) error {
	var mode applyMode
	if err := u.ask(ctx, func(ctx context.Context) (err error) {
		mode, err = u.apply(ctx, u.now.machine, machineapi.ApplyConfigurationRequest_AUTO, true)
		return err
	}); err != nil {
		return err
	}
	reboot := mode != machineapi.ApplyConfigurationRequest_NO_REBOOT || u.changesBootSection()
	if reboot {
		// Left to Talos, the reboot would come with no drain and no look at etcd.
		mode = machineapi.ApplyConfigurationRequest_STAGED
	}
	if err := u.mayUpdate(ctx, u.target, reboot); err != nil {
		return err
	}
	if needed, err := u.mend(ctx, view.wrongConfig, func(ctx context.Context) error {
		_, err := u.apply(ctx, u.now.machine, mode, false)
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
	return as(task.NotRecovered, u.now.wrongConfig())
}

// changesBootSection reports whether the config needs a reboot that Talos would not ask for.
func (u *updater) changesBootSection() bool {
	// Talos has parsed both, so neither fails.
	running, _ := summarize(u.now.config)
	next, _ := summarize(u.task.Configs[u.target.State.Revision])
	section := running.readAtBoot(next, u.now.talos)
	if section != "" {
		u.log.Printf("config %s changes %s, which takes effect only at boot", u.target.State.Revision, section)
	}
	return section != ""
}

func (u *updater) reboot(ctx context.Context) error { return u.now.reboot(ctx) }

// restart drains the node, has the request reboot it, and waits for the next boot.
func (u *updater) restart(ctx context.Context, request func(context.Context) error) error {
	if err := u.vacate(ctx); err != nil {
		return err
	}
	return u.cycle(ctx, request)
}

// cycle is restart for a node that is drained.
func (u *updater) cycle(ctx context.Context, request func(context.Context) error) error {
	// The drain or the install took time, and the cluster may have changed.
	if err := u.mayUpdate(ctx, u.target, true); err != nil {
		return err
	}
	before, asked := u.now.bootID, false
	u.log.Printf("rebooting %s", u.target.Name)
	if err := u.await(ctx, u.grace, func(ctx context.Context) error {
		err := u.refresh(ctx)
		switch {
		case err != nil && asked:
			// It went down, so only the reply was lost.
			return nil
		case err != nil || u.now.bootID != before:
			return err
		}
		asked = true
		return request(ctx)
	}); err != nil {
		return err
	}
	return as(task.NotRecovered, u.await(ctx, forever, func(ctx context.Context) error {
		if err := u.refresh(ctx); err != nil || u.now.bootID != before {
			return err
		}
		return errors.Errorf("%s has not rebooted", u.target.Name)
	}))
}

// vacate drains the node. What is wrong with a broken node does not stand in the way of its repair.
func (u *updater) vacate(ctx context.Context) error {
	if !u.task.Bootstrapped || u.drained {
		return nil
	}
	err := u.drain(ctx, u.target.Name, cmp.Or(u.task.Disruption.DrainTimeout, forever))
	switch {
	case err == nil:
		u.drained = true
		return nil
	case deadline.Err(ctx) != nil:
		return err
	case codeOf(err) == task.ClusterDown && u.broken():
	case codeOf(err) == task.DrainBlocked:
		if node, down := u.node(ctx, u.target.Name); down != nil || u.up(node) {
			return err
		}
	default:
		return err
	}
	u.log.Printf("going on without a drain, because %s is down already: %v", u.target.Name, err)
	return nil
}

// settle waits until the node is in its State, and has stayed healthy.
func (u *updater) settle(ctx context.Context) error {
	looks, want := 0, steadyWorker
	if u.target.ControlPlane {
		want = steadyControlPlane
	}
	return u.await(ctx, forever, func(ctx context.Context) error {
		d, err := u.examine(ctx, u.target)
		if err == nil {
			if wrong := d.wrongImage(); wrong != nil {
				// Talos may go back to the old image some time after the boot.
				return finalError{as(task.UpgradeFailed, wrong)}
			}
			err = cmp.Or(d.wrongConfig(), d.behind)
		}
		if err != nil {
			looks = 0
			return as(task.NotRecovered, err)
		}
		if looks++; looks < want {
			return fail(task.NotRecovered, "%s is healthy, and must stay so for a while", u.target.Name)
		}
		return nil
	})
}
