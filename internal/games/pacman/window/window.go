// Package window plays Pac-Man in a desktop window. It is the only package that
// imports Ebitengine.
package window

import (
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"gamehall/internal/games/pacman/play"
	"gamehall/internal/games/pacman/sprites"
	"gamehall/internal/games/pacman/view"
	"gamehall/pacman"
	"gamehall/pacman/command"
)

const (
	frameTime = pacman.FrameMillis * time.Millisecond
	// A longer stall, as when the window is dragged, pauses play rather than skipping it.
	maxCatchUp = 8 * frameTime
)

var arrows = map[ebiten.Key]command.Command{
	ebiten.KeyArrowUp:    command.MoveUp,
	ebiten.KeyArrowLeft:  command.MoveLeft,
	ebiten.KeyArrowDown:  command.MoveDown,
	ebiten.KeyArrowRight: command.MoveRight,
}

// Play shows a game until its end screen is over or the window is closed. It
// must be called from the main goroutine.
func Play(game *pacman.Game, supplied sprites.Supplied) error {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display to open a window on (DISPLAY is not set)")
	}
	w := &window{game: game, was: game.State(), now: game.State()}
	game.Attach(&w.hud)
	defer game.Detach(&w.hud)
	var err error
	w.painter, err = newPainter(view.SceneryOf(w.now.Setup().Maze()), supplied)
	if err != nil {
		return err
	}
	monitor := ebiten.Monitor()
	if monitor == nil {
		return errors.New("there is no monitor to open a window on")
	}
	ebiten.SetWindowTitle("Pac-Man")
	size := sizeFor(w.now.Setup(), image.Pt(monitor.Size()))
	ebiten.SetWindowSize(size.X, size.Y)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(ebiten.SyncWithFPS)        // frames keep their own time, whatever the display's rate
	ebiten.SetScreenClearedEveryFrame(false) // so that Draw can leave a still picture as it is
	if err := ebiten.RunGame(w); err != nil {
		return fmt.Errorf("cannot open a window on the display: %w", err)
	}
	return nil
}

type window struct {
	game    *pacman.Game
	hud     view.HUD
	painter *painter
	// keys are waiting for the next frame.
	keys    []play.Key
	lastKey command.Command
	// The picture glides from was, at frameBegan, to now a frame later.
	was, now   pacman.State
	frameBegan time.Time
	painted    painting
}

// Update implements [ebiten.Game].
func (w *window) Update() error {
	var presses []press
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		if move, ok := arrows[key]; ok {
			presses = append(presses, press{command: move, held: !inpututil.IsKeyJustReleased(key)})
		}
	}
	if len(presses) > 0 {
		w.lastKey = latest(presses, w.lastKey)
		w.keys = append(w.keys, play.Key{Frame: w.now.FrameNumber() + 1, Command: w.lastKey})
	}
	if time.Since(w.frameBegan) > maxCatchUp {
		w.frameBegan = time.Now().Add(-frameTime)
	}
	for ; time.Since(w.frameBegan) >= frameTime; w.frameBegan = w.frameBegan.Add(frameTime) {
		if w.now.Finished() {
			return ebiten.Termination
		}
		next := w.game.Peek().FrameNumber() + 1
		w.keys = play.RunGame(w.game, w.keys, play.Until{Frame: next}).Unused
		w.was = w.now
		w.now = w.game.State()
	}
	return nil
}

// Draw implements [ebiten.Game].
func (w *window) Draw(target *ebiten.Image) {
	actors := view.Actors(&w.now)
	if !view.Cut(w.was.Phase(), w.now.Phase()) {
		part := min(float64(time.Since(w.frameBegan))/float64(frameTime), 1)
		actors = view.Glide(w.now.Maze().Screen(), view.Actors(&w.was), actors, part)
	}
	if w.painter.scenery.Maze != w.now.Maze() {
		w.painter.scenery = view.SceneryOf(w.now.Maze())
	}
	wanted := picture{
		size:    target.Bounds().Size(),
		maze:    w.now.Maze(),
		pellets: w.now.Pellets(),
		actors:  actors,
		overlay: w.hud.Overlay(w.painter.scenery.Stage),
	}
	if w.painted.stillShows(wanted, time.Now()) {
		return
	}
	w.painter.paint(target, wanted)
	w.painted = painting{picture: wanted, at: time.Now()}
}

// Layout implements [ebiten.Game], asking for one pixel for each of the display's.
func (*window) Layout(width, height int) (int, int) {
	monitor := ebiten.Monitor()
	if monitor == nil { // it has been unplugged
		return width, height
	}
	density := monitor.DeviceScaleFactor()
	return int(float64(width) * density), int(float64(height) * density)
}
