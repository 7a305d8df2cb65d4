package main

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"runtime/debug"
	"slices"

	"github.com/crossplane/function-sdk-go/errors"
)

// buildIdentity is different for any two builds that could generate different machine configs.
func buildIdentity() (string, error) {
	if info, ok := debug.ReadBuildInfo(); ok && version != "dev" {
		if source := sourceIdentity(*info); source != "" {
			return version + "\n" + source, nil
		}
	}
	path, err := os.Executable()
	if err != nil {
		return "", errors.Wrap(err, "cannot find the executable")
	}
	return fileDigest(path)
}

// sourceIdentity describes a build from a commit without changes, and is empty for any other. It leaves the
// architecture out. Otherwise replicas of one release on amd64 and arm64 would rewrite each other's annotations for ever.
func sourceIdentity(info debug.BuildInfo) string {
	if !slices.Contains(info.Settings, debug.BuildSetting{Key: "vcs.modified", Value: "false"}) {
		return ""
	}
	info.Settings = slices.DeleteFunc(slices.Clone(info.Settings), func(s debug.BuildSetting) bool {
		return slices.Contains([]string{"GOARCH", "GOAMD64", "GOARM64"}, s.Key)
	})
	// The commit's go.mod decides them, and which of them are linked can depend on the architecture.
	info.Deps = nil
	return info.String()
}

func fileDigest(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", errors.Wrap(err, "cannot open the executable")
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return "", errors.Wrap(err, "cannot read the executable")
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}
