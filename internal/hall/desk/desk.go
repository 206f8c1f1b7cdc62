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

	"golang.org/x/sync/errgroup"

	"gamehall/chance"
	"gamehall/internal/hall/driver"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/program"
	"gamehall/internal/hall/server"
	"gamehall/source"
)

// Path is the link's. It leads to the present game, or starts the next.
const Path = "/try"

// Options say what is to be tried.
type Options struct {
	Game   driver.Game
	Choice driver.Choice
	// Rules is 0 for the newest, and Seed is nil for a new one in each game.
	Rules int
	Seed  *chance.Seed
	// Players are by seat. A seat with none is the student's own, in a game for two.
	Players  [2]*Player
	Programs program.Options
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
	for i, player := range d.Players[:d.Game.Seats()] {
		if player == nil {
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
	page := "/" + d.Game.Page() + "?match=" + d.now.ID + "&notes=1"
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
	page := "/" + d.Game.Page() + "?replay=" + id
	if second := d.Players[1]; second != nil && second.IsStudents {
		page += "&seat=2"
	}
	return page
}

// start needs mu.
func (d *Desk) start(ctx context.Context) error {
	plan, err := d.Game.PlanForBots(d.Choice, false)
	if err != nil {
		return err
	}
	plan.Rules = cmp.Or(d.Rules, plan.Rules)
	plan.Seed = d.Seed
	plan.Seat = d.personsSeat()
	for i, player := range d.Players {
		if player != nil {
			plan.Bots[i] = player.Name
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
	var seats errgroup.Group
	var faults [2]*program.Fault
	for i, player := range d.Players {
		if player == nil {
			continue
		}
		bot, stop := d.seat(ctx, player, id)
		defer stop()
		seats.Go(func() (err error) {
			faults[i], err = driver.Drive(ctx, m, i+1, bot)
			return err
		})
	}
	if err := seats.Wait(); err != nil {
		return err
	}
	d.markEnded()
	return d.report(ctx, m, faults)
}

func (d *Desk) report(ctx context.Context, m *match.Match, faults [2]*program.Fault) error {
	stored, err := d.server.Hall.Store.Load(ctx, m.Header.ID)
	if err != nil {
		return err
	}
	outcome, err := d.Game.Outcome(ctx, stored)
	if err != nil {
		return err
	}
	names := m.Names()
	if seat := d.personsSeat(); seat != 0 {
		names[seat-1] = "You"
	}
	fmt.Fprintln(d.Out, source.Printable(outcome.Sentence(names[:d.Game.Seats()])))
	for _, fault := range faults {
		if fault != nil {
			fault.Repeat = d.Repeat(m.Header.Seed)
			fmt.Fprint(d.Errors, fault.Details())
		}
	}
	fmt.Fprintf(d.Out, "The replay is at %s\nThe first link plays again, and Ctrl-C stops.\n", d.URL+d.replayPage(m.Header.ID))
	return nil
}
