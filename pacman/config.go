package pacman

import (
	"math"

	"gamehall/pacman/entity"
	"gamehall/source"
)

// Limits on a config's values.
const (
	maxLives   = 99
	maxSpeed   = 64 * entity.Pixel
	maxSeconds = 1 << 31 // lets the largest Java int stand for "for ever"
)

// A MapFinder returns the name and content of the map that a config asks for.
// The path has forward slashes.
type MapFinder func(path string) (name string, data []byte, err error)

// ParseSetup reads a config file and its map, and returns the problems of both.
// The setup is nil if any problem is an error.
func ParseSetup(name string, config []byte, find MapFinder) (*Setup, source.Problems) {
	return readSetup(source.Decode(name, config), func(v source.Value) *source.File {
		path := v.Path()
		if path == "" {
			return nil
		}
		name, data, err := find(path)
		if err != nil {
			v.Errorf("%v", err)
			return nil
		}
		return source.Decode(name, data)
	})
}

// readSetup gets the map from openMap, which records an error if it returns nil.
func readSetup(f *source.File, openMap func(source.Value) *source.File) (*Setup, source.Problems) {
	config := f.JSON().Object("map", "numLives", "levels")
	setup := &Setup{maze: new(Maze), lives: config.Required("numLives").Int(1, maxLives)}
	var mapProblems source.Problems
	if mapFile := openMap(config.Required("map")); mapFile != nil {
		setup.maze = readMaze(mapFile)
		mapProblems = mapFile.Problems()
	}
	for level := range config.Required("levels").Items(1, math.MaxInt) {
		setup.levels = append(setup.levels, readLevel(level, setup.maze))
	}
	problems := append(f.Problems(), mapProblems...)
	if problems.Err() != nil {
		return nil, problems
	}
	return setup, problems
}

func readLevel(v source.Value, maze *Maze) Level {
	// The order of the list is the order of play, so levelNo is only a label.
	o := v.Object("levelNo", "pacmanSpeed", "ghostSpeed", "modeLengths")
	speeds := o.Required("ghostSpeed").Object("scatter", "chase", "frightened")
	lengths := o.Required("modeLengths").Object("scatter", "chase", "frightened")
	allRead := true
	stint := func(mode Mode) Stint {
		frames, ok := readLength(lengths.Required(mode.String()))
		allRead = allRead && ok
		return Stint{readSpeed(speeds.Required(mode.String()), 0), frames}
	}
	level := Level{
		PacManSpeed: readSpeed(o.Required("pacmanSpeed"), 1),
		Scatter:     stint(Scatter),
		Chase:       stint(Chase),
	}
	if allRead && level.Scatter.Frames == 0 && level.Chase.Frames == 0 {
		lengths.Errorf("%s has 0 for both scatter and chase; only one may be skipped", lengths.Name())
	}
	if !maze.HasPowerPellets() {
		return level
	}
	for _, o := range []source.Object{speeds, lengths} {
		if v := o.Optional("frightened"); o.Present() && !v.Present() {
			o.Errorf("%s is missing, and the map has a power pellet (z)", v.Name())
		}
	}
	level.Frightened.Speed = readSpeed(speeds.Optional("frightened"), 0)
	level.Frightened.Frames, _ = readLength(lengths.Optional("frightened"))
	return level
}

func readSpeed(v source.Value, least entity.Distance) entity.Distance {
	pixels, _ := v.Number(least.Pixels(), maxSpeed.Pixels())
	return entity.Distance(math.Round(pixels * float64(entity.Pixel)))
}

func readLength(v source.Value) (frames int, ok bool) {
	seconds, ok := v.Number(0, maxSeconds)
	if seconds == 0 {
		return 0, ok
	}
	// Whole microseconds make an exact half round up, whatever its binary form.
	const frame = FrameMillis * 1000
	micros := int64(math.Round(seconds * 1e6))
	return int(min(max((micros+frame/2)/frame, 1), MaxFrames)), ok
}
