package server

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"time"

	"gamehall/internal/hall/store"
)

// An Exporter is a [Game] that people make things for.
type Exporter interface {
	// Export returns the things of its own kinds as the files that the game reads, by their paths.
	Export(things []store.Thing) map[string]string
}

// export sends all that a player keeps, as a zip.
func (s *Server) export(w http.ResponseWriter, r *http.Request, key store.Key) error {
	leave, err := s.exporting.Enter(r.Context())
	if err != nil {
		return err
	}
	defer leave()
	things, err := s.allThings(r.Context(), key)
	if err != nil {
		return err
	}
	everything, err := json.Marshal(append([]store.Thing{}, things...))
	if err != nil {
		return err
	}
	files := map[string]string{"everything.json": string(everything)}
	kept := slices.DeleteFunc(things, func(thing store.Thing) bool { return thing.Deleted != 0 })
	for _, game := range s.games {
		if exporter, ok := game.(Exporter); ok {
			maps.Copy(files, exporter.Export(kept))
		}
	}
	archive, err := zipOf(files)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/zip")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(archive) // a client that has gone needs no answer
	return nil
}

func zipOf(files map[string]string) ([]byte, error) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		file, err := writer.CreateHeader(&zip.FileHeader{Name: path, Method: zip.Deflate, Modified: time.Now()})
		if err != nil {
			return nil, err
		}
		if _, err := file.Write([]byte(files[path])); err != nil {
			return nil, err
		}
	}
	err := writer.Close()
	return archive.Bytes(), err
}
