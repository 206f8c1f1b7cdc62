package submissions

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// tools are the marker's interpreters and compilers. They may be anywhere, such as in a pyenv or a
// venv in the home folder, so a sandbox must be told what they need.
type tools struct {
	// paths are by the name that a student types.
	paths map[string]string
	// folders are those of the tools, in order, for a PATH.
	folders  []string
	readable []string
	env      []string
}

func findTools(ctx context.Context) *tools {
	t := &tools{paths: map[string]string{}}
	t.findPython(ctx)
	// What is on the PATH is often a version manager's script, so each tool is asked where it really is.
	if path := ask(ctx, "node", "-p", "process.execPath"); path != "" {
		t.add(path, "node")
	}
	if root := ask(ctx, "go", "env", "GOROOT"); root != "" {
		t.add(filepath.Join(root, "bin", "go"), "go")
		t.readable = append(t.readable, root)
	}
	for _, name := range []string{"javac", "java", "gcc", "g++", "make"} {
		if path, err := exec.LookPath(name); err == nil {
			t.add(path, name)
		}
	}
	return t
}

// ask returns what one of the marker's own tools prints, or nothing if it is not installed.
func ask(ctx context.Context, name string, args ...string) string {
	printed, err := exec.CommandContext(ctx, name, args...).Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(printed))
}

// describePython first drops the present folder from its path, as that may hold a student's json.py.
const describePython = `import sys
sys.path = [folder for folder in sys.path if folder]
import importlib.util, json, site
ours = importlib.util.find_spec("gamehall")
print(json.dumps({
    "Program": sys.executable, "Prefixes": [sys.prefix, sys.base_prefix],
    "Imports": sys.path + list(ours and ours.submodule_search_locations or []),
    "UserBase": site.USER_BASE if site.USER_SITE in sys.path else "",
}))`

func (t *tools) findPython(ctx context.Context) {
	var found struct {
		Program, UserBase string
		Prefixes, Imports []string
	}
	for _, name := range []string{"python3", "python"} { // on Windows the first is often only an advert for the Store
		if json.Unmarshal([]byte(ask(ctx, name, "-E", "-c", describePython)), &found) != nil {
			continue
		}
		t.add(found.Program, "python3", "python", "py")
		t.readable = append(t.readable, found.Imports...)
		for _, prefix := range found.Prefixes {
			t.addPrefix(prefix)
		}
		if found.UserBase != "" {
			t.env = append(t.env, "PYTHONUSERBASE="+found.UserBase)
		}
		return
	}
}

// add notes a tool, and every installation that its links lead through.
func (t *tools) add(path string, names ...string) {
	for _, name := range names {
		t.paths[name] = path
	}
	if folder := filepath.Dir(path); !slices.Contains(t.folders, folder) {
		t.folders = append(t.folders, folder)
	}
	const mostLinks = 10
	for range mostLinks {
		t.readable = append(t.readable, path)
		folder, _ := filepath.EvalSymlinks(filepath.Dir(path)) // the tool has just been found there
		target, err := os.Readlink(path)
		if err != nil {
			t.addPrefix(filepath.Dir(folder))
			return
		}
		path = target
		if !filepath.IsAbs(target) {
			path = filepath.Join(folder, target)
		}
	}
}

// addPrefix shows only the parts of an installation that it runs from. Its folder may hold
// anything else, as ~/.local does, or a course's folder in which a venv has been made.
func (t *tools) addPrefix(prefix string) {
	if home, _ := os.UserHomeDir(); prefix == home { // with no home, nothing matches
		return
	}
	for _, part := range []string{"bin", "lib", "lib64", "libexec", "include", "conf", "release", "pyvenv.cfg"} {
		t.readable = append(t.readable, filepath.Join(prefix, part))
	}
}
