package episode

import (
	"fmt"
	"slices"
	"strings"

	"gamehall/internal/bots"
	"gamehall/internal/games/pacman/play"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/pacman/command"
	"gamehall/pacman/entity"
	"gamehall/pacman/ghostbots"
)

// The seats.
const (
	pacManSeat = 1
	ghostsSeat = 2
)

// Turn implements [bots.Episode].
func (e *Episode) Turn() int {
	switch {
	case e.givenUp || e.state.Phase().Ended():
		return 0
	case e.Ghost() != pacman.NoGhost:
		return ghostsSeat
	default:
		return pacManSeat
	}
}

// A GhostView is what a ghost's bot is sent.
type GhostView struct {
	pacman.View
	Ghost int                `json:"ghost"`
	Legal []entity.Direction `json:"legal"`
}

// View implements [bots.Episode]. Both sides see everything.
func (e *Episode) View(int) any {
	if e.Turn() == ghostsSeat {
		return GhostView{e.now().View(), e.Ghost(), slices.Collect(e.question.Ways.All())}
	}
	return e.now().View()
}

// keyFor returns what a way would be logged as.
func (e *Episode) keyFor(way entity.Direction) play.Key {
	frame := e.state.FrameNumber() + 1
	if e.question != nil {
		return play.KeyAt(frame, e.question.Fork, way)
	}
	return play.Key{Frame: frame, Command: command.Move(way)}
}

// Read implements [bots.Episode]. It takes a way, or what a log has for one.
func (e *Episode) Read(_ int, answer string) (bots.Action, error) {
	key, err := command.Parse(strings.TrimPrefix(answer, e.keyFor(0).Prefix()))
	if err != nil {
		return 0, err
	}
	way := entity.Direction(key.(command.Move))
	return bots.Action(way), e.check(way)
}

// check refuses a way that is closed to the ghost on turn. Pac-Man may press any key at any time.
func (e *Episode) check(way entity.Direction) error {
	if e.Ghost() == pacman.NoGhost || e.question.Ways.Has(way) {
		return nil
	}
	return fmt.Errorf("the legal ways of ghost %d are %v", e.Ghost(), slices.Collect(e.question.Ways.All()))
}

// Choose implements [bots.Episode]. A bot that is asked for the other side plays as "rules" or "autopilot" does.
func (e *Episode) Choose(bot string) bots.Action {
	e.nextDice = e.dice
	e.wasAsked = true
	if e.question == nil {
		pilot, err := autopilot.New(bot)
		if err != nil {
			pilot, _ = autopilot.New(DefaultPacMan)
		}
		return bots.Action(pilot.Choose(&e.state, &e.nextDice).(command.Move))
	}
	ghostBot, err := ghostbots.New(bot)
	if err != nil || e.Ghost() == pacman.NoGhost { // Pac-Man's bots plan a whole frame with one key
		return bots.Action(e.question.Usual)
	}
	return bots.Action(ghostBot(e.now(), e.question.Fork, &e.nextDice))
}

// Take implements [bots.Episode].
func (e *Episode) Take(_ int, action bots.Action) error {
	way := entity.Direction(action)
	if err := e.check(way); err != nil {
		return err
	}
	if e.wasAsked {
		e.dice = e.nextDice
		e.wasAsked = false
	} else if e.question == nil { // a search that takes the same keys by itself then finds "random" where the arena would
		e.dice.Roll(directions)
	}
	if e.Ghost() == pacman.NoGhost {
		e.decisions++
	}
	e.keys = append(e.keys, e.keyFor(way))
	e.runToDecision()
	return nil
}
