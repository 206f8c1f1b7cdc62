package referee

import (
	"fmt"
	"slices"

	"gamehall/chance"
	"gamehall/tactics"
)

// originOf tells from the tiles that are drawn whether a back end counts them from 0 or from 1.
func originOf(commands []message) int {
	for _, m := range commands {
		if m.Type == "drawTile" && (m.Tile.is.TileX.value == 0 || m.Tile.is.TileY.value == 0) {
			return 0
		}
	}
	return 1
}

// opening returns the start of a game, as the rules have it.
func opening() *tactics.State {
	setup, _ := tactics.NewSetup(tactics.Builtin(), "", "") // the default decks are built in
	return new(tactics.Start(setup, chance.Number(0)))
}

// judgeSetup judges the first drawing of the board, and finds the avatars in it.
func (s *step) judgeSetup() {
	start := opening()
	shown := &s.seen.screen
	s.started = true
	s.idle = true
	s.dueMana = start.Mana(human)
	s.owesCards = len(shown.cards()) < start.HandCount(human)
	faults := setupFaults(start, shown)
	if !s.settled && len(faults) > 0 && (len(shown.pieces) < 2 || len(shown.cards()) == 0) {
		s.puzzled = true
		s.giveUp("the board was still being drawn")
		return
	}
	if len(faults) == 0 {
		s.expect(true, setupRule, "")
	}
	for _, fault := range faults {
		s.expect(false, setupRule, "At the start %s.", fault)
	}
	s.expect(shown.mana[0] == s.dueMana, manaRule, "In round 1 the player should have %d mana, but has %d.", s.dueMana, shown.mana[0])
	if len(shown.pieces) != 2 {
		s.giveUp("the board did not start with two avatars")
		return
	}
	avatars := slices.SortedStableFunc(slices.Values(shown.pieces), func(a, b piece) int { return a.at.Column() - b.at.Column() })
	expected := position{}.following(start).with(func(u *unit) { u.serial = avatars[u.Owner.Index()].serial })
	shown.avatars = [2]int{avatars[0].serial, avatars[1].serial}
	s.takeUp(expected, scene{before: *shown})
	s.position = s.with(func(u *unit) { u.Moved = false })
	s.giveUpIf(s.blind || s.endedBy != "", "an avatar started with no health")
}

func setupFaults(start *tactics.State, shown *screen) (faults []string) {
	fault := func(format string, args ...any) { faults = append(faults, fmt.Sprintf(format, args...)) }
	if drawn := shown.drawn.Count(); drawn != tactics.TileCount {
		fault("there should be %d tiles, but %d are drawn", tactics.TileCount, drawn)
	}
	if len(shown.pieces) != len(tactics.Seats) {
		fault("there should be 2 units, but there are %d", len(shown.pieces))
	}
	for _, seat := range tactics.Seats {
		want := start.UnitAt(start.Avatar(seat))
		i := slices.IndexFunc(shown.pieces, func(p piece) bool { return p.at == want.At })
		if i < 0 {
			fault("the %s's avatar should be on %v, but that tile is empty", nameOfSeat(seat), want.At)
		} else if p := shown.pieces[i]; p.attack != want.Attack || p.health != want.Health {
			fault("the %s's avatar should be %d/%d, but shows %d/%d", nameOfSeat(seat), want.Attack, want.Health, p.attack, p.health)
		}
		if health := shown.health[seat.Index()]; health != want.Health {
			fault("the %s should have %d health, but has %d", nameOfSeat(seat), want.Health, health)
		}
	}
	if held := len(shown.cards()); held != start.HandCount(human) {
		fault("the hand should have %d cards, but has %d", start.HandCount(human), held)
	}
	return faults
}
