package host

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"path"
	"slices"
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
	form, err := readForm(w, r)
	if err != nil {
		return err
	}
	var content record.Content
	var warnings source.Problems
	err = h.server.CheckUpload(r.Context(), func() (err error) {
		content, warnings, err = checkForm(form)
		return err
	})
	if err != nil {
		return err
	}
	if err := h.server.AdmitBytes(w, r, len(content.Data)); err != nil {
		return err
	}
	plan, err := h.plan(content, play.Options{Title: titleOf(form)})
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
	}{ticket, warnings.Error()})
}

// maxUploadedLevels is for uploads alone. A file on the server's own disk may have more.
const maxUploadedLevels = 1000

// checkForm returns the maze in a form, as it would be stored.
func checkForm(form map[string]*formFile) (record.Content, source.Problems, error) {
	// Counting is far cheaper than parsing, and a level needs no more than ten commas.
	const mostCommas = 20 * maxUploadedLevels
	if config := form["config"]; config != nil && bytes.Count(config.data, []byte(",")) > mostCommas {
		return record.Content{}, nil, errTooManyLevels(config)
	}
	setup, problems := parseSetup(form["config"], form["map"])
	if setup == nil {
		return record.Content{}, nil, server.BadFile("%v", problems)
	}
	if len(setup.Levels()) > maxUploadedLevels {
		return record.Content{}, nil, errTooManyLevels(form["config"])
	}
	content, err := record.NewContent(setup)
	return content, problems, err
}

func errTooManyLevels(config *formFile) error {
	return server.BadFile("%v", source.Errorf(source.Start(config.name), "the config is over the limit of %d levels for an upload", maxUploadedLevels))
}

// titleOf names a maze after its map's file.
func titleOf(form map[string]*formFile) string {
	name := form["map"].name
	return fmt.Sprintf("%.40s", source.Printable(strings.TrimSuffix(name, path.Ext(name))))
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
	if field := part.FormName(); slices.Contains([]string{"config", "map", "name"}, field) {
		form[field] = &formFile{name, data}
	}
	return err
}

// parseSetup plays a map that comes alone with the levels of a built-in maze.
func parseSetup(config, maze *formFile) (*pacman.Setup, source.Problems) {
	if config == nil {
		config = builtInConfigFor(maze)
	}
	return pacman.ParseSetup(config.name, config.data, func(mapPath string) (string, []byte, error) {
		if maze == nil {
			return "", nil, fmt.Errorf("the map %.200q did not come with the config; choose both files together", mapPath)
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
