package server

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"time"

	"github.com/klauspost/compress/gzhttp"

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

// SetContentType sets the type that goes with a file's name, where the system's choice cannot be trusted.
func SetContentType(w http.ResponseWriter, name string) {
	if kind, ok := contentTypes[path.Ext(name)]; ok {
		w.Header().Set("Content-Type", kind)
	}
}

// ServeBytes answers with a file, which a browser may keep for as long as its content is the same.
func ServeBytes(w http.ResponseWriter, r *http.Request, name string, data []byte) {
	SetContentType(w, name)
	sum := sha256.Sum256(data)
	// The tag is weak because it stands for the file both compressed and not.
	w.Header().Set("ETag", fmt.Sprintf(`W/"%x"`, sum[:12]))
	w.Header().Set("Cache-Control", "no-cache")
	send := func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	}
	gzhttp.GzipHandler(http.HandlerFunc(send)).ServeHTTP(w, r)
}

// WebFile returns a handler for one of the pages, or a file that they load.
func WebFile(name string) Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		data, err := web.Read(name)
		if err != nil {
			return NotFound("there is no such file")
		}
		ServeBytes(w, r, name, data)
		return nil
	}
}

func serveStatic(w http.ResponseWriter, r *http.Request) error {
	serve := WebFile(r.PathValue("path"))
	return serve(w, r)
}
