package gym

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"gamehall/chance"
	"gamehall/internal/bots"
)

// A race is a game in which each action adds its number to a score, until that reaches 3.
type race struct {
	Episode // a batch needs none of the other methods
	score   int
}

func (r *race) Spaces() Spaces {
	return Spaces{Actions: 3, Type: Uint8, Highest: []int{4}, StepsPerTask: 2}
}
func (r *race) Start(chance.Seed, int)       { r.score = 0 }
func (r *race) Clone() Episode               { return new(*r) }
func (r *race) Turn() int                    { return max(1-r.score/3, 0) }
func (r *race) Outcome() bots.Outcome        { return bots.Outcome{Score: r.score} }
func (r *race) Observe(_ int, memory []byte) { memory[0] = byte(r.score) }

func (r *race) Take(_ int, action bots.Action) error {
	if action == 0 {
		return errors.New("a racer may not stand still")
	}
	r.score += int(action)
	return nil
}

func (r *race) AppendLegal(actions []bots.Action) []bots.Action {
	if r.Turn() == 0 {
		return actions
	}
	return append(actions, 1, 2)
}

func TestABatchStepsEachGameOnceAndRestartsThoseThatEnded(t *testing.T) {
	memory := t.Name()
	if runtime.GOOS != "windows" {
		memory = filepath.Join(t.TempDir(), "memory")
		if err := os.WriteFile(memory, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	setup := &bots.Setup{Game: &bots.Game{Seats: 1}, NewEpisode: func() bots.Episode { return new(race) }}
	model, _ := newGame(Task{Setup: setup, Seat: 1}, chance.Seed{})
	b, err := newBatch(model, batchOptions{Games: 5, MaxSteps: 2, Memory: memory})
	if err != nil {
		t.Fatal(err)
	}
	step := func(actions ...int64) error {
		copy(b.actions, actions)
		return b.step()
	}
	if step() == nil || b.reset(nil) == nil || b.reset(make([]*chance.Seed, 5)) != nil {
		t.Fatal("a batch needs a reset, with a seed for each game")
	}
	if step(2, 2, 2, 2, 3) == nil {
		t.Error("an action was out of range")
	}
	_ = step(2, 1, 2, 1, 0)
	_ = step(2, 1, 1, 0, 0) // an illegal action is taken for the last one
	expect(t, "observations", b.observations, 4, 2, 3, 3, 4)
	expect(t, "rewards", b.rewards, 2, 1, 1, 2, 2)
	expect(t, "terminated", b.terminated, true, false, true, true, true)
	expect(t, "truncated", b.truncated, false, true, false, false, false)
	expect(t, "illegal", b.illegal, false, false, false, true, true)
	expect(t, "masks", b.masks[:6], 0, 0, 1, 0, 1, 1)
	_ = step(2, 2, 2, 2, 2)
	expect(t, "observations after the restart", b.observations, 0, 0, 0, 0, 0)
	expect(t, "masks after the restart", b.masks[:6], 0, 1, 1, 0, 1, 1)
}

func expect[T comparable](t *testing.T, what string, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
