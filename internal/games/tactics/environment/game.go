// Package environment is the card game for the Python package.
package environment

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gamehall/chance"
	"gamehall/internal/files"
	"gamehall/internal/games/tactics/cardfiles"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/gym"
	"gamehall/internal/hall/record"
	"gamehall/source"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// maxActions stops a game that users' cards have made endless. As in the arena, the player on turn loses.
const maxActions = 10_000

type options struct {
	Cards, Position string
	Decks           []string
	// Opponent is the bot that answers a step, if any, and Seat is the other side's.
	Opponent string
	Seat     tactics.Seat
}

// A plan is what every game with the same options shares.
type plan struct {
	options
	setup tactics.Setup
	// position is the file that games start from, if there is one.
	position []byte
	spaces   gym.Spaces
}

// A game implements [gym.Game].
type game struct {
	*plan
	play play.Game
	// opening is where the moves began, unless that was a deal of the decks. It never changes.
	opening *tactics.State
	moves   []play.Move
	// bot is made when it is first needed. Clones share none, because a bot serves one goroutine.
	bot   ai.Bot
	legal []tactics.Action // kept only for its room
}

// Open is a [gym.Opener].
func Open(text []byte) (gym.Game, source.Problems, error) {
	p := &plan{options: options{Seat: tactics.Player1}}
	if err := gym.ReadOptions(text, &p.options); err != nil {
		return nil, nil, err
	}
	if err := p.check(); err != nil {
		return nil, nil, err
	}
	problems, err := p.load()
	if err != nil {
		return nil, nil, err
	}
	p.spaces = spacesOf(p)
	return &game{plan: p}, problems, nil
}

func (o *options) check() error {
	switch {
	case o.Seat != tactics.Player1 && o.Seat != tactics.Player2:
		return fmt.Errorf("the seat must be 1 or 2, not %d", o.Seat)
	case o.Decks != nil && o.Position != "":
		return errors.New("give decks or a position, not both")
	case o.Decks != nil && len(o.Decks) != 2:
		return fmt.Errorf("decks must be two decks, like (\"sunguard\", \"sandstorm\"), not %d", len(o.Decks))
	case o.Opponent != "":
		_, err := ai.New(o.Opponent)
		return err
	}
	return nil
}

// load reads the files that the options name.
func (p *plan) load() (problems source.Problems, err error) {
	cards := tactics.Builtin()
	if p.Cards != "" {
		cards, problems = cardfiles.Cards(p.Cards)
	}
	if cards != nil && p.Position != "" {
		_, more := files.Parse(p.Position, func(name string, data []byte) (*tactics.State, source.Problems) {
			p.position = data
			return tactics.ParsePosition(name, data, cards, chance.Seed{})
		})
		problems = append(problems, more...)
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	var decks [2]string
	copy(decks[:], p.Decks)
	p.setup, err = tactics.NewSetup(cards, decks[0], decks[1])
	return problems, err
}

func (g *game) Spaces() gym.Spaces { return g.spaces }

func (g *game) Restart(seed chance.Seed) {
	if g.position == nil {
		g.play = play.Game{State: tactics.Start(g.setup, seed), Seed: seed}
		g.opening = nil
		g.moves = g.moves[:0]
	} else {
		state, _ := tactics.ParsePosition(g.Position, g.position, g.setup.Cards, seed) // Open has checked it
		g.beginAt(state, seed)
	}
	g.letOpponentPlay()
}

// beginAt starts the game afresh from a state whose dice are those of the seed, so that it has a replay.
func (g *game) beginAt(state *tactics.State, seed chance.Seed) {
	g.play = play.Game{State: *state, Seed: seed}
	g.opening = state
	g.moves = g.moves[:0]
}

func (g *game) Clone() gym.Game { return g.clone() }

func (g *game) clone() *game {
	return &game{plan: g.plan, play: g.play, opening: g.opening, moves: slices.Clone(g.moves)}
}

func (g *game) Redeal(seat int, seed chance.Seed) {
	dice := seed.Dice()
	// The first thing that Sample rolls is the seed of the new state's dice.
	sameDice := dice
	state := g.knownTo(seat).Sample(&dice)
	g.beginAt(&state, sameDice.Seed())
}

func (g *game) Rebuild(view []byte, seed chance.Seed) error {
	state, err := g.play.State.Rebuild(view, seed)
	if err == nil {
		g.beginAt(&state, seed)
	}
	return err
}

func (g *game) knownTo(seat int) tactics.Knowledge { return g.play.State.KnownTo(tactics.Seat(seat)) }

func (g *game) View(seat int) any { return g.knownTo(seat).View() }

func (g *game) Turn() int {
	if g.play.State.Over() {
		return 0
	}
	return int(g.play.State.Turn())
}

func (g *game) Score(seat int) int {
	switch g.play.State.Winner() {
	case tactics.Nobody:
		return 0
	case tactics.Seat(seat):
		return 1
	default:
		return -1
	}
}

// take plays an action for the seat on turn.
func (g *game) take(action tactics.Action) error {
	move := play.Move{Seat: g.play.State.Turn(), Action: action}
	if err := g.play.Run(play.List(move), nil); err != nil {
		return err
	}
	g.moves = append(g.moves, move)
	if g.play.Seq >= maxActions && !g.play.State.Over() {
		g.mustTake(tactics.Action{Verb: tactics.Concede})
	}
	return nil
}

// mustTake is take for an action that cannot be refused: a built-in bot's, an end or a concession.
func (g *game) mustTake(action tactics.Action) {
	if err := g.take(action); err != nil {
		panic(err)
	}
}

func (g *game) Apply(name string) error {
	action, err := tactics.ParseAction(name)
	if err != nil {
		return err
	}
	if err := g.take(action); err != nil {
		return fmt.Errorf("%q is refused: %w", action, err)
	}
	return nil
}

// Step ends the turn in place of an illegal action, so that a learner with no mask still finishes its games.
func (g *game) Step(number int) (illegal bool) {
	if g.play.State.Over() {
		return false
	}
	illegal = g.take(g.actionOf(number)) != nil
	if illegal {
		g.mustTake(tactics.Action{Verb: tactics.End})
	}
	g.letOpponentPlay()
	return illegal
}

func (g *game) letOpponentPlay() {
	for g.Opponent != "" && g.Turn() == int(g.Seat.Opponent()) {
		if g.bot == nil {
			g.bot, _ = ai.New(g.Opponent) // Open has checked it
		}
		g.mustTake(g.play.Ask(g.bot).Action)
	}
}

func (g *game) Ask(name string) (string, error) {
	bot, err := ai.New(name)
	if err != nil {
		return "", err
	}
	return g.play.Ask(bot).Action.String(), nil
}

func (g *game) Finish(name string) error {
	bot, err := ai.New(name)
	if err != nil {
		return err
	}
	for !g.play.State.Over() {
		g.mustTake(g.play.Ask(bot).Action)
	}
	return nil
}

func (g *game) Replay() (*record.File, error) {
	end := g.clone()
	var remarks []record.InputRemark
	if !end.play.State.Over() {
		end.mustTake(tactics.Action{Verb: tactics.Concede})
		remarks = append(remarks, record.InputRemark{Input: len(end.moves), Text: "The game was saved before it had ended."})
	}
	options := play.Options{Opponent: cmp.Or(g.Opponent, play.Human), BotFirst: g.Seat == tactics.Player2}
	if g.opening == nil {
		options.Decks = [2]string{g.setup.Decks[0].ID, g.setup.Decks[1].ID}
	} else {
		options.Position = g.opening.Position()
	}
	file, err := end.play.File(options, end.moves)
	if err != nil {
		return nil, err
	}
	file.Remarks = remarks
	file.Names[g.Seat.Index()] = gym.PlayerName
	file.Names[g.Seat.Opponent().Index()] = cmp.Or(g.Opponent, gym.PlayerName)
	content, err := record.NewContent(g.setup.Cards)
	file.Content = content.Data
	return file, err
}
