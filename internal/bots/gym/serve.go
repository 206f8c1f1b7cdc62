package gym

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"gamehall/chance"
	"gamehall/internal/bots"
)

// maxRequest is many times the size of any view, and holds the seeds of the largest batch.
const maxRequest = 4 << 20

// noAnswer is the tag of a request that wants no answer, which saves Python a wait.
const noAnswer = "-"

// A session is all that one Python process has asked the program to keep.
type session struct {
	openers map[string]Opener
	// games are by the handles that Python chose for them.
	games map[int]*game
	batch *batch
	legal []bots.Action // kept only for its room
}

// Serve answers requests until there are no more. The Python package is its only
// client, and comes with its own copy of the program, so the two can change together.
//
// A request is a line, "TAG VERB HANDLE ARGUMENT". Its answer is the line "TAG ok RESULT", or
// "TAG error MESSAGE" with the message in JSON. By the tag, Python skips an answer
// that it stopped waiting for at a Ctrl-C.
func Serve(in io.Reader, out io.Writer, openers map[string]Opener) error {
	s := &session{openers: openers, games: map[int]*game{}}
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxRequest)
	var answer []byte
	for lines.Scan() {
		tag, request, _ := strings.Cut(lines.Text(), " ")
		answer = s.answer(answer[:0], tag, request)
		if tag == noAnswer {
			continue
		}
		if _, err := out.Write(answer); err != nil {
			return err
		}
	}
	return lines.Err()
}

func (s *session) answer(line []byte, tag, request string) []byte {
	line = append(line, tag...)
	result, err := s.do(append(line, " ok "...), request)
	if err != nil {
		result, _ = appendJSON(append(line, " error "...), err.Error()) // a string always marshals
	}
	return append(result, '\n')
}

// do carries out a request, and appends its result.
func (s *session) do(result []byte, request string) ([]byte, error) {
	verb, rest, _ := strings.Cut(request, " ")
	handleText, argument, _ := strings.Cut(rest, " ")
	handle, err := strconv.Atoi(handleText)
	if err != nil {
		return nil, fmt.Errorf("%.40q is not a handle", handleText)
	}
	switch verb {
	case "open":
		return s.open(result, handle, argument)
	case "drop":
		delete(s.games, handle)
		return result, nil
	case "reset-batch", "step-batch", "copy-from-batch":
		return s.doToBatch(result, verb, handle, argument)
	}
	g, found := s.games[handle]
	if !found {
		return nil, fmt.Errorf("there is no game %d", handle)
	}
	switch verb {
	case "clone":
		clone, err := strconv.Atoi(argument)
		if err == nil {
			s.games[clone] = g.clone()
		}
		return result, err
	case "make-batch":
		return s.makeBatch(result, g, argument)
	case "status":
		return s.appendStatus(result, g), nil
	}
	if change, found := changes[verb]; found {
		if err := change(g, argument); err != nil {
			return nil, err
		}
		return s.appendStatus(result, g), nil
	}
	question, found := questions[verb]
	if !found {
		return nil, fmt.Errorf("there is no request %.40q", verb)
	}
	value, err := question(g, argument)
	if err != nil {
		return nil, err
	}
	return appendJSON(result, value)
}

func appendJSON(text []byte, value any) ([]byte, error) {
	encoded, err := json.Marshal(value)
	return append(text, encoded...), err
}

// appendStatus appends "TURN;SCORE;ACTION;ACTION...", with the first seat's score. It
// follows every change, because a search nearly always asks for it next.
func (s *session) appendStatus(text []byte, g *game) []byte {
	text = strconv.AppendInt(text, int64(g.episode.Turn()), 10)
	text = append(text, ';')
	text = strconv.AppendInt(text, int64(g.score(1)), 10)
	s.legal = g.episode.AppendLegal(s.legal[:0])
	for _, action := range s.legal {
		text = append(text, ';')
		text = g.episode.AppendName(text, action)
	}
	return text
}

// open reads "GAME SEED OPTIONS", and its result is the warnings.
func (s *session) open(result []byte, handle int, argument string) ([]byte, error) {
	name, rest, _ := strings.Cut(argument, " ")
	open, found := s.openers[name]
	if !found {
		return nil, fmt.Errorf("unknown game %.40q", name)
	}
	seed, options, err := cutSeed(rest)
	if err != nil {
		return nil, err
	}
	task, problems, err := open([]byte(options))
	if err != nil {
		return nil, err
	}
	g, err := newGame(task, seed)
	if err != nil {
		return nil, err
	}
	s.games[handle] = g
	warnings := []string{}
	for _, problem := range problems {
		warnings = append(warnings, problem.String())
	}
	return appendJSON(result, warnings)
}

func (s *session) makeBatch(result []byte, model *game, argument string) ([]byte, error) {
	if s.batch != nil {
		return nil, fmt.Errorf("there is already a batch, of %d", len(s.batch.runs))
	}
	var options batchOptions
	err := ReadOptions([]byte(argument), &options)
	if err != nil {
		return nil, err
	}
	s.batch, err = newBatch(model, options)
	if err != nil {
		return nil, err
	}
	return appendJSON(result, s.batch.layout)
}

func (s *session) doToBatch(result []byte, verb string, handle int, argument string) ([]byte, error) {
	if s.batch == nil {
		return nil, fmt.Errorf("%s needs a batch", verb)
	}
	switch verb {
	case "step-batch":
		return result, s.batch.step()
	case "reset-batch":
		var seeds []*chance.Seed
		if err := json.Unmarshal([]byte(argument), &seeds); err != nil {
			return nil, err
		}
		return result, s.batch.reset(seeds)
	default: // the copy gets the handle, and the result is its seed
		if !s.batch.started {
			return nil, errNotReset
		}
		i, err := strconv.Atoi(argument)
		if err != nil || i < 0 || i >= len(s.batch.runs) {
			return nil, fmt.Errorf("the index must be from 0 to %d, not %.40s", len(s.batch.runs)-1, argument)
		}
		s.games[handle] = s.batch.runs[i].game.clone()
		return appendJSON(result, s.batch.runs[i].seed)
	}
}
