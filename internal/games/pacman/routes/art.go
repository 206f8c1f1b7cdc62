package routes

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"sync"

	"github.com/hajimehoshi/ebiten/v2/examples/resources/fonts"

	"gamehall/internal/games/pacman/sprites"
	"gamehall/internal/hall/server"
)

var sheetPNG = sync.OnceValues(func() ([]byte, error) { return encodePNG(sprites.Instance().Image()) })

func serveSheet(w http.ResponseWriter, r *http.Request) error { return servePNG(w, r, sheetPNG) }

func serveSheetIndex(w http.ResponseWriter, _ *http.Request) error {
	areas := map[sprites.Name][3]int{}
	for name, area := range sprites.Instance().Areas() {
		areas[name] = [3]int{area.Min.X, area.Min.Y, area.Dx()}
	}
	return server.WriteJSON(w, http.StatusOK, map[string]any{"scale": sprites.Scale, "areas": areas})
}

func serveFont(w http.ResponseWriter, r *http.Request) error {
	server.ServeBytes(w, r, "font.ttf", fonts.PressStart2P_ttf)
	return nil
}

func encodePNG(img image.Image) ([]byte, error) {
	var data bytes.Buffer
	err := png.Encode(&data, img)
	return data.Bytes(), err
}

func servePNG(w http.ResponseWriter, r *http.Request, load func() ([]byte, error)) error {
	data, err := load()
	if err != nil {
		return err
	}
	server.ServeBytes(w, r, "picture.png", data)
	return nil
}
