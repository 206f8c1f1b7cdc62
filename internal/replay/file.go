// Package replay is the file that holds a finished match, and the means to play
// it again from any point.
package replay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"gamehall/chance"
	"gamehall/internal/hall/store"
	"gamehall/internal/match"
	"gamehall/source"
)

// MaxSize is the limit on a replay file.
const MaxSize = 16 << 20

const (
	format  = "gamehall-replay"
	version = 1
)

// A File is a whole match: it needs nothing else to be played again.
type File struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Game    string `json:"game"`
	// Rules is the version of the game's rules.
	Rules   int             `json:"rules"`
	Names   [2]string       `json:"names"`
	Seed    *chance.Seed    `json:"seed"`
	Options json.RawMessage `json:"options"`
	Result  json.RawMessage `json:"result"`
	// Inputs are "seat:action" in the card game, and "frame:key" in Pac-Man.
	Inputs  []string        `json:"inputs"`
	Content json.RawMessage `json:"content"`
}

// New returns a file that has yet to be given its content, inputs and result.
func New(game string, rules int, seed chance.Seed) *File {
	return &File{Format: format, Version: version, Game: game, Rules: rules, Seed: &seed, Options: json.RawMessage("{}"), Inputs: []string{}}
}

// Input returns an entry of [File.Inputs].
func Input(seatOrFrame int, text string) string { return strconv.Itoa(seatOrFrame) + ":" + text }

// ErrUnfinished is for a match whose seed and hidden cards must stay secret.
var ErrUnfinished = errors.New("the match has no replay until it has ended")

// FromStore returns the file of a finished match.
func FromStore(ctx context.Context, st store.Store, id string) (*File, error) {
	m, err := st.Load(ctx, id)
	if err != nil {
		return nil, err
	}
	f := New(m.Game, m.Rules, m.Seed)
	f.Names, f.Options = store.Names(m.Seats), json.RawMessage(m.Options)
	for _, r := range m.Records {
		switch r.Kind {
		case store.Action:
			f.Inputs = append(f.Inputs, Input(r.Seat, r.Text))
		case store.Key:
			f.Inputs = append(f.Inputs, Input(r.Frame, r.Text))
		case store.Result:
			f.Result = json.RawMessage(r.Text)
		default: // progress and claims matter only while a game is running
		}
	}
	if f.Result == nil {
		return nil, ErrUnfinished
	}
	f.Content, err = st.Content(ctx, m.Content)
	return f, err
}

// Parse reads a replay file. Its error names the file, a place in it and the cause.
func Parse(name string, data []byte) (*File, error) {
	text := source.DecodeUpTo(MaxSize, name, data)
	if text.Failed() {
		return nil, text.Problems()
	}
	var f File
	err := json.Unmarshal([]byte(text.Text()), &f)
	at := source.Start(name)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, source.Errorf(text.PlaceOf(int(syntax.Offset)-1), "not a replay, as it is not valid JSON: %v", err)
	}
	switch wrong, mistyped := errors.AsType[*json.UnmarshalTypeError](err); {
	case f.Format != format:
		return nil, source.Errorf(at, "not a replay, as it lacks \"format\": %q", format)
	case f.Version > version:
		return nil, source.Errorf(at, "a newer gamehall wrote it (version %d; this one reads up to %d)", f.Version, version)
	case mistyped:
		return nil, source.Errorf(text.PlaceOf(int(wrong.Offset)-1), "%s cannot be this %.40s", wrong.Field, wrong.Value)
	case err != nil:
		return nil, source.Errorf(at, "%v", err)
	case f.Version < 1 || f.Seed == nil || f.Content == nil || f.Result == nil:
		return nil, source.Errorf(at, "a replay needs a version, a seed, content and a result")
	}
	return &f, nil
}

// A Tape is a [*Tactics] or a [*PacMan]. It never changes.
type Tape interface {
	Game() string
	// Final returns the last view or frame.
	Final() any
}

// Play runs the whole match, and checks that it ends as the file says.
func (f *File) Play(ctx context.Context) (Tape, error) {
	switch f.Game {
	case match.TacticsGame:
		return f.playTactics(ctx)
	case match.PacManGame:
		return f.playPacMan(ctx)
	default:
		return nil, fmt.Errorf("unknown game %.40q", f.Game)
	}
}

// splitInput reads "number:text".
func splitInput(input string) (number int, text string, err error) {
	before, text, _ := strings.Cut(input, ":")
	if number, err = strconv.Atoi(before); err != nil {
		err = errors.New("it must start with a number and a colon")
	}
	return number, text, err
}

func inputError(i int, input string, cause error) error {
	return fmt.Errorf("input %d (%.40q): %v", i+1, input, cause) //nolint:errorlint // a refusal in the file is not the caller's
}

// checkResult compares by value, since the file may have been reformatted.
func (f *File) checkResult(reached store.Record) error {
	var recorded, actual any
	_, _ = json.Unmarshal(f.Result, &recorded), json.Unmarshal([]byte(reached.Text), &actual) // both are known to be JSON
	if !reflect.DeepEqual(recorded, actual) {
		compact, _ := json.Marshal(recorded)
		return fmt.Errorf("its recorded result is %.200s, but its inputs give %s", compact, reached.Text)
	}
	return nil
}
