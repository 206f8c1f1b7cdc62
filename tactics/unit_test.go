package tactics_test

import (
	"testing"

	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

func TestAUnitMovesTwoStraightOrOneDiagonally(t *testing.T) {
	fromBothSeats(t, scene{Mine: "avatar@c3 wraithling@i1 wraithling@a5"}, func(g *game) {
		g.covers(g.Moves(g.tile("c3")),
			"..x......",
			".xxx.....",
			"xxAxx....",
			".xxx.....",
			"..x......")
		g.covers(g.Moves(g.tile("i1"))|g.Moves(g.tile("a5")),
			"......xxW",
			".......xx",
			"x.......x",
			"xx.......",
			"Wxx......")
		g.refuses("move c3 f3", tactics.OutOfReach)
		g.refuses("move d3 e3", tactics.NoUnit)
		g.refuses("move i5 h5", tactics.NotYourUnit)
		g.do("move c3 d3")
		g.refuses("move d3 e3", tactics.AlreadyMoved)
		g.do("end; end; move d3 e3")
	})
}

func TestEnemiesBlockAndFriendsDoNot(t *testing.T) {
	fromBothSeats(t, scene{Mine: "avatar@c3 wraithling@b3", Theirs: "wraithling@d3 wraithling@c2"}, func(g *game) {
		g.covers(g.Moves(g.tile("c3")),
			".........",
			".xE......",
			"xFAE.....",
			".xxx.....",
			"..x......")
		g.refuses("move c3 b3", tactics.Occupied)
		expect.Equal(g.t, "the corner walked round", g.do("move c3 d4")[0].(tactics.Moved).Via, g.tile("c4"))
	})
}

func TestAnAttackIsCounteredAndGivesUpTheMove(t *testing.T) {
	fromBothSeats(t, scene{Mine: "hailstone-golem@c3", Theirs: "avatar@d4 wraithling@e3"}, func(g *game) {
		g.refuses("attack c3 e3", tactics.OutOfReach)
		g.refuses("attack c3 c4", tactics.BadTarget)
		g.do("attack c3 d4")
		g.shows("c3 4/4", "d4 2/16")
		expect.Equal(g.t, "the player's health", g.OpenView().Players[g.them.Index()].Health, 16)
		g.refuses("attack c3 d4", tactics.AlreadyAttacked)
		g.refuses("move c3 b3", tactics.AlreadyAttacked)
	})
}

func TestCountersAreUnlimitedAndCostNothing(t *testing.T) {
	fromBothSeats(t, scene{Mine: "comodo-charger@c3 comodo-charger@b5", Theirs: "avatar@d4"}, func(g *game) {
		g.do("attack c3 d4; move b5 c5; attack c5 d4")
		g.shows("c3 1/1", "c5 1/1", "d4 2/18")
		g.do("end; attack d4 c3")
		g.shows("c3 empty")
	})
}

func TestTheDeadDoNotCounter(t *testing.T) {
	fromBothSeats(t, scene{Mine: "avatar@c3", Theirs: "skyrock-golem@d3"}, func(g *game) {
		g.do("attack c3 d3")
		g.shows("c3 2/20", "d3 empty")
	})
}

func TestWithNoAttackAUnitNeitherAttacksNorCounters(t *testing.T) {
	fromBothSeats(t, scene{Mine: "bad-omen@c3 wraithling@c2", Theirs: "avatar@d3:0/20"}, func(g *game) {
		g.refuses("attack c3 d3", tactics.NoAttack)
		expect.Equal(g.t, "the events of an unanswered blow", len(g.do("attack c2 d3")), 2)
	})
}

func TestAUnitIsSummonedBesideAFriendAndMustWait(t *testing.T) {
	fromBothSeats(t, scene{Mine: "wraithling@e3", Theirs: "wraithling@f3", Hand: "comodo-charger"}, func(g *game) {
		g.covers(g.Targets(g.CardInHand(g.me, 1)),
			"Ax.......",
			"xx.xxx...",
			"...xWE...",
			"...xxx...",
			".........")
		g.refuses("play 1 f3", tactics.Occupied)
		g.refuses("play 1 g3", tactics.BadTarget)
		g.do("play 1 f2")
		g.refuses("move f2 f1", tactics.JustSummoned)
		g.refuses("attack f2 f3", tactics.JustSummoned)
		g.do("end; end; attack f2 f3")
	})
}

func TestADeadAvatarEndsPlayThereAndThen(t *testing.T) {
	fromBothSeats(t, scene{Mine: "hailstone-golem@c3", Theirs: "avatar@d3:2/1"}, func(g *game) {
		g.do("attack c3 d3")
		g.shows("d3 their avatar 2/0", "c3 4/6")
		v := g.OpenView()
		expect.Equal(g.t, "the status", v.Status, "over")
		expect.Equal(g.t, "the winner", v.Winner, g.me)
		expect.Equal(g.t, "the legal actions", len(v.Legal), 0)
		g.refuses("end", tactics.GameOver)
	})
}

func TestAnAvatarCanDieToACounter(t *testing.T) {
	fromBothSeats(t, scene{Mine: "avatar@c3:2/2", Theirs: "avatar@d3"}, func(g *game) {
		g.do("attack c3 d3")
		expect.Equal(g.t, "the winner", g.Winner(), g.them)
	})
}

func TestStatsNeverPassTwenty(t *testing.T) {
	fromBothSeats(t, scene{Mine: "avatar@a1:19/20", Theirs: "pureblade-enforcer@e3:20/20", Hand: "staff-of-ykir"}, func(g *game) {
		g.do("play 1 a1")
		g.shows("a1 20/20", "e3 20/20")
	})
}

func TestProvokeBindsNeighboursButNotSpells(t *testing.T) {
	fromBothSeats(t, scene{
		Mine: "avatar@c3 fire-spitter@e2 young-flamewing@e4 wraithling@f3", Hand: "truestrike",
		Theirs: "rock-pulveriser@d3 wraithling@c2 rock-pulveriser@a5",
	}, func(g *game) {
		for _, action := range []string{"move c3 b3", "attack c3 c2", "attack e2 i5", "attack e2 a5", "move e4 i1"} {
			g.refuses(action, tactics.Provoked)
		}
		g.do("move f3 g3; play 1 c2; attack e4 d3; move c3 b3")
	})
}

func TestApproachAvoidsTilesWhereAProvokerWouldBind(t *testing.T) {
	approach := func(g *game) string {
		if at, ok := g.Approach(g.tile("c3"), g.tile("e3")); ok {
			return g.mirror(at.String())
		}
		return "none"
	}
	for want, s := range map[string]scene{
		"d3":   {Mine: "comodo-charger@c3", Theirs: "avatar@e3"},
		"d2":   {Mine: "comodo-charger@c3 wraithling@d3", Theirs: "avatar@e3"},
		"d4":   {Mine: "comodo-charger@c3", Theirs: "avatar@e3 rock-pulveriser@e2"},
		"none": {Mine: "comodo-charger@c3 wraithling@d4", Theirs: "avatar@e3 rock-pulveriser@e2"},
		"c3":   {Mine: "pyromancer@c3", Theirs: "avatar@e3"},
	} {
		fromBothSeats(t, s, func(g *game) { expect.Equal(g.t, "the tile", approach(g), want) })
	}
}

func TestRangedShootsFromAfarAndOnlyRangedShootsBack(t *testing.T) {
	fromBothSeats(t, scene{Mine: "fire-spitter@b3 fire-spitter@b4", Theirs: "hailstone-golem@h3 pyromancer@h1:2/9"}, func(g *game) {
		g.do("attack b3 h3")
		g.shows("h3 4/3", "b3 3/2")
		g.refuses("attack b3 h3", tactics.AlreadyAttacked)
		g.do("attack b4 h1")
		g.shows("h1 2/6", "b4 empty")
	})
}

func TestFlyingAndAirdropReachAnyEmptyTile(t *testing.T) {
	fromBothSeats(t, scene{Mine: "young-flamewing@b1", Hand: "planar-scout"}, func(g *game) {
		expect.Equal(g.t, "the moves", g.Moves(g.tile("b1")).Count(), 42)
		expect.Equal(g.t, "the drops", g.Targets(g.CardInHand(g.me, 1)).Count(), 42)
		g.do("move b1 h5; attack h5 i5; play 1 e3")
	})
}

func TestTwoAttacksAllowNoMoveBetween(t *testing.T) {
	fromBothSeats(t, scene{Mine: "azurite-lion@g5", Theirs: "avatar@i5:0/20"}, func(g *game) {
		g.do("move g5 h5; attack h5 i5; attack h5 i5")
		g.refuses("attack h5 i5", tactics.AlreadyAttacked)
		g.do("end; end; attack h5 i5")
		g.refuses("move h5 g5", tactics.AlreadyAttacked)
		expect.Equal(g.t, "the attacks left", g.UnitAt(g.tile("h5")).AttacksLeft, 1)
		g.shows("i5 0/14")
	})
}

func TestTriggersOfOneMomentRunInOrderOfArrival(t *testing.T) {
	// Whichever Shadowdancer came first wins the game, wherever it stands.
	fromBothSeats(t, scene{
		Mine: "avatar@a1:2/1 shadowdancer@e5", Theirs: "avatar@i5:2/1 shadowdancer@e1 wraithling@c3", Hand: "truestrike",
	}, func(g *game) {
		g.do("play 1 c3")
		expect.Equal(g.t, "the winner", g.Winner(), g.me)
		g.shows("a1 2/1")
	})
}

func TestTriggersRunFirstInFirstOut(t *testing.T) {
	fromBothSeats(t, scene{
		Mine: "shadowdancer@e5 bad-omen@e1", Theirs: "silverguard-knight@h1 wraithling@c3", Hand: "truestrike",
	}, func(g *game) {
		order := ""
		for _, e := range g.do("play 1 c3") {
			if triggered, ok := e.(tactics.Triggered); ok {
				order += g.mirror(triggered.At.String()) + " "
			}
		}
		expect.Equal(g.t, "the order", order, "e5 e1 h1 ")
	})
}

func TestAUnitThatHasLeftTheBoardTriggersNothing(t *testing.T) {
	fromBothSeats(t, scene{Theirs: "shadowdancer@c3", Hand: "dark-terminus"}, func(g *game) {
		g.do("play 1 c3")
		g.shows("a1 2/20")
	})
}
