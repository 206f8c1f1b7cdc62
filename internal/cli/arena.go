package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"gamehall/chance"
	"gamehall/internal/bots/arena"
	"gamehall/source"
)

func arenaCommand(games []*Game) *cobra.Command {
	return EitherGame("arena", "Play many games between bots, and compare them", forEach(games, arenaFor)...)
}

func arenaFor(game *Game) *cobra.Command {
	var o arena.Options
	var seed uint64
	var asJSON bool
	command := &cobra.Command{Use: game.Name, Short: "Compare bots at " + game.Title, Args: cobra.NoArgs}
	own := game.addBotFlags(command, true)
	command.RunE = func(command *cobra.Command, _ []string) (err error) {
		o.Seed = chance.Number(seed)
		if err := completeOptions(command, &o); err != nil {
			return err
		}
		o.Setup, err = game.loadSetup()
		if err != nil {
			return failure{err}
		}
		o.SetupFlags = givenFlags(command, slices.Concat(own, timeoutFlags)...)
		if game.Counter != nil && o.Out == "" {
			o.Counter = game.Counter()
		}
		games, err := arena.New(o)
		if err != nil && o.Out == "" {
			return err // only a --bot can be wrong
		}
		if err == nil {
			err = runArena(command.Context(), games, asJSON)
		}
		if err != nil {
			return failure{err}
		}
		return nil
	}
	flags := command.Flags()
	flags.StringArrayVar(&o.Bots, "bot", game.DefaultBots, "a bot, repeatable: "+strings.Join(game.BotNames(), ", ")+" or exec:COMMAND")
	flags.StringVar(&o.Submissions, "bots", "", "`folder` in which each folder or file is a bot; it needs --out")
	flags.StringVar(&o.Out, "out", "", "`folder` for standings, replays, logs and a page; games that it has are not played again")
	flags.StringVar(&o.Viewer, "viewer", "http://"+defaultAddr, "`URL` of the gamehall in which that page's games open")
	flags.IntVar(&o.Games, "games", 100, "games for each pairing, or for each bot in Pac-Man; 10 with --bots")
	flags.Uint64Var(&seed, "seed", 1, "seed for the whole tournament")
	flags.IntVar(&o.Jobs, "jobs", runtime.GOMAXPROCS(0), "games to play at once; it does not change the result")
	addTimeoutFlags(command, &o.Programs)
	flags.StringVar(&o.Replays, "replays", "", "`folder` to save each game's replay in")
	flags.BoolVar(&asJSON, "json", false, "print JSON instead of tables")
	Offer(command, "bot", game.BotNames())
	command.MarkFlagsMutuallyExclusive("out", "replays")
	return command
}

// completeOptions checks the flags, and fills in those whose defaults depend on others.
func completeOptions(command *cobra.Command, o *arena.Options) error {
	const maxGames, maxJobs, gamesForAClass = 1_000_000_000, 1024, 10
	if o.Games < 1 || o.Games > maxGames || o.Jobs < 1 || o.Jobs > maxJobs || o.Programs.Timeout <= 0 {
		return fmt.Errorf("--games must be from 1 to %d, --jobs from 1 to %d, and --bot-timeout more than 0", maxGames, maxJobs)
	}
	o.Viewer = strings.TrimSuffix(o.Viewer, "/")
	if !publicURL.MatchString(o.Viewer) {
		return fmt.Errorf("--viewer must be like https://example.org/games, not %q", o.Viewer)
	}
	if o.Submissions != "" && o.Out == "" {
		return errors.New("--bots needs --out, the folder for the results")
	}
	if o.Submissions != "" && !command.Flags().Changed("bot") {
		o.Bots = nil
	}
	if o.Submissions != "" && !command.Flags().Changed("games") {
		o.Games = gamesForAClass
	}
	return checkTimeouts(command, &o.Programs)
}

func runArena(ctx context.Context, t arena.Arena, asJSON bool) error {
	ctx, stop := untilInterrupted(ctx)
	defer stop()
	hideProgress := showProgress(t)
	report, err := t.Run(ctx)
	hideProgress()
	if err != nil {
		return err
	}
	explained := map[string]bool{}
	for _, f := range report.Common().Forfeits {
		fmt.Fprintln(os.Stderr, source.Printable(fmt.Sprintf("%s forfeited game %d: %s", f.Bot, f.Game, f.Reason)))
		if !explained[f.Bot] {
			fmt.Fprint(os.Stderr, f.Details())
		}
		explained[f.Bot] = true
	}
	if asJSON {
		return json.NewEncoder(os.Stdout).Encode(report)
	}
	_, err = fmt.Print(report)
	return err
}

// showProgress draws a bar on a terminal, and nothing anywhere else.
func showProgress(t arena.Arena) (hide func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func() {}
	}
	_, total := t.Progress()
	bar := progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowCount(), progressbar.OptionSetDescription("games"))
	ctx, stop := context.WithCancel(context.Background())
	var drawing sync.WaitGroup
	drawing.Go(func() {
		ticks := time.Tick(100 * time.Millisecond)
		for {
			select {
			case <-ticks:
				played, _ := t.Progress()
				_ = bar.Set(played) // a bar that cannot be drawn is no reason to stop
			case <-ctx.Done():
				_ = bar.Clear()
				return
			}
		}
	})
	return func() {
		stop()
		drawing.Wait()
	}
}
