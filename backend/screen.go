package backend

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gamehall/backend/protocol"
	"gamehall/tactics"
)

// A Screen is what the player sees, after all the commands so far.
type Screen struct {
	// Player1 and Player2 are the two panels.
	Player1, Player2 Player
	// Notifications are the latest hundred, oldest first.
	Notifications []string

	tiles map[protocol.Position]Mode
	units map[UnitID]Unit
	hand  map[int]protocol.DrawCard
}

const keptNotifications = 100

// Tile returns how a tile is lit, and whether it has been drawn at all.
func (s *Screen) Tile(tilex, tiley int) (mode Mode, drawn bool) {
	if onBoard(tilex, tiley) {
		mode, drawn = s.tiles[protocol.PositionOf(tactics.TileAt(tilex-1, tiley-1))]
	}
	return mode, drawn
}

// Units returns the units in order of id. Their Attack and Health are what their labels show.
func (s *Screen) Units() []Unit {
	return slices.SortedFunc(maps.Values(s.units), func(a, b Unit) int { return cmp.Compare(a.ID, b.ID) })
}

// UnitAt returns the unit on a tile, if there is one.
func (s *Screen) UnitAt(tilex, tiley int) (unit Unit, found bool) {
	for _, unit := range s.Units() {
		if unit.Position.TileX == tilex && unit.Position.TileY == tiley {
			return unit, true
		}
	}
	return Unit{}, false
}

// Card returns the card at a position in the hand and how it is drawn, if there is one.
func (s *Screen) Card(position int) (card Card, mode Mode, found bool) {
	drawn, found := s.hand[position]
	return drawn.Card, Mode(drawn.Mode), found
}

// String draws the board. A unit is its attack and health, and a tile is "." if it
// is plain, "o" if it is white and "x" if it is red.
func (s *Screen) String() string {
	var rows []string
	for y := 1; y <= Rows; y++ {
		var row strings.Builder
		for x := 1; x <= Columns; x++ {
			cell := ""
			if mode, drawn := s.Tile(x, y); drawn {
				cell = [...]string{Plain: ".", White: "o", Red: "x"}[mode]
			}
			if unit, found := s.UnitAt(x, y); found {
				cell = fmt.Sprintf("%d/%d%s", unit.Attack, unit.Health, strings.Trim(cell, "."))
			}
			fmt.Fprintf(&row, "%-7s", cell)
		}
		rows = append(rows, strings.TrimRight(row.String(), " "))
	}
	return strings.Join(rows, "\n")
}

// show changes the screen as a command says, or else says what is wrong with the command.
func (s *Screen) show(command protocol.Command) error {
	if s.tiles == nil {
		s.tiles = map[protocol.Position]Mode{}
		s.units = map[UnitID]Unit{}
		s.hand = map[int]protocol.DrawCard{}
	}
	if err := s.check(command); err != nil {
		return err
	}
	switch c := command.(type) {
	case protocol.DrawTile:
		s.tiles[c.Tile.Position] = c.Mode
	case protocol.DrawUnit:
		c.Unit.Attack = 0
		c.Unit.Health = 0
		s.units[c.Unit.ID] = c.Unit
	case protocol.SetUnitAttack:
		unit := s.units[c.Unit.ID]
		unit.Attack = c.Attack
		s.units[unit.ID] = unit
	case protocol.SetUnitHealth:
		unit := s.units[c.Unit.ID]
		unit.Health = c.Health
		s.units[unit.ID] = unit
	case protocol.MoveUnit:
		s.units[c.UnitID] = standingOn(s.units[c.UnitID], c.Tile.Position)
	case protocol.DeleteUnit:
		delete(s.units, c.Unit.ID)
	case protocol.SetPlayer:
		s.showPlayer(c)
	case protocol.DrawCard:
		s.hand[c.Position] = c
	case protocol.DeleteCard:
		delete(s.hand, c.Position)
	case protocol.Notify:
		s.Notifications = append(s.Notifications, c.Text)
		s.Notifications = s.Notifications[max(len(s.Notifications)-keptNotifications, 0):]
	}
	return nil
}

func (s *Screen) showPlayer(c protocol.SetPlayer) {
	panel := &s.Player1
	if c.Seat == Player2 {
		panel = &s.Player2
	}
	if setsMana(c) {
		panel.Mana = c.Player.Mana
	} else {
		panel.Health = c.Player.Health
	}
}

func setsMana(c protocol.SetPlayer) bool { return strings.HasSuffix(c.Type, "Mana") }

// check returns the first thing that is wrong with a command.
func (s *Screen) check(command protocol.Command) error {
	switch c := command.(type) {
	case protocol.DrawTile:
		return cmp.Or(checkTile(c.Tile), inRange("the mode", int(c.Mode), 0, int(Red)))
	case protocol.DrawUnit:
		if old, found := s.units[c.Unit.ID]; found {
			return fmt.Errorf("the id %d is taken by %s, which is on the board already", old.ID, old.Name)
		}
		return cmp.Or(checkLoaded("unit", c.Unit.Animations.AllFrames), checkTile(c.Tile))
	case protocol.SetUnitAttack:
		return cmp.Or(s.checkDrawn(c.Unit), inRange("the attack", c.Attack, 0, tactics.MaxStat))
	case protocol.SetUnitHealth:
		return cmp.Or(s.checkDrawn(c.Unit), inRange("the health", c.Health, 0, tactics.MaxStat))
	case protocol.MoveUnit:
		return cmp.Or(s.checkDrawn(c.Unit), checkTile(c.Tile))
	case protocol.PlayUnitAnimation:
		if !slices.Contains([]Motion{Idle, Move, Attack, Hit, Channel, Death}, c.Unit.Animation) {
			return fmt.Errorf("there is no motion %q", c.Unit.Animation)
		}
		return s.checkDrawn(c.Unit)
	case protocol.DeleteUnit:
		return s.checkDrawn(c.Unit)
	case protocol.SetPlayer:
		if setsMana(c) {
			return inRange("the mana", c.Player.Mana, 0, tactics.MaxMana)
		}
		return inRange("the health", c.Player.Health, 0, tactics.MaxStat)
	case protocol.DrawCard:
		return cmp.Or(inRange("the position", c.Position, 1, HandSize), checkLoaded("card", c.Card.Mini.Frames), inRange("the mode", c.Mode, 0, int(White)))
	case protocol.DeleteCard:
		if _, found := s.hand[c.Position]; !found {
			return fmt.Errorf("there is no card at position %d", c.Position)
		}
	case protocol.PlayEffect:
		return cmp.Or(checkLoaded("effect", c.Effect.Textures), checkTile(c.Tile))
	case protocol.DrawProjectile:
		return cmp.Or(checkLoaded("effect", c.Effect.Textures), checkTile(c.Tile), checkTile(c.Target))
	}
	return nil
}

func (s *Screen) checkDrawn(unit Unit) error {
	if _, found := s.units[unit.ID]; !found {
		return fmt.Errorf("unit %d (%s) is not on the board: it was never drawn, or has been deleted", unit.ID, unit.Name)
	}
	return checkLoaded("unit", unit.Animations.AllFrames)
}

func checkTile(tile Tile) error {
	if !onBoard(tile.TileX, tile.TileY) {
		return offBoard(tile.TileX, tile.TileY)
	}
	if tile.Position != protocol.PositionOf(tile.Tile()) {
		return errors.New("the tile's pixels do not fit its column and row; get it from LoadTile")
	}
	return checkLoaded("tile", tile.Textures)
}

func checkLoaded(what string, images []string) error {
	if len(images) == 0 {
		return fmt.Errorf("the %s has no drawing; get it from one of the browser's Load methods", what)
	}
	return nil
}

func inRange(what string, value, least, most int) error {
	if value < least || value > most {
		return fmt.Errorf("%s is %d, and must be from %d to %d", what, value, least, most)
	}
	return nil
}

func onBoard(tilex, tiley int) bool {
	return 1 <= tilex && tilex <= Columns && 1 <= tiley && tiley <= Rows
}

func offBoard(tilex, tiley int) error {
	return fmt.Errorf("there is no tile (%d, %d); columns are 1 to %d, and rows 1 to %d", tilex, tiley, Columns, Rows)
}
