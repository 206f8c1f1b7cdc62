package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"
)

// keeperName is what a keeper is started as.
const keeperName = "gamehall-sandbox"

// The files that a keeper is given, after its standard ones.
const (
	ordersFile = 3
	keptFile   = 4
)

// A keeper never gets as far as main, so any program or test that imports this package can be one.
// During init a goroutine stays on one thread, which some of the keeper's system calls need.
func init() {
	if len(os.Args) != 1 || os.Args[0] != keeperName || os.Getpid() != 1 {
		return
	}
	gamehall := os.NewFile(ordersFile, "gamehall")
	ending, err := keep(gamehall)
	r := report{Ending: ending}
	if err != nil {
		r.Trouble = err.Error()
	}
	_ = json.NewEncoder(gamehall).Encode(r) // if that fails, nobody is left to tell
	os.Exit(0)
}

// keep runs one program, from the orders to its end.
func keep(gamehall io.Reader) (Ending, error) {
	var o orders
	if err := json.NewDecoder(gamehall).Decode(&o); err != nil {
		return Ending{}, err
	}
	signal.Notify(make(chan os.Signal, 1)) // no signal from the program may stop its keeper
	if err := buildFileSystem(o); err != nil {
		return Ending{}, fmt.Errorf("cannot set up a program's files: %w", err)
	}
	if err := restrict(); err != nil {
		return Ending{}, err
	}

	id, err := start(o.Program)
	if err != nil { // its command is wrong, and that is the program's fault
		fmt.Fprintln(os.Stderr, err)
		return Ending{Status: "it could not be run"}, nil
	}
	go func() {
		_, _ = io.Copy(io.Discard, gamehall) // this ends when gamehall halts the program, or dies
		killAll()
	}()
	var overMemory atomic.Bool
	go func() {
		awaitMemoryOver(o.Program.Memory)
		overMemory.Store(true)
		killAll()
	}()
	ending := await(id)
	ending.OverMemory = overMemory.Load()
	if o.Program.Keep == "" || !ending.Succeeded {
		return ending, nil
	}
	killAll()
	await(0)
	if err := pack(os.NewFile(keptFile, "kept")); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return Ending{Status: "what it made could not be kept"}, nil
	}
	return ending, nil
}

// start returns the id of the program's process.
func start(p Program) (int, error) {
	for _, variable := range p.Env {
		if path, isPath := strings.CutPrefix(variable, "PATH="); isPath {
			_ = os.Setenv("PATH", path) // it fails only for a name that is not valid
		}
	}
	command := exec.Command(p.Words[0], p.Words[1:]...) //nolint:noctx // it ends with the keeper
	command.Dir = filepath.Join(programPath, p.Folder)
	command.Env = append([]string{"HOME=/tmp", "TMPDIR=/tmp"}, p.Env...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if os.Getuid() == 0 {
		command.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
		// It may then read what it is shown, such as root's own pyenv, as any other marker's bots do.
		command.SysProcAttr.AmbientCaps = []uintptr{unix.CAP_DAC_READ_SEARCH}
	}
	if err := command.Start(); err != nil {
		return 0, err
	}
	// The program has inherited the lower limit. The keeper may need a thread when that has been reached.
	return command.Process.Pid, unix.Setrlimit(unix.RLIMIT_NPROC, &unix.Rlimit{Cur: MaxTasks + spareTasks, Max: MaxTasks + spareTasks})
}

// await clears away processes as they end, until the one with an id has, or none is left.
func await(id int) Ending {
	for {
		var status unix.WaitStatus
		ended, err := unix.Wait4(-1, &status, 0, nil)
		switch {
		case errors.Is(err, unix.EINTR):
		case err != nil:
			return Ending{}
		case ended == id && status.Signaled():
			return Ending{Status: "signal: " + status.Signal().String()}
		case ended == id:
			return Ending{Status: fmt.Sprint("exit status ", status.ExitStatus()), Succeeded: status.ExitStatus() == 0}
		}
	}
}

// killAll ends every other process in the keeper's namespace. It can reach none outside.
func killAll() { _ = unix.Kill(-1, unix.SIGKILL) }
