package live

import (
	"slices"
	"time"

	"gamehall/backend/protocol"
	"gamehall/internal/games/tactics/course"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/games/tactics/view"
	"gamehall/internal/hall/server"
	"gamehall/tactics"
)

func (h *Host) newGameActor(socket *server.Socket) *GameActor {
	a := &GameActor{
		socket: socket,
		seat:   tactics.Seat(socket.Seat),
		game:   socket.Match.Session.(*Session),
		art:    h.art,
		traits: course.Traits{Defers: true},
	}
	if h.course != nil && socket.Client != "own" {
		a.art = h.course
		a.traits = h.course.Traits()
		a.traits.Reports = socket.Client == "course"
	}
	return a
}

// known returns what the browser's seat knows. The actor never looks at more of the game than this.
func (a *GameActor) known() tactics.Knowledge { return a.shown.knownTo(a.seat) }

func (a *GameActor) sendActorReady() {
	a.socket.Send(protocol.ActorReady{
		Head:          protocol.Head{Type: "actorReady"},
		PreloadImages: view.Images(a.art, a.known()),
		Match:         a.socket.Match.Header.ID,
		Seat:          a.seat,
		Token:         a.socket.Token,
		Names:         a.socket.Match.Names(),
		Labels:        a.labels(),
		Opponent:      a.game.options.Opponent,
	})
}

func (a *GameActor) labels() [2]string {
	return view.Labels(a.socket.Match.Names(), a.game.options)
}

// drawBoard sends the game as it stands.
func (a *GameActor) drawBoard() {
	a.table = view.New(a.art, a.known())
	a.table.IsOneTurn = a.game.options.WinThisTurn
	a.chooseWords()
	commands := a.table.Draw()
	if a.start.Log {
		commands = append(commands, a.table.Log(a.shown.past, a.shown.game.Costly()))
	}
	a.sendChange(a.withMatch(commands))
}

// chooseWords gives the table what it needs to tell of the moment being shown.
func (a *GameActor) chooseWords() {
	a.table.Remark = a.shown.past.RemarkOn(a.shown.seq())
	if a.seat == tactics.Nobody {
		a.table.UseLabels(a.labels())
	}
}

// chooseDelivery decides from the first event how commands are to be sent.
func (a *GameActor) chooseDelivery(start protocol.Initialize) {
	switch {
	case start.Queued:
		a.start = start
	case start.CourseSpelling:
		a.pacer = course.NewPacer(pacerLink{a.socket}, a.traits)
	default:
		a.pacer = course.NewPacer(pacerLink{a.socket}, course.Traits{})
	}
}

// noteProgress tells the pacer how the drawing is going. A browser that had stopped,
// and is now back, is sent the whole board.
func (a *GameActor) noteProgress(event protocol.Event) {
	if a.pacer != nil && a.pacer.Hear(event) {
		a.sendChange(a.table.Draw())
	}
}

// showNewMoves sends every moment that the browser has not had, and reports whether the board changed.
func (a *GameActor) showNewMoves() (boardChanged bool) {
	for {
		next := a.shown.next.Load()
		if next == nil {
			return boardChanged
		}
		isMove := next.seq() > a.shown.seq()
		boardChanged = boardChanged || isMove
		a.shown = next
		switch {
		case a.table == nil: // the board will be drawn as it stands when the browser is ready
		case isMove:
			a.chooseWords()
			a.sendChange(a.withMatch(a.table.Show(next.seenBy(a.seat), a.known())))
		default:
			a.send(a.withMatch(nil))
		}
	}
}

// withMatch puts the names and the clock before some commands, in a match between people.
func (a *GameActor) withMatch(commands []protocol.Command) []protocol.Command {
	if a.game.options.Opponent != play.Human {
		return commands
	}
	info := protocol.SetMatch{
		Head:        protocol.Head{Type: "setMatch"},
		Names:       a.socket.Match.Names(),
		Labels:      a.labels(),
		Waiting:     a.shown.waiting,
		TurnSeconds: a.game.options.TurnSeconds,
	}
	if !a.shown.deadline.IsZero() {
		info.MillisLeft = max(int(time.Until(a.shown.deadline).Milliseconds()), 1)
	}
	return slices.Insert(commands, 0, protocol.Command(info))
}

// send issues commands that leave the game as it was.
func (a *GameActor) send(commands []protocol.Command) { a.deliver(commands, nil) }

// sendChange issues commands that show a change of the game. A batch of them comes with the new view.
func (a *GameActor) sendChange(commands []protocol.Command) { a.deliver(commands, new(a.known())) }

func (a *GameActor) deliver(commands []protocol.Command, after *tactics.Knowledge) {
	if a.pacer != nil {
		a.pacer.Play(commands)
	} else {
		sendBatch(a.socket, a.start.Lean, a.shown.seq(), commands, after)
	}
}

// sendBatch sends a view too, unless after is nil.
func sendBatch(socket *server.Socket, lean bool, seq int, commands []protocol.Command, after *tactics.Knowledge) {
	batch := &protocol.Batch{Head: protocol.Head{Type: "batch"}, Seq: seq, Commands: commands}
	switch {
	case after != nil && lean:
		batch.View = new(after.Glance())
	case after != nil:
		batch.View = new(after.View())
	}
	if lean {
		socket.Send(batch.Lean())
	} else {
		socket.Send(batch)
	}
}

// A pacerLink lets a pacer use a socket. It is a [course.Link].
type pacerLink struct{ socket *server.Socket }

func (l pacerLink) Send(command protocol.Command) { l.socket.Send(command) }

func (l pacerLink) Await(limit time.Duration, done func(protocol.Event) bool) bool {
	timeout := time.After(limit)
	for {
		select {
		case <-timeout:
			return false
		case message, open := <-l.socket.Messages():
			if !open {
				return false
			}
			event, err := protocol.ParseEvent(message)
			if err != nil {
				l.socket.SendError(err.Error())
			} else if done(event) {
				return true
			}
		}
	}
}
