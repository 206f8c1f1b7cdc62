package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"gamehall/internal/testkit/expect"

	"github.com/chromedp/chromedp"
)

var walkSeed = flag.Uint64("walk-seed", 1, "the seed of the random walks over the editors")

// A step is what one use of a control did. Each version is the thing's kind and its data, or empty.
type step struct {
	Did, Fault, Before, After string
	// Copied is set if the new version is a thing of its own.
	Copied bool
}

func TestAllThatIsEnteredInTwoTabsIsSavedThroughReloadsAndAnOutage(t *testing.T) {
	t.Parallel()
	for _, path := range []string{"/workshop", "/maze-editor"} {
		t.Run(path[1:], func(t *testing.T) {
			t.Parallel()
			walkOver(t, path)
		})
	}
}

func walkOver(t *testing.T, path string) {
	const steps, outageBegins, outageEnds = 240, 90, 170
	source, err := os.ReadFile("testdata/walk.js")
	expect.NoError(t, err)
	script := strings.TrimSuffix(strings.TrimSpace(string(source)), ";")
	data := t.TempDir()
	url, server := startServer(t, "--data", data, "--addr", freeAddress(t))
	first := newPage(t, 1280, 720)
	tabs := []*page{first, first.newTab()}
	const ready = `document.querySelector("#new-card:enabled, #start-blank:enabled")`
	for _, tab := range tabs {
		tab.allowFailedRequests()
		tab.open(url + path)
		tab.waitFor(ready)
	}

	// A version must be kept unless someone who had it on their screen went on to change it.
	mustBeKept := map[string]string{}
	dice := rand.New(rand.NewPCG(*walkSeed, 0))
	for n := range steps {
		tab := tabs[dice.IntN(len(tabs))]
		isDown := outageBegins <= n && n < outageEnds
		switch roll := dice.IntN(12); {
		case n == outageBegins:
			expect.NoError(t, server.Process.Kill())
		case n == outageEnds:
			startServer(t, "--data", data, "--addr", strings.TrimPrefix(url, "http://"))
		case roll == 0 && !isDown:
			tab.do(chromedp.Reload())
			tab.waitFor(ready)
		case roll < 3 && !isDown:
			tab.waitFor(`document.querySelector("#saving :is([data-is=saved], [data-is=nothing])")`)
		}
		did := eval[step](tab, fmt.Sprintf("(%s).step(%d, %d)", script, dice.IntN(1<<30), n))
		if did.Fault != "" {
			t.Fatalf("step %d, %s: %s", n, did.Did, did.Fault)
		}
		if did.After != "" && did.After != did.Before {
			if !did.Copied {
				delete(mustBeKept, did.Before)
			}
			mustBeKept[did.After] = fmt.Sprint("step ", n, ", ", did.Did)
		}
	}

	for _, tab := range tabs {
		tab.waitFor(`document.querySelector("#saving [data-is=saved]") && !Object.keys(localStorage).some((key) => key.includes("unsent"))`)
	}
	saved := eval[map[string]bool](first, fmt.Sprintf("(%s).saved()", script))
	for version, origin := range mustBeKept {
		if !saved[version] {
			t.Errorf("what was entered at %s is lost: %s", origin, version)
		}
	}
	t.Logf("%d versions had to be kept, and the server has %d", len(mustBeKept), len(saved))
	if len(mustBeKept) < 5 {
		t.Error("the walk made too little to show anything")
	}
}
