package chance

import (
	"slices"
	"testing"
)

func rolls(s Seed, n, sides int) []int {
	dice := s.Dice()
	out := make([]int, n)
	for i := range out {
		out[i] = dice.Roll(sides)
	}
	return out
}

// Stored matches depend on these exact numbers.
func TestTheStreamNeverChanges(t *testing.T) {
	want := []int{6, 27, 11, 61, 83, 73, 62, 67}
	if got := rolls(Number(7).Branch(3), 8, 100); !slices.Equal(got, want) {
		t.Errorf("rolled %v, want %v", got, want)
	}
}

func TestNeighbouringSeedsAndLabelsShareNothing(t *testing.T) {
	seen := map[int]bool{}
	for n := range uint64(40) {
		for label := range uint64(40) {
			for _, roll := range rolls(Number(n).Branch(label), 8, 1<<30) {
				seen[roll] = true
			}
		}
	}
	if want := 40 * 40 * 8; len(seen) < want-2 {
		t.Errorf("only %d different rolls in %d", len(seen), want)
	}
}

func TestShuffleGivesEveryOrderAlike(t *testing.T) {
	counts := map[[3]int]int{}
	for n := range uint64(6000) {
		dice, items := Number(n).Dice(), [3]int{1, 2, 3}
		Shuffle(&dice, items[:])
		counts[items]++
	}
	if len(counts) != 6 {
		t.Fatalf("%d orders, want 6", len(counts))
	}
	for order, n := range counts {
		if n < 900 || n > 1100 {
			t.Errorf("%v came %d times in 6000", order, n)
		}
	}
}

func TestASeedSurvivesAsText(t *testing.T) {
	seed := Number(1).Branch(2)
	text, _ := seed.MarshalText()
	var back Seed
	if err := back.UnmarshalText(text); err != nil || back != seed {
		t.Errorf("read %v back as %v, %v", seed, back, err)
	}
	if back.UnmarshalText([]byte("7")) == nil {
		t.Error("a short seed was accepted")
	}
}

func TestQuickDiceOfNeighbouringSeedsAndLabelsShareNothing(t *testing.T) {
	seen := map[int]bool{}
	for n := range uint64(100) {
		for label := range uint64(100) {
			dice := Number(n).QuickDice(label)
			seen[dice.Roll(1<<30)] = true
		}
	}
	if len(seen) < 100*100-2 {
		t.Errorf("only %d different first rolls in %d", len(seen), 100*100)
	}
}
