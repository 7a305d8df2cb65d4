package world

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Etcd is the cluster's database and its bucket, as far as the steps' contract tells of them.
type Etcd struct {
	// Data stands for all that has been written.
	Data string

	// Size and InUse are each member's. Full is a NOSPACE alarm.
	Size, InUse int64
	Full        bool

	// Bucket has the backups, the oldest first.
	Bucket []Backup

	// StoreFails is what every use of the bucket fails with, unless it is Done.
	StoreFails task.Code

	// Wipes and Recoveries count the stages that have done their work.
	Wipes, Recoveries int

	// marks are the tokens of the restores that the data has been through. uploaded is what a wipe has left on a node.
	marks    []string
	uploaded map[string]Backup

	// wiped holds from a wipe until its recovery. oldMembers were members then, and were not wiped.
	wiped      bool
	oldMembers map[string]bool

	// givenUp are the control planes that a restore found lost or silent, after it had verified a backup.
	givenUp map[string]bool
}

// A Backup is one object in the bucket.
type Backup struct {
	Name, Data string
	Archiving  task.Archiving

	marks []string
}

// mayGo reports whether a step has cleared a node's server for deletion.
func (s *Talos) mayGo(name string) bool { return s.Removed[name] || s.Etcd.givenUp[name] }

func (s *Talos) etcdSizes() []task.EtcdMember {
	var members []task.EtcdMember
	for _, name := range slices.Sorted(maps.Keys(s.Members)) {
		if s.answers(name) {
			members = append(members, task.EtcdMember{Name: name, Size: s.Etcd.Size, InUse: s.Etcd.InUse})
		}
	}
	return members
}

func (s *Talos) backup(t task.Task) task.Code {
	a, e := t.Archiving, &s.Etcd
	if len(t.Access.Kubernetes.Cert) > 0 || !bytes.HasPrefix(a.SealedSecrets, []byte("age-encryption.org/")) {
		s.w.t.Fatalf("a backup has more rights than it needs, or lacks the encrypted keys")
	}
	switch {
	case !s.quorum(""):
		return task.ClusterDown
	case e.StoreFails != task.Done:
		return e.StoreFails
	}
	s.backupName = fmt.Sprintf("%s_%d.zip.age", a.Origin.ID, len(s.Log))
	e.Bucket = append(e.Bucket, Backup{Name: s.backupName, Data: e.Data, Archiving: a, marks: e.marks})
	return task.Done
}

func (s *Talos) defragment() task.Code {
	for name := range s.Members {
		if !s.healthy(name) {
			return task.QuorumAtRisk
		}
	}
	s.Etcd.Size, s.Etcd.Full = s.Etcd.InUse, false
	return task.Done
}

func (s *Talos) restore(t task.Task) task.Code {
	r := t.Restoration
	if r.Stage == task.Recover {
		return s.recoverEtcd(t)
	}
	backup, code := s.verify(t)
	if code != task.Done || r.Stage == task.Verify {
		return code
	}
	e := &s.Etcd
	maps.Copy(e.oldMembers, s.Members)
	for _, n := range t.Nodes {
		if s.answers(n.Name) {
			delete(e.oldMembers, n.Name)
		}
	}
	e.Wipes++
	e.Data, e.marks, e.wiped, e.uploaded, s.Members = "", nil, true, map[string]Backup{t.Nodes[0].Name: backup}, map[string]bool{}
	return task.Done
}

func (s *Talos) verify(t task.Task) (Backup, task.Code) {
	r, e := t.Restoration, &s.Etcd
	answers := func(n task.Node) bool { return s.answers(n.Name) }
	silent := slices.IndexFunc(t.Nodes, func(n task.Node) bool { return !n.Lost && !answers(n) })
	switch serves := s.quorum("") && slices.ContainsFunc(t.Nodes, answers); {
	case serves && slices.Contains(e.marks, r.Token):
		return Backup{}, task.NotNeeded
	case serves && !r.Force:
		return Backup{}, task.StillServing
	case silent >= 0 && !slices.ContainsFunc(t.Nodes, answers) && !r.Force:
		return Backup{}, task.Unreachable
	case slices.ContainsFunc(t.Nodes, func(n task.Node) bool { return n.Lost && answers(n) }):
		return Backup{}, task.StillAlive
	case e.StoreFails != task.Done:
		return Backup{}, e.StoreFails
	}
	var found Backup
	for _, b := range e.Bucket {
		if b.Name == r.Backup || r.Backup == task.Latest {
			found = b
		}
	}
	switch origin := found.Archiving.Origin; {
	case found.Name == "":
		return Backup{}, task.NoBackup
	case origin.Keys != r.Origin.Keys || !bytes.Equal(origin.SigningKey, r.Origin.SigningKey):
		return Backup{}, task.ForeignBackup
	case !maps.Equal(origin.Settings, r.Origin.Settings):
		return Backup{}, task.UnsuitableBackup
	}
	s.backupName = found.Name
	for _, n := range t.Nodes {
		e.givenUp[n.Name] = e.givenUp[n.Name] || !answers(n)
	}
	if silent >= 0 {
		return found, task.NodeFailed(silent)
	}
	if r.Stage == task.Wipe && !slices.ContainsFunc(t.Nodes, answers) {
		return found, task.Unreachable
	}
	return found, task.Done
}

func (s *Talos) recoverEtcd(t task.Task) task.Code {
	e, founder := &s.Etcd, t.Nodes[0].Name
	if e.wiped {
		backup, uploaded := e.uploaded[founder]
		switch {
		case !s.answers(founder):
			return task.Unreachable
		case !uploaded:
			return task.NothingToRecover
		}
		// A dead server can be started again, and two of them are a quorum. One that has no resource is beyond the function.
		for name := range e.oldMembers {
			if s.Node(name) != nil && s.w.Server(name).Exists() && !s.Removed[name] {
				s.w.t.Fatalf("etcd is founded again while the server of %s has the old data", name)
			}
		}
		e.Recoveries++
		e.Data, e.marks, e.wiped, e.Full, s.Members = backup.Data, backup.marks, false, false, map[string]bool{founder: true}
		s.Bootstraps = max(s.Bootstraps, 1)
	}
	if s.admitMembers(); !s.quorum("") {
		return task.ClusterDown
	}
	e.marks = append(slices.Clip(e.marks), t.Restoration.Token)
	return task.Done
}
