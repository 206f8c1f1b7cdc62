package live

import (
	"time"

	"gamehall/backend"
	"gamehall/backend/protocol"
	"gamehall/internal/games/tactics/course"
	"gamehall/internal/games/tactics/view"
	"gamehall/internal/hall/server"
	"gamehall/tactics"
)

// A GameActor stands between one browser and the game, as in the brief. It receives
// that browser's events in [GameActor.ProcessMessage], and issues the commands that
// change what the browser shows. Each player and each spectator has their own.
type GameActor struct {
	socket *server.Socket
	seat   tactics.Seat
	game   *Session
	// shown is the last moment of the game that the browser has been sent.
	shown *moment
	// table turns clicks into actions, and what happened into commands. It is nil
	// until the browser says that it is ready.
	table *view.Table
	art   view.Art

	// pacer sends commands one at a time. It is nil for a browser that takes batches.
	pacer  *course.Pacer
	traits course.Traits
	// start is what a browser that takes batches has asked for.
	start protocol.Initialize
	// here is whether this player counts as present, and shownHere who the browser was told is.
	here      bool
	shownHere *[2]bool
	// endedTurnAt is set while the last click is an End Turn that was accepted.
	endedTurnAt time.Time
}

var _ backend.Actor = (*GameActor)(nil)

// Start greets the browser. From then on the socket calls the actor for each event,
// and after each move of either player.
func (a *GameActor) Start() {
	a.socket.OnMessage(a.receive)
	a.socket.OnChange(func() {
		a.showNewMoves()
		a.showPresence()
	})
	a.shown = a.game.latest.Load()
	a.watchPresence()
	a.sendActorReady()
}

func (a *GameActor) receive(message []byte) {
	event, err := protocol.ParseEvent(message)
	if err != nil {
		a.socket.SendError(err.Error())
		return
	}
	a.ProcessMessage(event)
}

// ProcessMessage is called for each event that the browser sends. It implements [backend.Actor].
func (a *GameActor) ProcessMessage(event backend.Event) {
	if a.table == nil {
		a.initialize(event)
		return
	}
	switch e := event.(type) {
	case backend.Initialize: // only the first one counts
	case backend.UnitMoving: // nothing is due until the unit stops
	case backend.Heartbeat, backend.UnitStopped:
		a.noteProgress(e)
	case backend.TileClicked:
		if a.acceptClick(e.Click) {
			a.carryOut(a.table.ClickTile(e.Tile()))
		}
	case backend.CardClicked:
		if a.acceptClick(e.Click) {
			a.carryOut(a.table.ClickCard(e.Position))
		}
	case backend.EndTurnClicked:
		if !a.isDoubleClick() && a.acceptClick(e.Click) {
			a.carryOut(a.table.ClickEndTurn())
		}
	case backend.OtherClicked:
		if a.acceptClick(e.Click) {
			a.carryOut(a.table.ClickOther())
		}
	case protocol.Act:
		a.act(e)
	}
}

// initialize takes the browser's first event, and draws the whole board.
func (a *GameActor) initialize(event backend.Event) {
	switch e := event.(type) {
	case backend.Heartbeat: // the only start that the brief knows
		a.chooseDelivery(protocol.Initialize{})
	case backend.Initialize:
		a.chooseDelivery(e)
	default:
		a.socket.SendError("the game has not started; send initalize or a heartbeat first")
		return
	}
	a.drawBoard()
	a.showPresence()
}
