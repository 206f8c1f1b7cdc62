package ai

import (
	"cmp"
	"slices"

	"gamehall/tactics"
)

// A rating is what a judge makes of a state, for the player on turn.
type rating struct {
	value int
	// kind is shared by states that differ only in where the units stand.
	kind int
}

// A beam searches one turn a step at a time, following only the best few plans
// of each length.
type beam struct {
	judge func(s *tactics.State, me tactics.Seat) rating
	// width is how many plans of each length are followed, and alike how many of
	// them may be of one kind. Without that limit the beam would fill with one idea
	// on different tiles.
	width, alike int
	// maxIdle is how many steps in a row may fail to improve on the best plan.
	maxIdle int
	// states is how many may be judged before the search stops going deeper.
	states int
}

// An option is a plan and the rating of where it leads.
type option struct {
	plan *plan
	rating
}

// A branch is a step from one of the plans that the beam is following.
type branch struct {
	rating
	step step
	from int
}

// search returns every plan that it followed, shortest first.
func (b beam) search(start *tactics.State, effort *budget) []option {
	me := start.Turn()
	found := []option{{nil, b.judge(start, me)}}
	latest := found
	states := append(make([]tactics.State, 0, b.width), *start)
	nextStates := make([]tactics.State, 0, b.width)
	seen := map[uint64]bool{start.Fingerprint(): true}
	var (
		steps    []step
		branches []branch
		s        tactics.State
	)
	for best, idle := found[0].value, 0; len(latest) > 0 && idle <= b.maxIdle && b.states > 0 && !effort.usedUp(); idle++ {
		branches = branches[:0]
		for i := 0; i < len(states) && !effort.usedUp(); i++ {
			steps = appendSteps(steps[:0], &states[i])
			for _, st := range steps {
				s = states[i]
				st.take(&s, effort)
				if effort.usedUp() {
					break
				}
				branches = append(branches, branch{b.judge(&s, me), st, i})
			}
		}
		b.states -= len(branches)

		kinds := quota{limit: b.alike}
		followed := len(found)
		for br := range bestFirst(branches) {
			if kinds.full(br.kind) {
				continue
			}
			if effort.usedUp() && len(found) > followed {
				break // the best of this length has been kept
			}
			s = states[br.from]
			br.step.take(&s, effort)
			if fingerprint := s.Fingerprint(); !seen[fingerprint] {
				seen[fingerprint] = true
				kinds.add(br.kind)
				found = append(found, option{&plan{latest[br.from].plan, br.step}, br.rating})
				if br.value > best {
					best = br.value
					idle = -1
				}
				nextStates = append(nextStates, s)
				if len(nextStates) == b.width {
					break
				}
			}
		}
		latest = found[followed:]
		states, nextStates = nextStates, states[:0] // the two lists swap their memory
	}
	return found
}

// bestFirst yields branches from the highest value down, emptying the slice. It
// is a heap, since only the first few of thousands are wanted.
func bestFirst(heap []branch) func(yield func(branch) bool) {
	return func(yield func(branch) bool) {
		for i := len(heap)/2 - 1; i >= 0; i-- {
			sink(heap, i)
		}
		for len(heap) > 0 && yield(heap[0]) {
			last := len(heap) - 1
			heap[0] = heap[last]
			heap = heap[:last]
			sink(heap, 0)
		}
	}
}

// sink moves a branch down the heap until no child of it is better.
func sink(heap []branch, i int) {
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].value > heap[child].value {
			child++
		}
		if heap[child].value <= heap[i].value {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
}

// A quota limits how many plans of each kind are kept.
type quota struct {
	limit int
	kept  []int
}

func (q *quota) add(kind int) { q.kept = append(q.kept, kind) }

func (q *quota) full(kind int) bool {
	count := 0
	for _, k := range q.kept {
		if k == kind {
			count++
		}
	}
	return count >= q.limit
}

// sortOptions puts the best first, and leaves equals in their order.
func sortOptions(options []option) {
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.value, a.value) })
}

// shortlist returns the best options, with no more than alike of one kind.
func shortlist(options []option, size, alike int) []option {
	sortOptions(options)
	kinds := quota{limit: alike}
	best := make([]option, 0, size)
	for _, o := range options {
		if len(best) < size && !kinds.full(o.kind) {
			kinds.add(o.kind)
			best = append(best, o)
		}
	}
	return best
}
