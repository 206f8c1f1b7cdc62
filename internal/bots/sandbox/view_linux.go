package sandbox

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// systemPaths are patterns for what any program may read. Of /etc, that is only what interpreters need in order to start.
var systemPaths = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store",
	"/etc/alternatives", "/etc/ld.so.*", "/etc/localtime", "/etc/java*", "/etc/python*", "/etc/ssl/openssl.cnf", "/etc/crypto-policies",
}

// A view is the part of the machine's files that a program sees.
type view struct {
	// Mounts have each folder before any that is inside it.
	Mounts []mount
	// Links say where each path that is a symbolic link really leads.
	Links map[string]string
}

// A mount shows a real path, or hides one that another mount would show.
type mount struct {
	Path  string
	Shown bool
}

// newView leaves out paths that are not there.
func newView(readable, hidden []string) view {
	var system []string
	for _, pattern := range systemPaths {
		matches, _ := filepath.Glob(pattern) // the patterns are sound
		system = append(system, matches...)
	}
	v := view{Links: map[string]string{}}
	shown := map[string]bool{}
	for _, path := range slices.Concat(system, readable) {
		given, target, exists := resolve(path)
		if !exists {
			continue
		}
		shown[target] = true
		if given != target {
			v.Links[given] = target
		}
	}
	for _, path := range hidden {
		if _, target, exists := resolve(path); exists {
			shown[target] = false
		}
	}
	for _, path := range slices.Sorted(maps.Keys(shown)) {
		if shown[path] != v.shows(path) {
			v.Mounts = append(v.Mounts, mount{path, shown[path]})
		}
	}
	return v
}

// resolve returns a path from the root, both as it is given and with its links followed.
func resolve(path string) (given, target string, exists bool) {
	given, err := filepath.Abs(path)
	if err == nil {
		target, err = filepath.EvalSymlinks(given)
	}
	return given, target, err == nil
}

// shows reports what the nearest mount above a path says.
func (v view) shows(path string) bool {
	for _, m := range slices.Backward(v.Mounts) {
		if strings.HasPrefix(path, m.Path+"/") {
			return m.Shown
		}
	}
	return false
}
