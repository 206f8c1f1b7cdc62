package match

import (
	"slices"

	screen "gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/store"
	"gamehall/pacman"
	"gamehall/pacman/command"
)

// rewindFrames is how far back a key may take effect: enough for 100 ms each
// way on the network, the display's buffer and some jitter.
const rewindFrames = 12

// A timeline is a game of Pac-Man whose last few frames can be played again. A
// player steers by a picture that is a round trip old, so a key is applied at
// the frame they saw, and the frames since are redone. Only settled frames go
// to the log.
type timeline struct {
	game pacman.Game
	hud  screen.HUD
	now  *pacman.State // the game's own
	// settled is the game as the log has it, and keys are those since, in order.
	settled pacman.State
	keys    []keyPress
	// lastBreak is the latest frame that lost a life or cleared a level. No key undoes it.
	lastBreak int
}

type keyPress struct {
	frame int
	key   command.Command
}

func (t *timeline) start(s pacman.State) {
	t.now = t.game.Peek()
	t.restart(s)
	t.game.Attach(&t.hud)
}

// press applies a key just before a frame, or as near to it as is allowed.
func (t *timeline) press(frame int, key command.Command) {
	next := t.now.FrameNumber() + 1
	if frame <= t.lastBreak && t.lastBreak > next-rewindFrames {
		return // it was meant for the life that has just ended
	}
	frame = max(frame, next-rewindFrames, t.settled.FrameNumber()+1)
	if len(t.keys) > 0 {
		frame = max(frame, t.keys[len(t.keys)-1].frame)
	}
	frame = min(frame, next)
	// Only the last key of a frame counts, which also bounds what a paused game holds.
	t.keys = append(slices.DeleteFunc(t.keys, func(k keyPress) bool { return k.frame == frame }), keyPress{frame, key})
	if frame < next {
		t.game.Restore(t.settled)
		t.playTo(next - 1)
	}
}

// playTo plays up to a frame, or to the first of an end screen.
func (t *timeline) playTo(frame int) {
	for t.now.FrameNumber() < frame && !t.now.Phase().Ended() {
		for _, k := range t.keys {
			if k.frame == t.now.FrameNumber()+1 {
				t.game.Do(k.key)
			}
		}
		if t.game.Step(); t.now.Interrupted() {
			t.lastBreak = t.now.FrameNumber()
		}
	}
}

// settle makes the game final up to a frame, if save takes the records for that.
func (t *timeline) settle(frame int, save func(...store.Record) error) error {
	if frame <= t.settled.FrameNumber() {
		return nil
	}
	s, keys := t.settled, t.keys
	var records []store.Record
	for s.FrameNumber() < frame {
		for ; len(keys) > 0 && keys[0].frame == s.FrameNumber()+1; keys = keys[1:] {
			keys[0].key.Execute(&s)
			records = append(records, store.Record{Kind: store.Key, Frame: keys[0].frame, Text: keys[0].key.String()})
		}
		s.Step()
	}
	last := store.Record{Kind: store.Progress, Frame: frame}
	if s.Phase().Ended() {
		last = PacManResult(&s)
	}
	if err := save(append(records, last)...); err != nil {
		return err
	}
	t.settled, t.keys = s, keys
	return nil
}

// restart makes a state the settled one, and forgets all since.
func (t *timeline) restart(s pacman.State) {
	t.settled, t.keys, t.lastBreak = s, nil, 0
	t.game.Restore(s)
}
