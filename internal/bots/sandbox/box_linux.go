package sandbox

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// A Box is a [Runner] that isolates programs, and needs no root to do so.
//
// For each run it starts this same executable again, in new namespaces, as the keeper. The keeper
// builds a file system, gives up its rights, starts the program and watches its memory. It is the
// first process of its namespace, so when it ends the kernel ends everything that was started there.
type Box struct {
	options Options
	view    view
}

// nobody is the user that a program runs as.
const nobody = 65534

// orders are what a keeper is sent.
type orders struct {
	Program Program
	View    view
	Stage   string
}

// A report is what a keeper sends back. Trouble is why it could not do its own work.
type report struct {
	Ending  Ending
	Trouble string
}

// New returns a box, once it has run a program in it. It never settles for less isolation.
func New(ctx context.Context, o Options) (*Box, error) {
	b := &Box{options: o, view: newView(o.Readable, o.Hidden)}
	if err := b.try(ctx); err != nil {
		return nil, fmt.Errorf("%w; it takes Linux 5.19 or later with Landlock, where users may make namespaces "+
			"(on Ubuntu, sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0; in a container, use the host or a virtual machine instead)", err)
	}
	return b, nil
}

func (b *Box) try(ctx context.Context) error {
	run, err := b.Prepare(ctx, Program{Words: []string{"/bin/sh", "-c", "exit"}, Memory: DefaultMemory})
	if err != nil {
		return err
	}
	errRun := run.Run()
	ending, err := run.Finish()
	switch {
	case err != nil:
		return err
	case errRun != nil:
		return fmt.Errorf("cannot make namespaces: %w", errRun)
	case !ending.Succeeded:
		return fmt.Errorf("a trial program ended with %s", ending.Status)
	default:
		return nil
	}
}

// Prepare implements [Runner].
func (b *Box) Prepare(ctx context.Context, p Program) (*Run, error) {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	ours := os.NewFile(uintptr(ends[0]), "keeper")
	keepers := os.NewFile(uintptr(ends[1]), "gamehall")
	p.Env = slices.Concat(b.options.Env, p.Env)
	// A write can wait for the keeper to read, and if it fails the keeper has gone.
	var sending sync.WaitGroup
	sending.Go(func() { _ = json.NewEncoder(ours).Encode(orders{p, b.view, b.options.Stage}) })

	command := exec.CommandContext(ctx, "/proc/self/exe")
	command.Args = []string{keeperName}
	command.Env = []string{"GOMAXPROCS=1"}
	command.Dir = "/"
	command.SysProcAttr = namespaces()
	command.ExtraFiles = []*os.File{keepers}
	var kept *os.File
	if p.Keep != "" {
		kept, err = os.Create(p.Keep + ".zip")
		if err != nil {
			return nil, errors.Join(err, keepers.Close(), ours.Close())
		}
		command.ExtraFiles = append(command.ExtraFiles, kept)
	}
	halt := func() {
		sending.Wait()
		_ = unix.Shutdown(ends[0], unix.SHUT_WR) // it fails only if the keeper has gone
	}
	return &Run{Cmd: command, Halt: halt, Finish: func() (Ending, error) {
		_ = keepers.Close() // or reading would wait for ever for a keeper that was killed
		defer ours.Close()
		ending, err := readReport(ours)
		if kept == nil {
			return ending, err
		}
		if err == nil && ending.Succeeded {
			err = unpack(kept.Name(), p.Keep)
		}
		return ending, errors.Join(err, kept.Close(), os.Remove(kept.Name()))
	}}, nil
}

func readReport(from *os.File) (Ending, error) {
	r := report{Ending: Ending{Status: "signal: killed"}}
	_ = json.NewDecoder(from).Decode(&r) // a keeper that was killed sends none
	if r.Trouble != "" {
		return r.Ending, errors.New(r.Trouble)
	}
	return r.Ending, nil
}

func unpack(archive, folder string) error {
	files, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	defer files.Close()
	return os.CopyFS(folder, files)
}

// namespaces returns how a keeper is started: with its own users, mounts, processes and network.
func namespaces() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{
		Cloneflags: unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS,
		Setsid:     true, // so it has no terminal to type into
	}
	if os.Geteuid() == 0 {
		// No limit on processes holds for root, so the program must really be another user.
		attributes.UidMappings = []syscall.SysProcIDMap{{ContainerID: 0, HostID: 0, Size: 1}, {ContainerID: nobody, HostID: nobody, Size: 1}}
		attributes.GidMappings = attributes.UidMappings
		attributes.GidMappingsEnableSetgroups = true
		return attributes
	}
	attributes.UidMappings = []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Geteuid(), Size: 1}}
	attributes.GidMappings = []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Getegid(), Size: 1}}
	attributes.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_SYS_RESOURCE}
	return attributes
}
