package match

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"gamehall/internal/hall/record"
)

const (
	// LargeFile is a size that nearly every real maze, card file and replay is under. Reading a
	// file can take a hundred times its size in memory, for a moment.
	LargeFile = 256 << 10
	// LongestWait is how long a visitor's work may wait for its turn.
	LongestWait = 10 * time.Second
	// contentBytes is for the content of all games.
	contentBytes = 96 << 20
)

// contents is what a hall's games share in reading theirs.
type contents struct {
	parsed Cache[parsedContent]
	// fetching is for small content, and for learning that some is large.
	fetching, large *semaphore.Weighted
}

type parsedContent struct {
	data  []byte
	value any
	size  int
}

func newContents(h *Hall) *contents {
	return &contents{
		parsed: Cache[parsedContent]{
			What: "cards and mazes", Bytes: contentBytes, AskBack: h.stopIdleOn,
			Size: func(c parsedContent) int { return c.size },
		},
		fetching: semaphore.NewWeighted(2),
		large:    semaphore.NewWeighted(1),
	}
}

// stopIdleOn stops the idle matches that have some content, so that it can leave memory.
func (h *Hall) stopIdleOn(hash string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, e := range h.entries {
		if m := e.ready(); m != nil && e.users == 0 && !m.running.Load() && m.Header.Content == hash {
			m.stop()
		}
	}
}

// HandleLarge runs a task that reads or writes a [LargeFile]. One runs at a time, whatever the
// number of cores, and work on small files never waits for it. The task must not start another.
func (h *Hall) HandleLarge(ctx context.Context, task func() error) error {
	return inTurn(ctx, h.contents.large, "one large file at a time", func() error {
		defer limitGarbage()()
		return task()
	})
}

// limitGarbage has Go collect sooner, until undo is called. Left alone, it lets the heap grow to
// twice the most that was in use, which is a great deal while a large file is being read.
func limitGarbage() (undo func()) {
	const room = 256 << 20
	inUse := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(inUse)
	usual := debug.SetMemoryLimit(-1) // which only reads it
	debug.SetMemoryLimit(min(usual, int64(inUse[0].Value.Uint64()+inUse[1].Value.Uint64())+room))
	return func() { debug.SetMemoryLimit(usual) }
}

func inTurn(ctx context.Context, turns *semaphore.Weighted, limit string, task func() error) error {
	waiting, cancel := context.WithTimeoutCause(ctx, LongestWait, fmt.Errorf("%w of %s; try again shortly", ErrFull, limit))
	defer cancel()
	if turns.Acquire(waiting, 1) != nil {
		return context.Cause(waiting)
	}
	defer turns.Release(1)
	return task()
}

// ContentSize returns the memory of some content that is in use, or 0 if it is the server's own.
func (h *Hall) ContentSize(hash string) int { return h.contents.parsed.SizeOf(hash) }

// ContentHeld returns the memory of all the content that has been read.
func (h *Hall) ContentHeld() int { return h.contents.parsed.Held() }

// Parsed is stored content, with what its game reads it as.
type Parsed[T any] struct {
	record.Content
	Value T
}

// Contents finds one game's cards, mazes or other content by hash. All who ask for one share it.
type Contents[T any] struct {
	hall  *Hall
	parse func([]byte) (T, error)
	size  func(T) int
	// own has the server's own content by hash, as Parsed[T].
	own sync.Map
}

// NewContents returns the contents in a hall's store that parse can read. Size gives the memory of a value.
func NewContents[T any](h *Hall, parse func([]byte) (T, error), size func(T) int) *Contents[T] {
	return &Contents[T]{hall: h, parse: parse, size: size}
}

// Own keeps some content of the server's own for good, so that its matches never wait for a visitor's.
func (c *Contents[T]) Own(content Parsed[T]) { c.own.Store(content.Hash, content) }

// Get returns the content with a hash, which counts against the budget until the context is done.
// The error is [store.ErrNotFound] if the store lacks it, and [ErrFull] if there is no room for it now.
func (c *Contents[T]) Get(ctx context.Context, hash string) (Parsed[T], error) {
	if own, ok := c.own.Load(hash); ok {
		return own.(Parsed[T]), nil
	}
	found, err := c.hall.contents.parsed.Get(ctx, hash, func(ctx context.Context) (parsedContent, error) { return c.load(ctx, hash) })
	if err != nil {
		return Parsed[T]{}, err
	}
	value, isOurs := found.value.(T)
	if !isOurs {
		return Parsed[T]{}, errOtherGames
	}
	return Parsed[T]{Content: record.Content{Hash: hash, Data: found.data}, Value: value}, nil
}

var errOtherGames = errors.New("that content is another game's")

// load lets go of large content while it waits for its turn, and then fetches it again.
func (c *Contents[T]) load(ctx context.Context, hash string) (found parsedContent, err error) {
	isLarge := false
	fetch := func() error {
		data, err := c.hall.Store.Content(ctx, hash)
		if len(data) > LargeFile && !isLarge {
			isLarge = true
		} else if err == nil {
			found, err = c.parsed(data)
		}
		return err
	}
	err = inTurn(ctx, c.hall.contents.fetching, "two reads of cards or mazes at a time", fetch)
	if err == nil && isLarge {
		err = c.hall.HandleLarge(ctx, fetch)
	}
	return found, err
}

func (c *Contents[T]) parsed(data []byte) (parsedContent, error) {
	value, err := c.parse(data)
	if err != nil {
		return parsedContent{}, err
	}
	return parsedContent{data, value, len(data) + c.size(value)}, nil
}

// Read is [Contents.Get] for content that is at hand, such as a replay's. The caller must have
// waited its turn, and must count the value's memory if it keeps it.
func (c *Contents[T]) Read(ctx context.Context, data []byte) (T, error) {
	hash := record.Hash(data)
	if own, ok := c.own.Load(hash); ok {
		return own.(Parsed[T]).Value, nil
	}
	found, _ := c.hall.contents.parsed.Find(ctx, hash)
	if value, ok := found.value.(T); ok {
		return value, nil
	}
	return c.parse(data)
}
