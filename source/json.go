package source

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/tailscale/hujson"
)

// maxValues is what a file can hold, as each takes a character and a comma. A stored
// text spells out some lists and objects that its file left to their defaults.
const (
	maxValues = MaxSize / 2
	maxGroups = maxValues / 2
)

func hasTooManyValues(text string) bool {
	commas := strings.Count(text, ",")
	groups := strings.Count(text, "{") + strings.Count(text, "[")
	return commas > maxValues || commas+groups > maxValues+maxGroups
}

// JSON parses the file as JSON with comments and trailing commas. If that
// fails, it records why and returns a value that is not [Value.Present].
func (f *File) JSON() Value {
	// Only a stored text can be this long, and parsing so many values would take gigabytes.
	if len(f.text) > MaxSize && hasTooManyValues(f.text) {
		f.Errorf(1, 1, "it has more values than any file of %d MiB could hold", MaxSize>>20)
	}
	if f.Failed() || !f.tidy() {
		return Value{file: f}
	}
	// The newline ends a comment on the last line.
	root, err := hujson.Parse([]byte(f.text + "\n"))
	if err != nil {
		f.reportSyntax(err)
		return Value{file: f}
	}
	return Value{file: f, name: "the file", node: &root}
}

// Standard returns the value as JSON that any parser takes, or nil if it is absent.
func (v Value) Standard() []byte {
	if !v.Present() {
		return nil
	}
	plain := v.node.Clone()
	plain.Minimize()
	return []byte(strings.ReplaceAll(plain.String(), string(loneBackslash), `\\`))
}

// loneBackslash stands in for a backslash that starts no JSON escape, as in a
// Windows path. Unicode reserves the code point for such private use.
const loneBackslash = '\ufdd0'

// tidy undoes what word processors and Windows paths do to JSON, a character
// for a character so that columns stay true. It also holds the depth limit,
// which must happen before the parser recurses.
func (f *File) tidy() bool {
	text := []rune(f.text)
	depth := 0
	for i := 0; i < len(text); i++ {
		switch r := text[i]; {
		case r == '"' || isCurlyQuote(r):
			i = tidyString(text, i)
		case r == '/':
			i = skipComment(text, i)
		case r == '}' || r == ']':
			depth--
		case r == '{' || r == '[':
			depth++
			if depth > MaxDepth {
				f.text = string(text)
				at := f.PlaceOf(len(string(text[:i])))
				f.Errorf(at.Line, at.Column, "nested deeper than the limit of %d", MaxDepth)
				return false
			}
		case r != '\n' && (unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff'):
			text[i] = ' '
		}
	}
	f.text = string(text)
	return true
}

func isCurlyQuote(r rune) bool { return r == '“' || r == '”' }

// tidyString tidies the string that opens at text[i], and returns its end.
func tidyString(text []rune, i int) int {
	curly := isCurlyQuote(text[i])
	text[i] = '"'
	for i++; i < len(text); i++ {
		switch r := text[i]; {
		case r == '"', curly && isCurlyQuote(r):
			text[i] = '"'
			return i
		case r == '\\' && startsEscape(text[i+1:]):
			i++
		case r == '\\':
			text[i] = loneBackslash
		}
	}
	return i
}

func startsEscape(after []rune) bool {
	if len(after) >= 5 && after[0] == 'u' {
		return strings.Trim(string(after[1:5]), "0123456789abcdefABCDEF") == ""
	}
	return len(after) > 0 && strings.ContainsRune(`"\/bfnrt`, after[0])
}

// skipComment returns the end of the comment at text[i], if one opens there.
func skipComment(text []rune, i int) int {
	switch string(text[i:min(i+2, len(text))]) {
	case "//":
		for i < len(text) && text[i] != '\n' {
			i++
		}
	case "/*":
		for i += 3; i < len(text) && (text[i-1] != '*' || text[i] != '/'); {
			i++
		}
	}
	return i
}

func (f *File) reportSyntax(err error) {
	// The parser gives its place only in its message, with the column in bytes.
	line := 1
	column := 1
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column)
	offset := column - 1
	for l := range strings.Lines(f.text) {
		line--
		if line == 0 {
			break
		}
		offset += len(l)
	}
	offset = min(offset, len(strings.TrimRight(f.text, " \n")))

	cause := errors.Unwrap(err).Error()
	literal, badLiteral := strings.CutPrefix(cause, "invalid literal: ")
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		cause = "the file ends too soon; a closing quote, bracket or brace is missing"
	case badLiteral && strings.HasPrefix(literal, `"`):
		cause = "this text has a tab or a line break in it; is its closing quote missing?"
	case badLiteral:
		cause = fmt.Sprintf("%.40s is not a number, true or false; text goes in double quotes", literal)
	case strings.HasPrefix(f.text[offset:], "'"):
		cause = "text goes in double quotes, not single ones"
	}
	at := f.PlaceOf(offset)
	f.Errorf(at.Line, at.Column, "not valid JSON: %s", cause)
}
