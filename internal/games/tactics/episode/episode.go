package episode

import (
	"encoding/json"
	"errors"
	"fmt"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/record"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// An Episode is one card game. It is a [bots.Episode], and a [gym.Episode].
type Episode struct {
	*plan
	game  play.Game
	round int
	// opening is where the moves began, unless that was a deal of the decks. It never changes.
	opening *tactics.State
	moves   []play.Move
	played  []PlayedCard
	// thinkers are each seat's latest built-in bot. Clones share none, because a bot serves one goroutine.
	thinkers [2]thinker
}

// A PlayedCard is the number of a card, and who played it.
type PlayedCard struct {
	Seat tactics.Seat
	Card int
}

type thinker struct {
	name string
	bot  ai.Bot
}

// Start implements [bots.Episode].
func (e *Episode) Start(seed chance.Seed, round int) {
	state, _ := e.open(seed, round) // the setup has been checked
	e.round = round
	e.begin(&state, seed)
	if e.Position != nil {
		e.opening = new(state)
	}
}

// begin starts afresh from a state whose dice are those of the seed.
func (e *Episode) begin(state *tactics.State, seed chance.Seed) {
	e.game = play.Game{State: *state, Seed: seed}
	e.opening = nil
	e.moves = e.moves[:0]
	e.played = e.played[:0]
}

// Turn implements [bots.Episode].
func (e *Episode) Turn() int {
	if e.game.State.Over() {
		return 0
	}
	return int(e.game.State.Turn())
}

func (e *Episode) knownTo(seat int) tactics.Knowledge {
	return e.game.State.KnownTo(tactics.Seat(seat))
}

// View implements [bots.Episode].
func (e *Episode) View(seat int) any { return e.knownTo(seat).View() }

// Read implements [bots.Episode].
func (e *Episode) Read(seat int, answer string) (bots.Action, error) {
	action, err := tactics.ParseAction(answer)
	if err != nil {
		return 0, err
	}
	return numberOf(action), e.knownTo(seat).Check(action)
}

// Choose implements [bots.Episode].
func (e *Episode) Choose(bot string) bots.Action {
	t := &e.thinkers[e.game.State.Turn().Index()]
	if t.name != bot {
		t.name = bot
		t.bot, _ = ai.New(bot) // it is one of the yardsticks
	}
	return numberOf(e.game.Ask(t.bot).Action)
}

// Take implements [bots.Episode].
func (e *Episode) Take(seat int, action bots.Action) error {
	move := play.Move{Seat: tactics.Seat(seat), Action: e.actionOf(action)}
	var card *tactics.Card
	if move.Action.Verb == tactics.Play {
		card = e.game.State.CardInHand(move.Seat, int(move.Action.Slot))
	}
	if err := e.game.Apply(move); err != nil {
		return err
	}
	e.moves = append(e.moves, move)
	if card != nil {
		e.played = append(e.played, PlayedCard{move.Seat, card.Number()})
	}
	return nil
}

// GiveUp implements [bots.Episode].
func (e *Episode) GiveUp(seat int) {
	_ = e.Take(seat, concedeNumber) // it is refused only if the game is over
}

// Forfeit implements [bots.Stoppable].
func (e *Episode) Forfeit(loser int) { e.stop(play.Stop(tactics.Forfeited, tactics.Seat(loser))) }

// CallOff implements [bots.Stoppable].
func (e *Episode) CallOff() { e.stop(play.Stop(tactics.CalledOff, tactics.Nobody)) }

func (e *Episode) stop(move play.Move) {
	if e.game.Apply(move) == nil { // it is refused only if the game is over
		e.moves = append(e.moves, move)
	}
}

// maxActions stops a game that users' cards have made endless.
const maxActions = 10_000

var (
	errTooLong   = fmt.Errorf("it was on turn when the game passed the limit of %d actions", maxActions)
	errTooCostly = errors.New("it was on turn when the game passed the limit of 30 million effects and triggers")
)

// Overrun implements [bots.Limited].
func (e *Episode) Overrun() error {
	switch {
	case e.game.Seq >= maxActions:
		return errTooLong
	case e.game.State.Work() > play.MaxWork:
		return errTooCostly
	default:
		return nil
	}
}

// Outcome implements [bots.Episode].
func (e *Episode) Outcome() bots.Outcome {
	state := &e.game.State
	return bots.Outcome{Steps: e.game.Seq, Winner: int(state.Winner()), Ending: state.Ending().String()}
}

// Header implements [bots.Episode].
func (e *Episode) Header() (record.Header, error) {
	options := play.Options{Opponent: play.Program}
	if e.opening == nil {
		options.Decks = e.DeckIDs()
		options.Unshuffled = e.Unshuffled
	} else {
		options.Position = e.opening.Position()
	}
	text, err := json.Marshal(options)
	return record.Header{Rules: e.Rules, Seed: e.game.Seed, Options: string(text)}, err
}

// Log implements [bots.Episode].
func (e *Episode) Log(skip int) []record.Record { return e.game.Records(e.moves[skip:]...) }

// DeckIDs returns each seat's.
func (e *Episode) DeckIDs() [2]string {
	decks := e.deal(e.round).Decks
	return [2]string{decks[0].ID, decks[1].ID}
}

// Played returns the cards that have been played, in order.
func (e *Episode) Played() []PlayedCard { return e.played }

// Costly is [play.Game.Costly].
func (e *Episode) Costly() bool { return e.game.Costly() }
