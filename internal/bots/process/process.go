// Package process runs outside bots: programs that read a line of JSON for each
// decision, and answer with a line.
package process

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"time"

	"gamehall/internal/bots"
	"gamehall/internal/bots/sandbox"
)

// A question is one line to an outside bot.
type question struct {
	Game string `json:"game"`
	Seat int    `json:"seat"`
	View any    `json:"view"`
}

const (
	// DefaultStartTimeout is enough to load a model, or to compile a Java file.
	DefaultStartTimeout = 15 * time.Second
	// DefaultTimeout is for each later answer.
	DefaultTimeout = 5 * time.Second
	// finishTimeout is how long a bot has to save what it has learned, once its input has ended.
	finishTimeout = time.Second
	maxAnswer     = 4 << 10
)

// Options are what a bot is run with.
type Options struct {
	// Game is the name that each question has.
	Game string
	// Rules go in each view: see [bots.WithRules].
	Rules json.RawMessage
	// StartTimeout is for the first answer, and Timeout for each of the others.
	StartTimeout, Timeout time.Duration
	// Notes fills in [bots.Line.Note].
	Notes bool
	// Echo, unless it is nil, is given the bot's standard error as it comes.
	Echo io.Writer
}

// A Process is a running outside [bots.Bot]. Each game gets a new one, so that nothing a
// bot remembers depends on which games came before. One goroutine uses it at a time.
type Process struct {
	options Options
	command Command
	run     *sandbox.Run
	stdin   io.WriteCloser
	stdout  *os.File
	output  *bufio.Reader
	stderr  *errorOutput
	exited  chan struct{}
	// kill ends the bot, and all that it has started.
	kill func()
	// startErr is why the bot is not running.
	startErr error
	stopped  bool
	// ending is set once it has been stopped. machineErr is a failure that is not the bot's.
	ending     sandbox.Ending
	machineErr error
	// sent and answered are the lines of the latest decision.
	sent, answered string
	hasAnswered    bool
	// failed is the fault that has stopped it, and is its answer from then on.
	failed *bots.Fault
}

// Start runs a bot, which must be stopped. If it cannot be run, its first answer is a fault.
func Start(ctx context.Context, command Command, o Options) *Process {
	p := &Process{options: o, command: command, startErr: command.Problem, exited: make(chan struct{})}
	if p.startErr == nil {
		p.startErr = p.start(ctx)
	}
	return p
}

func (p *Process) start(ctx context.Context) error {
	p.run, p.machineErr = p.command.prepare(ctx)
	if p.machineErr != nil {
		return p.machineErr
	}
	err := p.startWithPipes()
	if err != nil {
		_, p.machineErr = p.run.Finish()
	}
	if err != nil && p.command.isIsolated() { // it is the sandbox that has not started
		p.machineErr = err
	}
	return err
}

func (p *Process) startWithPipes() error {
	// The pipes are ours and not the command's, so that they can still be read after it has ended.
	stdout, botsStdout, err := os.Pipe()
	if err != nil {
		return err
	}
	defer botsStdout.Close()
	p.stderr, err = newErrorOutput(p.options.Echo)
	if err != nil {
		return errors.Join(err, stdout.Close())
	}
	p.run.Stdout = botsStdout
	p.run.Stderr = p.stderr.writeEnd
	p.stdin, err = p.run.StdinPipe()
	if err == nil {
		p.kill, err = startWithItsChildren(p.run.Cmd)
	}
	if err != nil {
		p.stderr.close()
		return errors.Join(err, stdout.Close())
	}
	p.stdout = stdout
	p.output = bufio.NewReaderSize(stdout, maxAnswer)
	go func() {
		_ = p.run.Wait() // Finish says how it ended
		close(p.exited)
	}()
	return nil
}

// Stop closes the bot's input, gives it a second to finish, and then ends it and all that
// it started. It does nothing to a nil process.
func (p *Process) Stop() {
	if p != nil && p.command.Runner != nil { // nothing that it saves will last, so there is nothing to wait for
		p.stop(0)
	}
	p.stop(finishTimeout)
}

// Err returns a failure of this machine, for which the bot must not lose. Call it after [Process.Stop].
func (p *Process) Err() error {
	if p == nil {
		return nil
	}
	return p.machineErr
}

func (p *Process) stop(grace time.Duration) {
	if p == nil || p.stopped || p.startErr != nil {
		return
	}
	p.stopped = true
	_ = p.stdin.Close() // the bot may have ended by itself
	awaitInTime(context.Background(), p.exited, p.run.Process.Pid, grace)
	if p.run.Halt != nil {
		p.run.Halt()
		awaitInTime(context.Background(), p.exited, p.run.Process.Pid, finishTimeout)
	}
	p.kill()
	<-p.exited
	_ = p.stdout.Close()
	p.stderr.close()
	p.ending, p.machineErr = p.run.Finish()
}

// Printed returns the end of the bot's standard error. Call it after [Process.Stop].
func (p *Process) Printed() string {
	if p == nil || p.startErr != nil {
		return ""
	}
	return p.stderr.tail()
}

// A reading is what came from a bot's standard output.
type reading struct {
	line string
	// hasMore is set if the bot wrote more than that line.
	hasMore bool
	err     error
}

// Ask implements [bots.Bot].
func (p *Process) Ask(ctx context.Context, q bots.Question) (bots.Answer, *bots.Fault) {
	line, fault := p.Show(ctx, q.Seat, q.View())
	return bots.Answer{Line: line}, fault
}

// Show sends the bot a seat's view. It returns the bot's line, or why it forfeits.
func (p *Process) Show(ctx context.Context, seat int, view any) (*bots.Line, *bots.Fault) {
	if p.failed != nil {
		return nil, p.failed
	}
	if p.startErr != nil {
		return nil, p.fault(bots.NotStarted, "it could not be started: %v", p.startErr)
	}
	line, _ := json.Marshal(question{p.options.Game, seat, bots.WithRules(view, p.options.Rules)}) // a view always marshals
	p.sent = string(line)
	p.answered = ""
	readings := make(chan reading, 1)
	go func() {
		_, _ = p.stdin.Write(append(line, '\n')) // if the bot has gone, reading says so
		text, err := p.output.ReadSlice('\n')
		readings <- reading{strings.TrimSpace(string(text)), p.output.Buffered() > 0, err}
	}()
	read, came := awaitInTime(ctx, readings, p.run.Process.Pid, p.timeout())
	switch {
	case came:
		return p.check(read)
	case ctx.Err() != nil:
		return nil, p.fault(bots.Ended, "it was interrupted")
	case p.hasAnswered:
		return nil, p.fault(bots.TooSlow, "it gave no answer within the time-out of %v", p.timeout())
	default:
		return nil, p.fault(bots.TooSlow, "it gave no answer within the time-out of %v for starting (is it still loading, or does it not flush its output?)", p.timeout())
	}
}

func (p *Process) timeout() time.Duration {
	if p.hasAnswered {
		return p.options.Timeout
	}
	return p.options.StartTimeout
}

func (p *Process) check(read reading) (*bots.Line, *bots.Fault) {
	p.answered = read.line
	switch {
	case errors.Is(read.err, bufio.ErrBufferFull):
		return nil, p.fault(bots.Flooded, "it flooded its output with a line over the limit of 4 KiB")
	case read.err != nil:
		return nil, p.endedEarly()
	case read.hasMore:
		return nil, p.fault(bots.Flooded, "it flooded its output with more than one line, starting with %.60q", read.line)
	}
	p.hasAnswered = true
	answer := &bots.Line{Text: read.line}
	if p.options.Notes {
		answer.Note = p.stderr.takeNote()
	}
	return answer, nil
}

// outOfMemory is what Python, Java, Node, C++ and C say when they are refused memory.
var outOfMemory = regexp.MustCompile(`MemoryError|out of memory|bad_alloc|Cannot allocate memory`)

// endedEarly returns the fault of a bot that has closed its output.
func (p *Process) endedEarly() *bots.Fault {
	p.stop(finishTimeout) // so that its own exit status is reported, and not our killing it
	printed := lastLines(p.Printed())
	if p.ending.OverMemory || p.command.isIsolated() && outOfMemory.MatchString(printed) {
		return p.fault(bots.OverMemory, "%s", p.command.overMemory())
	}
	if printed == "" {
		return p.fault(bots.Ended, "it ended without answering (%s)", p.ending.Status)
	}
	return p.fault(bots.Ended, "it ended without answering: %.200s (%s)", errorLine(printed), p.ending.Status)
}

// Refuse implements [bots.Witness].
func (p *Process) Refuse(cause string) *bots.Fault {
	p.Stop()
	return p.fault("", "%s", cause) // whoever refused the answer knows the kind
}

// fault stops the bot at once.
func (p *Process) fault(kind bots.FaultKind, format string, args ...any) *bots.Fault {
	p.stop(0)
	p.failed = &bots.Fault{Kind: kind, Cause: fmt.Sprintf(format, args...), Sent: p.sent, Answered: p.answered, Stderr: lastLines(p.Printed())}
	return p.failed
}
