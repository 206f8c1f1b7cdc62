package server

import (
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	stockclient "gamehall/internal/games/tactics/course"
	"gamehall/internal/match"
)

// A Course is a course project on disk, whose client is served at /game.
type Course struct {
	template *stockclient.Template
	// assets cannot be left, even by a symbolic link.
	assets *os.Root
}

// OpenCourse reads a course project, which must be closed after the server.
func OpenCourse(folder string) (*Course, error) {
	template, err := stockclient.LoadTemplate(os.DirFS(folder))
	if err != nil {
		return nil, fmt.Errorf("cannot use %s: %w", folder, err)
	}
	assets, err := os.OpenRoot(filepath.Join(folder, "app", "assets"))
	return &Course{template, assets}, err
}

// Close releases the folder.
func (c *Course) Close() error { return c.assets.Close() }

// courseSeatTime is how long the course's page can be reloaded and keep its seat.
const courseSeatTime = 7 * 24 * time.Hour

// usualWish is for a match that is asked for by a page or a bare socket.
func (s *Server) usualWish(game string) wish {
	usual := wish{Game: game}
	if s.course != nil {
		decks := s.course.template.Decks(s.cards.set)
		usual.Deck, usual.OpponentDeck = decks[0], decks[1]
	}
	return usual
}

// serveGamePage serves the course's page to the browser that /game seated, and
// ours to anyone else, such as a player from the lobby.
func (s *Server) serveGamePage(w http.ResponseWriter, r *http.Request) error {
	id := r.URL.Query().Get("match")
	if _, err := r.Cookie(seatCookie(id)); s.course == nil || err != nil {
		return servePage("game.html")(w, r)
	}
	socket := url.URL{Scheme: "ws", Host: r.Host, Path: "/gamews", RawQuery: url.Values{"match": {id}, "client": {"course"}}.Encode()}
	if strings.HasPrefix(s.baseURL(r), "https:") {
		socket.Scheme = "wss"
	}
	w.Header().Del("Content-Security-Policy") // its script is inline
	w.Header().Set("Content-Type", contentTypes[".html"])
	w.Header().Set("Cache-Control", "no-store")
	_, _ = io.WriteString(w, s.course.template.Page(socket.String())) // a client that has gone needs no answer
	return nil
}

// seatCookieFor carries a new match's token to its page. Ours moves it to the
// tab's own storage at once; the course's cannot, so for that it lasts.
func (s *Server) seatCookieFor(game string, ticket match.Ticket) *http.Cookie {
	cookie := &http.Cookie{Name: seatCookie(ticket.ID), Value: ticket.Token, Path: "/", MaxAge: 60, SameSite: http.SameSiteLaxMode}
	if s.course != nil && game == match.TacticsGame {
		cookie.HttpOnly, cookie.MaxAge = true, int(courseSeatTime.Seconds())
	}
	return cookie
}

func (s *Server) serveCourseAsset(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("path")
	if s.course != nil {
		if info, err := fs.Stat(s.course.assets.FS(), name); err == nil && info.Mode().IsRegular() {
			setContentType(w, name)
			http.ServeFileFS(w, r, s.course.assets.FS(), name)
			return nil
		}
	}
	return fail(http.StatusNotFound, "not-found", "there is no such file")
}
