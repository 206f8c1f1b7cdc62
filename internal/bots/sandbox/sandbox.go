// Package sandbox runs a stranger's program on a scratch copy of its files. On Linux a [Box]
// also keeps the program from the rest of the machine. docs/submissions.md says what it may do.
package sandbox

import (
	"context"
	"os/exec"
)

// The limits on a program in a [Box].
const (
	// DefaultMemory is for all of its processes together.
	DefaultMemory = 1 << 30
	// MaxDisk is how much it may write, besides the files that it starts with.
	MaxDisk = 256 << 20
	// MaxTasks counts its processes and their threads.
	MaxTasks = 128
)

// A Program is what is to be run.
type Program struct {
	Words []string
	// Files is the folder that it gets a copy of. It starts in Folder, which is a path within that.
	Files, Folder string
	// Env has more variables, as NAME=VALUE.
	Env []string
	// Memory is its limit, in bytes. Only a [Box] keeps to it.
	Memory int64
	// Cache, unless it is empty, is a folder that a [Box] copies to [CachePath].
	Cache string
	// Keep, unless it is empty, is a new folder that gets the copy as the program has left it.
	Keep string
}

// CachePath is where a program in a [Box] finds its copy of [Program.Cache].
const CachePath = "/tmp/cache"

// A Runner is a [Box], or else [Unconfined].
type Runner interface {
	// Prepare returns a run that has yet to be started.
	Prepare(context.Context, Program) (*Run, error)
}

// A Run is one run of a program.
type Run struct {
	*exec.Cmd
	// Finish must be called once the command has ended, or has failed to start. Its error is a
	// failure of this machine, for which the program is not to blame.
	Finish func() (Ending, error)
	// Halt, unless it is nil, asks for the program to be ended at once. Killing the command does that
	// too, but the system then forgets what the program has used, and "time" shows too little.
	Halt func()
}

// An Ending is how a program ended.
type Ending struct {
	// Status is such as "exit status 3".
	Status    string
	Succeeded bool
	// OverMemory is set if it was ended for passing its limit.
	OverMemory bool
}

// Plain returns the run of a command that needs nothing cleared away.
func Plain(command *exec.Cmd) *Run {
	return &Run{Cmd: command, Finish: func() (Ending, error) {
		state := command.ProcessState
		return Ending{Status: state.String(), Succeeded: state != nil && state.Success()}, nil
	}}
}

// Options say what the programs in a [Box] see of the machine.
type Options struct {
	// Readable are files and folders that they may read, besides the system's.
	Readable []string
	// Hidden are those that they may not, even inside a readable folder.
	Hidden []string
	// Env is the environment that they all get.
	Env []string
	// Stage is an empty folder, which must last as long as the box is used.
	Stage string
}
