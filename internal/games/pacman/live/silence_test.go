package live

import (
	"testing"
	"testing/synctest"
	"time"

	"gamehall/internal/games/pacman/view"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

func TestSilenceStopsAGameWithinThreeSecondsAndOnlyAProgramsGoesOnByItself(t *testing.T) {
	for isPage, afterwards := range map[bool]view.Status{true: {Paused: true}, false: {}} {
		synctest.Test(t, func(t *testing.T) {
			n, link := newNode(t), new(testLink)
			s := n.start(junction(t))
			s.sit(&player{link: link, isPage: isPage})
			frames(10)
			link.cutAt.Store(new(time.Now()))
			halltest.Pass(2 * time.Second)
			expect.Equal(t, "being paused after a hiccup", shown(s).Status.Paused, false)
			halltest.Pass(time.Second)
			held := frameOf(s)
			halltest.Pass(time.Minute)
			expect.Equal(t, "the frame a minute later", frameOf(s), held)
			expect.Equal(t, "the frame that is saved", frameOf(n.another().reopen(s)), held)
			link.cutAt.Store(nil)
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
		dead.cutAt.Store(new(time.Now()))
		halltest.Pass(3 * time.Second)
		expect.Equal(t, "being paused beside a live one", shown(s).Status.Paused, false)
		leave()
		frames(listenEvery + 1)
		expect.Equal(t, "being paused once that has gone", shown(s).Status.Paused, true)
	})
}
