// Package record says what is kept of a match: a header and a list of inputs. It
// also has the replay file, which holds the same in one piece. It knows no game
// and no database.
package record

import (
	"fmt"
	"time"

	"gamehall/chance"
)

// A Match is all that is kept about one, apart from its [Content].
type Match struct {
	Header
	Seats   []Seat
	Records []Record
}

// A Header is what a match began with. It never changes.
type Header struct {
	ID   string
	Game string
	// Rules is the version of the game's rules that the match is played under.
	Rules int
	// Content is the hash of the match's [Content].
	Content string
	Seed    chance.Seed
	// Options are the game's own, as JSON.
	Options string
	Created time.Time
}

// A Seat is a person's place in a match. Only hashes of its secrets are kept.
type Seat struct {
	Number     int
	Name       string
	TokenHash  string // empty until the seat is taken
	InviteHash string
	Taken      time.Time
}

// Names returns what the players are called, by seat.
func Names(seats []Seat) [2]string {
	var names [2]string
	for _, seat := range seats {
		if 1 <= seat.Number && seat.Number <= len(names) {
			names[seat.Number-1] = seat.Name
		}
	}
	return names
}

// Seated returns how many of the seats have been taken.
func Seated(seats []Seat) int {
	count := 0
	for _, seat := range seats {
		if seat.TokenHash != "" {
			count++
		}
	}
	return count
}

// A Record is one entry of a match's log. Seq counts from 1 with no gaps.
type Record struct {
	Seq   int
	Kind  Kind
	Seat  int
	Frame int
	Text  string
	Time  time.Time
	// Score puts a [Result] among the high scores of its content. It is nil for a
	// match that does not compete, and in any record that is read back.
	Score *int `json:"-"`
}

// A Kind says what a [Record] means.
type Kind string

// The kinds of record. A game with turns logs actions. A game that runs in
// frames logs keys, progress and claims. Both end with a result.
const (
	// Action is something that Seat did, whoever chose it.
	Action Kind = "action"
	// Key is an input given just before Frame.
	Key Kind = "key"
	// Progress says that Frame has been played, with no keys but the logged ones.
	Progress Kind = "progress"
	// Claim says that the process named in Text plays the frames after Frame.
	Claim Kind = "claim"
	// Remark is a sentence about the next action, such as why the server took it.
	Remark Kind = "remark"
	// Forfeit says that Seat loses for the cause in Text. If both seats do, nobody wins.
	Forfeit Kind = "forfeit"
	// CalledOff says that the match is ended unfinished, and counts for nobody. Text says why.
	CalledOff Kind = "called-off"
	// Note is what the bot in Seat printed while it chose the next action or key.
	Note Kind = "note"
	// Result is the end, as JSON in Text.
	Result Kind = "result"
)

// Kinds lists every kind of record.
var Kinds = []Kind{Action, Key, Progress, Claim, Remark, Forfeit, CalledOff, Note, Result}

// CheckNumbering returns an error if a record is missing from the log.
func (m *Match) CheckNumbering() error {
	for i, r := range m.Records {
		if r.Seq != i+1 {
			return fmt.Errorf("record %d is missing", i+1)
		}
	}
	return nil
}
