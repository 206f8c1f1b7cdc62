package match

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"gamehall/internal/testkit/expect"
)

// newSizes returns a cache of numbers, each of which takes that many MiB.
func newSizes() *Cache[int] {
	return &Cache[int]{What: "numbers", Bytes: 10 << 20, Size: func(n int) int { return n << 20 }}
}

func TestCallersWhoAskAtOnceShareOneLoad(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newSizes()
		var loads atomic.Int32
		var asking sync.WaitGroup
		for range 30 {
			asking.Go(func() {
				got, err := c.Get(t.Context(), "a", func(context.Context) (int, error) {
					loads.Add(1)
					<-time.After(time.Second)
					return 4, nil
				})
				expect.Equal(t, "the answer", fmt.Sprint(got, err), "4 <nil>")
			})
		}
		asking.Wait()
		expect.Equal(t, "the loads and the MiB held", fmt.Sprint(loads.Load(), c.Held()>>20), "1 4")
	})
}

func TestOnlyWhatNobodyHoldsLeavesAndLargeValuesKeepNoSmallOneOut(t *testing.T) {
	c := newSizes()
	var left []int
	c.Left = func(n int) { left = append(left, n) }
	holding, letGo := context.WithCancel(t.Context())
	expect.NoError(t, errors.Join(c.Add(t.Context(), "a", 5), c.Add(holding, "b", 4)))
	expect.Equal(t, "a third being refused", errors.Is(c.Add(t.Context(), "c", 3), ErrFull), true)
	expect.NoError(t, c.Add(t.Context(), "small", 2))
	c.AskBack = func(key string) {
		if key == "b" {
			letGo()
		}
	}
	expect.NoError(t, c.Add(t.Context(), "c", 3))
	expect.Equal(t, "what left, and the MiB held", fmt.Sprint(left, c.Held()>>20), "[4] 10")
}
