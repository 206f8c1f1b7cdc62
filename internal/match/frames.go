package match

import (
	"errors"
	"time"

	"gamehall/pacman"
)

const (
	frameTime = pacman.FrameMillis * time.Millisecond
	// With the rewind, this puts every frame on disk within a second.
	saveEvery = 15
	// A longer stall, as when the machine sleeps, is skipped and not caught up.
	maxCatchUp = 8 * frameTime

	countdownFrom = 3
	countdownStep = 500 * time.Millisecond
)

// The troubles that hold a game up. It goes on by itself when they pass.
const (
	cannotSave = "The server cannot save this game just now."
	noRoom     = "The server is full. This game starts when there is room."
)

func (p *PacMan) pause() error {
	if !p.wanted || p.over() {
		return nil
	}
	p.wanted = false
	defer p.show()
	p.status = Status{Paused: true}
	return p.saveTo(p.line.now.FrameNumber())
}

func (p *PacMan) resume() error {
	if p.over() || p.claimed && !p.status.Paused {
		return nil
	}
	defer p.show()
	defer func() { p.wanted = true }() // last, as claiming may learn of a rival, which unsets it
	if !p.takeRoom() {
		p.halt(noRoom)
		return p.hall.tooManyRunning()
	}
	if err := p.seize(); err != nil || p.over() {
		return err
	}
	p.status, p.due = Status{}, time.Now()
	if p.line.now.FrameNumber() == 0 { // READY! is countdown enough
		p.wakeAfter(frameTime)
	} else {
		p.status.Countdown = countdownFrom
		p.wakeAfter(countdownStep)
	}
	return nil
}

// takeRoom counts the game among the running ones. A game that has begun may go
// a quarter over the limit, so that a pause does not cost it its place.
func (p *PacMan) takeRoom() bool {
	p.leaveRoom()
	limit := int64(p.hall.MaxRunning)
	if p.line.now.FrameNumber() > 0 {
		limit += (limit + 3) / 4
	}
	if p.counted = p.hall.running.Add(1) <= limit; !p.counted {
		p.hall.running.Add(-1)
	}
	return p.counted
}

func (p *PacMan) leaveRoom() {
	if p.counted {
		p.counted = false
		p.hall.running.Add(-1)
	}
}

// wakeAfter counts from when the last step was due, so that lateness does not add up.
func (p *PacMan) wakeAfter(d time.Duration) {
	if p.due = p.due.Add(d); time.Since(p.due) > maxCatchUp {
		p.due = time.Now()
	}
	p.alarm.Reset(time.Until(p.due))
}

func (p *PacMan) wake() {
	switch {
	case p.over():
	case p.wanted && p.status.Paused:
		p.retry()
	case !p.claimed:
		p.trail()
	case p.status.Paused:
	case p.status.Countdown > 1:
		p.status.Countdown--
		p.wakeAfter(countdownStep)
		p.show()
	default:
		p.status.Countdown = 0
		p.wakeAfter(frameTime)
		p.line.playTo(p.line.now.FrameNumber() + 1)
		p.finishFrame()
	}
}

// retry resumes a game that trouble held up, unless its player has moved to another node meanwhile.
func (p *PacMan) retry() {
	if p.catchUp() != nil {
		p.alarm.Reset(retryEvery)
	} else if p.wanted {
		_ = p.resume() // the status tells of any trouble
	}
}

// finishFrame shows a frame and saves what is due. Only a result waits for the disk.
func (p *PacMan) finishFrame() {
	frame := p.line.now.FrameNumber()
	if p.over() {
		_ = p.saveTo(frame) // the status tells of any trouble
	}
	p.show()
	if frame-rewindFrames >= p.line.settled.FrameNumber()+saveEvery && !p.status.Paused && p.saveTo(frame-rewindFrames) != nil {
		p.show()
	}
}

func (p *PacMan) saveTo(frame int) error {
	err := p.line.settle(frame, p.append)
	if err != nil && !errors.Is(err, ErrStale) {
		p.halt(cannotSave)
	}
	return err
}

// halt pauses the game where its log ends.
func (p *PacMan) halt(trouble string) {
	p.line.restart(p.line.settled)
	p.status = Status{Paused: true, Trouble: trouble}
	p.alarm.Reset(retryEvery)
}

func (p *PacMan) retire() { _ = p.pause() } // append has logged any trouble

func (p *PacMan) close() {
	p.leaveRoom()
	p.feed.close()
}
