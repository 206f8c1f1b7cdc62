package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"os/signal"
	"regexp"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gamehall/internal/bots/hosted"
	"gamehall/internal/bots/league"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
)

const defaultAddr = "127.0.0.1:9000"

type serveFlags struct {
	games                []*Game
	addr, data, database string
	directDatabase       string
	proxies              []string
	noRateLimit          bool
	keepDays             uint
	maxLeagueBots        int
	options              server.Options
	// onOpen is told the URL, once the server can answer. It may be nil.
	onOpen func(url string)
}

func defaultServeFlags(games []*Game) *serveFlags {
	f := &serveFlags{games: games}
	f.add(new(cobra.Command))
	return f
}

func serveCommand(games []*Game) *cobra.Command {
	f := &serveFlags{games: games}
	command := &cobra.Command{
		Use: "serve", Short: "Serve both games, and print the URL", Args: cobra.NoArgs,
		PreRunE: func(command *cobra.Command, _ []string) error {
			return cmp.Or(checkDatabase(command), checkLimits(command), f.check())
		},
		RunE: AsFailure(func(command *cobra.Command, _ []string) error { return f.serve(command.Context()) }),
	}
	f.add(command)
	return command
}

func (f *serveFlags) add(command *cobra.Command) {
	for _, game := range f.games {
		if game.ServeFlags != nil {
			game.ServeFlags(command)
		}
	}
	flags := command.Flags()
	flags.StringVar(&f.addr, "addr", defaultAddr, "`host:port` to listen on; port 0 picks a free one")
	addDataFlag(command, &f.data)
	flags.StringVar(&f.database, "database", "", "postgres:// `URL` of a database that several nodes may share, instead of --data")
	flags.StringVar(&f.directDatabase, "database-direct", "", "`URL` of the same database with no pooler, if --database is a pooler in transaction mode")
	flags.StringVar(&f.options.PublicURL, "public-url", "", "`URL` that others reach this server by, like https://games.example or https://example.org/games")
	flags.UintVar(&f.keepDays, "keep-days", 0, "delete a match this many days after its last change (default: never)")
	flags.IntVar(&f.options.MatchesPerMinute, "matches-per-minute", 600, "new matches that one address may start in a minute")
	flags.IntVar(&f.options.MaxLiveMatches, "max-live-matches", 5000, "matches in memory; idle ones leave to make room")
	flags.IntVar(&f.options.MaxSockets, "max-sockets", server.DefaultMaxSockets(), "sockets and long polls, a quarter of them only for players")
	flags.IntVar(&f.maxLeagueBots, "max-league-bots", league.DefaultMaxOnline, "students' bots that may be connected to leagues")
	flags.BoolVar(&f.noRateLimit, "no-rate-limit", false, "do not limit what one address starts or stores, or a socket's events")
	flags.StringSliceVar(&f.proxies, "trusted-proxy", nil, "`address` or CIDR range of a proxy whose X-Forwarded-For is believed")
}

// A path of these characters needs no escaping in a link or a cookie.
var publicURL = regexp.MustCompile(`^https?://[^/?#@\s%]+(/[\w~-][\w~.-]*)*$`)

func (f *serveFlags) check() error {
	if _, _, err := net.SplitHostPort(f.addr); err != nil {
		return fmt.Errorf("--addr must be like 127.0.0.1:9000, not %q", f.addr)
	}
	if f.directDatabase != "" && f.database == "" {
		return errors.New("--database-direct goes with --database")
	}
	f.options.PublicURL = strings.TrimSuffix(f.options.PublicURL, "/")
	if f.options.PublicURL != "" && !publicURL.MatchString(f.options.PublicURL) {
		return fmt.Errorf("--public-url must be a scheme, a host and perhaps a plain path, like https://example.org/games, not %q", f.options.PublicURL)
	}
	const century = 36_500 // any longer would overflow
	f.options.Keep = time.Duration(min(f.keepDays, century)) * 24 * time.Hour
	if f.noRateLimit {
		f.options.MatchesPerMinute = 0
	}
	for _, proxy := range f.proxies {
		prefix, err := parseRange(proxy)
		if err != nil {
			return fmt.Errorf("--trusted-proxy must be an IP address or a CIDR range, not %q", proxy)
		}
		f.options.TrustedProxies = append(f.options.TrustedProxies, prefix)
	}
	return nil
}

// checkLimits looks at every flag that takes a signed number, as all of those are limits.
func checkLimits(command *cobra.Command) (err error) {
	command.Flags().Visit(func(flag *pflag.Flag) {
		if limit, isNoNumber := command.Flags().GetInt(flag.Name); isNoNumber == nil && limit < 1 {
			err = fmt.Errorf("--%s must be at least 1", flag.Name)
		}
	})
	return err
}

// parseRange reads a CIDR range, or one address as a range of one.
func parseRange(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.Prefix(address.BitLen())
	}
	return netip.ParsePrefix(text)
}

// load reads the users' files, all of them, so that every fault is told at once.
func (f *serveFlags) load() (err error) {
	for _, game := range f.games {
		if game.Load != nil {
			err = errors.Join(err, game.Load())
		}
	}
	return err
}

// stopTimeout is how long stopping may take. Every acknowledged action is on disk already,
// so a store that hangs is not worth waiting for.
const stopTimeout = 4500 * time.Millisecond

// serve serves until the context is done or a signal comes.
func (f *serveFlags) serve(ctx context.Context) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	f.options.Log = slog.New(slog.NewTextHandler(os.Stderr, nil))
	stopped := make(chan error, 1)
	go func() { stopped <- f.run(ctx, f.announce) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-stopped:
		return err
	case <-time.After(stopTimeout):
		f.options.Log.Warn("stopping without the store, which does not answer")
		return nil
	}
}

// run serves until the context is done. Ready is called first, with the server's URL and its games by name.
func (f *serveFlags) run(ctx context.Context, ready func(s *server.Server, url string, games map[string]*hosted.Game) error) (err error) {
	if err := f.load(); err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	defer listener.Close()
	if err := f.openStore(ctx); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.options.Store.Close()) }()
	s := server.New(f.options)
	defer s.Close()

	var mounted []*hosted.Game
	byName := map[string]*hosted.Game{}
	for _, game := range f.games {
		byName[game.Name], err = game.Mount(s)
		if err != nil {
			return err
		}
		mounted = append(mounted, byName[game.Name])
	}
	league.Mount(s, league.Limits{Online: f.maxLeagueBots, Away: league.UsualAwayLimit}, mounted...)
	if err := ready(s, urlOf(listener.Addr())+s.Root(), byName); err != nil {
		return err
	}
	return s.Serve(ctx, listener)
}

func (f *serveFlags) announce(_ *server.Server, url string, _ map[string]*hosted.Game) error {
	fmt.Printf("gamehall is open at %s\n", url)
	if f.onOpen != nil {
		f.onOpen(url)
	}
	for _, game := range f.games {
		if game.Greeting != "" {
			fmt.Println(game.Greeting)
		}
	}
	return nil
}

func (f *serveFlags) openStore(ctx context.Context) (err error) {
	if f.database != "" {
		shared, err := store.OpenPostgres(ctx, f.database)
		if err != nil {
			return err
		}
		if err := shared.ListenAt(ctx, f.directDatabase); err != nil {
			return errors.Join(err, shared.Close())
		}
		f.options.Store = shared
		f.options.Peers = shared
		return nil
	}
	f.options.Store, err = store.OpenSQLite(ctx, f.data)
	if err != nil {
		return fmt.Errorf("%w; choose another folder with --data", err)
	}
	return nil
}

// urlOf returns a URL that a browser on this machine can open.
func urlOf(addr net.Addr) string {
	host, port, _ := net.SplitHostPort(addr.String())
	if net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, port)
}
