package server

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"gamehall/web"
)

// The system's own table may be wrong, as it often is for .js on Windows.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".svg":  "image/svg+xml",
	".ttf":  "font/ttf",
}

func setContentType(w http.ResponseWriter, name string) {
	if kind, ok := contentTypes[path.Ext(name)]; ok {
		w.Header().Set("Content-Type", kind)
	}
}

// serveBytes lets a browser keep a file for as long as its content is the same.
func serveBytes(w http.ResponseWriter, r *http.Request, name string, data []byte) {
	setContentType(w, name)
	sum := sha256.Sum256(data)
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sum[:12]))
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}

func servePage(name string) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		data, err := fs.ReadFile(web.Files, name)
		if err != nil {
			return fail(http.StatusNotFound, "not-found", "there is no such file")
		}
		serveBytes(w, r, name, data)
		return nil
	}
}

func serveStatic(w http.ResponseWriter, r *http.Request) error {
	return servePage(r.PathValue("path"))(w, r)
}

// seatCookie names the cookie that carries a token to a match's page, as the
// address must not.
func seatCookie(id string) string { return "gamehall-seat-" + id }

// serveMatchPage serves a match's page; with no match, it makes one and
// redirects there, so that reloading resumes and a new tab starts afresh.
func (s *Server) serveMatchPage(game string, page handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if id := r.URL.Query().Get("replay"); id != "" {
			if _, err := s.tape(r.Context(), game, id); err != nil {
				return err
			}
			return page(w, r)
		}
		if id := r.URL.Query().Get("match"); id != "" {
			v, err := s.visitGame(r, game, id, "")
			if err != nil {
				return err
			}
			v.release()
			return page(w, r)
		}
		ticket, err := s.create(w, r, s.usualWish(game))
		if err != nil {
			return err
		}
		http.SetCookie(w, s.seatCookieFor(game, ticket))
		w.Header().Set("Cache-Control", "no-store")
		http.Redirect(w, r, r.URL.Path+"?match="+ticket.ID, http.StatusFound)
		return nil
	}
}

func (s *Server) visitGame(r *http.Request, game, id, token string) (visit, error) {
	v, err := s.visit(r.Context(), id, token)
	if err == nil && v.Game() != game {
		v.release()
		return v, fail(http.StatusNotFound, "not-found", "that match is a game of %s, not of %s", v.Game(), game)
	}
	return v, err
}

var errorPage = template.Must(template.ParseFS(web.Files, "error.html"))

func writeErrorPage(w http.ResponseWriter, f *failure) {
	w.Header().Set("Content-Type", contentTypes[".html"])
	w.WriteHeader(f.status)
	_ = errorPage.Execute(w, strings.ToUpper(f.Message[:1])+f.Message[1:]) // a client that has gone needs no answer
}
