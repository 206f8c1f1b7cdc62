package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"gamehall/chance"
	"gamehall/internal/files"
	"gamehall/source"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

type simTacticsFlags struct {
	cards                      cardsFlag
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
		RunE: doing(func(*cobra.Command, []string) error { return f.run() }),
	}
	f.cards.add(c)
	c.Flags().StringVar(&f.position, "position", "", "position `file` to start from (default: the opening)")
	c.Flags().StringSliceVar(&f.decks, "decks", defaultDecks(), "the two decks of the opening")
	c.Flags().Uint64Var(&f.seed, "seed", 1, "seed for the shuffle and other random choices")
	c.Flags().StringVar(&f.actions, "actions", "", "actions to take, with semicolons between")
	c.Flags().StringVar(&f.botName, "bot", "", "bot that then plays out the turn: "+strings.Join(ai.Names(), ", "))
	c.MarkFlagsMutuallyExclusive("position", "decks")
	return c
}

func (f *simTacticsFlags) start(seed chance.Seed) (*tactics.State, error) {
	cards, err := f.cards.load()
	if err != nil {
		return nil, err
	}
	if f.position != "" {
		return reported(files.Parse(f.position, func(name string, data []byte) (*tactics.State, source.Problems) {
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
	s, err := f.start(seed)
	if err != nil {
		return err
	}
	seq := 0
	take := func(a tactics.Action) error {
		events, err := s.Record(s.Turn(), a)
		for _, e := range events {
			if _, dropped := e.(tactics.TriggersDropped); dropped {
				fmt.Fprintf(os.Stderr, "warning: %v set off over %d triggers; the rest were dropped\n", a, tactics.MaxTriggers)
			}
		}
		seq++
		return err
	}
	for text := range strings.FieldsFuncSeq(f.actions, func(r rune) bool { return r == ';' || r == '\n' }) {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		number := seq + 1
		a, err := tactics.ParseAction(text)
		if err == nil {
			err = take(a)
		}
		if refusal, ok := errors.AsType[*tactics.Refusal](err); ok {
			return fmt.Errorf("action %d (%.40s) is refused: %s: %w", number, text, refusal.Code, refusal)
		}
	}
	for seat := s.Turn(); f.bot != nil && s.KnownTo(seat).OnTurn(); {
		if err := take(f.bot.Choose(s.KnownTo(seat), ai.Dice(seed, seat, seq))); err != nil {
			return err
		}
	}
	return json.NewEncoder(os.Stdout).Encode(s.OpenView())
}
