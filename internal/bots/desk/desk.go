// Package desk is where a student tries a bot: on a server of their own, against themselves
// or another bot, with what it prints kept beside each of its decisions.
package desk

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"sync"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/bots/arena"
	"gamehall/internal/bots/hosted"
	"gamehall/internal/bots/process"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/server"
	"gamehall/source"
)

// Path is the link's. It leads to the present game, or starts the next.
const Path = "/try"

// Options say what is to be tried.
type Options struct {
	Game  *hosted.Game
	Setup *bots.Setup
	// Seed is nil for a new one in each game.
	Seed *chance.Seed
	// Entrants are by seat. A seat with none is the student's own, in a game for two.
	Entrants [2]*arena.Entrant
	// Seat is that of the student's bot.
	Seat     int
	Programs process.Options
	// Repeat returns the command that plays a game again.
	Repeat func(chance.Seed) string
	// URL is the server's. Out is told how each game goes, and Errors why a bot forfeits.
	URL         string
	Out, Errors io.Writer
}

// A Desk plays one game after another.
type Desk struct {
	Options
	server *server.Server

	mu sync.Mutex
	// now is the latest game, and visited is set once the link has led to it.
	now            match.Ticket
	ended, visited bool
}

// Open adds a desk to a server. A game between bots starts at once, and one with a person when they come.
func Open(ctx context.Context, s *server.Server, o Options) error {
	o.Programs.Game = o.Game.Name
	o.Programs.Rules = o.Setup.Rules()
	o.Programs.Notes = true
	d := &Desk{Options: o, server: s}
	s.Handle("GET "+Path, d.visit)
	if d.personsSeat() != 0 {
		fmt.Fprintf(o.Out, "Play your bot at %s\n", o.URL+Path)
		return nil
	}
	fmt.Fprintf(o.Out, "Watch your bot at %s\n", o.URL+Path)
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.start(ctx)
}

// personsSeat returns 0 if only bots play.
func (d *Desk) personsSeat() int {
	for i, entrant := range d.Entrants[:d.Game.Seats] {
		if entrant == nil {
			return i + 1
		}
	}
	return 0
}

// visit leads to the game in progress, or to the replay of one that has not been seen. Failing
// that it starts a game, which runs the bot's files as they are now.
func (d *Desk) visit(w http.ResponseWriter, r *http.Request) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.now.ID == "" || d.ended && d.visited {
		if err := d.start(r.Context()); err != nil {
			return err
		}
	}
	d.visited = true
	page := "/" + d.Game.Page + "?match=" + d.now.ID + "&notes=1"
	if d.ended {
		page = d.replayPage(d.now.ID)
	} else if d.now.Token != "" {
		d.server.GiveSeat(w, d.now)
	}
	w.Header().Set("Cache-Control", "no-store")
	http.Redirect(w, r, page, http.StatusFound)
	return nil
}

// replayPage shows the hand of the student's bot.
func (d *Desk) replayPage(id string) string {
	page := "/" + d.Game.Page + "?replay=" + id
	if d.Seat == 2 {
		page += "&seat=2"
	}
	return page
}

// start needs mu.
func (d *Desk) start(ctx context.Context) error {
	seed := cmp.Or(d.Seed, new(match.RandomSeed()))
	plan, err := hosted.Plan(d.Setup, *seed, 0)
	if err != nil {
		return err
	}
	plan.Seat = d.personsSeat()
	for i, entrant := range d.Entrants {
		if entrant != nil {
			plan.Reserved[i] = arena.Shorten(entrant.Name)
		}
	}
	ticket, err := d.server.Hall.Create(ctx, plan)
	if err != nil {
		return err
	}
	d.now = ticket
	d.ended = false
	d.visited = false
	d.server.Go(func(ctx context.Context) {
		if err := d.play(ctx, ticket.ID); err != nil && ctx.Err() == nil {
			fmt.Fprintln(d.Errors, "The game cannot go on:", source.Printable(err.Error()))
			d.markEnded()
		}
	})
	return nil
}

func (d *Desk) markEnded() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.ended = true
}

func (d *Desk) play(ctx context.Context, id string) error {
	m, release, err := d.server.Hall.Open(ctx, id)
	if err != nil {
		return err
	}
	defer release()
	seats := hosted.Seats{Game: d.Game, Match: m}
	for i, entrant := range d.Entrants {
		if entrant != nil {
			bot, running := entrant.Start(ctx, d.Programs)
			defer running.Stop()
			seats.Bots[i] = bot
			seats.Outside[i] = running != nil
		}
	}
	outcome, err := seats.Play(ctx)
	if err == nil {
		d.markEnded()
		d.report(m, outcome)
	}
	return err
}

func (d *Desk) report(m *match.Match, outcome bots.Outcome) {
	names := m.Names()
	if seat := d.personsSeat(); seat != 0 {
		names[seat-1] = "You"
	}
	fmt.Fprintln(d.Out, source.Printable(outcome.Sentence(names[:d.Game.Seats])))
	for _, fault := range outcome.Faults {
		if fault != nil {
			fault.Repeat = d.Repeat(m.Header.Seed)
			fmt.Fprint(d.Errors, fault.Details())
		}
	}
	fmt.Fprintf(d.Out, "The replay is at %s\nThe first link plays again, and Ctrl-C stops.\n", d.URL+d.replayPage(m.Header.ID))
}
