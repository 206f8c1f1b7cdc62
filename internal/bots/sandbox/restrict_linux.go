package sandbox

import (
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/landlock-lsm/go-landlock/landlock"
	"golang.org/x/sys/unix"
)

const (
	// spareTasks are for the keeper's own threads.
	spareTasks   = 16
	maxOpenFiles = 512
)

// restrict gives up all that a program must not inherit. Nothing here is "best effort".
func restrict() error {
	err := errors.Join(
		// In a namespace of its own, a program could mount a disk of any size.
		os.WriteFile("/proc/sys/user/max_user_namespaces", []byte("0"), 0),
		// If the machine runs out of memory, the kernel ends this before anything of the marker's.
		os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0),
		unix.Sethostname([]byte("sandbox")),
		unix.Setrlimit(unix.RLIMIT_NPROC, &unix.Rlimit{Cur: MaxTasks, Max: MaxTasks + spareTasks}),
		unix.Setrlimit(unix.RLIMIT_NOFILE, &unix.Rlimit{Cur: maxOpenFiles, Max: maxOpenFiles}),
		unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}),
		// The program can then neither look into the keeper, nor inherit its powers.
		unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0),
		unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0),
		unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0),
		// Besides its own files, the keeper has any that the marker's shell left open.
		unix.CloseRange(ordersFile, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC),
		sharePipes(),
	)
	if err != nil {
		return fmt.Errorf("cannot limit a program: %w", err)
	}
	err = landlock.V2.RestrictPaths(
		landlock.RODirs("/"),
		landlock.RWDirs(writable...).WithRefer(),
		landlock.RWFiles("/dev/null"),
	)
	if err != nil {
		return fmt.Errorf("cannot use Landlock: %w", err)
	}
	if err := filterCalls(); err != nil {
		return fmt.Errorf("cannot filter system calls: %w", err)
	}
	return nil
}

// sharePipes lets a script open /dev/stderr and the like, which only a pipe's owner may.
func sharePipes() error {
	for _, file := range []*os.File{os.Stdin, os.Stdout, os.Stderr} {
		if info, err := file.Stat(); err == nil && info.Mode()&os.ModeNamedPipe != 0 {
			if err := file.Chown(nobody, nobody); err != nil {
				return err
			}
		}
	}
	return nil
}
