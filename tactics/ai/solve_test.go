package ai

import (
	"fmt"
	"slices"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/boardtest"
	"gamehall/tactics"
)

// crowdedScene returns a few units of any kind, close together, and two cards.
func crowdedScene(t *testing.T, number uint64, units int) *tactics.State {
	dice := chance.Number(number).Dice()
	tiles := []string{"d2", "e2", "f2", "d3", "e3", "f3", "g3", "d4", "e4", "f4", "c3", "b3"}
	chance.Shuffle(&dice, tiles)
	cards := slices.DeleteFunc(tactics.Builtin().Cards(), func(c *tactics.Card) bool { return c.Kind == tactics.AvatarCard })
	scene := boardtest.Scene{
		Mine: "avatar@" + tiles[0], Theirs: fmt.Sprintf("avatar@%s:2/%d", tiles[1], 3+dice.Roll(7)),
		Deck: "bad-omen serpenti bad-omen serpenti windshrike", TheirDeck: "bad-omen serpenti bad-omen serpenti windshrike",
	}
	for _, tile := range tiles[2 : 2+units] {
		card := cards[dice.Roll(len(cards))]
		side := []*string{&scene.Mine, &scene.Theirs}[dice.Roll(2)]
		if card.Kind == tactics.SpellCard {
			scene.Hand += " " + card.ID
		} else {
			*side += " " + card.ID + "@" + tile
		}
	}
	scene.Hand += " " + cards[dice.Roll(len(cards))].ID
	return scene.State(t)
}

// winsSomehow tries every action in every order, with no cleverness.
func winsSomehow(s *tactics.State, seen map[uint64]bool) bool {
	if s.Over() || seen[s.Fingerprint()] || len(seen) > 3000 {
		return s.Winner() == tactics.Player1
	}
	seen[s.Fingerprint()] = true
	for _, a := range s.Legal(nil) {
		next := *s
		if a.Verb != tactics.End && next.Apply(tactics.Player1, a) == nil && !next.NeededLuckSince(s) && winsSomehow(&next, seen) {
			return true
		}
	}
	return false
}

func TestSolveFindsEveryWinThatBruteForceDoes(t *testing.T) {
	t.Parallel()
	wins := 0
	for number := range uint64(300) {
		s := crowdedScene(t, number, 3)
		found := Solve(s.KnownTo(tactics.Player1), EffortPerSecond/20)
		if found.Actions == nil && winsSomehow(s, map[uint64]bool{}) {
			t.Errorf("it missed the win in %s", s.Position())
		}
		for _, a := range found.Actions {
			if err := s.Apply(tactics.Player1, a); err != nil {
				t.Fatal(err)
			}
		}
		if s.Winner() == tactics.Player1 {
			wins++
		} else if found.Actions != nil {
			t.Errorf("%v does not win", found.Actions)
		}
	}
	if wins < 50 {
		t.Errorf("only %d scenes had a win", wins)
	}
}

func TestNoTurnDealsMoreThanItsCeiling(t *testing.T) {
	t.Parallel()
	health := func(s *tactics.State) int { return int(s.StatsAt(s.Avatar(tactics.Player2)).Health) }
	for number := range uint64(3000) {
		s := crowdedScene(t, number, 5)
		bot, _ := New([]string{"easy", "normal"}[number%2])
		for floor := 0; s.KnownTo(tactics.Player1).OnTurn(); {
			floor = max(floor, health(s)-mostDamage(s))
			before := *s
			action := bot.Choose(s.KnownTo(tactics.Player1), Dice(chance.Number(number), tactics.Player1, s.ActionsThisTurn()))
			if err := s.Apply(tactics.Player1, action); err != nil || health(s) < floor {
				t.Fatalf("%v takes the avatar under %d in %s (%v)", action, floor, before.Position(), err)
			}
			if s.DeckCount(tactics.Player1) < before.DeckCount(tactics.Player1) {
				break // a card that is drawn is luck, which the ceiling leaves out
			}
		}
	}
}

func TestSolveTakesNoWinThatNeedsLuckAndNoNeedlessAction(t *testing.T) {
	for want, scene := range map[string]boardtest.Scene{
		"[]":          {Theirs: "avatar@i5:2/2", Hand: "blaze-hound", Deck: "truestrike serpenti serpenti"},
		"[play 3 i5]": {Mine: "serpenti@c3", Theirs: "avatar@i5:2/2 wraithling@d3", Hand: "staff-of-ykir sundrop-elixir truestrike"},
		"[play 1 c1]": {Mine: "avatar@a1 wraithling@b1 wraithling@b2", Hand: "blaze-hound", TheirDeck: "-"},
	} {
		found := Solve(scene.State(t).KnownTo(tactics.Player1), EffortPerSecond/10)
		if got := fmt.Sprint(found.Actions); got != want {
			t.Errorf("it found %s, want %s", got, want)
		}
	}
}

func TestEveryBotPlaysRandomCardsLegallyAndUnderTheCeiling(t *testing.T) {
	t.Parallel()
	health := func(s *tactics.State, seat tactics.Seat) int { return int(s.StatsAt(s.Avatar(seat)).Health) }
	for number := range uint64(24) {
		seed := chance.Number(number)
		setup, _ := tactics.NewSetup(boardtest.RandomCards(t, seed), "random", "random")
		s := tactics.Start(setup, seed)
		var meter Effort
		bot, _ := NewLimited(Names()[number%4], &meter, EffortPerSecond/10)
		for seq := 0; !s.Over(); seq++ {
			me := s.Turn()
			floor := health(&s, me.Opponent()) - mostDamage(&s)
			action := bot.Choose(s.KnownTo(me), Dice(seed, me, seq))
			if err := s.Apply(me, action); err != nil || health(&s, me.Opponent()) < floor {
				t.Fatalf("in set %d, %v is refused or deals too much: %v", number, action, err)
			}
		}
	}
}
