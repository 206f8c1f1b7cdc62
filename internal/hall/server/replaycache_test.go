package server

import (
	"fmt"
	"testing"
)

func TestReplaysLeaveByTheirSizeAndOnlyALargeOneCutsOffItsViewers(t *testing.T) {
	cache := newReplayCache()
	small := cache.add("small", &checkedReplay{size: 1000})
	large := cache.add("large", &checkedReplay{size: 20 << 20})
	for i := range 3 {
		cache.add(fmt.Sprint(i), &checkedReplay{size: 20 << 20})
	}
	if got := fmt.Sprint(cache.recent.Keys(), cache.size>>20, small.kept.Err(), large.kept.Err()); got != "[0 1 2] 60 <nil> context canceled" {
		t.Error(got)
	}
}
