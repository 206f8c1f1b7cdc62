package referee

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"time"
)

// How long the referee waits, besides the pauses that it has seen the back end make.
const (
	// patience outlasts the longest sleep. Nothing is said to be missing before it has passed.
	patience = longestSleep*time.Millisecond + 500*time.Millisecond
	// longestThought is how long the computer may be silent in its turn, or a back end before it draws the board.
	longestThought = 30 * time.Second
	longestAnswer  = 10 * time.Minute
	// longestChatter is how long a back end may send with no pause, while nothing happens to any unit.
	longestChatter = 30 * time.Second
	margin         = 400 * time.Millisecond
	greetingTime   = 3 * time.Second
	walkTime       = 250 * time.Millisecond
	heartbeatTime  = time.Second
)

// errGone ends a game whose socket has closed, or whose time is up.
var errGone = errors.New("the game cannot go on")

// A browser behaves as the course's client does, and tells the judge all that passes.
type browser struct {
	*judge
	ctx        context.Context
	socket     Socket
	began      time.Time
	transcript io.Writer
	writeErr   error
	progress   func(game, round int, sofar *Report)
	// learnt are the kinds of click whose pauses have been timed.
	learnt *[]string

	frames  chan []byte
	readErr error
	ready   bool
	beats   <-chan time.Time
	// places are where each unit was last sent, and walks are those that have yet to arrive.
	places map[int]sentTile
	walks  []walk
}

type walk struct {
	ends  time.Time
	event map[string]any
}

// run starts a game, and has a player play it.
func (b *browser) run(ctx context.Context, player func(*browser) error) {
	reading, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer b.socket.Close()
	defer stop()
	b.ctx = ctx
	b.places = map[int]sentTile{}
	b.frames = make(chan []byte)
	go b.read(reading)
	err := b.start()
	if err == nil {
		err = player(b)
	}
	switch {
	case err == nil:
	case ctx.Err() != nil:
		b.record(line{End: stoppedEnd})
	default:
		reason, _ := errors.AsType[closeReason](b.readErr)
		b.record(line{End: closedEnd, Reason: string(reason)})
	}
}

func (b *browser) read(ctx context.Context) {
	defer close(b.frames)
	for {
		frame, err := b.socket.Read(ctx)
		if err != nil {
			b.readErr = err
			return
		}
		select {
		case b.frames <- frame:
		case <-ctx.Done():
			return
		}
	}
}

func (b *browser) now() int64 { return time.Since(b.began).Milliseconds() }

func (b *browser) start() error {
	for greeting := time.Now().Add(greetingTime); !b.ready && time.Now().Before(greeting); {
		if err := b.listen(greeting); err != nil {
			return err
		}
	}
	beats := time.NewTicker(heartbeatTime)
	b.beats = beats.C
	return b.click(map[string]any{"messagetype": startEvent}, startEvent)
}

func (b *browser) record(l line) {
	l.Ms = float64(b.now())
	b.hear(l)
	if l.Command != nil && !json.Valid(l.Command) {
		l.Command, _ = json.Marshal(string(l.Command)) // a string always marshals
	}
	if b.writeErr == nil {
		b.writeErr = json.NewEncoder(b.transcript).Encode(l)
	}
}

func (b *browser) send(event map[string]any) {
	data, _ := json.Marshal(event) // names and numbers always marshal
	b.record(line{Event: data})
	_ = b.socket.Write(b.ctx, data) // if the socket has closed, the reader will say why
}

// listen waits for one thing to happen, or until a time.
func (b *browser) listen(until time.Time) error {
	if len(b.walks) > 0 && b.walks[0].ends.Before(until) {
		until = b.walks[0].ends
	}
	select {
	case <-b.ctx.Done():
		return errGone
	case <-b.beats:
		b.send(map[string]any{"messagetype": "heartbeat"})
	case frame, open := <-b.frames:
		if !open {
			return errGone
		}
		b.record(line{Command: append([]byte{}, frame...)})
		b.answer(frame)
	case <-time.After(time.Until(until)):
	}
	for len(b.walks) > 0 && !time.Now().Before(b.walks[0].ends) {
		b.send(b.walks[0].event)
		b.walks = b.walks[1:]
	}
	return nil
}

// answer reports a move as the course's client does, though sooner.
func (b *browser) answer(frame []byte) {
	m, _ := readMessage(frame, 0) // junk needs no answer
	id := m.Unit.is.ID.value
	switch m.Type {
	case "actorReady":
		b.ready = true
	case "drawUnit":
		b.places[id] = m.Tile.is
	case "moveUnitToTile":
		b.send(map[string]any{"messagetype": "unitMoving", "id": id})
		w := walk{time.Now(), map[string]any{"messagetype": "unitstopped", "id": id, "tilex": m.Tile.is.TileX.value, "tiley": m.Tile.is.TileY.value}}
		if b.places[id] != m.Tile.is {
			w.ends = w.ends.Add(walkTime)
		}
		b.places[id] = m.Tile.is
		b.walks = append(b.walks, w)
	}
}

// click sends an event, waits until the back end has said all that it will, and has the step judged.
// The first clicks of each kind are waited for in full, to learn how long it pauses.
func (b *browser) click(event map[string]any, kind string) error {
	b.send(event)
	isNew := kind != "" && !slices.Contains(*b.learnt, kind)
	if isNew {
		*b.learnt = append(*b.learnt, kind)
	}
	quiet := margin
	for {
		// A back end that repeats itself at every heartbeat is never quiet, so look at it now and then.
		look := time.Now().Add(patience)
		for time.Now().Before(look) && (b.quietFor() < quiet || len(b.walks) > 0) {
			if err := b.listen(time.Now().Add(max(quiet-b.quietFor(), time.Millisecond))); err != nil {
				return err
			}
		}
		s := b.try(b.now() + longestSleep) // as it would be judged if nothing more came
		quiet = b.quietNeeded(s, isNew)
		unchanged := time.Duration(b.now()-s.seen.lastChange) * time.Millisecond
		onlyRepeats := unchanged > max(2*patience, quiet) && b.now()-b.busySince < patience.Milliseconds()
		if b.quietFor() >= quiet || onlyRepeats || b.game.lost || b.isEndless(s, b.now()) {
			break
		}
	}
	b.endStep(b.now())
	if b.progress != nil && (b.event.Type == turnClick || b.event.Type == "") {
		b.progress(b.number, b.game.Round, b.report())
	}
	return nil
}

func (b *browser) quietFor() time.Duration {
	return time.Duration(b.now()-b.lastHeard) * time.Millisecond
}

// quietNeeded is how long the back end must have been quiet, for a step to be over.
func (b *browser) quietNeeded(s *step, isNew bool) time.Duration {
	accuses := slices.ContainsFunc(s.checks, func(c check) bool {
		isHeld := slices.ContainsFunc(b.held, func(held check) bool { return held.failed() && held.topic == c.topic })
		return c.failed() && !isHeld && !b.failed[cmp.Or(c.rule, c.card)] && !b.skips(c.topic)
	})
	pause := time.Duration(max(b.usualPause(b.event.Type, s.acts || b.game.isPoised()), b.gap)) * time.Millisecond
	switch {
	case !b.game.started && len(b.commands) == 0:
		return longestThought / 3
	case s.awaitsTurn && !b.failed[manaRule] && b.game.ignoredTurns == 0 && s.Round < lateRound:
		return longestThought
	case accuses || isNew || s.awaitsTurn && !b.failed[manaRule] || s.lost:
		return patience
	case s.puzzled:
		return min(2*pause+2*margin, patience)
	default:
		return min(pause+pause/4+margin, patience)
	}
}
