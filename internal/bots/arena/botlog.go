package arena

import (
	"errors"
	"fmt"
	"os"
	"sync"

	"gamehall/internal/bots"
)

// maxLog is the limit on one bot's log.
const maxLog = 1 << 20

const logIsFull = "\nThis log has reached its limit of 1 MiB.\n"

// A botLog is the file that keeps a bot's standard error, game by game.
type botLog struct {
	path string

	mu   sync.Mutex
	size int
}

// open makes the file, or for a bot that has not changed goes on with it.
func (l *botLog) open(afresh bool) error {
	info, err := os.Stat(l.path)
	if afresh || err != nil {
		return os.WriteFile(l.path, nil, 0o644)
	}
	l.size = int(info.Size())
	return nil
}

// add writes what a bot printed in a game, and why it forfeited if it did.
func (l *botLog) add(game, printed string, fault *bots.Fault) error {
	if printed == "" && fault == nil {
		return nil
	}
	text := fmt.Sprintf("== %s\n", game)
	if printed != "" {
		text += printed + "\n"
	}
	if fault != nil {
		rest := *fault
		rest.Stderr = "" // it is just above
		text += "Its fault: " + fault.Cause + "\n" + rest.Details()
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	room := maxLog - len(logIsFull) - l.size
	if room < 0 {
		return nil
	}
	if len(text) > room {
		text = text[:room] + logIsFull
	}
	l.size += len(text)
	file, err := os.OpenFile(l.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
