// Package episode is Pac-Man as bots and learners meet it. Pac-Man is asked before each centre:
// see [pacman.State.Deciding]. A ghost is asked at each [pacman.Fork].
package episode

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/record"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/pacman/command"
	"gamehall/pacman/entity"
	"gamehall/pacman/ghostbots"
)

// Game is Pac-Man.
var Game = &bots.Game{Name: play.Name, Title: "Pac-Man", Page: "pacman", Seats: 1, Yardsticks: []bots.Yardstick{{Name: "random"}, {Name: "autopilot"}}}

// A Choice is what some games are played on.
type Choice struct {
	Maze *pacman.Setup
	// Content holds the maze. It is made from that if it is empty.
	Content record.Content
	// Rules is 0 for the newest.
	Rules int
	// Ghosts is set if they take turns too, all in the second seat.
	Ghosts bool

	// observer is for a learner. anySample is set if they chose no maze, so that a view may be of any built-in one.
	observer  *observer
	anySample bool
	// screen has room for every level.
	screen entity.Screen
	// atlas is made only if somebody observes.
	atlas func() *atlas
}

// Setup checks a choice.
func (c Choice) Setup() (setup *bots.Setup, err error) {
	c.Rules = cmp.Or(c.Rules, pacman.RulesVersion)
	c.screen = c.Maze.Screen()
	c.atlas = sync.OnceValue(func() *atlas { return newAtlas(c.Maze) })
	if c.Content.Hash == "" {
		c.Content, err = record.NewContent(c.Maze)
		if err != nil {
			return nil, err
		}
	}
	if _, err := pacman.StartUnder(c.Rules, c.Maze, chance.Seed{}); err != nil {
		return nil, err
	}
	setup = &bots.Setup{Game: Game, Content: c.Content, Fingerprint: fmt.Sprint(play.Name, c.Rules, c.Content.Hash)}
	setup.OwnRules = sync.OnceValue(c.ownRules)
	setup.NewEpisode = func() bots.Episode { return &Episode{choice: &c} }
	setup.Under = func(rules int) (*bots.Setup, error) {
		other := c
		other.Rules = rules
		return other.Setup()
	}
	return setup, nil
}

// An Episode is one game of Pac-Man. It is a [bots.Episode], and a [gym.Episode]. An action is an [entity.Direction].
type Episode struct {
	choice *Choice
	state  pacman.State
	seed   chance.Seed
	// keys may end with some for the next frame. Then question is what that frame still needs to know.
	keys     []play.Key
	question *play.Question
	// earlierKeys counts those that a clone has left out.
	earlierKeys int
	// decisions counts Pac-Man's keys.
	decisions int
	// inPlay counts the frames in which things moved.
	inPlay int
	// score is the latest, and scoredAt is the decision by which it was reached.
	score, scoredAt int
	givenUp         bool
	// dice are the built-in bots'. nextDice are what they become if the answer of the bot
	// that was asked last is taken, so that asking alone changes nothing.
	dice, nextDice chance.Dice
	wasAsked       bool

	// altered is set once the seed and the keys no longer give the state.
	altered bool
}

// Start implements [bots.Episode]. Every round is the same.
func (e *Episode) Start(seed chance.Seed, _ int) {
	*e = Episode{choice: e.choice, seed: seed, keys: e.keys[:0], dice: play.BotDice(seed)}
	e.state, _ = pacman.StartUnder(e.choice.Rules, e.choice.Maze, seed) // the setup has been checked
	e.runToDecision()
}

// runToDecision plays on until somebody is to be asked, or the game is over.
func (e *Episode) runToDecision() {
	e.question = nil
	for e.question == nil && !e.state.Phase().Ended() {
		keys := play.After(e.keys, e.state.FrameNumber())
		if e.state.Deciding() && !slices.ContainsFunc(keys, isBeforeTheFrame) {
			break
		}
		e.playOn(keys)
	}
	if e.state.Score() != e.score {
		e.score = e.state.Score()
		e.scoredAt = e.decisions + 1
	}
}

func isBeforeTheFrame(key play.Key) bool { return !key.IsAtFork }

// playOn plays at least one frame, or finds the question that keeps it from that.
func (e *Episode) playOn(keys []play.Key) {
	const askedAtEveryCentreSince = 3
	isFast := e.state.Pace() > entity.CellSize && e.choice.Rules >= askedAtEveryCentreSince
	if !isFast && !e.choice.Ghosts {
		e.inPlay += play.Run(&e.state, keys, play.Until{End: true, Decision: true}).InPlay
		return
	}
	if !isFast && !e.state.GhostMayChoose() {
		e.inPlay += play.Run(&e.state, keys, play.Until{Frame: e.state.FrameNumber() + 1}).InPlay
		return
	}
	next := e.state
	e.question = play.Step(&next, keys, play.Asked{PacMan: isFast, Ghosts: e.choice.Ghosts})
	if e.question != nil {
		return
	}
	e.state = next
	if e.state.Phase() == pacman.Playing {
		e.inPlay++
	}
}

// now returns the game as whoever is on turn sees it, which may be in the middle of a frame. It is only to be read.
func (e *Episode) now() *pacman.State {
	if e.question != nil {
		return &e.question.State
	}
	return &e.state
}

// Ghost returns the index of the ghost that is on turn, or [pacman.NoGhost].
func (e *Episode) Ghost() int {
	if e.question == nil {
		return pacman.NoGhost
	}
	return e.question.Ghost
}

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

// GiveUp implements [bots.Episode]. The score stays as it is.
func (e *Episode) GiveUp(int) { e.givenUp = true }

// maxDecisions keeps a replay well under the limit on a file.
const maxDecisions = 100_000

// maxIdleDecisions returns enough to walk through every cell of a maze twice.
func (c *Choice) maxIdleDecisions() int {
	const onTheBriefsScreen = 2000
	return onTheBriefsScreen * c.screen.CellCount() / entity.BriefScreen().CellCount()
}

// Overrun implements [bots.Limited]. The rules alone would let a game go on for 24 hours.
func (e *Episode) Overrun() error {
	switch {
	case e.decisions+1-e.scoredAt > e.choice.maxIdleDecisions():
		return fmt.Errorf("it made no progress: it scored nothing in %d decisions", e.choice.maxIdleDecisions())
	case e.earlierKeys+len(e.keys) >= maxDecisions:
		return fmt.Errorf("it passed the limit of %d decisions", maxDecisions)
	default:
		return nil
	}
}

// Outcome implements [bots.Episode].
func (e *Episode) Outcome() bots.Outcome {
	outcome := bots.Outcome{Steps: e.inPlay, Score: e.score, Ending: e.state.Phase().String()}
	if e.state.Phase() == pacman.Won {
		outcome.Winner = 1
	}
	return outcome
}

var matchOptions = play.Options{Bot: play.Program}

// Header implements [bots.Episode].
func (e *Episode) Header() (record.Header, error) {
	options := matchOptions
	if e.choice.Ghosts { // so that the viewer does not show what the rules' ghosts would think
		options.PacMan = play.Program
	}
	return e.headerWith(options)
}

func (e *Episode) headerWith(o play.Options) (record.Header, error) {
	if e.altered {
		return record.Header{}, errors.New("a replay of Pac-Man starts from a seed, so a game that was redealt or began from a view has none")
	}
	options, err := json.Marshal(o)
	return record.Header{Rules: e.choice.Rules, Seed: e.seed, Options: string(options)}, err
}

// Log implements [bots.Episode].
func (e *Episode) Log(skip int) []record.Record {
	reached := e.state
	if e.givenUp {
		reached = play.Stopped(reached)
	}
	return matchOptions.Records(e.keys[skip:], &reached)
}
