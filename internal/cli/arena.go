package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"gamehall/internal/bots"
	"gamehall/internal/bots/arena"
	"gamehall/internal/bots/sandbox"
	"gamehall/internal/bots/submissions"
)

func arenaCommand(games []*Game) *cobra.Command {
	return EitherGame("arena", "Play many games between bots, and compare them", forEach(games, arenaFor)...)
}

func arenaFor(game *Game) *cobra.Command {
	var o arena.Options
	var seed, memory string
	var asJSON bool
	command := &cobra.Command{Use: game.Name, Short: "Compare bots at " + game.Title, Args: cobra.NoArgs}
	own := game.addBotFlags(command, true)
	command.RunE = func(command *cobra.Command, _ []string) (err error) {
		if err := errors.Join(completeOptions(command, &o), readSeed(seed, &o), checkAgainst(game, o), completeIsolation(memory, &o.Isolation)); err != nil {
			return err
		}
		o.Setup, err = game.Setup()
		if err != nil {
			return failure{err}
		}
		o.SetupFlags = givenFlags(command, slices.Concat(own, timeoutFlags)...)
		if game.Counter != nil && o.Out == "" {
			o.Counter = game.Counter()
		}
		games, err := arena.New(o)
		if err != nil {
			return err // only a --bot can be wrong
		}
		if err := runArena(command.Context(), games, asJSON); err != nil {
			return failure{err}
		}
		return nil
	}
	flags := command.Flags()
	flags.StringArrayVar(&o.Bots, "bot", game.DefaultBots, "a bot, repeatable: "+strings.Join(game.BotNames(), ", ")+" or exec:COMMAND")
	flags.StringVar(&o.Submissions, "bots", "", "`folder` or zip of submissions, such as Canvas's or Moodle's download; it needs --out")
	flags.StringSliceVar(&o.Against, "against", nil, "the only `bots` that each submission plays, with commas between; it needs --out")
	flags.StringVar(&memory, "memory", humanize.IBytes(sandbox.DefaultMemory), "`size` of each submission's memory")
	flags.StringArrayVar(&o.Isolation.Allow, "allow", nil, "a `folder` that submissions may read, repeatable")
	flags.BoolVar(&o.Isolation.NoSandbox, "no-sandbox", false, "run submissions with your own rights, and no limits")
	flags.StringVar(&o.Out, "out", "", "`folder` for standings, feedback, replays, logs and a site; games that it has are not played again")
	flags.StringVar(&o.Viewer, "viewer", "http://"+defaultAddr, "`URL` of the gamehall in which that page's games open")
	flags.IntVar(&o.Games, "games", 100, "games for each pairing, or for each bot that plays alone; 10 with --bots")
	flags.StringVar(&seed, "seed", "", "a `number` for the whole tournament (default: 1, or with --out a random one that the folder keeps)")
	flags.IntVar(&o.Jobs, "jobs", runtime.GOMAXPROCS(0), "games to play at once; it does not change the result")
	addTimeoutFlags(command, &o.Programs)
	flags.StringVar(&o.Replays, "replays", "", "`folder` to save each game's replay in")
	flags.BoolVar(&asJSON, "json", false, "print JSON instead of tables")
	Offer(command, "bot", game.BotNames())
	Offer(command, "against", game.BotNames())
	flags.Lookup("against").Hidden = game.Seats == 1 // it stays, so that its refusal can say why
	command.MarkFlagsMutuallyExclusive("out", "replays")
	command.MarkFlagsMutuallyExclusive("memory", "no-sandbox")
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
	if (o.Submissions != "" || o.Against != nil) && o.Out == "" {
		return errors.New("--bots and --against need --out, the folder for the results")
	}
	if o.Submissions == "" && slices.ContainsFunc([]string{"memory", "allow", "no-sandbox"}, command.Flags().Changed) {
		return errors.New("--memory, --allow and --no-sandbox are for the submissions of --bots; an exec: bot runs with your own rights")
	}
	if o.Submissions != "" && !command.Flags().Changed("bot") {
		o.Bots = nil
	}
	if o.Submissions != "" && !command.Flags().Changed("games") {
		o.Games = gamesForAClass
	}
	return checkTimeouts(command, &o.Programs)
}

func readSeed(text string, o *arena.Options) (err error) {
	o.AnySeed = text == ""
	o.Seed, err = bots.ParseSeed(cmp.Or(text, "1"))
	if err != nil {
		return fmt.Errorf("--seed: %w", err)
	}
	return nil
}

func checkAgainst(game *Game, o arena.Options) error {
	if o.Against != nil && game.Seats == 1 {
		return fmt.Errorf("%s needs no --against: each bot plays alone, on the same seeds", game.Title)
	}
	for _, name := range o.Against {
		if _, err := arena.NewEntrant(game.Game, name); err != nil {
			return fmt.Errorf("--against: %w", err)
		}
	}
	return nil
}

func completeIsolation(memory string, o *submissions.Options) error {
	const least, most = 16 << 20, 1 << 40
	size, err := humanize.ParseBytes(memory)
	if err != nil || size < least || size > most {
		return fmt.Errorf("--memory must be like 512MiB or 2GiB, and at least 16MiB, not %q", memory)
	}
	o.Memory = int64(size)
	for i, folder := range o.Allow {
		o.Allow[i], err = filepath.Abs(folder)
		if err == nil {
			_, err = os.Stat(folder)
		}
		if err != nil {
			return fmt.Errorf("--allow: %w", err)
		}
	}
	return nil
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
	fmt.Fprint(os.Stderr, report.Complaints())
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
	ctx, stop := context.WithCancel(context.Background())
	var drawing sync.WaitGroup
	drawing.Go(func() {
		var bar *progressbar.ProgressBar
		var drawn arena.Progress
		for ticks := time.Tick(100 * time.Millisecond); ctx.Err() == nil; <-ticks {
			now := t.Progress()
			if now.Total == 0 {
				continue
			}
			if now.Stage != drawn.Stage || now.Total != drawn.Total {
				clearBar(bar)
				bar = progressbar.NewOptions(now.Total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowCount(), progressbar.OptionSetDescription(now.Stage))
			}
			_ = bar.Set(now.Done) // a bar that cannot be drawn is no reason to stop
			drawn = now
		}
		clearBar(bar)
	})
	return func() {
		stop()
		drawing.Wait()
	}
}

func clearBar(bar *progressbar.ProgressBar) {
	if bar != nil {
		_ = bar.Clear()
	}
}
