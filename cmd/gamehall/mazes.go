package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"gamehall/chance"
	"gamehall/internal/cli"
	"gamehall/internal/games/pacman/draft"
	"gamehall/internal/games/pacman/mazefiles"
	"gamehall/internal/hall/match"
)

func importCommand() *cobra.Command {
	return &cobra.Command{
		Use: "import FILE DIR", Short: "Convert a Berkeley layout or a Waka Waka config to a config and a map", Args: cobra.ExactArgs(2),
		RunE: cli.AsFailure(func(_ *cobra.Command, args []string) error {
			converted, err := cli.PrintProblems(mazefiles.Import(args[0]))
			if err != nil {
				return err
			}
			if err := writeMaze(args[1], converted.Draft); err != nil {
				return err
			}
			fmt.Println("It will play differently here:")
			for _, difference := range converted.Differences {
				fmt.Println("  -", difference)
			}
			return nil
		}),
	}
}

func mazeCommand() *cobra.Command {
	var number uint64
	var size draft.Size
	command := &cobra.Command{
		Use: "maze DIR", Short: "Write a generated Pac-Man config and map", Args: cobra.ExactArgs(1),
		RunE: cli.AsFailure(func(command *cobra.Command, args []string) error {
			isRandom := !command.Flags().Changed("seed")
			if isRandom {
				const shortEnoughToType = 1_000_000
				dice := match.RandomSeed().Dice()
				number = uint64(dice.Roll(shortEnoughToType))
			}
			generated, err := draft.GenerateOfSize(chance.Number(number), size)
			if err != nil {
				return err
			}
			if isRandom {
				fmt.Println("the seed is", number)
			}
			return writeMaze(args[0], generated)
		}),
	}
	command.Flags().Uint64Var(&number, "seed", 0, "the same seed gives the same maze (default: a random one)")
	limits := fmt.Sprintf("from %d to %d", draft.LeastGenerated, draft.MostGenerated)
	command.Flags().IntVar(&size.Columns, "columns", draft.UsualSize.Columns, "its width in cells, "+limits)
	command.Flags().IntVar(&size.Rows, "rows", draft.UsualSize.Rows, "its height in cells, "+limits)
	return command
}

func writeMaze(folder string, d draft.Draft) error {
	paths, err := mazefiles.Write(folder, d)
	if err != nil {
		return err
	}
	for _, path := range paths {
		fmt.Println("wrote", path)
	}
	fmt.Printf("Play it with: gamehall serve --config %q\n", paths[0])
	return nil
}
