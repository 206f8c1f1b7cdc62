// Package wiring joins the card game to the program's commands.
package wiring

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"gamehall/internal/bots"
	"gamehall/internal/bots/arena"
	"gamehall/internal/bots/hosted"
	"gamehall/internal/cli"
	"gamehall/internal/games/tactics/cardfiles"
	"gamehall/internal/games/tactics/episode"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/games/tactics/report"
	"gamehall/internal/games/tactics/routes"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// flags are the card game's own, and what has been read from them.
type flags struct {
	game     *cli.Game
	cards    CardsFlag
	template string
	served   routes.Options
	choice   episode.Choice
}

// Game returns the card game as the commands meet it.
func Game() *cli.Game {
	f := new(flags)
	f.game = &cli.Game{
		Game:   episode.Game,
		Replay: func(ctx context.Context, file *record.File) (record.Replay, error) { return play.NewReplay(ctx, file) },
		Python: episode.Open,

		ServeFlags: f.addForServing,
		Load:       f.load,
		Mount:      func(s *server.Server) (*hosted.Game, error) { return routes.Mount(s, f.served) },

		DefaultBots: []string{ai.Default, "random"},
		BotFlags:    f.addForBots,
		Setup:       f.setup,
		Counter:     func() arena.Counter { return report.NewCounter(f.choice.Cards, f.choice.Decks) },
	}
	return f.game
}

func (f *flags) addForServing(command *cobra.Command) {
	f.cards.Add(command)
	command.Flags().StringVar(&f.template, "template", "", "`folder` of a course project, whose client is then served at /game")
}

func (f *flags) load() (err error) {
	f.served.Cards, err = f.cards.Load()
	if err != nil {
		return err
	}
	f.served.Images, err = cli.PrintProblems(cardfiles.Images(f.cards.file, f.served.Cards))
	if err == nil && f.template != "" {
		f.served.Course, err = routes.OpenCourse(f.template)
		f.game.Greeting = "The course's client is at /game"
	}
	return err
}

func (f *flags) addForBots(command *cobra.Command, isArena bool) {
	f.cards.Add(command)
	if isArena {
		AddDecksFlag(command, &f.choice.Decks, "decks to play with; every two of them meet")
	} else {
		AddDecksFlag(command, &f.choice.Decks, "the decks of seats 1 and 2")
	}
	command.PersistentPreRunE = func(*cobra.Command, []string) error {
		switch count := len(f.choice.Decks); {
		case isArena && count < 2:
			return errors.New("--decks takes two or more decks, like sunguard,sandstorm")
		case !isArena && count != 2:
			return errors.New("--decks takes two decks, like sunguard,sandstorm")
		default:
			return nil
		}
	}
}

func (f *flags) setup() (setup *bots.Setup, err error) {
	f.choice.Cards, err = f.cards.Load()
	if err != nil {
		return nil, err
	}
	return f.choice.Setup()
}

// AddDecksFlag gives a command --decks.
func AddDecksFlag(command *cobra.Command, decks *[]string, usage string) {
	command.Flags().StringSliceVar(decks, "decks", episode.DefaultDecks(), usage)
	var ids []string
	for _, deck := range tactics.Builtin().Decks() {
		ids = append(ids, deck.ID)
	}
	cli.Offer(command, "decks", ids)
}

// A CardsFlag is --cards.
type CardsFlag struct {
	file string
	// read is kept, so that the file's warnings are printed once.
	read *tactics.CardSet
}

// Add gives a command the flag.
func (f *CardsFlag) Add(command *cobra.Command) {
	command.Flags().StringVar(&f.file, "cards", "", "card `file` that adds to the built-in cards and decks, or replaces them by id")
}

// Load reads the chosen cards, and prints their problems.
func (f *CardsFlag) Load() (cards *tactics.CardSet, err error) {
	if f.file == "" {
		return tactics.Builtin(), nil
	}
	if f.read == nil {
		f.read, err = cli.PrintProblems(cardfiles.Cards(f.file))
	}
	return f.read, err
}
