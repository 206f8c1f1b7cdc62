package view

import (
	"errors"

	"gamehall/backend/protocol"
	"gamehall/tactics"
)

// A Reply is what comes of a click. It has either actions to take, in order, or
// commands that show a new selection or say why nothing happened.
type Reply struct {
	Actions  []tactics.Action
	Commands []protocol.Command
}

// The refusals that are not the rules' own.
var (
	// Watching refuses a spectator's input.
	Watching        = &tactics.Refusal{Code: "watching", Message: "You are only watching this match."}
	nothingSelected = &tactics.Refusal{Code: "no-selection", Message: "Choose one of your units or cards first."}
)

// ClickTile selects a unit, or uses the selected unit or card on a tile.
func (t *Table) ClickTile(at tactics.Tile) Reply {
	if err := t.checkTurn(); err != nil {
		return t.refuse(err)
	}
	if spell, _ := t.known.Placing(); spell != nil {
		return t.reply(t.try(tactics.Action{Verb: tactics.Place, To: at}))
	}
	return t.reply(t.useTile(at))
}

// ClickCard selects the card in a slot of the hand, or lets it go.
func (t *Table) ClickCard(slot int) Reply {
	if err := t.checkFree(); err != nil {
		return t.refuse(err)
	}
	if slot == t.slot {
		t.clearSelection()
		return t.reply(nil, nil)
	}
	if err := t.checkPlayable(slot); err != nil {
		t.clearSelection()
		return t.refuse(err)
	}
	t.selectCard(slot)
	return t.reply(nil, nil)
}

// ClickEndTurn ends the turn.
func (t *Table) ClickEndTurn() Reply {
	if err := t.checkTurn(); err != nil {
		return t.refuse(err)
	}
	return t.reply(t.try(tactics.Action{Verb: tactics.End}))
}

// ClickOther lets go of the selection.
func (t *Table) ClickOther() Reply {
	if err := t.checkFree(); err != nil {
		return t.refuse(err)
	}
	if t.selected == nil && t.slot == 0 {
		return t.refuse(nothingSelected)
	}
	t.clearSelection()
	return t.reply(nil, nil)
}

// LetGo drops any selection, for when an action that the rules allow has been refused all the same.
func (t *Table) LetGo() []protocol.Command {
	t.clearSelection()
	return t.reply(nil, nil).Commands
}

func (t *Table) reply(actions []tactics.Action, err error) Reply {
	if len(actions) > 0 {
		return Reply{Actions: actions}
	}
	t.light(t.highlights())
	if refusal, ok := errors.AsType[*tactics.Refusal](err); ok {
		t.send(Notice(string(refusal.Code), refusal.Message))
	}
	return Reply{Commands: t.flush()}
}

func (t *Table) refuse(err error) Reply { return t.reply(nil, err) }

// checkTurn refuses a seat that may do nothing now.
func (t *Table) checkTurn() error {
	if t.known.Seat() == tactics.Nobody {
		return Watching
	}
	// Ending the turn is allowed whenever anything is.
	return t.known.Check(tactics.Action{Verb: tactics.End})
}

// checkFree is checkTurn, and also refuses a seat that must finish placing a spell.
func (t *Table) checkFree() error {
	if err := t.checkTurn(); err != nil {
		return err
	}
	if spell, _ := t.known.Placing(); spell != nil {
		// The rules refuse any card now, and their refusal says why.
		return t.known.Check(tactics.Action{Verb: tactics.Play, Slot: 1})
	}
	return nil
}

// checkPlayable refuses a card that cannot be played anywhere.
func (t *Table) checkPlayable(slot int) error {
	play := tactics.Action{Verb: tactics.Play, Slot: uint8(slot)}
	if hand := t.known.Hand(); slot <= len(hand) {
		for target := range t.known.Board().Targets(hand[slot-1]).All() {
			play.To = target // any one will do
		}
	}
	return t.known.Check(play)
}

func (t *Table) try(a tactics.Action) ([]tactics.Action, error) {
	if err := t.known.Check(a); err != nil {
		return nil, err
	}
	return []tactics.Action{a}, nil
}

// useTile uses the selection on a tile. If that is not allowed, a friend there is selected instead.
func (t *Table) useTile(at tactics.Tile) (actions []tactics.Action, err error) {
	isFriend := t.known.Board().Owner(at) == t.known.Seat()
	switch {
	case t.slot > 0:
		actions, err = t.try(tactics.Action{Verb: tactics.Play, Slot: uint8(t.slot), To: at})
	case t.selected == nil:
		err = nothingSelected
	case *t.selected == at:
		t.clearSelection()
		return nil, nil
	case !isFriend:
		actions, err = t.sendUnit(*t.selected, at)
	}
	if len(actions) > 0 {
		return actions, nil
	}
	if isFriend {
		return nil, t.pickUpUnit(at)
	}
	t.clearSelection()
	return nil, err
}

// sendUnit returns the actions that send a unit to a tile, or against an enemy there.
func (t *Table) sendUnit(from, to tactics.Tile) ([]tactics.Action, error) {
	board := t.known.Board()
	if board.Owner(to) == tactics.Nobody {
		return t.try(tactics.Action{Verb: tactics.Move, From: from, To: to})
	}
	if at, ok := board.Approach(from, to); ok && at != from {
		return []tactics.Action{{Verb: tactics.Move, From: from, To: at}, {Verb: tactics.Attack, From: at, To: to}}, nil
	}
	return t.try(tactics.Action{Verb: tactics.Attack, From: from, To: to})
}

// pickUpUnit selects a unit, or says why it has nothing to do.
func (t *Table) pickUpUnit(at tactics.Tile) error {
	board := t.known.Board()
	if board.Moves(at)|board.Attacks(at) != 0 {
		t.selectUnit(at)
		return nil
	}
	t.clearSelection()
	// Asking to move it to its own tile gets the rules' reason. If that is only that
	// the tile is taken, nothing forbids it to move, and it must be shut in.
	err := t.known.Check(tactics.Action{Verb: tactics.Move, From: at, To: at})
	if refusal, ok := errors.AsType[*tactics.Refusal](err); ok && refusal.Code == tactics.Occupied {
		return &tactics.Refusal{Code: tactics.OutOfReach, Message: "That unit has nowhere to go and nothing to attack."}
	}
	return err
}
