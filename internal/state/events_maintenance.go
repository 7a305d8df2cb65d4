package state

import (
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// The events in this file are about reboots and repairs.

// RebootsListed replaces the requests for reboots.
type RebootsListed struct {
	Reboots []record.Reboot
	Serial  int
}

func (e RebootsListed) apply(s *State) { s.Record.Reboots, s.Record.RebootSerial = e.Reboots, e.Serial }

// Rebooted means that a node owes no reboot to any request up to a serial number.
type Rebooted struct {
	Node   string
	Serial int
}

func (e Rebooted) apply(s *State) {
	n := s.edit(e.Node)
	n.Rebooted = max(n.Rebooted, e.Serial)
}

// StillUnhealthy means that a check has failed on a node whose pool has repair.
type StillUnhealthy struct {
	Node string
	At   time.Time
}

func (e StillUnhealthy) apply(s *State) {
	s.editRepair(e.Node, func(r *record.Repair) {
		if r.Checked = e.At; r.Since.IsZero() || r.Since.After(e.At) {
			r.Since = e.At
		}
	})
}

// RepairsPostponed means that a check has told nothing of the nodes. That time counts against none of them.
type RepairsPostponed struct{}

func (RepairsPostponed) apply(s *State) {
	for node := range s.Record.Progress.Repairs {
		s.editRepair(node, func(r *record.Repair) { r.Since, r.Checked = time.Time{}, time.Time{} })
	}
}

// RepairRebooted means that a reboot has not helped. A node that did not even answer waits only for the next check.
type RepairRebooted struct {
	Node     string
	At       time.Time
	Answered bool
}

func (e RepairRebooted) apply(s *State) {
	s.editRepair(e.Node, func(r *record.Repair) {
		if r.Rebooted, r.Checked = true, (time.Time{}); e.Answered {
			r.Since = e.At
		}
	})
}

// ReplacementDecided says whether repair removes the node.
type ReplacementDecided struct {
	Node    string
	Replace bool
}

func (e ReplacementDecided) apply(s *State) {
	s.editRepair(e.Node, func(r *record.Repair) { r.Replace = e.Replace })
}

// DataFound means that a volume is tied to the node, so that repair does not remove it.
type DataFound struct{ Node string }

func (e DataFound) apply(s *State) {
	s.editRepair(e.Node, func(r *record.Repair) { r.Replace, r.HoldsData = false, true })
}

// RepairEnded forgets a node's repair.
type RepairEnded struct{ Node string }

func (e RepairEnded) apply(s *State) {
	s.Record.Progress.Repairs = without(s.Record.Progress.Repairs, is(e.Node))
}

func (s *State) editRepair(node string, change func(*record.Repair)) {
	repair := s.Record.Progress.Repairs[node]
	change(&repair)
	s.Record.Progress.Repairs = with(s.Record.Progress.Repairs, node, repair)
}
