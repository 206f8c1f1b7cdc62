package routes

import (
	"cmp"
	"context"
	"slices"

	"gamehall/chance"
	"gamehall/internal/games/tactics/coach"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// planFromPosition plans a match against the computer. The person takes the seat that is on turn.
func (h *site) planFromPosition(ctx context.Context, wanted createRequest) (match.Plan, error) {
	options := play.Options{Opponent: wanted.Opponent, TurnSeconds: wanted.TurnSeconds, WinThisTurn: wanted.WinThisTurn}
	start, err := h.findStart(ctx, wanted, &options)
	if err != nil {
		return match.Plan{}, err
	}
	options.Opponent = cmp.Or(options.Opponent, ai.Default)
	options.Position = start.Position()
	options.BotFirst = start.Turn() == tactics.Player2
	if err := checkOptions(options, false); err != nil {
		return match.Plan{}, err
	}
	var content record.Content
	encode := func() (err error) {
		content, err = record.NewContent(start.Cards())
		return err
	}
	if start.Cards().Size() > match.LargeFile {
		err = h.server.Hall.HandleLarge(ctx, encode)
	} else {
		err = encode()
	}
	// An opened replay file may bring cards that were never stored.
	fromVisitor := wanted.Replay != "" && content.Hash != h.defaultCards.Hash
	return match.Plan{Rules: start.RulesVersion(), Content: content, Options: options, Seat: int(start.Turn()), FromVisitor: fromVisitor}, err
}

// findStart returns the position that a request means, and notes in the options where it came from.
func (h *site) findStart(ctx context.Context, wanted createRequest, options *play.Options) (*tactics.State, error) {
	switch {
	case wanted.Lesson != "":
		lesson, err := coach.FindLesson(wanted.Lesson)
		if err != nil {
			return nil, server.BadRequest("%v", err)
		}
		options.Lesson = &lesson.Lesson
		options.Opponent = "easy"
		return parsePosition(lesson.Position, tactics.Builtin())
	case wanted.Puzzle != nil:
		puzzle, err := h.coaching.puzzle(ctx, *wanted.Puzzle)
		options.Puzzle = &play.Puzzle{Number: *wanted.Puzzle, Grade: puzzle.Grade}
		options.WinThisTurn = true
		return &puzzle.State, err
	case wanted.Replay != "":
		return h.findRetry(ctx, play.Retry{Replay: wanted.Replay, Seq: wanted.Seq}, options)
	default:
		cards, err := h.findCards(ctx, wanted.Cards)
		if err != nil {
			return nil, err
		}
		return parsePosition(wanted.Position, cards.Value)
	}
}

func parsePosition(data []byte, cards *tactics.CardSet) (*tactics.State, error) {
	state, problems := tactics.ParsePosition("position", data, cards, chance.Seed{})
	if state == nil {
		return nil, server.BadFile("%v", problems)
	}
	return state, nil
}

func (h *site) findRetry(ctx context.Context, place play.Retry, options *play.Options) (state *tactics.State, err error) {
	replay, err := h.findReplay(ctx, place.Replay)
	if err != nil {
		return nil, err
	}
	if place.Seq < 0 || place.Seq >= replay.Length() {
		return nil, server.BadRequest("seq must be from 0 to %d, as the game ends after that", replay.Length()-1)
	}
	options.Retry = &place
	options.Opponent = cmp.Or(options.Opponent, builtInBotOf(replay))
	state, _, err = h.After(ctx, replay, place.Seq)
	return state, err
}

func (h *site) findReplay(ctx context.Context, id string) (*play.Replay, error) {
	found, err := h.server.Replay(ctx, play.Name, id)
	if err != nil {
		return nil, err
	}
	return found.(*play.Replay), nil
}

// builtInBotOf returns the one that played in a replay, or nothing.
func builtInBotOf(replay *play.Replay) string {
	names := []string{replay.Options.Opponent}
	if replay.Options.Opponent == play.Program {
		names = replay.Names[:]
	}
	for _, name := range names {
		if slices.Contains(ai.Names(), name) {
			return name
		}
	}
	return ""
}
