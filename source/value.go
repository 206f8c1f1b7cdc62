package source

import (
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// A Value is a JSON value that knows its place. Its methods record a problem
// when it is not what they want, and return a harmless stand-in, so a parser
// reads straight through and asks [File.Failed] at the end. An absent value
// yields the stand-in silently: [Object.Required] has already complained.
type Value struct {
	file *File
	name string
	node *hujson.Value
}

// Present reports whether the value is in the file.
func (v Value) Present() bool { return v.node != nil }

// Place returns where the value starts.
func (v Value) Place() Place {
	if !v.Present() {
		return Start(v.file.name)
	}
	return v.file.PlaceOf(v.node.StartOffset)
}

// Errorf records an error at the value.
func (v Value) Errorf(format string, args ...any) {
	v.file.report(false, v.name, v.Place, format, args...)
}

// Warnf records a warning at the value.
func (v Value) Warnf(format string, args ...any) {
	v.file.report(true, v.name, v.Place, format, args...)
}

// Name returns the value's path, such as "levels[2].pacmanSpeed".
func (v Value) Name() string { return v.name }

func (v Value) is(kind hujson.Kind) bool { return v.Present() && v.node.Value.Kind() == kind }

// IsText reports whether the value is a string.
func (v Value) IsText() bool { return v.is('"') }

// IsObject reports whether the value is an object.
func (v Value) IsObject() bool { return v.is('{') }

func (v Value) mustBe(wanted string) {
	if !v.Present() {
		return
	}
	found := "an object"
	if literal, ok := v.node.Value.(hujson.Literal); ok {
		found = fmt.Sprintf("%.40s", string(literal))
	} else if v.is('[') {
		found = "a list"
	}
	v.Errorf("%s must be %s, not %s", v.name, wanted, strings.ReplaceAll(found, string(loneBackslash), `\`))
}

// scalar returns a string's content, or any other literal as written.
func (v Value) scalar() string {
	if !v.Present() {
		return ""
	}
	literal, _ := v.node.Value.(hujson.Literal)
	return strings.TrimSpace(strings.ReplaceAll(literal.String(), string(loneBackslash), `\`))
}

// Text returns a string that is not blank, without surrounding space.
func (v Value) Text() string {
	if text := v.scalar(); v.IsText() && text != "" {
		return text
	}
	v.mustBe("some text in double quotes")
	return ""
}

// In a path such as "maps\new.txt", what JSON takes for an escape is a separator.
var separators = strings.NewReplacer(`\`, "/", "\b", "/b", "\f", "/f", "\n", "/n", "\r", "/r", "\t", "/t")

// Path returns a file's path with forward slashes, however it was written.
func (v Value) Path() string {
	if v.Text() == "" {
		return ""
	}
	literal, _ := v.node.Value.(hujson.Literal)
	path := strings.ReplaceAll(literal.String(), string(loneBackslash), "/")
	return strings.TrimSpace(separators.Replace(path))
}

func (v Value) number() (float64, bool) {
	text := v.scalar()
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil && strings.Trim(text, "0123456789+-.eE") == "" && !strings.Contains(text, "_")
}

// Number returns a number from least to most. It may be in quotes.
func (v Value) Number(least, most float64) (n float64, ok bool) {
	if n, ok := v.number(); ok && least <= n && n <= most {
		return n, true
	}
	plain := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	v.mustBe(fmt.Sprintf("a number from %s to %s", plain(least), plain(most)))
	return least, false
}

// Int returns a whole number from least to most. It may be in quotes.
func (v Value) Int(least, most int) int { return v.IntOr(least, least, most) }

// IntOr is [Value.Int] with a value for when it is absent.
func (v Value) IntOr(absent, least, most int) int {
	if n, ok := v.number(); ok && n == math.Trunc(n) && float64(least) <= n && n <= float64(most) {
		return int(n)
	}
	v.mustBe(fmt.Sprintf("a whole number from %d to %d", least, most))
	return absent
}

// Bool returns true or false, which may be in quotes.
func (v Value) Bool() bool {
	text := strings.ToLower(v.scalar())
	if text != "true" && text != "false" {
		v.mustBe("true or false")
	}
	return text == "true"
}

// OneOf returns the index of the value among words, whatever its letter case
// and word separators, or -1. The noun says what the words are.
func (v Value) OneOf(noun string, words []string) int {
	text := v.Text()
	if text == "" {
		return -1
	}
	wanted := fold(text)
	for i, word := range words {
		if fold(word) == wanted {
			return i
		}
	}
	v.Unknown(noun, text, func() []string { return words })
	return -1
}

// Unknown records that the value, which reads as text, is none of the known
// words, and suggests the nearest. Known is called only if the problem is listed.
func (v Value) Unknown(noun, text string, known func() []string) {
	v.Errorf("unknown %s %.40q%s", noun, text, hint{text, known})
}

// List returns the items of a list of least to most items.
func (v Value) List(least, most int) []Value {
	elements := v.elements(least, most)
	if elements == nil {
		return nil
	}
	items := make([]Value, len(elements))
	for i := range items {
		items[i] = v.item(elements, i)
	}
	return items
}

// Items is [Value.List] for a list that may be very long. It stops once the file has
// more errors than can be listed, so that a bad file costs no more than a good one.
func (v Value) Items(least, most int) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		elements := v.elements(least, most)
		for i := range elements {
			if v.file.errors > maxReported || !yield(v.item(elements, i)) {
				return
			}
		}
	}
}

func (v Value) item(elements []hujson.Value, i int) Value {
	return Value{v.file, fmt.Sprintf("%s[%d]", v.name, i), &elements[i]}
}

func (v Value) elements(least, most int) []hujson.Value {
	if !v.is('[') {
		v.mustBe("a list in square brackets")
		return nil
	}
	array, _ := v.node.Value.(*hujson.Array)
	switch n := len(array.Elements); {
	case n < least:
		v.Errorf("%s must have at least %d, and has %d", v.name, least, n)
	case n > most:
		v.Errorf("%s has %d items, over the limit of %d", v.name, n, most)
	}
	return array.Elements[:min(len(array.Elements), most)]
}
