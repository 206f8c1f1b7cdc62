package submissions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"gamehall/internal/bots"
	"gamehall/internal/bots/process"
	"gamehall/internal/bots/sandbox"
	"gamehall/source"
)

// The limits on a build.
const (
	buildTime   = 2 * time.Minute
	buildMemory = 2 << 30
)

// Options say how submissions are run.
type Options struct {
	// Memory is each bot's limit, in bytes, or 0 for the default.
	Memory int64
	// Allow are folders that bots may read.
	Allow []string
	// NoSandbox runs them with the marker's own rights.
	NoSandbox bool
}

// A Workbench builds submissions, and gives the commands that run them.
type Workbench struct {
	Options
	tools  *tools
	runner sandbox.Runner
	// goCache returns a folder in which Go's own packages have been compiled, or nothing.
	goCache func() string
}

// NewWorkbench fails if submissions cannot be isolated. They may read neither its scratch folder nor the hidden paths.
func NewWorkbench(ctx context.Context, o Options, scratch string, hidden ...string) (*Workbench, error) {
	o.Memory = cmp.Or(o.Memory, sandbox.DefaultMemory)
	w := &Workbench{Options: o, tools: findTools(ctx)}
	w.goCache = sync.OnceValue(func() string { return w.warmGoCache(ctx) })
	// With no fixed seed, the order of a set in Python would differ from run to run.
	env := []string{"PYTHONHASHSEED=0"}
	if len(o.Allow) > 0 {
		libraries := strings.Join(o.Allow, string(os.PathListSeparator))
		env = append(env, "PYTHONPATH="+libraries, "NODE_PATH="+libraries)
	}
	if o.NoSandbox {
		w.runner = sandbox.Unconfined{Scratch: scratch, Env: env}
		return w, nil
	}
	stage, err := os.MkdirTemp(scratch, "stage")
	if err != nil {
		return nil, err
	}
	// Left to themselves, NumPy and Go start a thread for each core, and on a large machine pass the limit.
	env = append(env, "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "GOMAXPROCS=2", "LANG=C.UTF-8", "PATH="+strings.Join(w.path(), ":"))
	w.runner, err = sandbox.New(ctx, sandbox.Options{
		Readable: slices.Concat(w.tools.readable, o.Allow),
		Hidden:   append(hidden, scratch),
		Env:      slices.Concat(env, w.tools.env, goSettings),
		Stage:    stage,
	})
	if err != nil {
		return nil, fmt.Errorf("submissions cannot be isolated here: %w. With --no-sandbox they run with your own rights", err)
	}
	return w, nil
}

// path returns the folders in which a sandbox looks for a command.
func (w *Workbench) path() []string {
	return slices.Concat(w.tools.folders, []string{"/usr/local/bin", "/usr/bin", "/bin"})
}

// Build returns the command for a submission's bot, or the fault that keeps it from playing. An error is not the student's.
func (w *Workbench) Build(ctx context.Context, s *Submission) (process.Command, *bots.Fault, error) {
	if s.Problem != nil {
		return process.Command{}, noProgram(s.Problem), nil //nolint:nilerr // the problem is the student's
	}
	r := s.recipe
	folder := s.folder
	if r.build != nil {
		built, fault, err := w.compile(ctx, s)
		if err != nil || fault != nil && !r.mayFail {
			return process.Command{}, fault, err
		}
		if fault == nil {
			folder = built
		}
	}
	var problem error
	if r.run == nil {
		r.run, problem = r.findProduct(filepath.Join(folder, r.folder))
	}
	if problem != nil {
		return process.Command{}, noProgram(problem), nil
	}
	return w.command(r.run, sandbox.Program{Files: folder, Folder: r.folder, Memory: w.Memory}), nil, nil
}

func noProgram(why error) *bots.Fault {
	return &bots.Fault{Kind: bots.NoProgram, Cause: source.Printable(why.Error())}
}

// compile runs a submission's build, and returns the folder that has its result.
func (w *Workbench) compile(ctx context.Context, s *Submission) (folder string, fault *bots.Fault, err error) {
	program := sandbox.Program{Files: s.folder, Folder: s.recipe.folder, Memory: max(w.Memory, buildMemory), Keep: s.folder + ".built"}
	if !w.NoSandbox && slices.ContainsFunc(regularFiles(s.folder), func(name string) bool { return languageOf(name) == golang }) {
		program.Cache = w.goCache()
	}
	command := w.command(s.recipe.build, program)
	if command.Problem != nil {
		return "", &bots.Fault{Kind: bots.NotBuilt, Cause: fmt.Sprintf("%s: %v", bots.NotBuilt, command.Problem)}, nil //nolint:nilerr // it costs only this entry
	}
	err = process.Build(ctx, command, buildTime)
	if failed, isStudents := errors.AsType[*process.BuildError](err); isStudents {
		return "", buildFault(failed), nil
	}
	return program.Keep, nil, err
}

// buildFault quotes the compiler's first complaint, as later ones often follow from it.
func buildFault(failed *process.BuildError) *bots.Fault {
	cause := fmt.Sprintf("%s (%s)", bots.NotBuilt, failed.Cause)
	if complaint := compilersComplaint.FindString(failed.Printed); complaint != "" {
		cause = fmt.Sprintf("%s: %.200s (%s)", bots.NotBuilt, strings.TrimSpace(complaint), failed.Cause)
	}
	return &bots.Fault{Kind: bots.NotBuilt, Cause: cause, Stderr: failed.Printed}
}

var compilersComplaint = regexp.MustCompile(`(?m)^.*(?:\berror\b|undefined reference|\.go:\d+:|\*\*\*).*$|.+\s*\z`)

// command returns one that runs some words, with the marker's own copy of the tool that they name.
func (w *Workbench) command(words []string, program sandbox.Program) process.Command {
	c := process.Command{Words: words, Runner: w.runner, Program: program}
	name := words[0]
	c.Program.Words = slices.Clone(words)
	if path := w.tools.paths[name]; path != "" {
		c.Program.Words[0] = path
	} else if name == filepath.Base(name) && !w.isInstalled(name) {
		c.Problem = fmt.Errorf("it needs %.40q, which is not installed here", name)
	}
	if name == "java" && !w.NoSandbox {
		// Java would otherwise size itself for the whole machine, and leave its garbage until it had passed the limit.
		heap := fmt.Sprintf("-Xmx%dk", program.Memory*3/4>>10)
		c.Program.Words = slices.Insert(c.Program.Words, 1, heap, "-XX:+UseSerialGC")
	}
	return c
}

func (w *Workbench) isInstalled(name string) bool {
	if w.NoSandbox {
		_, err := exec.LookPath(name)
		return err == nil
	}
	return slices.ContainsFunc(w.path(), func(folder string) bool {
		_, err := exec.LookPath(filepath.Join(folder, name))
		return err == nil
	})
}

// goSettings keep Go from the network and from a C compiler.
var goSettings = []string{"GOCACHE=" + sandbox.CachePath, "GOENV=off", "GOFLAGS=-buildvcs=false", "GOPROXY=off", "GOTOOLCHAIN=local", "CGO_ENABLED=0"}

// warmGoCache compiles the packages that most bots import, once, which spares each build half a minute.
// No student's code is in it, and each build gets its own copy. If this fails, builds are only slower.
func (w *Workbench) warmGoCache(ctx context.Context) string {
	caches, err := os.UserCacheDir()
	if err != nil || w.tools.paths["go"] == "" {
		return ""
	}
	cache := filepath.Join(caches, "gamehall", "go-build")
	warm := exec.CommandContext(ctx, w.tools.paths["go"], "build", "bufio", "container/heap", "encoding/json", "fmt", "log", "math/rand", "math/rand/v2", "sort")
	warm.Dir = os.TempDir()
	warm.Env = slices.Concat([]string{"HOME=" + os.Getenv("HOME")}, goSettings, []string{"GOCACHE=" + cache})
	if warm.Run() != nil {
		return ""
	}
	return cache
}
