package referee

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// longestMessage is in bytes. The course's first message, which lists every image, is under a megabyte.
const longestMessage = 16 << 20

// A line of a transcript is an event that the browser sent, a command that it was sent, or how the game was cut off.
type line struct {
	Ms      float64         `json:"ms"`
	Event   json.RawMessage `json:"event,omitempty"`
	Command json.RawMessage `json:"command,omitempty"`
	End     string          `json:"end,omitempty"`
	// Reason is the one that came with a closed connection, if any did.
	Reason string `json:"reason,omitempty"`
}

// The ways in which a game is cut off: by the back end, or by the referee when its time is up.
const (
	closedEnd  = "closed"
	stoppedEnd = "stopped"
)

func (l line) isWellFormed() bool {
	if l.End != "" {
		return (l.End == closedEnd || l.End == stoppedEnd) && l.Event == nil && l.Command == nil
	}
	return (l.Event == nil) != (l.Command == nil)
}

// checkEvent refuses an event that cannot be followed, as its answer would be blamed on the click before it.
func (j *judge) checkEvent(data []byte) error {
	event, err := readMessage(data, 0)
	if err != nil {
		return errors.New("has an event that is not a JSON object")
	}
	switch kind := strings.ToLower(event.Type); {
	case slices.Contains(startEvents, kind), slices.Contains(reportEvents, kind):
		return nil
	case !slices.Contains(clickEvents, kind):
		known := slices.Concat(startEvents, clickEvents, reportEvents)
		return fmt.Errorf("has the event %.40q, which is none of %s", event.Type, strings.Join(known, ", "))
	case kind == tileClick && (!event.TileX.given || !event.TileY.given):
		return errors.New("is a click on a tile, and needs tilex and tiley")
	case kind == cardClick && !event.Position.given:
		return errors.New("is a click on a card, and needs position")
	case !j.hasBegun:
		return errors.New("is a click before any initalize event, and a game can only be judged from its start")
	default:
		return nil
	}
}

// Judge judges a transcript, which is JSON Lines.
func Judge(transcript io.Reader, options Options) (*Report, error) {
	findings, err := newFindings(options)
	if err != nil {
		return nil, err
	}
	j := findings.newJudge()
	lines := bufio.NewScanner(transform.NewReader(transcript, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, longestMessage)
	var last line
	var damaged error
	for number := 1; lines.Scan(); number++ {
		text := bytes.TrimSpace(lines.Bytes())
		if len(text) == 0 {
			continue
		}
		if damaged != nil {
			return nil, damaged
		}
		var l line
		if json.Unmarshal(text, &l) != nil || !l.isWellFormed() {
			damaged = fmt.Errorf(`line %d is not like {"ms":1200,"event":{...}} or {"ms":1260,"command":{...}}`, number)
			continue
		}
		isReloaded := j.game.started && l.Command != nil && isGreeting(l.Command)
		if isReloaded || last.End != "" {
			j.endStep(int64(last.Ms))
			j = findings.newJudge()
		}
		if l.Event != nil {
			if err := j.checkEvent(l.Event); err != nil {
				return nil, fmt.Errorf("line %d %w", number, err)
			}
		}
		l.Command = asSent(l.Command)
		j.hear(l)
		last = l
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("a line cannot be read, or is over %d MB: %w", longestMessage>>20, err)
	}
	if !last.isWellFormed() {
		return nil, errors.Join(errors.New("the transcript has no event or command"), damaged)
	}
	if j.number == 1 && !j.hasBegun && last.End == "" {
		return nil, errors.New("the transcript has no initalize event; it needs what the browser sent, as well as the commands")
	}
	if damaged != nil { // whatever recorded it was stopped in the middle of a line
		findings.note("The last line of the transcript is cut short, and was left out.")
	}
	j.endStep(int64(last.Ms))
	return findings.report(), nil
}

// asSent undoes the quoting that lets a transcript hold a command which is not JSON.
func asSent(command []byte) []byte {
	var junk string
	if bytes.HasPrefix(command, []byte(`"`)) && json.Unmarshal(command, &junk) == nil && !json.Valid([]byte(junk)) {
		return []byte(junk)
	}
	return command
}

func isGreeting(command []byte) bool {
	var head struct{ Messagetype string }
	return bytes.Contains(command, []byte("actorReady")) && json.Unmarshal(command, &head) == nil && head.Messagetype == "actorReady"
}
