package e2e

import (
	"slices"
	"testing"
	"time"

	"gamehall/internal/testkit/mazetest"
)

// These run beside each other but no other test, because a starved server would make a key too late to count.
func TestATurn(t *testing.T) {
	for name, test := range map[string]func(*testing.T){
		"shows within two display frames on loopback":       func(t *testing.T) { turnShowsAndNeverOvershoots(t, 0) },
		"shows within two display frames at 60 ms each way": func(t *testing.T) { turnShowsAndNeverOvershoots(t, 60*time.Millisecond) },
		"lands at 100 ms each way":                          lateTurnLands,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

// watchCanvas is JavaScript that keeps, for each display frame, where Pac-Man was last drawn.
const watchCanvas = `fetch("/pacman/sprites.json").then((response) => response.json()).then(({areas}) => {
	const his = Object.keys(areas).filter((name) => name.startsWith("pacman")).map((name) => areas[name].slice(0, 2).join());
	const context = document.querySelector("#screen").getContext("2d"), draw = context.drawImage;
	let at;
	context.drawImage = function (image, left, top, side, _, x, y, size) {
		if (his.includes([left, top].join()) && y < 500) at = [x + size / 2, y + size / 2];
		draw.apply(this, arguments);
	};
	window.trail = [];
	window.nextFrame = async () => { await new Promise(requestAnimationFrame); if (at) trail.push(at); return at ?? [] };
	window.press = (key) => dispatchEvent(new KeyboardEvent("keydown", {key}));
	return true;
})`

func turnShowsAndNeverOvershoots(t *testing.T, delay time.Duration) {
	url := serveMaze(t, mazetest.Level{PacMan: 3}, "#            p#", "########.######", "########.######", "########.######")
	p := newPage(t, 500, 600)
	p.open(newRelay(t, url, delay).url + "/pacman")
	eval[bool](p, watchCanvas)
	found := eval[struct {
		Frames []int
		Trail  [][2]float64
	}](p, `(async () => {
		const frames = [];
		// He goes left, right and left again, and each turn is timed.
		for (const [key, sign, turnAt] of [["ArrowRight", 1, 170], ["ArrowLeft", -1, 200]]) {
			let [x] = await nextFrame();
			while (!((x - turnAt) * sign <= 0)) [x] = await nextFrame();
			press(key);
			let count = 1;
			while (((await nextFrame())[0] - x) * sign <= 0) count++;
			frames.push(count);
		}
		// The corner is at 136, and the key comes just before it.
		while ((await nextFrame())[0] > 144);
		trail.length = 0;
		press("ArrowDown");
		for (let n = 0; n < 200 && (await nextFrame())[1] < 90; n++);
		return {Frames: frames, Trail: trail};
	})()`)
	t.Logf("with %v each way, the turns showed in %v display frames", delay, found.Frames)
	if slices.Max(found.Frames) > 2 {
		t.Error("that is over two")
	}
	for i, at := range found.Trail {
		if at[0] < 136 || i > 0 && (at[0] > found.Trail[i-1][0] || at[1] < found.Trail[i-1][1]) {
			t.Fatalf("with %v each way he went %v", delay, found.Trail)
		}
	}
	p.waitForText("#banner", "YOU WIN!")
}

func lateTurnLands(t *testing.T) {
	p := newPage(t, 500, 600)
	url := serveMaze(t, mazetest.Level{PacMan: 3}, "#            p#", "########.######")
	url = newRelay(t, url, 100*time.Millisecond).url
	// A busy machine can add more delay than is made up for, so it has three
	// tries. With nothing made up for, every one would miss.
	for range 3 {
		p.open(url + "/pacman")
		// The key goes when the picture has him about 9 pixels short of the junction
		// at x = 136. By the time it arrives, the server has taken him well past.
		eval[bool](p, `new Promise((done) => {
			const look = () => {
				if ([141, 120, 24].every((x) => `+colourAt+`(x, 46) != "255,255,0")) return requestAnimationFrame(look);
				done(dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowDown"})));
			};
			look();
		})`)
		p.waitFor(`document.querySelector("#banner").textContent == "YOU WIN!" || ` + colourAt + `(24, 46) == "255,255,0"`)
		if eval[string](p, `document.querySelector("#banner").textContent`) == "YOU WIN!" {
			return
		}
	}
	t.Error("he missed the turn")
}
