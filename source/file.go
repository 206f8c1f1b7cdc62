// Package source reads files that people edit by hand. It forgives what
// editors and habits do to them, and reports every fault with its line and
// column rather than stopping at the first. It does no I/O of its own.
package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on any file.
const (
	MaxSize  = 1 << 20
	MaxDepth = 32
)

// maxReported keeps a file of noise from producing a report as large as itself.
const maxReported = 100

// A File is a decoded text and the problems found in it so far.
type File struct {
	name             string
	text             string
	problems         Problems
	errors, warnings int
}

// Decode reads data as UTF-8, or as UTF-16 if it starts with that encoding's mark. Any
// line ending will do. Bytes that are neither earn a warning, and the rest is still read.
// If it is not text at all, the file has [File.Failed].
func Decode(name string, data []byte) *File { return DecodeUpTo(MaxSize, name, data) }

// DecodeUpTo is [Decode] for a kind of file with a size limit of its own, in whole MiB.
func DecodeUpTo(limit int, name string, data []byte) *File {
	f := &File{name: name}
	if len(data) > limit {
		f.Errorf(1, 1, "the file is over the limit of %d MiB", limit>>20)
		return f
	}
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // no input makes it fail
	text := strings.ToValidUTF8(string(decoded), unreadable)
	text = strings.TrimLeft(text, "\ufeff")
	text = strings.TrimRight(text, "\x00\x1a") // padding, and the end mark of DOS
	// No file that we read has a use for zero bytes, and the rest may still make sense.
	withoutZeros := strings.ReplaceAll(text, "\x00", "")
	hasZeros := withoutZeros != text
	switch {
	case hasZeros && strings.ContainsFunc(withoutZeros, isBinary):
		f.Errorf(1, 1, "this is not a text file; save it as plain text, in UTF-8")
	case strings.HasPrefix(withoutZeros, `{\rtf`):
		f.Errorf(1, 1, "this is rich text (RTF); save it as plain text")
	case strings.TrimSpace(withoutZeros) == "":
		f.Errorf(1, 1, "the file is empty")
	default:
		f.text = lineEndings.Replace(withoutZeros)
		if hasZeros || !utf8.Valid(data) {
			f.warnOfUnreadable(text)
		}
	}
	return f
}

// unreadable stands in for bytes that are not text.
const unreadable = "\ufffd"

// isBinary reports whether a character is one that no editor writes.
func isBinary(r rune) bool { return r < ' ' && r != '\t' && r != '\n' && r != '\r' }

// warnOfUnreadable points to the first character that was not text, if there is one.
func (f *File) warnOfUnreadable(decoded string) {
	first := strings.IndexAny(decoded, unreadable+"\x00")
	if first < 0 {
		return
	}
	before := lineEndings.Replace(decoded[:first])
	at := f.PlaceOf(len(before))
	f.Warnf(at.Line, at.Column, "this line has bytes that are not UTF-8 text, so some letters may be wrong; save it as UTF-8")
}

// Stored returns a file for text that this program wrote itself, which needs no
// decoding and may be larger than the files it was made from.
func Stored(name string, text []byte) *File {
	return &File{name: name, text: strings.ToValidUTF8(string(text), unreadable)}
}

// A Windows file converted to CRLF a second time has "\r\r\n".
var lineEndings = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Text returns the decoded text, with "\n" for every line ending.
func (f *File) Text() string { return f.text }

// Failed reports whether the file has an error, as opposed to warnings.
func (f *File) Failed() bool { return f.errors > 0 }

// Errorf records an error.
func (f *File) Errorf(line, column int, format string, args ...any) {
	f.report(false, "", func() Place { return Place{f.name, line, column} }, format, args...)
}

// WholeErrorf reports an error of the whole file, at the start of a line.
func (f *File) WholeErrorf(line int, format string, args ...any) {
	before := len(f.problems)
	f.Errorf(line, 1, format, args...)
	if len(f.problems) > before {
		f.problems[before].Whole = true
	}
}

// Warnf records a warning.
func (f *File) Warnf(line, column int, format string, args ...any) {
	f.report(true, "", func() Place { return Place{f.name, line, column} }, format, args...)
}

// report takes the place as a function because finding one scans the text.
func (f *File) report(warning bool, key string, at func() Place, format string, args ...any) {
	count := &f.errors
	if warning {
		count = &f.warnings
	}
	*count++
	if *count <= maxReported {
		f.problems = append(f.problems, Problem{Place: at(), Key: key, Warning: warning, Message: fmt.Sprintf(format, args...)})
	}
}

// Problems returns what has been recorded, in the order of the text.
func (f *File) Problems() Problems {
	problems := slices.Clone(f.problems)
	slices.SortStableFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	if unlisted := f.errors + f.warnings - len(problems); unlisted > 0 {
		last := problems[len(problems)-1].Place
		problems = append(problems, Problem{Place: last, Warning: !f.Failed(), Message: fmt.Sprintf("%d more problems are not listed", unlisted)})
	}
	return problems
}

// PlaceOf returns where a byte of [File.Text] stands.
func (f *File) PlaceOf(offset int) Place {
	before := f.text[:min(max(offset, 0), len(f.text))]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return Place{f.name, 1 + strings.Count(before, "\n"), 1 + utf8.RuneCountInString(line)}
}
