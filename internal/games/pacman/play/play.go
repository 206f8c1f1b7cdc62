// Package play turns Pac-Man's inputs into a state. [Run] is the only loop that
// does so: live play, loading, replays, the window, sim and bots all call it.
// Like the rules, it has no clock and does no I/O.
package play

import (
	"encoding/json"
	"slices"

	"gamehall/chance"
	"gamehall/pacman"
)

// Name is what the API and stored matches call the game.
const Name = "pacman"

// Program is the [Options.Bot] of a game that has no frame clock, and waits for each answer: see package hosted.
const Program = "program"

// Options are the choices that a match's header keeps.
type Options struct {
	// Bot steers instead of the player, who may only pause. Such a game sets no high score.
	Bot string `json:"bot,omitempty"`
	// PacMan is set if it is the ghosts that the bot steers. It names the built-in bot that plays him.
	PacMan string `json:"pacman,omitempty"`
	// Practice allows slow motion, and a start in the middle of a replay. It sets no high score.
	Practice bool `json:"practice,omitempty"`
	// Title is what the player called a maze of their own.
	Title string `json:"title,omitempty"`
}

// GhostsThink reports whether they follow the rules, so that [pacman.State.Thoughts] is true of them.
func (o Options) GhostsThink() bool { return o.PacMan == "" }

// Until says where [Run] stops. It also stops when the end screen is over.
type Until struct {
	// Frame is the last one to play, unless it is 0.
	Frame int
	// End stops at the first frame of an end screen, and Decision whenever a bot is to be asked.
	End, Decision bool
}

// A Report is what [Run] did.
type Report struct {
	// Unused are the keys for the frames still to come.
	Unused []Key
	// InPlay counts the frames in which things moved.
	InPlay int
	// LastBreak is the latest frame that lost a life or cleared a level, or 0.
	LastBreak int
}

// Run plays at least one frame, each after the keys that are meant for it. The keys
// must be in order of frame.
func Run(state *pacman.State, keys []Key, until Until) Report {
	inPlay := 0
	lastBreak := 0
	for stop := false; !stop; {
		before := state.FrameNumber()
		keys = playSome(state, keys, until.Frame)
		frame := state.FrameNumber()
		switch state.Phase() {
		case pacman.Playing:
			inPlay += frame - before
		case pacman.GameOver, pacman.Won:
			stop = until.End || state.Finished()
		case pacman.Ready:
		}
		if state.Interrupted() {
			lastBreak = frame
		}
		if frame == until.Frame || until.Decision && state.Deciding() {
			stop = true
		}
	}
	return Report{Unused: keys, InPlay: inPlay, LastBreak: lastBreak}
}

// playSome plays the next frame with its keys, and perhaps some more that have none, but not
// past the last frame. It returns the keys that are left.
func playSome(state *pacman.State, keys []Key, last int) []Key {
	frame := state.FrameNumber() + 1
	count := 0
	for count < len(keys) && keys[count].Frame == frame {
		count++
	}
	now, later := keys[:count], keys[count:]
	if slices.ContainsFunc(now, func(key Key) bool { return key.IsAtFork }) {
		Step(state, now, Asked{})
		return later
	}
	for _, key := range now {
		key.Command.Execute(state)
	}
	limit := pacman.MaxFrames
	if last >= frame {
		limit = last - frame + 1
	}
	if len(later) > 0 {
		limit = min(limit, later[0].Frame-frame)
	}
	state.Leap(limit)
	return later
}

// RunGame is [Run] for a game that has observers. They are told once, at the end.
func RunGame(game *pacman.Game, keys []Key, until Until) (report Report) {
	game.Update(func(state *pacman.State) { report = Run(state, keys, until) })
	return report
}

// RunTo plays up to a frame, or to the first frame of an end screen if that comes sooner.
// It returns the keys that it has not used.
func RunTo(game *pacman.Game, keys []Key, frame int) []Key {
	if state := game.Peek(); state.FrameNumber() >= frame || state.Phase().Ended() {
		return keys
	}
	return RunGame(game, keys, Until{Frame: frame, End: true}).Unused
}

// BotDice returns those of a built-in bot, which are apart from the game's own.
func BotDice(seed chance.Seed) chance.Dice { return seed.Branch(1).Dice() }

// Resume returns a game that goes on from a state.
func Resume(s pacman.State) *pacman.Game {
	game := new(pacman.Game)
	game.Restore(s)
	return game
}

// A Result is how a game ended, as logs and replay files hold it.
type Result struct {
	Phase string `json:"phase"`
	Score int    `json:"score"`
	Level int    `json:"level"`
	Frame int    `json:"frame"`
	// Stopped is set if the game was not played out.
	Stopped bool `json:"stopped,omitempty"`
}

// resultOf returns a game's [Result] as JSON.
func resultOf(s *pacman.State) string {
	text, _ := json.Marshal(Result{s.Phase().String(), s.Score(), s.LevelNumber(), s.FrameNumber(), s.Stopped()}) // text and numbers always marshal
	return string(text)
}
