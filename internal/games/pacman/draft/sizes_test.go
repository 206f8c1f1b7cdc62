package draft

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/expect"
)

// People pass seeds on, so a seed keeps its maze.
func TestTheUsualSizeGivesTheReleasedMazes(t *testing.T) {
	maps := sha256.New()
	for seed := range uint64(100) {
		d, err := GenerateOfSize(chance.Number(seed), UsualSize)
		expect.NoError(t, err)
		maps.Write([]byte(d.Files()[MapName(0)]))
	}
	expect.Equal(t, "their hash", fmt.Sprintf("%x", maps.Sum(nil)), "fbcbff38942fa160bc7205d89109375130d9b4e00e7cb707c87a10c6f812140c")
}

func TestASizeThatCannotBeGeneratedIsNamed(t *testing.T) {
	for _, size := range []Size{{11, 31}, {28, 65}, {-1, 0}} {
		_, err := GenerateOfSize(chance.Number(1), size)
		if want := fmt.Sprintf("from 12 to 64 columns and rows, not %d columns and %d rows", size.Columns, size.Rows); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%v gives %v", size, err)
		}
	}
}
