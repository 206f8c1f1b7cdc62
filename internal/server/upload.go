package server

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"strings"

	"gamehall/internal/match"
	"gamehall/pacman"
	"gamehall/source"
)

// An upload is one file of a form.
type upload struct {
	name string
	data []byte
}

// uploadPacMan starts a match on a form's "config" and "map". The config's own
// map key is never looked up.
func (s *Server) uploadPacMan(w http.ResponseWriter, r *http.Request) error {
	if err := s.limits.admit(w, r); err != nil { // first, as parsing is the costly part
		return err
	}
	uploads, err := readUploads(w, r)
	if err != nil {
		return err
	}
	setup, problems := parseUploads(uploads["config"], uploads["map"])
	if setup == nil {
		return fail(http.StatusBadRequest, "bad-file", "%v", problems)
	}
	var order match.Order
	if name := uploads["name"]; name != nil {
		if order.Name, err = playerName(strings.ToValidUTF8(string(name.data), "")); err != nil {
			return err
		}
	}
	if order.Content, err = match.NewContent(setup); err != nil {
		return err
	}
	ticket, err := s.hall.CreatePacMan(r.Context(), order, match.PacManOptions{})
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusCreated, struct {
		match.Ticket
		Warnings string `json:"warnings,omitempty"`
	}{ticket, problems.Error()})
}

func readUploads(w http.ResponseWriter, r *http.Request) (map[string]*upload, error) {
	r.Body = http.MaxBytesReader(w, r.Body, 2*source.MaxSize+maxBody)
	form, err := r.MultipartReader()
	uploads := map[string]*upload{}
	for err == nil {
		err = readUpload(form, uploads)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, fail(http.StatusRequestEntityTooLarge, "too-large", "the form is over the limit of two files of 1 MiB")
	} else if f, ok := errors.AsType[*failure](err); ok {
		return nil, f
	} else if !errors.Is(err, io.EOF) || uploads["config"] == nil && uploads["map"] == nil {
		return nil, badRequest(`the body must be a multipart form with the files "config" and "map"`)
	}
	return uploads, nil
}

func readUpload(form *multipart.Reader, uploads map[string]*upload) error {
	part, err := form.NextPart()
	if err != nil {
		return err
	}
	u := &upload{name: fmt.Sprintf("%.100s", cmp.Or(part.FileName(), part.FormName()))}
	if u.data, err = io.ReadAll(io.LimitReader(part, source.MaxSize+1)); len(u.data) > source.MaxSize {
		return fail(http.StatusRequestEntityTooLarge, "too-large", "%v", source.Decode(u.name, u.data).Problems())
	}
	uploads[part.FormName()] = u
	return err
}

// parseUploads plays a map that comes alone with the levels of a built-in maze.
func parseUploads(config, maze *upload) (*pacman.Setup, source.Problems) {
	if config == nil {
		config = &upload{name: pacman.DefaultSample + ".json"}
		if m, _ := pacman.ParseMaze(maze.name, maze.data); m == nil || m.HasPowerPellets() {
			config.name = pacman.FourGhostSample + ".json"
		}
		config.data, _ = fs.ReadFile(pacman.Samples(), config.name) // it is built in
	}
	return pacman.ParseSetup(config.name, config.data, func(path string) (string, []byte, error) {
		if maze == nil {
			return "", nil, fmt.Errorf("the map %.200q did not come with the config; choose both files together", path)
		}
		return maze.name, maze.data, nil
	})
}
