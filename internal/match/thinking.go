package match

import (
	"runtime"
	"time"

	"gamehall/tactics"
	"gamehall/tactics/ai"
)

const (
	// botSeat is where a bot sits.
	botSeat = tactics.Player2
	// courtesy is how long a bot's move is left to the node that wrote the last
	// action, so that only one node spends its time on it.
	courtesy = 2 * time.Second
)

// A study is where the bots of one name think. It has a desk for every core but
// one, which is left to the matches; and since each name has its own, a quick
// bot never queues behind a slow one.
type study chan struct{}

func newStudies() map[string]study {
	studies := map[string]study{}
	for _, name := range ai.Names() {
		studies[name] = make(study, max(runtime.GOMAXPROCS(0)-1, 1))
	}
	return studies
}

// think sets the bot going if it is on turn. It thinks outside the actor, so
// that the match still answers meanwhile.
func (t *Tactics) think(now *TacticsMoment) {
	if t.bot == nil || t.thinking || !now.KnownTo(botSeat).OnTurn() {
		return
	}
	if wait := time.Until(t.botDue); wait > 0 {
		t.wakeIn(wait)
		return
	}
	t.thinking = true
	go func() {
		defer t.contain()
		if action, ok := t.choose(now); ok {
			t.later(func() { t.hear(now.Seq, action) })
		}
	}()
}

func (t *Tactics) choose(now *TacticsMoment) (action tactics.Action, ok bool) {
	desks := t.hall.studies[t.opponent]
	select {
	case desks <- struct{}{}:
		defer func() { <-desks }()
		return t.bot.Choose(now.KnownTo(botSeat), ai.Dice(t.header.Seed, botSeat, now.Seq)), true
	case <-t.stopping:
		return action, false
	}
}

func (t *Tactics) hear(seq int, action tactics.Action) {
	t.thinking = false
	if seq != len(t.history) {
		t.wake() // the answer is stale
		return
	}
	t.takeOrRetry(taken{botSeat, action})
}
