package referee

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// longestMessage is in bytes. The course's first message, which lists every image, is under a megabyte.
const longestMessage = 16 << 20

// A line of a transcript is an event that the browser sent, or a command that it was sent.
type line struct {
	Ms      float64         `json:"ms"`
	Event   json.RawMessage `json:"event,omitempty"`
	Command json.RawMessage `json:"command,omitempty"`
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
		if json.Unmarshal(text, &l) != nil || (l.Event == nil) == (l.Command == nil) {
			damaged = fmt.Errorf(`line %d is not like {"ms":1200,"event":{...}} or {"ms":1260,"command":{...}}`, number)
			continue
		}
		if j.game.started && l.Command != nil && isGreeting(l.Command) { // the page was loaded again
			j.endStep(int64(last.Ms))
			j = findings.newJudge()
		}
		j.hear(l)
		last = l
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("a line cannot be read, or is over %d MB: %w", longestMessage>>20, err)
	}
	if last.Event == nil && last.Command == nil {
		return nil, errors.Join(errors.New("the transcript has no event or command"), damaged)
	}
	if damaged != nil { // whatever recorded it was stopped in the middle of a line
		findings.note("The last line of the transcript is cut short, and was left out.")
	}
	j.endStep(int64(last.Ms))
	return findings.report(), nil
}

func isGreeting(command []byte) bool {
	var head struct{ Messagetype string }
	return bytes.Contains(command, []byte("actorReady")) && json.Unmarshal(command, &head) == nil && head.Messagetype == "actorReady"
}
