package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"gamehall/chance"
	"gamehall/internal/games/pacman/draft"
	"gamehall/internal/games/pacman/view"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// A walk is Pac-Man's way through a maze: what he wanted before each frame, and where that took him.
type walk struct {
	Lanes  map[string]any
	Speed  entity.Distance
	Wanted []entity.Direction
	Movers []string
}

func generateWalk(seed chance.Seed, size draft.Size) walk {
	dice := seed.Dice()
	d, _ := draft.GenerateOfSize(seed, size) // the sizes here are all in range
	for i, row := range d.Maps[0] {
		d.Maps[0][i] = strings.NewReplacer("b", "0", "s", "0", "i", "0", "c", "0").Replace(row)
	}
	d.Levels[0].PacManSpeed = []float64{0.7, 2, 3, 3.217, 8, 16, 23.5, 64}[dice.Roll(8)]
	setup, _ := d.Setup()
	game := pacman.Start(setup, seed)
	for game.FrameNumber() < pacman.ReadyFrames {
		game.Step()
	}
	scenery := view.SceneryOf(setup.Maze()).Message()
	w := walk{Lanes: map[string]any{"exits": scenery.Exits, "width": scenery.Width, "height": scenery.Height}, Speed: game.Pace()}
	for len(w.Movers) < 600 && !game.Interrupted() {
		at := game.PacMan()
		w.Movers = append(w.Movers, fmt.Sprint(at.At.X, " ", at.At.Y, " ", at.Facing))
		if dice.Roll(6) == 0 {
			game.Steer(entity.Direction(dice.Roll(4)))
		}
		w.Wanted = append(w.Wanted, game.Wanted())
		game.Step()
	}
	return w
}

func TestThePageMovesPacManExactlyAsTheRulesDo(t *testing.T) {
	t.Parallel()
	var walks []walk
	sizes := []draft.Size{draft.UsualSize, {Columns: 64, Rows: 64}, {Columns: 37, Rows: 20}}
	for seed := range uint64(90) {
		walks = append(walks, generateWalk(chance.Number(seed), sizes[seed%3]))
	}
	cases, err := json.Marshal(walks)
	expect.NoError(t, err)
	p := newPage(t, 300, 300)
	p.open(serve(t) + "/join")
	found := eval[string](p, `import("/static/js/pacman/movement.js").then(({advance}) => {
		const widthsCrossed = new Set();
		for (const {Lanes, Speed, Wanted, Movers} of `+string(cases)+`) {
			const [x, y, facing] = Movers[0].split(" ");
			let mover = {x: Number(x), y: Number(y), facing};
			for (let i = 1; i < Movers.length; i++) {
				const before = mover.x;
				mover = advance({...mover, wanted: Wanted[i - 1]}, Speed, Lanes).mover;
				if (Math.abs(mover.x - before) > 200000) widthsCrossed.add(Lanes.width);
				if ([mover.x, mover.y, mover.facing].join(" ") != Movers[i]) return JSON.stringify([Speed, mover, Movers.slice(i - 1, i + 1)]);
			}
		}
		return widthsCrossed.size > 1 ? "" : "walks must go through tunnels of more than one width";
	})`)
	if found != "" {
		t.Error(found)
	}
}

// listen is JavaScript that notes each pitch that is played, and each number that is written in the maze.
const listen = `{
	window.heard = [];
	const start = OscillatorNode.prototype.start, write = CanvasRenderingContext2D.prototype.strokeText;
	OscillatorNode.prototype.start = function (when) { heard.push(this.type + " " + Math.round(this.frequency.value)); start.call(this, when) };
	CanvasRenderingContext2D.prototype.strokeText = function (text) { window.written = text; write.apply(this, arguments) };
	true;
}`

func TestPacManCanBeHeardAndPractisedAndItsGhostsRead(t *testing.T) {
	t.Parallel()
	p := newPage(t, 900, 700)
	level := mazetest.Level{PacMan: 4, Ghosts: 4, Scatter: 60, Frightened: 1}
	p.open(serveMaze(t, level, "#.#########", "#   b  z.p#") + "/pacman")
	p.waitForText("#banner", "READY!")
	eval[bool](p, listen)
	p.click("#thoughts")
	p.waitForText("#mode", "SCATTER 60s")
	p.waitFor(colourAt + `(100, 68) == "255,42,42"`) // Blinky's route, in his colour
	p.waitForText("#banner", "GAME OVER")
	const bite, siren, ghost, death = "triangle 190", "sine 440", "sawtooth 140", "triangle 760"
	p.waitFor(fmt.Sprintf(`written == "200" && [%q, %q, %q, %q].every((sound) => heard.includes(sound))`, bite, siren, ghost, death))

	p.click("#mute")
	p.click("#watch-replay")
	p.waitForText("#mute", "Sound off")
	p.waitForText("#mode", "SCATTER")
	p.pauseReplay()
	p.press(kb.ArrowRight)
	p.click("#play-from-here")
	p.waitForText("#curtain", "PAUSED")
	if frame := eval[int](p, frameNow); frame != 59 {
		t.Errorf("the practice begins at frame %d", frame)
	}
	eval[bool](p, listen)
	p.click("#slow-motion")
	p.waitForText("#slow-motion", "½×")
	p.press(kb.ArrowLeft)
	p.waitForText("#standing", "Score 60")
	if heard := eval[[]string](p, "heard"); len(heard) > 0 {
		t.Errorf("with the sound off it played %v", heard)
	}
	p.do(chromedp.Reload())
	p.waitForText("#hint", "Practice")
}
