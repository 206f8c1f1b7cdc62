package referee

import (
	"slices"
	"strings"

	"gamehall/tactics"
)

// A screen is what the browser shows. It holds no rule, and nothing that a command did not say.
type screen struct {
	drawn, white, red tactics.Tiles
	pieces            []piece
	// hand has each position's card by name, or "".
	hand         [tactics.HandSize]string
	health, mana [2]int
	// avatars are their pieces' serials, once those are known.
	avatars [2]int
	serials int
}

// A piece is a unit as it is drawn.
type piece struct {
	// serial tells it from every other in the game, as a back end may use an id again.
	serial, id     int
	sprite, card   string
	at             tactics.Tile
	attack, health int
	// life is its health label or, for an avatar whose label is not being set, its player's panel.
	life     int
	labelled bool
}

func (p piece) dead() bool { return p.labelled && p.life <= 0 }

func (s *screen) lit() tactics.Tiles { return s.white | s.red }

func (s *screen) piece(serial int) (piece, bool) {
	if i := slices.IndexFunc(s.pieces, func(p piece) bool { return p.serial == serial }); i >= 0 {
		return s.pieces[i], true
	}
	return piece{}, false
}

func (s *screen) has(serial int) bool {
	_, found := s.piece(serial)
	return found
}

// asStat keeps a label's number within what a unit can have.
func asStat(n int) int { return min(max(n, 0), tactics.MaxStat) }

// cards returns the names in the hand, sorted, as back ends differ on whether cards shift.
func (s *screen) cards() []string {
	held := slices.DeleteFunc(slices.Clone(s.hand[:]), func(name string) bool { return name == "" })
	slices.Sort(held)
	return held
}

// sameUnits reports whether two screens show the same units, with the same places and labels.
func (s *screen) sameUnits(other *screen) bool {
	differs := func(p piece) bool { return !slices.Contains(other.pieces, p) }
	return len(s.pieces) == len(other.pieces) && !slices.ContainsFunc(s.pieces, differs)
}

// sameGame is sameUnits for the player's hand and mana too.
func (s *screen) sameGame(other *screen) bool {
	return s.sameUnits(other) && s.mana[0] == other.mana[0] && slices.Equal(s.cards(), other.cards())
}

func only(at tactics.Tile) tactics.Tiles { return 1 << at }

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

// A watcher applies one step's commands to a screen.
type watcher struct {
	screen
	catalogue *catalogue
	// origin is the number of the first column and row: 0 or 1.
	origin int
	// relabels is set for an avatar whose label changes in this step. Its player's panel is then no guide to
	// when, as back ends set that both before an attack's animation and long after.
	relabels [2]bool
	changes  []change
	// lifted are pieces that were deleted alive, and so may only be about to be drawn again.
	lifted []piece

	// What else the commands showed.
	lastChange                 int64
	gaveMana, overfilled, woke bool
	effects                    tactics.Tiles
	computersMana              int
	clashingID, offBoard       *message
}

func (w *watcher) tileAt(sent sentTile) (tactics.Tile, bool) {
	column := sent.TileX.value - w.origin
	row := sent.TileY.value - w.origin
	return tactics.TileAt(column, row), 0 <= column && column < tactics.Columns && 0 <= row && row < tactics.Rows
}

func (w *watcher) watchAll(commands []message) {
	for player, serial := range w.avatars {
		avatar, _ := w.piece(serial)
		w.relabels[player] = slices.ContainsFunc(commands, func(m message) bool {
			return m.Type == "setUnitHealth" && m.Unit.is.ID.value == avatar.id && m.Health.value != avatar.health
		})
	}
	for i := range commands {
		w.watch(&commands[i])
	}
}

func (w *watcher) watch(m *message) {
	before := w.screen
	changes := len(w.changes)
	switch m.Type {
	case "drawTile":
		w.drawTile(m)
	case "drawUnit":
		w.drawUnit(m)
	case "setPlayer1Health", "setPlayer2Health":
		w.setHealth(m)
	case "setPlayer1Mana":
		w.mana[0] = m.Player.is.Mana.value
		w.gaveMana = w.mana[0] > 0
	case "setPlayer2Mana":
		w.mana[1] = m.Player.is.Mana.value
		w.computersMana = max(w.computersMana, w.mana[1])
	case "drawCard", "deleteCard":
		w.setCard(m)
	case "playEffectAnimation", "":
		if at, ok := w.tileAt(m.Tile.is); ok {
			w.effects |= only(at)
		}
	default:
		w.changeUnit(m)
	}
	if len(w.changes) > changes || w.white != before.white || w.red != before.red || w.drawn != before.drawn || w.hand != before.hand || w.mana != before.mana {
		w.lastChange = m.ms
		w.woke = true
	}
}

func (w *watcher) drawTile(m *message) {
	at, ok := w.tileAt(m.Tile.is)
	if !ok {
		w.offBoard = m
		return
	}
	w.drawn |= only(at)
	w.white &^= only(at)
	w.red &^= only(at)
	switch m.Mode.value {
	case 1:
		w.white |= only(at)
	case 2:
		w.red |= only(at)
	}
}

func (w *watcher) setCard(m *message) {
	slot := m.Position.value - 1
	switch {
	case slot < 0 || slot >= tactics.HandSize:
		w.overfilled = w.overfilled || m.Type == "drawCard" && slot > 0
	case m.Type == "deleteCard":
		w.hand[slot] = ""
	default:
		name := nameOf(&m.Card.is)
		if name == "" {
			name = "a card with no name"
		}
		if w.hand[slot] != name {
			w.catalogue.takeNumbers(&m.Card.is)
		}
		w.hand[slot] = name
	}
}

func (w *watcher) drawUnit(m *message) {
	at, ok := w.tileAt(m.Tile.is)
	if !ok {
		w.offBoard = m
		return
	}
	if len(w.pieces) > tactics.TileCount { // no game can be followed by now, and more would only cost memory
		return
	}
	sent := &m.Unit.is
	p := piece{id: sent.ID.value, at: at, sprite: spriteOf(sent.Animations.FrameDIR, sent.Animations.AllFrames)}
	isSame := func(old piece) bool { return old.id == p.id && old.at == p.at && old.sprite == p.sprite }
	if slices.ContainsFunc(w.pieces, isSame) {
		return
	}
	if slices.ContainsFunc(w.pieces, func(old piece) bool { return old.id == p.id }) {
		w.clashingID = m
		return
	}
	if i := slices.IndexFunc(w.lifted, isSame); i >= 0 {
		w.put(w.lifted[i], relabelled, m)
		return
	}
	w.serials++
	p.serial = w.serials
	p.card = w.catalogue.unitCard(p.sprite, sent.Name)
	w.put(p, arrived, m)
}

func (w *watcher) setHealth(m *message) {
	player := 0
	if strings.Contains(m.Type, "2") {
		player = 1
	}
	health := m.Player.is.Health.value
	if w.health[player] == health {
		return
	}
	w.health[player] = health
	if p, found := w.piece(w.avatars[player]); found && !w.relabels[player] {
		p.life = health
		w.put(p, relabelled, m)
	}
}

// changeUnit ignores a command for a unit that is not there, as it draws nothing.
func (w *watcher) changeUnit(m *message) {
	i := slices.IndexFunc(w.pieces, func(p piece) bool { return m.Unit.is.ID == number{p.id, true} })
	if i < 0 {
		return
	}
	p := w.pieces[i]
	kind := relabelled
	switch m.Type {
	case "setUnitAttack":
		p.attack = m.Attack.value
	case "setUnitHealth":
		if !p.labelled || p.health != m.Health.value {
			p.life = m.Health.value
		}
		p.health = m.Health.value
		p.labelled = true
	case "moveUnitToTile":
		kind = walked
		if to, ok := w.tileAt(m.Tile.is); ok {
			p.at = to
		} else {
			w.offBoard = m
		}
	case "deleteUnit":
		if !p.dead() && p.card != tokenCard {
			w.lifted = append(w.lifted, p)
		}
		w.pieces = slices.Delete(slices.Clone(w.pieces), i, i+1)
		w.record(removed, p, m)
		return
	case "playUnitAnimation":
		if kind, matters := map[string]changeKind{"attack": struck, "hit": flinched}[m.Unit.is.Animation]; matters {
			w.record(kind, p, m)
		}
	}
	if p != w.pieces[i] {
		w.put(p, kind, m)
	}
}

// put copies the list of pieces, because earlier screens share it.
func (w *watcher) put(p piece, kind changeKind, m *message) {
	w.pieces = slices.Clone(w.pieces)
	if i := slices.IndexFunc(w.pieces, func(old piece) bool { return old.serial == p.serial }); i >= 0 {
		w.pieces[i] = p
	} else {
		w.pieces = append(w.pieces, p)
	}
	w.record(kind, p, m)
}

func (w *watcher) record(kind changeKind, p piece, m *message) {
	w.changes = append(w.changes, change{kind, m.ms, p.serial, w.screen})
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
