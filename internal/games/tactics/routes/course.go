package routes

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

	"gamehall/internal/games/tactics/course"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/server"
)

// A Course is a course project on disk, whose client is served at /game.
type Course struct {
	template *course.Template
	// No path can lead out of assets, even by a symbolic link.
	assets *os.Root
}

// OpenCourse reads a course project. The server that it is mounted on closes it.
func OpenCourse(folder string) (*Course, error) {
	template, err := course.LoadTemplate(os.DirFS(folder))
	if err != nil {
		return nil, fmt.Errorf("cannot use %s: %w", folder, err)
	}
	assets, err := os.OpenRoot(filepath.Join(folder, "app", "assets"))
	return &Course{template, assets}, err
}

// courseSeatTime is how long the course's page can be reloaded and keep its seat.
const courseSeatTime = 7 * 24 * time.Hour

// gamePage returns the page at /game. With a course project, its new matches use
// the decks that the project has art for.
func (h *site) gamePage() server.MatchPage {
	if h.course == nil {
		return server.MatchPage{NewMatch: server.DefaultRequest(play.Name, nil), Fields: linkFields, Serve: serveOwnPage}
	}
	decks := h.course.template.Decks(h.defaultCards.Value)
	return server.MatchPage{
		NewMatch: server.DefaultRequest(play.Name, map[string]string{"deck": decks[0], "opponentDeck": decks[1]}),
		Fields:   linkFields,
		Serve:    h.serveCoursePage,
		KeepSeat: courseSeatTime,
	}
}

// linkFields are what a link to a new match may choose.
var linkFields = []string{"cards", "deck", "opponentDeck"}

var serveOwnPage = server.WebFile("game.html")

// serveCoursePage serves the course's page to the browser that /game seated, and
// ours to anyone else, such as a player from the lobby.
func (h *site) serveCoursePage(w http.ResponseWriter, r *http.Request) error {
	id := r.URL.Query().Get("match")
	if len(r.CookiesNamed(server.SeatCookie(id))) == 0 {
		return serveOwnPage(w, r)
	}
	query := url.Values{"match": {id}, "client": {"course"}}
	socket := url.URL{Scheme: "ws", Host: r.Host, Path: h.server.Root() + "/gamews", RawQuery: query.Encode()}
	if strings.HasPrefix(h.server.BaseURL(r), "https:") {
		socket.Scheme = "wss"
	}
	w.Header().Del("Content-Security-Policy") // its script is inline
	w.Header().Set("Cache-Control", "no-store")
	server.SetContentType(w, "game.html")
	_, _ = io.WriteString(w, h.course.template.Page(socket.String())) // a client that has gone needs no answer
	return nil
}

func (h *site) serveCourseAsset(w http.ResponseWriter, r *http.Request) error {
	missing := server.NotFound("there is no such file")
	if h.course == nil {
		return missing
	}
	name := r.PathValue("path")
	assets := h.course.assets.FS()
	if info, err := fs.Stat(assets, name); err != nil || !info.Mode().IsRegular() {
		return missing
	}
	// The tag comes from the content, as two projects' files may share a name, a size and a date.
	data, err := fs.ReadFile(assets, name)
	if err != nil {
		return missing
	}
	server.ServeBytes(w, r, name, data)
	return nil
}
