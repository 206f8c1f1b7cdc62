package league

import (
	"fmt"
	"testing"
	"time"

	"gamehall/internal/testkit/expect"
)

func TestANameMustBeSeenAndLookLikeNoOther(t *testing.T) {
	s := newSeason(t, 2, 1)
	for _, name := range []string{"bot2", "José", "👩\u200d💻", "❤\ufe0f\u200d🔥", "1\ufe0f\u20e3", "می\u200cروم", "强", "Сильный"} {
		expect.Equal(t, name, s.checkNewName(name), nil)
	}
	for _, name := range []string{"", "\u3164", "\u2800", "\u200d", "\u0301", "a\u00adb", "we\u200dak", "\u115f\u1160"} {
		expect.Contains(t, fmt.Sprintf("%+q", name), fmt.Sprint(s.checkNewName(name)), "can be seen")
	}
	for _, name := range []string{"we\u0430k", "WE\u0391K", "str0ng", "botl"} {
		expect.Contains(t, fmt.Sprintf("%+q", name), fmt.Sprint(s.checkNewName(name)), "looks like")
	}
}

func TestAClockExcusesOutagesButNotForEver(t *testing.T) {
	limits := timeLimit{first: 15 * time.Second, later: 5 * time.Second, outages: 30 * time.Second}
	var c clock
	at := func(second int) time.Time { return time.Unix(int64(1000+second), 0) }
	left := func(seq, second int) float64 {
		_, left := c.start(seq, limits, at(second))
		return left.Seconds()
	}
	expect.Equal(t, "the time for the first answer", left(0, 0), 15)
	c.cutOff(8 * time.Second)
	expect.Equal(t, "what is left on a new connection", left(0, 8), 7)
	c.stop(limits.first, at(9))
	expect.Equal(t, "the time for the next", left(1, 10), 5)
	c.cutOff(0)
	expect.Equal(t, "what is left after a silent network", left(1, 35), 5)
	c.stop(limits.later, at(35))
	left(2, 40)
	expect.Equal(t, "what is left after a second one", left(2, 54), 1)
	c.excuse()
	expect.Equal(t, "what is left after the server's own trouble", left(2, 100), 5)
}

func TestAVersionsExtraGamesAreNotCountedAmongItsOwn(t *testing.T) {
	l := &League{settings: Settings{Games: 10}}
	v := new(version)
	v.record.Wins = 13
	expect.Equal(t, "its games", l.gamesPlayed(v), "all 10 of its games and 3 more")
}
