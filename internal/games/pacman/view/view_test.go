package view

import (
	"fmt"
	"image/color"
	"slices"
	"testing"

	"gamehall/chance"
	"gamehall/internal/games/pacman/draft"
	"gamehall/internal/games/pacman/sprites"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

func corridor(t *testing.T, lives int) *pacman.Setup {
	return mazetest.Setup(t, mazetest.Config(lives, mazetest.Level{PacMan: 16}), mazetest.Map("#. p   g#"))
}

func TestScoreLivesAndBannerComeOnlyThroughTheObserver(t *testing.T) {
	game := pacman.NewGame(corridor(t, 2), chance.Number(1))
	var attached, unattached HUD
	game.Attach(&attached)
	lives := "[{pacman-right 16 560} {pacman-right 48 560}]"
	expect.Equal(t, "the start", fmt.Sprint(attached.Overlay(WholeScreen).Labels, attached.Overlay(WholeScreen).Icons), "[{0 10 20 #FFFFFF} {READY! 176 320 #FFFF00}] "+lives)
	for range 110 {
		game.Step()
	}
	expect.Equal(t, "the end", fmt.Sprint(attached.Overlay(WholeScreen).Labels, attached.Overlay(WholeScreen).Icons), "[{100 10 20 #FFFFFF} {YOU WIN! 160 320 #FFFFFF}] "+lives)
	expect.Equal(t, "an unattached display", fmt.Sprint(unattached.Overlay(WholeScreen)), "{[] []  }")
	expect.Equal(t, "the actors at the end", len(Actors(new(game.State()))), 0)
}

func TestLivesThatDoNotFitAreOneIconAndANumber(t *testing.T) {
	expect.Equal(t, "the icons for 14", len((&HUD{lives: 14}).Overlay(WholeScreen).Icons), 14)
	many := (&HUD{lives: 15}).Overlay(WholeScreen)
	expect.Equal(t, "15 lives", fmt.Sprint(len(many.Icons), " ", many.Labels[0].Text), "1 15")
}

func TestThePictureHasTheBriefsColoursAndSizes(t *testing.T) {
	picture := Picture(corridor(t, 1))
	black := color.RGBA{A: 0xff}
	for what, c := range map[string]struct {
		x, y int
		want color.RGBA
	}{
		"a wall's line":   {8, 55, color.RGBA{0x17, 0x3E, 0xF0, 0xff}},
		"beside the line": {8, 54, black},
		"a pellet":        {22, 54, color.RGBA{0xF8, 0xB0, 0x90, 0xff}},
		"beside it":       {21, 54, black},
		"Pac-Man's back":  {67, 56, color.RGBA{0xff, 0xff, 0, 0xff}},
		"behind him":      {70, 56, black},
		"his mouth":       {48, 56, black},
	} {
		expect.Equal(t, what, picture.At(2*c.x, 2*c.y), color.Color(c.want))
	}
}

func TestEverySpriteThatPlayShowsIsOnTheOneSheet(t *testing.T) {
	expect.Equal(t, "the second sheet", sprites.Instance(), sprites.Instance())
	areas := sprites.Instance().Areas()
	for _, name := range pacman.SampleNames() {
		setup, err := pacman.Sample(name)
		if err != nil {
			t.Fatal(err)
		}
		scenery, s := SceneryOf(setup.Maze()), pacman.Start(setup, chance.Number(1))
		items := slices.Concat(scenery.Walls, scenery.Pellets)
		for ; !s.Finished(); s.Step() {
			items = append(items, Actors(&s)...)
		}
		for _, item := range items {
			if areas[item.Sprite].Empty() {
				t.Fatalf("%s is not on the sheet", item.Sprite)
			}
		}
	}
}

func TestGlideTakesTheTunnelAndLetsAnEatenGhostJump(t *testing.T) {
	from := []Item{{"a", 10, 8}, {"b", 2, 8}, {"c", 100, 100}}
	to := []Item{{"a", 14, 8}, {"b", 442, 8}, {sprites.Eyes, 200, 200}}
	expect.Equal(t, "half way", fmt.Sprint(Glide(entity.BriefScreen(), from, to, 0.5)), "[{a 12 8} {b 446 8} {eyes 200 200}]")
	expect.Equal(t, "on a wide screen", fmt.Sprint(Glide(entity.ScreenFor(36, 64), from, to, 0.5)), "[{a 12 8} {b 222 8} {eyes 200 200}]")
}

func TestTheScoreAndTheLivesAreClearOfAMazeOfAnySize(t *testing.T) {
	for _, columns := range []int{12, 28, 29, 64} {
		for _, rows := range []int{12, 31, 32, 34, 35, 36, 37, 64} {
			d, err := draft.GenerateOfSize(chance.Number(1), draft.Size{Columns: columns, Rows: rows})
			expect.NoError(t, err)
			setup, _ := d.Setup()
			scenery := SceneryOf(setup.Maze())
			overlay := (&HUD{score: "0", lives: 1}).Overlay(scenery.Stage)
			for _, wall := range scenery.Walls {
				isUnderTheScore := wall.Y > float64(overlay.Labels[0].Y+FontSize)
				isOverTheLives := wall.Y < overlay.Icons[0].Y-FontSize
				isBetweenTheSides := wall.X > float64(scenery.Stage.X) && wall.X < float64(scenery.Stage.X+scenery.Stage.Width)
				if !isUnderTheScore || !isOverTheLives || !isBetweenTheSides {
					t.Fatalf("%d by %d has %v, with %v on %v", columns, rows, wall, overlay, scenery.Stage)
				}
			}
		}
	}
}

func TestFrightenedGhostsFlashOnlyNearTheEnd(t *testing.T) {
	setup := mazetest.Setup(t, mazetest.Config(1, mazetest.Level{PacMan: 16, Frightened: 10}), mazetest.Map("#zp.#b#"))
	var white []int
	for s := pacman.Start(setup, chance.Number(1)); s.FrameNumber() < 500; s.Step() {
		if sprite := Actors(&s)[1].Sprite; sprite == sprites.Frightened(true, 0) || sprite == sprites.Frightened(true, 1) {
			white = append(white, s.FrameNumber())
		}
	}
	expect.Equal(t, "the white frames, and the first", fmt.Sprint(len(white), white[0]), "30 335")
}
