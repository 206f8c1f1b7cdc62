package arena

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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

const maxAnswer = 4 << 10

// A Process is a running outside bot. Each game gets a new one, so that nothing a
// bot remembers depends on which job played what.
type Process struct {
	cmd     *exec.Cmd
	ctx     context.Context
	kill    context.CancelFunc
	timeout time.Duration
	stdin   io.Writer
	stdout  *bufio.Reader
	stderr  tail
	// startErr is why the bot is not running.
	startErr error
	stopped  bool
}

// Start runs an outside bot, which has a time for each answer. It returns nil for a built-in bot.
func (e *Entrant[Bot]) Start(ctx context.Context, timeout time.Duration) *Process {
	if e.Command == nil {
		return nil
	}
	p := &Process{timeout: timeout}
	p.ctx, p.kill = context.WithCancel(ctx)
	p.cmd = exec.CommandContext(p.ctx, e.Command[0], e.Command[1:]...)
	p.cmd.Stderr = &p.stderr
	p.cmd.WaitDelay = time.Second
	killWithItsChildren(p.cmd)
	p.startErr = p.start()
	return p
}

func (p *Process) start() error {
	stdin, err := p.cmd.StdinPipe()
	if err != nil {
		return err
	}
	stdout, err := p.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	p.stdin = stdin
	p.stdout = bufio.NewReaderSize(stdout, maxAnswer)
	return p.cmd.Start()
}

// Stop ends the process and all that it started. It does nothing to a nil one.
func (p *Process) Stop() {
	if p == nil || p.stopped {
		return
	}
	p.stopped = true
	defer p.kill()
	if p.startErr == nil {
		_ = p.cmd.Cancel() // it may have ended by itself
		_ = p.cmd.Wait()
	}
}

// An answer is what was read from a bot.
type answer struct {
	line string
	// hasMore is set if the bot wrote more than that line.
	hasMore bool
	err     error
}

// Ask returns the bot's answer, or why it forfeits.
func (p *Process) Ask(q Question) (string, error) {
	if p.startErr != nil {
		return "", fmt.Errorf("it could not be started: %w", p.startErr)
	}
	answers := make(chan answer, 1)
	go func() {
		_ = json.NewEncoder(p.stdin).Encode(q) // if the bot has gone, reading says so
		line, err := p.stdout.ReadSlice('\n')
		answers <- answer{strings.TrimSpace(string(line)), p.stdout.Buffered() > 0, err}
	}()
	select {
	case <-p.ctx.Done():
		return "", p.ctx.Err()
	case <-time.After(p.timeout):
		return "", p.fault("it gave no answer within the time-out of %v (does it flush its output?)", p.timeout)
	case a := <-answers:
		return a.line, p.check(a)
	}
}

func (p *Process) check(a answer) error {
	switch {
	case errors.Is(a.err, bufio.ErrBufferFull):
		return p.fault("it flooded its output with a line over the limit of 4 KiB")
	case a.err != nil:
		time.Sleep(20 * time.Millisecond) // so that its own exit status is reported, and not our killing it
		p.Stop()
		return p.fault("it ended without answering (%v)", p.cmd.ProcessState)
	case a.hasMore:
		return p.fault("it flooded its output with more than one line, starting with %.60q", a.line)
	default:
		return nil
	}
}

// fault stops the bot, and adds the last line of its standard error to a reason.
func (p *Process) fault(format string, args ...any) error {
	p.Stop()
	reason := fmt.Sprintf(format, args...)
	if said := strings.TrimSpace(string(p.stderr)); said != "" {
		lastLine := said[strings.LastIndexByte(said, '\n')+1:]
		reason += fmt.Sprintf("; its last error line was %.200q", lastLine)
	}
	return errors.New(reason)
}

// Illegal returns the fault of a bot whose answer the game does not allow.
func Illegal(answer string, why error) error {
	return fmt.Errorf("its answer %.60q is illegal: %w", answer, why)
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const kept = 1 << 10
	*t = append(*t, data...)
	if extra := len(*t) - kept; extra > 0 {
		*t = append((*t)[:0], (*t)[extra:]...)
	}
	return len(data), nil
}
