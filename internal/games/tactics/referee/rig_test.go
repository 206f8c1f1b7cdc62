package referee_test

import (
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"gamehall/backend/protocol"
	"gamehall/chance"
	"gamehall/internal/games/tactics/referee"
	"gamehall/internal/games/tactics/view"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// A fault is one thing that a back end does wrong. Without one, the rig plays as gamehall's server does.
type fault struct {
	// decks are the player's and the computer's. A card's id, or two with a + between, means a deck with a lot of that.
	decks [2]string
	// cards changes the cards that the back end plays with, though not what is printed on them.
	cards func(*tactics.Card)
	// before and after change the game around an action.
	before, after func(g *doing)
	// click may make another action of two clicks, or with the zero action none.
	click func(r *rig, from, to tactics.Tile) (tactics.Action, bool)
	// command changes a command, or drops it by returning nil.
	command func(r *rig, c protocol.Command) protocol.Command
	// sleep is how long the back end pauses after each command about a unit.
	sleep time.Duration
	// redraws is set if a move is shown by deleting the unit and drawing it again.
	redraws bool
	// passive is set if the computer only ends its turns.
	passive bool
}

// A doing is an action, and a position to be changed.
type doing struct {
	tactics.Action
	seat tactics.Seat
	was  *tactics.State
	position
}

type position struct {
	Turn    tactics.Seat `json:"turn"`
	Round   int          `json:"round"`
	Players [2]struct {
		Mana int      `json:"mana"`
		Hand []string `json:"hand"`
		Deck []string `json:"deck"`
	} `json:"players"`
	Units   []map[string]any `json:"units"`
	Placing any              `json:"placing,omitempty"`
}

func (p *position) at(tile tactics.Tile) map[string]any {
	for _, u := range p.Units {
		if u["at"] == tile.String() {
			return u
		}
	}
	return map[string]any{}
}

// A rig is a back end made of the server's own table and rules, in which a fault can be planted.
type rig struct {
	fault
	t      *testing.T
	state  tactics.State
	table  *view.Table
	dice   chance.Dice
	events chan []byte
	frames chan []byte
	ctx    context.Context
	stop   func()
	// selected is the tile of the last click, if that was on a unit.
	selected *tactics.Tile
	// isActing is set while it answers a click that took an action.
	isActing bool
	// ids are those that the browser knows the units by. The rules' own change when a position is rewritten.
	ids    map[tactics.UnitID]tactics.UnitID
	lastID tactics.UnitID
}

func deckOf(name string) *tactics.Deck {
	if first, second, isPair := strings.Cut(name, "+"); isPair {
		return &tactics.Deck{Cards: slices.Repeat([]string{first, second, "comodo-charger", "bloodshard-golem"}, 5)}
	}
	for _, id := range decks {
		deck, _ := tactics.Builtin().Deck(id)
		if id == name {
			return deck
		}
		if slices.Contains(deck.Cards, name) {
			return &tactics.Deck{Name: name, ID: name, Cards: slices.Concat(deck.Cards[:10], deck.Cards[:4], slices.Repeat([]string{name}, 6))}
		}
	}
	panic("no deck has " + name)
}

func (f fault) setup(t *testing.T) tactics.Setup {
	var cards []tactics.Card
	for _, card := range tactics.Builtin().Cards() {
		changed := *card
		changed.Abilities = slices.Clone(card.Abilities)
		changed.Effects = slices.Clone(card.Effects)
		if f.cards != nil {
			f.cards(&changed)
		}
		cards = append(cards, changed)
	}
	file, err := json.Marshal(map[string]any{"cards": cards, "decks": []tactics.Deck{
		{ID: "one", Name: "One", Cards: deckOf(f.decks[0]).Cards}, {ID: "two", Name: "Two", Cards: deckOf(f.decks[1]).Cards},
	}})
	expect.NoError(t, err)
	set, problems := tactics.Builtin().Extend("planted", file)
	expect.NoError(t, problems.Err())
	setup, err := tactics.NewSetup(set, "one", "two")
	expect.NoError(t, err)
	return setup
}

// dialer returns a way to start games with the fault.
func (f fault) dialer(t *testing.T, seed uint64) func(context.Context) (referee.Socket, error) {
	setup := f.setup(t)
	dice := chance.Number(seed).Dice()
	return func(context.Context) (referee.Socket, error) {
		r := &rig{fault: f, t: t, state: tactics.Start(setup, dice.Seed()), dice: dice.Seed().Dice()}
		r.events = make(chan []byte, 1000)
		r.frames = make(chan []byte)
		r.ids = map[tactics.UnitID]tactics.UnitID{}
		r.ctx, r.stop = context.WithCancel(t.Context())
		go r.run()
		return r, nil
	}
}

func (r *rig) Read(ctx context.Context) ([]byte, error) {
	select {
	case frame := <-r.frames:
		return frame, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-r.ctx.Done():
		return nil, io.EOF
	}
}

func (r *rig) Write(_ context.Context, frame []byte) error {
	r.events <- frame
	return nil
}

func (r *rig) Close() { r.stop() }

func (r *rig) run() {
	r.write([]byte(`{"messagetype":"actorReady"}`))
	for {
		select {
		case <-r.ctx.Done():
			return
		case frame := <-r.events:
			event, _ := protocol.ParseEvent(frame)
			r.process(event)
		}
	}
}

func (r *rig) write(frame []byte) {
	select {
	case r.frames <- frame:
	case <-r.ctx.Done():
	}
}

func (r *rig) process(event protocol.Event) {
	switch e := event.(type) {
	case protocol.Initialize:
		r.table = view.New(view.NewOwnArt(""), r.state.KnownTo(tactics.Player1))
		r.send(r.table.Draw())
	case protocol.CardClicked:
		r.selected = nil
		r.carryOut(r.table.ClickCard(e.Position))
	case protocol.OtherClicked:
		r.selected = nil
		r.carryOut(r.table.ClickOther())
	case protocol.EndTurnClicked:
		r.selected = nil
		r.carryOut(r.table.ClickEndTurn())
	case protocol.TileClicked:
		r.clickTile(e.Tile())
	}
}

func (r *rig) clickTile(to tactics.Tile) {
	from := r.selected
	r.selected = nil
	if from != nil && r.click != nil {
		if action, takesOver := r.click(r, *from, to); takesOver {
			r.send(r.table.ClickOther().Commands)
			if action.Verb != 0 {
				r.carryOut(view.Reply{Actions: []tactics.Action{action}})
			}
			return
		}
	}
	reply := r.table.ClickTile(to)
	if from == nil && len(reply.Actions) == 0 && r.state.Owner(to) != tactics.Nobody {
		r.selected = &to
	}
	r.carryOut(reply)
}

func (r *rig) carryOut(reply view.Reply) {
	r.isActing = len(reply.Actions) > 0
	r.send(reply.Commands)
	for _, action := range reply.Actions {
		r.take(action)
	}
	bot, _ := ai.New("easy")
	for r.state.Turn() == tactics.Player2 && !r.state.Over() {
		action := tactics.Action{Verb: tactics.End}
		if !r.passive {
			action = bot.Choose(r.state.KnownTo(tactics.Player2), r.dice.Seed().Dice())
		}
		r.take(action)
	}
}

func (r *rig) take(action tactics.Action) {
	seat := r.state.Turn()
	was := r.state
	r.rewrite(r.before, action, seat, &was)
	events, err := r.state.Record(seat, action)
	if err != nil {
		return
	}
	r.send(r.table.Show(tactics.SeenBy(tactics.Player1, events), r.state.KnownTo(tactics.Player1)))
	mana := r.state.Mana(tactics.Player1)
	hand := r.state.KnownTo(tactics.Player1).Hand()
	r.rewrite(r.after, action, seat, &was)
	known := r.state.KnownTo(tactics.Player1)
	if now := r.state.Mana(tactics.Player1); now != mana {
		r.send(r.table.Show([]tactics.Event{tactics.ManaChanged{Seat: tactics.Player1, Mana: now}}, known))
	}
	if !slices.Equal(hand, known.Hand()) {
		r.send(r.table.Show([]tactics.Event{tactics.HandChanged{Seat: tactics.Player1, Hand: known.Hand()}}, known))
	}
}

// rewrite changes the game behind the rules' back, by way of its position file.
func (r *rig) rewrite(change func(*doing), action tactics.Action, seat tactics.Seat, was *tactics.State) {
	if change == nil || r.state.Over() {
		return
	}
	d := doing{Action: action, seat: seat, was: was}
	_ = json.Unmarshal(r.state.Position(), &d.position)
	unchanged, _ := json.Marshal(d.position)
	change(&d)
	file, _ := json.Marshal(d.position)
	if string(file) == string(unchanged) {
		return
	}
	state, problems := tactics.ParsePosition("planted", file, r.state.Cards(), r.dice.Seed())
	if state == nil {
		r.t.Error(problems)
		return
	}
	ids := map[tactics.UnitID]tactics.UnitID{}
	for i, u := range r.state.OpenView().Units {
		ids[tactics.UnitID(i+1)] = r.idOf(u.ID)
	}
	r.ids = ids
	r.state = *state
}

func (r *rig) idOf(id tactics.UnitID) tactics.UnitID {
	if r.ids[id] == 0 {
		r.lastID++
		r.ids[id] = r.lastID
	}
	return r.ids[id]
}

// send writes commands as the course's code does: with little but what its client draws.
func (r *rig) send(commands []protocol.Command) {
	for _, command := range commands {
		if r.command != nil {
			if command = r.command(r, command); command == nil {
				continue
			}
		}
		if move, isMove := command.(protocol.MoveUnit); isMove && r.redraws {
			r.send([]protocol.Command{
				protocol.DeleteUnit{Head: protocol.Head{Type: "deleteUnit"}, Unit: move.Unit},
				protocol.DrawUnit{Head: protocol.Head{Type: "drawUnit"}, Unit: move.Unit, Tile: move.Tile},
				protocol.SetUnitAttack{Head: protocol.Head{Type: "setUnitAttack"}, Unit: move.Unit, Attack: move.Unit.Attack},
				protocol.SetUnitHealth{Head: protocol.Head{Type: "setUnitHealth"}, Unit: move.Unit, Health: move.Unit.Health},
			})
			continue
		}
		if fields := r.fieldsOf(command); fields != nil {
			fields["messagetype"] = command.Header().Type
			frame, _ := json.Marshal(fields)
			r.write(frame)
			if fields["unit"] != nil {
				r.pause()
			}
		}
	}
}

func (r *rig) pause() {
	select {
	case <-time.After(r.sleep):
	case <-r.ctx.Done():
	}
}

type fields = map[string]any

func (r *rig) fieldsOf(command protocol.Command) fields {
	unit := func(u protocol.Unit) fields { return fields{"id": r.idOf(u.ID), "animation": u.Animation} }
	switch c := command.(type) {
	case protocol.DrawTile:
		return fields{"tile": c.Tile.Position, "mode": c.Mode}
	case protocol.DrawUnit:
		return fields{"tile": c.Tile.Position, "unit": fields{"id": r.idOf(c.Unit.ID), "animations": fields{"allFrames": c.Unit.Animations.AllFrames}}}
	case protocol.SetUnitAttack:
		return fields{"unit": unit(c.Unit), "attack": c.Attack}
	case protocol.SetUnitHealth:
		return fields{"unit": unit(c.Unit), "health": c.Health}
	case protocol.MoveUnit:
		return fields{"unit": unit(c.Unit), "tile": c.Tile.Position}
	case protocol.PlayUnitAnimation:
		return fields{"unit": unit(c.Unit)}
	case protocol.DeleteUnit:
		return fields{"unit": unit(c.Unit)}
	case protocol.SetPlayer:
		return fields{"player": c.Player}
	case protocol.DrawCard:
		printed := tactics.Builtin().Card(c.Card.Card)
		return fields{"position": c.Position, "card": fields{"cardname": printed.Name, "manacost": printed.Cost}}
	case protocol.DeleteCard:
		return fields{"position": c.Position}
	default:
		return nil
	}
}
