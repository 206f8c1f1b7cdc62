package live

import (
	"testing"
	"testing/synctest"
	"time"

	"gamehall/internal/games/pacman/view"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
)

func TestSilenceStopsAGameWithinThreeSecondsAndOnlyAProgramsGoesOnByItself(t *testing.T) {
	for isPage, afterwards := range map[bool]view.Status{true: {Paused: true}, false: {}} {
		synctest.Test(t, func(t *testing.T) {
			n, link := newNode(t), new(testLink)
			s := n.start(junction(t))
			s.sit(&player{link: link, isPage: isPage})
			frames(40)
			link.cut.Store(true)
			halltest.Pass(2 * time.Second)
			expect.Equal(t, "being paused after a hiccup", shown(s).Status.Paused, false)
			halltest.Pass(time.Second)
			held := frameOf(s)
			halltest.Pass(time.Minute)
			expect.Equal(t, "the frame a minute later", frameOf(s), held)
			expect.Equal(t, "the frame that is saved", frameOf(n.another().reopen(s)), held)
			link.cut.Store(false)
			halltest.Pass(3 * time.Second)
			expect.Equal(t, "the status once heard again", shown(s).Status, afterwards)
		})
	}
}

func TestADeadConnectionDoesNotStandInForItsPlayer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, dead := newNode(t).start(junction(t)), new(testLink)
		s.sit(&player{link: dead, isPage: true})
		leave := s.sit(livePlayer())
		dead.cut.Store(true)
		halltest.Pass(3 * time.Second)
		expect.Equal(t, "being paused beside a live one", shown(s).Status.Paused, false)
		leave()
		frames(2)
		expect.Equal(t, "being paused once that has gone", shown(s).Status.Paused, true)
	})
}

// doomed returns a game in which a ghost comes down a corridor, and the frame in which it takes a life.
func doomed(t *testing.T, n node) (s *session, link *testLink, leave func(), death int) {
	setup := mazetest.Setup(t, mazetest.Config(3, mazetest.Level{PacMan: 0.1, Ghosts: 2}), mazetest.Map("##############", "#p          g#", "#.############"))
	s, link = n.start(setup), new(testLink)
	ahead := *s.timeline.now()
	for ahead.Lives() == 3 && ahead.FrameNumber() < 1000 {
		ahead.Step()
	}
	if ahead.Lives() == 3 || ahead.FrameNumber() < pacman.ReadyFrames+40 {
		t.Fatalf("the ghost takes %d frames", ahead.FrameNumber())
	}
	return s, link, s.sit(&player{link: link, isPage: true}), ahead.FrameNumber()
}

func TestHoweverASilenceEndsTheGameGoesOnFromWhatThePlayerHad(t *testing.T) {
	for name, end := range map[string]func(s *session, link *testLink, leave func()){
		"it lasts":          func(*session, *testLink, func()) { halltest.Pass(2 * time.Second) },
		"the socket closes": func(_ *session, _ *testLink, leave func()) { leave() },
		"the page pauses":   func(s *session, _ *testLink, _ func()) { _ = s.Pause() },
		"it passes":         func(_ *session, link *testLink, _ func()) { link.cut.Store(false) },
	} {
		for _, before := range []int{1, 9, 24, 40} {
			synctest.Test(t, func(t *testing.T) {
				s, link, leave, death := doomed(t, newNode(t))
				for frameOf(s) < death-before {
					frames(1)
				}
				link.cut.Store(true)
				cutAt := frameOf(s)
				for range 54 {
					frames(1)
					expect.Equal(t, "the lives that are sent in the silence", shown(s).State.Lives(), 3)
				}
				end(s, link, leave)
				frames(2)
				now := shown(s)
				if frame := now.State.FrameNumber(); frame > cutAt || frame < cutAt-saveEvery || now.State.Lives() != 3 || now.Status == (view.Status{}) {
					t.Errorf("%s: cut off at frame %d, it is at %d with %d lives and %+v", name, cutAt, frame, now.State.Lives(), now.Status)
				}
			})
		}
	}
}

func TestNoSilenceUndoesADeathThatWasSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNode(t)
		s, link, _, death := doomed(t, n)
		for shown(s).State.Lives() == 3 {
			frames(1)
		}
		link.cut.Store(true)
		halltest.Pass(time.Minute)
		saved := shown(n.another().reopen(s)).State
		expect.Equal(t, "the frame and the lives", [2]int{saved.FrameNumber(), saved.Lives()}, [2]int{death, 2})
	})
}

func TestAnOrdinaryPauseGoesNoWayBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _, _, _ := doomed(t, newNode(t))
		frames(50)
		before := frameOf(s)
		expect.NoError(t, s.Pause())
		expect.Equal(t, "the frame", frameOf(s), before)
	})
}
