package gym

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"gamehall/chance"
	"gamehall/source"
)

// maxLine holds the largest set of cards, or all the actions of the longest game, many times over.
const maxLine = 64 << 20

// keptTasks is how many different choices of options are not read again.
const keptTasks = 16

// A session is all that one Python process has asked the program to keep.
type session struct {
	openers map[string]Opener
	// tasks are by "GAME OPTIONS".
	tasks *lru.Cache[string, Task]
	// games are by the handles that Python chose for them.
	games map[int]*game
	batch *batch
	reporter
}

// Serve answers requests until there are no more. The Python package is its only
// client, and comes with its own copy of the program, so the two can change together.
//
// A request is "VERB HANDLE ARGUMENT". A line is a tag, a space, and one or more requests with tabs
// between them, so that Python waits once for them all. They stop at the first error. The answer is
// the line "TAG ok RESULT" with the last one's result, or "TAG error MESSAGE" with the message in JSON.
// By the tag, Python skips an answer that it stopped waiting for at a Ctrl-C.
func Serve(in io.Reader, out io.Writer, openers map[string]Opener) error {
	s := &session{openers: openers, games: map[int]*game{}}
	s.tasks, _ = lru.New[string, Task](keptTasks) // it fails only for a size under 1
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLine)
	var answer []byte
	for lines.Scan() {
		tag, requests, _ := strings.Cut(lines.Text(), " ")
		answer = s.answer(answer, tag, requests)
		if _, err := out.Write(answer); err != nil {
			return err
		}
	}
	return lines.Err()
}

// answer uses the room of an earlier answer again.
func (s *session) answer(room []byte, tag, requests string) []byte {
	line := room[:0]
	line = append(line, tag...)
	line = append(line, " ok "...)
	var result []byte
	for request := range strings.SplitSeq(requests, "\t") {
		var err error
		result, err = s.do(line, request)
		if err != nil {
			result, _ = appendJSON(append(line[:len(tag)], " error "...), err.Error()) // a string always marshals
			break
		}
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
	case "check":
		return s.check(result, argument)
	case "open":
		return result, s.open(handle, argument)
	case "drop":
		delete(s.games, handle)
		return result, nil
	case "reset-batch", "step-batch", "reset-runs", "waiting-runs":
		return s.doToBatch(result, verb, argument)
	case "copy-run", "save-run", "load-run", "answer-run":
		return s.doToRun(result, verb, handle, argument)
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
		return s.appendStatus(result, g.Setup, g.episode), nil
	case "children":
		return s.appendChildren(result, g), nil
	}
	if change, found := changes[verb]; found {
		return result, change(g, argument)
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

// taskFor reads "GAME OPTIONS".
func (s *session) taskFor(argument string) (Task, source.Problems, error) {
	if task, found := s.tasks.Get(argument); found {
		return task, nil, nil
	}
	name, options, _ := strings.Cut(argument, " ")
	open, found := s.openers[name]
	if !found {
		return Task{}, nil, fmt.Errorf("unknown game %.40q", name)
	}
	task, problems, err := open([]byte(options))
	if err == nil && task.Inline == nil { // a file may have changed by the next time
		s.tasks.Add(argument, task)
	}
	return task, problems, err
}

// check reads some options. Its result is the warnings about their files, and [Task.Inline].
func (s *session) check(result []byte, argument string) ([]byte, error) {
	task, problems, err := s.taskFor(argument)
	if err != nil {
		return nil, err
	}
	warnings := []string{}
	for _, problem := range problems {
		warnings = append(warnings, problem.String())
	}
	return appendJSON(result, map[string]any{"warnings": warnings, "inline": task.Inline})
}

func (s *session) open(handle int, argument string) error {
	task, _, err := s.taskFor(argument)
	if err != nil {
		return err
	}
	g, err := newGame(task, chance.Seed{})
	if err == nil {
		s.games[handle] = g
	}
	return err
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

func (s *session) doToBatch(result []byte, verb, argument string) ([]byte, error) {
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
	case "reset-runs":
		if !s.batch.started {
			return nil, errNotReset
		}
		return result, s.batch.resetSome(argument)
	default:
		return appendJSON(result, s.batch.waiting())
	}
}

// doToRun is for a request whose argument starts with the index of one game in the batch.
func (s *session) doToRun(result []byte, verb string, handle int, argument string) ([]byte, error) {
	b := s.batch
	if b == nil || !b.started && verb != "load-run" {
		return nil, errNotReset
	}
	i, rest, err := b.cutIndex(argument)
	if err != nil {
		return nil, err
	}
	switch verb {
	case "copy-run": // the copy gets the handle
		s.games[handle] = b.runs[i].game.clone()
		return appendJSON(result, b.runs[i].news(rest))
	case "save-run":
		return appendJSON(result, b.save(i))
	case "load-run":
		return result, b.load(i, rest)
	default:
		return result, b.answer(i, rest)
	}
}
