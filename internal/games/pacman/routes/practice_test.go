package routes

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/record"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/pacman"
	"gamehall/pacman/command"
)

func TestPracticeStartsWhereAReplayWas(t *testing.T) {
	s, setup, seed := newSite(t, nil), must(pacman.Sample(pacman.FourGhostSample)), chance.Number(3)
	keys := []play.Key{{Frame: 90, Command: command.MoveRight}, {Frame: 130, Command: command.MoveUp}, {Frame: 200, Command: command.MoveDown}}
	game := pacman.NewGame(setup, seed)
	later := play.RunTo(game, keys, 150)
	want := must(json.Marshal(game.Peek().View()))
	play.RunTo(game, later, pacman.MaxFrames)
	header := record.Header{Game: play.Name, Rules: pacman.RulesVersion, Seed: seed}
	file := halltest.File(t, header, setup, play.Options{}, play.Options{}.Records(keys, game.Peek()))
	id := s.Call("POST /api/replays", string(must(json.Marshal(file)))).At("id")

	from := func(frame int) string { return fmt.Sprintf(`{"game":"pacman","replay":%q,"frame":%d}`, id, frame) }
	me := s.Create(from(150))
	expect.Equal(t, "the game being as it was", strings.Contains(me.Read("").Body, string(want)), true)
	first := me.Connect("/pacmanws").Next()
	expect.Equal(t, "being practice, and paused", first.At("practice")+first.At("status.paused"), "truetrue")
	expect.Equal(t, "starting at the end", s.Call("POST /api/matches", from(game.Peek().FrameNumber())).Outcome(), "400 bad-request")
}

func TestOnlyAViewerWhoAsksIsSentTheGhostsThinking(t *testing.T) {
	me := newSite(t, nil).Create(`{"game":"pacman","maze":"tunnels"}`)
	player, spectator := me.Connect("/pacmanws"), me.With("").Connect("/pacmanws")
	spectator.Next()
	spectator.Send(`{"messagetype":"thoughts","on":true}`)
	thoughts := spectator.Until("messagetype", "thoughts")
	expect.Equal(t, "Blinky's", thoughts.At("mode")+thoughts.At("ghosts.0.target")+thoughts.At("ghosts.0.colour"), "scatter[448 48]#FF2A2A")
	player.Next()
	for range 5 {
		expect.Equal(t, "the player's message", player.Next().At("messagetype"), "frame")
	}
}

func TestALevelsOwnMapIsUploadedByItsNameAndSentWhenItComes(t *testing.T) {
	t.Parallel()
	s, level := newSite(t, nil), `"pacmanSpeed":64,"ghostSpeed":{"chase":1,"scatter":1},"modeLengths":{"chase":1,"scatter":1}`
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for _, file := range [][3]string{
		{"map", "b.txt", "777p"}, {"map", "a.txt", "7p"},
		{"config", "c.json", `{"map":"maps/a.txt","numLives":1,"levels":[{` + level + `},{"map":"b.txt",` + level + `}]}`},
	} {
		must(io.WriteString(must(form.CreateFormFile(file[0], file[1])), file[2]))
	}
	expect.NoError(t, form.Close())
	stored := s.Call("POST /api/mazes", body.String(), "Content-Type", form.FormDataContentType())
	expect.Equal(t, "the maps", s.Call("GET /api/mazes/"+stored.At("id"), "").At("draft.maps"), "[[7p] [777p]]")
	second := s.Create(`{"game":"pacman","maze":"`+stored.At("id")+`"}`).Connect("/pacmanws").Until("overlay.level", "2")
	expect.Equal(t, "the new pellets", second.At("laid")+second.At("scenery.pellets.2.0"), "[0 1 2]pellet")
	expect.Equal(t, "a link to it", s.Call("GET /pacman?maze="+stored.At("id"), "").Outcome(), "302")
	expect.Equal(t, "a link to another", s.Call("GET /pacman?maze=gone", "").Outcome(), "400 bad-request")
}
