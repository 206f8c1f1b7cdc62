package source

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Place is where something stands in a file. Lines and columns count
// characters from 1.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// Start returns the first place in the named file, for what concerns all of it.
func Start(file string) Place { return Place{file, 1, 1} }

func (p Place) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// A Problem is one fault in a file. A warning does not stop the file's use.
type Problem struct {
	Place
	Warning bool   `json:"warning"`
	Message string `json:"message"`
	// Key is the path of the JSON value that it is about, such as "levels[2].pacmanSpeed", if there is one.
	Key string `json:"key,omitempty"`
	// Whole is set if it concerns all of the file, and not what is at its place.
	Whole bool `json:"whole,omitempty"`
}

// String returns "file:line:column: what is wrong".
func (p Problem) String() string {
	if p.Warning {
		return Printable(fmt.Sprintf("%s: warning: %s", p.Place, p.Message))
	}
	return Printable(fmt.Sprintf("%s: %s", p.Place, p.Message))
}

// Printable returns text that is safe to write to a terminal. A character that the
// terminal would obey, a line break too, is spelled out instead, as in `\x1b`.
func Printable(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) && r != '\t' || unicode.Is(unicode.Bidi_Control, r) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// Problems are everything found wrong with some files.
type Problems []Problem

// Errorf returns a single error at a place.
func Errorf(at Place, format string, args ...any) Problems {
	return Problems{{Place: at, Message: fmt.Sprintf(format, args...)}}
}

// Err returns the problems as an error, or nil if all are warnings.
func (ps Problems) Err() error {
	if slices.ContainsFunc(ps, func(p Problem) bool { return !p.Warning }) {
		return ps
	}
	return nil
}

// Error returns one line for each problem.
func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}
