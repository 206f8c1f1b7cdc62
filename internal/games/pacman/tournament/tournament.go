// Package tournament is Pac-Man in the arena. Every bot plays the same games.
package tournament

import (
	"context"

	"gamehall/chance"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/arena"
	"gamehall/internal/hall/record"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/pacman/command"
)

// New prepares a tournament in which each bot meets the same seeds.
func New(o arena.Options, setup *pacman.Setup) (*arena.Tournament, error) {
	entrants, err := arena.Entrants(o.Bots, autopilot.New)
	if err != nil {
		return nil, err
	}
	content, err := record.NewContent(setup)
	return arena.NewTournament(o, &schedule{options: o, entrants: entrants, setup: setup, content: content}), err
}

// A schedule has all of the first bot's games, then all of the second's, and so on.
type schedule struct {
	options  arena.Options
	entrants []arena.Entrant[autopilot.Bot]
	setup    *pacman.Setup
	content  record.Content
	workers  []*worker
}

// Games implements [arena.Schedule].
func (s *schedule) Games() int { return len(s.entrants) * s.options.Games }

// NewWorker implements [arena.Schedule].
func (s *schedule) NewWorker() arena.Worker {
	w := &worker{schedule: s, wins: make([]int, len(s.entrants)), points: make([]int, len(s.entrants))}
	s.workers = append(s.workers, w)
	return w
}

// Report implements [arena.Schedule].
func (s *schedule) Report(summary arena.Summary) arena.Report {
	for bot := range summary.Bots {
		var wins, points int
		for _, w := range s.workers {
			wins += w.wins[bot]
			points += w.points[bot]
		}
		summary.Bots[bot].Rate = arena.NewRate(wins, s.options.Games-wins)
		summary.Bots[bot].MeanScore = new(float64(points) / float64(s.options.Games))
	}
	return summary
}

// A worker uses the same memory for each of its games.
type worker struct {
	*schedule
	state pacman.State
	dice  chance.Dice
	// keys are the present game's, if it is to be saved.
	keys []play.Key
	// wins and points are by bot.
	wins, points []int
}

// Play implements [arena.Worker].
func (w *worker) Play(ctx context.Context, number int) (arena.Outcome, error) {
	bot := number / w.options.Games
	seed := w.options.Seed.Branch(uint64(number % w.options.Games))
	w.state = pacman.Start(w.setup, seed)
	w.dice = seed.Branch(1).Dice()
	w.keys = w.keys[:0]

	outcome := arena.Outcome{Culprit: bot}
	outcome.Steps, outcome.Fault = w.steer(ctx, &w.entrants[bot])
	if err := ctx.Err(); err != nil {
		return outcome, err
	}
	end := &w.state
	w.points[bot] += end.Score()
	if end.Phase() == pacman.Won {
		w.wins[bot]++
	}
	if w.options.Replays == "" {
		return outcome, nil
	}
	if outcome.Fault != nil { // a forfeited game runs out with no keys
		play.Run(end, nil, play.Until{End: true})
	}
	file := play.File(seed, w.keys, end)
	file.Names[0] = w.options.PlayerName(bot)
	file.Content = w.content.Data
	return outcome, w.options.SaveReplay(number, file)
}

// steer plays until the game ends or the bot forfeits, and counts the frames in play.
func (w *worker) steer(ctx context.Context, bot *arena.Entrant[autopilot.Bot]) (frames int, fault error) {
	process := bot.Start(ctx, w.options.Timeout)
	defer process.Stop()
	until := play.Until{End: true, Decision: true}
	state := &w.state
	frames = play.Run(state, nil, until).InPlay
	for !state.Phase().Ended() && ctx.Err() == nil {
		move, fault := w.decide(bot.BuiltIn, process)
		if fault != nil {
			return frames, fault
		}
		key := play.Key{Frame: state.FrameNumber() + 1, Command: move}
		if w.options.Replays != "" {
			w.keys = append(w.keys, key)
		}
		frames += play.Run(state, []play.Key{key}, until).InPlay
	}
	return frames, nil
}

func (w *worker) decide(builtIn autopilot.Bot, process *arena.Process) (command.Command, error) {
	if process == nil {
		return builtIn.Choose(&w.state, &w.dice), nil
	}
	answer, err := process.Ask(arena.Question{Game: play.Name, Seat: 1, View: w.state.View()})
	if err != nil {
		return nil, err
	}
	move, err := command.Parse(answer)
	if err != nil {
		return nil, arena.Illegal(answer, err)
	}
	return move, nil
}
