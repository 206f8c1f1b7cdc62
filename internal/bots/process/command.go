package process

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/kballard/go-shellquote"
)

// A Command says how to run a bot.
type Command struct {
	Words []string
	// Folder is where it runs, or empty for the present one.
	Folder string
	// Problem, unless it is nil, is why it cannot be run.
	Problem error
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

// ParseCommand splits a line into words as a shell would, but no shell ever runs them.
func ParseCommand(folder, line string) Command {
	if runtime.GOOS == "windows" {
		line = strings.ReplaceAll(line, `\`, `\\`)
	}
	words, err := shellquote.Split(line)
	if err != nil {
		return Command{Problem: fmt.Errorf("its command cannot be read: %w", err)}
	}
	return NewCommand(folder, words...)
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
