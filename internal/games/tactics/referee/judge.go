// Package referee holds any back end of the card game to the rules. It rebuilds the board from the
// commands that a browser would be sent, and asks package tactics what should have happened.
//
// A false accusation is its worst fault. So what it cannot know it does not judge, and after a
// broken rule it takes up the board as shown. [Judge] reads a transcript, and [Play] makes its own.
package referee

import (
	"fmt"
	"slices"
	"strings"

	"gamehall/tactics"
)

const (
	// longestSleep is how many milliseconds a back end may pause in the middle of an answer.
	longestSleep = 5000
	// mostCommands is the most that one click may be answered with.
	mostCommands = 20_000
	// lateRound is the first in which the computer's deck, which cannot be seen, may have run out.
	lateRound = 12
)

// A judge follows one game, line by line.
type judge struct {
	*findings
	number int
	game   game
	// hasBegun is set once the browser has asked for the board.
	hasBegun bool
	// The step that is being heard.
	event    message
	commands []message
	// judged is set once the step is over. Any more commands belong to the next.
	judged bool
	// lastHeard is when the back end was last sent a click or told of a move, or sent a command.
	lastHeard int64
	// busySince is when the back end last paused, or was clicked.
	busySince int64
	// gap is the longest that it has paused in this step.
	gap    int64
	clicks []string
	// held are checks that count only if the back end turns out to be alive.
	held []check
}

func (f *findings) newJudge() *judge {
	f.games++
	return &judge{findings: f, number: f.games, game: game{cards: f.cards}}
}

func (j *judge) hear(l line) {
	ms := int64(l.Ms)
	if l.Command != nil {
		j.hearCommand(l.Command, ms)
		return
	}
	if l.End != "" {
		j.hearEnd(l)
		return
	}
	event, _ := readMessage(l.Event, ms) // one that cannot be read is no click
	event.Type = strings.ToLower(event.Type)
	switch {
	case slices.Contains(clickEvents, event.Type):
		j.endStep(ms)
		j.judged = false
		j.event = event
		j.clicks = append(j.clicks, j.tellClick())
		j.lastHeard = ms
		j.busySince = ms
	case slices.Contains(startEvents, event.Type):
		j.hasBegun = true
		if !j.game.started {
			j.event.ms = ms
			j.lastHeard = ms
			j.busySince = ms
		}
	case event.Type == "unitstopped":
		j.lastHeard = ms
	}
}

// hearEnd leaves the last click unjudged, as its answer was cut short.
func (j *judge) hearEnd(l line) {
	ms := int64(l.Ms)
	j.judged = true
	switch {
	case l.End == closedEnd && j.try(ms).endedBy == "":
		reason := ""
		if l.Reason != "" {
			reason = fmt.Sprintf(" The reason was %.200q.", l.Reason)
		}
		j.problem(ms, "closed", "The back end closed the connection after %s, as one does when it crashes.%s", j.lastClick(), reason)
	case j.number > 1 || j.game.started:
	case len(j.commands) == 0:
		j.problem(ms, "silent", "The back end had drawn nothing when the time ran out.")
	default:
		j.note("The time ran out before the back end had finished drawing the board.")
	}
}

// isBusy reports whether the back end is in the middle of a run of commands.
func (j *judge) isBusy(now int64) bool { return now-j.lastHeard < margin.Milliseconds() }

// isEndless reports whether an answer has gone on for too long to be one that will end.
func (j *judge) isEndless(s *step, now int64) bool {
	idleSince := j.busySince
	if len(s.changes) > 0 {
		idleSince = max(idleSince, s.changes[len(s.changes)-1].ms)
	}
	chatters := j.isBusy(now) && now-idleSince > longestChatter.Milliseconds()
	return chatters || s.seen.lastChange-j.event.ms > longestAnswer.Milliseconds()
}

func (j *judge) hearCommand(data []byte, ms int64) {
	command, err := readCommand(data, ms)
	switch {
	case err != nil:
		j.problem(ms, "junk", "The back end sent junk (%v): %.120s", err, data)
	case command.Type == "ERR":
		j.note(fmt.Sprintf("The back end sent an error: %.200s", command.Error))
	case command.Type == "actorReady":
	case len(j.commands) >= mostCommands:
		j.problem(ms, "flood", "The back end sent over %d commands after %s, and was not followed further.", mostCommands, j.lastClick())
		j.game.lost = true
	default:
		j.commands = append(j.commands, command)
		if !j.isBusy(ms) {
			j.busySince = ms
		}
		if len(j.commands) > 1 || j.game.started {
			j.gap = max(j.gap, min(ms-j.lastHeard, longestSleep))
		}
		j.lastHeard = ms
	}
}

func (j *judge) problem(ms int64, kind, format string, args ...any) {
	j.addProblem(Problem{Kind: kind, Game: j.number, Ms: ms, Says: fmt.Sprintf(format, args...)})
}

func (j *judge) lastClick() string {
	if len(j.clicks) == 0 {
		return "initalize"
	}
	return "the click on " + j.clicks[len(j.clicks)-1]
}

func (j *judge) tellClick() string {
	switch j.event.Type {
	case tileClick:
		if tile, onBoard := (&watcher{origin: j.game.origin}).tileAt(j.event.sentTile); onBoard {
			return tile.String()
		}
	case cardClick:
		if position := j.event.Position.value; 1 <= position && position <= tactics.HandSize {
			return fmt.Sprintf("card %d (%s)", position, j.game.screen.hand[position-1])
		}
	case turnClick:
		return "End Turn"
	}
	return "elsewhere"
}

// try judges the step so far, and changes nothing.
func (j *judge) try(now int64) *step {
	s := &step{game: j.game, click: j.event}
	if !s.started {
		s.origin = originOf(j.commands)
	}
	s.seen = &watcher{screen: s.screen, catalogue: s.cards, origin: s.origin, lastChange: j.event.ms}
	s.seen.watchAll(j.commands)
	s.scene = scene{s.screen, s.seen.changes}
	// A back end that draws the same things over and over is never quiet.
	s.settled = now-j.lastHeard >= max(j.usualPause(j.event.Type, j.game.isPoised()), j.gap) || now-s.seen.lastChange > 2*longestSleep
	s.judge()
	return s
}

// endStep judges the step that has been heard, and keeps the result.
func (j *judge) endStep(now int64) {
	if j.judged {
		return
	}
	j.judged = true
	wasStarted := j.game.started
	s := j.try(now)
	isEndless := j.isEndless(s, now)
	if isEndless {
		j.problem(now, "flood", "The back end never stopped sending after %s, and was not followed further.", j.lastClick())
	}
	if isEndless || !wasStarted && !j.checkStart(s, now) {
		s.checks = nil
		s.lost = true
		s.whyLost = "" // a problem or a note has said why
	}
	j.notePause(j.event.Type, s.acts, j.gap)
	if s.seen.woke {
		j.keep(j.held)
		j.held = nil
	}
	for _, c := range s.checks {
		c.game = j.number
		c.clicks = slices.Clip(j.clicks)
		c.units = slices.Concat(c.units, j.game.Units, s.Units)
		if c.needsLife {
			j.held = append(j.held, c)
		} else {
			j.keep([]check{c})
		}
	}
	for _, p := range s.unknown {
		j.note(fmt.Sprintf("A unit with the sprite %.60q is of no known card, so the board was not judged while it stood there. --template may tell which it is.", p.sprite))
	}
	if m := s.seen.offBoard; m != nil {
		j.note(fmt.Sprintf("The back end sent %s for a tile off the board, such as (%d, %d).", m.Type, m.Tile.is.TileX.value, m.Tile.is.TileY.value))
	}
	if s.deadTurns > 1 && !s.lost {
		// A deck that has run out may have ended the game.
		s.giveUpIf(s.Round >= lateRound, deckMayBeOut)
		if s.Round < lateRound && !j.failed[drawRule] {
			j.problem(now, "silent", "The back end stopped answering in round %d. Two clicks on End Turn, and all between them, changed nothing.", s.Round)
		}
		s.giveUp("End Turn did nothing, twice")
	}
	if s.handInDoubt {
		j.note("The hand on the screen may not have been the one that the back end held, so cards and draws were not judged for the rest of that game.")
	}
	j.noteGivenUp(j.number, s.Round, s.whyLost)
	j.game = s.game
	j.commands = nil
	j.gap = 0
}

// checkStart reports whether a first step is the start of a game that can be judged.
func (j *judge) checkStart(s *step, now int64) bool {
	if s.screen.drawn == 0 && len(s.screen.pieces) == 0 {
		j.problem(now, "silent", "The back end drew no tile or unit after initalize.")
		return false
	}
	faults := len(slices.DeleteFunc(slices.Clone(s.checks), func(c check) bool { return !c.failed() }))
	if j.number == 1 {
		j.firstFaults = faults
	}
	if faults > j.firstFaults {
		j.note("A second connection did not get a new game, so only those before it were judged. A back end that keeps its state in static fields must be started again.")
		j.resumes = true
		return false
	}
	return true
}
