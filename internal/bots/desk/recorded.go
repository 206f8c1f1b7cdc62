package desk

import (
	"context"
	"slices"

	"gamehall/internal/bots"
	"gamehall/internal/bots/arena"
	"gamehall/internal/hall/record"
)

// Recorded returns an entrant that gives a seat's answers from a replay. Once the game has gone
// another way, a built-in bot of middling strength takes over.
func Recorded(game *bots.Game, file *record.File, seat int) *arena.Entrant {
	standIn := game.Yardsticks[len(game.Yardsticks)/2].Name
	c := copier{standIn: bots.BuiltIn(standIn), recorded: file.Inputs}
	for _, forfeit := range file.Forfeits {
		if forfeit.Seat == seat {
			c.fault = &bots.Fault{Kind: bots.Ended, Cause: forfeit.Cause}
		}
	}
	return &arena.Entrant{Name: "recorded " + file.Names[seat-1], BuiltIn: c}
}

// A copier is the [bots.Bot] of [Recorded].
type copier struct {
	standIn  bots.Bot
	recorded []string
	// fault is set if the seat forfeited. The last input then only ended the game, and was no answer.
	fault *bots.Fault
}

func (c copier) Ask(ctx context.Context, q bots.Question) (bots.Answer, *bots.Fault) {
	game := record.Match{Records: q.Episode.Log(0)}
	soFar := game.FileSoFar().Inputs
	if len(soFar) < len(c.recorded) && slices.Equal(soFar, c.recorded[:len(soFar)]) {
		if c.fault != nil && len(soFar) == len(c.recorded)-1 {
			return bots.Answer{}, c.fault
		}
		if seat, text, err := record.SplitInput(c.recorded[len(soFar)]); err == nil && seat == q.Seat {
			return bots.Answer{Line: &bots.Line{Text: text}}, nil
		}
	}
	return c.standIn.Ask(ctx, q)
}
