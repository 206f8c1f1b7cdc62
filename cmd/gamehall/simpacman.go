package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"gamehall/chance"
	"gamehall/internal/cli"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/games/pacman/wiring"
	"gamehall/pacman"
	"gamehall/pacman/command"
)

type simPacManFlags struct {
	setup  wiring.SetupFlag
	seed   uint64
	keys   keysFlag
	frames int
	trace  bool
}

func simPacManCommand() *cobra.Command {
	var f simPacManFlags
	c := &cobra.Command{
		Use: "pacman", Short: "Play keys in Pac-Man, and print the last frame", Args: cobra.NoArgs,
		Example: "  gamehall sim pacman --keys 101:down,150:left --frames 200",
		PreRunE: func(*cobra.Command, []string) error {
			if f.frames < 1 {
				return errors.New("--frames must be at least 1")
			}
			return nil
		},
		RunE: cli.AsFailure(func(*cobra.Command, []string) error { return f.run() }),
	}
	f.setup.Add(c)
	c.Flags().Uint64Var(&f.seed, "seed", 1, "seed for the game's random choices")
	c.Flags().Var(&f.keys, "keys", "keys to press, each just before its frame, like 101:down,150:left")
	c.Flags().IntVar(&f.frames, "frames", pacman.MaxFrames, "stop after this many frames, if the game lasts that long")
	c.Flags().BoolVar(&f.trace, "trace", false, "print every frame, a JSON line each")
	return c
}

func (f *simPacManFlags) run() error {
	setup, err := f.setup.Load()
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	lines := json.NewEncoder(out)
	state := pacman.Start(setup, chance.Number(f.seed))
	keys := f.keys
	for !state.Finished() && state.FrameNumber() < f.frames {
		until := play.Until{Frame: f.frames}
		if f.trace {
			until.Frame = state.FrameNumber() + 1
		}
		keys = play.Run(&state, keys, until).Unused
		if err := lines.Encode(state.Frame()); err != nil {
			return err
		}
	}
	return out.Flush()
}

// A keysFlag is --keys, in order of frame.
type keysFlag []play.Key

func (k *keysFlag) Type() string   { return "list" }
func (k *keysFlag) String() string { return "" }

func (k *keysFlag) Set(list string) error {
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		if item == "" {
			continue
		}
		number, name, _ := strings.Cut(item, ":")
		frame, err := strconv.Atoi(strings.TrimSpace(number))
		if err != nil || frame < 1 {
			return fmt.Errorf("%q must start with a frame from 1, like 101:down", item)
		}
		key, err := command.Parse(name)
		if err != nil {
			return fmt.Errorf("in %q, %w", item, err)
		}
		*k = append(*k, play.Key{Frame: frame, Command: key})
	}
	slices.SortStableFunc(*k, func(a, b play.Key) int { return cmp.Compare(a.Frame, b.Frame) })
	return nil
}
