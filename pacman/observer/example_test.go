package observer_test

import (
	"fmt"

	"gamehall/pacman/observer"
)

// scoreboard is an observer that cares only for the score.
type scoreboard struct{}

func (scoreboard) ScoreChanged(score int)        { fmt.Println("score", score) }
func (scoreboard) LivesChanged(int)              {}
func (scoreboard) BannerChanged(observer.Banner) {}

// An observer is told the status when it attaches, and then only what changes.
func Example() {
	var subject observer.Subject
	subject.Attach(scoreboard{})
	subject.Publish(observer.Status{Score: 100, Lives: 3})
	subject.Publish(observer.Status{Score: 100, Lives: 2})
	// Output:
	// score 0
	// score 100
}
