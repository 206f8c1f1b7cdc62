package routes

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"gamehall/chance"
	"gamehall/internal/games/pacman/draft"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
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
	s.Handle("POST /api/drafts/pacman/check", s.TakingFile(h.checkDraft))
	s.Handle("POST /api/drafts/pacman/verdict", s.TakingFile(h.judgeDraft))
}

func (h *site) serveDraft(w http.ResponseWriter, r *http.Request) error {
	stored, err := h.storedMaze(r)
	if err != nil {
		return err
	}
	return h.server.WriteBulk(w, r, func() (any, error) {
		return map[string]any{"id": stored.Hash, "draft": draft.Of(stored.Value)}, nil
	})
}

func serveGenerated(w http.ResponseWriter, r *http.Request) error {
	seed, err := strconv.ParseUint(r.URL.Query().Get("seed"), 10, 64)
	if err != nil {
		return server.BadRequest("seed must be a whole number, 0 or more")
	}
	columns, columnsErr := sideOr(r, "columns", draft.UsualSize.Columns)
	rows, rowsErr := sideOr(r, "rows", draft.UsualSize.Rows)
	if err := cmp.Or(columnsErr, rowsErr); err != nil {
		return err
	}
	generated, err := draft.GenerateOfSize(chance.Number(seed), draft.Size{Columns: columns, Rows: rows})
	if err != nil {
		return server.BadRequest("%v", err)
	}
	return server.WriteJSON(w, http.StatusOK, map[string]any{"draft": generated})
}

// sideOr returns the length that a request gives for one side of a maze, if it gives one.
func sideOr(r *http.Request, name string, absent int) (int, error) {
	if !r.URL.Query().Has(name) {
		return absent, nil
	}
	length, err := strconv.Atoi(r.URL.Query().Get(name))
	if err != nil {
		return 0, server.BadRequest("%s must be a whole number", name)
	}
	return length, nil
}

// openFiles turns a form into a draft. A maze with faults opens too, as the editor is the place to mend it.
func (h *site) openFiles(w http.ResponseWriter, r *http.Request) error {
	f, err := readForm(w, r)
	if err != nil {
		return err
	}
	var opened draft.Draft
	var notes source.Problems
	err = h.server.CheckUpload(r.Context(), func() (err error) {
		opened, notes, err = draftOf(f)
		return err
	})
	if err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusOK, map[string]any{"draft": opened, "notes": notes.Error(), "title": cmp.Or(opened.Title, f.title())})
}

// draftOf also returns what its maker should hear of, besides the faults that the editor will show.
func draftOf(f *form) (draft.Draft, source.Problems, error) {
	setup, problems := parseForm(f)
	isOurs := draft.FormatOf(f.first().data) == ""
	warnings := slices.DeleteFunc(slices.Clone(problems), func(p source.Problem) bool { return !p.Warning })
	if isOurs && f.config != nil {
		if opened, ok := draft.Open(f.config.data, f.finder(), maxUploadedLevels); ok {
			return opened, warnings, nil
		}
	}
	if setup != nil {
		return draft.Of(setup), warnings, nil
	}
	if isOurs && f.config == nil && len(f.maps) == 1 {
		if rows := draft.RowsOf(f.maps[0].data); rows != nil {
			return draft.New(rows), warnings, nil
		}
	}
	return draft.Draft{}, nil, server.BadFile("%v", problems)
}

// readDraft takes any draft whose files could be uploaded.
func readDraft(w http.ResponseWriter, r *http.Request) (d draft.Draft, err error) {
	body, err := server.ReadBody(w, r, source.MaxSize, "the draft is over the limit of 1 MiB")
	if err != nil {
		return d, err
	}
	return decodeDraft(body)
}

// decodeDraft counts before it reads, as an empty level or map takes far more memory than its brackets.
func decodeDraft(text []byte) (d draft.Draft, err error) {
	const mostLists = 200                                                         // which is far more than the maps that a config may have
	if levels := bytes.Count(text, []byte("{")) / 3; levels > maxUploadedLevels { // a level is three objects
		return d, server.TooLarge("the draft is over the limit of %d levels", maxUploadedLevels)
	}
	if bytes.Count(text, []byte("[")) > mostLists {
		return d, server.TooLarge("the draft has too many maps")
	}
	err = server.DecodeJSON(text, &d)
	return d, err
}

// checkDraft gives a draft's faults, and the files to store or download.
func (h *site) checkDraft(w http.ResponseWriter, r *http.Request) error {
	d, err := readDraft(w, r)
	if err != nil {
		return err
	}
	var answer struct {
		Problems source.Problems   `json:"problems"`
		Files    map[string]string `json:"files"`
		// CourseFiles are the same maze in the course's own format, if it can be said in that.
		CourseFiles map[string]string `json:"courseFiles,omitempty"`
	}
	err = h.server.CheckUpload(r.Context(), func() error {
		setup, problems := d.Setup()
		answer.Problems = append(source.Problems{}, problems...)
		answer.Files = d.Files()
		if setup == nil {
			return nil
		}
		if converted, fits := draft.ForCourse(setup); fits {
			converted.Title = d.Title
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
	d, err := readDraft(w, r)
	if err != nil {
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

// Export implements [server.Exporter]. Each maze gets a folder.
func (*site) Export(things []store.Thing) map[string]string {
	files := map[string]string{}
	// Only things that the editor never made can come to this much. They are still in everything.json.
	const mostBytes, bytesPerFile = 4 * server.Quota, 500
	count, size := 0, 0
	for _, thing := range things {
		if thing.Kind != "maze" || size > mostBytes {
			continue
		}
		d, err := decodeDraft(thing.Data)
		if err != nil {
			continue
		}
		count++
		words := strings.FieldsFunc(d.Title, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) })
		folder := strings.TrimSpace(fmt.Sprintf("mazes/%d %.40s", count, strings.Join(words, " ")))
		for name, text := range d.Files() {
			files[folder+"/"+name] = text
			size += bytesPerFile + len(text)
		}
	}
	return files
}
