package draft

import (
	"fmt"
	"strings"
	"testing"

	"gamehall/pacman"
)

const (
	layout     = "%%%%%%\r\n%o.P1%\r\n% G x%\r\n%%%%\r\n"
	wakaConfig = `{"map":"m.txt","lives":5,"speed":1,"frightenedLength":4,"modeLengths":[7,20,5]}`
	wakaMap    = "aciw8\n7p9s0"
)

func withMap(text string) pacman.MapFinder {
	return func(path string) (string, []byte, error) { return path, []byte(text), nil }
}

func TestOtherFormatsBecomeDrafts(t *testing.T) {
	for file, want := range map[string]string{
		layout:     "3 [[###### #z7pg# #0g00# ######]] 3 {16 7 7} 3",
		wakaConfig: "5 [[sbciz 7p000]] 2.04 {20 7 4} 3",
	} {
		got, problems := Convert("file", []byte(file), withMap(wakaMap))
		if got == nil || fmt.Sprint(got.Lives, got.Maps, got.Levels[0].PacManSpeed, got.Levels[0].ModeLengths, len(got.Differences)) != want {
			t.Errorf("%s gives %+v: %v", file, got, problems)
		}
	}
}

func TestWhatCannotBeImportedGetsOneLineAtItsPlace(t *testing.T) {
	for file, want := range map[string]string{
		strings.Repeat("%", 37) + "\n%P.%":              "file:1:1: the layout has 37 columns and 2 rows, over the limit of 28 and 31",
		"%%%%%\n%P%.%\n%%%%%":                           "file:2:4: this pellet cannot be reached from Pac-Man's start",
		strings.Replace(wakaConfig, `1,`, `"fast",`, 1): `file:1:34: speed must be a number from 0.01 to 30, not "fast"`,
		`{"map":"m","speed":NaN}`:                       "file:1:20: ",
		`{"cards":[]}`:                                  "file:1:1: this is neither a Berkeley layout",
	} {
		if got, problems := Convert("file", []byte(file), withMap(wakaMap)); got != nil || len(problems) != 1 || !strings.HasPrefix(problems.Error(), want) {
			t.Errorf("%s gives %v", file, problems)
		}
	}
}

// FuzzConvert holds that any file gives either an error, or a maze that plays.
func FuzzConvert(f *testing.F) {
	f.Add(layout, "")
	f.Add(wakaConfig, wakaMap)
	f.Fuzz(func(t *testing.T, file, mapFile string) {
		converted, problems := Convert("file", []byte(file), withMap(mapFile))
		if (converted == nil) != (problems.Err() != nil) {
			t.Fatalf("it gave %v with %v", converted, problems)
		}
		if converted == nil {
			return
		}
		if setup, problems := converted.Setup(); setup == nil {
			t.Fatal(problems)
		}
	})
}
