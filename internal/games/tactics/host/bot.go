package host

import (
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"

	"gamehall/internal/games/tactics/play"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

const (
	botSeat = tactics.Player2
	// otherNodeGrace is how long a bot's move is left to the node that wrote the last
	// move, so that only one node spends its time on it.
	otherNodeGrace = 2 * time.Second
)

// slotsForEachBot leaves one core to the matches.
func slotsForEachBot() int64 { return int64(max(runtime.GOMAXPROCS(0)-1, 1)) }

// newBotSlots returns the limits on how many bots may think at once. Each kind of
// bot has its own, so that a quick one never waits behind a slow one.
func newBotSlots() map[string]*semaphore.Weighted {
	slots := map[string]*semaphore.Weighted{}
	for _, name := range ai.Names() {
		slots[name] = semaphore.NewWeighted(slotsForEachBot())
	}
	return slots
}

// startBot sets the bot thinking if it is on turn. It thinks outside the match's
// tasks, so that the match still answers meanwhile.
func (s *session) startBot(now *moment) {
	if s.bot == nil || s.thinking || !now.knownTo(botSeat).OnTurn() {
		return
	}
	if wait := time.Until(s.botMayThink); wait > 0 {
		s.setAlarm(wait)
		return
	}
	s.thinking = true
	go func() {
		defer s.match.StopOnPanic()
		move, err := s.think(now)
		if err != nil {
			return // the match has stopped, and the bot will think again when it loads
		}
		_ = s.match.Do(func() error {
			s.takeBotMove(move, now.seq())
			return nil
		})
	}()
}

func (s *session) think(now *moment) (play.Move, error) {
	slots := s.host.botSlots[s.options.Opponent]
	if err := slots.Acquire(s.match.Context(), 1); err != nil {
		return play.Move{}, err
	}
	defer slots.Release(1)
	return now.game.Ask(s.bot), nil
}

func (s *session) takeBotMove(move play.Move, seq int) {
	s.thinking = false
	if seq == len(s.history) {
		s.applyOrRetry(move)
	} else {
		s.doWhatIsDue() // the game moved on while the bot was thinking
	}
}
