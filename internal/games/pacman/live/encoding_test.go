package live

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
	first, display := view.First(&view.Moment{State: game.State(), HUD: hud})
	halltest.EncodeBothWays(t, first)
	var all string
	for ended := false; !ended; {
		game.Step()
		frame := display.Change(&view.Moment{State: game.State(), HUD: hud, Status: view.Status{Paused: len(all) == 0}, KeyFrame: len(all) / 5000})
		all += halltest.EncodeBothWays(t, frame)
		ended = frame.Over
	}
	for field := range reflect.TypeFor[view.FrameMessage]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		expect.Equal(t, "having tried "+name, strings.Contains(all, `"`+name+`":`), true)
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
	_, display := view.First(&now)
	for name, encode := range halltest.Encoders {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				encode(display.Change(&now))
			}
		})
	}
}
