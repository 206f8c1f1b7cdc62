package replay

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"gamehall/internal/match"
	"gamehall/pacman"
	"gamehall/pacman/command"
)

// framesPerMark bounds the work of a seek.
const framesPerMark = 1024

// PacMan is a game of Pac-Man that has been checked.
type PacMan struct {
	keys   []keyPress
	marks  []pacman.State
	length int
}

type keyPress struct {
	frame int
	key   command.Command
}

func (f *File) playPacMan(ctx context.Context) (Tape, error) {
	if err := match.CheckRules(f.Rules, pacman.RulesVersion); err != nil {
		return nil, err
	}
	setup, err := pacman.UnmarshalSetup(f.Content)
	if err != nil {
		return nil, err
	}
	p, earliest := new(PacMan), 1
	for i, input := range f.Inputs {
		frame, name, err := splitInput(input)
		key, keyErr := command.Parse(name)
		if err = cmp.Or(err, keyErr); err == nil && frame < earliest {
			err = errors.New("its frame is out of order")
		}
		if err != nil {
			return nil, inputError(i, input, err)
		}
		p.keys, earliest = append(p.keys, keyPress{frame, key}), frame
	}
	s := pacman.Start(setup, *f.Seed)
	for !s.Phase().Ended() { // which it has by 24 hours
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.marks = append(p.marks, s)
		p.playTo(&s, s.FrameNumber()+framesPerMark)
	}
	if p.length = s.FrameNumber(); earliest > p.length {
		return nil, errors.New("it has keys from after the game's end")
	}
	return p, f.checkResult(match.PacManResult(&s))
}

// playTo plays up to a frame, or to the first of an end screen.
func (p *PacMan) playTo(s *pacman.State, frame int) {
	next, _ := slices.BinarySearchFunc(p.keys, s.FrameNumber()+1, func(k keyPress, frame int) int { return cmp.Compare(k.frame, frame) })
	for s.FrameNumber() < frame && !s.Phase().Ended() {
		for ; next < len(p.keys) && p.keys[next].frame == s.FrameNumber()+1; next++ {
			p.keys[next].key.Execute(s)
		}
		s.Step()
	}
}

// Game implements [Tape].
func (*PacMan) Game() string { return match.PacManGame }

// Final implements [Tape].
func (p *PacMan) Final() any { return new(p.At(p.length)).Frame() }

// Length returns the last frame, which is the first of the end screen.
func (p *PacMan) Length() int { return p.length }

// At returns the game after a frame, from 0 to its length.
func (p *PacMan) At(frame int) pacman.State {
	s := p.marks[min(frame/framesPerMark, len(p.marks)-1)]
	p.playTo(&s, frame)
	return s
}
