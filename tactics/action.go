package tactics

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Verb is a kind of action.
type Verb uint8

// The verbs. The zero Action is no action, and is refused.
const (
	Move Verb = iota + 1
	Attack
	Play
	// Place chooses the next tile for a spell that is cast several times over.
	Place
	End
	// Concede is allowed at any time, and is never listed as legal.
	Concede
)

// The forms of the actions, by verb.
var usages = []string{"", "move b3 d3", "attack d3 e3", "play 2 c3", "place c4", "end", "concede"}

// An Action is one thing that a player does.
type Action struct {
	Verb Verb
	From Tile  // for Move and Attack
	Slot uint8 // for Play, from 1
	To   Tile  // for all but End and Concede
}

// ParseAction reads an action such as "move b3 d3". Its error is a [*Refusal].
func ParseAction(text string) (Action, error) {
	words := strings.Fields(strings.ToLower(text))
	verb := slices.IndexFunc(usages, func(usage string) bool {
		return len(words) > 0 && strings.HasPrefix(usage+" ", words[0]+" ")
	})
	if verb < 0 {
		return Action{}, refuse(BadAction, "%.40q is not an action; use move, attack, play, place, end or concede.", text)
	}
	a := Action{Verb: Verb(verb)}
	if len(words) != len(strings.Fields(usages[verb])) {
		return Action{}, refuse(BadAction, "%.40q is not an action; write it like %q.", text, usages[verb])
	}
	var err error
	switch a.Verb {
	case Move, Attack:
		a.From, err = ParseTile(words[1])
	case Play:
		a.Slot = words[1][0] - '0'
		if len(words[1]) > 1 || a.Slot < 1 || a.Slot > HandSize {
			err = fmt.Errorf("%.20q is not a hand slot from 1 to %d", words[1], HandSize)
		}
	default:
	}
	if len(words) > 1 && err == nil {
		a.To, err = ParseTile(words[len(words)-1])
	}
	if err != nil {
		return Action{}, refuse(BadAction, "%v.", err)
	}
	return a, nil
}

func (a Action) String() string { return string(a.appendTo(make([]byte, 0, 16))) }

func (a Action) appendTo(b []byte) []byte {
	switch a.Verb {
	case Move:
		b = append(b, "move "...)
		b = a.From.appendTo(b)
	case Attack:
		b = append(b, "attack "...)
		b = a.From.appendTo(b)
	case Play:
		b = append(b, "play "...)
		b = strconv.AppendInt(b, int64(a.Slot), 10)
	case Place:
		b = append(b, "place"...)
	case End, Concede:
		return append(b, usages[a.Verb]...)
	default:
		return append(b, "no action"...)
	}
	b = append(b, ' ')
	return a.To.appendTo(b)
}

// AppendText implements [encoding.TextAppender].
func (a Action) AppendText(b []byte) ([]byte, error) { return a.appendTo(b), nil }

// MarshalText implements [encoding.TextMarshaler].
func (a Action) MarshalText() ([]byte, error) { return a.AppendText(make([]byte, 0, 16)) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (a *Action) UnmarshalText(text []byte) (err error) {
	*a, err = ParseAction(string(text))
	return err
}
