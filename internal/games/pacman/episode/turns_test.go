package episode

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/record"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

func startOn(t *testing.T, c Choice) *Episode {
	setup, err := c.Setup()
	expect.NoError(t, err)
	e := setup.NewEpisode().(*Episode)
	e.Start(chance.Number(1), 0)
	return e
}

func TestABotIsAskedAtEveryCentreAtAnySpeed(t *testing.T) {
	// Each cell is a turning, so one that is missed leaves him facing a wall.
	stairs := mazetest.Map("p.#", "#..#", "##..#", "###..#", "####..#", "#####..#")
	for _, speed := range []float64{3, 16, 16.5, 24, 33, 64} {
		e := startOn(t, Choice{Maze: mazetest.Setup(t, mazetest.Config(1, mazetest.Level{PacMan: speed}), stairs)})
		asked := ""
		for e.Turn() != 0 && len(e.keys) < 11 {
			at := e.now().PacMan().Next
			asked += fmt.Sprint(at.Row() - mazetest.Top + at.Column())
			expect.NoError(t, e.Take(1, bots.Action([]entity.Direction{entity.Right, entity.Down}[len(e.keys)%2])))
		}
		expect.Equal(t, fmt.Sprint("the steps at which he is asked at ", speed), asked, "012345678910")
	}
}

func TestUnderTheSecondRulesABotIsAskedOnceAFrame(t *testing.T) {
	e := startOn(t, Choice{Maze: mazetest.Setup(t, mazetest.Config(1, mazetest.Level{PacMan: 64}), mazetest.Map("p..........")), Rules: 2})
	expect.NoError(t, e.Take(1, bots.Action(entity.Right)))
	expect.Equal(t, "his column", e.now().PacMan().Next.Column(), 4)
}

func TestEveryPartOfALogOfTurnsLoadsAndTheWholeReplays(t *testing.T) {
	maze := mazetest.Map(" g z g ", ".#.#.#.", ".......", ".#.#.#.", "...p..b")
	dice := chance.Number(1).Dice()
	for _, speeds := range [][2]float64{{3, 2}, {5, 40}, {40, 3}, {64, 64}} {
		level := mazetest.Level{PacMan: speeds[0], Ghosts: speeds[1], Scatter: 1, Chase: 1, Frightened: 1, FrightenedSpeed: 1}
		setup, err := Choice{Maze: mazetest.Setup(t, mazetest.Config(5, level, level), maze), Ghosts: true}.Setup()
		expect.NoError(t, err)
		table, follower := bots.NewTable(setup), bots.NewTable(setup)
		table.Start(chance.Number(2), 0)
		follower.Start(chance.Number(2), 0)
		e := table.Episode.(*Episode)
		whole := table.CopyWith(e.Clone())
		shown, waiting := pacman.Start(e.choice.Maze, chance.Number(2)), []play.Key(nil)
		for e.Turn() != 0 {
			legal := e.AppendLegal(nil)
			action := legal[dice.Roll(len(legal))]
			expect.NoError(t, whole.Take(e.Turn(), action))
			expect.NoError(t, table.Take(e.Turn(), action))
			records := table.Unlogged()
			expect.NoError(t, follower.Follow(records))
			var keys []play.Key
			shown, keys, err = play.Follow(shown, waiting, records)
			expect.NoError(t, err)
			waiting = play.After(append(waiting, keys...), shown.FrameNumber())
			if shown != e.state || *follower.Episode.(*Episode).now() != *e.now() {
				t.Fatalf("at %v the log has another frame %d", speeds, e.state.FrameNumber())
			}
		}
		file, err := whole.File([2]string{})
		expect.NoError(t, err)
		replay, err := play.NewReplay(t.Context(), file)
		expect.NoError(t, err)
		expect.Equal(t, "the replay's end", fmt.Sprint(replay.Final().(pacman.Frame).Score, replay.Length()), fmt.Sprint(e.score, e.state.FrameNumber()))
	}
}

func TestAGhostsViewSaysWhoChoosesAndRebuildsItsTurn(t *testing.T) {
	maze := mazetest.Setup(t, mazetest.Config(1, mazetest.Level{PacMan: 2, Ghosts: 2, Chase: 9}), mazetest.Map("#g p.    g  #"))
	e := startOn(t, Choice{Maze: maze, Ghosts: true})
	expect.NoError(t, e.Take(1, bots.Action(entity.Left)))
	view, _ := json.Marshal(e.View(2))
	expect.Contains(t, "the view", string(view), `"ghost":1,"legal":["left","right"]`, `"maze":[`)
	_, err := e.Read(2, "up")
	expect.Contains(t, "the refusal", fmt.Sprint(err), "the legal ways of ghost 1 are [left right]")

	rebuilt := startOn(t, Choice{Maze: maze, Ghosts: true})
	expect.NoError(t, rebuilt.Rebuild(view, chance.Number(1)))
	expect.Equal(t, "the turn and the ghost", fmt.Sprint(rebuilt.Turn(), rebuilt.Ghost()), "2 1")
	expect.NoError(t, rebuilt.Take(2, bots.Action(entity.Right)))
	ghost, _ := rebuilt.now().Ghost(1)
	expect.Equal(t, "its way", ghost.Facing, entity.Right)
}

// A mute bot has no answer.
type mute struct{}

func (mute) Ask(context.Context, bots.Question) (bots.Answer, *bots.Fault) {
	return bots.Answer{}, &bots.Fault{Cause: "it ended"}
}

func playGhosts(t *testing.T, bot bots.Bot, pacMan string, drawing ...string) string {
	setup, err := Choice{Maze: mazetest.Setup(t, mazetest.Config(1, mazetest.Level{PacMan: 2, Ghosts: 2, Chase: 9}), mazetest.Map(drawing...))}.Setup()
	expect.NoError(t, err)
	setup, err = GhostsOf(setup, pacMan)
	if err != nil {
		return err.Error()
	}
	table := bots.NewTable(setup)
	table.Bots[0] = bot
	table.Start(chance.Number(1), 0)
	expect.NoError(t, table.Play(t.Context()))
	file, err := table.File([2]string{})
	expect.NoError(t, err)
	replay, err := play.NewReplay(t.Context(), file)
	expect.NoError(t, err)
	expect.Equal(t, "the replay's being stopped", replay.Stopped(), table.Outcome().Faults[0] != nil)
	return table.Outcome().Sentence([]string{"Mine"})
}

func TestAGameOfGhostsEndsAsWhatHappened(t *testing.T) {
	hunter := bots.BuiltIn("hunter")
	for want, got := range map[string]string{
		"Mine beat Pac-Man, who scored 0.":          playGhosts(t, hunter, "", "#p  g  .#"),
		"Pac-Man scored 100 against Mine, and won.": playGhosts(t, hunter, "", "#.p      g #"),
		"has no ghost to steer":                     playGhosts(t, hunter, "", "#.p  g#"),
		"the first level has no ghost to steer":     playGhosts(t, hunter, "", "#.p#"),
		`for Pac-Man, there is no bot "hunter"`:     playGhosts(t, hunter, "hunter", "#.pg#"),

		"Mine forfeited: it ended. That counts as 300 for Pac-Man": playGhosts(t, mute{}, "", "#p   g ...#"),
	} {
		expect.Contains(t, "the end", got, want)
	}
}

func TestAPacManWhoGetsNowhereIsBeatenAndTheGhostsDoNotForfeit(t *testing.T) {
	maze := mazetest.Setup(t, mazetest.Config(1, mazetest.Level{PacMan: 8, Ghosts: 1, Chase: 1}), mazetest.Map("#p .# g #"))
	setup, _ := Choice{Maze: maze}.Setup()
	setup, _ = GhostsOf(setup, "")
	e := setup.NewEpisode()
	e.Start(chance.Number(1), 0)
	for e.Turn() != 0 {
		expect.NoError(t, e.Take(e.Turn(), bots.Action(entity.Left)))
	}
	outcome := e.Outcome()
	expect.Equal(t, "the outcome", fmt.Sprint(outcome.Winner, outcome.Score, outcome.Ending), "1 0stopped")

	logged, _, err := play.Load(maze, record.Match{Header: record.Header{Rules: pacman.RulesVersion, Seed: chance.Number(1)}, Records: e.Log(0)})
	expect.NoError(t, err)
	expect.Equal(t, "where the log ends", fmt.Sprint(logged.Stopped(), logged.FrameNumber()), fmt.Sprint(true, e.(*haunt).game().state.FrameNumber()+1))
}
