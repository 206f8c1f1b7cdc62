package main

import (
	"fmt"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/hall/record"
)

var nim = &bots.Game{
	Name: "nim", Title: "Nim", Page: "nim", Seats: 2,
	Yardsticks: []bots.Yardstick{{Name: "random", Rating: 1000}, {Name: "perfect", Rating: 2000}},
}

// newSetup has nothing to choose. A game with cards or mazes would put them in the content.
func newSetup() (*bots.Setup, error) {
	content, err := record.NewContent(struct{}{})
	newEpisode := func() bots.Episode { return new(episode) }
	return &bots.Setup{Game: nim, Content: content, Fingerprint: fmt.Sprint(nim.Name, rulesVersion), NewEpisode: newEpisode}, err
}

// An episode is Nim as bots meet it. It is a [bots.Episode].
type episode struct {
	heap heap
	seed chance.Seed
	log  []record.Record
}

func (e *episode) Start(seed chance.Seed, _ int) {
	*e = episode{seed: seed}
	e.heap, _ = start(rulesVersion) // the newest rules are always known
}

func (e *episode) Turn() int {
	if e.heap.isOver() {
		return 0
	}
	return e.heap.Turn
}

// View is the whole heap, as Nim has no secrets.
func (e *episode) View(int) any { return e.heap }

func (e *episode) Read(seat int, answer string) (bots.Action, error) {
	return e.heap.read(seat, answer)
}

// Choose takes its dice from the seed and the place in the game, so it answers the same after a restart.
func (e *episode) Choose(bot string) bots.Action {
	if bot == "perfect" {
		return e.heap.best()
	}
	dice := e.seed.Branch(uint64(e.heap.Seq)).Dice()
	return bots.Action(1 + dice.Roll(min(mostTaken, e.heap.Stones)))
}

func (e *episode) Take(seat int, action bots.Action) error {
	e.log = append(e.log, e.heap.take(seat, action)...)
	return nil
}

func (e *episode) GiveUp(seat int) { e.log = append(e.log, e.heap.take(seat, concede)...) }

// Forfeit and CallOff make it a [bots.Stoppable], so that neither is logged as a concession.
func (e *episode) Forfeit(loser int) {
	ending := result{Stopped: forfeited}
	if loser != 0 {
		ending.Winner = bots.Opponent(loser)
	}
	e.log = append(e.log, e.heap.stop(ending))
}

func (e *episode) CallOff() { e.log = append(e.log, e.heap.stop(result{Stopped: calledOff})) }

func (e *episode) Outcome() bots.Outcome {
	return bots.Outcome{Steps: e.heap.Seq, Winner: e.heap.Winner}
}

func (e *episode) Header() (record.Header, error) {
	return record.Header{Rules: rulesVersion, Seed: e.seed, Options: "{}"}, nil
}

func (e *episode) Log(skip int) []record.Record { return e.log[skip:] }
