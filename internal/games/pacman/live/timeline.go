package live

import (
	"slices"

	"gamehall/internal/games/pacman/play"
	"gamehall/internal/games/pacman/view"
	"gamehall/pacman"
	"gamehall/pacman/command"
)

// rewindFrames is how far back a key may take effect. It allows for 100 ms each way
// on the network, the display's buffer and some jitter.
const rewindFrames = 12

// A timeline is a game whose last few frames can be played again. A player steers by
// a picture that is a round trip old. So a key is applied at the frame they saw, and
// the frames since then are redone.
type timeline struct {
	game pacman.Game
	hud  view.HUD
	// settled is the game as far as it is final. Keys are those since then, in order,
	// and the first played of them have taken effect.
	settled pacman.State
	keys    []play.Key
	played  int
	// lastBreak is the latest frame that lost a life or cleared a level. No key undoes it.
	lastBreak int
}

func (t *timeline) start(s pacman.State) {
	t.restart(s)
	t.game.Attach(&t.hud)
}

// restart makes a state the settled one, and forgets all since.
func (t *timeline) restart(s pacman.State) {
	t.settled = s
	t.keys = nil
	t.played = 0
	t.lastBreak = 0
	t.game.Restore(s)
}

// now returns the present state, which is only to be read.
func (t *timeline) now() *pacman.State { return t.game.Peek() }

// press applies a key just before a frame, or as near to it as is allowed.
func (t *timeline) press(frame int, key command.Command) {
	next := t.now().FrameNumber() + 1
	if frame <= t.lastBreak && t.lastBreak > next-rewindFrames {
		return // it was meant for the life that has just ended
	}
	frame = max(frame, next-rewindFrames, t.settled.FrameNumber()+1)
	if len(t.keys) > 0 {
		frame = max(frame, t.keys[len(t.keys)-1].Frame)
	}
	frame = min(frame, next)
	// Only the last key of a frame counts, which also bounds what a paused game holds.
	t.keys = slices.DeleteFunc(t.keys, func(k play.Key) bool { return k.Frame == frame })
	t.keys = append(t.keys, play.Key{Frame: frame, Command: key})
	if frame < next {
		t.game.Restore(t.settled)
		t.played = 0
		t.playTo(next - 1)
	}
}

// playTo plays up to a frame that is still to come, or to the first of an end screen.
func (t *timeline) playTo(frame int) {
	report := play.RunGame(&t.game, t.keys[t.played:], play.Until{Frame: frame, End: true})
	t.lastBreak = max(t.lastBreak, report.LastBreak)
	t.played = len(t.keys) - len(report.Unused)
}

// nextCostsALife reports whether the next frame would, unless another key comes first.
func (t *timeline) nextCostsALife() bool {
	next := *t.now()
	play.Run(&next, t.keys[t.played:], play.Until{Frame: next.FrameNumber() + 1})
	return next.Lives() < t.now().Lives()
}

// goBack forgets the frames after one that is not before the settled state, and their keys.
func (t *timeline) goBack(frame int) {
	t.keys = slices.DeleteFunc(t.keys, func(k play.Key) bool { return k.Frame > frame })
	t.game.Restore(t.settled)
	t.played = 0
	if frame > t.settled.FrameNumber() {
		t.playTo(frame)
	}
}

// settle makes the game final up to a frame that has been played, and returns the keys up to there.
func (t *timeline) settle(frame int) []play.Key {
	game := play.Resume(t.settled)
	later := play.RunTo(game, t.keys, frame)
	final := t.keys[:len(t.keys)-len(later)]
	t.settled = game.State()
	t.keys = later
	t.played -= len(final)
	return final
}

// follow plays keys that are final already up to a frame, and returns those that are left.
func (t *timeline) follow(keys []play.Key, frame int) []play.Key {
	keys = play.RunTo(&t.game, keys, frame)
	t.restart(t.game.State())
	return keys
}
