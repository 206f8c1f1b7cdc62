package arena

import (
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"strings"

	"github.com/kballard/go-shellquote"
)

// An Entrant is a built-in bot, or else the command of an outside one.
type Entrant[Bot any] struct {
	BuiltIn Bot
	Command []string
}

// Entrants looks up bots by the names in [Options.Bots].
func Entrants[Bot any](names []string, builtIn func(string) (Bot, error)) ([]Entrant[Bot], error) {
	all := make([]Entrant[Bot], len(names))
	for i, name := range names {
		var err error
		if line, outside := strings.CutPrefix(name, "exec:"); outside {
			all[i].Command, err = parseCommand(line)
			if err != nil {
				err = fmt.Errorf("cannot run the bot %s: %w", name, err)
			}
		} else {
			all[i].BuiltIn, err = builtIn(name)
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
	if err != nil {
		return nil, err
	}
	if len(words) == 0 {
		return nil, errors.New("it has no command")
	}
	_, err = exec.LookPath(words[0])
	return words, err
}
