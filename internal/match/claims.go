package match

import (
	"errors"
	"slices"

	"gamehall/internal/hall/store"
	"gamehall/pacman/command"
)

// A game of Pac-Man is run by the node that wrote the last claim in its log.
// Every other node shows the log, which makes it about a second behind.
const (
	// trailMargin is how many beats late the next records may be before a spectator notices.
	trailMargin = 4
	// longestTrail is how many frames may wait to be shown; past it they are skipped.
	longestTrail = 4 * saveEvery
	// A log that has been quiet for this many beats is taken for paused.
	quietTime = saveEvery
)

func (p *PacMan) remote() bool { return p.hall.Peers != nil && !p.claimed }

// claim brings the game to this node, paused.
func (p *PacMan) claim() error {
	defer p.show()
	return p.seize()
}

// seize writes a claim at the end of the log, which stops any other running copy.
func (p *PacMan) seize() error {
	for {
		if err := p.replayTo(Now); err != nil || p.over() {
			p.status = Status{}
			return err
		}
		switch err := p.append(store.Record{Kind: store.Claim, Frame: p.line.settled.FrameNumber(), Text: p.hall.process}); {
		case err == nil:
			p.claimed, p.status = true, Status{Paused: true}
			return nil
		case !errors.Is(err, ErrStale):
			p.halt(cannotSave)
			return err
		}
	}
}

func (p *PacMan) follow(records []store.Record) error {
	if slices.ContainsFunc(records, func(r store.Record) bool { return r.Kind == store.Claim && r.Text != p.hall.process }) {
		p.wanted = false
	}
	if len(p.ahead) == 0 {
		p.stepIn(trailMargin)
	}
	if p.ahead = append(p.ahead, records...); p.claimed {
		p.line.restart(p.line.settled)
		p.claimed, p.status = false, Status{Paused: true}
	}
	// The seq is shown at once. Not by show, as a claim that is under way keeps its room.
	p.publish()
	return nil
}

// trail shows the next frame of the log.
func (p *PacMan) trail() {
	defer p.show()
	if len(p.ahead) == 0 {
		p.status.Paused = true
		return
	}
	shown := p.line.now.FrameNumber()
	next := shown + 1
	if last := p.ahead[len(p.ahead)-1].Frame; last > shown+longestTrail {
		next = last - saveEvery
	}
	if p.replayTo(next) != nil {
		return
	}
	p.status = Status{Paused: p.status.Paused && p.line.now.FrameNumber() == shown}
	if len(p.ahead) > 0 {
		p.stepIn(1)
	} else {
		p.stepIn(quietTime)
	}
}

// replayTo plays the records that are ahead, as far as a frame.
func (p *PacMan) replayTo(frame int) error {
	if len(p.ahead) == 0 {
		return nil
	}
	s := p.line.settled
	for ; len(p.ahead) > 0 && p.ahead[0].Frame <= frame; p.ahead = p.ahead[1:] {
		if err := p.checked(applyToPacMan(&s, p.ahead[0])); err != nil {
			return err
		}
	}
	if len(p.ahead) > 0 {
		stepTo(&s, frame)
	}
	p.line.restart(s)
	return nil
}

func (p *PacMan) obey(input string) {
	if key, err := command.Parse(input); err == nil {
		_ = p.press(Now, key) // the status tells of any trouble
	}
}
