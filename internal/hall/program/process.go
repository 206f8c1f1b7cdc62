// Package program runs outside bots: programs that read a line of JSON for each
// decision, and answer with a line. The arena, a student's desk and a league all use it.
package program

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// A Question is one line to an outside bot.
type Question struct {
	Game string `json:"game"`
	Seat int    `json:"seat"`
	View any    `json:"view"`
}

// An Answer is a bot's line, and what it printed to standard error on the way to it.
type Answer struct {
	Text, Note string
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
	// StartTimeout is for the first answer, and Timeout for each of the others.
	StartTimeout, Timeout time.Duration
	// Notes fills in [Answer.Note].
	Notes bool
	// Echo, unless it is nil, is given the bot's standard error as it comes.
	Echo io.Writer
}

// A Process is a running outside bot. Each game gets a new one, so that nothing a
// bot remembers depends on which games came before. One goroutine uses it at a time.
type Process struct {
	options Options
	cmd     *exec.Cmd
	ctx     context.Context
	stdin   io.WriteCloser
	stdout  *os.File
	output  *bufio.Reader
	stderr  *errorOutput
	exited  chan struct{}
	// startErr is why the bot is not running.
	startErr error
	stopped  bool
	// sent and answered are the lines of the latest decision.
	sent, answered string
	answers        int
}

// Start runs a bot until it is stopped, or the context ends. If it cannot be run, its first answer is a fault.
func Start(ctx context.Context, command Command, o Options) *Process {
	p := &Process{options: o, ctx: ctx, startErr: command.Problem, exited: make(chan struct{})}
	if p.startErr == nil {
		p.startErr = p.start(command)
	}
	return p
}

func (p *Process) start(command Command) (err error) {
	p.cmd = exec.CommandContext(p.ctx, command.Words[0], command.Words[1:]...)
	p.cmd.Dir = command.Folder
	killWithItsChildren(p.cmd)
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
	p.cmd.Stdout = botsStdout
	p.cmd.Stderr = p.stderr.writeEnd
	p.stdin, err = p.cmd.StdinPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		p.stderr.close()
		return errors.Join(err, stdout.Close())
	}
	p.stdout = stdout
	p.output = bufio.NewReaderSize(stdout, maxAnswer)
	go func() {
		_ = p.cmd.Wait() // how it ended is in ProcessState
		close(p.exited)
	}()
	return nil
}

// Stop closes the bot's input, gives it a second to finish, and then ends it and all that
// it started. It does nothing to a nil process.
func (p *Process) Stop() { p.stop(finishTimeout) }

func (p *Process) stop(grace time.Duration) {
	if p == nil || p.stopped || p.startErr != nil {
		return
	}
	p.stopped = true
	_ = p.stdin.Close() // the bot may have ended by itself
	select {
	case <-p.exited:
	case <-time.After(grace):
	}
	_ = p.cmd.Cancel() // for the same reason, there may be nothing left to end
	<-p.exited
	_ = p.stdout.Close()
	p.stderr.close()
}

// HasAnswered reports whether the bot has given any answer yet.
func (p *Process) HasAnswered() bool { return p.answers > 0 }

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

// Ask returns the bot's answer, or why it forfeits. If the context has ended, the fault is not the bot's.
func (p *Process) Ask(q Question) (Answer, *Fault) {
	if p.startErr != nil {
		return Answer{}, p.fault("it could not be started: %v", p.startErr)
	}
	line, _ := json.Marshal(q) // a view always marshals
	p.sent = string(line)
	p.answered = ""
	readings := make(chan reading, 1)
	go func() {
		_, _ = p.stdin.Write(append(line, '\n')) // if the bot has gone, reading says so
		text, err := p.output.ReadSlice('\n')
		readings <- reading{strings.TrimSpace(string(text)), p.output.Buffered() > 0, err}
	}()
	select {
	case <-p.ctx.Done():
		return Answer{}, p.fault("it was interrupted")
	case <-time.After(p.timeout()):
		return Answer{}, p.tooSlow()
	case read := <-readings:
		return p.check(read)
	}
}

func (p *Process) timeout() time.Duration {
	if p.HasAnswered() {
		return p.options.Timeout
	}
	return p.options.StartTimeout
}

func (p *Process) tooSlow() *Fault {
	if p.HasAnswered() {
		return p.fault("it gave no answer within the time-out of %v", p.timeout())
	}
	fault := p.fault("it gave no answer within the time-out of %v for starting (is it still loading, or does it not flush its output?)", p.timeout())
	fault.NeverAnswered = true
	return fault
}

func (p *Process) check(read reading) (Answer, *Fault) {
	p.answered = read.line
	switch {
	case errors.Is(read.err, bufio.ErrBufferFull):
		return Answer{}, p.fault("it flooded its output with a line over the limit of 4 KiB")
	case read.err != nil:
		p.Stop() // with time to finish, so that its own exit status is reported, and not our killing it
		return Answer{}, p.fault("it ended without answering (%v)", p.cmd.ProcessState)
	case read.hasMore:
		return Answer{}, p.fault("it flooded its output with more than one line, starting with %.60q", read.line)
	}
	p.answers++
	answer := Answer{Text: read.line}
	if p.options.Notes {
		answer.Note = p.stderr.takeNote()
	}
	return answer, nil
}

// Refuse stops the bot, and returns its fault: the game has a reason not to take its last answer.
func (p *Process) Refuse(reason error) *Fault {
	p.Stop()
	return p.fault("%v", reason)
}

// fault stops the bot at once.
func (p *Process) fault(format string, args ...any) *Fault {
	p.stop(0)
	return &Fault{Cause: fmt.Sprintf(format, args...), Sent: p.sent, Answered: p.answered, Stderr: lastLines(p.Printed())}
}
