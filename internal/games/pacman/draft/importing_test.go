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
		strings.Repeat("%", 65) + "\n%P.%":              "file:1:1: the layout has 65 columns and 2 rows, over the limit of 64 by 64",
		"\n\n  %%%%%\n  %P%.%\n  %%%%%":                 "file:4:6: this pellet cannot be reached from Pac-Man's start",
		"\n%%%%\n%G.%\n%%%%":                            "file:2:1: the layout has no Pac-Man; mark his start with P",
		"%%%%\n%P %\n%%%%":                              "file:1:1: the layout has no pellet; mark at least one with a full stop",
		"\n%%%%%\n%P.P%\n%%%%%":                         "file:3:4: a second Pac-Man; there is already a P at line 3, column 2",
		"%%%%%\n%1.1%\n%%%%%":                           "file:2:4: a second Pac-Man; there is already a 1 at line 2, column 2",
		"%%%%\n%P.%\n\n%%%%":                            "file:3:1: this line is blank, in the middle of the layout",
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

func TestALayoutImportsWithAWordOnWhatWasAssumed(t *testing.T) {
	for _, c := range []struct{ file, rows, warning, difference string }{
		{"%%%%%%\n%1.2 %\n%3o 4%\n%%%%%%", "###### #p7g0# #0z0g# ######", "", "Pac-Man starts on the 1, and ghosts on the 2 and 4"},
		{"%%%%\n%P.%\n%%%%", "#### #p7# ####", "", "a move costs no points"},
		{"%%%%\n%P.%\n%%%%%", "#### #p7# ####", "", ""},
		{"# By Ann\n\n%%%%\n%P.%\n%%%%", "#### #p7# ####", "file:1:1: warning: this line is no row", ""},
		{"%% The first maze\n%%%%\n%P.%\n%%%%", "#### #p7# ####", "file:1:1: warning: this line is no row", ""},
		{"%%%%\n%P.%\n%%%%\n\nThe end", "#### #p7# ####", "file:5:1: warning: this line is no row", ""},
		{"%%%%%\n\t%P.g%\n\t%%%%%", "##### #p70# #####", "file:2:5: warning: unknown layout character 'g' is taken as floor", ""},
		{"%%%%\n%P.\n%%%%", "#### #p7# ####", "file:2:4: warning: this row has 3 characters", ""},
		{"\n%%%%%%\n%P.%G%\n%%%%%%", "###### #p7#g# ######", "file:3:5: warning: this ghost can never reach Pac-Man", ""},
	} {
		got, problems := Convert("file", []byte(c.file), nil)
		if got == nil {
			t.Errorf("%q gives %v", c.file, problems)
			continue
		}
		isWarned := strings.HasPrefix(problems.Error(), c.warning) && len(problems) == min(len(c.warning), 1)
		if strings.Join(got.Maps[0], " ") != c.rows || !isWarned || !strings.Contains(fmt.Sprint(got.Differences), c.difference) {
			t.Errorf("%q gives %v, %v and %q", c.file, got.Maps, got.Differences, problems.Error())
		}
	}
}

// FuzzConvert holds that any file gives either an error, or a maze that plays.
func FuzzConvert(f *testing.F) {
	f.Add(layout, "")
	f.Add(wakaConfig, wakaMap)
	f.Add("A title\n %%%%%\n %1.2%\n %%%%%\n", "")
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
