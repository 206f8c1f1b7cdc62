// Package play turns Pac-Man's inputs into a state. [Run] is the only loop that
// does so: live play, loading, replays, the window, sim and the arena all call it.
// Like the rules, it has no clock and does no I/O.
package play

import (
	"fmt"

	"gamehall/chance"
	"gamehall/internal/hall/record"
	"gamehall/pacman"
	"gamehall/pacman/command"
)

// Name is what the API and stored matches call the game.
const Name = "pacman"

// Options are the choices that a match's header keeps.
type Options struct {
	// Bot steers instead of the player, who may only pause. Such a game sets no high score.
	Bot string `json:"bot,omitempty"`
}

// A Key is a command that is given just before a frame.
type Key struct {
	Frame   int
	Command command.Command
}

// Run plays frames, each after the keys that are meant for it. The keys must be in
// order of frame. It asks stop after each frame, and returns the keys that it has
// not used once stop says yes or the end screen is over.
func Run(game *pacman.Game, keys []Key, stop func(*pacman.State) bool) []Key {
	state := game.Peek()
	for !state.Finished() {
		for len(keys) > 0 && keys[0].Frame == state.FrameNumber()+1 {
			game.Do(keys[0].Command)
			keys = keys[1:]
		}
		game.Step()
		if stop(state) {
			break
		}
	}
	return keys
}

// RunTo plays up to a frame, or to the first frame of an end screen if that comes sooner.
func RunTo(game *pacman.Game, keys []Key, frame int) []Key {
	if Reached(game.Peek(), frame) {
		return keys
	}
	return Run(game, keys, func(s *pacman.State) bool { return Reached(s, frame) })
}

// Reached reports whether a game has got to a frame, or has ended before it.
func Reached(s *pacman.State, frame int) bool { return s.FrameNumber() >= frame || s.Phase().Ended() }

// Resume returns a game that goes on from a state.
func Resume(s pacman.State) *pacman.Game {
	game := new(pacman.Game)
	game.Restore(s)
	return game
}

// Result returns how a game ended, as the JSON that logs and replay files hold.
func Result(s *pacman.State) string {
	return fmt.Sprintf(`{"phase":%q,"score":%d,"level":%d,"frame":%d}`, s.Phase(), s.Score(), s.LevelNumber(), s.FrameNumber())
}

// File returns the replay file of a game that has ended, without its names and content.
func File(seed chance.Seed, keys []Key, end *pacman.State) *record.File {
	file := record.NewFile(Name, end.RulesVersion(), seed)
	file.Result = []byte(Result(end))
	for _, key := range keys {
		file.Inputs = append(file.Inputs, record.Input(key.Frame, key.Command.String()))
	}
	return file
}
