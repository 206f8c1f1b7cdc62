package backend_test

import (
	"fmt"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"gamehall/backend"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

type actorFunc func(backend.Event)

func (f actorFunc) ProcessMessage(event backend.Event) { f(event) }

// atStart returns an actor that issues some commands for its first event.
func atStart(issue func(*backend.Browser)) func(*backend.Browser) backend.Actor {
	return func(out *backend.Browser) backend.Actor {
		return actorFunc(func(event backend.Event) {
			if _, isStart := event.(backend.Initialize); isStart {
				issue(out)
			}
		})
	}
}

func ExampleRecord() {
	page, err := backend.Record(atStart(func(out *backend.Browser) {
		out.DrawTile(out.LoadTile(1, 1), backend.White)
		golem := out.LoadUnit("hailstone-golem", 7, backend.Player1)
		out.DrawUnit(golem, out.LoadTile(2, 1))
		out.SetUnitHealth(golem)
	}))
	fmt.Println(strings.TrimSpace(page.String()), err)
	// Output: o      0/6 <nil>
}

func TestARecorderSeesWhatThePlayerWould(t *testing.T) {
	page, err := backend.Record(atStart(func(out *backend.Browser) {
		out.DrawTile(out.LoadTile(4, 2), backend.Red)
		lion := out.LoadUnit("azurite-lion", 0, backend.Player2)
		gone := out.LoadUnit("wraithling", 1, backend.Player1)
		out.DrawUnit(lion, out.LoadTile(1, 1))
		out.DrawUnit(gone, out.LoadTile(9, 5))
		out.SetUnitAttack(lion)
		lion.Attack = 9 // which is never shown
		out.MoveUnitToTile(lion, out.LoadTile(4, 2))
		out.SetUnitHealth(lion)
		out.DeleteUnit(gone)
		out.SetPlayer1Mana(backend.Player{Health: 3, Mana: 4})
		out.SetPlayer2Health(backend.Player{Health: 5, Mana: 6})
		out.DrawCard(1, out.LoadCard("truestrike", 1), backend.Plain)
		out.DrawCard(2, out.LoadCard("serpenti", 2), backend.White)
		out.DeleteCard(1)
		out.AddPlayer1Notification("Hello", 1)
	}))
	expect.NoError(t, err)
	expect.Equal(t, "the board", strings.TrimSpace(page.String()), "2/3x")
	_, found := page.UnitAt(4, 2)
	expect.Equal(t, "whether the unit has moved", found, true)
	expect.Equal(t, "the panels", fmt.Sprint(page.Player1, page.Player2), "{0 4} {5 0}")
	_, _, found = page.Card(1)
	expect.Equal(t, "whether the first card is there", found, false)
	card, mode, _ := page.Card(2)
	expect.Equal(t, "the second card", fmt.Sprint(card.Name, " ", mode), "Serpenti 1")
	expect.Equal(t, "the notifications", fmt.Sprint(page.Notifications), "[Hello]")
}

func TestAWrongCommandIsNamedWithItsLineAndNotSent(t *testing.T) {
	type browser = *backend.Browser
	for want, issue := range map[string]func(out browser, drawn backend.Unit){
		"moveUnitToTile: unit 2 (Serpenti) is not on the board": func(out browser, _ backend.Unit) {
			out.MoveUnitToTile(out.LoadUnit("serpenti", 2, backend.Player1), out.LoadTile(1, 1))
		},
		"drawUnit: the id 1 is taken by Avatar": func(out browser, u backend.Unit) { out.DrawUnit(u, out.LoadTile(1, 1)) },
		"drawUnit: the unit has no drawing":     func(out browser, _ backend.Unit) { out.DrawUnit(backend.Unit{}, out.LoadTile(1, 1)) },
		"drawTile: there is no tile (0, 2)":     func(out browser, _ backend.Unit) { out.DrawTile(out.LoadTile(0, 2), backend.Plain) },
		"drawTile: the mode is 3":               func(out browser, _ backend.Unit) { out.DrawTile(out.LoadTile(1, 1), 3) },
		"setUnitHealth: the health is -1": func(out browser, u backend.Unit) {
			u.Health = -1
			out.SetUnitHealth(u)
		},
		"playUnitAnimation: there is no motion \"dance\"": func(out browser, u backend.Unit) { out.PlayUnitAnimation(u, "dance") },
		"setPlayer2Mana: the mana is 10":                  func(out browser, _ backend.Unit) { out.SetPlayer2Mana(backend.Player{Mana: 10}) },
		"drawCard: the position is 0":                     func(out browser, _ backend.Unit) { out.DrawCard(0, out.LoadCard("serpenti", 1), 0) },
		"deleteCard: there is no card at position 3":      func(out browser, _ backend.Unit) { out.DeleteCard(3) },
		"LoadUnit: no unit has the card id \"truestrike":  func(out browser, _ backend.Unit) { out.LoadUnit("truestrike", 2, backend.Player1) },
		"LoadCard: no card has the id \"Serpenti\"":       func(out browser, _ backend.Unit) { out.LoadCard("Serpenti", 2) },
		"LoadEffect: there is no effect \"boom\"":         func(out browser, _ backend.Unit) { out.LoadEffect("boom") },
	} {
		page, err := backend.Record(atStart(func(out browser) {
			avatar := out.LoadUnit("avatar", 1, backend.Player1)
			out.DrawUnit(avatar, out.LoadTile(2, 3))
			issue(out, avatar)
		}))
		expect.Contains(t, "the error", fmt.Sprint(err), want, "backend_test.go:")
		expect.Equal(t, "the number of commands sent with "+want, len(page.Commands), 1)
	}
}

func TestARecorderAnswersMovesAndReportsAPanic(t *testing.T) {
	var heard []string
	page, err := backend.Record(func(out *backend.Browser) backend.Actor {
		avatar := out.LoadUnit("avatar", 5, backend.Player1)
		out.DrawUnit(avatar, out.LoadTile(2, 3))
		return actorFunc(func(event backend.Event) {
			heard = append(heard, strings.TrimPrefix(fmt.Sprintf("%T", event), "protocol."))
			switch e := event.(type) {
			case backend.TileClicked:
				out.MoveUnitToTile(avatar, out.LoadTile(e.TileX, e.TileY))
			case backend.OtherClicked:
				panic("oh no")
			}
		})
	})
	expect.NoError(t, err)
	err = page.Send(backend.TileClicked{TileX: 3, TileY: 3}, backend.OtherClicked{}, backend.Heartbeat{})
	expect.Equal(t, "the events", fmt.Sprint(heard), "[Initialize TileClicked UnitMoving UnitStopped OtherClicked]")
	expect.Contains(t, "the error", fmt.Sprint(err), "panic: oh no", "backend_test.go", "the game has ended")
}

func TestEveryBuiltInCardLoads(t *testing.T) {
	_, err := backend.Record(atStart(func(out *backend.Browser) {
		for id, card := range tactics.Builtin().Cards() {
			out.DrawCard(1, out.LoadCard(card.ID, id), backend.Plain)
			if card.Kind != tactics.SpellCard {
				out.DrawUnit(out.LoadUnit(card.ID, backend.UnitID(id), backend.Player2), out.LoadTile(1, 1))
			}
		}
	}))
	expect.NoError(t, err)
}

func TestAWrongCardIDIsAnsweredWithTheRightOnes(t *testing.T) {
	_, err := backend.Record(atStart(func(out *backend.Browser) { out.LoadCard("True Strike", 1) }))
	expect.Contains(t, "the error for a card", fmt.Sprint(err), " truestrike ", " serpenti ")
	_, err = backend.Record(atStart(func(out *backend.Browser) { out.LoadUnit("snake", 1, backend.Player1) }))
	expect.Contains(t, "the error for a unit", fmt.Sprint(err), " serpenti ")
	expect.Equal(t, "whether a spell is offered as a unit", strings.Contains(fmt.Sprint(err), "truestrike"), false)
}

// The objects are aliases, whose fields go doc does not show, so their comments list them.
func TestTheFieldsThatCommentsListExist(t *testing.T) {
	code, err := os.ReadFile("backend.go")
	expect.NoError(t, err)
	for _, object := range []any{backend.Tile{}, backend.Unit{}, backend.Player{}, backend.Card{}} {
		kind := reflect.TypeOf(object)
		comment := regexp.MustCompile(`(?:\t//\t.*\n)+\t` + kind.Name() + ` = `).Find(code)
		rows := regexp.MustCompile(`//\t(\w+(?:, \w+)*)`).FindAllSubmatch(comment, -1)
		expect.Equal(t, "whether "+kind.Name()+" lists its fields", len(rows) > 0, true)
		for _, row := range rows {
			for name := range strings.SplitSeq(string(row[1]), ", ") {
				_, exists := kind.FieldByName(name)
				expect.Equal(t, "whether "+kind.Name()+" has "+name, exists, true)
			}
		}
	}
}
