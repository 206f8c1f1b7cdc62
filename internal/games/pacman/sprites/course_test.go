package sprites

import (
	"bytes"
	"image"
	"image/png"
	"testing"
	"testing/fstest"

	"gamehall/internal/testkit/expect"
	"gamehall/pacman/entity"
)

func pictureFile(t *testing.T, side int) *fstest.MapFile {
	var file bytes.Buffer
	expect.NoError(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))))
	return &fstest.MapFile{Data: file.Bytes()}
}

func TestEachOfTheCoursesFilesStandsForSpritesOfOurs(t *testing.T) {
	for file, names := range courseFiles() {
		for _, name := range names {
			if _, found := Instance().areas[name]; !found {
				t.Errorf("%s stands for %q, which is no sprite", file, name)
			}
		}
	}
}

func TestSuppliedSpritesAreReadAndTheRestLeftToOurs(t *testing.T) {
	supplied, err := ReadSupplied(fstest.MapFS{
		"pellet.png":            pictureFile(t, 16),
		"ghosts/blinky.png":     pictureFile(t, 56),
		"ghosts/inky.png":       pictureFile(t, 2000),
		"pacman/playerLeft.png": {Data: []byte("version https://git-lfs")},
		FontFile:                {Data: []byte("font")},
	})
	expect.Equal(t, "the faults", err.Error(), "ghosts/inky.png: it is over 1024 pixels wide or high\npacman/playerLeft.png: png: invalid format: not a PNG file")
	expect.Equal(t, "the number of pictures", len(supplied.Pictures), 2+8)
	expect.Equal(t, "a pellet's zoom", supplied.Pictures[Pellet].Zoom, 1)
	expect.Equal(t, "a power pellet's zoom", supplied.Pictures[PowerPellet].Zoom, 2)
	expect.Equal(t, "a large ghost's zoom", supplied.Pictures[Ghost(entity.Blinky, entity.Left, 1)].Zoom, 0.5)
	expect.Equal(t, "the font", string(supplied.Font), "font")
}
