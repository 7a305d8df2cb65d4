package kube

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Snapshot returns all that etcd holds, as etcd streams it.
func (s *Server) Snapshot() ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	file := filepath.Join(s.dir, "saved.snapshot")
	if err := s.etcdctl("--endpoints", s.etcdURL, "snapshot", "save", file); err != nil {
		return nil, err
	}
	return os.ReadFile(file)
}

// Restore replaces all that etcd holds with a snapshot, and restarts etcd and kube-apiserver on their ports.
func (s *Server) Restore(snapshot []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	file, restored := filepath.Join(s.dir, "restored.snapshot"), filepath.Join(s.dir, "restored")
	if err := os.WriteFile(file, snapshot, 0o600); err != nil {
		return err
	}
	defer os.RemoveAll(restored)
	err := s.etcdctl("snapshot", "restore", file, "--data-dir", restored,
		"--initial-advertise-peer-urls", s.peerURL, "--initial-cluster", "default="+s.peerURL)
	if err != nil {
		return err
	}
	s.apiserver.Kill()
	s.etcd.Kill()
	if err := os.RemoveAll(s.dataDir()); err != nil {
		return err
	}
	if err := os.Rename(restored, s.dataDir()); err != nil {
		return err
	}
	for _, p := range []*Process{s.etcd, s.apiserver} {
		if err := p.restart(); err != nil {
			return fmt.Errorf("cannot restart %s: %w", p.cmd.Path, err)
		}
	}
	return s.awaitReady()
}

// etcdctl runs the one that came with etcd.
func (s *Server) etcdctl(args ...string) error {
	etcd, err := filepath.EvalSymlinks(s.etcd.cmd.Path)
	if err == nil {
		_, err = Output(exec.Command(filepath.Join(filepath.Dir(etcd), "etcdctl"), args...))
	}
	if err != nil {
		return fmt.Errorf("cannot run etcdctl: %w", err)
	}
	return nil
}
