package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"gamehall/internal/cli"
	"gamehall/internal/games/tactics/coach"
	"gamehall/internal/games/tactics/play"
	"gamehall/tactics"
)

func reviewCommand(games []*cli.Game) *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use: "review FILE", Short: "Judge each turn of a card game's replay", Args: cobra.ExactArgs(1),
		RunE: cli.AsFailure(func(command *cobra.Command, args []string) error {
			opened, err := cli.OpenReplay(command.Context(), games, args[0])
			if err != nil {
				return err
			}
			replay, isCardGame := opened.(*play.Replay)
			if !isCardGame {
				return fmt.Errorf("%s is a game of Pac-Man, and only the card game has reviews", args[0])
			}
			rows, err := coach.Review(command.Context(), replay)
			if err != nil {
				return err
			}
			if asJSON {
				return json.NewEncoder(os.Stdout).Encode(map[string]any{"turns": rows})
			}
			return printReview(rows)
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the rows as JSON")
	return command
}

func printReview(rows []coach.Row) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "round\tplayer\tbefore\tafter\tverdict\tbetter")
	for _, row := range rows {
		verdict := row.Verdict
		if row.MissedWin {
			verdict = "missed win"
		} else if row.Unjudged {
			verdict = "too costly to judge"
		}
		fmt.Fprintf(table, "%d\t%d\t%.0f%%\t%.0f%%\t%s\t%s\n", row.Round, row.Seat, 100*row.Before, 100*row.After, verdict, joinActions(row.Better))
	}
	return table.Flush()
}

func joinActions(actions []tactics.Action) string {
	texts := make([]string, len(actions))
	for i, action := range actions {
		texts[i] = action.String()
	}
	return strings.Join(texts, "; ")
}

func puzzleCommand() *cobra.Command {
	var number uint64
	var solution bool
	command := &cobra.Command{
		Use: "puzzle", Short: "Print a card game position that can be won in one turn", Args: cobra.NoArgs,
		RunE: cli.AsFailure(func(command *cobra.Command, _ []string) error {
			puzzle, err := coach.MinePuzzle(command.Context(), number)
			if err != nil {
				return err
			}
			if solution {
				fmt.Println(joinActions(puzzle.Solution))
				return nil
			}
			printer := json.NewEncoder(os.Stdout)
			printer.SetIndent("", "  ")
			return printer.Encode(json.RawMessage(puzzle.State.Position()))
		}),
	}
	command.Flags().Uint64Var(&number, "seed", 1, "the puzzle's number, as on the site")
	command.Flags().BoolVar(&solution, "solution", false, "print a winning turn instead")
	return command
}
