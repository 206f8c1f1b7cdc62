package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"gamehall/chance"
	pacmantournament "gamehall/internal/games/pacman/tournament"
	tacticstournament "gamehall/internal/games/tactics/tournament"
	"gamehall/internal/hall/arena"
	"gamehall/internal/hall/contest"
	"gamehall/pacman/autopilot"
	"gamehall/source"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

func arenaCommand() *cobra.Command {
	return eitherGame("arena", "Play many games between bots, and compare them", arenaPacManCommand(), arenaTacticsCommand())
}

func arenaPacManCommand() *cobra.Command {
	var flag setupFlag
	command := tournamentCommand("pacman", "Let each bot play the same games of Pac-Man", autopilot.Names(), autopilot.Names(),
		func() (arena.Game, error) {
			setup, err := flag.loadForBots()
			if err != nil {
				return nil, failure{err}
			}
			return pacmantournament.New(setup)
		})
	flag.add(command)
	return command
}

func arenaTacticsCommand() *cobra.Command {
	var flag cardsFlag
	var ids []string
	command := tournamentCommand("tactics", "Play a round robin of the card game", ai.Names(), []string{ai.Default, "random"},
		func() (arena.Game, error) {
			cards, err := flag.load()
			if err != nil {
				return nil, failure{err}
			}
			if len(ids) < 2 {
				return nil, errors.New("--decks takes two or more decks, like sunguard,sandstorm")
			}
			decks := make([]*tactics.Deck, len(ids))
			for i, id := range ids {
				decks[i], err = cards.Deck(id)
				if err != nil {
					return nil, failure{err}
				}
			}
			return tacticstournament.New(cards, decks)
		})
	flag.add(command)
	command.Flags().StringSliceVar(&ids, "decks", defaultDecks(), "decks to play with; every two of them meet")
	return command
}

// A tournament is an [arena.Tournament] or a [contest.Contest].
type tournament interface {
	Run(context.Context) (arena.Report, error)
	Progress() (played, total int)
}

// tournamentCommand takes an error from loadGame for wrong usage, unless it is a [failure].
func tournamentCommand(name, short string, builtIn, defaultBots []string, loadGame func() (arena.Game, error)) *cobra.Command {
	var o contest.Options
	var seed uint64
	var asJSON bool
	command := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs}
	command.RunE = func(command *cobra.Command, _ []string) error {
		o.Seed = chance.Number(seed)
		if err := completeOptions(command, &o); err != nil {
			return err
		}
		game, err := loadGame()
		if err != nil {
			return err
		}
		t, err := newTournament(o, game)
		if err != nil {
			return err
		}
		if err := runTournament(command.Context(), t, asJSON); err != nil {
			return failure{err}
		}
		return nil
	}
	flags := command.Flags()
	flags.StringArrayVar(&o.Bots, "bot", defaultBots, "a bot, repeatable: "+strings.Join(builtIn, ", ")+" or exec:COMMAND")
	flags.StringVar(&o.Submissions, "bots", "", "`folder` in which each folder or file is a bot; it needs --out")
	flags.StringVar(&o.Out, "out", "", "`folder` for standings, replays, logs and a page; games that it has are not played again")
	flags.StringVar(&o.Viewer, "viewer", "http://"+defaultAddr, "`URL` of the gamehall in which that page's games open")
	flags.IntVar(&o.Games, "games", 100, "games for each pairing, or for each bot in Pac-Man; 10 with --bots")
	flags.Uint64Var(&seed, "seed", 1, "seed for the whole tournament")
	flags.IntVar(&o.Jobs, "jobs", runtime.GOMAXPROCS(0), "games to play at once; it does not change the result")
	addTimeoutFlags(command, &o.Programs)
	flags.StringVar(&o.Replays, "replays", "", "`folder` to save each game's replay in")
	flags.BoolVar(&asJSON, "json", false, "print JSON instead of tables")
	command.MarkFlagsMutuallyExclusive("out", "replays")
	return command
}

// completeOptions checks the flags, and fills in those whose defaults depend on others.
func completeOptions(command *cobra.Command, o *contest.Options) error {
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
	o.SetupFlags = givenFlags(command, "cards", "config", "maze", "bot-timeout", "start-timeout")
	return checkTimeouts(command, &o.Programs)
}

func newTournament(o contest.Options, game arena.Game) (tournament, error) {
	if o.Out == "" {
		return arena.New(o.Options, game)
	}
	c, err := contest.New(o, game)
	if err != nil {
		return nil, failure{err}
	}
	return c, nil
}

func runTournament(ctx context.Context, t tournament, asJSON bool) error {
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
func showProgress(t tournament) (hide func()) {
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
