package tournament

import (
	"context"
	"fmt"
	"slices"

	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/arena"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// maxActions stops a game that users' cards have made endless. The player on turn loses.
const maxActions = 10_000

// A worker uses the same memory for each of its games.
type worker struct {
	*schedule
	entrants []arena.Entrant[ai.Bot]
	sums     sums

	game play.Game
	// moves are the present game's, if it is to be saved.
	moves []play.Move
	seats [2]seat
}

// A seat is one side of the present game.
type seat struct {
	// bot and deck are indexes.
	bot, deck int
	// process is nil for a built-in bot.
	process *arena.Process
	// played has the number of each card that the seat has played, once.
	played []int
}

// Play implements [arena.Worker].
func (w *worker) Play(ctx context.Context, number int) (arena.Outcome, error) {
	w.start(ctx, number)
	defer w.seats[0].process.Stop()
	defer w.seats[1].process.Stop()

	var outcome arena.Outcome
	next := func() (play.Move, bool) {
		if w.game.State.Over() {
			return play.Move{}, false
		}
		// Asking the context once a turn is soon enough.
		if w.game.State.ActionsThisTurn() == 0 && ctx.Err() != nil {
			return play.Move{}, false
		}
		move, fault := w.decide()
		if fault != nil {
			move = play.Move{Seat: w.game.State.Turn(), Action: tactics.Action{Verb: tactics.Concede}}
			outcome.Fault = fault
			outcome.Culprit = w.seats[move.Seat.Index()].bot
		}
		w.remember(move)
		return move, true
	}
	if err := w.game.Run(next, nil); err != nil {
		return outcome, fmt.Errorf("game %d: %w", number+1, err)
	}
	if err := ctx.Err(); err != nil {
		return outcome, err
	}
	outcome.Steps = w.game.Seq
	winner := w.game.State.Winner()
	w.sums.seatWins[winner.Index()]++
	w.sums.count(&w.seats[winner.Index()], &w.seats[winner.Opponent().Index()])
	if w.options.Replays == "" {
		return outcome, nil
	}
	return outcome, w.saveReplay(number)
}

func (w *worker) start(ctx context.Context, number int) {
	bots, decks := w.seating(number)
	setup := tactics.Setup{Cards: w.cards}
	for i := range w.seats {
		process := w.entrants[bots[i]].Start(ctx, w.options.Timeout)
		w.seats[i] = seat{bot: bots[i], deck: decks[i], process: process, played: w.seats[i].played[:0]}
		setup.Decks[i] = w.decks[decks[i]]
	}
	seed := w.options.Seed.Branch(uint64(number))
	w.game = play.Game{State: tactics.Start(setup, seed), Seed: seed}
	w.moves = w.moves[:0]
}

// decide returns a legal move, or why the bot on turn forfeits.
func (w *worker) decide() (play.Move, error) {
	if w.game.Seq >= maxActions {
		return play.Move{}, fmt.Errorf("it was on turn when the game passed the limit of %d actions", maxActions)
	}
	onTurn := w.game.State.Turn()
	s := &w.seats[onTurn.Index()]
	if s.process == nil {
		return w.game.Ask(w.entrants[s.bot].BuiltIn), nil
	}
	action, err := ask(s.process, w.game.State.KnownTo(onTurn))
	return play.Move{Seat: onTurn, Action: action}, err
}

func ask(process *arena.Process, known tactics.Knowledge) (tactics.Action, error) {
	answer, err := process.Ask(arena.Question{Game: play.Name, Seat: int(known.Seat()), View: known.View()})
	if err != nil {
		return tactics.Action{}, err
	}
	action, err := tactics.ParseAction(answer)
	if err != nil {
		return action, arena.Illegal(answer, err)
	}
	if err := known.Check(action); err != nil {
		return action, arena.Illegal(answer, err)
	}
	return action, nil
}

// remember notes a move that is about to be taken.
func (w *worker) remember(move play.Move) {
	if move.Action.Verb == tactics.Play {
		s := &w.seats[move.Seat.Index()]
		card := w.game.State.CardInHand(move.Seat, int(move.Action.Slot)).Number()
		if !slices.Contains(s.played, card) {
			s.played = append(s.played, card)
		}
	}
	if w.options.Replays != "" {
		w.moves = append(w.moves, move)
	}
}

func (w *worker) saveReplay(number int) error {
	var names, decks [2]string
	for i, s := range w.seats {
		names[i] = w.options.PlayerName(s.bot)
		decks[i] = w.decks[s.deck].ID
	}
	file, err := w.game.File(play.Options{Decks: decks, Opponent: names[1]}, w.moves)
	if err != nil {
		return err
	}
	file.Names = names
	file.Content = w.content.Data
	return w.options.SaveReplay(number, file)
}
