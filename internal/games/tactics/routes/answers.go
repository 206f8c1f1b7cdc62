package routes

import (
	"context"

	lru "github.com/hashicorp/golang-lru/v2"

	"gamehall/internal/hall/server"
)

// answers are the results of one kind of slow work. One job runs at a time, to leave the
// cores to live matches, and an answer that is known never waits.
type answers[Key comparable, Answer any] struct {
	known   *lru.Cache[Key, Answer]
	working *server.Queue
}

func newAnswers[Key comparable, Answer any](what string) *answers[Key, Answer] {
	const kept, waiting = 1024, 63
	known, _ := lru.New[Key, Answer](kept) // fails only for a size under 1
	return &answers[Key, Answer]{known: known, working: server.NewQueue(what, 1, waiting)}
}

func (a *answers[Key, Answer]) get(ctx context.Context, key Key, work func() (Answer, error)) (Answer, error) {
	found, ok := a.known.Get(key)
	if ok {
		return found, nil
	}
	leave, err := a.working.Enter(ctx)
	if err != nil {
		return found, err
	}
	defer leave()
	if found, ok := a.known.Get(key); ok { // someone else asked while this request waited
		return found, nil
	}
	found, err = work()
	if err == nil {
		a.known.Add(key, found)
	}
	return found, err
}
