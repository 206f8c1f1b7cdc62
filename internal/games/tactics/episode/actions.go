package episode

import (
	"gamehall/internal/bots"
	"gamehall/tactics"
)

// An action's number is source*45 + tile. The sources are the 45 tiles, the six slots of the hand,
// and the card that waits to be placed. A move needs an empty tile and an attack a full
// one, so the two share their numbers, which halves the size of a mask and of a policy's output.
const (
	firstSlotSource = tactics.TileCount
	placeSource     = firstSlotSource + tactics.HandSize
	endNumber       = (placeSource + 1) * tactics.TileCount
	actionCount     = endNumber + 1
	// A learner cannot concede, so that comes after its actions.
	concedeNumber = actionCount
)

func numberOf(a tactics.Action) bots.Action {
	switch a.Verb {
	case tactics.Move, tactics.Attack:
		return bots.Action(a.From)*tactics.TileCount + bots.Action(a.To)
	case tactics.Play:
		return (firstSlotSource+bots.Action(a.Slot)-1)*tactics.TileCount + bots.Action(a.To)
	case tactics.Place:
		return placeSource*tactics.TileCount + bots.Action(a.To)
	case tactics.Concede:
		return concedeNumber
	default:
		return endNumber
	}
}

func (e *Episode) actionOf(number bots.Action) tactics.Action {
	source := number / tactics.TileCount
	to := tactics.Tile(number % tactics.TileCount)
	switch {
	case number == endNumber:
		return tactics.Action{Verb: tactics.End}
	case number == concedeNumber:
		return tactics.Action{Verb: tactics.Concede}
	case source == placeSource:
		return tactics.Action{Verb: tactics.Place, To: to}
	case source >= firstSlotSource:
		return tactics.Action{Verb: tactics.Play, Slot: uint8(source - firstSlotSource + 1), To: to}
	case e.game.State.Owner(to) == tactics.Nobody:
		return tactics.Action{Verb: tactics.Move, From: tactics.Tile(source), To: to}
	default:
		return tactics.Action{Verb: tactics.Attack, From: tactics.Tile(source), To: to}
	}
}

// AppendLegal implements [gym.Episode].
func (e *Episode) AppendLegal(numbers []bots.Action) []bots.Action {
	if e.game.State.Over() {
		return numbers
	}
	for _, fan := range e.game.State.AppendFans(make([]tactics.Fan, 0, tactics.UsualFans)) {
		atFirstTile := numberOf(fan.Action)
		for to := range fan.Tiles.All() {
			numbers = append(numbers, atFirstTile+bots.Action(to))
		}
	}
	return append(numbers, endNumber)
}

// AppendName implements [gym.Episode].
func (e *Episode) AppendName(text []byte, number bots.Action) []byte {
	text, _ = e.actionOf(number).AppendText(text) // it never fails
	return text
}
