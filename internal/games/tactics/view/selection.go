package view

import (
	"gamehall/backend/protocol"
	"gamehall/chance"
	"gamehall/tactics"
)

func (t *Table) selectUnit(at tactics.Tile) { t.setSelection(&at, 0) }

func (t *Table) selectCard(slot int) { t.setSelection(nil, slot) }

func (t *Table) clearSelection() { t.setSelection(nil, 0) }

// setSelection draws again whatever stops or starts being selected.
func (t *Table) setSelection(unit *tactics.Tile, slot int) {
	hadUnit := t.selected != nil
	oldSlot := t.slot
	t.selected = unit
	t.slot = slot
	for _, changed := range []int{oldSlot, slot} {
		if changed > 0 && oldSlot != slot {
			t.drawCard(changed)
		}
	}
	if !hadUnit && unit == nil {
		return
	}
	selection := protocol.SetSelection{Head: head("setSelection", 0), Forecasts: []protocol.Forecast{}}
	if unit != nil {
		selection.Tile = new(protocol.PositionOf(*unit))
		selection.Forecasts = t.forecasts(*unit)
	}
	t.send(selection)
}

// costlyForecast is the work of an attack that sets off hundreds of triggers. After one
// such forecast, a connection gets no more, or each click could take half a second.
const costlyForecast = 5000

// forecasts play each attack on an imagined game, so they give no secret away.
func (t *Table) forecasts(from tactics.Tile) []protocol.Forecast {
	board := t.known.Board()
	me := t.known.Seat()
	dice := chance.Number(0).Dice()
	imagined := t.known.Sample(&dice)
	forecasts := []protocol.Forecast{}
	for enemy := range board.Side(me.Opponent()).All() {
		actions, err := t.sendUnit(from, enemy)
		if err != nil || t.noForecasts {
			continue
		}
		after := imagined
		for _, action := range actions {
			_ = after.Apply(me, action) // sendUnit has checked them
		}
		t.noForecasts = after.Work()-imagined.Work() > costlyForecast
		stand := actions[len(actions)-1].From
		forecasts = append(forecasts, protocol.Forecast{
			Tile:           protocol.PositionOf(enemy),
			From:           protocol.PositionOf(stand),
			AttackerHealth: healthOf(&after, board.UnitAt(from).ID, stand),
			DefenderHealth: healthOf(&after, board.UnitAt(enemy).ID, enemy),
		})
	}
	return forecasts
}

// healthOf returns the health of the unit that should be on a tile, or 0 if it has died.
func healthOf(s *tactics.State, id tactics.UnitID, at tactics.Tile) int {
	if s.Owner(at) == tactics.Nobody || s.UnitAt(at).ID != id {
		return 0
	}
	return s.UnitAt(at).Health
}

// highlights returns how the tiles should be lit for the present selection.
func (t *Table) highlights() (modes [tactics.TileCount]protocol.TileMode) {
	board := t.known.Board()
	enemy := t.known.Seat().Opponent()
	spell, _ := t.known.Placing()
	var tiles tactics.Tiles
	switch {
	case !t.known.OnTurn():
	case spell != nil:
		tiles = t.known.Places()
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
		if board.Owner(at) == enemy {
			modes[at] = protocol.Red
		} else {
			modes[at] = protocol.White
		}
	}
	return modes
}
