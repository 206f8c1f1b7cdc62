package match

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"gamehall/chance"
	"gamehall/internal/games/pacman/mazetest"
	"gamehall/internal/hall/store"
	"gamehall/pacman"
	"gamehall/pacman/command"
)

// At speed 4 he is on the junction after frame 112.
func junction(t *testing.T) *pacman.Setup {
	return mazetest.Setup(t, mazetest.Config(1, mazetest.Level{PacMan: 4}), mazetest.Map("#            p#", "##########.####"))
}

func frames(n int) {
	time.Sleep(time.Duration(n) * frameTime)
	synctest.Wait()
}

func frameOf(m *PacMan) int { return m.Moment().State.FrameNumber() }

func TestPacManWaitsForItsPlayerAndPausesWithACountdown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		m := r.pacMan(junction(t))
		frames(50)
		equal(t, "the frame with no player", frameOf(m), 0)
		leave := m.Sit()
		frames(50)
		equal(t, "the frame", frameOf(m), 50)

		r.must(m.Pause())
		frames(50)
		r.must(m.Resume())
		for count := 3; count > 0; count-- {
			equal(t, "the status and frame", fmt.Sprint(m.Moment().Status, frameOf(m)), fmt.Sprint(Status{Countdown: count}, 50))
			frames(countdownStep)
		}
		equal(t, "the frame after the countdown", frameOf(m), 51)

		leave()
		frames(50)
		back := r.second().open(Ticket{ID: m.ID()}, nil).(*PacMan)
		back.Sit()
		frames(50)
		equal(t, "the frame in another process", frameOf(back), 51)
		equal(t, "being paused", back.Moment().Status.Paused, true)
	})
}

func TestALateKeyStillMakesItsTurn(t *testing.T) {
	for late, wins := range map[int]bool{0: true, 6: true, rewindFrames: true, rewindFrames + 1: false} {
		synctest.Test(t, func(t *testing.T) {
			r := newRig(t)
			m := r.pacMan(junction(t))
			m.Sit()
			frames(112 + late)
			r.must(m.Press(t.Context(), 113, command.MoveDown))
			frames(20)
			equal(t, fmt.Sprint("winning with a key ", late, " frames late"), m.Moment().State.Phase() == pacman.Won, wins)
		})
	}
}

func TestTheLogHasAClaimKeysProgressWithinASecondAndTheResult(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		m := r.pacMan(junction(t))
		m.Sit()
		for range 100 {
			frames(1)
			records := r.stored(m).Records
			if behind := frameOf(m) - records[len(records)-1].Frame; pacman.Seconds(behind) > 1 {
				t.Fatalf("the log is %d frames behind", behind)
			}
		}
		r.must(m.Act(t.Context(), 1, nil, "down"))
		frames(100)
		records := r.stored(m).Records
		equal(t, "the first record", records[0].Kind, store.Claim)
		key, result := records[len(records)-2], records[len(records)-1]
		equal(t, "the key", fmt.Sprint(key.Kind, " ", key.Frame, " ", key.Text), "key 101 down")
		equal(t, "the result", result.Text, `{"phase":"won","score":100,"level":1,"frame":115}`)
	})
}

func TestAGameThatCannotBeSavedPausesWhereItsLogEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		m := r.pacMan(junction(t))
		m.Sit()
		frames(30)
		r.disk.failWith(diskFull)
		frames(60)
		equal(t, "the frame", frameOf(m), 18)
		equal(t, "the trouble", m.Moment().Status.Trouble, "The server cannot save this game just now.")
		equal(t, "a key's answer", m.Press(t.Context(), Now, command.MoveUp), ErrUnsaved)
		r.disk.failWith(nil)
		frames(90)
		equal(t, "going on by itself", frameOf(m) > 18, true)

		r.disk.failWith(diskFull)
		frames(60)
		r.must(m.Pause())
		r.disk.failWith(nil)
		frames(90)
		equal(t, "staying paused if the player asked", m.Moment().Status, Status{Paused: true})
	})
}

func TestNoKeyUndoesOrOutlivesALostLife(t *testing.T) {
	setup := mazetest.Setup(t, mazetest.Config(2, mazetest.Level{PacMan: 4}), mazetest.Map("#g p .#"))
	line := newTimeline(pacman.Start(setup, chance.Number(1)))
	line.playTo(108)
	line.press(103, command.MoveRight)
	line.playTo(206)
	equal(t, "the lives", line.now.Lives(), 1)
	equal(t, "his way in the next life", line.now.PacMan().Facing.String(), "left")
}

func TestPacManRebuiltFromItsLogEqualsTheLiveOneAfterEveryInput(t *testing.T) {
	setup, err := pacman.Sample(pacman.DefaultSample)
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(r *rapid.T) {
		stored := store.Match{Header: store.Header{Rules: pacman.RulesVersion, Seed: chance.Number(rapid.Uint64().Draw(r, "seed"))}}
		line, dice := newTimeline(pacman.Start(setup, stored.Seed)), stored.Seed.Branch(1).Dice()
		log := func(to *store.Match) func(...store.Record) error {
			return func(records ...store.Record) error {
				for _, record := range records {
					record.Seq = len(to.Records) + 1
					to.Records = append(to.Records, record)
				}
				return nil
			}
		}
		for input := 0; input < 60 && !line.now.Phase().Ended(); input++ {
			line.playTo(line.now.FrameNumber() + dice.Roll(30))
			if line.now.Phase().Ended() {
				break
			}
			line.press(line.now.FrameNumber()+3-dice.Roll(20), command.Move(dice.Roll(4)))
			_ = line.settle(line.now.FrameNumber()-rewindFrames, log(&stored))

			// What a pause would write now must rebuild the very state on show.
			paused, whole := *line, stored
			_ = paused.settle(line.now.FrameNumber(), log(&whole))
			if twin, err := ReplayPacMan(setup, whole); err != nil || twin != *line.now {
				r.Fatalf("the twin differs in frame %d: %v", line.now.FrameNumber(), err)
			}
		}
	})
}

func TestABotSteersAndItsKeysAreLogged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		m := r.open(r.CreatePacMan(t.Context(), r.order(junction(t), 1), PacManOptions{Bot: "autopilot"})).(*PacMan)
		m.Sit()
		equal(t, "the answer to a key", fmt.Sprint(m.Act(t.Context(), 1, nil, "up")), "A bot is steering.")
		frames(200)
		twin, err := ReplayPacMan(junction(t), r.stored(m))
		r.must(err)
		equal(t, "the end of its log", twin.Phase(), pacman.Won)
	})
}

func newTimeline(s pacman.State) *timeline {
	line := new(timeline)
	line.start(s)
	return line
}
