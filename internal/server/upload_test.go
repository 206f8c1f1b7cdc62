package server

import (
	"bytes"
	"io"
	"mime/multipart"
	"strings"
	"testing"

	"gamehall/internal/games/pacman/mazetest"
)

func (s *site) upload(files map[string]string) reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for field, content := range files {
		part, err := form.CreateFormFile(field, "my-"+field)
		must(s.t, err)
		_, err = io.WriteString(part, content)
		must(s.t, err)
	}
	must(s.t, form.Close())
	return s.call("POST /api/uploads/pacman", body.String(), "Content-Type", form.FormDataContentType())
}

func TestUploadedFilesPlayAndCanBePlayedAgain(t *testing.T) {
	s := newSite(t)
	made := s.upload(map[string]string{"config": mazetest.Config(7, mazetest.Level{PacMan: 1}), "map": mazetest.Map("p8.")})
	equal(t, "the warnings", made.at("warnings"), "my-map:4:2: warning: unknown map character '8' is taken as floor")
	equal(t, "the lives in a rematch", s.create(`{"game":"pacman","like":"`+made.at("id")+`"}`).read("").at("view.lives"), "7")
	for _, maze := range []string{"p.", "pz"} {
		equal(t, "a map alone", s.upload(map[string]string{"map": mazetest.Map(maze)}).outcome(), "201")
	}
}

func TestBadUploadsAreNamedLikeFilesOnDisk(t *testing.T) {
	s := newSite(t)
	onDisk := strings.Replace(mazetest.Config(1, mazetest.Level{PacMan: 1}), "map.txt", "../../pacman/mazes/hall.txt", 1)
	for want, r := range map[string]reply{
		"400 my-config:1:29: numLives must be a whole number from 1 to 99, not 0\nmy-map:1:1: the map has no pellet": s.upload(
			map[string]string{"config": mazetest.Config(0, mazetest.Level{PacMan: 1}), "map": mazetest.Map("p")}),
		`400 my-config:1:8: the map "../../pacman/mazes/hall.txt" did not come with the config`: s.upload(map[string]string{"config": onDisk}),
		"413 my-map:1:1: the file is over the limit of 1 MiB":                                   s.upload(map[string]string{"map": strings.Repeat("0", 1<<20+1)}),
		"400 the body must be a multipart form":                                                 s.call("POST /api/uploads/pacman", "{}"),
	} {
		if got := r.outcome()[:4] + r.at("error.message"); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
