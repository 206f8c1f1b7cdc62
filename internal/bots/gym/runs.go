package gym

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"gamehall/chance"
	"gamehall/internal/hall/record"
)

// This file has the requests about single games of a batch.

// A savedRun is all that another batch needs in order to go on with a run.
type savedRun struct {
	Seed chance.Seed `json:"seed"`
	// Inputs are the names of both seats' actions.
	Inputs []string `json:"inputs"`
	Dice   []byte   `json:"dice"`
	Steps  int      `json:"steps"`
	Score  int      `json:"score"`
	Ended  bool     `json:"ended"`
}

// cutIndex reads the index of a run, which an argument starts with.
func (b *batch) cutIndex(argument string) (i int, rest string, err error) {
	text, rest, _ := strings.Cut(argument, " ")
	i, err = strconv.Atoi(text)
	if err != nil || i < 0 || i >= len(b.runs) {
		return 0, "", fmt.Errorf("the index must be from 0 to %d, not %.40s", len(b.runs)-1, text)
	}
	return i, rest, nil
}

func (b *batch) save(i int) savedRun {
	r := &b.runs[i]
	saved := savedRun{Seed: r.seed, Inputs: r.inputs(0), Steps: r.steps, Score: r.score, Ended: r.ended}
	saved.Dice, _ = r.dice.AppendBinary(nil) // it never fails
	return saved
}

// inputs returns the names of both seats' actions, but for the first few.
func (r *run) inputs(skip int) []string {
	inputs := []string{}
	for _, entry := range r.game.episode.Log(skip) {
		if entry.Kind == record.Action || entry.Kind == record.Key {
			inputs = append(inputs, entry.Text)
		}
	}
	return inputs
}

// news returns a run's seed, and the inputs that Python lacks. To send them all each time would make
// a long episode slower at every step. known is "SEED COUNT" for those that Python has, or empty.
func (r *run) news(known string) map[string]any {
	seed, countText, err := cutSeed(known)
	skip := 0
	if err == nil && seed == r.seed { // with another seed, the run has begun again since then
		skip, _ = strconv.Atoi(countText)
	}
	return map[string]any{"seed": r.seed, "skipped": skip, "inputs": r.inputs(skip)}
}

// load plays a saved run's inputs again. That asks no bot, so it is quick whoever the opponent is.
func (b *batch) load(i int, text string) error {
	var saved savedRun
	if err := json.Unmarshal([]byte(text), &saved); err != nil {
		return err
	}
	r := &b.runs[i]
	r.game.table.Start(saved.Seed, 0)
	for _, input := range saved.Inputs {
		if err := r.game.apply(input); err != nil {
			return err
		}
	}
	r.seed = saved.Seed
	r.steps = saved.Steps
	r.score = saved.Score
	r.ended = saved.Ended
	b.observe(i)
	b.started = true
	return r.dice.UnmarshalBinary(saved.Dice)
}

// resetSome is [batch.reset] for the games whose indexes are given, in JSON, each with its seed.
func (b *batch) resetSome(text string) error {
	var seeds map[int]*chance.Seed
	if err := json.Unmarshal([]byte(text), &seeds); err != nil {
		return err
	}
	for i := range b.runs {
		if seed, isChosen := seeds[i]; isChosen {
			b.resetRun(i, seed)
		}
	}
	return nil
}

// waiting returns the games in which it is the turn of an opponent that Python plays.
func (b *batch) waiting() []int {
	indexes := []int{}
	for i := range b.runs {
		g := b.runs[i].game
		if turn := g.episode.Turn(); turn != 0 && turn != g.Seat {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// answer takes such an opponent's action, which counts as part of the learner's last step.
func (b *batch) answer(i int, name string) error {
	r := &b.runs[i]
	if err := r.game.apply(name); err != nil {
		return err
	}
	if r.steps == 0 { // an episode cannot end before its first step
		b.observe(i)
		return nil
	}
	earlier := b.rewards[i]
	b.settle(i)
	b.rewards[i] += earlier
	return nil
}
