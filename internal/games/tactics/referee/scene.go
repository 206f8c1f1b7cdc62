package referee

import "slices"

// A changeKind is a way in which a command changes or shows a unit.
type changeKind int

const (
	arrived changeKind = iota
	walked
	relabelled
	removed
	struck // its attack animation
	flinched
)

// A change is one command about a unit, with the screen just after it.
type change struct {
	kind   changeKind
	ms     int64
	serial int
	after  screen
}

// A scene is a run of changes, and the screen before them.
type scene struct {
	before  screen
	changes []change
}

func (s scene) after() *screen {
	if len(s.changes) == 0 {
		return &s.before
	}
	return &s.changes[len(s.changes)-1].after
}

// cut returns the scene's first n changes, and the rest.
func (s scene) cut(n int) (first, rest scene) {
	first = scene{s.before, s.changes[:n]}
	return first, scene{*first.after(), s.changes[n:]}
}

// arrivals returns the new pieces, in order and as they arrived.
func (s scene) arrivals() (pieces []piece) {
	for _, c := range s.changes {
		if c.kind == arrived {
			p, _ := c.after.piece(c.serial)
			pieces = append(pieces, p)
		}
	}
	return pieces
}

func (s scene) shows(kind changeKind, serial int) bool {
	return slices.ContainsFunc(s.changes, func(c change) bool { return c.kind == kind && c.serial == serial })
}

// lastSeen returns a piece as it was at the end, or just before it left.
func (s scene) lastSeen(serial int) piece {
	for _, c := range slices.Backward(s.changes) {
		if p, found := c.after.piece(serial); found {
			return p
		}
	}
	p, _ := s.before.piece(serial)
	return p
}

// hurt reports whether a piece has lost health, or has gone.
func (s scene) hurt(serial int) bool {
	was, _ := s.before.piece(serial)
	p, found := s.after().piece(serial)
	return !found || p.life < was.life
}

// showed reports whether a trait of a piece had a value at any moment of a scene.
func (s scene) showed(serial int, what trait, value int) bool {
	return slices.ContainsFunc(s.changes, func(c change) bool {
		p, isThere := c.after.piece(serial)
		switch {
		case c.serial != serial || c.kind == struck || c.kind == flinched:
			return false
		case !isThere:
			return what == removalTrait || what == healthTrait && value == 0
		case what == healthTrait:
			return p.labelled && asStat(p.life) == value
		default:
			return what == attackTrait && asStat(p.attack) == value
		}
	})
}
