package tactics_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still choose another
	os.Exit(m.Run())
}

type scene = boardtest.Scene

// A game is played by tests that are written from player 1's side.
type game struct {
	*tactics.State
	t        *testing.T
	me, them tactics.Seat
}

// fromBothSeats runs a test as written, and again mirrored for player 2.
func fromBothSeats(t *testing.T, s scene, test func(*game)) {
	t.Helper()
	for _, seat := range tactics.Seats {
		t.Run(fmt.Sprint("player ", seat), func(t *testing.T) {
			g := &game{t: t, me: seat, them: seat.Opponent()}
			s := s
			if !strings.Contains(s.Mine, "avatar@") {
				s.Mine = "avatar@a1 " + s.Mine
			}
			if !strings.Contains(s.Theirs, "avatar@") {
				s.Theirs = "avatar@i5 " + s.Theirs
			}
			s.Seat, s.Mine, s.Theirs = seat, g.mirror(s.Mine), g.mirror(s.Theirs)
			g.State = s.State(t)
			test(g)
		})
	}
}

var tileName = regexp.MustCompile(`\b[a-i][1-5]\b`)

func (g *game) mirror(text string) string {
	if g.me == tactics.Player1 {
		return text
	}
	return tileName.ReplaceAllStringFunc(text, func(name string) string { return string('i'-name[0]+'a') + name[1:] })
}

func (g *game) tile(name string) tactics.Tile {
	g.t.Helper()
	at, err := tactics.ParseTile(g.mirror(name))
	if err != nil {
		g.t.Fatal(err)
	}
	return at
}

func (g *game) try(text string) ([]tactics.Event, error) {
	a, err := tactics.ParseAction(g.mirror(text))
	if err != nil {
		return nil, err
	}
	return g.Record(g.Turn(), a)
}

// do takes actions for whoever is on turn, and returns the last one's events.
func (g *game) do(actions string) (events []tactics.Event) {
	g.t.Helper()
	for text := range strings.SplitSeq(actions, ";") {
		var err error
		events, err = g.try(text)
		if err != nil {
			g.t.Fatalf("%s: %v", text, err)
		}
	}
	return events
}

func (g *game) refuses(action string, want tactics.Code) {
	g.t.Helper()
	before := *g.State
	_, err := g.try(action)
	if refusal, ok := errors.AsType[*tactics.Refusal](err); !ok || refusal.Code != want {
		g.t.Errorf("%s: got %#v, want the code %s", action, err, want)
	}
	if *g.State != before {
		g.t.Errorf("%s was refused but changed the game", action)
	}
}

// shows checks tiles against entries like "c3 3/2", "c3 my wraithling" or "c3 empty".
func (g *game) shows(entries ...string) {
	g.t.Helper()
	for _, entry := range entries {
		name, want, _ := strings.Cut(entry, " ")
		got := "empty"
		if at := g.tile(name); g.Owner(at) != tactics.Nobody {
			u := g.UnitAt(at)
			whose := map[tactics.Seat]string{g.me: "my", g.them: "their"}[u.Owner]
			got = fmt.Sprintf("%s %s %d/%d", whose, u.Card, u.Attack, u.Health)
		}
		if !strings.Contains(" "+got+" ", " "+want+" ") {
			g.t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

// covers checks tiles against a drawing in which x marks them.
func (g *game) covers(tiles tactics.Tiles, drawing ...string) {
	g.t.Helper()
	for row, line := range drawing {
		for column, mark := range line {
			name := tactics.TileAt(column, row).String()
			if got := tiles.Has(g.tile(name)); got != (mark == 'x') {
				g.t.Errorf("%s included: %v", name, got)
			}
		}
	}
}

func (g *game) holds(seat tactics.Seat, want string) {
	g.t.Helper()
	expect.Equal(g.t, "the hand", strings.Join(g.OpenView().Players[seat.Index()].Hand, " "), want)
}

func (g *game) count(card string, among tactics.Tiles) (n int) {
	for at := range (among & g.Side(g.me)).All() {
		if g.CardAt(at).ID == card {
			n++
		}
	}
	return n
}

const anywhere = ^tactics.Tiles(0)
