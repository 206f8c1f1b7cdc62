package sandbox

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/prometheus/procfs"

	"gamehall/internal/testkit/expect"
)

// Each program here is aimed only at its own test's files, listeners and processes. One that
// tries a limit stops soon after it by itself, in case the limit fails.

// preamble gives a script "can", which prints whether something worked.
const preamble = `import os, sys
def can(name, work):
    try:
        work()
        print("can", name, flush=True)
    except OSError:
        print("cannot", name, flush=True)
`

type trial struct {
	*testing.T
	Options
	Program
}

func newTrial(t *testing.T) *trial {
	t.Parallel()
	return &trial{t, Options{Stage: t.TempDir(), Env: []string{"PATH=/usr/bin:/bin"}}, Program{Files: t.TempDir(), Memory: DefaultMemory}}
}

func (t *trial) write(path, content string) string {
	expect.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	expect.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (t *trial) prepare(script string, args ...string) *Run {
	box, err := New(t.Context(), t.Options)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	expect.NoError(t, err)
	t.Words = append([]string{expect.Installed(t, "/usr/bin/python3"), "-S", "-c", preamble + script}, args...)
	run, err := box.Prepare(t.Context(), t.Program)
	expect.NoError(t, err)
	return run
}

func (t *trial) run(script string, args ...string) (printed string, ending Ending) {
	run := t.prepare(script, args...)
	leftOpen, err := os.Open(t.Files) // as by the marker's shell
	expect.NoError(t, err)
	defer leftOpen.Close()
	run.ExtraFiles = append(run.ExtraFiles, leftOpen)
	output, err := run.CombinedOutput()
	expect.NoError(t, err)
	ending, err = run.Finish()
	expect.NoError(t, err)
	return strings.Join(strings.Fields(string(output)), " "), ending
}

func (t *trial) expect(script, want string, args ...string) {
	t.Helper()
	printed, _ := t.run(script, args...)
	expect.Equal(t, "what it printed", printed, want)
}

func TestAProgramReadsOnlyItsOwnFilesAndWhatIsAllowed(parent *testing.T) {
	t := newTrial(parent)
	course := t.TempDir()
	t.write(filepath.Join(t.Files, "own.txt"), "own")
	library := t.write(filepath.Join(course, "library.py"), "library")
	neighbour := t.write(filepath.Join(course, "class", "bot.py"), "neighbour")
	download := t.write(filepath.Join(course, "class.zip"), "download")
	private := t.write(filepath.Join(t.TempDir(), "marks.csv"), "private")
	t.Readable = []string{course}
	t.Hidden = []string{filepath.Dir(neighbour), download}
	t.expect(`
for path in ["own.txt"] + sys.argv[1:]:
    can(os.path.basename(path), lambda: open(path).read())
can("through-the-keeper", lambda: open("/proc/1/root" + sys.argv[-1]).read())
can("list-the-home", lambda: os.listdir("/home"))`,
		"can own.txt can library.py cannot bot.py cannot class.zip cannot marks.csv cannot through-the-keeper cannot list-the-home",
		library, neighbour, download, private)
}

func TestAProgramWritesOnlyToAScratchCopy(parent *testing.T) {
	t := newTrial(parent)
	own := t.write(filepath.Join(t.Files, "own.txt"), "as handed in")
	library := t.write(filepath.Join(t.TempDir(), "library.py"), "as handed out")
	t.Readable = []string{filepath.Dir(library)}
	const script = `
print(open("own.txt").read(), os.path.exists("/tmp/saved"))
for path in ["own.txt", "/tmp/saved", "/dev/stderr", "/saved", sys.argv[1]]:
    can(os.path.basename(path), lambda: open(path, "w").close())
can("chmod", lambda: os.chmod(sys.argv[1], 0o666))`
	for range 2 {
		t.expect(script, "as handed in False can own.txt can saved can stderr cannot saved cannot library.py cannot chmod", library)
	}
	for path, want := range map[string]string{own: "as handed in", library: "as handed out"} {
		got, err := os.ReadFile(path)
		expect.NoError(t, err)
		expect.Equal(t, path, string(got), want)
	}
}

func TestAProgramHasNoNetwork(parent *testing.T) {
	t := newTrial(parent)
	folder, err := os.MkdirTemp("", "socket") // a socket's path must be short
	expect.NoError(t, err)
	defer os.RemoveAll(folder)
	var addresses []string
	for _, at := range [][2]string{{"tcp", "127.0.0.1:0"}, {"unix", folder + "/s"}, {"unix", "@" + folder}} {
		listener, err := new(net.ListenConfig).Listen(t.Context(), at[0], at[1])
		expect.NoError(t, err)
		defer listener.Close()
		addresses = append(addresses, listener.Addr().String())
	}
	t.expect(`
import socket
ours = ("127.0.0.1", int(sys.argv[1].split(":")[1]))
can("tcp", lambda: socket.socket().connect(ours))
can("multipath", lambda: socket.socket(proto=262).connect(ours))
can("udp", lambda: socket.socket(type=socket.SOCK_DGRAM).connect(ours))
can("path", lambda: socket.socket(socket.AF_UNIX).connect(sys.argv[2]))
can("abstract", lambda: socket.socket(socket.AF_UNIX).connect("\0" + sys.argv[3][1:]))
can("pair", socket.socketpair)`,
		"cannot tcp cannot multipath cannot udp cannot path cannot abstract can pair", addresses...)
}

func TestAProgramHasNoneOfTheMarkersEnvironment(parent *testing.T) {
	t := newTrial(parent)
	t.Program.Env = []string{"LANG=C.UTF-8"}
	t.expect(`
print(*sorted(os.environ))
print(*sorted(os.listdir("/proc/self/fd")))
can("read-the-keepers", lambda: open("/proc/1/environ").read())`,
		"HOME LANG PATH TMPDIR 0 1 2 3 cannot read-the-keepers") // 3 is the listing's own
}

func TestAProgramCannotSignalOthers(parent *testing.T) {
	t := newTrial(parent)
	other := exec.CommandContext(t.Context(), "sleep", "60")
	expect.NoError(t, other.Start())
	t.Cleanup(func() { _ = other.Wait() })
	printed, ending := t.run(`
import signal, time
can("signal", lambda: os.kill(int(sys.argv[1]), 0))
print(len([name for name in os.listdir("/proc") if name.isdigit()]), "processes")
for number in signal.SIGTERM, signal.SIGSTOP, signal.SIGKILL:
    try:
        os.kill(os.getppid(), number)
    except OSError:
        pass
time.sleep(0.1)`, fmt.Sprint(other.Process.Pid))
	expect.Equal(t, "what it printed", printed, "cannot signal 2 processes")
	expect.Equal(t, "its keeper's living to report", ending.Succeeded, true)
}

func TestMemoryIsLimitedForAllProcessesTogether(parent *testing.T) {
	t := newTrial(parent)
	t.Memory = 100 << 20
	const script = `
import time
shared = b"x" * (int(sys.argv[1]) << 20)
for child in range(4):
    if os.fork() == 0:
        own = b"x" * (int(sys.argv[2]) << 20)
        time.sleep(float(sys.argv[3]))
        os._exit(0)
for child in range(4):
    os.wait()`
	for _, c := range []struct {
		shared, each, seconds string
		isOver                bool
	}{{"200", "0", "10", true}, {"0", "40", "10", true}, {"50", "0", "0.3", false}} {
		_, ending := t.run(script, c.shared, c.each, c.seconds)
		expect.Equal(t, fmt.Sprint(c, "'s being ended"), ending.OverMemory && !ending.Succeeded, c.isOver)
	}
	t.expect(`
import ctypes, mmap
can("memfd", lambda: os.memfd_create("m"))
can("share", lambda: mmap.mmap(-1, 4096))
print(ctypes.CDLL(None).unshare(0x10000000))`, "cannot memfd cannot share -1")
}

func TestProcessesAndDiskAreLimited(parent *testing.T) {
	t := newTrial(parent)
	t.expect(`
import time
def start(count):
    for _ in range(count):
        if os.fork() == 0:
            time.sleep(20)
            os._exit(0)
def write(name, mebibytes):
    with open(name, "wb") as file:
        for _ in range(mebibytes):
            file.write(bytes(1 << 20))
can("write-200", lambda: write("a", 200))
can("write-100-more", lambda: write("/tmp/b", 100))
can("start-50", lambda: start(50))
can("start-100-more", lambda: start(100))`, "can write-200 cannot write-100-more can start-50 cannot start-100-more")
}

// isRunning looks for a process with a mark among its words.
func isRunning(t *trial, mark string) bool {
	all, err := procfs.AllProcs()
	expect.NoError(t, err)
	for _, p := range all {
		if words, _ := p.CmdLine(); len(words) > 0 && words[len(words)-1] == mark {
			return true
		}
	}
	return false
}

func TestNothingIsLeftRunning(parent *testing.T) {
	t := newTrial(parent)
	for _, end := range []string{"by itself", "halted", "killed"} {
		run := t.prepare(`
import time
if os.fork() == 0:
    os.setsid()
    print("started", flush=True)
    time.sleep(30)
else:
    sys.stdin.read()`, t.Files)
		in, _ := run.StdinPipe()
		out, _ := run.StdoutPipe()
		expect.NoError(t, run.Start())
		_, err := bufio.NewReader(out).ReadString('\n')
		expect.NoError(t, err)
		expect.Equal(t, "its running at first", isRunning(t, t.Files), true)
		switch end {
		case "halted": // which is also how a keeper finds that gamehall has died
			run.Halt()
		case "killed":
			expect.NoError(t, run.Process.Kill())
		default:
			expect.NoError(t, in.Close())
		}
		_ = run.Wait()
		_, err = run.Finish()
		expect.NoError(t, err)
		expect.Equal(t, "its running once it has ended "+end, isRunning(t, t.Files), false)
	}
}

func TestABuildsFilesAreKeptButNotItsLinks(parent *testing.T) {
	t := newTrial(parent)
	private := t.write(filepath.Join(t.TempDir(), "marks.csv"), "private")
	t.Keep = filepath.Join(t.TempDir(), "kept")
	t.expect(`open("made", "w").write("x"); os.chmod("made", 0o755); os.symlink(sys.argv[1], "link"); os.mkfifo("pipe")`, "", private)
	kept, err := os.ReadDir(t.Keep)
	expect.NoError(t, err)
	expect.Equal(t, "what was kept", fmt.Sprint(kept), "[- made]")
	_, err = exec.LookPath(filepath.Join(t.Keep, "made"))
	expect.NoError(t, err)
}

func TestABoxThatCannotBeSetUpIsRefused(t *testing.T) {
	_, err := New(t.Context(), Options{Stage: filepath.Join(t.TempDir(), "missing")})
	expect.Contains(t, "the error", fmt.Sprint(err), "Linux 5.19")
}

func TestItAllHoldsWithNoRoot(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("the other tests have had no root")
	}
	t.Parallel()
	home, err := os.MkdirTemp("", "user")
	expect.NoError(t, err)
	defer os.RemoveAll(home)
	const user = 54321
	tests, err := os.ReadFile("/proc/self/exe")
	expect.NoError(t, err)
	expect.NoError(t, os.WriteFile(home+"/tests", tests, 0o755))
	expect.NoError(t, os.Chown(home, user, user))
	for range 100 { // a process that another test is starting may still have the new file open
		again := exec.CommandContext(t.Context(), home+"/tests", "-test.v")
		again.Dir = home
		again.Env = []string{"PATH=/usr/bin:/bin", "TMPDIR=" + home, "CI=" + os.Getenv("CI")}
		again.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: user, Gid: user}}
		var printed []byte
		if printed, err = again.CombinedOutput(); !errors.Is(err, syscall.ETXTBSY) {
			t.Logf("%s", printed)
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	expect.NoError(t, err)
}
