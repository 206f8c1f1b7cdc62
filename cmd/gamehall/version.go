package main

import "runtime/debug"

// release is set by the linker, for a release.
var release string

// version falls back on what the go command recorded, which in a clone names the commit.
func version() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
