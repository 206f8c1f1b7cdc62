package autopilot

import (
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// turns are what to add to Pac-Man's direction: straight on first, back last.
var turns = [...]entity.Direction{0, 1, 3, 2}

// flee returns the key after which Pac-Man lives longest, or else the preferred one.
func (x *search) flee(root *pacman.State, preferred entity.Direction) entity.Direction {
	best := preferred
	longest := -1
	for _, turn := range turns {
		key := (preferred + turn) % 4
		next := *root
		x.framesLeft = fleeFrames / len(turns)
		if !keys(root).Has(key) || !x.move(&next, key) {
			continue
		}
		if moves := x.survival(&next); moves > longest {
			best = key
			longest = moves
		}
	}
	return best
}

// survival returns for how many moves Pac-Man can stay alive, as far as he can see.
func (x *search) survival(s *pacman.State) int {
	x.fled.forget()
	x.line[0] = *s
	return x.escape(0)
}

// escape searches depth first from a place in the line.
func (x *search) escape(moves int) (longest int) {
	s := &x.line[moves]
	if moves == x.sight || s.PelletsLeft() == 0 {
		return x.sight
	}
	longest = moves
	ways := keys(s)
	next := &x.line[moves+1]
	for _, turn := range turns {
		key := (s.PacMan().Facing + turn) % 4
		if !ways.Has(key) {
			continue
		}
		*next = *s
		if x.move(next, key) && x.fled.first(next, moves) {
			longest = max(longest, x.escape(moves+1))
			if longest == x.sight {
				break
			}
		}
	}
	return longest
}
