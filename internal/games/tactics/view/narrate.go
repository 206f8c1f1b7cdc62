package view

import (
	"fmt"
	"strings"

	"gamehall/backend/protocol"
	"gamehall/tactics"
)

// How long things show, in milliseconds.
const (
	stepMillis   = 170
	blowMillis   = 260
	hurtMillis   = 320
	deathMillis  = 400
	effectMillis = 320
	revealMillis = 850 // long enough to read the other player's card
	turnMillis   = 450
)

// narrate sends the commands for one event.
func (t *Table) narrate(event tactics.Event) {
	switch e := event.(type) {
	case tactics.Moved:
		t.walk(e)
	case tactics.Struck:
		t.strike(e)
	case tactics.Played:
		t.reveal(e)
	case tactics.Cast:
		if e.Spell.Times == 1 {
			t.effect(protocol.CastEffect, e.At, effectMillis)
		}
	case tactics.Triggered:
		if board := t.known.Board(); board.Owner(e.At) != tactics.Nobody && board.UnitAt(e.At).ID == e.Unit {
			t.animate(board.UnitAt(e.At), protocol.Channel, nil, effectMillis/2)
		}
	case tactics.Summoned:
		t.effect(protocol.SummonEffect, e.Unit.At, 0)
		t.drawUnit(e.Unit)
		t.label(e.Unit, effectMillis)
		t.log(e.Unit.Owner, "%s arrives on %v.", t.nameOf(e.Unit), e.Unit.At)
	case tactics.Died:
		t.die(e)
	case tactics.Added:
		t.add(e)
	case tactics.HandChanged:
		t.drawHand(e.Hand)
	case tactics.Drew:
		if e.HandFull && e.Seat != t.known.Seat() {
			t.log(e.Seat, "%s hand is full, so a card is lost.", t.whose(e.Seat))
		}
	case tactics.Burned:
		t.send(Notice("hand-full", t.whose(e.Seat)+" hand is full: "+e.Card.Name+" is lost."))
		t.log(e.Seat, "%s hand is full, so %s is lost.", t.whose(e.Seat), e.Card.Name)
	case tactics.ManaChanged:
		t.players[e.Seat.Index()].Mana = e.Mana
		t.setPlayer(e.Seat, "Mana")
	case tactics.TurnBegan:
		if t.IsOneTurn {
			return
		}
		t.log(e.Seat, "Round %d: %s turn.", e.Round, t.whoseInSentence(e.Seat))
		t.send(Notice("turn", t.whose(e.Seat)+" turn"))
		t.send(protocol.SetTurn{Head: head("setTurn", turnMillis), Seat: e.Seat, Round: e.Round})
	case tactics.TriggersDropped:
		text := fmt.Sprintf("That set off over %d triggers; the rest were dropped.", tactics.MaxTriggers)
		t.send(Notice("trigger-limit", text))
		t.log(tactics.Nobody, "%s", text)
	case tactics.Ended:
		t.announce(e)
	default:
		t.narrateChange(event)
	}
}

// narrateChange sends the commands for what happens to a unit that is on the board.
func (t *Table) narrateChange(event tactics.Event) {
	switch e := event.(type) {
	case tactics.Hurt:
		t.effect(protocol.DamageEffect, e.Unit.At, 0)
		t.change(e.Unit, "damage", fmt.Sprint(-e.Amount), fmt.Sprintf("takes %d damage", e.Amount))
		t.setHealth(e.Unit, 0)
		t.animate(e.Unit, protocol.Hit, nil, hurtMillis)
	case tactics.Healed:
		if e.Amount > 0 {
			t.effect(protocol.HealEffect, e.Unit.At, 0)
			t.change(e.Unit, "heal", fmt.Sprintf("%+d", e.Amount), fmt.Sprintf("heals %d", e.Amount))
			t.setHealth(e.Unit, effectMillis)
		}
	case tactics.Buffed:
		bonus := fmt.Sprintf("%+d/%+d", e.Attack, e.Health)
		t.effect(protocol.BuffEffect, e.Unit.At, 0)
		t.change(e.Unit, "buff", bonus, "gets "+bonus)
		t.setAttack(e.Unit)
		t.setHealth(e.Unit, effectMillis)
	case tactics.Stunned:
		t.change(e.Unit, "status", "Stunned", "is stunned")
		t.effect(protocol.StunEffect, e.Unit.At, effectMillis)
	case tactics.Recovered:
		t.update(e.Unit, "is no longer stunned")
	case tactics.ArtifactSpent:
		t.update(e.Unit, "loses "+e.Card.Name)
	case tactics.Granted:
		gained := strings.Join(e.Keywords.Titles(), ", ")
		t.change(e.Unit, "status", gained, "gains "+gained)
		t.effect(protocol.BuffEffect, e.Unit.At, effectMillis)
	case tactics.Teleported:
		t.effect(protocol.CastEffect, e.From, effectMillis)
		left := e.Unit
		left.At = e.From
		t.replace(left, e.Unit)
		t.log(e.Unit.Owner, "%s is teleported from %v to %v.", t.nameOf(e.Unit), e.From, e.Unit.At)
	case tactics.Transformed:
		t.replace(e.Was, e.Unit)
		t.log(e.Unit.Owner, "%s turns into %s.", t.nameOf(e.Was), t.cards.Card(e.Unit.Card).Name)
	case tactics.Dispelled:
		t.effect(protocol.StunEffect, e.Unit.At, 0)
		t.change(e.Unit, "status", "Dispelled", "is dispelled")
		t.setAttack(e.Unit)
		t.setHealth(e.Unit, effectMillis)
	case tactics.Expired:
		t.update(e.Unit, "loses what it had for the turn")
		t.setAttack(e.Unit)
	case tactics.Equipped:
		t.change(e.Unit, "status", "Artifact", "takes up "+t.cards.Card(e.Unit.Artifact).Name)
		t.effect(protocol.BuffEffect, e.Unit.At, effectMillis)
	}
}

func (t *Table) change(u tactics.Unit, kind, floating, happened string) {
	t.send(protocol.UpdateUnit{Head: head("updateUnit", 0), Unit: t.Unit(u)})
	t.send(protocol.FloatText{Head: head("floatText", 0), Tile: protocol.PositionOf(u.At), Text: floating, Kind: kind})
	t.log(u.Owner, "%s %s.", t.nameOf(u), happened)
}

// update is a change that needs no word on the board.
func (t *Table) update(u tactics.Unit, happened string) {
	t.send(protocol.UpdateUnit{Head: head("updateUnit", 0), Unit: t.Unit(u)})
	t.log(u.Owner, "%s %s.", t.nameOf(u), happened)
}

// replace takes one unit off the board and puts another on, in commands that every client knows.
func (t *Table) replace(old, fresh tactics.Unit) {
	t.send(protocol.DeleteUnit{Head: head("deleteUnit", 0), Unit: t.Unit(old)})
	t.effect(protocol.SummonEffect, fresh.At, 0)
	t.drawUnit(fresh)
	t.label(fresh, effectMillis)
}

func (t *Table) add(e tactics.Added) {
	if e.HandFull {
		t.log(e.Seat, "%s hand is full, so %s is lost.", t.whose(e.Seat), e.Card.Name)
		return
	}
	t.effect(protocol.BuffEffect, t.known.Board().Avatar(e.Seat), effectMillis/2)
	t.log(e.Seat, "%s hand gains %s.", t.whose(e.Seat), e.Card.Name)
}

func (t *Table) setAttack(u tactics.Unit) {
	t.send(protocol.SetUnitAttack{Head: head("setUnitAttack", 0), Unit: t.Unit(u), Attack: u.Attack})
}

// setHealth also keeps an avatar's player in step.
func (t *Table) setHealth(u tactics.Unit, millis int) {
	if t.isAvatar(u) {
		t.players[u.Owner.Index()].Health = u.Health
		t.setPlayer(u.Owner, "Health")
	}
	t.send(protocol.SetUnitHealth{Head: head("setUnitHealth", millis), Unit: t.Unit(u), Health: u.Health})
}

func (t *Table) walk(e tactics.Moved) {
	from := e.Unit.At
	t.log(e.Unit.Owner, "%s moves from %v to %v.", t.nameOf(e.Unit), from, e.To)
	t.send(protocol.MoveUnit{
		Head: head("moveUnitToTile", stepMillis*min(from.Steps(e.To)+1, 4)),
		Unit: t.Unit(e.Unit), UnitID: e.Unit.ID, Tile: t.Tile(e.To),
		YFirst: e.Via.Column() == from.Column() && e.To.Column() != from.Column(),
	})
}

func (t *Table) strike(e tactics.Struck) {
	from := e.Attacker.At
	to := e.Defender.At
	if e.Counter {
		t.log(e.Attacker.Owner, "%s counters.", t.nameOf(e.Attacker))
	} else {
		t.log(e.Attacker.Owner, "%s attacks %s on %v.", t.nameOf(e.Attacker), t.cards.Card(e.Defender.Card).Name, to)
	}
	t.animate(e.Attacker, protocol.Attack, new(protocol.PositionOf(to)), blowMillis)
	if !from.Neighbours().Has(to) {
		t.send(protocol.DrawProjectile{
			Head: head("drawProjectile", blowMillis), Effect: t.art.Effect(protocol.ProjectileEffect), Tile: t.Tile(from), Target: t.Tile(to),
		})
	}
}

func (t *Table) reveal(e tactics.Played) {
	millis := revealMillis
	verb := "plays"
	card := t.Card(e.Card)
	if e.Seat == t.known.Seat() {
		millis = 0
		card.ID = t.hand.remove(e.Card)
	} else {
		card.ID = t.hand.newID(e.Card)
	}
	if e.Seat == t.reader {
		verb = "play"
	}
	t.log(e.Seat, "%s %s %s.", t.who(e.Seat), verb, e.Card.Name)
	t.send(protocol.ShowCard{Head: head("showCard", millis), Seat: e.Seat, Card: card})
}

func (t *Table) die(e tactics.Died) {
	if e.Destroyed {
		t.setHealth(e.Unit, 0)
		t.effect(protocol.DestroyEffect, e.Unit.At, effectMillis)
	}
	t.log(e.Unit.Owner, "%s dies.", t.nameOf(e.Unit))
	t.animate(e.Unit, protocol.Death, nil, deathMillis)
	if !t.isAvatar(e.Unit) {
		t.send(protocol.DeleteUnit{Head: head("deleteUnit", 0), Unit: t.Unit(e.Unit)})
	}
}

func (t *Table) announce(e tactics.Ended) {
	title, notice := t.titleOf(e)
	loser, text := t.causeOf(e)
	const anHour = 3600
	t.log(loser, "%s", text)
	t.send(protocol.Notify{Head: head("addPlayer1Notification", 0), Text: notice, Seconds: anHour, Code: "result"})
	t.send(protocol.ShowResult{Head: head("showResult", 0), Winner: e.Winner, Title: title, Text: text})
}

func (t *Table) animate(u tactics.Unit, motion protocol.Motion, towards *protocol.Position, millis int) {
	unit := t.Unit(u)
	unit.Animation = motion
	run := unit.Animations.Of(motion)
	t.send(protocol.PlayUnitAnimation{
		Head: head("playUnitAnimation", millis), Unit: unit,
		StartFrame: run.Frames[0], EndFrame: run.Frames[1], Loop: run.Loop, Towards: towards,
	})
}

func (t *Table) effect(name protocol.Effect, at tactics.Tile, millis int) {
	t.send(protocol.PlayEffect{Head: head("playEffectAnimation", millis), Effect: t.art.Effect(name), Tile: t.Tile(at)})
}

func (t *Table) log(seat tactics.Seat, format string, args ...any) {
	t.send(protocol.LogLine{Head: head("logLine", 0), Seat: seat, Text: fmt.Sprintf(format, args...)})
}

func (t *Table) isAvatar(u tactics.Unit) bool { return t.cards.Card(u.Card).Kind == tactics.AvatarCard }
