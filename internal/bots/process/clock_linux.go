package process

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/procfs"
)

// newStopwatch counts the time in which a process and its children work or sleep, but not
// the time in which they wait for a core. So a busy machine gives them as long as an idle one.
func newStopwatch(id int) stopwatch {
	var before *usage
	return func() time.Duration {
		now := &usage{threads: map[int]time.Duration{}}
		now.add(id)
		lap := lookEvery
		if before != nil {
			lap = now.since(before)
		}
		before = now
		return lap
	}
}

// A usage is what some processes had had of the processor at one moment.
type usage struct {
	// threads has each one's time, by its id. total also has that of the threads and children that have ended.
	threads map[int]time.Duration
	total   time.Duration
	// wantsCore is set if any thread was running, or ready to.
	wantsCore bool
}

// add counts a process and all that it has started. It skips any that ends meanwhile.
func (u *usage) add(id int) {
	const tick = 10 * time.Millisecond // the unit of the times in /proc
	process, err := procfs.NewProc(id)
	if err != nil {
		return
	}
	whole, _ := process.Stat()
	u.total += tick * time.Duration(int(whole.UTime+whole.STime)+whole.CUTime+whole.CSTime)
	threads, _ := procfs.AllThreads(id)
	for _, thread := range threads {
		stat, _ := thread.Stat()
		u.threads[thread.PID] = tick * time.Duration(stat.UTime+stat.STime)
		u.wantsCore = u.wantsCore || stat.State == "R"
		children, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%d/children", id, thread.PID))
		for child := range strings.FieldsSeq(string(children)) {
			childID, _ := strconv.Atoi(child)
			u.add(childID)
		}
	}
}

// since returns how long the work between two looks would have taken with the machine to itself.
func (u *usage) since(before *usage) time.Duration {
	longest := max(u.total-before.total, 0) / time.Duration(runtime.NumCPU())
	for id, used := range u.threads {
		longest = max(longest, used-before.threads[id])
	}
	if !u.wantsCore { // it is asleep, by its own choice
		return max(longest, lookEvery)
	}
	return longest
}
