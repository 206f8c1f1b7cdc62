package pacman

import (
	"gamehall/chance"
	"gamehall/pacman/entity"
)

// Deciding reports whether a bot is to be asked before the next [State.Step]:
// that frame is one of play, and in it Pac-Man leaves a centre or stands on one.
func (s *State) Deciding() bool {
	if s.pacMan.Ahead >= s.level.PacManSpeed || s.frame >= MaxFrames {
		return false
	}
	return s.phase == Playing && !s.interrupted || s.phase == Ready && s.frame == s.phaseBegan+ReadyFrames-1
}

// Reroll replaces the game's dice, which are all that a player cannot see. A
// bot searches on a rerolled copy so as not to foresee frightened ghosts.
func (s *State) Reroll(dice *chance.Dice) { s.dice = dice.Seed().Dice() }

// Pace returns Pac-Man's distance in a frame of this level.
func (s *State) Pace() entity.Distance { return s.level.PacManSpeed }

// PhaseFrames returns how many frames of the present phase have been played.
func (s *State) PhaseFrames() int { return s.frame - s.phaseBegan + 1 }
