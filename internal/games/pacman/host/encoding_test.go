package host

import (
	"reflect"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/games/pacman/view"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
)

func TestAFrameIsWrittenAsTheStandardLibraryWould(t *testing.T) {
	config := mazetest.Config(2, mazetest.Level{PacMan: 2.5}, mazetest.Level{PacMan: 3})
	config = strings.Replace(config, `"pacmanSpeed":3`, `"map":"second.txt","pacmanSpeed":3`, 1)
	maps := map[string]string{"map.txt": mazetest.Map("#..p#"), "second.txt": mazetest.Map("#...p#")}
	setup, problems := pacman.ParseSetup("config.json", []byte(config), func(path string) (string, []byte, error) {
		return path, []byte(maps[path]), nil
	})
	expect.NoError(t, problems.Err())
	var hud view.HUD
	game := pacman.NewGame(setup, chance.Number(1))
	game.Attach(&hud)
	scenery, start, frame := view.SceneryOf(setup.Maze()), &view.Moment{State: game.State(), HUD: hud}, new(view.FrameMessage)
	display := view.NewDisplay(scenery, start)
	halltest.EncodeBothWays(t, view.First(scenery, start))
	var all string
	plainFrames := 0
	for ended := false; !ended; {
		game.Step()
		display.Change(&view.Moment{State: game.State(), HUD: hud, Status: view.Status{Paused: len(all) == 0}, KeyFrame: plainFrames / 50}, frame)
		want := halltest.EncodeBothWays(t, frame)
		if text, isPlain := frame.PlainJSON(); isPlain {
			expect.Equal(t, "a frame written by hand", string(text), want)
			plainFrames++
		}
		all += want
		ended = frame.Over
	}
	expect.Equal(t, "having written most frames by hand", plainFrames > game.Peek().FrameNumber()/2, true)
	for field := range reflect.TypeFor[view.FrameMessage]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		expect.Equal(t, "having tried "+name, strings.Contains(all, `"`+name+`":`), field.IsExported())
	}
	expect.Equal(t, "having Pac-Man at a fraction", strings.Contains(all, `"actors":[["pacman-left",53.5,56]]`), true)
}

func BenchmarkEncodingAFrame(b *testing.B) {
	setup, err := pacman.Sample(pacman.DefaultSample)
	expect.NoError(b, err)
	now := view.Moment{State: pacman.Start(setup, chance.Number(1))}
	for range 133 {
		now.State.Step()
	}
	display, frame := view.NewDisplay(view.SceneryOf(setup.Maze()), &now), new(view.FrameMessage)
	for name, encode := range halltest.Encoders {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				display.Change(&now, frame)
				encode(frame)
			}
		})
	}
	b.Run("by hand", func(b *testing.B) {
		for b.Loop() {
			display.Change(&now, frame)
			frame.PlainJSON()
		}
	})
}
