package episode

import (
	"encoding/json"
	"errors"
	"fmt"

	"gamehall/chance"
	"gamehall/internal/games/pacman/play"
	"gamehall/pacman"
)

// A rebuilt is what a view has been read as.
type rebuilt struct {
	choice *Choice
	state  pacman.State
	// ghost is nil unless the view was sent to one.
	ghost *int
}

func (e *Episode) read(view []byte, seed chance.Seed) (r rebuilt, err error) {
	r.choice = e.choice
	r.state, err = e.now().Rebuild(view)
	for _, sample := range samples() {
		if e.choice.anySample && errors.Is(err, pacman.ErrOtherMaze) {
			r.choice = new(*e.choice)
			r.choice.Maze = sample.Maze
			r.choice.Content = sample.Content
			r.choice.atlas = sample.atlas
			start := pacman.Start(sample.Maze, seed)
			r.state, err = start.Rebuild(view)
		}
	}
	if errors.Is(err, pacman.ErrOtherMaze) {
		return r, fmt.Errorf("%w; name its file with config=", err)
	}
	if err != nil {
		return r, err
	}
	var asked struct{ Ghost *int }
	if err := json.Unmarshal(view, &asked); err != nil {
		return r, err
	}
	r.ghost = asked.Ghost
	if r.ghost != nil && (*r.ghost < 0 || *r.ghost >= r.state.GhostCount()) {
		return r, fmt.Errorf("the view has no ghost %d", *r.ghost)
	}
	return r, nil
}

// Rebuild implements [gym.Episode]. It puts on turn whoever the view was sent to. A ghost stands
// on its centre in the view, so its answer waits for the next frame, in which it leaves.
func (e *Episode) Rebuild(view []byte, seed chance.Seed) error {
	r, err := e.read(view, seed)
	if err != nil {
		return err
	}
	*e = Episode{choice: r.choice, state: r.state, score: r.state.Score()}
	e.Redeal(pacManSeat, seed)
	if r.ghost == nil {
		e.runToDecision()
	} else {
		e.question = &play.Question{Fork: e.state.GhostFork(*r.ghost), State: e.state}
	}
	return nil
}

// Complete implements [gym.Episode].
func (e *Episode) Complete(view []byte, seed chance.Seed) (any, error) {
	r, err := e.read(view, seed)
	if err != nil {
		return nil, err
	}
	return struct {
		pacman.FullView
		Ghost *int `json:"ghost"`
	}{r.state.FullView(), r.ghost}, nil
}
