package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"gamehall/internal/bots"
	"gamehall/internal/hall/record"
)

const (
	// rulesVersion is stored with each match, so that a later change of rules can leave old ones as they were.
	rulesVersion = 1

	firstStones = 21
	mostTaken   = 3
	// concede is an action, like the numbers of stones.
	concede = 0

	// These are what a heap's Stopped may be.
	forfeited = "forfeit"
	calledOff = "called-off"
)

// A heap is the whole game. Two players take 1 to 3 stones by turns, and whoever takes the last one wins.
type heap struct {
	Stones int `json:"stones"`
	Turn   int `json:"turn"`
	Winner int `json:"winner"`
	// Stopped is why a game between bots was not played out, if it was not. It may then have no winner.
	Stopped string `json:"stopped,omitempty"`
	// Seq counts the actions so far.
	Seq int `json:"seq"`
}

// start returns the opening under a version of the rules.
func start(rules int) (heap, error) {
	if rules != rulesVersion {
		return heap{}, fmt.Errorf("this program has no rules %d", rules)
	}
	return heap{Stones: firstStones, Turn: 1}, nil
}

func (h heap) isOver() bool { return h.Winner != 0 || h.Stopped != "" }

// read returns the action that some text stands for, or why a seat may not take it.
func (h heap) read(seat int, text string) (bots.Action, error) {
	text = strings.TrimSpace(text)
	count, _ := strconv.Atoi(text) // what is not a number is 0, which is refused below
	switch {
	case h.isOver():
		return 0, errors.New("the game is over")
	case text == "concede":
		return concede, nil
	case seat != h.Turn:
		return 0, errors.New("it is not your turn")
	case count < 1 || count > min(mostTaken, h.Stones):
		return 0, fmt.Errorf("take from 1 to %d stones", min(mostTaken, h.Stones))
	default:
		return bots.Action(count), nil
	}
}

// take plays an action that has been read, and returns what to log for it.
func (h *heap) take(seat int, action bots.Action) []record.Record {
	h.Seq++
	h.Stones -= int(action)
	h.Turn = bots.Opponent(seat)
	text := strconv.Itoa(int(action))
	if action == concede {
		text = "concede"
		h.Winner = bots.Opponent(seat)
	} else if h.Stones == 0 {
		h.Winner = seat
	}
	records := []record.Record{{Kind: record.Action, Seat: seat, Text: text}}
	if h.Winner != 0 {
		records = append(records, record.Record{Kind: record.Result, Text: h.result()})
	}
	return records
}

// A result is how a game ended, as its log and its replay keep it.
type result struct {
	Winner  int    `json:"winner"`
	Stopped string `json:"stopped,omitempty"`
}

// stop ends a game that was not played out. Nobody took an action, so only the result is logged.
func (h *heap) stop(r result) record.Record {
	h.Seq++
	h.Winner = r.Winner
	h.Stopped = r.Stopped
	return record.Record{Kind: record.Result, Text: h.result()}
}

// followResult takes the result in a log or a replay file, which may be what ends the game.
func (h *heap) followResult(text string) error {
	var r result
	_ = json.Unmarshal([]byte(text), &r) // one that cannot be read stops nothing
	isForfeit := r.Stopped == forfeited && r.Winner >= 0 && r.Winner <= 2
	isCalledOff := r == result{Stopped: calledOff}
	switch {
	case h.isOver():
	case isForfeit || isCalledOff:
		h.stop(r)
	default:
		return errors.New("its inputs stop before the game has ended")
	}
	return record.CheckResult(text, h.result())
}

// follow plays an action from a log or a replay file.
func (h *heap) follow(seat int, text string) error {
	action, err := h.read(seat, text)
	if err == nil {
		h.take(seat, action)
	}
	return err
}

// best leaves a multiple of four stones if it can, from which the opponent cannot win.
func (h heap) best() bots.Action { return bots.Action(max(h.Stones%(mostTaken+1), 1)) }

func (h heap) result() string {
	text, _ := json.Marshal(result{h.Winner, h.Stopped}) // text and numbers always marshal
	return string(text)
}

// Final implements [record.Replay].
func (h heap) Final() any { return h }

// Size implements [record.Replay]. A heap is a few numbers.
func (heap) Size() int { return 0 }
