package arena

import (
	"context"
	"encoding/json"

	"gamehall/chance"
	"gamehall/internal/match"
	"gamehall/internal/replay"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/pacman/command"
)

// A trial is every bot playing the same games of Pac-Man.
type trial struct {
	Options
	setup   *pacman.Setup
	content json.RawMessage
}

// PacMan prepares a trial in which each bot meets the same seeds.
func PacMan(o Options, setup *pacman.Setup) (*Tournament, error) {
	if _, err := entrants(o.Bots, autopilot.New); err != nil {
		return nil, err
	}
	content, err := setup.MarshalJSON()
	t := &trial{o, setup, content}
	return &Tournament{options: o, total: len(o.Bots) * o.Games, newTable: t.newTable, report: t.report}, err
}

type mazeTable struct {
	*trial
	entrants []entrant[autopilot.Bot]
	state    pacman.State
	dice     chance.Dice
	inputs   []string
}

func (t *trial) newTable() table {
	bots, _ := entrants(t.Bots, autopilot.New) // PacMan has checked them
	return &mazeTable{trial: t, entrants: bots}
}

func (t *mazeTable) play(ctx context.Context, game int, into *tally) error {
	bot, seed, s := game/t.Games, t.Seed.Branch(uint64(game%t.Games)), &t.state
	*s, t.dice, t.inputs = pacman.Start(t.setup, seed), seed.Branch(1).Dice(), t.inputs[:0]
	frames, fault := t.steer(ctx, &t.entrants[bot])
	if err := ctx.Err(); err != nil {
		return err
	}
	into.steps += frames
	into.points.add(bot, s.Score())
	if fault != nil {
		into.forfeited.add(bot, 1)
		into.note(Forfeit{game + 1, t.Bots[bot], fault.Error()})
	} else if s.Phase() == pacman.Won {
		into.botWins.add(bot, 1)
	}
	if t.Replays == "" {
		return nil
	}
	for !s.Phase().Ended() { // a forfeited game runs out with no keys
		s.Step()
	}
	file := replay.New(match.PacManGame, pacman.RulesVersion, seed)
	file.Names[0], file.Content, file.Result = playerName(t.Bots[bot]), t.content, json.RawMessage(match.PacManResult(s).Text)
	file.Inputs = append(file.Inputs, t.inputs...)
	return t.save(game, file)
}

// steer plays until the game ends or the bot forfeits, and counts the frames in play.
func (t *mazeTable) steer(ctx context.Context, bot *entrant[autopilot.Bot]) (frames int, fault error) {
	outside := bot.start(ctx, t.Timeout)
	defer outside.stop()
	for s := &t.state; !s.Phase().Ended(); {
		if s.Deciding() {
			key, fault := t.decide(bot.builtIn, outside)
			if fault != nil || ctx.Err() != nil {
				return frames, fault
			}
			if key.Execute(s); t.Replays != "" {
				t.inputs = append(t.inputs, replay.Input(s.FrameNumber()+1, key.String()))
			}
		}
		if s.Step(); s.Phase() == pacman.Playing {
			frames++
		}
	}
	return frames, nil
}

func (t *mazeTable) decide(builtIn autopilot.Bot, outside *outsider) (command.Command, error) {
	if outside == nil {
		return builtIn.Choose(&t.state, &t.dice), nil
	}
	answer, fault := outside.ask(question{match.PacManGame, 1, t.state.View()})
	if fault != nil {
		return nil, fault
	}
	key, fault := command.Parse(answer)
	if fault != nil {
		return nil, illegal(answer, fault)
	}
	return key, nil
}

func (t *trial) report(sums *tally) *Report {
	r := new(Report)
	for bot, name := range t.Bots {
		won := sums.botWins.of(bot)
		r.Bots = append(r.Bots, Standing{
			Name: name, Rate: rateOf(won, t.Games-won), Forfeits: sums.forfeited.of(bot),
			MeanScore: new(float64(sums.points.of(bot)) / float64(t.Games)),
		})
	}
	return r
}
