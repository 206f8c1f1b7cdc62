package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gamehall/chance"
	"gamehall/internal/files"
	pacmanplay "gamehall/internal/games/pacman/play"
	tacticsplay "gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/arena"
	"gamehall/internal/hall/desk"
	"gamehall/internal/hall/driver"
	"gamehall/internal/hall/program"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
	"gamehall/tactics/ai"
)

type tryFlags struct {
	game                                string
	addr, folder, seed, repeat, against string
	seat                                int
	// serve has the cards or the maze, and fields are the game's own for choosing among them.
	serve  *serveFlags
	fields map[string]string
	desk   desk.Options
}

func tryCommand() *cobra.Command {
	return eitherGame("try", "Play your bot, or watch it, with what it prints beside the board", tryPacManCommand(), tryTacticsCommand())
}

func tryPacManCommand() *cobra.Command {
	f := &tryFlags{game: pacmanplay.Name, seat: 1, serve: defaultServeFlags()}
	var setup setupFlag
	command := f.command("Watch your bot play Pac-Man", func() (err error) {
		f.serve.games.pacMan.Config, err = setup.loadForBots()
		return err
	})
	setup.add(command)
	for _, flag := range []string{"config", "maze"} {
		command.MarkFlagsMutuallyExclusive("repeat", flag)
	}
	return command
}

func tryTacticsCommand() *cobra.Command {
	f := &tryFlags{game: tacticsplay.Name, serve: defaultServeFlags()}
	var decks []string
	command := f.command("Play your bot at the card game, or watch it play another", func() error {
		if len(decks) != 2 {
			return errors.New("--decks takes two decks, like sunguard,sandstorm")
		}
		f.fields = map[string]string{"deck": decks[0], "opponentDeck": decks[1]}
		return nil
	})
	f.serve.cards.add(command)
	flags := command.Flags()
	flags.StringSliceVar(&decks, "decks", defaultDecks(), "the decks of seats 1 and 2")
	flags.StringVar(&f.against, "against", "", "a bot to watch yours against: "+strings.Join(ai.Names(), ", ")+" or exec:COMMAND (default: you play)")
	flags.IntVar(&f.seat, "seat", 0, "your bot's seat, 1 or 2 (default: 2 against you, and 1 against a bot)")
	for _, flag := range []string{"cards", "decks", "against"} {
		command.MarkFlagsMutuallyExclusive("repeat", flag)
	}
	return command
}

// command returns one game's command. Its choose reads that game's own flags.
func (f *tryFlags) command(short string, choose func() error) *cobra.Command {
	command := &cobra.Command{Use: f.game + " -- COMMAND...", Short: short, Args: thenCommand(0)}
	command.PreRunE = func(command *cobra.Command, _ []string) error {
		if f.seat < 0 || f.seat > 2 {
			return errors.New("--seat must be 1 or 2")
		}
		return cmp.Or(f.readSeed(), checkTimeouts(command, &f.desk.Programs))
	}
	command.RunE = asFailure(func(command *cobra.Command, words []string) error {
		ctx, stop := untilInterrupted(command.Context())
		defer stop()
		if err := cmp.Or(choose(), f.serve.load()); err != nil {
			return err
		}
		if err := f.seatPlayers(ctx, command, words); err != nil {
			return err
		}
		return f.run(ctx)
	})
	flags := command.Flags()
	flags.StringVar(&f.addr, "addr", "127.0.0.1:0", "`host:port` to listen on; port 0 picks a free one")
	flags.StringVar(&f.folder, "folder", "", "`folder` to run your bot in (default: this one)")
	flags.StringVar(&f.seed, "seed", "", "a number, or the 32 digits that a forfeit gives (default: a new one for each game)")
	flags.StringVar(&f.repeat, "repeat", "", "replay `file` or URL whose game is played again, with the same deal and the same opposing moves")
	addTimeoutFlags(command, &f.desk.Programs)
	command.MarkFlagsMutuallyExclusive("repeat", "seed")
	return command
}

func (f *tryFlags) readSeed() error {
	if f.seed == "" {
		return nil
	}
	f.desk.Seed = new(chance.Seed)
	if f.desk.Seed.UnmarshalText([]byte(f.seed)) == nil {
		return nil
	}
	number, err := strconv.ParseUint(f.seed, 10, 64)
	if err != nil {
		return fmt.Errorf("--seed must be a whole number or 32 hexadecimal digits, not %.40q", f.seed)
	}
	*f.desk.Seed = chance.Number(number)
	return nil
}

func (f *tryFlags) seatPlayers(ctx context.Context, command *cobra.Command, words []string) error {
	own, err := newBotCommand(f.folder, words)
	if err != nil {
		return err
	}
	opponent, err := f.opponent(ctx)
	if err != nil {
		return err
	}
	if opponent == nil {
		f.seat = cmp.Or(f.seat, 2)
	}
	f.seat = cmp.Or(f.seat, 1)
	f.desk.Players[f.seat-1] = &desk.Player{Name: arena.Shorten(strings.Join(words, " ")), IsStudents: true, Command: own}
	if f.game == tacticsplay.Name {
		f.desk.Players[2-f.seat] = opponent
	}
	given := givenFlags(command, "cards", "decks", "config", "maze", "against", "seat", "repeat", "bot-timeout", "start-timeout")
	f.desk.Repeat = func(seed chance.Seed) string {
		if f.repeat != "" {
			return own.TryLine(f.game, given...)
		}
		return own.TryLine(f.game, slices.Concat(given, []string{"--seed", seed.String()})...)
	}
	return nil
}

// opponent returns nil if there is none but the student.
func (f *tryFlags) opponent(ctx context.Context) (*desk.Player, error) {
	line, isOutside := strings.CutPrefix(f.against, "exec:")
	switch {
	case f.repeat != "":
		file, err := f.readRepeat(ctx)
		if err != nil {
			return nil, err
		}
		return &desk.Player{Name: arena.Shorten("recorded " + file.Names[2-cmp.Or(f.seat, 1)]), BuiltIn: ai.Default, Recorded: file}, nil
	case f.against == "":
		return nil, nil
	case isOutside:
		command := program.ParseCommand("", line)
		if command.Problem != nil {
			return nil, fmt.Errorf("cannot run the bot %s: %w", f.against, command.Problem)
		}
		return &desk.Player{Name: arena.Shorten(line), Command: command}, nil
	default:
		_, err := ai.New(f.against)
		return &desk.Player{Name: f.against, BuiltIn: f.against}, err
	}
}

// readRepeat takes the seed, the rules and the cards or maze from a replay.
func (f *tryFlags) readRepeat(ctx context.Context) (*record.File, error) {
	data, err := readFileOrURL(ctx, f.repeat)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", f.repeat, err)
	}
	file, _, err := checkReplay(ctx, f.repeat, data)
	if err != nil {
		return nil, err
	}
	if file.Game != f.game {
		return nil, fmt.Errorf("%s is a game of %s, not of %s", f.repeat, file.Game, f.game)
	}
	f.desk.Seed = file.Seed
	f.desk.Rules = file.Rules
	f.desk.Choice = driver.Choice{Content: record.Content{Hash: record.Hash(file.Content), Data: file.Content}, Options: file.Options}
	return file, nil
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

// run serves the desk until the context is done. Its games are kept only until then.
func (f *tryFlags) run(ctx context.Context) (err error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	defer listener.Close()
	folder, err := os.MkdirTemp("", "gamehall-try")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	options := f.serve.options
	options.Log = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	options.Store, err = store.OpenSQLite(ctx, folder)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, options.Store.Close()) }()
	s := server.New(options)
	defer s.Close()
	games, err := mountGames(s, f.serve.games)
	if err != nil {
		return err
	}
	f.desk.Game = games[f.game]
	f.desk.URL = urlOf(listener.Addr())
	f.desk.Out = os.Stdout
	f.desk.Errors = os.Stderr
	if f.repeat == "" {
		f.desk.Choice, err = f.desk.Game.Choose(ctx, server.DefaultRequest(f.game, f.fields))
		if err != nil {
			return err
		}
	}
	if err := desk.Open(ctx, s, f.desk); err != nil {
		return err
	}
	return s.Serve(ctx, listener)
}
