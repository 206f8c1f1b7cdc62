package match

import (
	"context"

	lru "github.com/hashicorp/golang-lru/v2"

	"gamehall/internal/hall/record"
	"gamehall/internal/hall/store"
)

// Parsed is stored content, with what its game reads it as.
type Parsed[T any] struct {
	record.Content
	Value T
}

// Contents finds one game's cards, mazes or other content by hash. It keeps the
// most recently used in memory, and reads the others from the store.
type Contents[T any] struct {
	store  store.Store
	parse  func([]byte) (T, error)
	recent *lru.Cache[string, Parsed[T]]
}

// NewContents returns the contents in a hall's store that parse can read.
func NewContents[T any](h *Hall, parse func([]byte) (T, error)) *Contents[T] {
	const kept = 64
	recent, _ := lru.New[string, Parsed[T]](kept) // fails only for a size under 1
	return &Contents[T]{store: h.Store, parse: parse, recent: recent}
}

// Get returns the content with a hash. The error is [store.ErrNotFound] if the store lacks it.
func (c *Contents[T]) Get(ctx context.Context, hash string) (Parsed[T], error) {
	if found, ok := c.recent.Get(hash); ok {
		return found, nil
	}
	data, err := c.store.Content(ctx, hash)
	if err != nil {
		return Parsed[T]{}, err
	}
	value, err := c.parse(data)
	if err != nil {
		return Parsed[T]{}, err
	}
	found := Parsed[T]{Content: record.Content{Hash: hash, Data: data}, Value: value}
	c.recent.Add(hash, found)
	return found, nil
}
