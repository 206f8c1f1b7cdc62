package arena

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
)

// An entrant is a built-in bot, or else the command of an outside one.
type entrant[Bot any] struct {
	builtIn Bot
	command []string
}

func entrants[Bot any](names []string, builtIn func(string) (Bot, error)) ([]entrant[Bot], error) {
	all := make([]entrant[Bot], len(names))
	for i, name := range names {
		var err error
		if line, outside := strings.CutPrefix(name, "exec:"); outside {
			all[i].command, err = parseCommand(line)
		} else {
			all[i].builtIn, err = builtIn(name)
		}
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// parseCommand splits words as a shell would, but no shell ever runs them.
func parseCommand(line string) ([]string, error) {
	if runtime.GOOS == "windows" {
		line = strings.ReplaceAll(line, `\`, `\\`)
	}
	words, err := shellquote.Split(line)
	if err == nil && len(words) == 0 {
		err = errors.New("it has no command")
	}
	if err == nil {
		_, err = exec.LookPath(words[0])
	}
	if err != nil {
		return nil, fmt.Errorf("cannot run the bot exec:%s: %w", line, err)
	}
	return words, nil
}

// A question is one line to an outside bot.
type question struct {
	Game string `json:"game"`
	Seat int    `json:"seat"`
	View any    `json:"view"`
}

const maxAnswer = 4 << 10

// An outsider is an outside bot's process. Each game gets a new one, so that
// nothing it remembers depends on which job played what.
type outsider struct {
	process *exec.Cmd
	ctx     context.Context
	kill    context.CancelFunc
	timeout time.Duration
	in      io.Writer
	out     *bufio.Reader
	stderr  tail
	// unstarted is why there is no process.
	unstarted error
	stopped   bool
}

// start returns nil for a built-in bot.
func (e *entrant[Bot]) start(ctx context.Context, timeout time.Duration) *outsider {
	if e.command == nil {
		return nil
	}
	o := &outsider{timeout: timeout}
	o.ctx, o.kill = context.WithCancel(ctx)
	o.process = exec.CommandContext(o.ctx, e.command[0], e.command[1:]...)
	o.process.Stderr, o.process.WaitDelay = &o.stderr, time.Second
	killWithItsChildren(o.process)
	in, inErr := o.process.StdinPipe()
	out, outErr := o.process.StdoutPipe()
	if o.unstarted = errors.Join(inErr, outErr); o.unstarted == nil {
		o.in, o.out, o.unstarted = in, bufio.NewReaderSize(out, maxAnswer), o.process.Start()
	}
	return o
}

// stop ends the process and all that it started.
func (o *outsider) stop() {
	if o == nil || o.stopped {
		return
	}
	o.stopped = true
	defer o.kill()
	if o.unstarted == nil {
		_ = o.process.Cancel() // it may have ended by itself
		_ = o.process.Wait()
	}
}

// ask returns the bot's answer, or why it forfeits.
func (o *outsider) ask(q question) (string, error) {
	if o.unstarted != nil {
		return "", fmt.Errorf("it could not be started: %w", o.unstarted)
	}
	type reply struct {
		line  string
		extra bool
		err   error
	}
	replies := make(chan reply, 1)
	go func() {
		// If it has gone, reading says so.
		_ = json.NewEncoder(o.in).Encode(q)
		line, err := o.out.ReadSlice('\n')
		replies <- reply{strings.TrimSpace(string(line)), o.out.Buffered() > 0, err}
	}()
	timeout := time.NewTimer(o.timeout)
	defer timeout.Stop()
	select {
	case <-o.ctx.Done():
		return "", o.ctx.Err()
	case <-timeout.C:
		return "", o.fault("it gave no answer within the time-out of %v (does it flush its output?)", o.timeout)
	case r := <-replies:
		switch {
		case errors.Is(r.err, bufio.ErrBufferFull):
			return "", o.fault("it flooded its output with a line over the limit of 4 KiB")
		case r.err != nil:
			time.Sleep(20 * time.Millisecond) // so that its own exit status is reported, and not our killing it
			o.stop()
			return "", o.fault("it ended without answering (%v)", o.process.ProcessState)
		case r.extra:
			return "", o.fault("it flooded its output with more than one line, starting with %.60q", r.line)
		}
		return r.line, nil
	}
}

// fault stops the bot, and adds its last words to a reason.
func (o *outsider) fault(format string, args ...any) error {
	o.stop()
	reason := fmt.Sprintf(format, args...)
	if said := strings.TrimSpace(string(o.stderr)); said != "" {
		reason += fmt.Sprintf("; its last error line was %.200q", said[strings.LastIndexByte(said, '\n')+1:])
	}
	return errors.New(reason)
}

func illegal(answer string, why error) error {
	return fmt.Errorf("its answer %.60q is illegal: %w", answer, why)
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const kept = 1 << 10
	*t = append(*t, data[max(len(data)-kept, 0):]...)
	*t = append((*t)[:0], (*t)[max(len(*t)-kept, 0):]...)
	return len(data), nil
}
