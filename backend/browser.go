package backend

import (
	"fmt"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"gamehall/backend/protocol"
	"gamehall/internal/games/tactics/view"
	"gamehall/tactics"
)

// A Browser is where an actor's commands go. Each command waits until the browser is ready
// for it, so there is no need to sleep between them.
//
// A wrong command is not sent. Its error names it and the line that issued it, and goes to the log
// and the page, or is returned by a [Recorder]. Use a Browser only while an actor is being made
// or is processing an event; for something to happen later, count heartbeats.
type Browser struct {
	art     view.Art
	objects view.Objects
	screen  Screen
	send    func(protocol.Command)
	report  func(error)
}

func newBrowser(art view.Art, send func(protocol.Command), report func(error)) *Browser {
	return &Browser{art: art, objects: view.NewObjects(art, tactics.Builtin()), send: send, report: report}
}

// LoadTile returns the tile in a column from 1 to 9 and a row from 1 to 5.
func (b *Browser) LoadTile(tilex, tiley int) Tile {
	if !onBoard(tilex, tiley) {
		b.refuse("LoadTile", "%v", offBoard(tilex, tiley))
		return Tile{Position: protocol.Position{TileX: tilex, TileY: tiley}}
	}
	return b.objects.Tile(tactics.TileAt(tilex-1, tiley-1))
}

// LoadUnit returns a new unit with a card's drawing, attack, health and keywords. The card is a
// built-in one's id, such as "avatar" or "hailstone-golem". Player 2's units face left.
func (b *Browser) LoadUnit(card string, id UnitID, owner Seat) Unit {
	c := tactics.Builtin().Card(card)
	switch {
	case c == nil || !isUnit(c):
		b.refuse("LoadUnit", "no unit has the card id %q; the choices are %v", card, cardIDs(isUnit))
	case owner != Player1 && owner != Player2:
		b.refuse("LoadUnit", "the owner is %d, and must be Player1 or Player2", owner)
	default:
		return b.objects.Unit(tactics.Unit{
			ID: id, Owner: owner, Card: card, Attack: c.Attack, Health: c.Health, MaxHealth: c.Health, Keywords: c.Keywords,
		})
	}
	return Unit{}
}

// LoadCard returns a copy of a built-in card, such as "truestrike", with an id of your choice.
func (b *Browser) LoadCard(card string, id int) Card {
	c := tactics.Builtin().Card(card)
	if c == nil {
		b.refuse("LoadCard", "no card has the id %q; the choices are %v", card, cardIDs(func(*tactics.Card) bool { return true }))
		return Card{}
	}
	loaded := b.objects.Card(c)
	loaded.ID = id
	return loaded
}

func isUnit(card *tactics.Card) bool { return card.Kind != tactics.SpellCard }

// cardIDs returns the ids of some built-in cards, in alphabetical order.
func cardIDs(isWanted func(*tactics.Card) bool) (ids []string) {
	for _, card := range tactics.Builtin().Cards() {
		if isWanted(card) {
			ids = append(ids, card.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

// LoadEffect returns "summon", "buff", "damage", "destroy", "heal", "stun", "cast" or "projectile".
func (b *Browser) LoadEffect(name string) EffectAnimation {
	if !slices.Contains(protocol.Effects, protocol.Effect(name)) {
		b.refuse("LoadEffect", "there is no effect %q; the choices are %v", name, protocol.Effects)
		return EffectAnimation{}
	}
	return b.art.Effect(protocol.Effect(name))
}

// issue sends a command, unless the screen says that it is wrong.
func (b *Browser) issue(command protocol.Command) {
	if err := b.screen.show(command); err != nil {
		b.refuse(command.Header().Type, "%v", err)
		return
	}
	b.send(command)
}

func (b *Browser) refuse(what, format string, args ...any) {
	b.report(fmt.Errorf("%s: %s: %s", callersLine(), what, fmt.Sprintf(format, args...)))
}

// callersLine returns the file and line at which a [Browser] was called.
func callersLine() string {
	for depth := 2; ; depth++ {
		address, file, line, _ := runtime.Caller(depth)
		if !strings.Contains(runtime.FuncForPC(address).Name(), "backend.(*Browser)") {
			return fmt.Sprintf("%s:%d", filepath.Base(file), line)
		}
	}
}

// A crash is a panic in an actor.
type crash struct {
	value any
	stack []byte
}

func (c crash) Error() string { return fmt.Sprintf("panic: %v\n\n%s", c.value, c.stack) }

// catch runs some of an actor's code, and returns its panic if it has one.
func catch(run func()) (caught *crash) {
	defer func() {
		if value := recover(); value != nil {
			caught = &crash{value, debug.Stack()}
		}
	}()
	run()
	return nil
}
