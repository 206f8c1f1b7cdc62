package cardfiles

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"

	"gamehall/internal/files"
	"gamehall/source"
	"gamehall/tactics"
)

// An Image is a card's own picture.
type Image struct {
	ContentType string
	Data        []byte
}

// Images reads the pictures that a card file names, by card id. One that cannot
// be used earns a warning, and its card gets the default.
func Images(cardFile string, set *tactics.CardSet) (images map[string]Image, warnings source.Problems) {
	images = map[string]Image{}
	for _, c := range set.Cards() {
		path, at := c.Image()
		if path == "" {
			continue
		}
		image, err := readImage(filepath.Dir(cardFile), filepath.FromSlash(path))
		if err != nil {
			message := fmt.Sprintf("cannot use the image %.200q, so %s gets the default: %v", path, c.Name, err)
			warnings = append(warnings, source.Problem{Place: at, Warning: true, Message: message})
			continue
		}
		images[c.ID] = image
	}
	return images, warnings
}

// readImage stays inside the folder and takes only pictures, because a card
// file may come from anyone and its images are served to everyone.
func readImage(folder, name string) (Image, error) {
	if !filepath.IsLocal(name) {
		return Image{}, errors.New("it must be in or below the card file's folder")
	}
	data, err := files.ReadInFolder(folder, name)
	kind := http.DetectContentType(data)
	switch {
	case err != nil:
		return Image{}, err
	case len(data) > source.MaxSize:
		return Image{}, errors.New("it is over the limit of 1 MiB")
	case strings.HasPrefix(kind, "image/"):
		return Image{kind, data}, nil
	case strings.EqualFold(filepath.Ext(name), ".svg") && strings.Contains(string(data), "<svg"):
		return Image{"image/svg+xml", data}, nil
	default:
		return Image{}, errors.New("it is not an SVG, PNG, JPEG, GIF or WebP picture")
	}
}
