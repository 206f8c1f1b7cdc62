package live

import (
	"errors"

	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/tactics"
)

// CheckUnplayed returns nil while a match may be ended with no result, which is until its guest has played.
func (s *Session) CheckUnplayed() error {
	now := &s.latest.Load().game.State
	switch {
	case now.Over():
		return server.Conflict("it is too late, as the match has ended")
	case now.Round() > 1 || now.Turn() == tactics.Player2 && now.ActionsThisTurn() > 0:
		return server.Conflict("it is too late, as the guest has played")
	default:
		return nil
	}
}

// Replace ends a match that its guest has yet to play in, and names the one that takes its place. Doing it again does nothing.
func (s *Session) Replace(id string) error {
	isDone := func(g *play.Game) bool { return g.ReplacedBy == id }
	return s.stopUnplayed(isDone, play.Replace(id), remarkRecord("The guest brought a deck, so the game is played in another match."))
}

// CallOff ends a match that its guest has yet to play in. Doing it again does nothing.
func (s *Session) CallOff() error {
	isDone := func(g *play.Game) bool { return g.State.Ending() == tactics.CalledOff }
	why := record.Record{Kind: record.CalledOff, Text: "The host called this match off."}
	return s.stopUnplayed(isDone, play.Stop(tactics.CalledOff, tactics.Nobody), why)
}

// stopUnplayed looks again whenever another node has written first.
func (s *Session) stopUnplayed(isDone func(*play.Game) bool, stop play.Move, why record.Record) error {
	return s.match.Do(func() error {
		for !isDone(s.Game()) {
			if err := s.CheckUnplayed(); err != nil {
				return err
			}
			if err := s.apply(stop, why); !errors.Is(err, match.ErrStale) {
				return err
			}
		}
		return nil
	})
}
