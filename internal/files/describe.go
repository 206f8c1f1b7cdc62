package files

import (
	"fmt"
	"path/filepath"
	"strings"

	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/source"
	"gamehall/tactics"
)

// Describe works out what kind of file this is, checks it, and says what it
// holds. The summary is empty if any problem is an error.
func Describe(name string, data []byte, cards *tactics.CardSet) (summary string, problems source.Problems) {
	probe := source.Decode(name, data)
	first, _, _ := strings.Cut(strings.TrimSpace(probe.Text()), "\n")
	if !strings.EqualFold(filepath.Ext(name), ".json") && strings.IndexAny(first, "{[/") != 0 {
		maze, problems := pacman.ParseMaze(name, data)
		if maze == nil {
			return "", problems
		}
		return describeMaze(name, maze), problems
	}
	switch root := probe.JSON(); {
	case root.Has("units") || root.Has("players"):
		return describePosition(name, data, cards)
	case root.Has("cards") || root.Has("decks"):
		return describeCards(name, data)
	case root.Has("map") || root.Has("levels") || root.Has("numLives") || !root.Present():
		return describeConfig(name, data)
	default:
		return "", source.Errorf(root.Place(), `this is not a config (with "map"), a card file (with "cards") or a position (with "units")`)
	}
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

func describeMaze(name string, maze *pacman.Maze) string {
	layout := maze.Layout()
	dialect, at := maze.Dialect()
	because := "as it has none of b, s, i, c and z"
	if dialect != pacman.Plain {
		because = fmt.Sprintf("decided by the %q at line %d, column %d", maze.Rows()[at.Row()][at.Column()], at.Row()+1, at.Column()+1)
	}
	return fmt.Sprintf("%s: a Pac-Man map with %s and %s\n  dialect: %v, %s\n",
		name, count(len(layout.Pellets), "pellet", "pellets"), count(len(layout.Ghosts), "ghost", "ghosts"), dialect, because)
}

func describeConfig(name string, data []byte) (string, source.Problems) {
	var mapName string
	setup, problems := pacman.ParseSetup(name, data, func(path string) (found string, data []byte, err error) {
		mapName, data, err = MapsNear(name)(path)
		return mapName, data, err
	})
	if setup == nil {
		return "", problems
	}
	var text strings.Builder
	levels := setup.Levels()
	fmt.Fprintf(&text, "%s: a Pac-Man config with %s and %s\n", name, count(setup.Lives(), "life", "lives"), count(len(levels), "level", "levels"))
	for i, l := range levels {
		fmt.Fprintf(&text, "  level %d: Pac-Man at %v", i+1, l.PacManSpeed.Pixels())
		for _, mode := range setup.Modes() {
			s := l.Stint(mode)
			fmt.Fprintf(&text, "; %v at %v for %s (%.1f s)", mode, s.Speed.Pixels(), count(s.Frames, "frame", "frames"), pacman.Seconds(s.Frames))
		}
		text.WriteString("\n")
	}
	return text.String() + describeMaze(mapName, setup.Maze()), problems
}

func describeCards(name string, data []byte) (string, source.Problems) {
	set, problems := tactics.Builtin().Extend(name, data)
	if set == nil {
		return "", problems
	}
	var text strings.Builder
	cards, decks := set.Added()
	_, warnings := Images(name, set)
	problems = append(problems, warnings...)
	fmt.Fprintf(&text, "%s: a card file with %s and %s\n", name, count(len(cards), "card", "cards"), count(len(decks), "deck", "decks"))
	for _, c := range cards {
		stats := fmt.Sprintf("%d/%d %v", c.Attack, c.Health, c.Kind)
		if c.Kind == tactics.SpellCard {
			stats = c.Kind.String()
		}
		fmt.Fprintf(&text, "  %s\n", strings.TrimSpace(fmt.Sprintf("%s: %s, %d mana, %s. %s", c.ID, c.Name, c.Cost, stats, c.Text())))
	}
	for _, d := range decks {
		fmt.Fprintf(&text, "  deck %s: %s, %d cards\n", d.ID, d.Name, len(d.Cards))
	}
	return text.String(), problems
}

func describePosition(name string, data []byte, cards *tactics.CardSet) (string, source.Problems) {
	s, problems := tactics.ParsePosition(name, data, cards, chance.Number(1))
	if s == nil {
		return "", problems
	}
	v := s.OpenView()
	var text strings.Builder
	fmt.Fprintf(&text, "%s: a position in round %d with %d units; player %d is on turn, with %s\n",
		name, v.Round, len(v.Units), v.Turn, count(len(v.Legal), "legal action", "legal actions"))
	for i, p := range v.Players {
		fmt.Fprintf(&text, "  player %d: %d health, %d mana, %d in hand, %d in the deck\n", i+1, p.Health, p.Mana, p.HandCount, p.DeckCount)
	}
	return text.String(), problems
}
