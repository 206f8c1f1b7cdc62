package process

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/kballard/go-shellquote"

	"gamehall/internal/bots/sandbox"
)

// A Command says how to run a bot.
type Command struct {
	Words []string
	// Folder is where it runs, or empty for the present one.
	Folder string
	// Problem, unless it is nil, is why it cannot be run.
	Problem error
	// Runner, unless it is nil, runs Program instead. Words are then only for people to read.
	Runner  sandbox.Runner
	Program sandbox.Program
}

func (c Command) prepare(ctx context.Context) (*sandbox.Run, error) {
	if c.Runner != nil {
		return c.Runner.Prepare(ctx, c.Program)
	}
	command := exec.CommandContext(ctx, c.Words[0], c.Words[1:]...)
	command.Dir = c.Folder
	return sandbox.Plain(command), nil
}

func (c Command) isIsolated() bool {
	_, isBox := c.Runner.(*sandbox.Box)
	return isBox
}

func (c Command) overMemory() string {
	return "it passed the memory limit of " + humanize.IBytes(uint64(c.Program.Memory))
}

// NewCommand checks that the program which some words name is there.
func NewCommand(folder string, words ...string) Command {
	c := Command{Words: words, Folder: folder}
	if len(words) == 0 {
		c.Problem = errors.New("it has no command")
		return c
	}
	name := words[0]
	isPath := name != filepath.Base(name)
	if isPath && folder != "" && !filepath.IsAbs(name) {
		name = folder + string(filepath.Separator) + name
	}
	_, c.Problem = exec.LookPath(name)
	if !isPath && errors.Is(c.Problem, exec.ErrNotFound) {
		c.Problem = fmt.Errorf("it needs %.40q, which is not installed here (not found on the PATH)", name)
	}
	return c
}

// SplitCommand splits a line into words as a shell would, but no shell ever runs them.
func SplitCommand(line string) ([]string, error) {
	if runtime.GOOS == "windows" {
		line = strings.ReplaceAll(line, `\`, `\\`)
	}
	words, err := shellquote.Split(line)
	if err != nil {
		return nil, fmt.Errorf("its command cannot be read: %w", err)
	}
	return words, nil
}

// TryLine returns a line for a shell that runs "gamehall bot try" on the command, with some flags.
func (c Command) TryLine(game string, flags ...string) string {
	if c.Problem != nil {
		return ""
	}
	words := append([]string{"gamehall", "bot", "try", game}, flags...)
	if c.Folder != "" {
		words = append(words, "--folder", c.Folder)
	}
	words = append(words, "--")
	return shellquote.Join(append(words, c.Words...)...)
}
