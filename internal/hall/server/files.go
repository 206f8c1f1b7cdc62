package server

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"strings"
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

// How long a browser may use its copy of a file without asking the server.
const (
	askEveryTime = "no-cache"
	keepAnHour   = "max-age=3600"
	keepForGood  = "max-age=31536000, immutable"
)

// ServeBytes answers with a file, which a browser may keep for as long as its content is the same.
func ServeBytes(w http.ResponseWriter, r *http.Request, name string, data []byte) {
	sendFile(w, r, name, data, askEveryTime)
}

func sendFile(w http.ResponseWriter, r *http.Request, name string, data []byte, caching string) {
	SetContentType(w, name)
	w.Header().Set("Cache-Control", caching)
	sum := sha256.Sum256(data)
	// The tag is weak because it stands for the file both compressed and not.
	w.Header().Set("ETag", fmt.Sprintf(`W/"%x"`, sum[:12]))
	send := func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	}
	gzhttp.GzipHandler(http.HandlerFunc(send)).ServeHTTP(w, r)
}

// WebFile returns a handler for one of the pages, or a file that they load.
func WebFile(name string) Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		return sendWebFile(w, r, name, askEveryTime)
	}
}

func sendWebFile(w http.ResponseWriter, r *http.Request, name, caching string) error {
	data, err := web.Read(name)
	if err != nil {
		return NotFound("there is no such file")
	}
	sendFile(w, r, name, data, caching)
	return nil
}

// serveStatic serves a file that pages load. Its first folder may name a version, as in js@1a2b/api.js.
// Another version is answered too, because the page may have come from a node with another build.
func serveStatic(w http.ResponseWriter, r *http.Request) error {
	first, rest, _ := strings.Cut(r.PathValue("path"), "/")
	folder, version, _ := strings.Cut(first, "@")
	caching := askEveryTime
	switch {
	case version == web.Version():
		caching = keepForGood
	case folder == "art":
		// Messages name pictures without a version, and an old picture does no harm for a while.
		caching = keepAnHour
	}
	return sendWebFile(w, r, path.Join(folder, rest), caching)
}
