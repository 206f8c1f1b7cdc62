package tactics_test

import (
	"testing"

	"gamehall/chance"
	"gamehall/tactics"
)

// BenchmarkPlayouts times one action of a random game, listing the legal ones first.
func BenchmarkPlayouts(b *testing.B) {
	setup, err := tactics.NewSetup(tactics.Builtin(), "", "")
	if err != nil {
		b.Fatal(err)
	}
	dice := chance.Number(1).Dice()
	s, legal := tactics.Start(setup, dice.Seed()), []tactics.Action(nil)
	for b.Loop() {
		if s.Over() {
			s = tactics.Start(setup, dice.Seed())
		}
		legal = s.Legal(legal[:0])
		_ = s.Apply(s.Turn(), legal[dice.Roll(len(legal))])
	}
}
