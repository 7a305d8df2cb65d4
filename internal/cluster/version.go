package cluster

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
)

// A Version is a release of Talos or Kubernetes. The zero value is no version.
type Version struct {
	Major, Minor, Patch int
	pre                 string
}

// ParseVersion reads a semantic version, with or without its v.
func ParseVersion(text string) (Version, bool) {
	v, err := version.ParseSemantic(strings.TrimSpace(text))
	if err != nil || v.BuildMetadata() != "" || max(v.Major(), v.Minor(), v.Patch()) > 9999 {
		return Version{}, false
	}
	return Version{Major: int(v.Major()), Minor: int(v.Minor()), Patch: int(v.Patch()), pre: v.PreRelease()}, true
}

// String has the v.
func (v Version) String() string {
	if v.pre != "" {
		return fmt.Sprintf("%s.%d-%s", v.Series(), v.Patch, v.pre)
	}
	return fmt.Sprintf("%s.%d", v.Series(), v.Patch)
}

// Series is the minor version, such as v1.13.
func (v Version) Series() string { return fmt.Sprintf("v%d.%d", v.Major, v.Minor) }

// Less orders versions.
func (v Version) Less(other Version) bool {
	if v.pre == "" && other.pre == "" {
		return cmp.Or(v.Major-other.Major, v.Minor-other.Minor, v.Patch-other.Patch) < 0
	}
	return version.MustParseSemantic(v.String()).LessThan(version.MustParseSemantic(other.String()))
}
