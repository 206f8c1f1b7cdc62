package tactics_test

import (
	"runtime"
	"testing"

	"gamehall/internal/testkit/boardtest"
)

func TestASetsSizeIsTheMemoryThatItHolds(t *testing.T) {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := heap()
	set := boardtest.Cards(t, boardtest.LargestCards(0))
	held := heap() - before
	if size := set.Size(); size < held*9/10 || size > held*11/10 {
		t.Errorf("its size is %d, but it holds %d", size, held)
	}
}
