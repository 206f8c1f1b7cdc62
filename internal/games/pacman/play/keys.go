package play

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gamehall/pacman"
	"gamehall/pacman/command"
	"gamehall/pacman/entity"
)

// A Key is a command that is given just before a frame, or the way that a bot chose at a fork within it.
type Key struct {
	Frame   int
	Command command.Command
	// IsAtFork is set for the second kind, and Ghost is then that of the [pacman.Fork].
	IsAtFork bool
	Ghost    int8
}

// KeyAt returns the key for a way that is chosen at a fork.
func KeyAt(frame int, fork pacman.Fork, way entity.Direction) Key {
	return Key{Frame: frame, Command: command.Move(way), IsAtFork: true, Ghost: int8(fork.Ghost)}
}

// Text returns what a log has for the key: "left", "then left" or "ghost 0 left".
func (k Key) Text() string { return k.Prefix() + k.Command.String() }

// Prefix returns the words of [Key.Text] that say whose the key is.
func (k Key) Prefix() string {
	switch {
	case !k.IsAtFork:
		return ""
	case k.Ghost == pacman.NoGhost:
		return "then "
	default:
		return fmt.Sprintf("ghost %d ", k.Ghost)
	}
}

// parseKey reads what [Key.Text] wrote.
func parseKey(frame int, text string) (key Key, err error) {
	key.Frame = frame
	if way, isPacMans := strings.CutPrefix(text, "then "); isPacMans {
		key.IsAtFork = true
		key.Ghost = pacman.NoGhost
		text = way
	} else if rest, isAGhosts := strings.CutPrefix(text, "ghost "); isAGhosts {
		number, way, _ := strings.Cut(rest, " ")
		ghost, err := strconv.Atoi(number)
		if err != nil || ghost < 0 || ghost >= pacman.MaxGhosts {
			return key, errors.New("it has no ghost's number")
		}
		key.IsAtFork = true
		key.Ghost = int8(ghost)
		text = way
	}
	key.Command, err = command.Parse(text)
	return key, err
}

// After returns those of some keys, in order of frame, that come after a frame.
func After(keys []Key, frame int) []Key {
	first := len(keys)
	for first > 0 && keys[first-1].Frame > frame {
		first--
	}
	return keys[first:]
}

// Asked says at whose forks a bot is asked.
type Asked struct{ PacMan, Ghosts bool }

// A Question is a fork, with the game as it is there. It never changes.
type Question struct {
	pacman.Fork
	State pacman.State
}

// Step plays one frame with its keys. At a fork that has none, the usual way is taken. It
// returns the first such fork at which a bot should have been asked, or nil.
//
// So the rules never have to stop in the middle of a frame. Whoever asks a bot plays the frame
// on a copy, and then again with one more key, until no question is left.
func Step(state *pacman.State, keys []Key, asked Asked) (first *Question) {
	var atForks []Key
	for _, key := range keys {
		if key.IsAtFork {
			atForks = append(atForks, key)
		} else {
			key.Command.Execute(state)
		}
	}
	if atForks == nil && asked == (Asked{}) {
		state.Step()
		return nil
	}
	guide := func(s pacman.State, fork pacman.Fork) entity.Direction {
		if i := slices.IndexFunc(atForks, func(k Key) bool { return int(k.Ghost) == fork.Ghost }); i >= 0 {
			way := atForks[i].Command.(command.Move)
			atForks = slices.Delete(atForks, i, i+1)
			return entity.Direction(way)
		}
		isPacMans := fork.Ghost == pacman.NoGhost
		if first == nil && (isPacMans && asked.PacMan || !isPacMans && asked.Ghosts) {
			first = &Question{fork, s}
		}
		return fork.Usual
	}
	state.StepWith(pacman.Guides{PacMan: guide, Ghosts: guide})
	return first
}
