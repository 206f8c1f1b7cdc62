package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"gamehall/chance"
	pacmantournament "gamehall/internal/games/pacman/tournament"
	tacticstournament "gamehall/internal/games/tactics/tournament"
	"gamehall/internal/hall/arena"
	"gamehall/pacman/autopilot"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

func arenaCommand() *cobra.Command {
	return eitherGame("arena", "Play many games between bots, and compare them", arenaPacManCommand(), arenaTacticsCommand())
}

func arenaPacManCommand() *cobra.Command {
	var flag setupFlag
	command := tournamentCommand("pacman", "Let each bot play the same games of Pac-Man", autopilot.Names(), autopilot.Names(),
		func(o arena.Options) (*arena.Tournament, error) {
			setup, err := flag.load()
			if err != nil {
				return nil, failure{err}
			}
			return pacmantournament.New(o, setup)
		})
	flag.add(command)
	return command
}

func arenaTacticsCommand() *cobra.Command {
	var flag cardsFlag
	var ids []string
	command := tournamentCommand("tactics", "Play a round robin of the card game", ai.Names(), []string{ai.Default, "random"},
		func(o arena.Options) (*arena.Tournament, error) {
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
			return tacticstournament.New(o, cards, decks)
		})
	flag.add(command)
	command.Flags().StringSliceVar(&ids, "decks", defaultDecks(), "decks to play with; every two of them meet")
	return command
}

// tournamentCommand takes an error from prepare for wrong usage, unless it is a [failure].
func tournamentCommand(game, short string, builtIn, defaultBots []string, prepare func(arena.Options) (*arena.Tournament, error)) *cobra.Command {
	var o arena.Options
	var seed uint64
	var asJSON bool
	command := &cobra.Command{Use: game, Short: short, Args: cobra.NoArgs}
	command.RunE = func(command *cobra.Command, _ []string) error {
		const maxGames, maxJobs = 1_000_000_000, 1024
		if o.Games < 1 || o.Games > maxGames || o.Jobs < 1 || o.Jobs > maxJobs || o.Timeout <= 0 {
			return fmt.Errorf("--games must be from 1 to %d, --jobs from 1 to %d, and --bot-timeout more than 0", maxGames, maxJobs)
		}
		o.Seed = chance.Number(seed)
		tournament, err := prepare(o)
		if err != nil {
			return err
		}
		if err := runTournament(command.Context(), tournament, asJSON); err != nil {
			return failure{err}
		}
		return nil
	}
	flags := command.Flags()
	flags.StringArrayVar(&o.Bots, "bot", defaultBots, "a bot, repeatable: "+strings.Join(builtIn, ", ")+" or exec:COMMAND")
	flags.IntVar(&o.Games, "games", 100, "games for each pairing, or for each bot in Pac-Man")
	flags.Uint64Var(&seed, "seed", 1, "seed for the whole tournament")
	flags.IntVar(&o.Jobs, "jobs", runtime.GOMAXPROCS(0), "games to play at once; it does not change the result")
	flags.DurationVar(&o.Timeout, "bot-timeout", 5*time.Second, "time that an exec: bot has for each answer")
	flags.StringVar(&o.Replays, "replays", "", "`folder` to save each game's replay in")
	flags.BoolVar(&asJSON, "json", false, "print JSON instead of tables")
	return command
}

func runTournament(ctx context.Context, tournament *arena.Tournament, asJSON bool) error {
	// Outside bots are in process groups of their own, which a terminal's signals miss.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	hideProgress := showProgress(tournament)
	report, err := tournament.Run(ctx)
	hideProgress()
	if err != nil {
		return err
	}
	for _, f := range report.Common().Forfeits {
		fmt.Fprintf(os.Stderr, "%s forfeited game %d: %s\n", f.Bot, f.Game, f.Reason)
	}
	if asJSON {
		return json.NewEncoder(os.Stdout).Encode(report)
	}
	_, err = fmt.Print(report)
	return err
}

// showProgress draws a bar on a terminal, and nothing anywhere else.
func showProgress(tournament *arena.Tournament) (hide func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func() {}
	}
	_, total := tournament.Progress()
	bar := progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowCount(), progressbar.OptionSetDescription("games"))
	ctx, stop := context.WithCancel(context.Background())
	var drawing sync.WaitGroup
	drawing.Go(func() {
		ticks := time.Tick(100 * time.Millisecond)
		for {
			select {
			case <-ticks:
				played, _ := tournament.Progress()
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
