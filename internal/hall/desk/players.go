package desk

import (
	"context"
	"slices"

	"gamehall/internal/hall/driver"
	"gamehall/internal/hall/program"
	"gamehall/internal/hall/record"
)

// A Player is a bot in one seat.
type Player struct {
	Name string
	// IsStudents is set for the bot that is being tried.
	IsStudents bool
	// Command runs an outside bot, if BuiltIn is empty.
	Command program.Command
	BuiltIn string
	// Recorded is a game whose inputs the built-in bot copies, for as long as the other seat does the same.
	Recorded *record.File
}

// seat returns the bot that plays for a player in a match, and what stops it.
func (d *Desk) seat(ctx context.Context, p *Player, id string) (bot driver.Bot, stop func()) {
	switch {
	case p.BuiltIn == "":
		process := program.Start(ctx, p.Command, d.Programs)
		return outsideBot{process, d.Game.Name()}, process.Stop
	case p.Recorded != nil:
		inputs := func(ctx context.Context) []string {
			stored, _ := d.server.Hall.Store.Load(ctx, id) // if the store is failing, no answer is taken anyway
			return stored.FileSoFar().Inputs
		}
		return copier{driver.BuiltIn(p.BuiltIn), p.Recorded.Inputs, inputs}, func() {}
	default:
		return driver.BuiltIn(p.BuiltIn), func() {}
	}
}

// An outsideBot is a [driver.Bot].
type outsideBot struct {
	*program.Process
	game string
}

func (b outsideBot) Ask(_ context.Context, seat int, decision *driver.Decision) (program.Answer, *program.Fault) {
	return b.Process.Ask(program.Question{Game: b.game, Seat: seat, View: decision.View()})
}

// A copier gives a seat's answers from a replay. Once the game has gone another way, a built-in bot takes over.
type copier struct {
	driver.BuiltIn
	recorded []string
	// inputs returns those of the game so far.
	inputs func(context.Context) []string
}

func (c copier) Ask(ctx context.Context, seat int, decision *driver.Decision) (program.Answer, *program.Fault) {
	soFar := c.inputs(ctx)
	if len(soFar) < len(c.recorded) && slices.Equal(soFar, c.recorded[:len(soFar)]) {
		if actor, text, err := record.SplitInput(c.recorded[len(soFar)]); err == nil && actor == seat {
			return program.Answer{Text: text}, nil
		}
	}
	return c.BuiltIn.Ask(ctx, seat, decision)
}
