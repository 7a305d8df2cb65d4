package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const installerPath = "machine.install.image"

var (
	oldestTalos = cluster.Version{Major: 1, Minor: 12}

	// kubernetesImages have the version of Kubernetes as their tag.
	kubernetesImages = []string{"cluster.apiServer.image", "cluster.controllerManager.image", "cluster.scheduler.image", "machine.kubelet.image"}

	imageTag         = regexp.MustCompile(`^([^@]*):([^:/@]+?)(-slim|-fat)?(@.*)?$`)
	factoryInstaller = regexp.MustCompile(`installer(?:-secureboot)?/([0-9a-f]{64})[:@]`)
	plainInstaller   = regexp.MustCompile(`(^|/)siderolabs/installer[:@]`)
)

// versionOf returns the release that an image's tag names, or "".
func versionOf(image string) string {
	if match := imageTag.FindStringSubmatch(image); match != nil {
		return release(match[2])
	}
	return ""
}

// release returns a version in its usual spelling, or "".
func release(text string) string {
	if v, ok := cluster.ParseVersion(text); ok && v.Major == 1 {
		return v.String()
	}
	return ""
}

// distinct returns the values that are not empty, sorted and each once.
func distinct[T any](items []T, value func(T) string) []string {
	var values []string
	for _, item := range items {
		values = append(values, when(value(item) != "", value(item))...)
	}
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// readVersions takes each version from its flag, or else the control planes' Nodes, or else the config.
// The config comes last because an upgrade of Talos does not change it, and a file may be older than any upgrade.
func (c *converter) readVersions() (problems []string) {
	choose := func(what, flag, given string, running, written []string) string {
		found := running
		if len(found) == 0 {
			found = written
		}
		if given = release(given); given == "" && len(found) > 1 {
			problems = append(problems, fmt.Sprintf("the cluster is in the middle of an upgrade of %s (%s); finish it, or set %s", what, strings.Join(found, ", "), flag))
		} else if given == "" && len(found) == 1 {
			given = found[0]
		}
		if given != "" && len(written) > 0 && !slices.Contains(written, given) {
			c.note("The cluster runs %s %s, and the config names %s. Make sure that the file is what the node has now.", what, given, written[0])
		}
		return given
	}
	controlPlanes := withRole(c.nodes, true)
	runningTalos := distinct(controlPlanes, func(n node) string { return release(n.talos) })
	c.spec.Talos.Version = choose("Talos", "--talos-version", c.options.TalosVersion, runningTalos, distinct([]string{c.old.textAt(installerPath)}, versionOf))
	c.spec.Kubernetes.Version = choose("Kubernetes", "--kubernetes-version", c.options.KubernetesVersion,
		distinct(controlPlanes, func(n node) string { return release(n.kubernetes) }),
		distinct(kubernetesImages, func(path string) string { return versionOf(c.old.textAt(path)) }))

	talos, isKnown := cluster.ParseVersion(c.spec.Talos.Version)
	isFromConfig := c.options.TalosVersion == "" && len(runningTalos) == 0
	switch isOld := isKnown && talos.Minor < oldestTalos.Minor; {
	case isOld && isFromConfig:
		problems = append(problems, fmt.Sprintf("%s: Talos %s is older than 1.12; upgrade the cluster first. If you have, set --talos-version or --nodes: an upgrade leaves this field as it was", installerPath, talos))
	case isOld:
		problems = append(problems, fmt.Sprintf("Talos %s is older than 1.12; upgrade the cluster first", talos))
	case isKnown && isFromConfig:
		c.note("Talos %s and its extensions are those of %s, which an upgrade leaves as it was. Give --nodes, or compare with `talosctl version` and `talosctl get extensions`.", talos, installerPath)
	}
	c.readSchematics()
	return problems
}

// readSchematics leaves out the empty schematic, so that extensions can be added later.
func (c *converter) readSchematics() {
	installer, written := c.old.textAt(installerPath), ""
	if match := factoryInstaller.FindStringSubmatch(installer); match != nil {
		written = match[1]
	} else if installer == "" || plainInstaller.MatchString(installer) {
		written = task.EmptySchematic
	}
	running := func(controlPlane bool, nodes string) string {
		ids := distinct(withRole(c.nodes, controlPlane), func(n node) string { return n.schematic })
		if len(ids) > 1 && c.options.Schematic == "" {
			return c.fillIn("--schematic", "the Image Factory id for new "+nodes+"; the old ones run "+strings.Join(ids[:min(len(ids), 4)], " and "))
		}
		return cmp.Or(ids...)
	}
	controlPlanes := cmp.Or(c.options.Schematic, running(true, "control planes"), written)
	if controlPlanes == "" {
		controlPlanes = c.fillIn("--schematic", "the Image Factory id that has the extensions of your own installer, or remove the field if it has none")
	}
	workers := controlPlanes
	if c.hasWorkers() {
		workers = cmp.Or(c.options.Schematic, running(false, "workers"), controlPlanes)
	}
	unlessEmpty := func(id string) string { return strings.TrimPrefix(id, task.EmptySchematic) }
	if workers == controlPlanes {
		c.spec.Talos.Schematic = unlessEmpty(controlPlanes)
	} else {
		c.spec.ControlPlane.Schematic, c.workerSchematic = unlessEmpty(controlPlanes), unlessEmpty(workers)
	}
}
