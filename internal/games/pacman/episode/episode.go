// Package episode is Pac-Man as bots and learners meet it. They are asked at each decision: see [pacman.State.Deciding].
package episode

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/record"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/pacman/command"
	"gamehall/pacman/entity"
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

	// observer is for a learner. anySample is set if they chose no maze, so that a view may be of any built-in one.
	observer  *observer
	anySample bool
	// screen has room for every level.
	screen entity.Screen
}

// Setup checks a choice.
func (c Choice) Setup() (setup *bots.Setup, err error) {
	c.Rules = cmp.Or(c.Rules, pacman.RulesVersion)
	c.screen = c.Maze.Screen()
	if c.Content.Hash == "" {
		c.Content, err = record.NewContent(c.Maze)
		if err != nil {
			return nil, err
		}
	}
	if _, err := pacman.StartUnder(c.Rules, c.Maze, chance.Seed{}); err != nil {
		return nil, err
	}
	setup = &bots.Setup{Game: Game, Content: c.Content, Warning: speedWarning(c.Maze), Fingerprint: fmt.Sprint(play.Name, c.Rules, c.Content.Hash)}
	setup.NewEpisode = func() bots.Episode { return &Episode{choice: &c} }
	setup.Under = func(rules int) (*bots.Setup, error) {
		other := c
		other.Rules = rules
		return other.Setup()
	}
	return setup, nil
}

// speedWarning returns a sentence for bots' authors if Pac-Man can pass two centres in one frame.
func speedWarning(maze *pacman.Setup) string {
	for i, level := range maze.Levels() {
		if level.PacManSpeed > entity.CellSize {
			return fmt.Sprintf("in level %d Pac-Man's speed is %v, which is over a cell of 16 pixels a frame; "+
				"a bot is asked at most once a frame, so it cannot be asked at every centre", i+1, level.PacManSpeed.Pixels())
		}
	}
	return ""
}

// An Episode is one game of Pac-Man. It is a [bots.Episode], and a [gym.Episode]. An action is an [entity.Direction].
type Episode struct {
	choice *Choice
	state  pacman.State
	seed   chance.Seed
	keys   []play.Key
	// inPlay counts the frames in which things moved.
	inPlay int
	// score is the latest, and scoredAt is the decision by which it was reached.
	score, scoredAt int
	givenUp         bool
	// dice are the built-in bots'. nextDice are what they become if the answer of the bot
	// that was asked last is taken, so that asking alone changes nothing.
	dice, nextDice chance.Dice
	wasAsked       bool
	// bot is the built-in one that was asked last.
	bot     autopilot.Bot
	botName string

	// altered is set once the seed and the keys no longer give the state.
	altered bool
	scenery scenery
}

// Start implements [bots.Episode]. Every round is the same.
func (e *Episode) Start(seed chance.Seed, _ int) {
	*e = Episode{choice: e.choice, seed: seed, keys: e.keys[:0], dice: play.BotDice(seed), scenery: e.scenery}
	e.state, _ = pacman.StartUnder(e.choice.Rules, e.choice.Maze, seed) // the setup has been checked
	e.runToDecision(nil)
}

func (e *Episode) runToDecision(keys []play.Key) {
	e.inPlay += play.Run(&e.state, keys, play.Until{End: true, Decision: true}).InPlay
	if e.state.Score() != e.score {
		e.score = e.state.Score()
		e.scoredAt = len(e.keys) + 1
	}
}

// Turn implements [bots.Episode].
func (e *Episode) Turn() int {
	if e.givenUp || e.state.Phase().Ended() {
		return 0
	}
	return 1
}

// View implements [bots.Episode].
func (e *Episode) View(int) any { return e.state.View() }

// Read implements [bots.Episode]. Any key may be pressed at any time.
func (e *Episode) Read(_ int, answer string) (bots.Action, error) {
	key, err := command.Parse(answer)
	if err != nil {
		return 0, err
	}
	return bots.Action(key.(command.Move)), nil
}

// Choose implements [bots.Episode].
func (e *Episode) Choose(bot string) bots.Action {
	if e.botName != bot {
		e.botName = bot
		e.bot, _ = autopilot.New(bot) // it is one of the yardsticks
	}
	e.nextDice = e.dice
	e.wasAsked = true
	return bots.Action(e.bot.Choose(&e.state, &e.nextDice).(command.Move))
}

// Take implements [bots.Episode].
func (e *Episode) Take(_ int, action bots.Action) error {
	if e.wasAsked {
		e.dice = e.nextDice
		e.wasAsked = false
	} else { // a search that takes the same keys by itself then finds "random" where the arena would
		e.dice.Roll(directions)
	}
	e.keys = append(e.keys, play.Key{Frame: e.state.FrameNumber() + 1, Command: command.Move(action)})
	e.runToDecision(e.keys[len(e.keys)-1:])
	return nil
}

// GiveUp implements [bots.Episode]. The score stays as it is, although the replay runs out with no keys.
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
	switch decision := len(e.keys) + 1; {
	case decision-e.scoredAt > e.choice.maxIdleDecisions():
		return fmt.Errorf("it made no progress: it scored nothing in %d decisions", e.choice.maxIdleDecisions())
	case decision > maxDecisions:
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
	if e.altered {
		return record.Header{}, errors.New("a replay of Pac-Man starts from a seed, so a game that was redealt or began from a view has none")
	}
	options, err := json.Marshal(matchOptions)
	return record.Header{Rules: e.choice.Rules, Seed: e.seed, Options: string(options)}, err
}

// Log implements [bots.Episode].
func (e *Episode) Log(skip int) []record.Record {
	reached := e.state
	if e.givenUp {
		play.Run(&reached, nil, play.Until{End: true})
	}
	return matchOptions.Records(e.keys[skip:], &reached)
}
