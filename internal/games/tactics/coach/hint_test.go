package coach

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

// A witness holds what a hint says against the boards before and after its action.
type witness struct {
	before, after *tactics.State
	action        tactics.Action
	me            tactics.Seat
}

func unitsOf(s *tactics.State) []tactics.Unit { return s.OpenView().Units }

func (w *witness) now(was tactics.Unit) (tactics.Unit, bool) {
	units := unitsOf(w.after)
	if i := slices.IndexFunc(units, func(u tactics.Unit) bool { return u.ID == was.ID }); i >= 0 {
		return units[i], true
	}
	return tactics.Unit{}, false
}

func (w *witness) seat(whose string) tactics.Seat {
	if strings.HasPrefix(whose, "your") || whose == "friendly" {
		return w.me
	}
	return w.me.Opponent()
}

// some reports whether a unit with a name passes a test, or as many as "each of 2 enemy creatures" says.
func (w *witness) some(name string, test func(was, now tactics.Unit) bool) bool {
	said, passed := w.count(name, test)
	return passed >= said
}

// count returns how many units a name stands for, and how many of its kind pass a test. One that has gone is now the zero Unit.
func (w *witness) count(name string, test func(was, now tactics.Unit) bool) (said, passed int) {
	whose, card, _ := strings.Cut(name, " ")
	said = 1
	_, _ = fmt.Sscanf(name, "each of %d %s creatures", &said, &whose)
	for _, was := range unitsOf(w.before) {
		now, _ := w.now(was)
		isAvatar := was.At == w.before.Avatar(was.Owner)
		isNamed := w.before.CardAt(was.At).Name == card || card == "avatar" && isAvatar || said > 1 && !isAvatar
		if was.Owner == w.seat(whose) && isNamed && test(was, now) {
			passed++
		}
	}
	return said, passed
}

// next returns the action of the hint that follows.
func (w *witness) next() tactics.Action { return HintFor(w.after.KnownTo(w.me)).Action }

func (w *witness) gone(seat tactics.Seat) (count int) {
	for _, was := range unitsOf(w.before) {
		if _, isThere := w.now(was); !isThere && was.Owner == seat {
			count++
		}
	}
	return count
}

func (w *witness) isNew(u tactics.Unit, seat tactics.Seat, body string) bool {
	isOld := slices.ContainsFunc(unitsOf(w.before), func(was tactics.Unit) bool { return was.ID == u.ID })
	numbers, keywords, _ := strings.Cut(body, " with ")
	return !isOld && u.Owner == seat && numbers == fmt.Sprint(u.Attack, "/", u.Health) && keywords == strings.Join(u.Keywords.Titles(), " and ")
}

func (w *witness) attackers(s *tactics.State, at tactics.Tile) (count int) {
	next := *s
	_ = next.Apply(w.me, tactics.Action{Verb: tactics.End})
	if next.Over() {
		next = *s
	}
	for from := range next.Side(w.me.Opponent()).All() {
		if _, reaches := next.Approach(from, at); reaches {
			count++
		}
	}
	return count
}

type unit = tactics.Unit

// claims are all that a hint may say. Each is given the parts that its pattern matched.
var claims = map[string]func(w *witness, m []string) bool{
	`This wins the game|wins the game`: func(w *witness, _ []string) bool { return w.after.Winner() == w.me },
	`loses the game`:                   func(w *witness, _ []string) bool { return w.after.Winner() == w.me.Opponent() },
	`may lose you a unit`:              func(w *witness, _ []string) bool { return w.after.NeededLuckSince(w.before) },
	`Nothing is left to do`:            func(w *witness, _ []string) bool { return len(w.before.Legal(nil)) == 1 },
	`Your deck is empty|no win was found`: func(w *witness, _ []string) bool {
		return w.before.DeckCount(w.me) == 0 && w.after.Winner() != w.me
	},
	`End your turn, with your units where they stand`: func(w *witness, _ []string) bool { return w.action.Verb == tactics.End },
	`(?:kills|loses) (\d+) of (\w+) units`:            func(w *witness, m []string) bool { return fmt.Sprint(w.gone(w.seat(m[2]))) == m[1] },
	`(?:kills|loses) ((?:your|their) .+)`: func(w *witness, m []string) bool {
		return w.gone(w.seat(m[1])) == 1 && w.some(m[1], func(_, now unit) bool { return now.ID == 0 })
	},
	`adds an? (.+) to (\w+) side`: func(w *witness, m []string) bool {
		return slices.ContainsFunc(unitsOf(w.after), func(u unit) bool { return w.isNew(u, w.seat(m[2]), m[1]) })
	},
	`adds (\d+) units to (\w+) side, each an? (.+)`: func(w *witness, m []string) bool {
		added := slices.DeleteFunc(unitsOf(w.after), func(u unit) bool { return !w.isNew(u, w.seat(m[2]), m[3]) })
		return fmt.Sprint(len(added)) == m[1]
	},
	`turns (.+) into an? (.+)`: func(w *witness, m []string) bool {
		return w.some(m[1], func(was, now unit) bool { return now.ID == 0 && w.isNew(w.after.UnitAt(was.At), was.Owner, m[2]) })
	},
	`deals (\d+) to (.+)`: func(w *witness, m []string) bool {
		return w.some(m[2], func(was, now unit) bool { return now.ID != 0 && fmt.Sprint(was.Health-now.Health) == m[1] })
	},
	`costs (.+) (\d+) health`: func(w *witness, m []string) bool {
		return w.some(m[1], func(was, now unit) bool { return now.ID != 0 && fmt.Sprint(was.Health-now.Health) == m[2] })
	},
	`heals (.+) by (\d+)`: func(w *witness, m []string) bool {
		return w.some(m[1], func(was, now unit) bool { return fmt.Sprint(now.Health-was.Health) == m[2] })
	},
	`leaves (.+) at (.+)`: func(w *witness, m []string) bool {
		return w.some(m[1], func(_, now unit) bool { return fmt.Sprint(now.Attack, "/", now.Health) == m[2] })
	},
	`gives ([-+].+) to (.+?)( for this turn)?`: func(w *witness, m []string) bool {
		said, passed := w.count(m[2], func(was, now unit) bool {
			lasts := now.Health != was.Health || w.after.LastingStatsAt(now.At).Attack != w.before.LastingStatsAt(was.At).Attack
			return now.ID != 0 && fmt.Sprintf("%+d/%+d", now.Attack-was.Attack, now.Health-was.Health) == m[1] && lasts == (m[3] == "")
		})
		return passed == said
	},
	`gives ([A-Z].+) to (.+?)( for this turn)?`: func(w *witness, m []string) bool {
		return w.some(m[2], func(was, now unit) bool { return strings.Join((now.Keywords&^was.Keywords).Titles(), " and ") == m[1] })
	},
	`gives an artifact to (.+)`: func(w *witness, m []string) bool {
		return w.some(m[1], func(_, now unit) bool { return now.Charges > 0 })
	},
	`stuns (.+)`: func(w *witness, m []string) bool { return w.some(m[1], func(_, now unit) bool { return now.Stunned }) },
	`dispels (.+)`: func(w *witness, m []string) bool {
		return w.some(m[1], func(_, now unit) bool { return now.Dispelled })
	},
	`teleports (.+) to (..)`: func(w *witness, m []string) bool {
		return w.some(m[1], func(was, now unit) bool { return now.At != was.At && now.At.String() == m[2] })
	},
	`draws you a card`: func(w *witness, _ []string) bool { return w.after.DeckCount(w.me) == w.before.DeckCount(w.me)-1 },
	`attacks (.+)`: func(w *witness, m []string) bool {
		return w.action.Verb == tactics.Attack && w.some(m[1], func(was, _ unit) bool { return was.At == w.action.To })
	},
	`plays (.+) for (\d) mana`: func(w *witness, m []string) bool {
		return w.before.CardInHand(w.me, int(w.action.Slot)).Name == m[1] && fmt.Sprint(w.before.Mana(w.me)-w.after.Mana(w.me)) == m[2]
	},
	`From there it can (?:still )?attack (.+)`: func(w *witness, m []string) bool {
		return w.some(m[1], func(_, now unit) bool {
			return w.after.Check(w.me, tactics.Action{Verb: tactics.Attack, From: w.action.To, To: now.At}) == nil
		})
	},
	`Fewer of their units can reach it there`: func(w *witness, _ []string) bool {
		return w.before.DeckCount(w.me) == 0 || w.attackers(w.after, w.action.To) < w.attackers(w.before, w.action.From)
	},
	`stays beside their avatar`: func(w *witness, _ []string) bool {
		around := w.after.Avatar(w.me.Opponent()).Neighbours()
		return around.Has(w.action.From) && around.Has(w.action.To)
	},
	`gets (closer to|further from) their avatar`: func(w *witness, m []string) bool {
		near, far, avatar := w.action.To, w.action.From, w.after.Avatar(w.me.Opponent())
		if m[1] == "further from" {
			near, far = far, near
		}
		return near.Steps(avatar) < far.Steps(avatar) && !avatar.Neighbours().Has(far)
	},
	`clears (..) for (.+)`: func(w *witness, m []string) bool {
		next := w.next()
		return w.action.From.String() == m[1] && next.To == w.action.From && w.some(m[2], func(_, now unit) bool { return now.At == next.From })
	},
	`lets you play (.+) on (..)`: func(w *witness, m []string) bool {
		next := w.next()
		return next.Verb == tactics.Play && w.after.CardInHand(w.me, int(next.Slot)).Name == m[1] && next.To.String() == m[2] && w.before.Check(w.me, next) != nil
	},
	`The computer would move there, though no one reason stands out`: func(w *witness, _ []string) bool { return w.action.Verb == tactics.Move },
}

var patterns = func() map[string]*regexp.Regexp {
	compiled := map[string]*regexp.Regexp{}
	for pattern := range claims {
		compiled[pattern] = regexp.MustCompile("^(?:It )?(?:" + pattern + ")$")
	}
	return compiled
}()

var betweenClaims = regexp.MustCompile(`, and |, but `)

// untruth returns a claim that the boards do not bear out, or a death that goes unsaid.
func (w *witness) untruth(reason string) string {
	for _, claim := range betweenClaims.Split(strings.TrimSuffix(reason, "."), -1) {
		holds := false
		for pattern, check := range claims {
			if m := patterns[pattern].FindStringSubmatch(claim); m != nil {
				holds = check(w, m)
			}
		}
		if !holds {
			return claim
		}
	}
	if w.action.Verb == tactics.End || w.after.Over() {
		return ""
	}
	if w.gone(w.me) > 0 && !strings.Contains(reason, "lose") && !strings.Contains(reason, "turns") {
		return "no word of your own loss"
	}
	if w.gone(w.me.Opponent()) > 0 && !strings.Contains(reason, "kills") && !strings.Contains(reason, "turns") {
		return "no word of the kill"
	}
	return ""
}

func TestEveryClaimOfAHintIsTrue(t *testing.T) {
	t.Parallel()
	decks := tactics.Builtin().Decks()
	normal := newBot("normal", nil, 0)
	games := 12 // each takes half a second
	if os.Getenv("CI") != "" && !testing.Short() {
		games = 216 // which is every pair of decks, three times from each seat
	}
	for number := range games {
		pair := [2]*tactics.Deck{decks[number%len(decks)], decks[(number+number/len(decks))%len(decks)]}
		me := tactics.Seats[(number/len(decks)+number/len(decks)/len(decks))%2]
		seed := chance.Number(uint64(number))
		game := play.Game{State: tactics.Start(tactics.Setup{Cards: tactics.Builtin(), Decks: pair}, seed), Seed: seed}
		winPromised := false
		for !game.State.Over() && (game.State.Turn() == me || !winPromised) {
			if game.State.Turn() != me {
				finishTurn(&game, normal)
				continue
			}
			hint := HintFor(game.State.KnownTo(me))
			w := witness{before: new(game.State), after: &game.State, action: hint.Action, me: me}
			expect.Equal(t, "the hint being legal", game.Try(hint.Action), true)
			reason, promises := strings.CutSuffix(hint.Reason, " You can win this turn.")
			winPromised = winPromised || promises
			if untruth := w.untruth(reason); untruth != "" {
				t.Fatalf("game %d: %v, %q: %s, from %s", number, hint.Action, hint.Reason, untruth, w.before.Position())
			}
		}
		if winPromised && game.State.Winner() != me {
			t.Errorf("game %d: following the hints did not give the win that they promised", number)
		}
	}
}

func TestAHintTellsTheMainThingThatHappens(t *testing.T) {
	twins := boardtest.Cards(t, `{"cards":[{"name":"Twins","cost":1,"target":{"what":"creature"},"effects":[
		{"effect":"summon","card":"wraithling","target":{"where":"left-and-right"}},{"effect":"buff","attack":1}]}]}`)
	for want, c := range map[string]struct {
		scene  scene
		action string
	}{
		"It deals 2 to their Hailstone Golem, but loses your Pyromancer.":                      {scene{Mine: "pyromancer@c3", Theirs: "hailstone-golem@d3"}, "attack c3 d3"},
		"It deals 3 to their avatar, and heals your avatar by 1, but loses your Planar Scout.": {scene{Mine: "avatar@a1:2/9 planar-scout@c3 shadowdancer@a5", Theirs: "avatar@d3"}, "attack c3 d3"},
		"It kills their Wraithling, but gives +1/+1 to their Shadow Watcher.":                  {scene{Hand: "truestrike", Theirs: "wraithling@d3 shadow-watcher@d4"}, "play 1 d3"},
		"It gives -1/-1 to their Serpenti.":                                                    {scene{Hand: "sting-jelly", Theirs: "serpenti@g4"}, "play 1 b1; place g4"},
		"It gives +2/+0 to your avatar for this turn.":                                         {scene{Hand: "war-drum"}, "play 1 a1"},
		"It kills their Wraithling, and gives +1/+0 to each of 2 friendly creatures.":          {scene{Hand: "truestrike", Mine: "bad-omen@a4 bad-omen@a5", Theirs: "wraithling@d3"}, "play 1 d3"},
		"It adds 2 units to your side, each a 1/1, and gives +1/+0 to your Bad Omen.":          {scene{Cards: twins, Hand: "twins", Mine: "bad-omen@c3"}, "play 1 c3"},
		"The computer would move there, though no one reason stands out.":                      {scene{Mine: "avatar@b3", Theirs: "avatar@h3"}, "move b3 b1"},
		"It stays beside their avatar.":                                                        {scene{Mine: "serpenti@c3", Theirs: "avatar@d3"}, "move c3 c2"},
	} {
		s := c.scene.State(t)
		var got string
		for _, action := range actions(t, c.action) {
			got = reasonFor(s.KnownTo(tactics.Player1), action)
			expect.NoError(t, s.Apply(tactics.Player1, action))
		}
		expect.Equal(t, c.action, got, want)
	}
}

func TestAHintsReasonIsWhatThenHappens(t *testing.T) {
	for want, s := range map[string]scene{
		"attack c3 d3: This wins the game.":                                 {Mine: "serpenti@c3", Theirs: "avatar@d3:2/7"},
		"play 1 i1: It kills their Pyromancer.":                             {Mine: "avatar@a1:2/2", Theirs: "pyromancer@i1", Hand: "truestrike"},
		"move c3 e3: From there it can attack their avatar. You can win th": {Mine: "serpenti@c3", Theirs: "avatar@f3:2/14"},
		"end: Nothing is left to do.":                                       {Mine: "avatar@a1:0/9", Theirs: "rock-pulveriser@b2"},
	} {
		hint := HintFor(s.State(t).KnownTo(tactics.Player1))
		if got := fmt.Sprint(hint.Action, ": ", hint.Reason); !strings.HasPrefix(got, want) {
			t.Errorf("the hint is %q, want %q", got, want)
		}
	}
	dice := boardtest.Cards(t, `{"cards":[{"name":"Dice","cost":1,"effects":[{"effect":"destroy","target":{"what":"creature","pick":"random"}}]}]}`)
	lucky := scene{Cards: dice, Theirs: "serpenti@c3 pyromancer@d3", Hand: "dice"}.State(t)
	expect.Equal(t, "the reason for a roll of the dice", reasonFor(lucky.KnownTo(tactics.Player1), actions(t, "play 1 a1")[0]), "It plays Dice for 1 mana.")
}
