package host

import (
	"errors"
	"slices"

	"gamehall/internal/games/pacman/play"
	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/pacman/command"
)

// A game is played by the node that wrote the last claim in its log. Every other
// node shows the log, which puts it about a second behind. These are in beats.
const (
	// followDelay is how late the next records may come before a spectator notices.
	followDelay = 4
	// A log that has been quiet for quietBeats is taken for a paused game.
	quietBeats = saveEvery
	// maxBehind is how many logged frames may wait to be shown. Past it they are skipped.
	maxBehind = 4 * saveEvery
)

// remote reports whether any frames are played by another node. It needs mu.
func (s *session) remote() bool { return s.match.Shared() && !s.claimed }

// claim is a task that brings the game to this node, paused. Its record stops any
// other node that is playing the game.
func (s *session) claim() error {
	defer s.locked(s.show)
	for {
		var frame int
		var over bool
		s.locked(func() {
			frame = s.saved.FrameNumber()
			// Where nothing is to be skipped, a key that was pressed during the pause is kept.
			if s.timeline.now().FrameNumber() != frame {
				s.backToLog()
			}
			over = s.over()
			s.status.Paused = !over
		})
		if over {
			return nil
		}
		err := s.match.Append(record.Record{Kind: record.Claim, Frame: frame, Text: s.host.server.Hall.Process})
		if !errors.Is(err, match.ErrStale) {
			s.finishClaim(err)
			return err
		}
	}
}

func (s *session) finishClaim(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		s.halt(cannotSave)
		return
	}
	s.claimed = true
	s.seq = s.match.Logged()
	s.status = view.Status{Paused: true}
}

// Follow implements [match.Session].
func (s *session) Follow(records []record.Record) error {
	if len(records) == 0 {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	end, keys, err := play.Follow(s.saved, records)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(records, s.isRivalClaim) {
		s.wanted = false
	}
	if s.claimed {
		s.claimed = false
		s.status = view.Status{Paused: true}
		s.backToLog()
	}
	if s.timeline.now().FrameNumber() == s.saved.FrameNumber() {
		s.stepIn(followDelay)
	}
	s.saved = end
	s.seq = s.match.Logged()
	s.loggedKeys = append(s.loggedKeys, keys...)
	s.show()
	return nil
}

func (s *session) isRivalClaim(r record.Record) bool {
	return r.Kind == record.Claim && r.Text != s.host.server.Hall.Process
}

// showNextLoggedFrame moves one frame along another node's game. It needs mu.
func (s *session) showNextLoggedFrame() {
	defer s.show()
	shown := s.timeline.now().FrameNumber()
	last := s.saved.FrameNumber()
	if shown == last {
		s.status = view.Status{Paused: !s.waitsForBot()}
		return
	}
	next := shown + 1
	// A quick bot is always far ahead, and skipping would leave its spectators nothing to watch.
	watchingBot := s.waitsForBot() && len(s.viewers) > 0
	if last > shown+maxBehind && !watchingBot {
		next = last - saveEvery
	}
	s.loggedKeys = s.timeline.follow(s.loggedKeys, next)
	s.status = view.Status{}
	if next < last {
		s.stepIn(1)
	} else {
		s.stepIn(quietBeats)
	}
}

// takeRelayedKey takes a key that the player sent to another node.
func (s *session) takeRelayedKey(name string) {
	if key, err := command.Parse(name); err == nil {
		_ = s.press(nextFrame, key) // the status tells of any trouble
	}
}
