package backend

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/coder/websocket"

	"gamehall/internal/games/tactics/course"
	"gamehall/internal/games/tactics/view"
	"gamehall/web"
)

// ListenAndServe serves the page at an address such as "127.0.0.1:9000", and makes an actor
// for each browser that opens it. It prints the page's URL, and returns only with an error.
func ListenAndServe(addr string, newActor func(*Browser) Actor) error {
	return Server{NewActor: newActor}.ListenAndServe(addr)
}

// A Server is a back end with more choices than [ListenAndServe] has.
type Server struct {
	// NewActor makes the game of one browser.
	NewActor func(*Browser) Actor
	// Template is the folder of a course project, or empty. Its client is served at /game, with its art.
	Template string
	// Log is told of wrong commands and panics. If it is nil, the standard logger is.
	Log *log.Logger
}

// ListenAndServe is like the function of that name.
func (s Server) ListenAndServe(addr string) error {
	handler, err := s.Handler()
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", addr)
	if err != nil {
		return err
	}
	fmt.Printf("Open http://%v\n", listener.Addr())
	if s.Template != "" {
		fmt.Printf("The course's client is at http://%v/game\n", listener.Addr())
	}
	return (&http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}).Serve(listener)
}

// Handler returns the routes: the page at /, its files under /static/, and the socket at /gamews.
func (s Server) Handler() (http.Handler, error) {
	routes := http.NewServeMux()
	var template *course.Template
	if s.Template != "" {
		var err error
		template, err = addCourse(routes, s.Template)
		if err != nil {
			return nil, fmt.Errorf("cannot use %s: %w", s.Template, err)
		}
	}
	page, err := web.Read("backend.html")
	if err != nil {
		return nil, err
	}
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(page) // a browser that has gone needs no answer
	})
	routes.HandleFunc("GET /static/{folder}/{file...}", func(w http.ResponseWriter, r *http.Request) {
		folder, _, _ := strings.Cut(r.PathValue("folder"), "@") // the page adds a version
		serveFile(w, r, web.Files, path.Join(folder, r.PathValue("file")))
	})
	ownArt := view.NewOwnArt("")
	routes.HandleFunc("GET /gamews", func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			return // Accept has answered
		}
		defer func() { _ = socket.CloseNow() }() // the game is over either way
		c := &connection{ctx: r.Context(), socket: socket, log: cmp.Or(s.Log, log.Default()), events: make(chan Event)}
		if template == nil || r.URL.Query().Get("client") == "own" {
			c.play(s.NewActor, ownArt, course.Traits{Defers: true})
			return
		}
		traits := template.Traits()
		traits.Reports = r.URL.Query().Get("client") == "course"
		c.play(s.NewActor, template, traits)
	})
	return routes, nil
}

// addCourse adds the routes of the course's own client.
func addCourse(routes *http.ServeMux, folder string) (*course.Template, error) {
	template, err := course.LoadTemplate(os.DirFS(folder))
	if err != nil {
		return nil, err
	}
	// No path can lead out of a root, even by a symbolic link.
	assets, err := os.OpenRoot(filepath.Join(folder, "app", "assets"))
	if err != nil {
		return nil, err
	}
	routes.HandleFunc("GET /game", func(w http.ResponseWriter, r *http.Request) {
		socket := url.URL{Scheme: "ws", Host: r.Host, Path: "/gamews", RawQuery: "client=course"}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, template.Page(socket.String())) // a browser that has gone needs no answer
	})
	routes.HandleFunc("GET /assets/{file...}", func(w http.ResponseWriter, r *http.Request) {
		serveFile(w, r, assets.FS(), r.PathValue("file"))
	})
	return template, nil
}

// serveFile lists no folder.
func serveFile(w http.ResponseWriter, r *http.Request, files fs.FS, name string) {
	if info, err := fs.Stat(files, name); err != nil || !info.Mode().IsRegular() {
		http.NotFound(w, r)
		return
	}
	http.ServeFileFS(w, r, files, name)
}
