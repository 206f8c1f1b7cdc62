package view

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gamehall/backend/protocol"
	"gamehall/chance"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
	"gamehall/web"
)

type scene = boardtest.Scene

// A client holds what the commands have told it, and takes the actions of its clicks.
type client struct {
	t     *testing.T
	state tactics.State
	seat  tactics.Seat
	table *Table

	lit    map[tactics.Tile]protocol.TileMode
	units  map[tactics.UnitID]string
	places map[tactics.UnitID]tactics.Tile
	// marks are each unit's keywords, stun and artifact.
	marks   map[tactics.UnitID]string
	hand    [tactics.HandSize]string
	handIDs [tactics.HandSize]int
	panels  map[string]int
	notice  string
	last    []protocol.Command
}

func sit(t *testing.T, s *tactics.State, seat tactics.Seat) *client {
	c := &client{t: t, state: *s, seat: seat, table: New(NewOwnArt(""), s.KnownTo(seat)), lit: map[tactics.Tile]protocol.TileMode{}, panels: map[string]int{}}
	c.obey(c.table.Draw())
	return c
}

func (c *client) obey(commands []protocol.Command) {
	c.last, c.notice = commands, ""
	for _, command := range commands {
		switch m := command.(type) {
		case protocol.UpdateUnit:
			c.marks[m.Unit.ID] = marksOf(m.Unit)
		case protocol.ResetBoard:
			c.marks = map[tactics.UnitID]string{}
			c.units, c.places, c.hand = map[tactics.UnitID]string{}, map[tactics.UnitID]tactics.Tile{}, [6]string{}
		case protocol.DrawTile:
			c.lit[m.Tile.Tile()] = m.Mode
		case protocol.DrawUnit:
			c.units[m.Unit.ID], c.places[m.Unit.ID] = "0/0", m.Tile.Tile()
			c.marks[m.Unit.ID] = marksOf(m.Unit)
		case protocol.MoveUnit:
			c.places[m.UnitID] = m.Tile.Tile()
		case protocol.SetUnitAttack:
			c.units[m.Unit.ID] = fmt.Sprint(m.Attack, "/", strings.Split(c.units[m.Unit.ID], "/")[1])
		case protocol.SetUnitHealth:
			c.units[m.Unit.ID] = fmt.Sprint(strings.Split(c.units[m.Unit.ID], "/")[0], "/", m.Health)
		case protocol.DeleteUnit:
			delete(c.units, m.Unit.ID)
			delete(c.places, m.Unit.ID)
			delete(c.marks, m.Unit.ID)
		case protocol.DrawCard:
			c.hand[m.Position-1] = m.Card.Card
			c.handIDs[m.Position-1] = m.Card.ID
		case protocol.DeleteCard:
			c.hand[m.Position-1] = ""
		case protocol.SetPlayer:
			c.panels[m.Type] = m.Player.Mana
			if strings.HasSuffix(m.Type, "Health") {
				c.panels[m.Type] = m.Player.Health
			}
		case protocol.Notify:
			c.notice = m.Code
		}
	}
}

func (c *client) picture() string {
	return fmt.Sprint(c.lit, c.units, c.places, c.marks, c.hand, c.panels)
}

func marksOf(u protocol.Unit) string {
	return fmt.Sprint(u.Keywords, u.Stunned, u.Charges, u.Artifact, u.Dispelled)
}

func (c *client) take(a tactics.Action) {
	events, err := c.state.Record(c.state.Turn(), a)
	if err != nil {
		c.t.Fatal(err)
	}
	c.obey(c.table.Show(tactics.SeenBy(c.seat, events), new(c.state).KnownTo(c.seat)))
}

// click clicks tiles, hand slots, "end" or "other", and returns the actions taken.
func (c *client) click(things string) string {
	var taken []string
	for thing := range strings.FieldsSeq(things) {
		var reply Reply
		at, notATile := tactics.ParseTile(thing)
		switch {
		case notATile == nil:
			reply = c.table.ClickTile(at)
		case thing == "end":
			reply = c.table.ClickEndTurn()
		case thing == "other":
			reply = c.table.ClickOther()
		default:
			reply = c.table.ClickCard(int(thing[0] - '0'))
		}
		c.obey(reply.Commands)
		for _, a := range reply.Actions {
			c.take(a)
			taken = append(taken, a.String())
		}
	}
	return strings.Join(taken, "; ")
}

func (c *client) tiles(mode protocol.TileMode) string {
	var names []string
	for at := range tactics.Tile(tactics.TileCount) {
		if c.lit[at] == mode {
			names = append(names, at.String())
		}
	}
	return strings.Join(names, " ")
}

func TestClicks(t *testing.T) {
	skirmish := scene{Mine: "comodo-charger@c3", Theirs: "avatar@e3 rock-pulveriser@e2", Hand: "truestrike serpenti sundrop-elixir wraithling-swarm"}
	blocked := skirmish
	blocked.Mine += " wraithling@d4"
	for _, c := range []struct {
		scene                               scene
		clicks, actions, notice, white, red string
	}{
		{skirmish, "c3", "", "", "c1 b2 c2 d2 a3 b3 d3 b4 c4 d4 c5", "e2 e3"},
		{skirmish, "c3 e3", "move c3 d4; attack d4 e3", "", "", ""},
		{blocked, "c3", "", "", "c1 b2 c2 d2 a3 b3 d3 b4 c4 c5", "e2"},
		{blocked, "c3 e3", "", "out-of-reach", "", ""},
		{skirmish, "c3 a1", "", "", "b1 c1 a2 b2 a3", ""},
		{skirmish, "c3 other", "", "", "", ""},
		{skirmish, "c3 c3", "", "", "", ""},
		{skirmish, "c3 i1", "", "out-of-reach", "", ""},
		{skirmish, "c3 b3 b3", "move c3 b3", "already-moved", "", ""},
		{skirmish, "c3 1", "", "", "", "e2 e3"},
		{skirmish, "3", "", "", "a1 c3", "e2 e3"},
		{skirmish, "1 a1", "", "", "b1 c1 a2 b2 a3", ""},
		{skirmish, "3 a1", "play 3 a1", "", "", ""},
		{skirmish, "2 i1", "", "bad-target", "", ""},
		{skirmish, "2 b1 b1", "play 2 b1", "just-summoned", "", ""},
		{skirmish, "1 e3 3 b1 b2 c2 1", "play 1 e3; play 3 b1; place b2; place c2", "no-mana", "", ""},
		{skirmish, "6", "", "no-card", "", ""},
		{skirmish, "e3", "", "no-selection", "", ""},
		{skirmish, "c3 end c3", "end", "not-your-turn", "", ""},
		{scene{Hand: "wraithling-swarm"}, "1 b1 other", "play 1 b1", "placing", "c1 a2 b2 c2", ""},
		{scene{Hand: "wraithling-swarm"}, "1 b1 i1", "play 1 b1", "bad-target", "c1 a2 b2 c2", ""},
		{scene{Hand: "beamshock"}, "1", "", "no-target", "", ""},
		{scene{Mine: "serpenti@h5", Theirs: "avatar@i5:2/1"}, "h5 i5 a1 b1 end", "attack h5 i5", "game-over", "", ""},
	} {
		player := sit(t, c.scene.State(t), tactics.Player1)
		expect.Equal(t, c.clicks+": the actions", player.click(c.clicks), c.actions)
		expect.Equal(t, c.clicks+": the notice", player.notice, c.notice)
		expect.Equal(t, c.clicks+": the white tiles", player.tiles(protocol.White), c.white)
		expect.Equal(t, c.clicks+": the red tiles", player.tiles(protocol.Red), c.red)
	}
}

func find[T any](commands []protocol.Command) (found T) {
	for _, c := range commands {
		if match, ok := c.(T); ok {
			found = match
		}
	}
	return found
}

func TestAWalkGoesRoundAnEnemy(t *testing.T) {
	for enemy, downFirst := range map[string]bool{"d3": true, "c4": false} {
		player := sit(t, scene{Mine: "avatar@c3", Theirs: "wraithling@" + enemy}.State(t), tactics.Player1)
		player.click("c3 d4")
		expect.Equal(t, "going down first past "+enemy, find[protocol.MoveUnit](player.last).YFirst, downFirst)
	}
}

func TestSelectingForecastsEachAttack(t *testing.T) {
	player := sit(t, scene{Mine: "hailstone-golem@c3", Theirs: "avatar@e3 wraithling@c2"}.State(t), tactics.Player1)
	player.click("c3")
	got := ""
	for _, f := range find[protocol.SetSelection](player.last).Forecasts {
		got += fmt.Sprintf("%v from %v leaves %d and %d; ", f.Tile.Tile(), f.From.Tile(), f.AttackerHealth, f.DefenderHealth)
	}
	expect.Equal(t, "the forecasts", got, "c2 from c3 leaves 6 and 0; e3 from d3 leaves 4 and 16; ")
}

func TestEveryPlayerIsShownAsPlayer1(t *testing.T) {
	s := scene{Mine: "avatar@a1:2/7", Hand: "truestrike", TheirHand: "serpenti"}.State(t)
	for seat, want := range []string{"7 20 ", "7 20 truestrike", "20 7 serpenti"} {
		c := sit(t, s, tactics.Seat(seat))
		expect.Equal(t, "the panels and hand", fmt.Sprint(c.panels["setPlayer1Health"], " ", c.panels["setPlayer2Health"], " ", c.hand[0]), want)
	}
	watcher := sit(t, s, tactics.Nobody)
	expect.Equal(t, "a spectator's End Turn", watcher.click("end")+watcher.notice, "watching")
}

func TestFollowingTheCommandsGivesTheSamePictureAsDrawingAfresh(t *testing.T) {
	for game := range 48 {
		t.Run(fmt.Sprint("game ", game), func(t *testing.T) {
			t.Parallel()
			followRandomGame(t, game)
		})
	}
}

var imageURL = regexp.MustCompile(`/static/[^"]+`)

func followRandomGame(t *testing.T, game int) {
	decks := tactics.Builtin().Decks()
	seed, seat := chance.Number(uint64(game)), tactics.Seat(game%3)
	setup := tactics.Setup{Cards: tactics.Builtin(), Decks: [2]*tactics.Deck{decks[game%4], decks[game/4%4]}}
	if game >= 16 {
		setup, _ = tactics.NewSetup(boardtest.RandomCards(t, seed), "random", "random")
	}
	s := tactics.Start(setup, seed)
	c, dice, preloaded := sit(t, &s, seat), seed.Branch(1).Dice(), Images(NewOwnArt(""), s.KnownTo(seat))
	for !c.state.Over() {
		legal := c.state.Legal(nil)
		c.take(legal[dice.Roll(len(legal))])
		if fresh := sit(t, new(c.state), seat); c.picture() != fresh.picture() {
			t.Fatalf("it shows\n%s\nwant\n%s", c.picture(), fresh.picture())
		}
		sent, _ := json.Marshal(c.last)
		for _, url := range imageURL.FindAllString(string(sent), -1) {
			if !slices.Contains(preloaded, url) {
				t.Fatalf("%s was not preloaded", url)
			}
		}
	}
	expect.Equal(t, "the winner shown", find[protocol.ShowResult](c.last).Winner, c.state.Winner())
}

func TestEveryBuiltInCardHasADrawingOfItsOwn(t *testing.T) {
	seen := map[string]string{}
	for _, c := range tactics.Builtin().Cards() {
		url := NewOwnArt("").Portrait(c)[0]
		drawing, err := fs.ReadFile(web.Files, strings.TrimPrefix(url, "/static/"))
		if err != nil || seen[string(drawing)] != "" || !strings.Contains(url, c.ID) {
			t.Errorf("%s has %s (%v), as has %q", c.ID, url, err, seen[string(drawing)])
		}
		seen[string(drawing)] = c.ID
	}
}

func TestAnEndlessChainIsDrawnAsItsOutcome(t *testing.T) {
	cards := boardtest.Cards(t, `{"cards":[{"name":"Echo","cost":1,"attack":0,"health":9,"abilities":[
		{"trigger":"damaged","effects":[{"effect":"heal","amount":1},{"effect":"damage","amount":1}]}]}]}`)
	player := sit(t, scene{Cards: cards, Theirs: "echo@e3", Hand: "truestrike"}.State(t), tactics.Player1)
	player.click("1 e3")
	expect.Equal(t, "the notice", player.notice, "trigger-limit")
	expect.Equal(t, "being brief", len(player.last) < 100, true)
	expect.Equal(t, "the picture", player.picture(), sit(t, &player.state, tactics.Player1).picture())
}

func TestEachCopyOfACardHasAnIDOfItsOwnAndKeepsIt(t *testing.T) {
	position := `{"round":9,"players":[{"hand":["wraithling","wraithling","wraithling"],"deck":["wraithling"]},{"deck":["wraithling"]}],
		"units":[{"at":"b3","owner":1,"card":"avatar"},{"at":"h3","owner":2,"card":"avatar"}]}`
	s, _ := tactics.ParsePosition("position", []byte(position), tactics.Builtin(), chance.Number(1))
	c, n := sit(t, s, 1), tactics.Builtin().Card("wraithling").Number()
	expect.Equal(t, "the ids", [3]int(c.handIDs[:3]), [3]int{n, n + 1000, n + 2000})
	c.click("2 c3")
	expect.Equal(t, "the one played", find[protocol.ShowCard](c.last).Card.ID, n+1000)
	c.click("end")
	expect.Equal(t, "the ids after a draw", [3]int(c.handIDs[:3]), [3]int{n, n + 2000, n + 3000})
}

func TestThePlayersAlwaysHaveTwoDifferentLabels(t *testing.T) {
	expect.Equal(t, "with no names", Labels([2]string{}, play.Options{Opponent: "human"}), [2]string{"Blue", "Red"})
	expect.Equal(t, "against a bot", Labels([2]string{"Ada"}, play.Options{Opponent: "hard"}), [2]string{"Ada", "Computer (hard)"})
	expect.Equal(t, "with one name twice", Labels([2]string{"Sam", "Sam"}, play.Options{Opponent: "human"}), [2]string{"Sam (Blue)", "Sam (Red)"})
}
