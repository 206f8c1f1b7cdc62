package environment

import "gamehall/tactics"

// An action's number is source*45 + tile. The sources are the 45 tiles, the six slots of the hand,
// and the card that waits to be placed. A move needs an empty tile and an attack a full
// one, so the two share their numbers, which halves the size of a mask and of a policy's output.
const (
	firstSlotSource = tactics.TileCount
	placeSource     = firstSlotSource + tactics.HandSize
	endNumber       = (placeSource + 1) * tactics.TileCount
	actionCount     = endNumber + 1
)

func numberOf(a tactics.Action) int {
	switch a.Verb {
	case tactics.Move, tactics.Attack:
		return int(a.From)*tactics.TileCount + int(a.To)
	case tactics.Play:
		return (firstSlotSource+int(a.Slot)-1)*tactics.TileCount + int(a.To)
	case tactics.Place:
		return placeSource*tactics.TileCount + int(a.To)
	default:
		return endNumber
	}
}

func (g *game) actionOf(number int) tactics.Action {
	source := number / tactics.TileCount
	to := tactics.Tile(number % tactics.TileCount)
	switch {
	case number == endNumber:
		return tactics.Action{Verb: tactics.End}
	case source == placeSource:
		return tactics.Action{Verb: tactics.Place, To: to}
	case source >= firstSlotSource:
		return tactics.Action{Verb: tactics.Play, Slot: uint8(source - firstSlotSource + 1), To: to}
	case g.play.State.Owner(to) == tactics.Nobody:
		return tactics.Action{Verb: tactics.Move, From: tactics.Tile(source), To: to}
	default:
		return tactics.Action{Verb: tactics.Attack, From: tactics.Tile(source), To: to}
	}
}

func (g *game) AppendLegal(numbers []int) []int {
	g.legal = g.play.State.Legal(g.legal[:0])
	for _, action := range g.legal {
		numbers = append(numbers, numberOf(action))
	}
	return numbers
}

func (g *game) AppendName(text []byte, number int) []byte {
	text, _ = g.actionOf(number).AppendText(text) // it never fails
	return text
}
