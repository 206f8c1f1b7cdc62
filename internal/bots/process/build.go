package process

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// A BuildError is why a build failed, with what it printed.
type BuildError struct{ Cause, Printed string }

// Error implements [error].
func (e *BuildError) Error() string { return e.Cause }

// Build runs a command with no input to its end. If the command is to blame for an error, that is a [BuildError].
func Build(ctx context.Context, command Command, limit time.Duration) error {
	output, err := newErrorOutput(nil)
	if err != nil {
		return err
	}
	run, err := command.prepare(ctx)
	if err != nil {
		output.close()
		return err
	}
	run.Stdout = output.writeEnd
	run.Stderr = output.writeEnd
	kill, errStart := startWithItsChildren(run.Cmd)
	inTime := false
	if errStart == nil {
		ended := make(chan struct{})
		go func() {
			_ = run.Wait() // Finish says how it ended
			close(ended)
		}()
		_, inTime = awaitInTime(ctx, ended, run.Process.Pid, limit)
		kill()
		<-ended
	}
	output.close()
	ending, err := run.Finish()
	failed := &BuildError{Printed: output.tail()}
	switch {
	case err != nil || ctx.Err() != nil || errStart != nil && command.isIsolated():
		return errors.Join(err, errStart, ctx.Err())
	case errStart != nil:
		failed.Cause = errStart.Error()
	case !inTime:
		failed.Cause = fmt.Sprint("it took over ", limit)
	case ending.OverMemory:
		failed.Cause = command.overMemory()
	case !ending.Succeeded:
		failed.Cause = ending.Status
	default:
		return nil
	}
	return failed
}
