package routes

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"time"

	"gamehall/chance"
	"gamehall/internal/games/pacman/draft"
	"gamehall/internal/hall/server"
	"gamehall/pacman"
	"gamehall/pacman/entity"
	"gamehall/pacman/factory"
	"gamehall/source"
)

// addEditorRoutes adds what the maze editor asks of the server. The page holds no rule, and none of these stores anything.
func (h *site) addEditorRoutes() {
	s := h.server
	s.Handle("GET /maze", server.WebFile("maze.html"))
	s.Handle("GET /maze-editor", server.WebFile("maze-editor.html"))
	s.Handle("GET /api/mazes/{name}", h.serveDraft)
	s.Handle("GET /api/drafts/pacman", serveGenerated)
	s.HandleUpload("POST /api/drafts/pacman", h.openFiles)
	s.Handle("POST /api/drafts/pacman/check", h.checkDraft)
	s.Handle("POST /api/drafts/pacman/verdict", h.judgeDraft)
}

func (h *site) serveDraft(w http.ResponseWriter, r *http.Request) error {
	stored, err := h.storedMaze(r)
	if err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusOK, map[string]any{"id": stored.Hash, "draft": draft.Of(stored.Value)})
}

func serveGenerated(w http.ResponseWriter, r *http.Request) error {
	seed, err := strconv.ParseUint(r.URL.Query().Get("seed"), 10, 64)
	if err != nil {
		return server.BadRequest("seed must be a whole number, 0 or more")
	}
	return server.WriteJSON(w, http.StatusOK, map[string]any{"draft": draft.Generate(chance.Number(seed))})
}

// openFiles turns a form into a draft. A map with faults opens too, as the editor is the place to mend it.
func (h *site) openFiles(w http.ResponseWriter, r *http.Request) error {
	f, err := readForm(w, r)
	if err != nil {
		return err
	}
	var opened draft.Draft
	var notes source.Problems
	err = h.server.CheckUpload(r.Context(), func() error {
		var setup *pacman.Setup
		setup, notes = parseForm(f)
		if setup != nil {
			opened = draft.Of(setup)
			return nil
		}
		rows := faultyRows(f)
		if rows == nil {
			return server.BadFile("%v", notes)
		}
		opened = draft.New(rows)
		return nil
	})
	if err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusOK, map[string]any{"draft": opened, "notes": notes.Error(), "title": f.title()})
}

// faultyRows returns the rows of a form's map, made equally long, or nil if it is too unlike one of ours.
func faultyRows(f *form) []string {
	if len(f.maps) == 0 || draft.FormatOf(f.first().data) != "" {
		return nil
	}
	rows := strings.Split(strings.ToLower(strings.TrimRight(source.Decode("", f.maps[0].data).Text(), " \n")), "\n")
	columns := 0
	for i, row := range rows {
		rows[i] = strings.Map(asMapCharacter, strings.TrimRight(row, " "))
		columns = max(columns, len(rows[i]))
	}
	if columns == 0 || columns > 2*entity.Columns || len(rows) > 2*entity.Rows {
		return nil
	}
	for i, row := range rows {
		rows[i] = row + strings.Repeat("0", columns-len(row))
	}
	return rows
}

func asMapCharacter(written rune) rune {
	if _, known := factory.For(written); known {
		return written
	}
	return '0'
}

// checkDraft gives a draft's faults, and the files to store or download.
func (h *site) checkDraft(w http.ResponseWriter, r *http.Request) error {
	var d draft.Draft
	if _, err := server.ReadJSON(w, r, &d); err != nil {
		return err
	}
	var answer struct {
		Problems source.Problems   `json:"problems"`
		Files    map[string]string `json:"files"`
		// CourseFiles are the same maze in the course's own format, if it can be said in that.
		CourseFiles map[string]string `json:"courseFiles,omitempty"`
	}
	err := h.server.CheckUpload(r.Context(), func() error {
		setup, problems := d.Setup()
		answer.Problems = append(source.Problems{}, problems...)
		answer.Files = d.Files()
		if setup == nil {
			return nil
		}
		if converted, fits := draft.ForCourse(setup); fits {
			answer.CourseFiles = converted.Files()
		}
		return nil
	})
	if err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusOK, answer)
}

// How much one verdict may play.
const (
	verdictGames = 40
	verdictTime  = 2 * time.Second
)

// judgeDraft has one of the players try a draft's first level.
func (h *site) judgeDraft(w http.ResponseWriter, r *http.Request) error {
	player, known := draft.Players[r.URL.Query().Get("player")]
	if !known {
		return server.BadRequest("player must be beginner, regular or expert")
	}
	var d draft.Draft
	if _, err := server.ReadJSON(w, r, &d); err != nil {
		return err
	}
	leave, err := h.judging.Enter(r.Context())
	if err != nil {
		return err
	}
	defer leave()
	setup, problems := d.Setup()
	if setup == nil {
		return server.BadFile("%v", problems)
	}
	ctx, cancel := context.WithTimeout(r.Context(), verdictTime)
	defer cancel()
	return server.WriteJSON(w, http.StatusOK, draft.Judge(ctx, setup, player, verdictGames))
}
