package live

import (
	"context"
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"

	"gamehall/internal/games/tactics/play"
	"gamehall/tactics/ai"
)

const (
	// otherNodeGrace is how long a bot's move is left to the node that wrote the last
	// move, so that only one node spends its time on it.
	otherNodeGrace = 2 * time.Second
	// After a slowThought, a bot's next waits among the costly games. Cards can be costly to
	// think about without ever being played.
	slowThought = ai.EffortPerSecond / 25
)

// slotsForEachBot leaves one core to the matches.
func slotsForEachBot() int64 { return int64(max(runtime.GOMAXPROCS(0)-1, 1)) }

// A botKind is a bot, and whether its game is costly.
type botKind struct {
	name   string
	costly bool
}

// newBotSlots returns the limits on how many bots may think at once. Each kind has its
// own, so that a quick one never waits behind a slow one. The costly games share one slot.
func newBotSlots() map[botKind]*semaphore.Weighted {
	slots := map[botKind]*semaphore.Weighted{}
	costly := semaphore.NewWeighted(1)
	for _, name := range ai.Names() {
		slots[botKind{name: name}] = semaphore.NewWeighted(slotsForEachBot())
		slots[botKind{name: name, costly: true}] = costly
	}
	return slots
}

// startBot sets the bot thinking if it is on turn. It thinks outside the match's
// tasks, so that the match still answers meanwhile.
func (s *Session) startBot(now *moment) {
	if s.bot == nil || s.stopThinking != nil || !now.knownTo(s.options.BotSeat()).OnTurn() {
		return
	}
	if wait := time.Until(s.botMayThink); wait > 0 {
		s.setAlarm(wait)
		return
	}
	ctx, stop := context.WithCancel(s.match.Context())
	s.stopThinking = stop
	go func() {
		defer s.match.StopOnPanic()
		defer stop()
		move, err := s.think(ctx, now)
		// If the match has stopped, the bot will think again when it loads.
		_ = s.match.Do(func() error {
			s.stopThinking = nil
			if err == nil && now.seq() == len(s.past.Moves) {
				s.applyOrRetry(move)
			} else {
				s.doWhatIsDue() // the game moved on while the bot was thinking
			}
			return nil
		})
	}()
}

// think chooses one action. That takes a tenth of a second at most, so only the wait can be cut short.
func (s *Session) think(ctx context.Context, now *moment) (play.Move, error) {
	if action, isScripted := s.options.Lesson.Scripted(now.seq()); isScripted {
		return play.Move{Seat: s.options.BotSeat(), Action: action}, nil
	}
	slots := s.host.botSlots[botKind{s.options.Opponent, now.game.Costly() || s.botWasSlow}]
	if err := slots.Acquire(ctx, 1); err != nil {
		return play.Move{}, err
	}
	defer slots.Release(1)
	before := s.botEffort
	move := now.game.Ask(s.bot)
	s.botWasSlow = s.botEffort-before > slowThought
	return move, nil
}
