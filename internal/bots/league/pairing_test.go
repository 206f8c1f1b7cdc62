package league

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"gamehall/internal/bots"
	"gamehall/internal/hall/record"
	"gamehall/internal/testkit/expect"
)

const quota = 10

type season struct {
	*state
	t      *testing.T
	random *rand.Rand
}

func newSeason(t *testing.T, count int, seed uint64) season {
	yardsticks := []bots.Yardstick{{Name: "weak", Rating: 1200}, {Name: "strong", Rating: 1800}}
	s := season{newState(Settings{Games: quota, Yardsticks: yardsticks}), t, rand.New(rand.NewPCG(seed, 1))}
	for i := range count {
		s.log(event{Joined: &joined{Name: fmt.Sprint("bot", i)}})
	}
	return s
}

func (s season) log(events ...event) {
	for _, e := range events {
		text, err := json.Marshal(e)
		expect.NoError(s.t, err)
		expect.NoError(s.t, s.follow(record.Record{Text: string(text)}))
	}
}

// playOut ends games in a random order, until no more are paired.
func (s season) playOut(seats int, online func(*bot) bool) {
	for s.log(s.pairings(seats, online)...); len(s.running) > 0; s.log(s.pairings(seats, online)...) {
		for _, b := range s.bots {
			if !b.builtIn && (b.busy > 1 || b.busy == 1 && !online(b)) {
				s.t.Fatalf("%s is in %d games", b.name, b.busy)
			}
		}
		games := slices.SortedFunc(maps.Values(s.running), func(a, b *game) int { return slices.Compare(a.Versions[:], b.Versions[:]) })
		next := games[s.random.IntN(len(games))]
		s.log(event{Ended: &ended{Match: next.Match, Outcome: bots.Outcome{Winner: 1 + s.random.IntN(2)}}})
	}
}

func everyone(*bot) bool { return true }

func TestEachOnlineVersionGetsItsGamesAndNoEndlessMore(t *testing.T) {
	for seed := range uint64(40) {
		s := newSeason(t, 2+int(seed%13), seed)
		absent := s.byName["bot0"]
		s.playOut(2, func(b *bot) bool { return b != absent })
		expect.Equal(t, "an offline bot's games", absent.current.record.Games(), 0)
		for _, v := range s.entered()[len(s.Yardsticks)+1:] {
			games := v.record.Games()
			if games < quota || games > opponentFactor*quota || v.againstYardsticks == 0 || v.wentFirst == 0 || v.wentFirst == games {
				t.Errorf("seed %d: %s played %d games, %d against yardsticks and %d first", seed, v.bot.name, games, v.againstYardsticks, v.wentFirst)
			}
		}
	}
}

func TestANewVersionGoesFirstAndAnOldOneGetsNoSecondHelping(t *testing.T) {
	s := newSeason(t, 4, 1)
	s.playOut(2, everyone)
	s.log(event{Joined: &joined{Name: "bot2", Version: "better"}})
	next := s.pairings(2, everyone)
	expect.Equal(t, "the games that start", len(next), 1)
	expect.Equal(t, "its having the new version", slices.Contains(next[0].Paired.Versions[:], s.byName["bot2"].current.index), true)
	s.log(event{Joined: &joined{Name: "bot2"}})
	expect.Equal(t, "the games after going back", len(s.pairings(2, everyone)), 0)
}

func TestInAGameForOneEverybodyPlaysTheSameRounds(t *testing.T) {
	s := newSeason(t, 3, 1)
	s.playOut(1, everyone)
	for _, b := range s.bots {
		var rounds []int
		for _, g := range b.games {
			rounds = append(rounds, g.Round)
		}
		expect.Equal(t, b.name+"'s rounds", fmt.Sprint(rounds), "[0 1 2 3 4 5 6 7 8 9]")
	}
}
