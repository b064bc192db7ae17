// Package version says which release of Saccade a program is.
package version

import (
	"runtime/debug"
	"strings"
)

// release is set by the linker: -X github.com/saccade-run/saccade/services/version.release=1.2.3.
var release string

// String returns the release, or else the module version that Go recorded, or else "dev".
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "dev"
}
