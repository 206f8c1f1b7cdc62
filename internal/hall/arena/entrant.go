package arena

import (
	"fmt"
	"strings"

	"gamehall/internal/hall/program"
	"gamehall/source"
)

// An Entrant is a bot in a tournament.
type Entrant struct {
	// Name is for reports. Label is short enough for a replay, and no other entrant has it.
	Name, Label string
	// BuiltIn is a built-in bot's name. If it is empty, Command runs an outside one.
	BuiltIn string
	Command program.Command
	// Index is the entrant's place among the others.
	Index int
}

// NewEntrant looks up a built-in bot's name, or reads "exec:COMMAND".
func NewEntrant(game Game, name string) (*Entrant, error) {
	line, isOutside := strings.CutPrefix(name, "exec:")
	if !isOutside {
		return &Entrant{Name: name, BuiltIn: name}, game.CheckBot(name)
	}
	command := program.ParseCommand("", line)
	if command.Problem != nil {
		return nil, fmt.Errorf("cannot run the bot %s: %w", name, command.Problem)
	}
	return &Entrant{Name: name, Command: command}, nil
}

// Enrol gives each entrant its index and its label.
func Enrol(entrants []*Entrant) {
	taken := map[string]bool{}
	for i, entrant := range entrants {
		entrant.Index = i
		entrant.Label = Shorten(entrant.Name)
		for number := 2; taken[entrant.Label]; number++ {
			entrant.Label = Shorten(fmt.Sprintf("%s (%d)", entrant.Name, number))
		}
		taken[entrant.Label] = true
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
