package pacman

import (
	"testing"

	"gamehall/chance"
	"gamehall/pacman/entity"
)

func TestCoastingGhostsEndUpWherePlainOnesDo(t *testing.T) {
	dice := chance.Number(1).Dice()
	for _, name := range SampleNames() {
		setup, err := Sample(name)
		if err != nil {
			t.Fatal(err)
		}
		for range 50 {
			for s := Start(setup, dice.Seed()); !s.phase.Ended(); s.Step() {
				if s.Deciding() {
					s.Steer(entity.Direction(dice.Roll(4)))
				}
				var path trail
				tuned := s
				tuned.movePacMan(&path, nil)
				plain, caught := tuned, false
				for i := range plain.activeGhosts() {
					caught = plain.playGhost(i, &path, nil) || caught
				}
				if tuned.moveGhosts(&path, nil) != caught || tuned != plain {
					t.Fatalf("%s, frame %d: got\n%+v\nwant\n%+v", name, s.frame, tuned.Frame(), plain.Frame())
				}
			}
		}
	}
}
