package process

import (
	"bufio"
	"errors"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"gamehall/source"
)

const (
	// MaxNote is how much is kept of what a bot prints for one decision.
	MaxNote = 2 << 10
	// MaxPrinted is how much is kept of the end of what a bot prints in one game.
	MaxPrinted = 64 << 10
	// endOfNote is a byte that text does not have.
	endOfNote = 0
)

// An errorOutput reads a bot's standard error, and cuts it into a note for each decision.
//
// Standard output and standard error are two pipes, so an answer may be read before the
// note that was printed ahead of it. To find where a note ends, we write a mark of our
// own into the bot's pipe once it has answered. All that comes before the mark is the note.
type errorOutput struct {
	readEnd, writeEnd *os.File
	// marks says that a mark has been read, and ended that the pipe has.
	marks, ended chan struct{}

	mu            sync.Mutex
	printed, note []byte
}

func newErrorOutput(echo io.Writer) (*errorOutput, error) {
	readEnd, writeEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	e := &errorOutput{readEnd: readEnd, writeEnd: writeEnd, marks: make(chan struct{}, 1), ended: make(chan struct{})}
	go e.read(echo)
	return e, nil
}

func (e *errorOutput) read(echo io.Writer) {
	defer close(e.ended)
	var from io.Reader = e.readEnd
	if echo != nil {
		from = io.TeeReader(from, echo)
	}
	reader := bufio.NewReader(from)
	for {
		text, err := reader.ReadSlice(endOfNote)
		if err != nil {
			e.keep(text)
			if errors.Is(err, bufio.ErrBufferFull) {
				continue
			}
			return
		}
		e.keep(text[:len(text)-1])
		select {
		case e.marks <- struct{}{}:
		default: // the bot has printed that byte itself
		}
	}
}

func (e *errorOutput) keep(text []byte) {
	e.mu.Lock()
	defer e.mu.Unlock()
	room := MaxNote - len(e.note)
	e.note = append(e.note, text[:min(len(text), room)]...)
	e.printed = append(e.printed, text...)
	if len(e.printed) > 2*MaxPrinted { // cutting it seldom keeps a flood cheap
		e.printed = append(e.printed[:0], e.printed[len(e.printed)-MaxPrinted:]...)
	}
}

// takeNote returns what has been printed since it was last called.
func (e *errorOutput) takeNote() string {
	if _, err := e.writeEnd.Write([]byte{endOfNote}); err == nil {
		select {
		case <-e.marks:
		case <-e.ended:
		}
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	note := asText(e.note)
	e.note = e.note[:0]
	return note
}

func (e *errorOutput) tail() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return asText(e.printed[max(len(e.printed)-MaxPrinted, 0):])
}

// close waits for the rest of the text, but not for a child that the bot has left behind.
func (e *errorOutput) close() {
	_ = e.writeEnd.Close()
	select {
	case <-e.ended:
	case <-time.After(finishTimeout):
	}
	_ = e.readEnd.Close()
}

// asText makes a bot's output safe for a terminal, and keeps its lines.
func asText(output []byte) string {
	var lines []string
	for line := range strings.Lines(string(output)) {
		line = strings.TrimRight(line, "\r\n")
		line = strings.ReplaceAll(line, "\t", "    ")
		lines = append(lines, source.Printable(line))
	}
	return strings.Join(lines, "\n")
}

// lastLines returns enough of the end of some output to hold a stack trace.
func lastLines(output string) string {
	const mostLines, mostBytes = 60, 8 << 10
	output = strings.ToValidUTF8(output[max(len(output)-mostBytes, 0):], "")
	lines := strings.Split(strings.TrimSpace(output), "\n")
	return strings.Join(lines[max(len(lines)-mostLines, 0):], "\n")
}

// afterAnError matches what Java, Node and Go print below an error's own line.
var afterAnError = regexp.MustCompile(`^\s*$|^\s+(at |\.\.\. \d+ more|\w+: |/)|^\s*[\]}],?$|^Node\.js v|^goroutine \d+ |^[\w./*()]+\(.*\)$|^exit status \d+$`)

// errorLine returns the last line of some output that says what went wrong.
func errorLine(output string) string {
	lines := strings.Split(output, "\n")
	for _, line := range slices.Backward(lines) {
		if !afterAnError.MatchString(line) {
			return strings.TrimSpace(line)
		}
	}
	return strings.TrimSpace(lines[len(lines)-1])
}
