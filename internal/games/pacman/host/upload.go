package host

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"strings"

	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/pacman"
	"gamehall/source"
)

// A formFile is one part of a form.
type formFile struct {
	name string
	data []byte
}

// upload starts a match on a form's "config" and "map". The config's own map key
// is never looked up.
func (h *Host) upload(w http.ResponseWriter, r *http.Request) error {
	// The limit comes first, because parsing is the costly part.
	if err := h.server.Admit(w, r); err != nil {
		return err
	}
	form, err := readForm(w, r)
	if err != nil {
		return err
	}
	setup, problems := parseSetup(form["config"], form["map"])
	if setup == nil {
		return server.BadFile("%v", problems)
	}
	content, err := record.NewContent(setup)
	if err != nil {
		return err
	}
	plan, err := h.plan(content, play.Options{})
	if err != nil {
		return err
	}
	if name := form["name"]; name != nil {
		plan.Name, err = server.PlayerName(strings.ToValidUTF8(string(name.data), ""))
		if err != nil {
			return err
		}
	}
	ticket, err := h.server.Hall.Create(r.Context(), plan)
	if err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusCreated, struct {
		match.Ticket
		Warnings string `json:"warnings,omitempty"`
	}{ticket, problems.Error()})
}

// readForm returns a form's parts by their field.
func readForm(w http.ResponseWriter, r *http.Request) (map[string]*formFile, error) {
	r.Body = http.MaxBytesReader(w, r.Body, 2*source.MaxSize+server.MaxBody)
	form := map[string]*formFile{}
	parts, err := r.MultipartReader()
	for err == nil {
		err = readPart(parts, form)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, server.TooLarge("the form is over the limit of two files of 1 MiB")
	}
	if refusal, ok := errors.AsType[*server.Error](err); ok {
		return nil, refusal
	}
	if !errors.Is(err, io.EOF) || form["config"] == nil && form["map"] == nil {
		return nil, server.BadRequest(`the body must be a multipart form with the files "config" and "map"`)
	}
	return form, nil
}

func readPart(parts *multipart.Reader, form map[string]*formFile) error {
	part, err := parts.NextPart()
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%.100s", cmp.Or(part.FileName(), part.FormName()))
	data, err := io.ReadAll(io.LimitReader(part, source.MaxSize+1))
	if len(data) > source.MaxSize {
		return server.TooLarge("%v", source.Decode(name, data).Problems())
	}
	form[part.FormName()] = &formFile{name, data}
	return err
}

// parseSetup plays a map that comes alone with the levels of a built-in maze.
func parseSetup(config, maze *formFile) (*pacman.Setup, source.Problems) {
	if config == nil {
		config = builtInConfigFor(maze)
	}
	return pacman.ParseSetup(config.name, config.data, func(path string) (string, []byte, error) {
		if maze == nil {
			return "", nil, fmt.Errorf("the map %.200q did not come with the config; choose both files together", path)
		}
		return maze.name, maze.data, nil
	})
}

func builtInConfigFor(maze *formFile) *formFile {
	name := pacman.DefaultSample + ".json"
	parsed, _ := pacman.ParseMaze(maze.name, maze.data)
	if parsed == nil || parsed.HasPowerPellets() {
		name = pacman.FourGhostSample + ".json"
	}
	data, _ := fs.ReadFile(pacman.Samples(), name) // it is built in
	return &formFile{name, data}
}
