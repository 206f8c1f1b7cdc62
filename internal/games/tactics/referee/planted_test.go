package referee_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"gamehall/backend/protocol"
	"gamehall/chance"
	"gamehall/internal/games/tactics/referee"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

var plantedSeed = flag.Uint64("planted", 1, "the seed of the games with a planted fault")

// onCard changes one card.
func onCard(id string, change func(*tactics.Card)) func(*tactics.Card) {
	return func(c *tactics.Card) {
		if c.ID == id {
			change(c)
		}
	}
}

// inDeck is a fault in one card, which the player holds.
func inDeck(id string, change func(*tactics.Card)) fault {
	return fault{decks: [2]string{id}, cards: onCard(id, change)}
}

func noAbility(c *tactics.Card) { c.Abilities = nil }
func weaker(c *tactics.Card)    { c.Effects[0].Amount = 1 }
func tougher(c *tactics.Card)   { c.Health++ }

func lacks(keyword tactics.Keywords) func(*tactics.Card) {
	return func(c *tactics.Card) { c.Keywords &^= keyword }
}

func noTrigger(trigger tactics.Trigger) func(*tactics.Card) {
	return func(c *tactics.Card) {
		c.Abilities = slices.DeleteFunc(c.Abilities, func(a tactics.Ability) bool { return a.Trigger == trigger })
	}
}

// forgets makes units forget something that they have done.
func forgets(verb tactics.Verb, mark string) func(*doing) {
	return func(d *doing) {
		for _, u := range d.Units {
			if d.Verb == verb || verb == 0 {
				delete(u, mark)
			}
		}
	}
}

// grants lets a click through that the rules refuse for one reason, by changing the unit just for that action.
func grants(code tactics.Code, verb tactics.Verb, change func(unit map[string]any), undo func(*doing)) fault {
	granted := false
	return fault{
		click: func(r *rig, from, to tactics.Tile) (tactics.Action, bool) {
			action := tactics.Action{Verb: verb, From: from, To: to}
			refusal, _ := r.state.Check(tactics.Player1, action).(*tactics.Refusal) //nolint:errorlint // the rules wrap nothing
			granted = refusal != nil && refusal.Code == code && (verb == tactics.Move) == (r.state.Owner(to) == tactics.Nobody)
			return action, granted
		},
		before: func(d *doing) {
			if granted {
				change(d.at(d.From))
			}
		},
		after: func(d *doing) {
			if granted {
				undo(d)
			}
			granted = false
		},
	}
}

func lend(keyword string) func(map[string]any) {
	return func(u map[string]any) { u["keywords"] = []string{keyword} }
}

// showMove only draws a move, as a back end would that has no check at all.
func showMove(r *rig, from, to tactics.Tile) {
	r.send([]protocol.Command{protocol.MoveUnit{
		Head: protocol.Head{Type: "moveUnitToTile"}, Unit: protocol.Unit{Unit: r.state.UnitAt(from)}, Tile: protocol.Tile{Position: protocol.PositionOf(to)},
	}})
}

// playsOnAfter lets a unit move when the game has ended in one way.
func playsOnAfter(ending tactics.Ending) fault {
	return fault{passive: true, click: func(r *rig, from, to tactics.Tile) (tactics.Action, bool) {
		if r.state.Ending() == ending {
			showMove(r, from, to)
		}
		return tactics.Action{}, r.state.Over()
	}}
}

// plantedFaults has one for each rule.
func plantedFaults() map[string]fault {
	all := faultsOfTurns()
	maps.Copy(all, faultsOfUnits())
	maps.Copy(all, faultsOfCards())
	return all
}

func faultsOfTurns() map[string]fault {
	return map[string]fault{
		"setup": {cards: onCard("avatar", func(c *tactics.Card) { c.Health = 18 })},
		"unit-ids": {command: func(r *rig, c protocol.Command) protocol.Command {
			if draw, ok := c.(protocol.DrawUnit); ok && draw.Unit.ID == 5 {
				r.ids[5] = r.ids[1]
			}
			return c
		}},
		"mana": {after: func(d *doing) {
			if d.Verb == tactics.End && d.seat == tactics.Player2 {
				d.Players[0].Mana = min(2*d.Round, 9)
			}
		}},
		"mana-cost": {after: func(d *doing) {
			if d.Verb == tactics.Play && d.seat == tactics.Player1 {
				d.Players[0].Mana = d.was.Mana(tactics.Player1)
			}
		}},
		"draw": {after: func(d *doing) {
			if p := &d.Players[0]; d.Verb == tactics.End && d.seat == tactics.Player1 && len(p.Hand) < 6 && len(p.Deck) > 0 {
				p.Hand = append(p.Hand, p.Deck[0])
				p.Deck = p.Deck[1:]
			}
		}},
		"hand": {after: func(d *doing) {
			if d.Verb == tactics.Play && d.seat == tactics.Player1 {
				d.Players[0].Hand = append(d.Players[0].Hand, d.was.CardInHand(d.seat, int(d.Slot)).ID)
			}
		}},
		"hand-limit": {before: func(d *doing) {
			if p := &d.Players[0]; d.Verb == tactics.End && d.seat == tactics.Player1 && len(p.Hand) == 6 {
				p.Hand = p.Hand[2:]
			}
		}},
		"highlight": {command: func(_ *rig, c protocol.Command) protocol.Command {
			if tile, ok := c.(protocol.DrawTile); ok && tile.Tile.TileY == 2 {
				tile.Mode = protocol.Plain
				return tile
			}
			return c
		}},
	}
}

func faultsOfUnits() map[string]fault {
	return map[string]fault{
		"own-units": {click: func(r *rig, from, to tactics.Tile) (tactics.Action, bool) {
			steals := r.state.Owner(from) == tactics.Player2 && r.state.Owner(to) == tactics.Nobody
			if steals {
				showMove(r, from, to)
				r.rewrite(func(d *doing) { d.at(from)["at"] = to.String() }, tactics.Action{}, tactics.Player1, nil)
			}
			return tactics.Action{}, steals
		}},
		"move-range": {cards: func(c *tactics.Card) {
			c.Keywords |= map[tactics.CardKind]tactics.Keywords{tactics.AvatarCard: tactics.Flying}[c.Kind]
		}},
		"move-once":         {after: forgets(tactics.Move, "moved")},
		"move-after-attack": grants(tactics.AlreadyAttacked, tactics.Move, func(u map[string]any) { delete(u, "attacks"); delete(u, "moved") }, func(d *doing) { d.at(d.To)["attacks"] = 2 }),
		"summon-place": {cards: func(c *tactics.Card) {
			c.Keywords |= map[tactics.CardKind]tactics.Keywords{tactics.CreatureCard: tactics.Airdrop}[c.Kind]
		}},
		"summon-stats": {cards: func(c *tactics.Card) { c.Health += map[tactics.CardKind]int{tactics.CreatureCard: 1}[c.Kind] }},
		"summon-rest":  {after: forgets(0, "summoned")},
		"attack-range": grants(tactics.OutOfReach, tactics.Attack, lend("ranged"), func(d *doing) { delete(d.at(d.From), "keywords") }),
		"attack-once":  grants(tactics.AlreadyAttacked, tactics.Attack, func(u map[string]any) { delete(u, "attacks") }, func(d *doing) { d.at(d.From)["attacks"] = 2 }),
		"no-attack": withDecks("swamp-entangler", "", grants(tactics.NoAttack, tactics.Attack, func(u map[string]any) { u["attack"] = 1 }, func(d *doing) {
			d.at(d.From)["attack"] = 0
		})),
		"move-and-attack": {click: func(r *rig, from, to tactics.Tile) (tactics.Action, bool) {
			at, ok := r.state.Approach(from, to)
			return tactics.Action{}, ok && at != from && r.state.Side(tactics.Player1).Has(from) && !r.state.UnitAt(from).Keywords.Has(tactics.Flying|tactics.Rush)
		}},
		"damage": {
			before: func(d *doing) { addAttack(d, d.From, 1) },
			after: func(d *doing) {
				if d.Verb == tactics.Attack && d.at(d.From)["card"] == d.was.CardAt(d.From).ID {
					addAttack(d, d.From, -1)
				}
			},
			decks: [2]string{"sandstorm", "sandstorm"},
		},
		"counter": {
			before: func(d *doing) {
				if d.Verb == tactics.Attack && d.From.Neighbours().Has(d.To) {
					d.at(d.To)["attack"] = 0
				}
			},
			after: func(d *doing) {
				if d.Verb == tactics.Attack {
					d.at(d.To)["attack"] = d.was.UnitAt(d.To).Attack
				}
			},
			decks: [2]string{"sandstorm", "sandstorm"},
		},
		"death": {command: func(_ *rig, c protocol.Command) protocol.Command {
			if _, deletes := c.(protocol.DeleteUnit); deletes {
				return nil
			}
			return c
		}},
		"labels": {command: func(_ *rig, c protocol.Command) protocol.Command {
			if p, ok := c.(protocol.SetPlayer); ok && p.Type == "setPlayer2Health" && p.Player.Health < 20 {
				return nil
			}
			return c
		}},
		"game-end":   playsOnAfter(tactics.AvatarDied),
		"empty-deck": playsOnAfter(tactics.DeckEmpty),
	}
}

func faultsOfCards() map[string]fault {
	return map[string]fault{
		"provoke":        {cards: lacks(tactics.Provoke)},
		"ranged":         {cards: lacks(tactics.Ranged)},
		"flying":         {cards: lacks(tactics.Flying), decks: [2]string{"windshrike", "dawnwatch"}},
		"airdrop":        {cards: lacks(tactics.Airdrop), decks: [2]string{"planar-scout"}},
		"two-attacks":    {cards: lacks(tactics.TwoAttacks), decks: [2]string{"azurite-lion"}},
		"rush":           {cards: lacks(tactics.Rush), decks: [2]string{"saberspine-tiger"}},
		"zeal":           {cards: lacks(tactics.Zeal), decks: [2]string{"silverguard-knight"}},
		"stunned":        {after: forgets(0, "stunned"), decks: [2]string{"beamshock"}},
		"deathwatch":     {cards: noTrigger(tactics.Deathwatch), decks: [2]string{"nightfall"}},
		"opening-gambit": {cards: noTrigger(tactics.OpeningGambit), decks: [2]string{"gloom-chaser"}},

		// A card that only has a keyword is at fault when that keyword works for another card.
		"silverguard-knight": withDecks("sunguard", "swamp-entangler+silverguard-knight", fault{cards: onCard("silverguard-knight", lacks(tactics.Provoke))}),
		"swamp-entangler":    withDecks("sunguard", "swamp-entangler+silverguard-knight", fault{cards: onCard("swamp-entangler", lacks(tactics.Provoke))}),
		"rock-pulveriser":    withDecks("sandstorm", "rock-pulveriser+silverguard-knight", fault{cards: onCard("rock-pulveriser", lacks(tactics.Provoke))}),
		"ironcliff-guardian": withDecks("ironcliff-guardian+planar-scout", "", fault{cards: onCard("ironcliff-guardian", lacks(tactics.Airdrop))}),
		"planar-scout":       withDecks("ironcliff-guardian+planar-scout", "", fault{cards: onCard("planar-scout", lacks(tactics.Airdrop))}),
		"fire-spitter":       withDecks("fire-spitter+pyromancer", "", fault{cards: onCard("fire-spitter", lacks(tactics.Ranged))}),
		"pyromancer":         withDecks("fire-spitter+pyromancer", "", fault{cards: onCard("pyromancer", lacks(tactics.Ranged))}),
		"azurite-lion":       withDecks("azurite-lion+serpenti", "", fault{cards: onCard("azurite-lion", lacks(tactics.TwoAttacks))}),
		"serpenti":           withDecks("azurite-lion+serpenti", "", fault{cards: onCard("serpenti", lacks(tactics.TwoAttacks))}),
		"young-flamewing":    withDecks("young-flamewing+windshrike", "", fault{cards: onCard("young-flamewing", lacks(tactics.Flying))}),
		"saberspine-tiger":   inDeck("saberspine-tiger", tougher), // no other card has Rush

		"pureblade-enforcer":   inDeck("pureblade-enforcer", noAbility),
		"azure-herald":         inDeck("azure-herald", noAbility),
		"blaze-hound":          inDeck("blaze-hound", noAbility),
		"windshrike":           inDeck("windshrike", noAbility),
		"bad-omen":             inDeck("bad-omen", noAbility),
		"gloom-chaser":         inDeck("gloom-chaser", noAbility),
		"shadow-watcher":       inDeck("shadow-watcher", noAbility),
		"nightsorrow-assassin": inDeck("nightsorrow-assassin", noAbility),
		"bloodmoon-priestess":  inDeck("bloodmoon-priestess", noAbility),
		"shadowdancer":         inDeck("shadowdancer", noAbility),
		"silverguard-squire":   inDeck("silverguard-squire", noAbility),
		"truestrike":           inDeck("truestrike", weaker),
		"sundrop-elixir":       inDeck("sundrop-elixir", weaker),
		"sundrop-elixir-2024":  inDeck("sundrop-elixir-2024", weaker),
		"staff-of-ykir":        inDeck("staff-of-ykir", func(c *tactics.Card) { c.Effects[0].Attack = 1 }),
		"entropic-decay":       inDeck("entropic-decay", func(c *tactics.Card) { c.Effects[0].Kind, c.Effects[0].Amount = tactics.Damage, 1 }),
		"dark-terminus":        inDeck("dark-terminus", func(c *tactics.Card) { c.Effects = c.Effects[:1] }),
		"wraithling-swarm":     inDeck("wraithling-swarm", func(c *tactics.Card) { c.Times = 2 }),
		"horn-of-the-forsaken": inDeck("horn-of-the-forsaken", func(c *tactics.Card) { c.Effects[0].Abilities, c.Effects[0].Attack = nil, 1 }),
		"beamshock":            inDeck("beamshock", func(c *tactics.Card) { c.Target = tactics.Builtin().Card("truestrike").Target }),
	}
}

func withDecks(players, computers string, f fault) fault {
	f.decks = [2]string{players, computers}
	return f
}

func addAttack(d *doing, at tactics.Tile, amount float64) {
	if u := d.at(at); d.Verb == tactics.Attack {
		u["attack"] = u["attack"].(float64) + amount
	}
}

// refereeFault plays until a rule is broken, and then to the end of that game, to give any false accusation its chance.
func refereeFault(t *testing.T, f fault, id string, options referee.Options) *referee.Report {
	const mostGames = 12
	f.decks = [2]string{cmp.Or(f.decks[0], "sunguard"), cmp.Or(f.decks[1], "sandstorm")}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	last := mostGames
	report, err := referee.Play(ctx, referee.Match{
		Options: options, Dial: f.dialer(t, *plantedSeed), Seed: chance.Number(*plantedSeed), Fruitless: mostGames, Transcript: keepTranscripts(t),
		Progress: func(game, _ int, sofar *referee.Report) {
			if id == "" || findingOf(sofar, id).Verdict == referee.Broken {
				last = min(last, game)
			}
			if game > last {
				stop()
			}
		},
	})
	expect.NoError(t, err)
	return report
}

func TestEachPlantedFaultIsCaughtForItsRuleAndNoOther(t *testing.T) {
	t.Parallel()
	faults := plantedFaults()
	for _, rule := range referee.Rules() {
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			planted, found := faults[rule.ID]
			if !found {
				t.Fatal("no fault is planted for this rule")
			}
			synctest.Test(t, func(t *testing.T) { expectBroken(t, refereeFault(t, planted, rule.ID, referee.Options{}), rule.ID) })
		})
	}
}

func TestALabelThatIsNeverUpdatedIsNoFaultOfDamage(t *testing.T) {
	t.Parallel()
	stale := fault{command: func(_ *rig, c protocol.Command) protocol.Command {
		if label, ok := c.(protocol.SetUnitHealth); ok && label.Unit.Card != "avatar" && label.Health < label.Unit.MaxHealth {
			return nil
		}
		return c
	}}
	synctest.Test(t, func(t *testing.T) { expectBroken(t, refereeFault(t, stale, "labels", referee.Options{}), "labels") })
}

func TestABackEndThatSleepsBetweenCommandsIsNotAccused(t *testing.T) {
	t.Parallel()
	for i, sleep := range []time.Duration{700 * time.Millisecond, 2 * time.Second, 5 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			report := refereeFault(t, fault{sleep: sleep, decks: [2]string{decks[i], decks[i+1]}}, "", referee.Options{})
			expectBroken(t, report)
			expect.Equal(t, "the verdict on counters", findingOf(report, "counter").Verdict, referee.Holds)
		})
	}
}

func TestASkippedRuleIsNotJudgedNorBlamedOnItsHighlights(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		report := refereeFault(t, plantedFaults()["summon-place"], "", referee.Options{Skip: []string{"summon-place"}})
		expectBroken(t, report)
		skipped := findingOf(report, "summon-place")
		expect.Equal(t, "its verdict", skipped.Verdict, referee.NotReached)
		expect.Equal(t, "whether it was skipped", skipped.Skipped, true)
	})
}

func TestAUnitThatIsDeletedAndDrawnElsewhereHasMoved(t *testing.T) {
	t.Parallel()
	for i := range decks {
		synctest.Test(t, func(t *testing.T) {
			report := refereeFault(t, fault{redraws: true, decks: [2]string{decks[i], decks[i^1]}}, "", referee.Options{})
			expectBroken(t, report)
			expect.Equal(t, "the verdict on moving to attack", findingOf(report, "move-and-attack").Verdict, referee.Holds)
		})
	}
	synctest.Test(t, func(t *testing.T) {
		planted := plantedFaults()["move-once"]
		planted.redraws = true
		expectBroken(t, refereeFault(t, planted, "move-once", referee.Options{}), "move-once")
	})
}

func TestTilesThatStayLitAfterAnActionBreakOnlyHighlight(t *testing.T) {
	t.Parallel()
	neverClears := drops(func(r *rig, c protocol.Command) bool {
		tile, isTile := c.(protocol.DrawTile)
		return isTile && tile.Mode == protocol.Plain && r.isActing
	})
	synctest.Test(t, func(t *testing.T) {
		report := refereeFault(t, neverClears, "highlight", referee.Options{})
		expectBroken(t, report, "highlight")
		expect.Contains(t, "the cases", fmt.Sprint(findingOf(report, "highlight").Cases), "should be plain again, but is still lit")
	})
}
