package sandbox

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

// Unconfined is a [Runner] that gives a program a copy of its files, and all of the user's rights.
type Unconfined struct {
	// Scratch is the folder in which the copies are made.
	Scratch string
	// Env is added to the user's own environment.
	Env []string
}

// Prepare implements [Runner].
func (u Unconfined) Prepare(ctx context.Context, p Program) (*Run, error) {
	temporary, err := os.MkdirTemp(u.Scratch, "run")
	if err != nil {
		return nil, err
	}
	copied := temporary
	if p.Keep != "" {
		copied = p.Keep
	}
	if err := os.CopyFS(copied, os.DirFS(p.Files)); err != nil {
		return nil, errors.Join(err, os.RemoveAll(temporary))
	}
	command := exec.CommandContext(ctx, p.Words[0], p.Words[1:]...)
	command.Dir = filepath.Join(copied, p.Folder)
	command.Env = append(command.Environ(), u.Env...)
	command.Env = append(command.Env, p.Env...)
	return &Run{Cmd: command, Finish: func() (Ending, error) {
		_ = os.RemoveAll(temporary) // whatever is left goes with the scratch folder
		return Plain(command).Finish()
	}}, nil
}
