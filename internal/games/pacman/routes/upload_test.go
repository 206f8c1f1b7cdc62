package routes

import (
	"bytes"
	"io"
	"mime/multipart"
	"strings"
	"testing"

	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/internal/testkit/mazetest"
)

func upload(s *halltest.Site, files map[string]string) halltest.Reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for field, content := range files {
		part, err := form.CreateFormFile(field, "my-"+field)
		expect.NoError(s.T, err)
		_, err = io.WriteString(part, content)
		expect.NoError(s.T, err)
	}
	expect.NoError(s.T, form.Close())
	return s.Call("POST /api/uploads/pacman", body.String(), "Content-Type", form.FormDataContentType())
}

func TestUploadedFilesPlayAndCanBePlayedAgain(t *testing.T) {
	s := newSite(t, nil)
	made := upload(s, map[string]string{"config": mazetest.Config(7, mazetest.Level{PacMan: 1}), "map": mazetest.Map("p8.")})
	expect.Equal(t, "the warnings", made.At("warnings"), "my-map:4:2: warning: unknown map character '8' is taken as floor")
	expect.Equal(t, "the lives in a rematch", s.Create(`{"game":"pacman","like":"`+made.At("id")+`"}`).Read("").At("view.lives"), "7")
	hash := s.Call("GET /api/matches?ids="+made.At("id"), "").At("matches.0.config")
	expect.Equal(t, "the lives by its hash", s.Create(`{"game":"pacman","maze":"`+hash+`"}`).Read("").At("view.lives"), "7")
	for _, maze := range []string{"p.", "pz"} {
		expect.Equal(t, "a map alone", upload(s, map[string]string{"map": mazetest.Map(maze)}).Outcome(), "201")
	}
}

func TestBadUploadsAreNamedLikeFilesOnDisk(t *testing.T) {
	s := newSite(t, nil)
	onDisk := strings.Replace(mazetest.Config(1, mazetest.Level{PacMan: 1}), "map.txt", "../../pacman/mazes/hall.txt", 1)
	for want, r := range map[string]halltest.Reply{
		"400 my-config:1:29: numLives must be a whole number from 1 to 99, not 0\nmy-map:1:1: the map has no pellet": upload(s,
			map[string]string{"config": mazetest.Config(0, mazetest.Level{PacMan: 1}), "map": mazetest.Map("p")}),
		`400 my-config:1:8: the map "../../pacman/mazes/hall.txt" did not come with the config`: upload(s, map[string]string{"config": onDisk}),
		"413 my-map:1:1: the file is over the limit of 1 MiB":                                   upload(s, map[string]string{"map": strings.Repeat("0", 1<<20+1)}),
		"400 the body must be a multipart form":                                                 s.Call("POST /api/uploads/pacman", "{}"),
	} {
		if got := r.Outcome()[:4] + r.At("error.message"); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
