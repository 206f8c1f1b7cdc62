package server

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"strings"
	"sync"

	"github.com/hajimehoshi/ebiten/v2/examples/resources/fonts"

	"gamehall/internal/games/pacman/sprites"
	screen "gamehall/internal/games/pacman/view"
	"gamehall/internal/match"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
)

// A maze is a Pac-Man setup that the lobby offers.
type maze struct {
	Name    string `json:"name"`
	Dialect string `json:"dialect"`
	// Config names the setup in listings of scores.
	Config  string `json:"config"`
	Lives   int    `json:"lives"`
	Levels  int    `json:"levels"`
	Ghosts  int    `json:"ghosts"`
	content match.Content
	picture func() ([]byte, error)
}

// ownMaze is the name of the setup given with --config.
const ownMaze = "custom"

// newMazes returns the default maze first: the user's, if there is one.
func newMazes(own *pacman.Setup) (mazes []*maze, err error) {
	names := pacman.SampleNames()
	if own != nil {
		names = append([]string{ownMaze}, names...)
	}
	for _, name := range names {
		setup := own
		if name != ownMaze {
			if setup, err = pacman.Sample(name); err != nil {
				return nil, err
			}
		}
		dialect, _ := setup.Maze().Dialect()
		m := &maze{
			Name: name, Dialect: dialect.String(), Lives: setup.Lives(), Levels: len(setup.Levels()), Ghosts: len(setup.Maze().Layout().Ghosts),
			picture: sync.OnceValues(func() ([]byte, error) { return encodePNG(screen.Picture(setup)) }),
		}
		if m.content, err = match.NewContent(setup); err != nil {
			return nil, err
		}
		m.Config = m.content.Hash()
		mazes = append(mazes, m)
	}
	return mazes, nil
}

// maze returns the maze with a name, or the default for none.
func (s *Server) maze(name string) (*maze, error) {
	var names []string
	for _, m := range s.mazes {
		if name == "" || name == m.Name {
			return m, nil
		}
		names = append(names, m.Name)
	}
	return nil, fmt.Errorf("there is no maze %.40q; the choices are %s", name, strings.Join(names, ", "))
}

func (s *Server) pacManContent(r *http.Request, wanted wish) (match.Content, error) {
	if _, err := autopilot.New(wanted.Bot); err != nil && wanted.Bot != "" {
		return match.Content{}, badRequest("%v", err)
	}
	if wanted.Like == "" {
		m, err := s.maze(wanted.Maze)
		if err != nil {
			return match.Content{}, badRequest("%v", err)
		}
		return m.content, nil
	}
	v, err := s.visitGame(r, match.PacManGame, wanted.Like, "")
	if err != nil {
		return match.Content{}, err
	}
	defer v.release()
	return match.NewContent(v.Match.(*match.PacMan).Moment().State.Setup())
}

func (s *Server) listMazes(w http.ResponseWriter, _ *http.Request) error {
	return writeJSON(w, http.StatusOK, map[string]any{"mazes": s.mazes})
}

func (s *Server) serveMazePicture(w http.ResponseWriter, r *http.Request) error {
	m, err := s.maze(r.PathValue("name"))
	if err != nil {
		return fail(http.StatusNotFound, "not-found", "%v", err)
	}
	return servePNG(w, r, m.picture)
}

var sheetPNG = sync.OnceValues(func() ([]byte, error) { return encodePNG(sprites.Instance().Image()) })

func serveSheet(w http.ResponseWriter, r *http.Request) error { return servePNG(w, r, sheetPNG) }

func serveSheetIndex(w http.ResponseWriter, _ *http.Request) error {
	areas := map[sprites.Name][3]int{}
	for name, area := range sprites.Instance().Areas() {
		areas[name] = [3]int{area.Min.X, area.Min.Y, area.Dx()}
	}
	return writeJSON(w, http.StatusOK, map[string]any{"scale": sprites.Scale, "areas": areas})
}

func serveFont(w http.ResponseWriter, r *http.Request) error {
	serveBytes(w, r, "font.ttf", fonts.PressStart2P_ttf)
	return nil
}

func encodePNG(img image.Image) ([]byte, error) {
	var data bytes.Buffer
	err := png.Encode(&data, img)
	return data.Bytes(), err
}

func servePNG(w http.ResponseWriter, r *http.Request, load func() ([]byte, error)) error {
	data, err := load()
	if err == nil {
		serveBytes(w, r, "picture.png", data)
	}
	return err
}
