package draft

import (
	"crypto/sha256"
	"fmt"
	"slices"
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

func TestEveryWidthAndEveryHeightGivesAGoodMaze(t *testing.T) {
	for side := LeastGenerated; side <= MostGenerated; side++ {
		for _, size := range []Size{{side, side}, {side, LeastGenerated}, {LeastGenerated, side}, {28, side}} {
			d := generate(chance.Number(uint64(side)), size)
			maze := sound(t, d).Maze()
			rows := d.Maps[0]
			if flaw := flawOf(maze); flaw != "" || (Size{len(rows[0]), len(rows)}) != size {
				t.Fatalf("%v: %s\n%s", size, flaw, strings.Join(rows, "\n"))
			}
			if min(size.Columns, size.Rows) >= 28 && tunnelsOf(maze) == 0 {
				t.Errorf("%v has no tunnel", size)
			}
		}
	}
}

func TestABotIsGivenTheTimeThatALargeMazeTakes(t *testing.T) {
	wall := strings.Repeat("#", 64)
	pellets := "#" + strings.Repeat("7", 62) + "#"
	rows := slices.Concat([]string{wall, strings.Replace(pellets, "7", "p", 1)}, slices.Repeat([]string{pellets}, 61), []string{wall})
	verdict := Judge(t.Context(), sound(t, New(rows)), Players["beginner"], 1)
	expect.Equal(t, "the games cleared", verdict.Cleared, 1)
}
