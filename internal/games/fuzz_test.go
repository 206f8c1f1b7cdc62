package games

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/halltest"
)

// FuzzRequests holds that no body makes the server fail, or answer in another shape.
func FuzzRequests(f *testing.F) {
	for _, body := range []string{unshuffled, `{"game":"pacman","like":"x","name":"A"}`, `{"seq":0,"action":"play 1 c3"}`, `{"invite":"x"}`,
		"--b\r\nContent-Disposition: form-data; name=\"map\"\r\n\r\np7\r\n--b--"} {
		f.Add(body)
	}
	s := halltest.NewServer(f, mountBoth, halltest.ForFuzzing)
	post := func(ctx context.Context, path, token, body string) halltest.Reply {
		r, w := httptest.NewRequestWithContext(ctx, http.MethodPost, path, strings.NewReader(body)), httptest.NewRecorder()
		r.Header.Set("Authorization", "Bearer "+token)
		r.Header.Set("Content-Type", "multipart/form-data; boundary=b")
		s.ServeHTTP(w, r)
		return halltest.Reply{Status: w.Code, Body: w.Body.String()}
	}
	made := post(f.Context(), "/api/matches", "", unshuffled)
	f.Fuzz(func(t *testing.T, body string) {
		match := "/api/matches/" + made.At("id")
		for _, path := range []string{"/api/matches", match + "/actions", match + "/join", "/api/uploads/pacman", "/api/replays"} {
			if r := post(t.Context(), path, made.At("token"), body); r.Status >= 500 || (r.Status >= 400) != (r.At("error.message") != "<nil>") {
				t.Errorf("%s gave %d %s", path, r.Status, r.Body)
			}
		}
	})
}

// FuzzSockets holds that after any message, every kind of socket still answers.
func FuzzSockets(f *testing.F) {
	for _, message := range []string{`{"messagetype":"tileclicked","tilex":2,"tiley":3}`, `{"messagetype":"action","action":"end","seq":0}`,
		`{"messagetype":"key","key":"up","frame":-1}`, `{"messagetype":"seek","seq":1,"frame":1}`, `{"messagetype":"speed","speed":1e9}`} {
		f.Add(message)
	}
	web := httptest.NewServer(halltest.NewServer(f, mountBoth, halltest.ForFuzzing))
	f.Cleanup(web.Close)
	var paths []string
	f.Fuzz(func(t *testing.T, message string) {
		s := &halltest.Site{T: t, URL: web.URL}
		if paths == nil {
			cards, maze := s.Create(unshuffled), s.Create(`{"game":"pacman"}`)
			paths = []string{
				"/gamews?match=" + cards.ID + "&token=" + cards.Token, "/pacmanws?match=" + maze.ID + "&token=" + maze.Token,
				"/gamews?replay=" + s.Call("POST /api/replays", golden("tactics-2021.json")).At("id"),
				"/pacmanws?replay=" + s.Call("POST /api/replays", golden("pacman-hall.json")).At("id"),
			}
		}
		for _, path := range paths {
			w := s.Dial(path)
			w.Send(`{"messagetype":"initalize","queued":true}`)
			w.Send("%s", message[:min(len(message), server.MaxMessage)])
			w.Send(`{"messagetype":"last"}`)
			for said := ""; !strings.Contains(said, `"last"`) && !strings.HasPrefix(said, "a replay takes"); {
				said = w.Next().At("error")
			}
		}
	})
}
