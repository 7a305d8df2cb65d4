package status

import "github.com/functiontaloscluster/function-talos-cluster/internal/task"

// Advice says what an exit code means, and what to do about it.
func Advice(kind task.Kind, c task.Code) string {
	if _, ok := c.Failed(); ok {
		if kind == task.Check {
			return "the node is not healthy, and the log says why; repair it, correct the spec, or list it in spec.rollout.retire with force"
		}
		c = task.Unreachable
	}
	if _, ok := c.Culprit(kind); ok && !c.Refusal() {
		return "the node cannot take its config; the log says why and what to change, and so will the next try"
	}
	if text, ok := adviceByKind[kind][c]; ok {
		return text
	}
	if text, ok := advice[c]; ok {
		return text
	}
	return "it did not finish; its log says why"
}

var advice = map[task.Code]string{
	task.BadTask:        "the step cannot read its task; set the Input's steps.image to the function's own image",
	task.Unreachable:    "the node does not answer; check that talos.allowedCIDRs admits the management cluster, or list a dead node in spec.rollout.retire with force",
	task.ClusterDown:    "no control plane serves etcd and the Kubernetes API; check that api.allowedCIDRs and talos.allowedCIDRs admit the management cluster, or start the control planes, or set spec.etcd.restore",
	task.QuorumAtRisk:   "it would put etcd's quorum at risk; repair the unhealthy control plane, or list it in spec.rollout.retire with force",
	task.PeersDown:      "too many nodes of the pool are down already; repair them, or list them in spec.rollout.retire with force",
	task.DrainBlocked:   "pods could not be evicted in time; relax their PodDisruptionBudget, raise rollout.drainTimeout, or list the node in spec.rollout.retire with force",
	task.ConfigRejected: "Talos refused the config; correct the patches, or use an image that is not older than talos.configContract",
	task.UpgradeFailed:  "the Talos upgrade failed or was rolled back; correct talos.version, the extensions, the kernelArgs or the schematic",
	task.NotRecovered:   "the node did not become healthy again; correct the spec, or list the node in spec.rollout.retire with force",
	task.StillAlive:     "its server is gone or was created anew, yet a node of this name runs; restore the server's resource, or list the node in spec.rollout.retire with force",
	task.WrongMachine:   "a machine that is not this node answers at its address; correct the address, or list the node in spec.rollout.retire with force",
	task.NoDisk:         "install.disk does not match exactly one disk, so nothing was written; the log lists the disks",
	task.RobotRefused:   "Robot refused the request; check the site's credentialsRef and the server's number",
	task.ObjectRejected: "the workload cluster refused an object; the log names it",
	task.HalfRemoved:    "its removal had gone too far to be undone, and is finished; a replacement follows",
	task.UnknownMember:  "etcd has a member that is no control plane of this cluster; remove it with talosctl etcd remove-member",

	task.PoorUUID:          "the mainboard's UUID is not random enough for disk encryption, so the config was not sent; set diskEncryption: false on the node's pool, or on controlPlane",
	task.WrongLink:         "the config would cut the server off the network, so it was not sent; set the server's link, in pools[].servers[], to the interface that the log names",
	task.EncryptionChanged: "the config would turn disk encryption on or off, and the node would not boot again; set diskEncryption and the patches back, or list the node in spec.rollout.retire",
	task.NewerTalos:        "the node runs a newer minor version of Talos than the spec, and is not downgraded; raise talos.version to it, or list the node in spec.rollout.retire",
	task.NewerKubernetes:   adviceNewerKubernetes,
	task.NewerKubelet:      adviceNewerKubernetes,
	task.NewerAuthorities:  "the node is further on in the rotation of the certificate authorities than the records say, and is not taken back; the rotation goes on from there",

	task.NotNeeded:        "there was nothing left to do",
	task.HoldsData:        "a volume is tied to the node; move its data, and list the node in spec.rollout.retire",
	task.EtcdFull:         "etcd has reached its quota and takes no writes; it is defragmented, and if that frees too little, raise cluster.etcd.extraArgs.quota-backend-bytes in a patch of spec.controlPlane",
	task.StillServing:     "etcd has quorum, and a restore would lose all that was written since the backup; to restore nevertheless, set spec.etcd.restore.force",
	task.NothingToRecover: "Talos could not start etcd from the snapshot, which is sent again; if that fails too, name another in spec.etcd.restore.snapshot",
	task.BadSnapshot:      "no control plane gave a whole snapshot of etcd; see the condition ClusterHealthy",

	task.UnknownExtension: "talos.version has no official extension of that name, so no node was changed; correct the extensions",
	task.FactoryFailed:    "the Image Factory did not serve the request; check talos.version and the schematic, and that the Jobs can reach the factory",
	task.BuildFailed:      "the cloud did not build or remove the image; check the site's credentialsRef, and the project's limits",

	task.DoesNotFit: "the running cluster does not fit the spec; status.adoption.misfits and the log say how",

	task.DownloadFailed: "the Gateway API's CRDs cannot be fetched; check that the Jobs can reach raw.githubusercontent.com, or set the Input's endpoints.gatewayAPI to a mirror",

	task.StoreFailed:      "the bucket cannot be used; check spec.etcd.backup.s3 and credentialsRef, and that the Jobs can reach the store",
	task.NoBackup:         "the bucket has no such backup, or latest could mean several, so this step wiped nothing; correct spec.etcd.restore.snapshot or spec.etcd.backup.s3",
	task.WrongIdentity:    "the age identity does not open the backup, so this step wiped nothing; correct the Secret of spec.etcd.restore.identityRef",
	task.DamagedBackup:    "the backup is truncated or damaged, so this step wiped nothing; name another in spec.etcd.restore.snapshot",
	task.ForeignBackup:    "the backup is of a cluster with other keys, so this step wiped nothing; name another, or create a cluster whose talos.secretsRef has the backup's keys",
	task.UnsuitableBackup: "the backup is of a cluster with other versions or settings, so this step wiped nothing; name another, or create a cluster from the backup's cluster.yaml",
}

const adviceNewerKubernetes = "the node runs a newer minor version of Kubernetes than the spec, and is not downgraded; raise kubernetes.version to it"

// adviceByKind comes before advice.
var adviceByKind = map[task.Kind]map[task.Code]string{task.Install: installAdvice, task.Restore: restoreAdvice}

var restoreAdvice = map[task.Code]string{
	task.Unreachable: "control planes do not answer, so it cannot be told whether they work; check that talos.allowedCIDRs admits the management cluster, or if they are dead, set spec.etcd.restore.force and another id",
	task.ClusterDown: "a control plane does not finish booting, or the restored etcd does not come up; power such a node off, correct the spec, or set spec.etcd.restore.force and another id",
	task.StillAlive:  "a control plane whose server seems to be gone still answers; restore the server's resource, or delete the server",
}

var installAdvice = map[task.Code]string{
	task.WrongMachine:  "the server runs another cluster's Talos, so nothing was written; reset it, or correct its number",
	task.UpgradeFailed: "the disk image cannot be fetched, so nothing was written; correct talos.version or the schematic",
	task.NotRecovered:  "the image is written but Talos does not answer; check that the server boots from that disk, or set install.wipeOtherDisks",
	task.HoldsConfig:   "a disk of the server holds a Talos config, so nothing was written; correct its number, or else reset that Talos or erase the STATE partition that the log names, then take the server out of its pool and add it again",
}
