package autopilot

import (
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// maxDetour bounds how many moves longer than the shortest a way may be.
const maxDetour = 64

type node struct {
	state pacman.State
	moves int
	first entity.Direction // the key that began the way here
}

// hunt returns the first key of the shortest way to a safe pellet. It is A*,
// with the distances as its estimate.
func (x *search) hunt(root *pacman.State) (key entity.Direction, ok bool) {
	x.framesLeft = huntFrames
	x.hunted.forget()
	for i := range x.open {
		x.open[i] = x.open[i][:0]
	}
	x.nodes = append(x.nodes[:0], node{state: *root})
	x.open[0] = append(x.open[0], 0)

	for detour := 0; detour < maxDetour && x.framesLeft > 0; {
		open := x.open[detour]
		if len(open) == 0 {
			detour++
			continue
		}
		i := open[len(open)-1]
		x.open[detour] = open[:len(open)-1]
		if n := &x.nodes[i]; n.state.PelletsLeft() == root.PelletsLeft() {
			x.expand(i, detour)
		} else if x.survival(&n.state) == horizon {
			return n.first, true
		}
	}
	return 0, false
}

// expand opens the nodes that are one move on from node i.
func (x *search) expand(i, leastDetour int) {
	shortest := x.distances.from(x.nodes[0].state.PacMan().Next)
	ways := keys(&x.nodes[i].state)
	for k := range ways.Count() {
		last := len(x.nodes)
		x.nodes = append(x.nodes, x.nodes[i])
		n := &x.nodes[last]
		key := ways.Nth(k)
		n.moves++
		if n.moves == 1 {
			n.first = key
		}
		alive := x.move(&n.state, key)
		detour := n.moves - shortest
		if n.state.PelletsLeft() == x.nodes[0].state.PelletsLeft() {
			detour += x.distances.from(n.state.PacMan().Next)
		}
		detour = max(detour, leastDetour)
		if alive && detour < maxDetour && x.hunted.first(&n.state, detour) {
			x.open[detour] = append(x.open[detour], last)
		} else {
			x.nodes = x.nodes[:last]
		}
	}
}
