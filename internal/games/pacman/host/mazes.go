package host

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
	"gamehall/pacman"
)

// A maze is a setup that the lobby offers.
type maze struct {
	Name    string `json:"name"`
	Dialect string `json:"dialect"`
	// Config is the setup's hash.
	Config  string `json:"config"`
	Lives   int    `json:"lives"`
	Levels  int    `json:"levels"`
	Ghosts  int    `json:"ghosts"`
	content record.Content
	picture func() ([]byte, error)
}

// ownMaze is the name of the setup given with --config.
const ownMaze = "custom"

// newMazes returns the default maze first. That is the user's, if there is one.
func newMazes(own *pacman.Setup) ([]*maze, error) {
	var mazes []*maze
	if own != nil {
		m, err := newMaze(ownMaze, own)
		if err != nil {
			return nil, err
		}
		mazes = append(mazes, m)
	}
	for _, name := range pacman.SampleNames() {
		setup, err := pacman.Sample(name)
		if err != nil {
			return nil, err
		}
		m, err := newMaze(name, setup)
		if err != nil {
			return nil, err
		}
		mazes = append(mazes, m)
	}
	return mazes, nil
}

func newMaze(name string, setup *pacman.Setup) (*maze, error) {
	content, err := record.NewContent(setup)
	dialect, _ := setup.Maze().Dialect()
	return &maze{
		Name:    name,
		Dialect: dialect.String(),
		Config:  content.Hash,
		Lives:   setup.Lives(),
		Levels:  len(setup.Levels()),
		Ghosts:  len(setup.Maze().Layout().Ghosts),
		content: content,
		picture: sync.OnceValues(func() ([]byte, error) { return encodePNG(view.Picture(setup)) }),
	}, err
}

// offeredMaze returns the maze with a name or a hash, or the default for none.
func (h *Host) offeredMaze(name string) (*maze, error) {
	var names []string
	for _, m := range h.mazes {
		if name == "" || name == m.Name || name == m.Config {
			return m, nil
		}
		names = append(names, m.Name)
	}
	return nil, fmt.Errorf("there is no maze %.40q; the choices are %s", name, strings.Join(names, ", "))
}

// findMaze returns a maze that is on offer, or else the stored one with that hash.
func (h *Host) findMaze(ctx context.Context, name string) (record.Content, error) {
	offered, notOffered := h.offeredMaze(name)
	if notOffered == nil {
		return offered.content, nil
	}
	stored, err := h.setups.Get(ctx, name)
	if err != nil && !store.IsFault(err) {
		return record.Content{}, server.BadRequest("%v", notOffered)
	}
	return stored.Content, err
}

func (h *Host) listMazes(w http.ResponseWriter, _ *http.Request) error {
	return server.WriteJSON(w, http.StatusOK, map[string]any{"mazes": h.mazes})
}

func (h *Host) serveMazePicture(w http.ResponseWriter, r *http.Request) error {
	m, err := h.offeredMaze(r.PathValue("name"))
	if err != nil {
		return server.NotFound("%v", err)
	}
	return servePNG(w, r, m.picture)
}
