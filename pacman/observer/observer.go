// Package observer is the Observer pattern: the score, the lives and the
// banner reach a display only by its attaching to a [Subject].
package observer

import "slices"

// A Banner is the text across the middle of the maze.
type Banner string

// The banners.
const (
	NoBanner Banner = ""
	Ready    Banner = "READY!"
	GameOver Banner = "GAME OVER"
	YouWin   Banner = "YOU WIN!"
)

// An Observer is told of each change to a game's status.
type Observer interface {
	ScoreChanged(score int)
	LivesChanged(lives int)
	BannerChanged(banner Banner)
}

// Status is what observers follow.
type Status struct {
	Score, Lives int
	Banner       Banner
}

// A Subject keeps its observers up to date. The zero value is ready to use.
type Subject struct {
	status    Status
	observers []Observer
}

// Attach tells o the present status, and then every change until it is detached.
func (s *Subject) Attach(o Observer) {
	s.observers = append(s.observers, o)
	o.ScoreChanged(s.status.Score)
	o.LivesChanged(s.status.Lives)
	o.BannerChanged(s.status.Banner)
}

// Detach stops telling o.
func (s *Subject) Detach(o Observer) {
	// A copy, because o may be detaching itself in the middle of Publish.
	s.observers = slices.DeleteFunc(slices.Clone(s.observers), func(other Observer) bool { return other == o })
}

// Publish tells the observers whatever differs from the last status.
func (s *Subject) Publish(now Status) {
	was := s.status
	if now == was {
		return
	}
	s.status = now
	for _, o := range s.observers {
		if now.Score != was.Score {
			o.ScoreChanged(now.Score)
		}
		if now.Lives != was.Lives {
			o.LivesChanged(now.Lives)
		}
		if now.Banner != was.Banner {
			o.BannerChanged(now.Banner)
		}
	}
}
