package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"gamehall/chance"
	"gamehall/internal/cli"
	"gamehall/internal/files"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/games/tactics/wiring"
	"gamehall/source"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

type simTacticsFlags struct {
	cards                      wiring.CardsFlag
	position, actions, botName string
	decks                      []string
	seed                       uint64
	bot                        ai.Bot
}

func simTacticsCommand() *cobra.Command {
	var f simTacticsFlags
	c := &cobra.Command{
		Use: "tactics", Short: "Play actions in the card game, and print the view with both hands", Args: cobra.NoArgs,
		Example: `  gamehall sim tactics --actions "move b3 d3; end" --bot normal`,
		PreRunE: func(*cobra.Command, []string) (err error) {
			if len(f.decks) != 2 {
				return errors.New("--decks takes two decks, like sunguard,sandstorm")
			}
			if f.botName != "" {
				f.bot, err = ai.New(f.botName)
			}
			return err
		},
		RunE: cli.AsFailure(func(*cobra.Command, []string) error { return f.run() }),
	}
	f.cards.Add(c)
	c.Flags().StringVar(&f.position, "position", "", "position `file` to start from (default: the opening)")
	wiring.AddDecksFlag(c, &f.decks, "the two decks of the opening")
	c.Flags().Uint64Var(&f.seed, "seed", 1, "seed for the shuffle and other random choices")
	c.Flags().StringVar(&f.actions, "actions", "", "actions to take, with semicolons between")
	c.Flags().StringVar(&f.botName, "bot", "", "bot that then plays out the turn: "+strings.Join(ai.Names(), ", "))
	cli.Offer(c, "bot", ai.Names())
	c.MarkFlagsMutuallyExclusive("position", "decks")
	return c
}

func (f *simTacticsFlags) start(seed chance.Seed) (*tactics.State, error) {
	cards, err := f.cards.Load()
	if err != nil {
		return nil, err
	}
	if f.position != "" {
		return cli.PrintProblems(files.Parse(f.position, func(name string, data []byte) (*tactics.State, source.Problems) {
			return tactics.ParsePosition(name, data, cards, seed)
		}))
	}
	setup, err := tactics.NewSetup(cards, f.decks[0], f.decks[1])
	if err != nil {
		return nil, err
	}
	return new(tactics.Start(setup, seed)), nil
}

func (f *simTacticsFlags) run() error {
	seed := chance.Number(f.seed)
	start, err := f.start(seed)
	if err != nil {
		return err
	}
	game := &play.Game{State: *start, Seed: seed}
	if err := takeActions(game, f.actions); err != nil {
		return err
	}
	if f.bot != nil {
		if err := playOutTurn(game, f.bot); err != nil {
			return err
		}
	}
	return json.NewEncoder(os.Stdout).Encode(game.State.OpenView())
}

// takeActions takes each action of a list for whoever is then on turn.
func takeActions(game *play.Game, list string) error {
	for text := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ';' || r == '\n' }) {
		text = strings.TrimSpace(text)
		if text == "" {
			continue
		}
		action, err := tactics.ParseAction(text)
		if err == nil {
			err = game.Run(play.List(play.Move{Seat: game.State.Turn(), Action: action}), warnOfDroppedTriggers)
		}
		if refusal, ok := errors.AsType[*tactics.Refusal](err); ok {
			return fmt.Errorf("action %d (%.40s) is refused: %s: %w", game.Seq+1, text, refusal.Code, refusal)
		}
	}
	return nil
}

func playOutTurn(game *play.Game, bot ai.Bot) error {
	known := game.State.KnownTo(game.State.Turn())
	next := func() (play.Move, bool) {
		if !known.OnTurn() {
			return play.Move{}, false
		}
		return game.Ask(bot), true
	}
	return game.Run(next, warnOfDroppedTriggers)
}

func warnOfDroppedTriggers(move play.Move, events []tactics.Event) {
	for _, event := range events {
		if _, dropped := event.(tactics.TriggersDropped); dropped {
			fmt.Fprintf(os.Stderr, "warning: %v set off over %d triggers; the rest were dropped\n", move.Action, tactics.MaxTriggers)
		}
	}
}
