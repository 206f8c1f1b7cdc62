package live

import (
	"errors"
	"slices"

	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/pacman/command"
)

// A game is played by the node that wrote the last claim in its log. Every other
// node shows the log, which puts it about a second behind.

// remote reports whether any frames are played by another node. It needs mu.
func (s *session) remote() bool { return s.match.Shared() && !s.claimed }

// isRemote is [session.remote] for a caller that does not hold mu.
func (s *session) isRemote() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.remote()
}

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
		err := s.match.Append(record.Record{Kind: record.Claim, Frame: frame, Text: s.host.process})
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
	if slices.ContainsFunc(records, s.isRivalClaim) {
		s.wanted = false
	}
	if s.claimed {
		s.claimed = false
		s.status = view.Status{Paused: true}
		s.backToLog()
	}
	defer s.show()
	return s.follow(records)
}

func (s *session) isRivalClaim(r record.Record) bool {
	return r.Kind == record.Claim && r.Text != s.host.process
}

// takeRelayedKey takes a key that the player sent to another node.
func (s *session) takeRelayedKey(name string) {
	if key, err := command.Parse(name); err == nil {
		_ = s.press(nextFrame, key) // the status tells of any trouble
	}
}
