package sprites

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"maps"
	"slices"

	"gamehall/pacman/entity"
)

// Supplied are the sprites and the font that come with the course's project. The zero value has none.
type Supplied struct {
	// Pictures take the place of the sheet's sprites of the same names.
	Pictures map[Name]Picture
	// Font is a TrueType file, or nil.
	Font []byte
}

// A Picture is drawn centred, with each of its pixels as Zoom of the game's.
type Picture struct {
	Image image.Image
	Zoom  float64
}

// FontFile is the course's font, in its maze folder.
const FontFile = "PressStart2P-Regular.ttf"

// courseFiles returns the sprites that each of the course's files stands for. Its
// ghosts look only one way, and it has no door, junction, eyes or white ghost.
func courseFiles() map[string][]Name {
	wall := func(a, b entity.Direction) []Name { return []Name{Wall(entity.Ways(0).With(a).With(b))} }
	files := map[string][]Name{
		"pellet.png":              {Pellet, PowerPellet},
		"pacman/playerClosed.png": {PacMan("closed")},
		"pacman/playerLeft.png":   {PacMan("left")},
		"pacman/playerRight.png":  {PacMan("right")},
		"pacman/playerUp.png":     {PacMan("up")},
		"pacman/playerDown.png":   {PacMan("down")},
		"walls/horizontal.png":    wall(entity.Left, entity.Right),
		"walls/vertical.png":      wall(entity.Up, entity.Down),
		"walls/upLeft.png":        wall(entity.Up, entity.Left),
		"walls/upRight.png":       wall(entity.Up, entity.Right),
		"walls/downLeft.png":      wall(entity.Down, entity.Left),
		"walls/downRight.png":     wall(entity.Down, entity.Right),
		"ghosts/frightened.png":   {Frightened(false, 0), Frightened(false, 1)},
	}
	for kind, poses := range ghosts {
		file := fmt.Sprintf("ghosts/%v.png", entity.GhostKind(kind))
		for _, steps := range poses {
			files[file] = append(files[file], steps[:]...)
		}
	}
	return files
}

// ReadSupplied reads a project's maze folder. A file that is missing is left out. So is one that
// cannot be used, and the error names each of those.
func ReadSupplied(folder fs.FS) (Supplied, error) {
	supplied := Supplied{Pictures: map[Name]Picture{}}
	var faults []error
	note := func(file string, err error) {
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			faults = append(faults, fmt.Errorf("%s: %w", file, err))
		}
	}
	files := courseFiles()
	for _, file := range slices.Sorted(maps.Keys(files)) {
		picture, err := readPicture(folder, file)
		note(file, err)
		if err != nil {
			continue
		}
		for _, name := range files[file] {
			supplied.Pictures[name] = fitted(picture, name)
		}
	}
	var err error
	supplied.Font, err = readFile(folder, FontFile)
	note(FontFile, err)
	return supplied, errors.Join(faults...)
}

// fitted keeps a picture at its own size, as the course does, unless that is larger than our sprite.
func fitted(picture image.Image, name Name) Picture {
	room := float64(Instance().areas[name].Dx()) / Scale
	size := picture.Bounds().Size()
	zoom := min(1, room/float64(max(size.X, size.Y)))
	if name == PowerPellet { // which the course draws as a pellet of twice the size
		zoom *= 2
	}
	return Picture{picture, zoom}
}

func readPicture(folder fs.FS, file string) (image.Image, error) {
	const longestSide = 1024
	data, err := readFile(folder, file)
	if err != nil {
		return nil, err
	}
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err == nil && max(size.Width, size.Height) > longestSide {
		return nil, fmt.Errorf("it is over %d pixels wide or high", longestSide)
	}
	return png.Decode(bytes.NewReader(data))
}

func readFile(folder fs.FS, file string) ([]byte, error) {
	const largestFile = 16 << 20
	info, err := fs.Stat(folder, file)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > largestFile {
		return nil, fmt.Errorf("it is not a file of up to %d MB", largestFile>>20)
	}
	return fs.ReadFile(folder, file)
}
