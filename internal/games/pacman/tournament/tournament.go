// Package tournament is Pac-Man in the arena.
package tournament

import (
	"context"
	"fmt"

	"gamehall/chance"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/arena"
	"gamehall/internal/hall/program"
	"gamehall/internal/hall/record"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/pacman/command"
)

// A game is Pac-Man on one maze. It is an [arena.Game].
type game struct {
	setup   *pacman.Setup
	content record.Content
}

// New returns Pac-Man with a setup.
func New(setup *pacman.Setup) (arena.Game, error) {
	content, err := record.NewContent(setup)
	return &game{setup: setup, content: content}, err
}

func (*game) Name() string { return play.Name }

func (*game) Seats() int { return 1 }

func (*game) CheckBot(name string) error {
	_, err := autopilot.New(name)
	return err
}

func (g *game) Fingerprint() string {
	return fmt.Sprint(play.Name, pacman.RulesVersion, g.content.Hash)
}

func (*game) Flags(int) []string { return nil }

func (g *game) NewTable(keepInputs bool) arena.Table { return &table{game: g, keepInputs: keepInputs} }

func (*game) Report(summary arena.Summary) arena.Report { return summary }

// A table is an [arena.Table].
type table struct {
	*game
	keepInputs bool

	// The rest is the present game's.
	seed   chance.Seed
	player arena.Player
	// builtIn is nil for an outside bot.
	builtIn  autopilot.Bot
	state    pacman.State
	dice     chance.Dice
	progress play.Progress
	fault    *program.Fault
	keys     []play.Key
	notes    record.Notes
}

func (t *table) Play(ctx context.Context, seed chance.Seed, _ int, players [2]arena.Player) (arena.Outcome, error) {
	*t = table{game: t.game, keepInputs: t.keepInputs, keys: t.keys[:0], seed: seed, player: players[0]}
	t.state = pacman.Start(t.setup, seed)
	t.dice = seed.Branch(1).Dice()
	if t.player.Process == nil {
		t.builtIn, _ = autopilot.New(t.player.BuiltIn) // CheckBot has seen the name
	}
	frames := t.steer(ctx)
	outcome := arena.Outcome{Steps: frames, Score: t.state.Score(), Ending: t.state.Phase().String(), Faults: [2]*program.Fault{t.fault}}
	if t.state.Phase() == pacman.Won {
		outcome.Winner = 1
	}
	return outcome, nil
}

// steer plays until the game ends or the bot forfeits, and counts the frames in play.
func (t *table) steer(ctx context.Context) (frames int) {
	state := &t.state
	frames = play.Run(state, nil, play.ToDecision).InPlay
	for !state.Phase().Ended() && ctx.Err() == nil {
		key := play.Key{Frame: state.FrameNumber() + 1}
		key.Command, t.fault = t.decide()
		if t.fault != nil {
			break
		}
		if t.keepInputs {
			t.keys = append(t.keys, key)
		}
		frames += play.Run(state, []play.Key{key}, play.ToDecision).InPlay
	}
	return frames
}

func (t *table) decide() (command.Command, *program.Fault) {
	if t.builtIn != nil {
		return t.builtIn.Choose(&t.state, &t.dice), nil
	}
	process := t.player.Process
	answer, fault := process.Ask(program.Question{Game: play.Name, Seat: 1, View: t.state.View()})
	if fault != nil {
		return nil, fault
	}
	move, err := command.Parse(answer.Text)
	if err != nil {
		return nil, process.Refuse(program.Illegal(answer.Text, err))
	}
	if err := t.progress.Count(&t.state); err != nil {
		return nil, process.Refuse(err)
	}
	t.notes.Add(len(t.keys)+1, answer.Note)
	return move, nil
}

func (t *table) File() (*record.File, error) {
	var remarks []record.InputRemark
	if t.fault != nil { // a forfeited game runs out with no keys
		play.Run(&t.state, nil, play.Until{End: true})
		remarks = []record.InputRemark{{Input: len(t.keys) + 1, Text: t.fault.Remark(t.player.Name)}}
		t.notes.Add(len(t.keys)+1, t.fault.Stderr)
	}
	file := play.File(t.seed, t.keys, &t.state)
	file.Content = t.content.Data
	file.Remarks = remarks
	file.Notes = t.notes.List
	return file, nil
}
