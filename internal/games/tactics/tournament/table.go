package tournament

import (
	"context"
	"slices"
	"strings"

	"gamehall/chance"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/arena"
	"gamehall/internal/hall/program"
	"gamehall/internal/hall/record"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// A table is an [arena.Table].
type table struct {
	*game
	keepInputs bool
	bots       map[string]ai.Bot
	sums       sums

	// The rest is the present game's.
	now    play.Game
	seats  [2]seat
	faults [2]*program.Fault
	moves  []play.Move
	notes  record.Notes
}

// A seat is one side of the present game.
type seat struct {
	arena.Player
	// builtIn is nil for an outside bot.
	builtIn ai.Bot
	deck    int
	// played has the number of each card that the seat has played, once.
	played []int
}

func (t *table) Play(ctx context.Context, seed chance.Seed, round int, players [2]arena.Player) (arena.Outcome, error) {
	t.start(seed, round, players)
	state := &t.now.State
	next := func() (play.Move, bool) {
		// Asking the context once a turn is soon enough.
		if state.Over() || state.ActionsThisTurn() == 0 && ctx.Err() != nil {
			return play.Move{}, false
		}
		move, fault := t.decide(&t.now)
		if fault != nil {
			move = t.forfeit(fault)
		}
		t.remember(move)
		return move, true
	}
	if err := t.now.Run(next, nil); err != nil || !state.Over() {
		return arena.Outcome{}, err
	}
	outcome := arena.Outcome{Steps: t.now.Seq, Ending: state.Ending().String(), Faults: t.faults}
	winner := state.Winner()
	if t.faults[winner.Index()] == nil {
		outcome.Winner = int(winner)
		t.sums.seatWins[winner.Index()]++
		t.sums.count(&t.seats[winner.Index()], &t.seats[winner.Opponent().Index()])
	}
	return outcome, nil
}

func (t *table) start(seed chance.Seed, round int, players [2]arena.Player) {
	setup := tactics.Setup{Cards: t.cards}
	for i, deck := range t.deal(round) {
		t.seats[i] = seat{Player: players[i], builtIn: t.bots[players[i].BuiltIn], deck: deck, played: t.seats[i].played[:0]}
		setup.Decks[i] = t.decks[deck]
	}
	t.now = play.Game{State: tactics.Start(setup, seed), Seed: seed}
	t.faults = [2]*program.Fault{}
	t.moves = t.moves[:0]
	t.notes = record.Notes{}
}

// decide returns a legal move, or why the bot on turn forfeits.
func (t *table) decide(now *play.Game) (play.Move, *program.Fault) {
	if err := now.CheckBotsLength(); err != nil {
		return play.Move{}, &program.Fault{Cause: err.Error()}
	}
	onTurn := now.State.Turn()
	s := &t.seats[onTurn.Index()]
	if s.builtIn != nil {
		return now.Ask(s.builtIn), nil
	}
	known := now.State.KnownTo(onTurn)
	answer, fault := s.Process.Ask(program.Question{Game: play.Name, Seat: int(onTurn), View: known.View()})
	if fault != nil {
		return play.Move{}, fault
	}
	move, err := now.ReadAnswer(onTurn, answer.Text)
	if err != nil {
		return move, s.Process.Refuse(program.Illegal(answer.Text, err))
	}
	if now == &t.now {
		t.notes.Add(now.Seq+1, answer.Note)
	}
	return move, nil
}

// forfeit returns the move that ends the game for the bot on turn. An opponent that has not
// answered yet is asked once, on a copy of the game, so that a broken bot wins nothing.
func (t *table) forfeit(fault *program.Fault) play.Move {
	loser := t.now.State.Turn()
	t.faults[loser.Index()] = fault
	t.notes.Add(t.now.Seq+1, fault.Stderr)
	other := loser.Opponent().Index()
	if process := t.seats[other].Process; process != nil && !process.HasAnswered() {
		trial := t.now
		if trial.Try(tactics.Action{Verb: tactics.End}) && !trial.State.Over() {
			_, t.faults[other] = t.decide(&trial)
		}
	}
	return play.Move{Seat: loser, Action: tactics.Action{Verb: tactics.Concede}}
}

// remember notes a move that is about to be taken.
func (t *table) remember(move play.Move) {
	if move.Action.Verb == tactics.Play {
		s := &t.seats[move.Seat.Index()]
		card := t.now.State.CardInHand(move.Seat, int(move.Action.Slot)).Number()
		if !slices.Contains(s.played, card) {
			s.played = append(s.played, card)
		}
	}
	if t.keepInputs {
		t.moves = append(t.moves, move)
	}
}

func (t *table) File() (*record.File, error) {
	options := play.Options{Opponent: t.seats[1].Name}
	var remarks []string
	for i, s := range t.seats {
		options.Decks[i] = t.decks[s.deck].ID
		if fault := t.faults[i]; fault != nil {
			remarks = append(remarks, fault.Remark(s.Name))
		}
	}
	file, err := t.now.File(options, t.moves)
	file.Content = t.content.Data
	file.Notes = t.notes.List
	if remarks != nil {
		file.Remarks = []record.InputRemark{{Input: len(t.moves), Text: strings.Join(remarks, " ")}}
	}
	return file, err
}
