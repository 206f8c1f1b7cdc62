package pacman

import (
	"math"

	"gamehall/pacman/entity"
	"gamehall/source"
)

// Limits on a config's values.
const (
	maxLives   = 99
	maxMaps    = 32
	maxSpeed   = 64 * entity.Pixel
	maxSeconds = 1 << 31 // lets the largest Java int stand for "for ever"
)

// A MapFinder returns the name and content of the map that a config asks for.
// The path has forward slashes.
type MapFinder func(path string) (name string, data []byte, err error)

// ParseSetup reads a config file and its maps, and returns the problems of all.
// The setup is nil if any problem is an error.
func ParseSetup(name string, config []byte, find MapFinder) (*Setup, source.Problems) {
	return readSetup(source.Decode(name, config), source.Value.Path, func(v source.Value, path string) *source.File {
		name, data, err := find(path)
		if err != nil {
			v.Errorf("%v", err)
			return nil
		}
		return source.Decode(name, data)
	})
}

// A mapReader reads each of a config's maps once, however many levels use it.
type mapReader struct {
	// keyOf returns what tells one map from another, and open gets the map with a key.
	// Each records an error if it returns nothing.
	keyOf    func(source.Value) string
	open     func(v source.Value, key string) *source.File
	read     map[string]*Maze
	problems source.Problems
}

// mazeOf returns an empty maze in place of one that cannot be read.
func (r *mapReader) mazeOf(v source.Value) *Maze {
	key := r.keyOf(v)
	if maze, ok := r.read[key]; ok {
		return maze
	}
	if len(r.read) == maxMaps {
		v.Errorf("the config has more maps than the limit of %d", maxMaps)
		return new(Maze)
	}
	r.read[key] = new(Maze)
	if key == "" {
		return r.read[key]
	}
	if file := r.open(v, key); file != nil {
		r.read[key] = readMaze(file)
		r.problems = append(r.problems, file.Problems()...)
	}
	return r.read[key]
}

func readSetup(f *source.File, keyOf func(source.Value) string, open func(source.Value, string) *source.File) (*Setup, source.Problems) {
	// The name is only a label, for the editor.
	config := f.JSON().Object("name", "map", "numLives", "levels")
	setup := &Setup{lives: config.Required("numLives").Int(1, maxLives)}
	maps := mapReader{keyOf: keyOf, open: open, read: map[string]*Maze{}}
	var usual *Maze
	if config.Optional("map").Present() {
		usual = maps.mazeOf(config.Optional("map"))
	}
	for v := range config.Required("levels").Items(1, math.MaxInt) {
		// The order of the list is the order of play, so levelNo is only a label.
		level := v.Object("levelNo", "map", "pacmanSpeed", "ghostSpeed", "modeLengths")
		own := level.Optional("map")
		if !own.Present() && usual == nil {
			usual = maps.mazeOf(config.Required("map")) // which says that it is missing
		}
		maze := usual
		if own.Present() {
			maze = maps.mazeOf(own)
		}
		setup.mazes = append(setup.mazes, maze)
		setup.levels = append(setup.levels, readLevel(level, maze))
	}
	if len(setup.levels) == 0 {
		config.Required("map")
	}
	problems := append(f.Problems(), maps.problems...)
	if problems.Err() != nil {
		return nil, problems
	}
	return setup, problems
}

func readLevel(o source.Object, maze *Maze) Level {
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
