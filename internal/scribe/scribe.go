// Package scribe appends JSON to a buffer, field by field, for the few messages
// that are most of a server's work. It writes what encoding/json would, several
// times faster; whoever uses it keeps a test that the two agree.
package scribe

import (
	"bytes"
	"encoding"
	"encoding/json"
	"math"
	"strconv"
	"strings"
)

// A Scribe is JSON being written. Every method takes the key to write first,
// which must need no escaping, or "" for none. Commas look after themselves.
type Scribe struct {
	Bytes []byte
	// Err is the first fault.
	Err error
	// follows is whether the next value needs a comma before it.
	follows bool
}

func (s *Scribe) key(key string) []byte {
	b := s.Bytes
	if s.follows {
		b = append(b, ',')
	}
	if s.follows = true; key != "" {
		b = append(append(append(b, '"'), key...), '"', ':')
	}
	return b
}

// Open starts an object or an array, given '{' or '['.
func (s *Scribe) Open(key string, bracket byte) *Scribe {
	s.Bytes, s.follows = append(s.key(key), bracket), false
	return s
}

// Close ends an object or an array, given '}' or ']'.
func (s *Scribe) Close(bracket byte) *Scribe {
	s.Bytes, s.follows = append(s.Bytes, bracket), true
	return s
}

// Int writes a whole number.
func (s *Scribe) Int(key string, n int) *Scribe {
	b := s.key(key)
	switch {
	case n < 0 || n > 999:
		b = strconv.AppendInt(b, int64(n), 10)
	case n > 99:
		b = append(b, digit(n/100), digit(n/10), digit(n))
	case n > 9:
		b = append(b, digit(n/10), digit(n))
	default:
		b = append(b, digit(n))
	}
	s.Bytes = b
	return s
}

func digit(n int) byte { return '0' + byte(n%10) }

// Float writes a number.
func (s *Scribe) Float(key string, x float64) *Scribe {
	if 0 <= x && x < 1e9 && x == math.Trunc(x) {
		return s.Int(key, int(x))
	}
	// Every other number that is sent often is a whole number of thousandths.
	thousandths := math.Round(x * 1000)
	if x < 0 || x > 1e9 || thousandths/1000 != x {
		return s.Any(key, x)
	}
	rest := int(thousandths) % 1000
	s.Int(key, int(thousandths)/1000)
	s.Bytes = bytes.TrimRight(append(s.Bytes, '.', digit(rest/100), digit(rest/10), digit(rest)), "0")
	return s
}

// Bool writes true or false.
func (s *Scribe) Bool(key string, is bool) *Scribe {
	s.Bytes = strconv.AppendBool(s.key(key), is)
	return s
}

// odd is 1 for each byte that encoding/json may not write as it is.
var odd = func() (odd [256]byte) {
	for c := range odd {
		if c < ' ' || c > '~' || strings.ContainsRune(`"\<>&`, rune(c)) {
			odd[c] = 1
		}
	}
	return odd
}()

func isPlain(text string) bool {
	var found byte
	for ; len(text) >= 4; text = text[4:] {
		found |= odd[text[0]] | odd[text[1]] | odd[text[2]] | odd[text[3]]
	}
	for i := range len(text) {
		found |= odd[text[i]]
	}
	return found == 0
}

// String writes any text.
func (s *Scribe) String(key, text string) *Scribe {
	if !isPlain(text) {
		return s.Any(key, text)
	}
	s.Bytes = append(append(append(s.key(key), '"'), text...), '"')
	return s
}

// Strings writes a list of texts.
func (s *Scribe) Strings(key string, texts []string) *Scribe {
	if texts == nil {
		return s.Any(key, nil)
	}
	s.Open(key, '[')
	for _, text := range texts {
		s.String("", text)
	}
	return s.Close(']')
}

// Any writes a value the slow way.
func (s *Scribe) Any(key string, value any) *Scribe {
	data, err := json.Marshal(value)
	if s.Bytes = append(s.key(key), data...); s.Err == nil {
		s.Err = err
	}
	return s
}

// List writes an array by calling write for each item, or null for a nil slice.
func List[T any](s *Scribe, key string, items []T, write func(*T)) *Scribe {
	if items == nil {
		return s.Any(key, nil)
	}
	s.Open(key, '[')
	for i := range items {
		write(&items[i])
	}
	return s.Close(']')
}

// Word writes a value whose text never needs escaping.
func Word[T encoding.TextAppender](s *Scribe, key string, value T) *Scribe {
	var err error
	s.Bytes, err = value.AppendText(append(s.key(key), '"'))
	if s.Bytes = append(s.Bytes, '"'); s.Err == nil {
		s.Err = err
	}
	return s
}
