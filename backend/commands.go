package backend

import "gamehall/backend/protocol"

// How long an animation or an effect is given before the next command, in milliseconds.
const animationMillis = 320

func head(kind string) protocol.Head { return protocol.Head{Type: kind} }

// DrawTile draws a tile. Draw it again to change its mode.
func (b *Browser) DrawTile(tile Tile, mode Mode) {
	b.issue(protocol.DrawTile{Head: head("drawTile"), Tile: tile, Mode: mode})
}

// DrawUnit puts a unit on a tile. As in the brief, its labels show 0 until
// [Browser.SetUnitAttack] and [Browser.SetUnitHealth] set them. The tile may have a unit already,
// as when a spell draws a new one before it deletes the old. Keeping them apart is a rule, and so is yours.
func (b *Browser) DrawUnit(unit Unit, tile Tile) {
	b.issue(protocol.DrawUnit{Head: head("drawUnit"), Unit: standingOn(unit, tile.Position), Tile: tile})
}

// SetUnitAttack makes a unit's label show its Attack, from 0 to 20.
func (b *Browser) SetUnitAttack(unit Unit) {
	b.issue(protocol.SetUnitAttack{Head: head("setUnitAttack"), Unit: b.placed(unit), Attack: unit.Attack})
}

// SetUnitHealth makes a unit's label show its Health, from 0 to 20.
func (b *Browser) SetUnitHealth(unit Unit) {
	b.issue(protocol.SetUnitHealth{Head: head("setUnitHealth"), Unit: b.placed(unit), Health: unit.Health})
}

// MoveUnitToTile walks a unit along its row and then its column, and returns when it has arrived.
// The actor is sent [UnitMoving] and [UnitStopped] afterwards.
func (b *Browser) MoveUnitToTile(unit Unit, tile Tile) { b.move(unit, tile, false) }

// MoveUnitToTileYFirst is [Browser.MoveUnitToTile] along the column first, to pass an enemy.
func (b *Browser) MoveUnitToTileYFirst(unit Unit, tile Tile) { b.move(unit, tile, true) }

func (b *Browser) move(unit Unit, tile Tile, yFirst bool) {
	unit = b.placed(unit)
	// A walk with no corner has no column to take first.
	yFirst = yFirst && tile.TileX != unit.Position.TileX && tile.TileY != unit.Position.TileY
	b.issue(protocol.MoveUnit{Head: head("moveUnitToTile"), Unit: unit, UnitID: unit.ID, Tile: tile, YFirst: yFirst})
}

// PlayUnitAnimation plays the frames of one motion. After any but [Death], the unit is idle again.
func (b *Browser) PlayUnitAnimation(unit Unit, motion Motion) {
	unit = b.placed(unit)
	unit.Animation = motion
	run := unit.Animations.Of(motion)
	b.issue(protocol.PlayUnitAnimation{
		Head: protocol.Head{Type: "playUnitAnimation", Millis: animationMillis},
		Unit: unit, StartFrame: run.Frames[0], EndFrame: run.Frames[1], Loop: run.Loop,
	})
}

// DeleteUnit takes a unit off the board.
func (b *Browser) DeleteUnit(unit Unit) {
	b.issue(protocol.DeleteUnit{Head: head("deleteUnit"), Unit: b.placed(unit)})
}

// SetPlayer1Health shows a player's Health, from 0 to 20, on the left panel.
func (b *Browser) SetPlayer1Health(player Player) { b.setPlayer("setPlayer1Health", Player1, player) }

// SetPlayer2Health shows a player's Health, from 0 to 20, on the right panel.
func (b *Browser) SetPlayer2Health(player Player) { b.setPlayer("setPlayer2Health", Player2, player) }

// SetPlayer1Mana shows a player's Mana, from 0 to 9, on the left panel.
func (b *Browser) SetPlayer1Mana(player Player) { b.setPlayer("setPlayer1Mana", Player1, player) }

// SetPlayer2Mana shows a player's Mana, from 0 to 9, on the right panel.
func (b *Browser) SetPlayer2Mana(player Player) { b.setPlayer("setPlayer2Mana", Player2, player) }

func (b *Browser) setPlayer(kind string, seat Seat, player Player) {
	b.issue(protocol.SetPlayer{Head: head(kind), Player: player, Seat: seat})
}

// DrawCard shows a card at a position in the hand, from 1 to 6. Draw it again to change its mode.
func (b *Browser) DrawCard(position int, card Card, mode Mode) {
	b.issue(protocol.DrawCard{Head: head("drawCard"), Position: position, Card: card, Mode: int(mode)})
}

// DeleteCard empties a position in the hand. The other cards stay where they are.
func (b *Browser) DeleteCard(position int) {
	b.issue(protocol.DeleteCard{Head: head("deleteCard"), Position: position})
}

// PlayEffectAnimation plays an effect over a tile.
func (b *Browser) PlayEffectAnimation(effect EffectAnimation, tile Tile) {
	b.issue(protocol.PlayEffect{Head: protocol.Head{Type: "playEffectAnimation", Millis: animationMillis}, Effect: effect, Tile: tile})
}

// DrawProjectile sends an effect from one tile to another. The course's client has it, though the brief does not.
func (b *Browser) DrawProjectile(effect EffectAnimation, from, to Tile) {
	b.issue(protocol.DrawProjectile{Head: protocol.Head{Type: "drawProjectile", Millis: animationMillis}, Effect: effect, Tile: from, Target: to})
}

// AddPlayer1Notification shows a line of text for some seconds. The course's client has it, though the brief does not.
func (b *Browser) AddPlayer1Notification(text string, seconds int) {
	b.issue(protocol.Notify{Head: head("addPlayer1Notification"), Text: text, Seconds: seconds})
}

// placed returns a unit at the place where the browser shows it, so that callers need not keep its Position.
func (b *Browser) placed(unit Unit) Unit { return standingOn(unit, b.screen.units[unit.ID].Position) }

func standingOn(unit Unit, position protocol.Position) Unit {
	unit.Position = position
	if onBoard(position.TileX, position.TileY) {
		unit.At = position.Tile()
	}
	return unit
}

// redraw sends the whole screen again, to a browser that has missed some of it.
func (b *Browser) redraw() {
	shown := b.screen
	b.screen = Screen{Notifications: shown.Notifications}
	b.send(protocol.ResetBoard{Head: head("resetBoard")})
	for position, mode := range shown.tiles {
		b.DrawTile(b.LoadTile(position.TileX, position.TileY), mode)
	}
	for _, unit := range shown.Units() {
		b.DrawUnit(unit, b.LoadTile(unit.Position.TileX, unit.Position.TileY))
		b.SetUnitAttack(unit)
		b.SetUnitHealth(unit)
	}
	for _, card := range shown.hand {
		b.issue(card)
	}
	b.SetPlayer1Health(shown.Player1)
	b.SetPlayer1Mana(shown.Player1)
	b.SetPlayer2Health(shown.Player2)
	b.SetPlayer2Mana(shown.Player2)
}
