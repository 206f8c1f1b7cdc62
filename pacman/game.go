package pacman

import (
	"gamehall/chance"
	"gamehall/pacman/command"
	"gamehall/pacman/observer"
)

// A Game is a [State] that takes commands and that displays can observe.
// Observers stay out of the state so that it remains cheap to copy.
type Game struct {
	state   State
	subject observer.Subject
}

// NewGame returns a game before its first frame.
func NewGame(setup *Setup, seed chance.Seed) *Game {
	g := new(Game)
	g.Restore(Start(setup, seed))
	return g
}

// Attach tells o the score, lives and banner, now and whenever they change.
func (g *Game) Attach(o observer.Observer) { g.subject.Attach(o) }

// Detach stops telling o.
func (g *Game) Detach(o observer.Observer) { g.subject.Detach(o) }

// Do carries out a command just before the next frame.
func (g *Game) Do(c command.Command) { c.Execute(&g.state) }

// Step plays one frame.
func (g *Game) Step() {
	g.state.Step()
	g.publish()
}

// Update lets a function play any number of frames, and then tells the observers once.
func (g *Game) Update(play func(*State)) {
	play(&g.state)
	g.publish()
}

// State returns a copy of the present state.
func (g *Game) State() State { return g.state }

// Peek returns the game's own state without copying it. It is only to be read.
func (g *Game) Peek() *State { return &g.state }

// Restore jumps to another state, as in rewinding or seeking.
func (g *Game) Restore(s State) {
	g.state = s
	g.publish()
}

var banners = [...]observer.Banner{Ready: observer.Ready, GameOver: observer.GameOver, Won: observer.YouWin}

func (g *Game) publish() {
	g.subject.Publish(observer.Status{Score: g.state.score, Lives: g.state.lives, Banner: banners[g.state.phase]})
}
