package referee

import (
	"context"
	"errors"
	"io"
	"time"

	"gamehall/chance"
)

// A Socket is a connection to a back end, for one game.
type Socket interface {
	Read(context.Context) ([]byte, error)
	Write(context.Context, []byte) error
	Close()
}

// A Match says what to play against, and who is to hear of it.
type Match struct {
	Options
	// Dial opens a socket for a new game.
	Dial func(context.Context) (Socket, error)
	// Seed decides between clicks that are equally worth making.
	Seed chance.Seed
	// Fruitless is how many games in a row may reach no new rule, before play stops.
	Fruitless int
	// Begin is called once the options have been accepted, before the first connection. It may be nil.
	Begin func() error
	// Transcript returns where to write a game's transcript. It may be nil.
	Transcript func(game int) (io.WriteCloser, error)
	// Progress is told of the report at the start of each round. It may be nil.
	Progress func(game, round int, sofar *Report)
}

// Play plays games against a back end, one after another, until the context ends or more
// play would reach no new rule. Whatever the back end does, there is a report.
func Play(ctx context.Context, m Match) (*Report, error) {
	f, err := newFindings(m.Options)
	if err == nil && m.Begin != nil {
		err = m.Begin()
	}
	if err != nil {
		return nil, err
	}
	p := &tester{findings: f, dice: m.Seed.Dice(), tried: map[trialKind]int{}, fruitless: map[topic]int{}}
	for fruitless := 0; fruitless < m.Fruitless && ctx.Err() == nil && !f.resumes; fruitless++ {
		unreached := f.report().Count(NotReached)
		if unreached == len(m.Skip) {
			break
		}
		started, err := m.playGame(ctx, p)
		if err != nil {
			return nil, err
		}
		if !started {
			break
		}
		if f.report().Count(NotReached) < unreached {
			fruitless = -1
		}
	}
	return f.report(), nil
}

// playGame reports whether there was a game to play.
func (m Match) playGame(ctx context.Context, p *tester) (started bool, err error) {
	j := p.newJudge()
	socket, err := m.Dial(ctx)
	if err != nil {
		if ctx.Err() == nil || j.number == 1 {
			j.problem(0, "unreachable", "The back end could not be reached: %v.", err)
		}
		return false, nil
	}
	b := &browser{judge: j, socket: socket, began: time.Now(), transcript: io.Discard, progress: m.Progress, learnt: &p.learnt}
	if m.Transcript != nil {
		file, err := m.Transcript(j.number)
		if err != nil {
			socket.Close()
			return false, err
		}
		b.transcript = file
		b.run(ctx, p.play)
		return len(j.clicks) > 0, errors.Join(b.writeErr, file.Close())
	}
	b.run(ctx, p.play)
	return len(j.clicks) > 0, nil
}
