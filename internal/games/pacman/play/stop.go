package play

import (
	"encoding/json"

	"gamehall/pacman"
	"gamehall/pacman/command"
)

// A bot's game may be stopped before its end, as by a forfeit. Its log has no input for that:
// the result says so, and whoever reads it adds a last key.

// stop is the command that ends a game as it stands.
type stop struct{}

func (stop) Execute(r command.Receiver) { r.(*pacman.State).Stop() }

func (stop) String() string { return "stop" }

// Stopped returns a game as it is once it has been stopped. One that is over stays as it is.
func Stopped(s pacman.State) pacman.State {
	if !s.Phase().Ended() {
		s.Stop()
		s.Step()
	}
	return s
}

// withStop adds the last key, if a result calls for it. One that cannot be read is refused later.
func withStop(keys []Key, text []byte) []Key {
	var result Result
	if json.Unmarshal(text, &result) != nil || !result.Stopped {
		return keys
	}
	return append(keys, Key{Frame: result.Frame, Command: stop{}})
}
