package sandbox

import (
	"time"

	"github.com/prometheus/procfs"
)

// awaitMemoryOver returns once the program's processes together hold more than a limit.
//
// The kernel's own limits will not do. They are for one process at a time, and count the space
// that Java, Node and Go reserve but never use. A control group is not given to every user.
func awaitMemoryOver(limit int64) {
	const lookEvery = 20 * time.Millisecond
	for range time.Tick(lookEvery) {
		// The second sum is slow, so it is made only to confirm the first.
		if sumOver(held) > uint64(limit) && sumOver(fairShare) > uint64(limit) {
			return
		}
	}
}

// sumOver adds up a figure for every process but the keeper.
func sumOver(measure func(procfs.Proc) uint64) (sum uint64) {
	processes, _ := procfs.AllProcs() // the keeper has mounted /proc itself
	for _, process := range processes {
		if process.PID != 1 {
			sum += measureAnyThread(process, measure)
		}
	}
	return sum
}

// measureAnyThread is needed because a process whose first thread has ended seems to hold nothing.
func measureAnyThread(process procfs.Proc, measure func(procfs.Proc) uint64) uint64 {
	if size := measure(process); size > 0 {
		return size
	}
	threads, _ := procfs.AllThreads(process.PID) // it may have ended
	for _, thread := range threads {
		if size := measure(thread); size > 0 {
			return size
		}
	}
	return 0
}

// held leaves out the files that a process has mapped, such as its libraries.
func held(process procfs.Proc) uint64 {
	status, _ := process.NewStatus() // one that has ended holds nothing
	return status.RssAnon + status.RssShmem + status.VmSwap
}

// fairShare counts only once the pages that a parent and its children still share.
func fairShare(process procfs.Proc) uint64 {
	shares, err := process.ProcSMapsRollup()
	if err != nil {
		return held(process)
	}
	return min(held(process), shares.Pss+shares.SwapPss)
}
