package pacman_test

import (
	"errors"
	"io/fs"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
	"gamehall/source"
)

func parse(config, maze string) (*pacman.Setup, source.Problems) {
	return pacman.ParseSetup("c", []byte(config), func(path string) (string, []byte, error) {
		if path == "lost" {
			return "", nil, errors.New("no such map")
		}
		return "m", []byte(maze), nil
	})
}

func sampleFile(t testing.TB, name string) string {
	t.Helper()
	data, err := fs.ReadFile(pacman.Samples(), name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func canonical(t *testing.T, setup *pacman.Setup) string {
	t.Helper()
	data, err := setup.MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

const emptyRow = "0000000000000000000000000000\n"

func TestAMapAsPeopleSaveItReadsLikeACleanOne(t *testing.T) {
	config, clean := sampleFile(t, "hall.json"), sampleFile(t, "hall.txt")
	for name, maze := range map[string]string{
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"a BOM":            "\ufeff" + clean,
		"UTF-16":           "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"no final newline": strings.TrimSpace(clean),
		"blank lines":      clean + "\n \n\n",
		"trailing spaces":  strings.ReplaceAll(clean, "\n", " \t\n"),
		"blank margins":    strings.ReplaceAll(clean, emptyRow, "\n"),
		"margin trimmed":   strings.TrimSuffix(clean, emptyRow+emptyRow),
		"half trimmed":     strings.TrimSuffix(clean, emptyRow),
		"capitals":         strings.ToUpper(clean),
	} {
		expect.Equal(t, "a map with "+name, canonical(t, mazetest.Setup(t, config, maze)), canonical(t, hall(t)))
	}
}

func TestFaultsInAMapAreNamed(t *testing.T) {
	clean := sampleFile(t, "hall.txt")
	rows := strings.SplitAfter(clean, "\n")
	for maze, want := range map[string]string{
		clean + emptyRow:                         "m:37:1: the map has 37 rows, and must have 36; for another size, leave out the empty rows at the top",
		strings.Replace(clean, rows[7], "", 1):   "m:35:1: the map has 35 rows, and must have 36; for another size, leave out the empty rows at the top",
		strings.Replace(clean, "p0", "p", 1):     "m:27:28: this row has 27 characters, and a row must have 28",
		strings.Replace(clean, rows[7], "\n", 1): "m:8:1: this row has 0 characters, and a row must have 28",
		mazetest.Map("#.#"):                      "m:1:1: the map has no Pac-Man; mark his start with p",
		mazetest.Map("#p#"):                      "m:1:1: the map has no pellet; mark at least one with 7",
		mazetest.Map("#p.p#"):                    "m:4:4: a second Pac-Man; there is already a p at line 4, column 2",
		mazetest.Map("#p8.#"):                    "m:4:3: warning: unknown map character '8' is taken as floor",
		mazetest.Map("#p.#...#.#"): "m:4:5: this pellet cannot be reached from Pac-Man's start, nor can 2 more beyond it\n" +
			"m:4:9: this pellet cannot be reached from Pac-Man's start",
		mazetest.Map("p.", strings.Repeat("g", 28), "ggggg"): "m:6:5: the map has 33 ghosts, over the limit of 32",
	} {
		parsed, problems := pacman.ParseMaze("m", []byte(maze))
		expect.Equal(t, "the report", problems.Error(), want)
		expect.Equal(t, "having a maze despite "+want, parsed != nil, strings.Contains(want, "warning"))
	}
}

func TestFaultsInAConfigAreNamed(t *testing.T) {
	const clean = `{"map":"m","numLives":3,"levels":[
{"pacmanSpeed":3,"ghostSpeed":{"chase":1,"scatter":2},"modeLengths":{"chase":0,"scatter":20}}]}`
	for edit, want := range map[[2]string]string{
		{`"m"`, `"lost"`}:                  "c:1:8: no such map",
		{`"map":"m",`, ``}:                 "c:1:1: map is missing",
		{`s":3`, `s":100`}:                 "c:1:23: numLives must be a whole number from 1 to 99, not 100",
		{`d":3`, `d":0`}:                   "c:2:16: levels[0].pacmanSpeed must be a number from 0.001 to 64, not 0",
		{`:1,`, `:64.1,`}:                  "c:2:40: levels[0].ghostSpeed.chase must be a number from 0 to 64, not 64.1",
		{`,"scatter":2}`, `}`}:             "c:2:31: levels[0].ghostSpeed.scatter is missing",
		{`:20`, `:0`}:                      "c:2:69: levels[0].modeLengths has 0 for both scatter and chase; only one may be skipped",
		{`:20`, `:-1`}:                     "c:2:90: levels[0].modeLengths.scatter must be a number from 0 to 2147483648, not -1",
		{clean[34:], `]}`}:                 "c:1:34: levels must have at least 1, and has 0",
		{`{"map"`, `{"fruit":true, "map"`}: `c:1:2: warning: unknown key "fruit" is ignored; the choices are name, map, numLives, levels`,
	} {
		setup, problems := parse(strings.Replace(clean, edit[0], edit[1], 1), mazetest.Map("p."))
		expect.Equal(t, "the report", problems.Error(), want)
		expect.Equal(t, "having a setup despite "+want, setup != nil, strings.Contains(want, "warning"))
	}
}

func TestTheFaultsOfBothFilesComeAtOnce(t *testing.T) {
	_, problems := parse(`{"map":"m","numLives":0,"levels":7}`, mazetest.Map("pp"))
	expect.Equal(t, "the number of faults", len(problems), 4)
}

func TestSecondsBecomeFrames(t *testing.T) {
	for seconds, want := range map[float64]int{20: 588, 10: 294, 0.051: 2, 0.0001: 1, 1e9: pacman.MaxFrames} {
		setup := mazetest.Setup(t, mazetest.Config(1, level{PacMan: 1, Scatter: seconds}), mazetest.Map("p."))
		expect.Equal(t, "the frames", setup.Levels()[0].Scatter.Frames, want)
	}
}

// FuzzSetup holds that whatever parses can be stored, read back and played.
func FuzzSetup(f *testing.F) {
	for _, name := range pacman.SampleNames() {
		f.Add(sampleFile(f, name+".json"), sampleFile(f, name+".txt"))
	}
	f.Add(mazetest.Config(1, level{PacMan: 64, Ghosts: 64}), mazetest.Map("p.g"))
	f.Add(mazetest.Config(1, level{PacMan: 64, Ghosts: 64}), "\n\n"+openMap(35, 28))
	f.Add(mazetest.Config(1, level{PacMan: 64, Ghosts: 64}), openMap(64, 64))
	f.Fuzz(func(t *testing.T, config, maze string) {
		setup, problems := parse(config, maze)
		expect.Equal(t, "having a setup", setup != nil, problems.Err() == nil)
		if setup == nil {
			return
		}
		stored, err := pacman.UnmarshalSetup([]byte(canonical(t, setup)))
		if err != nil {
			t.Fatal(err)
		}
		a, b := &game{pacman.Start(setup, chance.Number(1)), t}, &game{pacman.Start(stored, chance.Number(1)), t}
		expect.Equal(t, "the stored setup", canonical(t, stored), canonical(t, setup))
		expect.Equal(t, "the stored setup's score", b.play(300).Score, a.play(300).Score)
		if err := checkLanes(a.View()); err != nil {
			t.Error(err)
		}
	})
}
