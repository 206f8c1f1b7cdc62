package live

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"

	"pgregory.net/rapid"

	"gamehall/chance"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
	"gamehall/pacman/command"
)

// At speed 4 he is on the junction after frame 112.
func junction(t *testing.T) *pacman.Setup {
	return mazetest.Setup(t, mazetest.Config(1, mazetest.Level{PacMan: 4}), mazetest.Map("#            p#", "##########.####"))
}

func TestPacManWaitsForItsPlayerAndPausesWithACountdown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNode(t)
		m := n.start(junction(t))
		frames(50)
		expect.Equal(t, "the frame with no player", frameOf(m), 0)
		leave := m.sit(livePlayer())
		frames(50)
		expect.Equal(t, "the frame", frameOf(m), 50)

		expect.NoError(t, m.Pause())
		frames(50)
		expect.NoError(t, m.Resume())
		for count := 3; count > 0; count-- {
			expect.Equal(t, "the status and frame", fmt.Sprint(shown(m).Status, frameOf(m)), fmt.Sprint(view.Status{Countdown: count}, 50))
			frames(countdownBeats)
		}
		expect.Equal(t, "the frame after the countdown", frameOf(m), 51)

		leave()
		frames(50)
		back := n.another().reopen(m)
		back.sit(livePlayer())
		frames(50)
		expect.Equal(t, "the frame in another process", frameOf(back), 51)
		expect.Equal(t, "being paused", shown(back).Status.Paused, true)
	})
}

func TestALateKeyStillMakesItsTurn(t *testing.T) {
	for late, wins := range map[int]bool{0: true, 6: true, rewindFrames: true, rewindFrames + 1: false} {
		synctest.Test(t, func(t *testing.T) {
			n := newNode(t)
			m := n.start(junction(t))
			m.sit(livePlayer())
			frames(112 + late)
			expect.NoError(t, m.Press(t.Context(), 113, command.MoveDown))
			frames(20)
			expect.Equal(t, fmt.Sprint("winning with a key ", late, " frames late"), shown(m).State.Phase() == pacman.Won, wins)
		})
	}
}

func TestTheLogHasAClaimKeysProgressWithinASecondAndTheResult(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNode(t)
		m := n.start(junction(t))
		m.sit(livePlayer())
		for range 100 {
			frames(1)
			records := n.Stored(m.match).Records
			if behind := frameOf(m) - records[len(records)-1].Frame; pacman.Seconds(behind) > 1 {
				t.Fatalf("the log is %d frames behind", behind)
			}
		}
		expect.NoError(t, m.Act(t.Context(), 1, nil, "down"))
		frames(100)
		records := n.Stored(m.match).Records
		expect.Equal(t, "the first record", records[0].Kind, record.Claim)
		key, result := records[len(records)-2], records[len(records)-1]
		expect.Equal(t, "the key", fmt.Sprint(key.Kind, " ", key.Frame, " ", key.Text), "key 101 down")
		expect.Equal(t, "the result", result.Text, `{"phase":"won","score":100,"level":1,"frame":115}`)
	})
}

func TestAGameThatCannotBeSavedPausesWhereItsLogEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNode(t)
		m := n.start(junction(t))
		m.sit(livePlayer())
		frames(30)
		n.Memory.SetFaults(halltest.DiskFull)
		frames(60)
		expect.Equal(t, "the frame", frameOf(m), saveEvery-rewindFrames)
		expect.Equal(t, "the trouble", shown(m).Status.Trouble, "The server cannot save this game just now.")
		expect.Equal(t, "a key's answer", m.Press(t.Context(), nextFrame, command.MoveUp), match.ErrUnsaved)
		n.Memory.SetFaults(halltest.Faults{})
		frames(90)
		expect.Equal(t, "going on by itself", frameOf(m) > 18, true)

		n.Memory.SetFaults(halltest.DiskFull)
		frames(60)
		expect.NoError(t, m.Pause())
		n.Memory.SetFaults(halltest.Faults{})
		frames(90)
		expect.Equal(t, "staying paused if the player asked", shown(m).Status, view.Status{Paused: true})
	})
}

func TestNoKeyUndoesOrOutlivesALostLife(t *testing.T) {
	setup := mazetest.Setup(t, mazetest.Config(2, mazetest.Level{PacMan: 4}), mazetest.Map("#g p .#"))
	line := newTimeline(pacman.Start(setup, chance.Number(1)))
	line.playTo(108)
	line.press(103, command.MoveRight)
	line.playTo(206)
	expect.Equal(t, "the lives", line.now().Lives(), 1)
	expect.Equal(t, "his way in the next life", line.now().PacMan().Facing.String(), "left")
}

func TestPacManRebuiltFromItsLogEqualsTheLiveOneAfterEveryInput(t *testing.T) {
	setup, err := pacman.Sample(pacman.DefaultSample)
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(r *rapid.T) {
		stored := record.Match{Header: record.Header{Rules: pacman.RulesVersion, Seed: chance.Number(rapid.Uint64().Draw(r, "seed"))}}
		line, dice := newTimeline(pacman.Start(setup, stored.Seed)), stored.Seed.Branch(1).Dice()
		settle := func(line *timeline, frame int, log *record.Match) {
			if frame > line.settled.FrameNumber() {
				keys := line.settle(frame)
				log.Records = slices.Concat(log.Records, play.Options{}.Records(keys, &line.settled))
			}
		}
		for input := 0; input < 60 && !line.now().Phase().Ended(); input++ {
			line.playTo(line.now().FrameNumber() + 1 + dice.Roll(30))
			if line.now().Phase().Ended() {
				break
			}
			line.press(line.now().FrameNumber()+3-dice.Roll(20), command.Move(dice.Roll(4)))
			settle(line, line.now().FrameNumber()-rewindFrames, &stored)

			// What a pause would write now must rebuild the very state on show.
			paused, whole := *line, stored
			settle(&paused, line.now().FrameNumber(), &whole)
			if twin, _, err := play.Load(setup, whole); err != nil || twin != *line.now() {
				r.Fatalf("the twin differs in frame %d: %v", line.now().FrameNumber(), err)
			}
		}
	})
}

func TestABotSteersAndItsKeysAreLogged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNode(t)
		m := n.startWith(junction(t), play.Options{Bot: "autopilot"})
		m.sit(livePlayer())
		expect.Equal(t, "the answer to a key", fmt.Sprint(m.Act(t.Context(), 1, nil, "up")), "A bot is steering.")
		frames(200)
		twin, _, err := play.Load(junction(t), n.Stored(m.match))
		expect.NoError(t, err)
		expect.Equal(t, "the end of its log", twin.Phase(), pacman.Won)
	})
}

func newTimeline(s pacman.State) *timeline {
	line := new(timeline)
	line.start(s)
	return line
}

func TestFramesRunOnWhileASlowDiskWorks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNode(t)
		m := n.start(junction(t))
		m.sit(livePlayer())
		disk := make(chan struct{})
		n.Memory.SetFaults(halltest.Faults{BeforeAppend: func() error { <-disk; return nil }})
		frames(40)
		expect.Equal(t, "the frame while a save is under way", frameOf(m), 40)
		frames(40)
		expect.Equal(t, "the frame when too many are unsaved", frameOf(m), maxUnsaved)
		close(disk)
		frames(10)
		expect.Equal(t, "going on once the disk has answered", frameOf(m) > maxUnsaved, true)
		frames(30)
		expect.Equal(t, "going on after the next save", frameOf(m) > maxUnsaved+20, true)
	})
}

func TestAResultIsNotShownUntilItIsSaved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNode(t)
		m := n.start(junction(t))
		m.sit(livePlayer())
		expect.NoError(t, m.Press(t.Context(), nextFrame, command.MoveDown))
		frames(110)
		disk := make(chan struct{})
		n.Memory.SetFaults(halltest.Faults{BeforeAppend: func() error { <-disk; return nil }})
		frames(30)
		expect.Equal(t, "the phase before the result is saved", shown(m).State.Phase(), pacman.Playing)
		close(disk)
		frames(1)
		expect.Equal(t, "the phase after", shown(m).State.Phase(), pacman.Won)
	})
}

func TestAKeyPressedDuringAPauseIsKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newNode(t).start(junction(t))
		m.sit(livePlayer())
		frames(50)
		expect.NoError(t, errors.Join(m.Pause(), m.Press(t.Context(), nextFrame, command.MoveDown), m.Resume()))
		frames(200)
		expect.Equal(t, "the phase", shown(m).State.Phase(), pacman.Won)
	})
}

func TestOnlyPracticeHasSlowMotionAndOnlyARealGameAScore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n, setup := newNode(t), mazetest.Setup(t, mazetest.Config(1, mazetest.Level{PacMan: 4}), "7p")
		ranked, practice := n.start(setup), n.startWith(setup, play.Options{Practice: true})
		expect.Equal(t, "a real game being refused", ranked.SlowDown(2) != nil, true)
		expect.NoError(t, practice.SlowDown(4))
		ranked.sit(livePlayer())
		practice.sit(livePlayer())
		frames(80)
		expect.Equal(t, "the frames", [2]int{frameOf(ranked), frameOf(practice)}, [2]int{80, 20})
		frames(400)
		result := func(s *session) record.Record { return n.Stored(s.match).Records[len(n.Stored(s.match).Records)-1] }
		expect.Equal(t, "the scores", fmt.Sprint(*result(ranked).Score, " ", result(practice).Kind, " ", result(practice).Score), "100 result <nil>")
	})
}
