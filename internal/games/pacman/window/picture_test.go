package window

import (
	"image"
	"testing"
	"time"

	"gamehall/chance"
	"gamehall/internal/games/pacman/view"
	"gamehall/internal/testkit/expect"
	"gamehall/pacman"
)

func TestOnlyARecentAndEqualPictureIsLeftAsItIs(t *testing.T) {
	setup, err := pacman.Sample("hall")
	expect.NoError(t, err)
	other, err := pacman.Sample("tunnels")
	expect.NoError(t, err)
	start := pacman.Start(setup, chance.Number(1))
	first := func() picture {
		return picture{
			size:    image.Pt(448, 576),
			maze:    start.Maze(),
			pellets: start.Pellets(),
			actors:  view.Actors(&start),
			overlay: view.Overlay{Labels: []view.Label{{Text: "READY!"}}},
		}
	}
	painted := painting{picture: first(), at: time.Now()}
	soon := painted.at.Add(repaintAfter / 2)
	expect.Equal(t, "leaving the same picture", painted.stillShows(first(), soon), true)
	expect.Equal(t, "leaving it for long", painted.stillShows(first(), painted.at.Add(repaintAfter)), false)
	for what, change := range map[string]func(*picture){
		"a resize":         func(p *picture) { p.size.X++ },
		"another maze":     func(p *picture) { p.maze = other.Maze() },
		"eaten pellets":    func(p *picture) { p.pellets = pacman.CellSet{} },
		"a part of a step": func(p *picture) { p.actors[0].X += 0.25 },
		"new text":         func(p *picture) { p.overlay.Labels[0].Text = "YOU WIN!" },
	} {
		wanted := first()
		change(&wanted)
		expect.Equal(t, "leaving it after "+what, painted.stillShows(wanted, soon), false)
	}
}
