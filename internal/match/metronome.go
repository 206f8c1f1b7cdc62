package match

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"gamehall/pacman"
)

const (
	frameTime = pacman.FrameMillis * time.Millisecond
	// A longer stall, in beats, as when the machine sleeps, is skipped and not caught up.
	maxCatchUp = 8
	// gamesPerMetronome are few enough to be played in a small part of a frame's time.
	gamesPerMetronome = 256
)

// A metronome plays a frame of each of its games, one after another. That costs
// far less than a timer for each, and lets their saves share a commit.
type metronome struct {
	began time.Time
	// Guarded by the mutex of the metronomes.
	size    int
	joining []*PacMan
}

func (m *metronome) now() int { return int(time.Since(m.began) / frameTime) }

// metronomes are as many as a hall's games need, so that they spread over the cores.
type metronomes struct {
	mu      sync.Mutex
	all     []*metronome
	running sync.WaitGroup
}

func (ms *metronomes) add(game *PacMan) *metronome {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	i := slices.IndexFunc(ms.all, func(m *metronome) bool { return m.size < gamesPerMetronome })
	if i < 0 {
		m := &metronome{began: time.Now()}
		i, ms.all = len(ms.all), append(ms.all, m)
		ms.running.Go(func() { ms.run(m) })
	}
	m := ms.all[i]
	m.size, m.joining = m.size+1, append(m.joining, game)
	return m
}

func (ms *metronomes) run(m *metronome) {
	for games := ms.gather(m, nil); len(games) > 0; games = ms.gather(m, games) {
		time.Sleep(frameTime - time.Since(m.began)%frameTime)
		beat := m.now()
		games = slices.DeleteFunc(ms.gather(m, games), func(game *PacMan) bool { return !game.tick(beat) })
	}
}

// gather adds the games that have joined, and retires a metronome that has none.
func (ms *metronomes) gather(m *metronome, games []*PacMan) []*PacMan {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	games = append(games, m.joining...)
	if m.size, m.joining = len(games), nil; m.size == 0 {
		ms.all = slices.DeleteFunc(ms.all, func(other *metronome) bool { return other == m })
	}
	return games
}

// A pulse is a game's place on a metronome.
type pulse struct {
	// metronome is nil while nothing is due.
	metronome *metronome
	// beat is the last that the game has had, and due the next at which it acts, or 0 for none.
	beat, due int
	// late is set while a task waits to make up for beats at which the actor was busy.
	late atomic.Bool
}

// stepIn makes the game's next step some beats from now.
func (p *PacMan) stepIn(beats int) {
	if p.metronome == nil {
		p.metronome = p.hall.metronomes.add(p)
		p.beat = p.metronome.now()
	}
	p.due = p.beat + beats
}

// tick never waits, and reports whether the game wants another beat.
func (p *PacMan) tick(beat int) (more bool) {
	if !p.turn.TryLock() {
		if !p.late.Swap(true) {
			p.later(func() {
				if p.late.Store(false); p.metronome != nil {
					p.keepUp(p.metronome.now())
				}
			})
		}
		return true
	}
	_ = p.finish(func() error { // a stopped game wants no more
		p.keepUp(beat)
		if more = p.due != 0; !more {
			p.metronome = nil
		}
		return nil
	})
	return more
}

func (p *PacMan) keepUp(beat int) {
	if beat-p.beat > maxCatchUp {
		p.beat = beat - 1
	}
	for p.beat < beat {
		if p.beat++; p.due != 0 && p.due <= p.beat {
			p.due = 0
			p.step()
		}
	}
}
