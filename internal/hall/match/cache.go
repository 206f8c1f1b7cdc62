package match

import (
	"context"
	"fmt"
	"maps"
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/sync/singleflight"
)

// LargeValue is how many bytes of memory make a value large. No ordinary maze, card set or replay comes near.
const LargeValue = 2 << 20

// A Cache shares values that are costly to load, within a budget of memory. A value is held for
// as long as the context that asked for it lasts. Only one that nobody holds can leave, so the
// budget counts all that is in use. Small and large values each have the whole budget, so that
// no large one can keep a small one out.
type Cache[T any] struct {
	// What names the values, in the plural.
	What string
	// Bytes is the budget, and Most the number of values of each size, or 0 for any.
	Bytes, Most int
	// Size returns the memory that a value takes.
	Size func(T) int
	// AskBack may be nil. It asks whoever holds a value, but is not using it, to let go.
	AskBack func(key string)
	// Left may be nil. It is told of each value that leaves.
	Left func(T)

	loading      singleflight.Group
	mu           sync.Mutex
	small, large shelf[T]
}

// A shelf has the values of one size, in the order that they were last asked for.
type shelf[T any] struct {
	values *simplelru.LRU[string, *cached[T]]
	bytes  int
}

type cached[T any] struct {
	value T
	size  int
	// holders are the Done channels of the contexts that have asked for it.
	holders map[<-chan struct{}]bool
}

func (c *cached[T]) isHeld() bool {
	maps.DeleteFunc(c.holders, func(done <-chan struct{}, _ bool) bool {
		select {
		case <-done:
			return true
		default:
			return false
		}
	})
	return len(c.holders) > 0
}

// Get returns the value for a key. Callers who ask at once share one load, which goes on if the first of them gives up.
func (c *Cache[T]) Get(ctx context.Context, key string, load func(context.Context) (T, error)) (T, error) {
	if value, ok := c.Find(ctx, key); ok {
		return value, nil
	}
	loaded, err, _ := c.loading.Do(key, func() (any, error) {
		if value, ok := c.Find(ctx, key); ok { // another load has just ended
			return value, nil
		}
		value, err := load(context.WithoutCancel(ctx))
		if err == nil {
			err = c.Add(ctx, key, value)
		}
		return value, err
	})
	if err != nil {
		return *new(T), err
	}
	c.Find(ctx, key) // which holds it for this caller too
	return loaded.(T), nil
}

// Find returns the value for a key, if it is here.
func (c *Cache[T]) Find(ctx context.Context, key string) (value T, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.shelves() {
		if found, ok := s.values.Get(key); ok {
			found.isHeld() // which forgets those who have let go
			found.holders[ctx.Done()] = true
			return found.value, true
		}
	}
	return value, false
}

// SizeOf returns the memory of the value for a key, or 0 if it is not here.
func (c *Cache[T]) SizeOf(key string) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.shelves() {
		if found, ok := s.values.Peek(key); ok {
			return found.size
		}
	}
	return 0
}

// Held returns the memory of all the values.
func (c *Cache[T]) Held() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.small.bytes + c.large.bytes
}

// Add keeps a value, unless the key has one. The error is [ErrFull] if those in use leave no room for it.
func (c *Cache[T]) Add(ctx context.Context, key string, value T) error {
	newcomer := &cached[T]{value: value, size: c.Size(value), holders: map[<-chan struct{}]bool{ctx.Done(): true}}
	inTheWay := c.place(key, newcomer)
	for i := 0; i < len(inTheWay) && c.AskBack != nil; i++ {
		c.AskBack(inTheWay[i])
		if c.place(key, newcomer) == nil {
			return nil
		}
	}
	if inTheWay != nil {
		return fmt.Errorf("%w of %d MiB of %s in use; try again shortly", ErrFull, c.Bytes>>20, c.What)
	}
	return nil
}

// place makes room for a value by dropping the oldest that nobody holds. If that is not
// enough, it returns the keys of those that are left.
func (c *Cache[T]) place(key string, newcomer *cached[T]) (inTheWay []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.shelves()[0]
	if newcomer.size > LargeValue {
		s = &c.large
	}
	if s.values.Contains(key) {
		return nil
	}
	// One value that is over the whole budget may be here alone.
	fits := func() bool {
		return s.values.Len() == 0 || s.bytes+newcomer.size <= c.Bytes && (c.Most == 0 || s.values.Len() < c.Most)
	}
	for _, oldKey := range s.values.Keys() {
		if old, _ := s.values.Peek(oldKey); !fits() && !old.isHeld() {
			s.values.Remove(oldKey)
			s.bytes -= old.size
			if c.Left != nil {
				c.Left(old.value)
			}
		}
	}
	// Values that are in use may pass the limit on their number, as memory is what matters.
	if s.values.Len() > 0 && s.bytes+newcomer.size > c.Bytes {
		return s.values.Keys()
	}
	s.values.Add(key, newcomer)
	s.bytes += newcomer.size
	return nil
}

// shelves needs mu.
func (c *Cache[T]) shelves() [2]*shelf[T] {
	both := [...]*shelf[T]{&c.small, &c.large}
	for _, s := range both {
		if s.values == nil {
			s.values, _ = simplelru.NewLRU[string, *cached[T]](math.MaxInt, nil) // fails only for a size under 1
		}
	}
	return both
}
