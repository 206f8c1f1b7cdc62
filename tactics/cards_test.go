package tactics_test

import (
	"fmt"
	"testing"

	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

func TestEveryCardsCostStatsAndText(t *testing.T) {
	want := map[string]string{
		"avatar":               "0 2/20 ",
		"wraithling":           "0 1/1 ",
		"comodo-charger":       "1 1/3 ",
		"pureblade-enforcer":   "2 1/4 When the opponent casts a spell: give +1/+1 to this unit.",
		"azure-herald":         "2 1/4 Opening Gambit: heal your avatar by 3.",
		"silverguard-knight":   "3 1/5 Provoke, Zeal.",
		"azurite-lion":         "3 2/3 Two attacks.",
		"fire-spitter":         "4 3/2 Ranged.",
		"hailstone-golem":      "4 4/6 ",
		"ironcliff-guardian":   "5 3/10 Provoke, Airdrop.",
		"truestrike":           "1 0/0 Deal 2 damage to an enemy unit.",
		"sundrop-elixir":       "1 0/0 Heal a unit by 5.",
		"planar-scout":         "1 2/1 Airdrop.",
		"rock-pulveriser":      "2 1/4 Provoke.",
		"pyromancer":           "2 2/1 Ranged.",
		"bloodshard-golem":     "3 4/3 ",
		"blaze-hound":          "3 4/3 Opening Gambit: you draw a card, then the opponent draws a card.",
		"windshrike":           "4 4/3 Flying. When this unit dies: you draw a card.",
		"serpenti":             "6 7/4 Two attacks.",
		"staff-of-ykir":        "2 0/0 Give +2 attack to your avatar.",
		"entropic-decay":       "5 0/0 Destroy a creature.",
		"bad-omen":             "0 0/1 Deathwatch: give +1 attack to this unit.",
		"horn-of-the-forsaken": "1 0/0 Give an artifact with 3 charges to your avatar (it replaces any other, and has \"When the bearer deals a blow: summon a 1/1 Wraithling on a random empty tile beside the bearer\").",
		"gloom-chaser":         "2 3/1 Opening Gambit: summon a 1/1 Wraithling on the empty tile directly behind this unit.",
		"shadow-watcher":       "3 3/2 Deathwatch: give +1/+1 to this unit.",
		"wraithling-swarm":     "3 0/0 Summon a 1/1 Wraithling on an empty tile beside a friendly unit, 3 times.",
		"nightsorrow-assassin": "3 4/2 Opening Gambit: destroy the first damaged enemy creature beside this unit.",
		"dark-terminus":        "4 0/0 Destroy an enemy creature, then summon a 1/1 Wraithling on its tile.",
		"bloodmoon-priestess":  "4 3/3 Deathwatch: summon a 1/1 Wraithling on a random empty tile beside this unit.",
		"shadowdancer":         "5 5/4 Deathwatch: deal 1 damage to the enemy avatar, then heal your avatar by 1.",
		"skyrock-golem":        "2 4/2 ",
		"swamp-entangler":      "1 0/3 Provoke.",
		"saberspine-tiger":     "3 3/2 Rush.",
		"beamshock":            "1 0/0 Stun an enemy creature.",
		"young-flamewing":      "4 5/4 Flying.",
		"silverguard-squire":   "1 1/1 Opening Gambit: give +1/+1 to each friendly unit directly left or right of your avatar.",
		"sundrop-elixir-2024":  "1 0/0 Heal a friendly unit by 4.",
	}
	// The briefs' cards come first. The manual's table holds the text of our own.
	for _, c := range tactics.Builtin().Cards()[:len(want)] {
		t.Run(c.ID, func(t *testing.T) {
			expect.Equal(t, "the card", fmt.Sprintf("%d %d/%d %s", c.Cost, c.Attack, c.Health, c.Text()), want[c.ID])
			if c.Kind != tactics.CreatureCard {
				return
			}
			fromBothSeats(t, scene{Hand: c.ID}, func(g *game) {
				g.do("play 1 b2")
				g.shows(fmt.Sprintf("b2 my %s %d/%d", c.ID, c.Attack, c.Health))
				expect.Equal(g.t, "the keywords", g.UnitAt(g.tile("b2")).Keywords, c.Keywords)
				expect.Equal(g.t, "the mana", g.Mana(g.me), 9-c.Cost)
			})
		})
	}
}

func TestPurebladeEnforcer(t *testing.T) {
	fromBothSeats(t, scene{
		Mine: "pureblade-enforcer@b1", Theirs: "pureblade-enforcer@e3 pureblade-enforcer@e4:1/2", Hand: "truestrike comodo-charger",
	}, func(g *game) {
		g.do("play 1 e4; play 1 a2")
		g.shows("b1 1/4", "e3 2/5", "e4 empty") // the spell's steps came first
		expect.Equal(g.t, "its maximum", g.UnitAt(g.tile("e3")).MaxHealth, 5)
	})
}

func TestAzureHerald(t *testing.T) {
	fromBothSeats(t, scene{Mine: "avatar@a1:2/15", Hand: "azure-herald azure-herald"}, func(g *game) {
		g.do("play 1 a2")
		g.shows("a1 2/18")
		g.do("play 1 b2")
		g.shows("a1 2/20")
	})
}

func TestSilverguardKnight(t *testing.T) {
	fromBothSeats(t, scene{Mine: "avatar@h5 silverguard-knight@a1", Theirs: "silverguard-knight@e1", Hand: "truestrike"}, func(g *game) {
		g.do("play 1 i5")
		g.shows("a1 1/5", "e1 3/5")
		g.do("attack h5 i5")
		g.shows("a1 3/5", "e1 5/5")
	})
}

func TestTruestrike(t *testing.T) {
	fromBothSeats(t, scene{Theirs: "hailstone-golem@e3", Hand: "truestrike truestrike"}, func(g *game) {
		g.refuses("play 1 a1", tactics.BadTarget)
		g.do("play 1 e3; play 1 i5")
		g.shows("e3 4/4", "i5 2/18")
	})
}

func TestSundropElixir(t *testing.T) {
	fromBothSeats(t, scene{Mine: "avatar@a1:2/10", Theirs: "hailstone-golem@e3:4/3", Hand: "sundrop-elixir sundrop-elixir"}, func(g *game) {
		g.do("play 1 a1; play 1 e3")
		g.shows("a1 2/15", "e3 4/6")
	})
}

func TestSundropElixir2024(t *testing.T) {
	fromBothSeats(t, scene{Mine: "avatar@a1:2/10", Hand: "sundrop-elixir-2024"}, func(g *game) {
		g.refuses("play 1 i5", tactics.BadTarget)
		g.do("play 1 a1")
		g.shows("a1 2/14")
	})
}

func TestBlazeHound(t *testing.T) {
	fromBothSeats(t, scene{Hand: "blaze-hound", Deck: "truestrike", TheirDeck: "beamshock"}, func(g *game) {
		g.do("play 1 a2")
		g.holds(g.me, "truestrike")
		g.holds(g.them, "beamshock")
	})
	fromBothSeats(t, scene{Hand: "blaze-hound", Deck: "-", TheirDeck: "-"}, func(g *game) {
		g.do("play 1 a2")
		expect.Equal(g.t, "the winner with both decks empty", g.Winner(), g.them)
	})
}

func TestWindshrike(t *testing.T) {
	fromBothSeats(t, scene{Mine: "windshrike@c3", Theirs: "hailstone-golem@d3", Deck: "truestrike"}, func(g *game) {
		g.do("attack c3 d3")
		g.shows("c3 empty")
		g.holds(g.me, "truestrike")
		g.holds(g.them, "")
	})
}

func TestStaffOfYKir(t *testing.T) {
	fromBothSeats(t, scene{Mine: "wraithling@b1", Hand: "staff-of-ykir"}, func(g *game) {
		g.refuses("play 1 b1", tactics.BadTarget)
		g.refuses("play 1 i5", tactics.BadTarget)
		g.do("play 1 a1; end; end")
		g.shows("a1 4/20")
	})
}

func TestEntropicDecay(t *testing.T) {
	fromBothSeats(t, scene{Mine: "ironcliff-guardian@c3", Hand: "entropic-decay beamshock"}, func(g *game) {
		g.refuses("play 1 i5", tactics.BadTarget)
		g.refuses("play 2 i5", tactics.NoTarget)
		g.do("play 1 c3")
		g.shows("c3 empty")
	})
}

func TestBadOmenAndShadowWatcher(t *testing.T) {
	fromBothSeats(t, scene{Mine: "bad-omen@b1 wraithling@h5", Theirs: "shadow-watcher@e3 wraithling@e1", Hand: "truestrike"}, func(g *game) {
		g.do("play 1 e1; attack h5 i5")
		g.shows("b1 2/1", "e3 5/4")
	})
}

func TestHornOfTheForsaken(t *testing.T) {
	fromBothSeats(t, scene{
		Mine: "avatar@c3", Theirs: "avatar@d3 wraithling@c2:1/9 wraithling@c4:1/9", Hand: "horn-of-the-forsaken horn-of-the-forsaken",
	}, func(g *game) {
		after := func(actions string, charges, wraithlings int) {
			g.t.Helper()
			g.do(actions)
			expect.Equal(g.t, actions+": the charges", g.UnitAt(g.tile("c3")).Charges, charges)
			expect.Equal(g.t, actions+": the Wraithlings", g.count("wraithling", g.tile("c3").Neighbours()), wraithlings)
		}
		after("play 1 c3", 3, 0)
		after("attack c3 d3", 2, 1)
		after("end; attack c2 c3", 1, 2)
		after("attack c4 c3", 0, 2) // the last charge goes before the counter
		g.shows("c3 2/16")
		after("end; play 1 c3", 3, 2)
	})
}

func TestATokenOnTheDefendersTileDoesNotCounter(t *testing.T) {
	fromBothSeats(t, scene{Mine: "wraithling@b1 wraithling@a2", Theirs: "skyrock-golem@b2", Hand: "horn-of-the-forsaken"}, func(g *game) {
		g.do("play 1 a1; attack a1 b2")
		g.shows("b2 my wraithling", "a1 2/20")
	})
}

func TestGloomChaser(t *testing.T) {
	fromBothSeats(t, scene{Hand: "gloom-chaser gloom-chaser gloom-chaser"}, func(g *game) {
		g.do("play 1 b2")
		g.shows("a2 my wraithling 1/1")
		g.refuses("move a2 a3", tactics.JustSummoned)
		g.do("play 1 b1; play 1 a3")
		expect.Equal(g.t, "the Wraithlings after a taken tile and an edge", g.count("wraithling", anywhere), 1)
	})
}

func TestWraithlingSwarm(t *testing.T) {
	swarm := scene{Theirs: "pureblade-enforcer@h1", Hand: "wraithling-swarm comodo-charger"}
	fromBothSeats(t, swarm, func(g *game) {
		g.do("play 1 b1")
		expect.Equal(g.t, "the placing", *g.OpenView().Placing, tactics.PlacingView{Card: "wraithling-swarm", Left: 2})
		g.refuses("move a1 a2", tactics.StillPlacing)
		g.refuses("play 1 a2", tactics.StillPlacing)
		g.refuses("place d1", tactics.BadTarget)
		g.refuses("place b1", tactics.Occupied)
		g.do("place c1")
		g.shows("h1 1/4")
		g.do("place d1; move a1 a2")
		g.shows("b1 my wraithling", "c1 my wraithling", "d1 my wraithling", "h1 2/5")
		expect.Equal(g.t, "the mana", g.Mana(g.me), 6)
	})
	fromBothSeats(t, swarm, func(g *game) {
		g.do("play 1 b1; end")
		g.shows("h1 2/5")
		expect.Equal(g.t, "the turn", g.Turn(), g.them)
		g.do("end")
		g.refuses("place a2", tactics.NotPlacing)
	})
	fromBothSeats(t, scene{Theirs: "bad-omen@a2 bad-omen@b2 bad-omen@c2 bad-omen@c1", Hand: "wraithling-swarm"}, func(g *game) {
		g.do("play 1 b1")
		expect.Equal(g.t, "the placing with no tile left", g.OpenView().Placing, nil)
	})
}

func TestNightsorrowAssassin(t *testing.T) {
	fromBothSeats(t, scene{
		Mine: "avatar@b3 serpenti@b2:7/1", Hand: "nightsorrow-assassin",
		Theirs: "avatar@c2:2/5 serpenti@c4:7/1 serpenti@d3:7/1 serpenti@d2 serpenti@e1:7/1",
	}, func(g *game) {
		g.do("play 1 c3")
		g.shows("d3 empty", "b2 7/1", "c2 2/5", "d2 7/4", "c4 7/1", "e1 7/1")
	})
}

func TestDarkTerminusBesideABloodmoonPriestess(t *testing.T) {
	for seed := range uint64(8) {
		fromBothSeats(t, scene{Mine: "bloodmoon-priestess@b1", Theirs: "serpenti@b2", Hand: "dark-terminus", Seed: seed}, func(g *game) {
			g.refuses("play 1 b1", tactics.BadTarget)
			g.do("play 1 b2")
			g.shows("b2 my wraithling")
			expect.Equal(g.t, "the Wraithlings beside her", g.count("wraithling", g.tile("b1").Neighbours()), 2)
		})
	}
}

func TestBloodmoonPriestessChoosesByTheSeed(t *testing.T) {
	var used tactics.Tiles
	for seed := range uint64(60) {
		s := scene{Mine: "bloodmoon-priestess@e3", Theirs: "wraithling@h1", Hand: "truestrike", Seed: seed}.State(t)
		g := &game{s, t, tactics.Player1, tactics.Player2}
		g.do("play 1 h1")
		used |= g.Side(g.me) & g.tile("e3").Neighbours()
	}
	expect.Equal(t, "the tiles used", used.Count(), 8)
}

func TestATokenMadeInTheOpponentsTurnActsInMine(t *testing.T) {
	fromBothSeats(t, scene{Mine: "bloodmoon-priestess@b1 wraithling@a2 wraithling@b2 wraithling@c2 wraithling@c1", TheirHand: "truestrike"}, func(g *game) {
		g.do("end; play 1 c1; end; move c1 d1")
		g.shows("d1 my wraithling")
	})
}

func TestShadowdancerOnTheOpponentsTurn(t *testing.T) {
	fromBothSeats(t, scene{Mine: "avatar@a1:2/10 shadowdancer@b1 wraithling@c3", Theirs: "silverguard-knight@h1", TheirHand: "truestrike"}, func(g *game) {
		g.do("end; play 1 c3")
		g.shows("i5 2/19", "a1 2/11", "h1 3/5")
	})
}

func TestSaberspineTiger(t *testing.T) {
	fromBothSeats(t, scene{Theirs: "avatar@e1", Hand: "saberspine-tiger"}, func(g *game) {
		g.do("play 1 b1; move b1 d1; attack d1 e1")
		g.shows("e1 2/17")
	})
}

func TestBeamshock(t *testing.T) {
	fromBothSeats(t, scene{Theirs: "hailstone-golem@b1", Hand: "beamshock"}, func(g *game) {
		stunned := func() bool { return g.UnitAt(g.tile("b1")).Stunned }
		g.refuses("play 1 i5", tactics.BadTarget)
		g.do("play 1 b1; attack a1 b1")
		g.shows("a1 2/16")
		expect.Equal(g.t, "being stunned", stunned(), true)
		g.do("end")
		g.refuses("move b1 c1", tactics.IsStunned)
		g.refuses("attack b1 a1", tactics.IsStunned)
		g.do("end")
		expect.Equal(g.t, "being stunned after its turn", stunned(), false)
		g.do("end; attack b1 a1")
	})
}

func TestSilverguardSquire(t *testing.T) {
	fromBothSeats(t, scene{Mine: "avatar@c3 wraithling@b3 wraithling@c2 wraithling@e3", Hand: "silverguard-squire"}, func(g *game) {
		g.do("play 1 d3")
		g.shows("b3 2/2", "d3 2/2", "c2 1/1", "e3 1/1", "c3 2/20")
	})
	fromBothSeats(t, scene{Mine: "avatar@c3", Theirs: "wraithling@d3", Hand: "silverguard-squire"}, func(g *game) {
		g.do("play 1 c4")
		g.shows("d3 1/1", "c4 1/1")
	})
}
