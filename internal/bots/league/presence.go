package league

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"
)

const (
	// reportEvery is how often a node tells the others which bots it has, if that has not changed.
	reportEvery = 2 * time.Second
	// A node that has not reported for reportLasts is taken to have stopped.
	reportLasts = 3 * reportEvery
	// The last report of a node that has stopped is kept for reportKept, to show whom it cut off.
	reportKept = time.Minute
	// A step that comes stallLimit after the last means that this node was not running.
	stallLimit = 5 * time.Second
)

// presence is which bots are connected. It is never stored, and the league's mu guards it.
type presence struct {
	local map[*bot]*connection
	// reports are other nodes', by their names.
	reports map[string]report
	// told is what this node last reported, and toldAt when.
	told   []int
	toldAt time.Time

	// seen are the bots that have been online since this node last had trouble of its own.
	seen map[*bot]bool
	// awaySince is for the bots that games are waiting for.
	awaySince map[*bot]time.Time
	lastStep  time.Time
}

// A report has the indexes of the bots that are connected to a node, in order.
type report struct {
	Node string `json:"node"`
	Bots []int  `json:"bots"`
	came time.Time
}

func (r report) has(b *bot) bool {
	_, found := slices.BinarySearch(r.Bots, b.index)
	return found
}

func newPresence() presence {
	return presence{local: map[*bot]*connection{}, reports: map[string]report{}, seen: map[*bot]bool{}, awaySince: map[*bot]time.Time{}}
}

func (p *presence) online(b *bot) bool {
	if b.builtIn || p.local[b] != nil {
		return true
	}
	for _, r := range p.reports {
		if time.Since(r.came) < reportLasts && r.has(b) {
			return true
		}
	}
	return false
}

// noteStep starts every wait afresh after trouble on this side, as no bot is to blame for that.
func (p *presence) noteStep(wentWell bool) (hadTrouble bool) {
	hadTrouble = !wentWell || !p.lastStep.IsZero() && time.Since(p.lastStep) > stallLimit
	if hadTrouble {
		clear(p.seen)
		clear(p.awaySince)
	}
	p.lastStep = time.Now()
	maps.DeleteFunc(p.reports, func(_ string, r report) bool { return time.Since(r.came) > reportKept })
	return hadTrouble
}

// isGone reports whether a bot that a game needs has been away for longer than a limit.
func (p *presence) isGone(b *bot, limit time.Duration) bool {
	if p.online(b) {
		p.seen[b] = true
		delete(p.awaySince, b)
		return false
	}
	if p.awaySince[b].IsZero() {
		p.awaySince[b] = time.Now()
	}
	return time.Since(p.awaySince[b]) > limit
}

// leftByItself is false for a bot that may have been cut off by a node's stopping or starting.
func (p *presence) leftByItself(b *bot) bool {
	for _, r := range p.reports {
		if r.has(b) { // this was a node's last word
			return false
		}
	}
	return p.seen[b]
}

// report tells the other nodes which bots are connected to this one.
func (l *League) report(ctx context.Context) error {
	if !l.match.Shared() {
		return nil
	}
	l.mu.Lock()
	p := &l.presence
	mine := report{Node: l.host.server.Hall.Process}
	for b := range p.local {
		mine.Bots = append(mine.Bots, b.index)
	}
	slices.Sort(mine.Bots)
	isDue := !slices.Equal(mine.Bots, p.told) || time.Since(p.toldAt) > reportEvery
	if isDue {
		p.told = mine.Bots
		p.toldAt = time.Now()
	}
	l.mu.Unlock()
	if !isDue {
		return nil
	}
	text, _ := json.Marshal(mine) // text and numbers always marshal
	return l.match.Relay(ctx, string(text))
}

// takeReport is the task for a report from any node.
func (l *League) takeReport(text string) {
	r := report{came: time.Now()}
	if json.Unmarshal([]byte(text), &r) != nil || r.Node == l.host.server.Hall.Process {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, isKnown := l.presence.reports[r.Node]; !isKnown {
		l.presence.toldAt = time.Time{} // a node that has just loaded the league needs our report soon
	}
	l.presence.reports[r.Node] = r
}
