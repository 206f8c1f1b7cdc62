package view

import (
	"errors"

	"gamehall/chance"
	"gamehall/internal/games/tactics/protocol"
	"gamehall/tactics"
)

// Click answers a click with either actions to take, in order, or commands: a
// new selection, or the reason that nothing happened.
func (t *Table) Click(click protocol.Click) ([]tactics.Action, []protocol.Command) {
	actions, err := t.click(click)
	if len(actions) > 0 {
		return actions, nil
	}
	t.light(t.highlights())
	if refusal, ok := errors.AsType[*tactics.Refusal](err); ok {
		t.send(Notice(string(refusal.Code), refusal.Message))
	}
	return nil, t.flush()
}

// Watching is the refusal of a spectator's input.
var Watching = &tactics.Refusal{Code: "watching", Message: "You are only watching this match."}

func (t *Table) click(click protocol.Click) ([]tactics.Action, error) {
	end := tactics.Action{Verb: tactics.End}
	spell, _ := t.known.Placing()
	switch {
	case t.known.Seat() == tactics.Nobody:
		return nil, Watching
	case !t.known.OnTurn() || click.On == protocol.OnEndTurn:
		return t.try(end)
	case spell != nil && click.On == protocol.OnTile:
		return t.try(tactics.Action{Verb: tactics.Place, To: click.Tile})
	case spell != nil:
		return t.try(tactics.Action{Verb: tactics.Play, Slot: 1}) // for its refusal
	case click.On == protocol.OnCard:
		return nil, t.clickCard(click.Slot)
	case click.On == protocol.OnTile:
		return t.clickTile(click.Tile)
	case t.selected == nil && t.slot == 0:
		return nil, nothingSelected
	default:
		t.choose(nil, 0)
		return nil, nil
	}
}

var nothingSelected = &tactics.Refusal{Code: "no-selection", Message: "Choose one of your units or cards first."}

func (t *Table) try(a tactics.Action) ([]tactics.Action, error) {
	if err := t.known.Check(a); err != nil {
		return nil, err
	}
	return []tactics.Action{a}, nil
}

func (t *Table) clickCard(slot int) error {
	if slot == t.slot {
		t.choose(nil, 0)
		return nil
	}
	play := tactics.Action{Verb: tactics.Play, Slot: uint8(slot)}
	if hand := t.known.Hand(); slot <= len(hand) {
		for play.To = range t.known.Board().Targets(hand[slot-1]).All() {
			break
		}
	}
	err := t.known.Check(play)
	if err != nil {
		slot = 0
	}
	t.choose(nil, slot)
	return err
}

func (t *Table) clickTile(at tactics.Tile) ([]tactics.Action, error) {
	board := t.known.Board()
	mine := board.Owner(at) == t.known.Seat()
	var err error
	switch {
	case t.slot > 0:
		play := tactics.Action{Verb: tactics.Play, Slot: uint8(t.slot), To: at}
		if err = t.known.Check(play); err == nil {
			return []tactics.Action{play}, nil
		}
	case t.selected == nil:
		err = nothingSelected
	case *t.selected == at:
		t.choose(nil, 0)
		return nil, nil
	case !mine:
		var actions []tactics.Action
		if actions, err = t.order(*t.selected, at); err == nil {
			return actions, nil
		}
	}
	if mine {
		return nil, t.clickFriend(at)
	}
	t.choose(nil, 0)
	return nil, err
}

// order returns the actions that send a unit to a tile, or against an enemy there.
func (t *Table) order(from, to tactics.Tile) ([]tactics.Action, error) {
	board := t.known.Board()
	if board.Owner(to) == tactics.Nobody {
		return t.try(tactics.Action{Verb: tactics.Move, From: from, To: to})
	}
	if at, ok := board.Approach(from, to); ok && at != from {
		return []tactics.Action{{Verb: tactics.Move, From: from, To: at}, {Verb: tactics.Attack, From: at, To: to}}, nil
	}
	return t.try(tactics.Action{Verb: tactics.Attack, From: from, To: to})
}

// clickFriend selects a unit, or says why it has nothing to do.
func (t *Table) clickFriend(at tactics.Tile) error {
	if board := t.known.Board(); board.Moves(at)|board.Attacks(at) != 0 {
		t.choose(&at, 0)
		return nil
	}
	t.choose(nil, 0)
	err := t.known.Check(tactics.Action{Verb: tactics.Move, From: at, To: at})
	if refusal, ok := errors.AsType[*tactics.Refusal](err); ok && refusal.Code == tactics.Occupied {
		return &tactics.Refusal{Code: tactics.OutOfReach, Message: "That unit has nowhere to go and nothing to attack."}
	}
	return err
}

// choose changes the selection.
func (t *Table) choose(unit *tactics.Tile, slot int) {
	hadUnit, oldSlot := t.selected != nil, t.slot
	t.selected, t.slot = unit, slot
	for _, changed := range []int{oldSlot, slot} {
		if changed > 0 && oldSlot != slot {
			t.drawCard(changed, t.known.Hand()[changed-1])
		}
	}
	if hadUnit || unit != nil {
		selection := protocol.SetSelection{Head: head("setSelection", 0), Forecasts: []protocol.Forecast{}}
		if unit != nil {
			selection.Tile, selection.Forecasts = new(protocol.PositionOf(*unit)), t.forecasts(*unit)
		}
		t.send(selection)
	}
}

// forecasts play each attack on an imagined game, so they give no secret away.
func (t *Table) forecasts(from tactics.Tile) []protocol.Forecast {
	board, me, dice := t.known.Board(), t.known.Seat(), chance.Number(0).Dice()
	imagined, forecasts := t.known.Sample(&dice), []protocol.Forecast{}
	for enemy := range board.Side(me.Opponent()).All() {
		actions, err := t.order(from, enemy)
		if err != nil {
			continue
		}
		s, stand := imagined, actions[len(actions)-1].From
		for _, a := range actions {
			_ = s.Apply(me, a) // order has checked them
		}
		healthOf := func(was, now tactics.Tile) int {
			if s.Owner(now) == tactics.Nobody || s.UnitAt(now).ID != board.UnitAt(was).ID {
				return 0
			}
			return s.UnitAt(now).Health
		}
		forecasts = append(forecasts, protocol.Forecast{
			Tile: protocol.PositionOf(enemy), From: protocol.PositionOf(stand),
			AttackerHealth: healthOf(from, stand), DefenderHealth: healthOf(enemy, enemy),
		})
	}
	return forecasts
}

// highlights returns how the tiles should be lit for the present selection.
func (t *Table) highlights() (modes [tactics.TileCount]protocol.TileMode) {
	board, enemy := t.known.Board(), t.known.Seat().Opponent()
	var tiles tactics.Tiles
	switch spell, _ := t.known.Placing(); {
	case !t.known.OnTurn():
	case spell != nil:
		tiles = board.Targets(spell)
	case t.slot > 0:
		tiles = board.Targets(t.known.Hand()[t.slot-1])
	case t.selected != nil:
		tiles = board.Moves(*t.selected)
		for at := range board.Side(enemy).All() {
			if _, ok := board.Approach(*t.selected, at); ok {
				modes[at] = protocol.Red
			}
		}
	}
	for at := range tiles.All() {
		if modes[at] = protocol.White; board.Owner(at) == enemy {
			modes[at] = protocol.Red
		}
	}
	return modes
}
