package live

import (
	"sync"

	"gamehall/internal/games/pacman/play"
	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/pacman"
)

// These are in beats.
const (
	// followDelay is how late the next records may come before a spectator notices.
	followDelay = 4
	// A log that has been quiet for quietBeats is taken for a paused game.
	quietBeats = saveEvery
	// maxBehind is how many logged frames may wait to be shown. Past it they are skipped.
	maxBehind = 4 * saveEvery
)

// A follower shows a log that something else writes, a frame on each beat of the clock.
//
// Anything that uses the store is a task of the match, and may take a while.
// Frames and keys must not wait for that, so they need only mu.
type follower struct {
	host    *Host
	match   *match.Match
	options play.Options
	screen  screen
	// step does what is due on a beat. It needs mu.
	step func(beat int)

	// mu guards the rest. It is never held while waiting for the store.
	mu sync.Mutex
	// saved is the game as its log has it, and seq is that of the log's last record.
	saved pacman.State
	seq   int
	// timeline is the game as it is shown, and loggedKeys lead from there to the saved one.
	timeline   timeline
	loggedKeys []play.Key
	// onClock is whether the frame clock has the game, and beatsLeft is how many
	// beats will pass until its next step.
	onClock   bool
	beatsLeft int
}

// over needs mu.
func (f *follower) over() bool { return f.timeline.now().Phase().Ended() }

// Snapshot implements [match.Session].
func (f *follower) Snapshot(int) match.Snapshot {
	f.mu.Lock()
	defer f.mu.Unlock()
	shown := f.screen.moment().State
	return match.Snapshot{Seq: f.seq, Over: shown.Phase().Ended(), View: shown.View()}
}

// draw puts the timeline on the screen. It needs mu.
func (f *follower) draw(status view.Status, keyFrame int) {
	f.screen.show(&view.Moment{State: *f.timeline.now(), HUD: f.timeline.hud, Status: status, KeyFrame: keyFrame})
	f.match.Changed()
}

// follow takes some new records, to be shown from the next beats on. It needs mu.
func (f *follower) follow(records []record.Record) error {
	end, keys, err := play.Follow(f.saved, play.After(f.loggedKeys, f.saved.FrameNumber()), records)
	if err != nil {
		return err
	}
	if f.timeline.now().FrameNumber() == f.saved.FrameNumber() {
		f.stepIn(followDelay)
	}
	f.saved = end
	f.seq = f.match.Logged()
	f.loggedKeys = append(f.loggedKeys, keys...)
	return nil
}

// advance moves one frame along the log, and reports whether there was one. If it may skip,
// it jumps to near the end of a log that is far ahead. It needs mu.
func (f *follower) advance(maySkip bool) bool {
	shown := f.timeline.now().FrameNumber()
	last := f.saved.FrameNumber()
	if shown == last {
		return false
	}
	next := shown + 1
	if maySkip && last > shown+maxBehind {
		next = last - saveEvery
	}
	f.loggedKeys = f.timeline.follow(f.loggedKeys, next)
	if next < last {
		f.stepIn(1)
	} else {
		f.stepIn(quietBeats)
	}
	return true
}

// stepIn makes the game's next step some beats from now. It needs mu.
func (f *follower) stepIn(beats int) {
	f.beatsLeft = beats
	if !f.onClock {
		f.onClock = true
		f.host.clocks.add(f)
	}
}

// beat is called by the frame clock, and reports whether the game wants another.
// Many games share a clock, so it never waits for the store or for a client.
func (f *follower) beat(number int) (more bool) {
	defer f.match.StopOnPanic()
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.match.Stopped() {
		return false
	}
	f.beatsLeft--
	if f.beatsLeft == 0 {
		f.step(number)
	}
	f.onClock = f.beatsLeft > 0
	return f.onClock
}
