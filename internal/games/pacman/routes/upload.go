package routes

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/http"

	"gamehall/internal/games/pacman/draft"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/pacman"
	"gamehall/source"
)

// maxUploadedLevels is for uploads alone. A file on the server's own disk may have more.
const maxUploadedLevels = 1000

// An uploaded maze is fit to store.
type uploaded struct {
	form     *form
	content  record.Content
	warnings source.Problems
}

// upload starts a match on a form's files.
func (h *site) upload(w http.ResponseWriter, r *http.Request) error {
	maze, err := h.receive(w, r)
	if err != nil {
		return err
	}
	plan, err := h.plan(maze.content, play.Options{Title: maze.form.title()})
	if err != nil {
		return err
	}
	plan.Name, err = server.PlayerName(maze.form.name)
	if err != nil {
		return err
	}
	ticket, err := h.server.Hall.Create(r.Context(), plan)
	if err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusCreated, struct {
		match.Ticket
		Warnings string `json:"warnings,omitempty"`
	}{ticket, maze.warnings.Error()})
}

// keepMaze stores a form's files, for matches and links to name by their hash.
func (h *site) keepMaze(w http.ResponseWriter, r *http.Request) error {
	maze, err := h.receive(w, r)
	if err != nil {
		return err
	}
	if err := h.server.Hall.Store.Keep(r.Context(), maze.content); err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusCreated, map[string]string{"id": maze.content.Hash, "warnings": maze.warnings.Error(), "title": maze.form.title()})
}

// receive reads and checks a form, and counts it against its sender's storage.
func (h *site) receive(w http.ResponseWriter, r *http.Request) (maze uploaded, err error) {
	maze.form, err = readForm(w, r)
	if err != nil {
		return maze, err
	}
	err = h.server.CheckUpload(r.Context(), func() (err error) {
		setup, problems := parseForm(maze.form)
		if setup == nil {
			return server.BadFile("%v", problems)
		}
		maze.warnings = problems
		maze.content, err = record.NewContent(setup)
		return err
	})
	if err != nil {
		return maze, err
	}
	return maze, h.server.AdmitBytes(w, r, len(maze.content.Data))
}

// parseForm reads our own format, or converts another. The setup is nil if any problem is an error.
func parseForm(f *form) (*pacman.Setup, source.Problems) {
	first := f.first()
	tooManyLevels := source.Errorf(source.Start(first.name), "the config is over the limit of %d levels for an upload", maxUploadedLevels)
	// Counting is far cheaper than parsing, and a level needs no more than ten commas.
	const mostCommas = 20 * maxUploadedLevels
	if bytes.Count(first.data, []byte(",")) > mostCommas {
		return nil, tooManyLevels
	}
	if format := draft.FormatOf(first.data); format != "" {
		return convertForm(f, format)
	}
	if f.config == nil && len(f.maps) > 1 {
		return nil, source.Errorf(source.Start(f.maps[1].name), "several maps need a config, to say which level has which")
	}
	config := f.config
	if config == nil {
		config = builtInConfigFor(first)
	}
	setup, problems := draft.Parse(config.name, config.data, f.finder())
	if setup != nil && setup.LevelCount() > maxUploadedLevels {
		return nil, tooManyLevels
	}
	return setup, problems
}

// convertForm tells of each difference in play as a warning.
func convertForm(f *form, format draft.Format) (*pacman.Setup, source.Problems) {
	first := f.first()
	converted, problems := draft.Convert(first.name, first.data, f.finder())
	if converted == nil {
		return nil, problems
	}
	for _, difference := range converted.Differences {
		problems = append(problems, source.Problem{Place: source.Start(first.name), Warning: true, Message: fmt.Sprintf("this is %s, and here %s", format, difference)})
	}
	setup, _ := converted.Setup() // Convert has reported its problems
	return setup, problems
}

// builtInConfigFor gives a map that comes alone the levels of a built-in maze.
func builtInConfigFor(maze *formFile) *formFile {
	name := pacman.DefaultSample + ".json"
	parsed, _ := pacman.ParseMaze(maze.name, maze.data)
	if parsed == nil || parsed.HasPowerPellets() {
		name = pacman.FourGhostSample + ".json"
	}
	data, _ := fs.ReadFile(pacman.Samples(), name) // it is built in
	return &formFile{name, data}
}
