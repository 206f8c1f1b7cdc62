package arena

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"gamehall/internal/bots"
	"gamehall/internal/bots/process"
	"gamehall/source"
)

// An Entrant is a name, and how to get a bot for each of its games.
type Entrant struct {
	// Name is for reports. label is short enough for a replay, and no other entrant has it.
	Name, label string
	// BuiltIn is nil for an outside bot, which Command runs.
	BuiltIn bots.Bot
	Command process.Command
	// index is the entrant's place among the others.
	index int
}

// NewEntrant looks up a built-in bot's name, or reads "exec:COMMAND".
func NewEntrant(game *bots.Game, name string) (*Entrant, error) {
	line, isOutside := strings.CutPrefix(name, "exec:")
	if !isOutside {
		bot, err := game.BuiltIn(name)
		return &Entrant{Name: name, BuiltIn: bot}, err
	}
	words, err := process.SplitCommand(line)
	command := process.NewCommand("", words...)
	if err = cmp.Or(err, command.Problem); err != nil {
		return nil, fmt.Errorf("cannot run the bot %s: %w", name, err)
	}
	return &Entrant{Name: name, Command: command}, nil
}

// Start returns the entrant's bot for one game, and the process to stop afterwards. A built-in bot has none.
func (e *Entrant) Start(ctx context.Context, o process.Options) (bots.Bot, *process.Process) {
	if e.BuiltIn != nil {
		return e.BuiltIn, nil
	}
	running := process.Start(ctx, e.Command, o)
	return running, running
}

// enrol gives each entrant its index and its label.
func enrol(entrants []*Entrant) {
	taken := map[string]bool{}
	for i, entrant := range entrants {
		entrant.index = i
		entrant.label = Shorten(entrant.Name)
		for number := 2; taken[entrant.label]; number++ {
			entrant.label = Shorten(fmt.Sprintf("%s (%d)", entrant.Name, number))
		}
		taken[entrant.label] = true
	}
}

// Shorten cuts a name to what a replay allows. It keeps the end, which is where two commands usually differ.
func Shorten(name string) string {
	const start, end = 8, 23
	letters := []rune(source.Printable(strings.Join(strings.Fields(name), " ")))
	if len(letters) <= start+1+end {
		return string(letters)
	}
	return string(letters[:start]) + "…" + string(letters[len(letters)-end:])
}
