package main

import (
	"runtime/debug"
	"testing"
)

func TestSourceIdentity(t *testing.T) {
	build := func(revision, modified, arch string) string {
		return sourceIdentity(debug.BuildInfo{Settings: []debug.BuildSetting{{Key: "GOARCH", Value: arch}, {Key: "vcs.revision", Value: revision}, {Key: "vcs.modified", Value: modified}}})
	}
	release := build("a", "false", "amd64")
	if release == "" || release != build("a", "false", "arm64") {
		t.Error("the architectures of one release have no identity in common")
	}
	if release == build("b", "false", "amd64") {
		t.Error("two commits share an identity")
	}
	if build("a", "true", "amd64") != "" || sourceIdentity(debug.BuildInfo{}) != "" {
		t.Error("a build with changes, or of an unknown commit, is identified without its executable")
	}
}
