package e2e

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"gamehall/backend"
	"gamehall/internal/testkit/expect"
)

func fileText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	expect.NoError(t, err)
	return string(data)
}

func goIn(t *testing.T, folder string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir = folder
	command.Env = append(os.Environ(), "GOFLAGS=-mod=mod", "GOWORK=off")
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

// newModule makes a module that uses this checkout, as the tutorial does.
func newModule(t *testing.T, name string) string {
	program() // for its look at the sources
	checkout, err := filepath.Abs("..")
	expect.NoError(t, err)
	folder := t.TempDir()
	goIn(t, folder, "mod", "init", name)
	goIn(t, folder, "mod", "edit", "-replace", "gamehall="+checkout)
	writeFile(t, folder, "go.sum", fileText(t, "../go.sum")) // so that nothing is downloaded
	return folder
}

// TestTheTutorialsCodeDoesWhatItSays follows docs/backend.md, and asks the referee wherever that does.
func TestTheTutorialsCodeDoesWhatItSays(t *testing.T) {
	t.Parallel()
	// Under this name the module may import the referee, and so run it with no waiting.
	folder := newModule(t, "gamehall/mygame")
	writeFile(t, folder, "referee_test.go", fileText(t, "testdata/tutorial_referee.go.tmpl"))
	wants := map[string][]string{
		"Draw the board":                {"broken: setup mana;"},
		"Move an avatar and pass turns": nil,
		"Test what the player sees":     {"broken: draw summon-place attack-range move-and-attack truestrike;", " mana ", " move-range ", " move-once "},
		"Summon":                        {"broken: attack-range move-and-attack;", " draw ", " hand ", " summon-place ", " summon-rest "},
		"Attack":                        {"broken: ;", " damage ", " counter ", " death ", " game-end "},
	}
	saved := regexp.MustCompile("(?s)this as\\s+`([\\w.]+)`[^\n]*\n\n```go\n(.*?)```")
	blocks := 0
	tutorial := fileText(t, "../docs/backend.md")
	for section := range strings.SplitSeq(tutorial, "\n## ") {
		title, _, _ := strings.Cut(section, "\n")
		if strings.Contains(section, "cp ../gamehall/examples/backend/main.go .") {
			writeFile(t, folder, "main.go", fileText(t, example("backend/main.go")))
		}
		for _, file := range saved.FindAllStringSubmatch(section, -1) {
			writeFile(t, folder, file[1], file[2])
			blocks++
		}
		if wants[title] != nil {
			expect.Contains(t, title, goIn(t, folder, "test", "-v"), wants[title]...)
		}
		delete(wants, title)
	}
	expect.Equal(t, "the number of blocks that were run", blocks, strings.Count(tutorial, "```go"))
	expect.Equal(t, "the number of sections that are missing", len(wants), 0)
}

func TestTheTutorialsSampleErrorIsTheRealOne(t *testing.T) {
	t.Parallel()
	folder := newModule(t, "mygame")
	drawUnit := regexp.MustCompile(`.*g\.out\.DrawUnit.*\n`)
	writeFile(t, folder, "main.go", drawUnit.ReplaceAllString(fileText(t, example("backend/main.go")), ""))
	_, sample, _ := strings.Cut(fileText(t, "../docs/backend.md"), "```text\n")
	sample, _, _ = strings.Cut(sample, "```")
	const test = `package main
import ("fmt"; "gamehall/backend")
func Example() {
_, err := backend.Record(newGame)
fmt.Println(err)
// Output:
// `
	writeFile(t, folder, "main_test.go", test+strings.ReplaceAll(sample, "\n", "\n// ")+"\n}\n")
	goIn(t, folder, "test")
}

func TestTheExampleBackEndPlaysInABrowserFromAnotherModule(t *testing.T) {
	t.Parallel()
	p := newPage(t, 1280, 720)
	folder := newModule(t, "mygame")
	writeFile(t, folder, "main.go", fileText(t, example("backend/main.go")))
	goIn(t, folder, "build", "-o", "mygame.exe")
	p.open(awaitURL(t, exec.CommandContext(t.Context(), filepath.Join(folder, "mygame.exe"), "--addr", "127.0.0.1:0")))
	p.waitForText("#card-3", "Truestrike")
	p.click("#tile-2-3")
	p.waitFor(`document.querySelectorAll('.tile[data-mode="open"]').length === 11`)
	p.click("#tile-4-3")
	p.waitFor(`document.querySelector("#tile-4-3").ariaLabel.includes("Avatar, 2 attack, 20 health")`)
	p.click("#end-turn")
	p.waitForText("#player-1 .mana", "3")
	p.waitFor(`[...document.images].every((image) => image.naturalWidth > 0) && !document.querySelector("#log .wrong")`)
}

func TestThePagePlaysWithABackEndThatKnowsOnlyTheBrief(t *testing.T) {
	t.Parallel()
	p := newPage(t, 1280, 720)
	files, err := backend.Server{}.Handler()
	expect.NoError(t, err)
	const unit = `{"id":0,"attack":3,"health":7,"animation":"idle"}`
	answers := map[string][]string{
		"heartbeat": {
			`{"messagetype":"drawTile","tile":"{\"tilex\":9,\"tiley\":5}","mode":2}`,
			`{"messagetype":"drawUnit","unit":` + unit + `,"tile":{"tilex":8,"tiley":5}}`,
			`{"messagetype":"setUnitHealth","unit":` + unit + `}`,
			`{"messagetype":"drawCard","position":6,"card":{"id":1,"cardTextures":["static/art/cards/serpenti.svg"]},"mode":0}`,
			`{"effect":{"animationTextures":["static/art/effects/buff.svg"],"fps":1},"tile":{"tilex":1,"tiley":1}}`,
		},
		"tileClicked": {`{"messagetype":"moveUnitToTile","unit":` + unit + `,"tile":{"tilex":9,"tiley":5}}`},
		"unitStopped": {`{"messagetype":"setPlayer2Health","player":{"health":11,"mana":0}}`},
		"cardClicked": {`{"messagetype":"deleteUnit","unit":{"id":"<b>4</b>"}}`},
	}
	heard := make(chan string, 1000)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/gamews" {
			files.ServeHTTP(w, r)
			return
		}
		socket, err := websocket.Accept(w, r, nil)
		for err == nil {
			var frame []byte
			_, frame, err = socket.Read(t.Context())
			var event map[string]any
			_ = json.Unmarshal(frame, &event)
			kind := fmt.Sprint(event["messageType"])
			if kind != "heartbeat" {
				heard <- fmt.Sprintln(kind, event["id"], event["tilex"], event["position"])
			}
			for _, command := range answers[kind] {
				_ = socket.Write(t.Context(), websocket.MessageText, []byte(command))
			}
			delete(answers, kind)
		}
	}))
	t.Cleanup(site.Close)

	p.open(site.URL)
	p.waitForText("#log", "playEffectAnimation")
	p.waitForText(".unit .health", "7")
	p.click("#tile-9-5")
	p.waitForText("#player-2 .life", "11")
	p.click("#card-6")
	p.waitForText("#refusal", "deleteUnit cannot be shown: unit <b>4</b> is not on the board")
	expect.Equal(t, "the events", <-heard+<-heard+<-heard+<-heard,
		"tileClicked <nil> 9 <nil>\nunitMoving 0 <nil> <nil>\nunitStopped 0 <nil> <nil>\ncardClicked <nil> <nil> 6\n")
}

func TestTheRefereePlaysOurServerAndJudgesItsOwnTranscript(t *testing.T) {
	t.Parallel()
	out := t.TempDir()
	writeFile(t, out, "game-2.jsonl", "of an earlier run")
	socket := strings.Replace(serve(t), "http", "ws", 1) + "/gamews"
	var report struct {
		Rules []struct{ ID, Verdict string }
	}
	expect.NoError(t, json.Unmarshal([]byte(exampleOutput(t, program(), "referee", socket, "--for", "10s", "--out", out, "--json")), &report))
	expect.Equal(t, "the first rule", fmt.Sprint(report.Rules[0]), "{setup holds}")
	written, _ := filepath.Glob(filepath.Join(out, "*"))
	expect.Equal(t, "the files", strings.ReplaceAll(fmt.Sprint(written), out+string(filepath.Separator), ""), "[game-1.jsonl junit.xml report.html rules.csv]")

	transcript := fileText(t, filepath.Join(out, "game-1.jsonl"))
	faulty := writeFile(t, t.TempDir(), "faulty.jsonl", strings.ReplaceAll(transcript, `"mana":2`, `"mana":7`))
	again := exec.CommandContext(t.Context(), program(), "referee", faulty, "--out", out)
	said, _ := again.Output()
	expect.Equal(t, "the exit status", again.ProcessState.ExitCode(), 1)
	const says = "In round 1 the player should have 2 mana, but has 7."
	expect.Contains(t, "the report", string(said), "BROKEN  mana", says)
	expect.Contains(t, "the page", fileText(t, filepath.Join(out, "report.html")), says, "Avatar 2/20")
	expect.Contains(t, "the table", fileText(t, filepath.Join(out, "rules.csv")), "\nmana,broken,")
	var suite struct {
		Failures int `xml:"failures,attr"`
	}
	expect.NoError(t, xml.Unmarshal([]byte(fileText(t, filepath.Join(out, "junit.xml"))), &suite))
	expect.Equal(t, "the failures in junit.xml", suite.Failures, 1)
}

func TestARefereeThatPlaysNoGameLeavesNoEarlierTranscript(t *testing.T) {
	t.Parallel()
	out := t.TempDir()
	for _, name := range []string{"game-1.jsonl", "game-3.jsonl", "game-notes.jsonl"} {
		writeFile(t, out, name, "of an earlier run")
	}
	site := httptest.NewServer(http.NotFoundHandler())
	defer site.Close()
	said, _ := exec.CommandContext(t.Context(), program(), "referee", strings.Replace(site.URL, "http", "ws", 1), "--out", out).Output()
	expect.Contains(t, "the report", string(said), "could not be reached")
	left, _ := filepath.Glob(filepath.Join(out, "*.jsonl"))
	expect.Equal(t, "the files that are left", fmt.Sprint(left), fmt.Sprint([]string{filepath.Join(out, "game-notes.jsonl")}))
}
