package e2e

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/mazetest"
)

// A desktop is a real X server with nothing but one window on it.
type desktop struct {
	t   *testing.T
	env []string
}

func newDesktop(t *testing.T) *desktop {
	t.Helper()
	need(t, "xdotool")
	need(t, "import")
	server := exec.CommandContext(t.Context(), need(t, "Xvfb"), "-displayfd", "1", "-screen", "0", "800x700x24", "-nolisten", "tcp", "-noreset")
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) } // so that it removes its socket
	out, err := server.StdoutPipe()
	expect.NoError(t, err)
	expect.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	number, err := bufio.NewReader(out).ReadString('\n')
	expect.NoError(t, err)
	// Xvfb never makes a window wait for the screen, so drawing would fill every core if it had more than one thread.
	return &desktop{t, append(os.Environ(), "DISPLAY=:"+strings.TrimSpace(number), "LP_NUM_THREADS=0")}
}

func (d *desktop) command(name string, args ...string) *exec.Cmd {
	c := exec.CommandContext(d.t.Context(), name, args...)
	c.Env, c.Stderr = d.env, d.t.Output()
	return c
}

func (d *desktop) run(name string, args ...string) []byte {
	d.t.Helper()
	out, err := d.command(name, args...).Output()
	expect.NoError(d.t, err)
	return out
}

// waitToSee returns the first picture of a window that has a colour somewhere in an area.
func (d *desktop) waitToSee(window string, want color.RGBA, area image.Rectangle) image.Image {
	d.t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		picture, err := png.Decode(bytes.NewReader(d.run("import", "-silent", "-window", window, "png24:-")))
		expect.NoError(d.t, err)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if color.RGBAModel.Convert(picture.At(x, y)) == want {
					return picture
				}
			}
		}
	}
	d.t.Fatalf("%v never showed in %v", want, area)
	return nil
}

func TestPacManInAWindowWithRealKeys(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	game := d.command(program(), "pacman", "--config", writeMaze(t, mazetest.Level{PacMan: 4}, "#p..#", "###.#"))
	expect.NoError(t, game.Start())
	window := strings.TrimSpace(string(d.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "Pac-Man")))
	yellow, white, banner := color.RGBA{255, 255, 0, 255}, color.RGBA{255, 255, 255, 255}, image.Rect(150, 320, 300, 336)

	ready := d.waitToSee(window, yellow, banner)
	if got := fmt.Sprint(ready.Bounds().Size(), ready.At(8, 55), ready.At(8, 54), ready.At(40, 56)); got != "(448,576) {23 62 240 255} {0 0 0 255} {248 176 144 255}" {
		t.Errorf("the size, a wall, the floor and a pellet are %s", got)
	}
	d.run("xdotool", "windowfocus", "--sync", window, "key", "Right")
	d.waitToSee(window, yellow, image.Rect(60, 46, 61, 47))
	d.run("xdotool", "key", "Down")
	d.waitToSee(window, white, banner)
	expect.NoError(t, game.Wait()) // it closes by itself, with status 0
}

func TestTheWindowDrawsWithTheSpritesBesideTheConfig(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	config := writeMaze(t, mazetest.Level{PacMan: 4}, "#p..#", "###.#")
	green := color.RGBA{0, 200, 0, 255}
	pellet := image.NewPaletted(image.Rect(0, 0, 16, 16), color.Palette{green})
	var file bytes.Buffer
	expect.NoError(t, png.Encode(&file, pellet))
	folder := filepath.Join(filepath.Dir(config), "maze")
	expect.NoError(t, os.Mkdir(folder, 0o700))
	writeFile(t, folder, "pellet.png", file.String())
	writeFile(t, folder, "PressStart2P-Regular.ttf", "not a font")

	game := d.command(program(), "pacman", "--config", config)
	expect.NoError(t, game.Start())
	t.Cleanup(func() { _ = game.Wait() })
	window := strings.TrimSpace(string(d.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "Pac-Man")))
	shown := d.waitToSee(window, green, image.Rect(46, 49, 47, 50))
	expect.Equal(t, "a wall, which is ours", fmt.Sprint(shown.At(8, 55)), "{23 62 240 255}")
}

func TestTheLargestMazeFitsOnASmallDisplay(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	folder := t.TempDir()
	output(t, "maze", folder, "--seed", "1", "--columns", "64", "--rows", "64")
	game := d.command(program(), "pacman", "--config", filepath.Join(folder, "config.json"))
	expect.NoError(t, game.Start())
	t.Cleanup(func() { _ = game.Wait() })
	window := strings.TrimSpace(string(d.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "Pac-Man")))
	yellow := color.RGBA{255, 255, 0, 255}
	lives := image.Rect(0, 603, 54, 621)
	shown := d.waitToSee(window, yellow, lives)
	expect.Equal(t, "the size, at 9 pixels to a cell", shown.Bounds().Size(), image.Pt(9*64, 9*69))
}

func TestWithNoDisplayTheWindowPointsToServe(t *testing.T) {
	t.Parallel()
	need(t, "Xvfb") // only where windows come from X
	game := exec.CommandContext(t.Context(), program(), "pacman")
	game.Env = []string{}
	out, _ := game.CombinedOutput()
	if game.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), "no display") || !strings.Contains(string(out), "gamehall serve") {
		t.Errorf("it ended with %v and said %s", game.ProcessState, out)
	}
}
