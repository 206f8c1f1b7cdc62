package referee_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"gamehall/backend/protocol"
	"gamehall/internal/games/tactics/referee"
	"gamehall/internal/testkit/expect"
)

// inRound2 is a fault that strikes when the computer's second turn begins.
func inRound2(strike func(r *rig) (goesOn bool)) fault {
	struck := map[*rig]bool{}
	goesOn := true
	return fault{decks: [2]string{"sunguard", "sandstorm"}, command: func(r *rig, c protocol.Command) protocol.Command {
		if turn, ok := c.(protocol.SetTurn); ok && turn.Round == 2 && turn.Seat == 2 && !struck[r] {
			struck[r] = true
			goesOn = strike(r)
		}
		if struck[r] && !goesOn {
			return nil
		}
		return c
	}}
}

// chatter draws one tile over and over, until the game ends.
func chatter(r *rig) (goesOn bool) {
	for r.ctx.Err() == nil {
		r.write([]byte(`{"messagetype":"drawTile","tile":{"tilex":1,"tiley":1},"mode":0}`))
		select {
		case <-time.After(100 * time.Millisecond):
		case <-r.ctx.Done():
		}
	}
	return false
}

func TestABackEndThatFailsToPlayGetsAReportThatSaysSoAndNoAccusation(t *testing.T) {
	t.Parallel()
	for want, planted := range map[string]fault{
		"silent: The back end drew no tile":      {decks: [2]string{"sunguard", "sandstorm"}, command: func(*rig, protocol.Command) protocol.Command { return nil }},
		"silent: The back end stopped answering": inRound2(func(*rig) bool { return false }),
		"closed: The back end closed the connection after the click on End Turn": inRound2(func(r *rig) bool {
			r.stop()
			return false
		}),
		"junk: The back end sent junk (it is not a JSON object): <html>": inRound2(func(r *rig) bool {
			r.write([]byte("<html>"))
			return true
		}),
		"junk: The back end sent junk (drawUnit needs a unit)": inRound2(func(r *rig) bool {
			r.write([]byte(`{"messagetype":"drawUnit","unit":null}`))
			return true
		}),
		"flood: The back end sent over 20000 commands": inRound2(func(r *rig) bool {
			for range 20_001 {
				r.write([]byte(`{"messagetype":"x"}`))
			}
			return true
		}),
		"flood: The back end never stopped sending after the click on End Turn": inRound2(chatter),
		"flood: The back end never stopped sending after initalize": {decks: [2]string{"sunguard", "sandstorm"}, command: func(r *rig, _ protocol.Command) protocol.Command {
			chatter(r)
			return nil
		}},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, stop := context.WithTimeout(t.Context(), 4*time.Minute)
			defer stop()
			var transcript strings.Builder
			live, err := referee.Play(ctx, referee.Match{
				Dial: planted.dialer(t, 1), Fruitless: 1,
				Transcript: func(int) (io.WriteCloser, error) { return nopCloser{&transcript}, nil },
			})
			expect.NoError(t, err)
			afterwards, err := referee.Judge(strings.NewReader(transcript.String()), referee.Options{})
			expect.NoError(t, err)
			for how, report := range map[string]*referee.Report{"live": live, "from the transcript": afterwards} {
				expect.Equal(t, "whether it passed "+how+", with "+want, report.Passed(), false)
				if len(report.Problems) > 0 {
					expect.Contains(t, "the problem "+how, report.Problems[0].Kind+": "+report.Problems[0].Says, want)
				}
				report.Problems = nil
				expectBroken(t, report)
			}
		})
	}
}

func TestABackEndThatCannotBeReachedPassesNothing(t *testing.T) {
	report, err := referee.Play(t.Context(), referee.Match{Fruitless: 1, Dial: func(context.Context) (referee.Socket, error) {
		return nil, errors.New("connection refused")
	}})
	expect.NoError(t, err)
	expect.Equal(t, "the rules that were not reached", report.Count(referee.NotReached), len(referee.Rules()))
	expect.Contains(t, "the problems", fmt.Sprint(report.Problems), "unreachable", "connection refused")
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }

// playOneGame returns the transcript of the start of a game, and what the referee made of it.
func playOneGame(t *testing.T, planted fault) (transcript string, report *referee.Report) {
	var text strings.Builder
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		var err error
		report, err = referee.Play(ctx, referee.Match{
			Dial: planted.dialer(t, 1), Fruitless: 1,
			Transcript: func(int) (io.WriteCloser, error) { return nopCloser{&text}, nil },
			Progress: func(_, round int, _ *referee.Report) {
				if round == 5 {
					stop()
				}
			},
		})
		expect.NoError(t, err)
	})
	return text.String(), report
}

func TestATranscriptIsJudgedAsItsGameWasHoweverItIsSaved(t *testing.T) {
	t.Parallel()
	transcript, live := playOneGame(t, withDecks("sunguard", "sandstorm", plantedFaults()["summon-rest"]))
	expectBroken(t, live, "summon-rest")
	for how, saved := range map[string]string{
		"as written":   transcript,
		"from Windows": "\ufeff" + strings.ReplaceAll(transcript, "\n", "\r\n\r\n"),
		"cut short":    transcript + `{"ms":1,"comm`,
	} {
		report, err := referee.Judge(strings.NewReader(saved), referee.Options{})
		expect.NoError(t, err)
		expectBroken(t, report, "summon-rest")
		expect.Equal(t, "the first case "+how, fmt.Sprint(findingOf(report, "summon-rest").Cases[0]), fmt.Sprint(findingOf(live, "summon-rest").Cases[0]))
	}
	_, err := referee.Judge(strings.NewReader("hello\n"+transcript), referee.Options{})
	expect.Contains(t, "the error for a damaged file", fmt.Sprint(err), "line 1 is not like")
}

func TestATranscriptThatCannotBeFollowedIsRefused(t *testing.T) {
	start := newScript().String()
	_, commands, _ := strings.Cut(start, "\n")
	event := func(fields string) string { return `{"ms":9000,"event":{"messagetype":` + fields + "}}\n" }
	for want, transcript := range map[string]string{
		"has no initalize event":                      commands,
		"line 1 is a click before any initalize":      event(`"tileclicked","tilex":1,"tiley":2`) + commands,
		"line 59 is a click on a tile, and needs":     start + event(`"tileclicked","tile_x":1,"tiley":2`),
		"line 59 is a click on a card, and needs":     start + event(`"cardclicked","slot":1`),
		`line 59 has the event "tileclick", which is`: start + event(`"tileclick","tilex":1,"tiley":2`),
	} {
		_, err := referee.Judge(strings.NewReader(transcript), referee.Options{})
		expect.Contains(t, "the error", fmt.Sprint(err), want)
	}
}

func TestAUnitOfNoKnownCardStopsTheJudgingUntilATemplateNamesIt(t *testing.T) {
	t.Parallel()
	transcript, _ := playOneGame(t, withDecks("sunguard", "rock-pulveriser+planar-scout", fault{}))
	for _, card := range []string{"rock-pulveriser", "planar-scout", "bloodshard-golem"} {
		transcript = strings.ReplaceAll(transcript, "/static/art/cards/"+card+".svg", "assets/team_"+card[:1]+"/idle.png")
	}
	blind, err := referee.Judge(strings.NewReader(transcript), referee.Options{})
	expect.NoError(t, err)
	expectBroken(t, blind)
	expect.Contains(t, "the notes", fmt.Sprint(blind.Notes), `the sprite "team_`, "--template")

	frames := func(folder string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(`{"animations":{"frameDIR":"assets/` + folder + `/","allFrames":["idle.png"]}}`)}
	}
	sighted, err := referee.Judge(strings.NewReader(transcript), referee.Options{Template: fstest.MapFS{
		"conf/gameconfs/units/rock_pulveriser2.json": frames("team_r"),
		"conf/gameconfs/units/planar_scout.json":     frames("team_p"),
		"conf/gameconfs/units/b.json":                frames("team_b"),
		"conf/gameconfs/cards/1.json":                {Data: []byte(`{"cardname":"Bloodshard Golem","unitConfig":"conf/gameconfs/units/b.json"}`)},
	}})
	expect.NoError(t, err)
	expectBroken(t, sighted)
	expect.Equal(t, "the number of notes", len(sighted.Notes), 0)
	if sighted.Count(referee.Holds) <= blind.Count(referee.Holds) {
		t.Errorf("with the template %s, and without it %s", sighted.Summary(), blind.Summary())
	}
}

// A script writes a transcript by hand, as a back end that counts tiles from 0 would make it.
type script struct {
	strings.Builder
	ms int
}

func (s *script) send(format string, args ...any) {
	s.ms += 10
	fmt.Fprintf(s, `{"ms":%d,"command":{"messagetype":%s}}`+"\n", s.ms, fmt.Sprintf(format, args...))
}

func (s *script) click(event string) {
	s.ms += 6000
	fmt.Fprintf(s, `{"ms":%d,"event":{"messagetype":%s}}`+"\n", s.ms, event)
}

// newScript starts a game in which the player's avatar is unit 0, and the computer's is unit 1.
// Its commands have the oddities of real ones, which the course's client draws all the same.
func newScript() *script {
	s := new(script)
	s.click(`"initalize"`)
	for i := range 45 {
		s.send(`"drawTile","tile":{"tilex":%d,"tiley":%d},"mode":0`, i%9, i/9)
	}
	for id := range 2 {
		s.send(`"drawUnit","unit":{"id":%d,"name":7,"position":{"xpos":530,"tilex":%d,"tiley":2}},"tile":{"tilex":1,"tiley":2}`, id, 1+6*id)
		s.send(`"setUnitAttack","unit":{"id":%d,"attack":0},"attack":2`, id)
		s.send(`"setUnitHealth","unit":"{\"id\":%d,\"health\":20}"`, id)
		s.send(`"setPlayer%dHealth","player":{"health":20}`, id+1)
	}
	s.send(`"setPlayer1Mana","player":{"mana":2}`)
	for position := 1; position <= 3; position++ {
		s.send(`"drawCard","position":%d,"card":{"cardname":"Bad Omen"}`, position)
	}
	return s
}

func (s *script) computersTurn(round int, play func()) {
	s.click(`"endturnclicked"`)
	s.send(`"drawCard","position":%d,"card":{"cardname":"Bad Omen"}`, round+3)
	play()
	s.send(`"setPlayer1Mana","player":{"mana":%d}`, round+2)
}

func (s *script) judge(t *testing.T) *referee.Report {
	s.click(`"heartbeat"`)
	report, err := referee.Judge(strings.NewReader(s.String()), referee.Options{Skip: []string{"highlight"}})
	expect.NoError(t, err)
	return report
}

func TestAnAvatarThatTheComputerMayHaveStunnedNeedNotMove(t *testing.T) {
	for _, zapped := range []bool{true, false} {
		s := newScript()
		s.computersTurn(1, func() {
			if zapped {
				s.send(`"playEffectAnimation","effect":{},"tile":{"tilex":1,"tiley":2}`)
			}
		})
		s.click(`"tileclicked","tilex":1,"tiley":2`)
		s.send(`"drawTile","tile":{"tilex":2,"tiley":2},"mode":1`)
		s.click(`"tileclicked","tilex":2,"tiley":2`)
		s.send(`"drawTile","tile":{"tilex":2,"tiley":2},"mode":0`)
		expect.Equal(t, fmt.Sprint("whether moving is broken, with an effect: ", zapped), findingOf(s.judge(t), "move-range").Verdict == referee.Broken, !zapped)
	}
}

func TestAPanelThatLagsBehindItsAvatarHidesNoSpell(t *testing.T) {
	s := newScript()
	health := func(id, health int) {
		s.send(`"setUnitHealth","unit":{"id":%d},"health":%d`, id, health)
		s.send(`"setPlayer%dHealth","player":{"health":%d}`, id+1, health)
	}
	s.computersTurn(1, func() { s.send(`"moveUnitToTile","unit":{"id":1},"tile":{"tilex":5,"tiley":2}`) })
	s.computersTurn(2, func() {
		s.send(`"moveUnitToTile","unit":{"id":1},"tile":{"tilex":3,"tiley":2}`)
	})
	s.computersTurn(3, func() {
		s.send(`"moveUnitToTile","unit":{"id":1},"tile":{"tilex":2,"tiley":2}`)
		s.send(`"playUnitAnimation","unit":{"id":1,"animation":"attack"}`)
		health(0, 18)
		health(1, 18)
		health(1, 20) // Sundrop Elixir
	})
	s.click(`"tileclicked","tilex":1,"tiley":2`)
	s.click(`"tileclicked","tilex":2,"tiley":2`)
	health(1, 18)
	health(0, 16)
	report := s.judge(t)
	expectBroken(t, report)
	expect.Equal(t, "the checks of counters", findingOf(report, "counter").Checks, 2)
}

func TestDamageThatShowsBeforeItsAnimationIsNotMissed(t *testing.T) {
	for _, early := range []string{`"setPlayer1Health","player":{"health":18}`, `"setUnitHealth","unit":{"id":0},"health":18`} {
		s := newScript()
		for round, column := range []int{5, 3} {
			s.computersTurn(round+1, func() { s.send(`"moveUnitToTile","unit":{"id":1},"tile":{"tilex":%d,"tiley":2}`, column) })
		}
		s.computersTurn(3, func() {
			s.send(`"moveUnitToTile","unit":{"id":1},"tile":{"tilex":2,"tiley":2}`)
			s.send("%s", early)
			s.send(`"playUnitAnimation","unit":{"id":1,"animation":"attack"}`)
			s.send(`"playUnitAnimation","unit":{"id":0,"animation":"hit"}`)
			for id := range 2 {
				s.send(`"setUnitHealth","unit":{"id":%d},"health":18`, id)
				s.send(`"setPlayer%dHealth","player":{"health":18}`, id+1)
			}
		})
		expectBroken(t, s.judge(t))
	}
}

func TestAnAttackThatAnswersAClickMeantForACardStillSpendsTheUnit(t *testing.T) {
	s := newScript()
	for round, column := range []int{5, 3, 2} {
		s.computersTurn(round+1, func() { s.send(`"moveUnitToTile","unit":{"id":1},"tile":{"tilex":%d,"tiley":2}`, column) })
	}
	s.click(`"cardclicked","position":1`)
	s.click(`"tileclicked","tilex":2,"tiley":2`)
	s.send(`"playUnitAnimation","unit":{"id":0,"animation":"attack"}`)
	for id := range 2 {
		s.send(`"setUnitHealth","unit":{"id":%d},"health":18`, 1-id)
		s.send(`"setPlayer%dHealth","player":{"health":18}`, 2-id)
	}
	s.click(`"tileclicked","tilex":1,"tiley":2`)
	s.send(`"drawTile","tile":{"tilex":0,"tiley":2},"mode":1`)
	s.click(`"tileclicked","tilex":0,"tiley":2`)
	s.send(`"drawTile","tile":{"tilex":0,"tiley":2},"mode":0`)
	expectBroken(t, s.judge(t))
}

func TestAGameThatIsGivenUpHasANoteThatSaysWhy(t *testing.T) {
	for why, commands := range map[string][]string{
		"an avatar was deleted while it had health": {`"deleteUnit","unit":{"id":0}`, `"drawUnit","unit":{"id":7},"tile":{"tilex":2,"tiley":2}`},
		"two units stood on one tile":               {`"moveUnitToTile","unit":{"id":0},"tile":{"tilex":7,"tiley":2}`},
		"two units had one id":                      {`"drawUnit","unit":{"id":1},"tile":{"tilex":2,"tiley":2}`},
	} {
		s := newScript()
		s.click(`"tileclicked","tilex":1,"tiley":2`)
		s.click(`"tileclicked","tilex":2,"tiley":2`)
		for _, command := range commands {
			s.send("%s", command)
		}
		expect.Contains(t, "the notes", fmt.Sprint(s.judge(t).Notes), "gave up game 1 in round 1, because "+why)
	}
}

func TestAGameThatIsNotNewIsNotJudged(t *testing.T) {
	first := newScript().String()
	second := `{"ms":0,"command":{"messagetype":"actorReady"}}` + "\n" + strings.Replace(first, `"mana":2`, `"mana":7`, 1)
	report, err := referee.Judge(strings.NewReader(first+`{"ms":20000,"event":{"messagetype":"otherclicked"}}`+"\n"+second), referee.Options{})
	expect.NoError(t, err)
	expectBroken(t, report)
	expect.Contains(t, "the notes", fmt.Sprint(report.Notes), "did not get a new game")
}

func TestWhatABackEndSendsStaysTextInEveryFormat(t *testing.T) {
	s := newScript()
	s.computersTurn(1, func() {
		s.send(`"drawCard","position":5,"card":{"cardname":"<script>\u001b[2J"}`)
		s.send(`"ERR","error":"<script>\u001b[2J"`)
	})
	report := s.judge(t)
	expectBroken(t, report, "draw")
	for format, write := range map[string]func(io.Writer) error{"html": report.WriteHTML, "xml": report.WriteJUnit, "text": report.WriteText, "csv": report.WriteCSV} {
		var text strings.Builder
		expect.NoError(t, write(&text))
		expect.Contains(t, format, text.String(), "script")
		harmful := map[string]string{"html": "<script", "xml": "<script", "text": "\x1b", "csv": "\x1b"}[format]
		expect.Equal(t, "whether the "+format+" can do harm", strings.Contains(text.String(), harmful), false)
	}
}

func TestThePageTellsTheTwoSidesApart(t *testing.T) {
	s := newScript()
	s.computersTurn(1, func() { s.send(`"moveUnitToTile","unit":{"id":1},"tile":{"tilex":3,"tiley":2}`) })
	var page strings.Builder
	expect.NoError(t, s.judge(t).WriteHTML(&page))
	expect.Contains(t, "the page", page.String(), `b3 </small><b class="player"`, `h3 </small><b class="computer"`, `d3 </small><b class="computer"`)
}

func TestTheManualListsEveryRule(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/referee.md")
	expect.NoError(t, err)
	for _, rule := range referee.Rules() {
		expect.Contains(t, "docs/referee.md", string(manual), "`"+rule.ID+"`")
	}
}

// FuzzJudge drops, repeats and swaps the lines of a real game, and changes their digits.
func FuzzJudge(f *testing.F) {
	f.Add([]byte{})
	f.Add([]byte{0, 9, 1, 200, 2, 77, 3, 140, 3, 141})
	var game []string
	f.Fuzz(func(t *testing.T, edits []byte) {
		if game == nil {
			transcript, _ := playOneGame(t, withDecks("nightfall", "dawnwatch", fault{}))
			game = slices.DeleteFunc(strings.SplitAfter(transcript, "\n"), func(line string) bool { return strings.Contains(line, "heartbeat") })
		}
		lines := slices.Clone(game)
		for i := 0; i+1 < len(edits); i += 2 {
			at := (int(edits[i])/4*256 + int(edits[i+1])) % (len(lines) - 2)
			switch edits[i] % 4 {
			case 0:
				lines[at] = ""
			case 1:
				lines[at] += lines[(at*7)%(len(lines)-1)]
			case 2:
				lines[at], lines[at+1] = lines[at+1], lines[at]
			default:
				lines[at] = strings.NewReplacer("1", "2", "2", "3", "3", "1", "4", "9").Replace(lines[at])
			}
		}
		report, err := referee.Judge(strings.NewReader(strings.Join(lines, "")), referee.Options{})
		expect.NoError(t, err)
		expect.NoError(t, report.WriteHTML(io.Discard))
	})
}
