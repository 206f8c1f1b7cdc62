package gym

import "gamehall/internal/bots"

// This file is tuning, and holds no rule. A child is what a clone and an action give, but it is
// played on an episode that is used again. docs/performance.md has the gain.

// depthMarks start the status of a child, a grandchild and so on. No status has any of them.
const depthMarks = "{|}"

// fewActions is so few that the wait for an answer takes longer than the children do. Such a game is
// looked at further ahead, so that Python need not ask again at once.
const fewActions = 4

// A nursery has room for the games at each depth.
type nursery struct {
	setup  *bots.Setup
	levels []level
}

type level struct {
	episode Episode
	actions []bots.Action
}

// appendChildren appends the status after each legal action, and after each one, those that follow
// it. It keeps none of those games, as a search goes on from few of them.
func (r *reporter) appendChildren(text []byte, g *game) []byte {
	if r.nursery.setup != g.Setup {
		depth := 1
		if g.spaces.Actions <= fewActions {
			depth = len(depthMarks)
		}
		r.nursery = nursery{setup: g.Setup}
		for range depth {
			r.nursery.levels = append(r.nursery.levels, level{episode: g.episode.Clone()})
		}
	}
	return r.appendLevel(text, g, g.episode, 0)
}

func (r *reporter) appendLevel(text []byte, g *game, parent Episode, depth int) []byte {
	if depth == len(r.nursery.levels) {
		return text
	}
	room := &r.nursery.levels[depth]
	child := room.episode
	room.actions = parent.AppendLegal(room.actions[:0])
	for _, action := range room.actions {
		parent.CopyTo(child)
		_ = child.Take(child.Turn(), action) // it is legal
		if g.Setup.Seats == 2 && hasOverrun(child) {
			forfeit := *g
			forfeit.table = g.table.CopyWith(child)
			forfeit.answer([2]bots.Bot{})
		}
		text = append(text, depthMarks[depth])
		text = r.appendStatus(text, g.Setup, child)
		text = r.appendLevel(text, g, child, depth+1)
	}
	return text
}
