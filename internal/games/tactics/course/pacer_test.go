package course_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"gamehall/backend/protocol"
	"gamehall/chance"
	"gamehall/internal/games/tactics/course"
	"gamehall/internal/games/tactics/view"
	"gamehall/internal/testkit/boardtest"
	"gamehall/tactics"
)

var traitsOf = map[int]course.Traits{
	2021: {Defers: true, Reports: true, RowFirst: true, NoticeWidth: 16},
	2024: {Defers: true, Reports: true, NoticeWidth: 38},
}

// A rig joins a game, the real table, a pacer and the model, as the server does.
type rig struct {
	t      *testing.T
	state  tactics.State
	random *rand.Rand
	table  *view.Table
	client *model
	// pacer is nil to send every command at once.
	pacer *course.Pacer
	// lit is how the table last asked for each tile to be lit.
	lit [tactics.TileCount]protocol.TileMode
}

// firstRandomSet is the seed from which games are played with invented cards.
const firstRandomSet = 8

func sitDown(t *testing.T, seed uint64, client *model, pacer *course.Pacer) *rig {
	t.Helper()
	decks := tactics.Builtin().Decks()
	setup, err := tactics.NewSetup(tactics.Builtin(), decks[seed%4].ID, decks[(seed+1)%4].ID)
	if seed >= firstRandomSet {
		setup, err = tactics.NewSetup(boardtest.RandomCards(t, chance.Number(seed)), "random", "random")
	}
	if err != nil {
		t.Fatal(err)
	}
	s := &rig{t: t, state: tactics.Start(setup, chance.Number(seed)), random: rand.New(rand.NewPCG(seed, 0)), client: client, pacer: pacer}
	s.table = view.New(view.NewOwnArt(""), s.known())
	s.show(s.table.Draw())
	return s
}

func sitPaced(t *testing.T, seed uint64, traits course.Traits) *rig {
	t.Helper()
	client := newModel(traits.RowFirst)
	return sitDown(t, seed, client, course.NewPacer(client, traits))
}

func (s *rig) known() tactics.Knowledge { return new(s.state).KnownTo(tactics.Player1) }

func (s *rig) show(commands []protocol.Command) {
	for _, c := range commands {
		if tile, ok := c.(protocol.DrawTile); ok {
			s.lit[tile.Tile.Tile()] = tile.Mode
		}
		if s.pacer == nil {
			s.client.Send(c)
		}
	}
	if s.pacer != nil {
		s.pacer.Play(commands)
	}
}

// rest lets time pass between plays, and redraws if the pacer asks.
func (s *rig) rest(length time.Duration) {
	var heard protocol.Event
	for end := time.Now().Add(length); s.client.Await(max(time.Until(end), 0), func(e protocol.Event) bool { heard = e; return true }); {
		if s.pacer != nil && s.pacer.Hear(heard) {
			s.show(s.table.Draw())
			end = time.Now().Add(length)
		}
	}
}

func (s *rig) take(a tactics.Action) {
	s.t.Helper()
	events, err := s.state.Record(s.state.Turn(), a)
	if err != nil {
		s.t.Fatal(err)
	}
	s.show(s.table.Show(tactics.SeenBy(tactics.Player1, events), s.known()))
}

func (s *rig) click(reply view.Reply) {
	s.show(reply.Commands)
	for _, a := range reply.Actions {
		s.take(a)
	}
}

// step takes a random action, player 1's by clicks with no time between them.
func (s *rig) step() {
	legal := s.state.Legal(nil)
	a := legal[s.random.IntN(len(legal))]
	if s.state.Turn() == tactics.Player2 {
		s.take(a)
		return
	}
	// A change of mind lights and clears tiles, and a stray click earns a notice.
	s.click(s.table.ClickCard(1 + s.random.IntN(tactics.HandSize)))
	s.click(s.table.ClickOther())
	switch a.Verb {
	case tactics.End:
		s.click(s.table.ClickEndTurn())
		return
	case tactics.Play:
		s.click(s.table.ClickCard(int(a.Slot)))
	case tactics.Move, tactics.Attack:
		s.click(s.table.ClickTile(a.From))
	default:
	}
	s.click(s.table.ClickTile(a.To))
}

// truth is what [model.look] should return.
func (s *rig) truth() string {
	view, units, panels := s.known().View(), map[tactics.UnitID]string{}, map[string]int{}
	for _, u := range view.Units {
		units[u.ID] = fmt.Sprintf("%v %d/%d", u.At, u.Attack, u.Health)
	}
	for i, p := range view.Players {
		panels[fmt.Sprintf("setPlayer%dHealth", i+1)], panels[fmt.Sprintf("setPlayer%dMana", i+1)] = p.Health, p.Mana
	}
	var hand [tactics.HandSize]string
	copy(hand[:], view.Players[0].Hand)
	return fmt.Sprint(units, hand, panels, s.lit)
}

func (s *rig) wantTrueBoard() {
	s.t.Helper()
	s.rest(2 * frameTime)
	if got, want := s.client.look(), s.truth(); got != want || len(s.client.hazards) > 0 {
		s.t.Fatalf("hazards: %v\nthe client shows %s\nand the truth is %s", s.client.hazards, got, want)
	}
}

func TestPacedGamesShowTheTrueBoard(t *testing.T) {
	t.Parallel()
	for year, traits := range traitsOf {
		for seed := range uint64(firstRandomSet + 16) {
			t.Run(fmt.Sprint(year, "/", seed), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					s := sitPaced(t, seed, traits)
					for !s.state.Over() {
						s.step()
						if s.random.IntN(3) == 0 { // else the next step follows at once
							s.wantTrueBoard()
						}
					}
					s.wantTrueBoard()
					s.show(s.table.Draw())
					s.wantTrueBoard()
					for _, text := range s.client.notices {
						if utf8.RuneCountInString(text) > traits.NoticeWidth {
							t.Errorf("the notice %q does not fit", text)
						}
					}
				})
			})
		}
	}
}

func TestUnpacedGamesHitTheHazards(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hit := map[string]bool{}
		for seed := range uint64(8) {
			client := newModel(true)
			client.hazards = hit
			s := sitDown(t, seed, client, nil)
			s.rest(time.Second)
			s.show(s.table.Draw())
			for !s.state.Over() {
				s.step()
				if s.random.IntN(8) == 0 {
					s.rest(2 * frameTime)
					client.look()
				}
			}
		}
		for _, hazard := range []string{lostLabel, lostDelete, staleTile, frozenWalker, deletedWalker, doubleSprite, stuckAttack, wrongRoute} {
			if !hit[hazard] {
				t.Errorf("it never happened that %s", hazard)
			}
		}
	})
}

// The table avoids these two by itself, so no game can show that the model has them.
func TestTheModelMindsUnitIDAndTheOrderOfDeletes(t *testing.T) {
	for _, of2021 := range []bool{true, false} {
		client := newModel(of2021)
		for n := 1; n <= 2; n++ {
			client.Send(protocol.DrawCard{Position: n, Card: protocol.Card{Card: "serpenti"}})
			client.Send(protocol.MoveUnit{Unit: protocol.Unit{Unit: tactics.Unit{ID: tactics.UnitID(n)}}})
		}
		client.Send(protocol.DeleteCard{Position: 1})
		if !client.hazards[frozenWalker] || client.hazards[brokenSlot] != of2021 {
			t.Errorf("of 2021: %v; the hazards are %v", of2021, client.hazards)
		}
	}
}

func TestATabHiddenInMidMoveIsRedrawn(t *testing.T) {
	t.Parallel()
	for year, traits := range traitsOf {
		for seed := range uint64(8) {
			t.Run(fmt.Sprint(year, "/", seed), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					s := sitPaced(t, seed, traits)
					for range 5 * seed {
						s.step()
					}
					var hiddenAt time.Time
					s.client.onWalk = func(walk) { s.client.hidden, s.client.onWalk, hiddenAt = true, nil, time.Now() }
					for !s.client.hidden {
						s.step()
					}
					for range 10 {
						s.step()
					}
					if waited := time.Since(hiddenAt); !s.pacer.Stalled() || waited > 20*time.Second {
						t.Fatalf("stalled: %v, after %v", s.pacer.Stalled(), waited)
					}
					s.rest(time.Minute)
					s.client.hidden = false
					s.rest(beatTime)
					s.wantTrueBoard()
					for !s.state.Over() {
						s.step()
					}
					s.wantTrueBoard()
				})
			})
		}
	}
}

func TestAClientThatNeverReportsIsWaitedForOnce(t *testing.T) {
	for _, traits := range []course.Traits{{}, {Defers: true}} {
		synctest.Test(t, func(t *testing.T) {
			play := func(silent bool) time.Duration {
				began, client := time.Now(), newModel(false)
				client.silent = silent
				s := sitDown(t, 1, client, course.NewPacer(client, traits))
				for !s.state.Over() {
					s.step()
					if s.pacer.Stalled() {
						t.Fatalf("%+v: the pacer gave up", traits)
					}
				}
				return time.Since(began)
			}
			if silent, reporting := play(true), play(false); silent > reporting {
				t.Errorf("%+v: a game takes %v, and %v with reports", traits, silent, reporting)
			}
		})
	}
}

func TestNoticesFit(t *testing.T) {
	const dear = "Fire Spitter costs 4 mana, and you have 2."
	for _, c := range []struct {
		width            int
		code, text, want string
	}{
		{0, "no-mana", dear, dear},
		{16, "no-mana", dear, "Not enough mana"},
		{38, "no-mana", dear, "Not enough mana"},
		{38, "occupied", "That tile is taken.", "That tile is taken."},
		{16, "turn", strings.Repeat("é", 16), strings.Repeat("é", 16)},
		{16, "turn", strings.Repeat("é", 17), strings.Repeat("é", 15) + "…"},
	} {
		client := newModel(false)
		course.NewPacer(client, course.Traits{NoticeWidth: c.width}).Play([]protocol.Command{view.Notice(c.code, c.text)})
		if got := client.notices[0]; got != c.want {
			t.Errorf("%q in %d characters is %q, want %q", c.text, c.width, got, c.want)
		}
	}
}

func TestATabHiddenAgainBeforeItsMoveEndsIsLeftAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := sitPaced(t, 0, traitsOf[2024])
		s.client.onWalk = func(walk) { s.client.hidden = true } // so each showing lasts one frame
		s.take(tactics.Action{Verb: tactics.Move, From: tactics.TileAt(1, 2), To: tactics.TileAt(3, 2)})
		s.client.hidden = false
		s.rest(time.Minute)
		s.client.hidden, s.client.onWalk = false, nil
		s.rest(time.Minute)
		s.wantTrueBoard()
	})
}

func TestALostUnitStoppedDoesNotStallForGood(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := sitPaced(t, 0, traitsOf[2024])
		s.client.silent = true
		s.take(tactics.Action{Verb: tactics.Move, From: tactics.TileAt(1, 2), To: tactics.TileAt(3, 2)})
		s.client.silent = false
		s.rest(time.Minute)
		s.take(tactics.Action{Verb: tactics.End})
		s.wantTrueBoard()
	})
}

func TestATabHiddenAtAnyMomentCatchesUp(t *testing.T) {
	t.Parallel()
	for year, traits := range traitsOf {
		for seed := range uint64(8) {
			t.Run(fmt.Sprint(year, "/", seed), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					for s := sitPaced(t, seed, traits); !s.state.Over(); {
						s.client.hidden = s.random.IntN(3) == 0
						s.step()
						if !s.client.hidden {
							s.rest(2 * beatTime)
							s.wantTrueBoard()
						}
					}
				})
			})
		}
	}
}
