package referee

import (
	"slices"
	"strings"

	"gamehall/tactics"
)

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
	// dying are the serials of pieces that have played their death animation.
	dying []int

	// What else the commands showed.
	lastChange                 int64
	gaveMana, overfilled, woke bool
	effects, redrawn           tactics.Tiles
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
	w.redrawn |= only(at)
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
	if old, isMove := w.redrawnElsewhere(p); isMove {
		old.at = at
		w.changes = w.changes[:len(w.changes)-1] // it never left
		w.lifted = w.lifted[:len(w.lifted)-1]
		w.put(old, walked, m)
		return
	}
	// A token's id may be used again as soon as it has died.
	if i := slices.IndexFunc(w.lifted, isSame); i >= 0 && w.lifted[i].card != tokenCard {
		w.put(w.lifted[i], relabelled, m)
		return
	}
	w.serials++
	p.serial = w.serials
	p.card = w.catalogue.unitCard(p.sprite, sent.Name)
	w.put(p, arrived, m)
}

// redrawnElsewhere returns the piece that a new one stands for, if the back end moves a unit by deleting it
// and drawing it again. A death with no label, and then a summons with the same id, must not look like that.
func (w *watcher) redrawnElsewhere(p piece) (old piece, isMove bool) {
	if len(w.lifted) == 0 {
		return piece{}, false
	}
	old = w.lifted[len(w.lifted)-1]
	earlier := w.changes[:len(w.changes)-1]
	last := w.changes[len(w.changes)-1]
	isAtOnce := last.kind == removed && last.serial == old.serial && last.after.mana == w.mana
	mayHaveDied := slices.Contains(w.dying, old.serial)
	if old.card == tokenCard && len(earlier) > 0 { // a blow can kill one token and make another, at no cost
		blow := earlier[len(earlier)-1]
		mayHaveDied = mayHaveDied || blow.kind == struck || blow.kind == flinched && blow.serial == old.serial
	}
	return old, isAtOnce && !mayHaveDied && old.id == p.id && old.sprite == p.sprite && old.at != p.at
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
		if !p.dead() {
			w.lifted = append(w.lifted, p)
		}
		w.pieces = slices.Delete(slices.Clone(w.pieces), i, i+1)
		w.record(removed, p, m)
		return
	case "playUnitAnimation":
		if m.Unit.is.Animation == "death" {
			w.dying = append(w.dying, p.serial)
		}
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
