package match

import "errors"

// Times, in beats of the metronome.
const (
	// With the rewind, this puts every frame on disk within a second.
	saveEvery     = 15
	countdownStep = 15
	retryBeats    = int(retryEvery / frameTime)
)

const countdownFrom = 3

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
	p.status = Status{}
	if p.line.now.FrameNumber() == 0 { // READY! is countdown enough
		p.stepIn(1)
	} else {
		p.status.Countdown = countdownFrom
		p.stepIn(countdownStep)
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

// step does what is due at a beat. What needs the store is left for later, as the metronome must not wait.
func (p *PacMan) step() {
	switch {
	case p.over():
	case p.wanted && p.status.Paused:
		p.later(p.retry)
	case !p.claimed:
		p.trail()
	case p.status.Paused:
	case p.status.Countdown > 1:
		p.status.Countdown--
		p.stepIn(countdownStep)
		p.show()
	default:
		p.status.Countdown = 0
		p.playFrame()
	}
}

func (p *PacMan) playFrame() {
	if p.line.playTo(p.line.now.FrameNumber() + 1); p.over() {
		p.later(p.saveResult)
		return
	}
	p.stepIn(1)
	p.show()
	// The second case is for a beat that was skipped.
	if unsaved := p.line.now.FrameNumber() - p.line.settled.FrameNumber(); p.beat%saveEvery == 0 || unsaved > rewindFrames+saveEvery {
		p.later(p.saveProgress)
	}
}

// retry resumes a game that trouble held up, unless its player has moved to another node meanwhile.
func (p *PacMan) retry() {
	if p.catchUp() != nil {
		p.stepIn(retryBeats)
	} else if p.wanted {
		_ = p.resume() // the status tells of any trouble
	}
}

func (p *PacMan) saveProgress() {
	if p.saveTo(p.line.now.FrameNumber()-rewindFrames) != nil {
		p.show()
	}
}

// saveResult shows the last frame, which unlike the others waits for the disk.
func (p *PacMan) saveResult() {
	if p.over() {
		_ = p.saveTo(p.line.now.FrameNumber()) // the status tells of any trouble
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
	p.stepIn(retryBeats)
}

func (p *PacMan) retire() {
	p.saveResult()
	_ = p.pause() // append has logged any trouble
}

func (p *PacMan) close() { p.leaveRoom() }
