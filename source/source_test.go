package source

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestUTF8AndMarkedUTF16ReadTheSame(t *testing.T) {
	const want = "{\"name\":\n\"Zoë\"}\n"
	encodings := map[string]encoding.Encoding{
		"UTF-8":            unicode.UTF8,
		"UTF-8 with a BOM": unicode.UTF8BOM,
		"UTF-16LE":         unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":         unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	for name, enc := range encodings {
		for _, ending := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
			data, _ := enc.NewEncoder().Bytes([]byte(strings.ReplaceAll(want, "\n", ending)))
			if f := Decode("f", data); f.Text() != want || len(f.Problems()) > 0 {
				t.Errorf("%s with %q reads as %q, with %v", name, ending, f.Text(), f.Problems())
			}
		}
	}
}

func TestOtherEncodingsEarnAWarningAndStillRead(t *testing.T) {
	for name, c := range map[string]struct {
		encoding encoding.Encoding
		name     string
		line     int
	}{
		"Windows-1252":     {charmap.Windows1252, "Zoë", 2},
		"GBK":              {simplifiedchinese.GBK, "火龙", 2},
		"UTF-16LE, no BOM": {unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "Zoë", 1},
		"UTF-16BE, no BOM": {unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "Zoë", 1},
		"UTF-32LE":         {utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), "Zoë", 1},
	} {
		text, _ := c.encoding.NewEncoder().String("{\"numLives\": 3,\r\n\"map\": \"" + c.name + "\"}\r\n")
		got, problems := readSample(text)
		if got.lives != 3 || len(problems) != 1 || problems.Err() != nil {
			t.Fatalf("%s reads as %v, with %v", name, got, problems)
		}
		if p := problems[0]; p.Line != c.line || !strings.HasSuffix(p.Message, "save it as UTF-8") {
			t.Errorf("%s: want advice for line %d, got %v", name, c.line, p)
		}
	}
}

type sample struct {
	lives int
	path  string
}

func readSample(text string) (sample, Problems) {
	f := Decode("f", []byte(text))
	o := f.JSON().Object("numLives", "map")
	return sample{o.Required("numLives").Int(1, 99), o.Optional("map").Path()}, f.Problems()
}

func TestHabitsAreForgiven(t *testing.T) {
	for _, text := range []string{
		`{"numLives":3,"map":"maps/new/a.txt"}`,
		`{"NUMLIVES":"3","Map":"maps\\new\\a.txt",}`,
		`{"num_lives":3.0,"map":"maps\new\a.txt"} // the end`,
		`/* "{" */ {"$schema":"x", "numLives":" 3 ","map":"maps\/new\u002fa.txt"}`,
		"{“numLives”:\u00a03, \"map\": “maps/new/a.txt”}",
	} {
		if got, problems := readSample(text); got != (sample{3, "maps/new/a.txt"}) || len(problems) > 0 {
			t.Errorf("%s reads as %v, %v", text, got, problems)
		}
	}
}

func TestProblemsNameThePlaceAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "f:1:1: the file is empty",
		"\x89PNG\r\n\x1a\n\x00\x00\rIHD": "f:1:1: this is not a text file; save it as plain text, in UTF-8",
		`{\rtf1\ansi`:                    "f:1:1: this is rich text (RTF); save it as plain text",
		strings.Repeat(" ", MaxSize+1):   "f:1:1: the file is over the limit of 1 MiB",
		strings.Repeat("[", 500_000):     "f:1:33: nested deeper than the limit of 32",
		"[]":                             "f:1:1: the file must be an object in braces, not a list",
		"{}":                             "f:1:1: numLives is missing",
		"{\n \"numLives\": 3\n\n":        "f:2:15: not valid JSON: the file ends too soon; a closing quote, bracket or brace is missing",
		"{'numLives':3}":                 "f:1:2: not valid JSON: text goes in double quotes, not single ones",
		`{"map":"é", numLives:3}`:        "f:1:13: not valid JSON: numLives is not a number, true or false; text goes in double quotes",
		`{"numLives":"1,5"}`:             `f:1:13: numLives must be a whole number from 1 to 99, not "1,5"`,
		`{"numLives":"0x1p1"}`:           `f:1:13: numLives must be a whole number from 1 to 99, not "0x1p1"`,
		`{"numLives":1,"numlives":2}`:    `f:1:15: warning: "numLives" is given twice; this one counts`,
		`{"numLifes":3}`:                 "f:1:1: numLives is missing\n" + `f:1:2: warning: unknown key "numLifes" is ignored; did you mean "numLives"?`,
		"{\"numLives\":0,\n\"map\":7}":   "f:1:13: numLives must be a whole number from 1 to 99, not 0\nf:2:7: map must be some text in double quotes, not 7",
	} {
		if _, problems := readSample(text); problems.Error() != want {
			t.Errorf("%.40q gives\n%v\nwant\n%s", text, problems, want)
		}
	}
}

func TestAnErrorIsReportedBehindAFloodOfWarnings(t *testing.T) {
	_, problems := readSample("{" + strings.Repeat(`"x":1,`, 5000) + `"numLives":0}`)
	if len(problems) != maxReported+2 || !strings.Contains(problems.Error(), "numLives must be") {
		t.Errorf("%d problems, ending with %v", len(problems), problems[len(problems)-2:])
	}
}

func FuzzJSON(f *testing.F) {
	f.Add(`{"numLives":"3", /* c */ "map":"a\b\u12\\",} // d`)
	f.Add("\xff\xfe{\x00}\x00")
	f.Fuzz(func(t *testing.T, text string) {
		got, problems := readSample(text)
		if problems.Err() == nil && (got.lives < 1 || got.lives > 99) {
			t.Errorf("accepted %d lives", got.lives)
		}
		for _, p := range problems {
			if p.Line < 1 || p.Column < 1 || p.Message == "" {
				t.Errorf("a problem without a place or a cause: %v", p)
			}
		}
	})
}

func TestAProblemIsMereTextInATerminal(t *testing.T) {
	got := Errorf(Start("a\nb"), "é \x1b[31m \u009b \u202e").Error()
	if want := `a\nb:1:1: é \x1b[31m \u009b \u202e`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPartOfANameIsNearerThanALookAlike(t *testing.T) {
	for word, want := range map[string]string{"lives": "numLives", "levls": "levels", "level": "levels"} {
		if got := Hint(word, []string{"map", "numLives", "levels"}); !strings.Contains(got, `"`+want+`"?`) {
			t.Errorf("%s gets the hint %s", word, got)
		}
	}
}
