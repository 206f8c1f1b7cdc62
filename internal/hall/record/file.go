package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gamehall/chance"
	"gamehall/source"
)

// MaxFileSize is the limit on a replay file.
const MaxFileSize = 16 << 20

// maxValues is more than a file of that size has, even if it is all keys of Pac-Man.
const maxValues = MaxFileSize / 8

const (
	fileFormat  = "gamehall-replay"
	fileVersion = 1
)

// A File is a whole match. It needs nothing else to be played again.
type File struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Game    string `json:"game"`
	// Rules is the version of the game's rules.
	Rules int       `json:"rules"`
	Names [2]string `json:"names"`
	// NoGuest is set if the match ended before anyone took its invite.
	NoGuest bool            `json:"noGuest,omitempty"`
	Seed    *chance.Seed    `json:"seed"`
	Options json.RawMessage `json:"options"`
	Result  json.RawMessage `json:"result"`
	// Inputs are "seat:action" for an [Action], and "frame:key" for a [Key].
	Inputs []string `json:"inputs"`
	// Remarks say why some inputs were made. They change nothing in the game.
	Remarks []InputRemark `json:"remarks,omitempty"`
	// Notes are what bots printed while they chose some inputs.
	Notes []InputNote `json:"notes,omitempty"`
	// Forfeits and CalledOff say that the game was not played out. Its last remarks put them in words.
	Forfeits  []SeatForfeit   `json:"forfeits,omitempty"`
	CalledOff bool            `json:"calledOff,omitempty"`
	Content   json.RawMessage `json:"content"`

	// Warnings are what [ParseFile] found odd, but could read past.
	Warnings source.Problems `json:"-"`
}

// An InputRemark is a sentence about an input. Inputs count from 1.
type InputRemark struct {
	Input int    `json:"input"`
	Text  string `json:"text"`
}

// An InputNote is what a bot printed on the way to an input, or to its forfeit.
type InputNote struct {
	Input int `json:"input"`
	// Seat is the bot's. Older files leave it out.
	Seat int    `json:"seat,omitempty"`
	Text string `json:"text"`
}

// A SeatForfeit is why a seat lost without playing the game out.
type SeatForfeit struct {
	Seat  int    `json:"seat"`
	Cause string `json:"cause"`
}

// A Replay is a [File] that its game has played through and found true. It never changes.
type Replay interface {
	// Final returns the last view of the game, for printing as JSON.
	Final() any
	// Size returns about how many bytes of memory it takes, with its content.
	Size() int
}

// ErrUnfinished is for a match whose seed must still stay secret.
var ErrUnfinished = errors.New("the match has no replay until it has ended")

// File returns the replay file of a finished match, without its content.
func (m *Match) File() (*File, error) {
	f := m.FileSoFar()
	if f.Result == nil {
		return nil, ErrUnfinished
	}
	return f, nil
}

// FileSoFar is [Match.File] for a match that may still be going on. Its seed is then a secret.
func (m *Match) FileSoFar() *File {
	f := &File{
		Format:  fileFormat,
		Version: fileVersion,
		Game:    m.Game,
		Rules:   m.Rules,
		Names:   Names(m.Seats),
		Seed:    new(m.Seed),
		Options: json.RawMessage(m.Options),
		Inputs:  []string{},
	}
	f.NoGuest = slices.ContainsFunc(m.Seats, func(s Seat) bool { return s.InviteHash != "" && s.TokenHash == "" })
	for _, r := range m.Records {
		f.add(r)
	}
	return f
}

func (f *File) add(r Record) {
	nextInput := len(f.Inputs) + 1
	if remark := r.Remark(f.Names); remark != "" {
		f.Remarks = append(f.Remarks, InputRemark{nextInput, remark})
	}
	switch r.Kind {
	case Action:
		f.Inputs = append(f.Inputs, Input(r.Seat, r.Text))
	case Key:
		f.Inputs = append(f.Inputs, Input(r.Frame, r.Text))
	case Note:
		f.Notes = append(f.Notes, InputNote{nextInput, r.Seat, r.Text})
	case Forfeit:
		f.Forfeits = append(f.Forfeits, SeatForfeit{r.Seat, r.Text})
	case CalledOff:
		f.CalledOff = true
	case Result:
		f.Result = json.RawMessage(r.Text)
	case Remark, Progress, Claim: // a remark has been added, and the others matter only while a game is running
	}
}

// ParseFile reads a replay file. Its error names the file, a place in it and the cause.
func ParseFile(name string, data []byte) (*File, error) {
	text := source.DecodeUpTo(MaxFileSize, name, data)
	if text.Failed() {
		return nil, text.Problems()
	}
	// A value takes far more memory than its comma, so a list of empty ones could fill it.
	if strings.Count(text.Text(), ",") > maxValues {
		return nil, source.Errorf(source.Start(name), "not a replay, as it has more values than any game could give")
	}
	f := &File{Warnings: text.Problems()}
	err := json.Unmarshal([]byte(text.Text()), f)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		problem := source.Errorf(text.PlaceOf(int(syntax.Offset)-1), "not a replay, as it is not valid JSON: %v", err)
		return nil, append(f.Warnings, problem...)
	}
	start := source.Start(name)
	wrongType, hasWrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case f.Format != fileFormat:
		return nil, source.Errorf(start, "not a replay, as it lacks \"format\": %q", fileFormat)
	case f.Version > fileVersion:
		return nil, source.Errorf(start, "a newer gamehall wrote it (version %d; this one reads up to %d)", f.Version, fileVersion)
	case hasWrongType:
		return nil, source.Errorf(text.PlaceOf(int(wrongType.Offset)-1), "%s cannot be this %.40s", wrongType.Field, wrongType.Value)
	case err != nil:
		return nil, source.Errorf(start, "%v", err)
	case f.Version < 1 || f.Seed == nil || f.Content == nil || f.Result == nil:
		return nil, source.Errorf(start, "a replay needs a version, a seed, content and a result")
	}
	return f, nil
}

// Input returns an entry of [File.Inputs].
func Input(seatOrFrame int, text string) string { return strconv.Itoa(seatOrFrame) + ":" + text }

// SplitInput reads what [Input] wrote.
func SplitInput(input string) (seatOrFrame int, text string, err error) {
	number, text, _ := strings.Cut(input, ":")
	seatOrFrame, err = strconv.Atoi(number)
	if err != nil {
		return 0, "", errors.New("it must start with a number and a colon")
	}
	return seatOrFrame, text, nil
}

// InputError says what is wrong with the input at an index. It keeps only the
// words of the cause, so that nobody takes it for a refusal of their own action.
func (f *File) InputError(index int, cause error) error {
	return fmt.Errorf("input %d (%.40q): %s", index+1, f.Inputs[index], cause.Error())
}
