package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/bots/arena"
	"gamehall/internal/bots/desk"
	"gamehall/internal/bots/hosted"
	"gamehall/internal/files"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
)

type tryFlags struct {
	game                          *Game
	serve                         *serveFlags
	folder, seed, repeat, against string
	// own are the names of the game's own flags.
	own  []string
	desk desk.Options
	// repeated is the replay that --repeat names, or nil.
	repeated *record.File
}

func tryCommand(games []*Game) *cobra.Command {
	commands := forEach(games, func(game *Game) *cobra.Command {
		f := &tryFlags{game: game, serve: defaultServeFlags(games)}
		return f.command()
	})
	return EitherGame("try", "Play your bot, or watch it, with what it prints beside the board", commands...)
}

func (f *tryFlags) command() *cobra.Command {
	command := &cobra.Command{
		Use: f.game.Name + " -- COMMAND...", Short: "Try your bot at " + f.game.Title, Args: thenCommand(0),
		PreRunE: f.check, RunE: AsFailure(f.run),
	}
	f.own = f.game.addBotFlags(command, false)
	flags := command.Flags()
	flags.StringVar(&f.serve.addr, "addr", "127.0.0.1:0", "`host:port` to listen on; port 0 picks a free one")
	flags.StringVar(&f.folder, "folder", "", "`folder` to run your bot in (default: this one)")
	flags.StringVar(&f.seed, "seed", "", "a number, or the 32 digits that a forfeit gives (default: a new one for each game)")
	flags.StringVar(&f.repeat, "repeat", "", "replay `file` or URL whose game is played again, with the same deal and the same opposing moves")
	addTimeoutFlags(command, &f.desk.Programs)
	if f.game.Seats == 2 {
		names := f.game.BotNames()
		flags.StringVar(&f.against, "against", "", "a bot to watch yours against: "+strings.Join(names, ", ")+" or exec:COMMAND (default: you play)")
		flags.IntVar(&f.desk.Seat, "seat", 0, "your bot's seat, 1 or 2 (default: 2 against you, and 1 against a bot)")
		Offer(command, "against", names)
		command.MarkFlagsMutuallyExclusive("repeat", "against")
	}
	for _, flag := range append([]string{"seed"}, f.own...) {
		command.MarkFlagsMutuallyExclusive("repeat", flag)
	}
	return command
}

func (f *tryFlags) check(command *cobra.Command, _ []string) error {
	if f.desk.Seat < 0 || f.desk.Seat > 2 {
		return errors.New("--seat must be 1 or 2")
	}
	if f.seed != "" {
		seed, err := bots.ParseSeed(f.seed)
		if err != nil {
			return fmt.Errorf("--seed: %w", err)
		}
		f.desk.Seed = &seed
	}
	return checkTimeouts(command, &f.desk.Programs)
}

// run serves the desk until it is interrupted. Its games are kept only until then.
func (f *tryFlags) run(command *cobra.Command, words []string) (err error) {
	ctx, stop := untilInterrupted(command.Context())
	defer stop()
	if f.repeat != "" {
		err = f.readRepeat(ctx)
	} else {
		f.desk.Setup, err = f.game.Setup()
	}
	if err != nil {
		return err
	}
	if err := f.seatBots(command, words); err != nil {
		return err
	}
	f.serve.data, err = os.MkdirTemp("", "gamehall-try")
	if err != nil {
		return err
	}
	defer os.RemoveAll(f.serve.data)
	f.serve.options.Log = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	return f.serve.run(ctx, func(s *server.Server, url string, games map[string]*hosted.Game) error {
		f.desk.Game = games[f.game.Name]
		f.desk.URL = url
		f.desk.Out = os.Stdout
		f.desk.Errors = os.Stderr
		if f.repeated != nil {
			if err := f.takeRepeatedSetup(ctx, s); err != nil {
				return err
			}
		}
		return desk.Open(ctx, s, f.desk)
	})
}

func (f *tryFlags) seatBots(command *cobra.Command, words []string) error {
	own, err := newBotCommand(f.folder, words)
	if err != nil {
		return err
	}
	if f.game.Seats == 2 && f.against == "" && f.repeat == "" { // the student goes first
		f.desk.Seat = cmp.Or(f.desk.Seat, 2)
	}
	f.desk.Seat = cmp.Or(f.desk.Seat, 1)
	f.desk.Entrants[f.desk.Seat-1] = &arena.Entrant{Name: strings.Join(words, " "), Command: own}

	given := givenFlags(command, slices.Concat(f.own, []string{"against", "seat", "repeat"}, timeoutFlags)...)
	f.desk.Repeat = func(seed chance.Seed) string {
		if f.repeat != "" {
			return own.TryLine(f.game.Name, given...)
		}
		return own.TryLine(f.game.Name, slices.Concat(given, []string{"--seed", seed.String()})...)
	}

	other := bots.Opponent(f.desk.Seat)
	switch {
	case f.repeated != nil && f.game.Seats == 2:
		f.desk.Entrants[other-1] = desk.Recorded(f.game.Game, f.repeated, other)
	case f.against != "":
		opponent, err := arena.NewEntrant(f.game.Game, f.against)
		if err != nil {
			return err
		}
		opponent.Name = strings.TrimPrefix(opponent.Name, "exec:")
		f.desk.Entrants[other-1] = opponent
	}
	return nil
}

func (f *tryFlags) readRepeat(ctx context.Context) error {
	data, err := readFileOrURL(ctx, f.repeat)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", f.repeat, err)
	}
	f.repeated, _, err = checkReplay(ctx, f.serve.games, f.repeat, data)
	if err == nil && f.repeated.Game != f.game.MatchName() {
		return fmt.Errorf("%s is a game of %s, not of %s", f.repeat, f.repeated.Game, f.game.Name)
	}
	return err
}

// takeRepeatedSetup takes the seed, the rules and the cards or maze from the replay.
func (f *tryFlags) takeRepeatedSetup(ctx context.Context, s *server.Server) (err error) {
	file := f.repeated
	content := record.Content{Hash: record.Hash(file.Content), Data: file.Content}
	if err := s.Hall.Store.Keep(ctx, content); err != nil {
		return err
	}
	f.desk.Seed = file.Seed
	f.desk.Setup, err = f.desk.Game.Open(ctx, record.Header{Rules: file.Rules, Content: content.Hash, Options: string(file.Options)})
	return err
}

func readFileOrURL(ctx context.Context, name string) ([]byte, error) {
	if !strings.HasPrefix(name, "http://") && !strings.HasPrefix(name, "https://") {
		return files.ReadUpTo(record.MaxFileSize, name)
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, name, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answered %s", response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, record.MaxFileSize+1))
}
