package routes

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"

	"gamehall/internal/hall/server"
	"gamehall/pacman"
	"gamehall/source"
)

// A formFile is one part of a form.
type formFile struct {
	name string
	data []byte
}

// A form is an upload's files. It has a config, or at least one map.
type form struct {
	config *formFile
	maps   []*formFile
	// name is the player's.
	name string
}

func readForm(w http.ResponseWriter, r *http.Request) (*form, error) {
	r.Body = http.MaxBytesReader(w, r.Body, 2*source.MaxSize+server.MaxBody)
	f := new(form)
	parts, err := r.MultipartReader()
	for err == nil {
		err = f.readPart(parts)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, server.TooLarge("the form is over the limit of two files of 1 MiB")
	}
	if refusal, ok := errors.AsType[*server.Error](err); ok {
		return nil, refusal
	}
	if !errors.Is(err, io.EOF) || f.config == nil && f.maps == nil {
		return nil, server.BadRequest(`the body must be a multipart form with the files "config" and "map"`)
	}
	return f, nil
}

func (f *form) readPart(parts *multipart.Reader) error {
	part, err := parts.NextPart()
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%.100s", cmp.Or(part.FileName(), part.FormName()))
	data, err := io.ReadAll(io.LimitReader(part, source.MaxSize+1))
	if len(data) > source.MaxSize {
		return server.TooLarge("%v", source.Decode(name, data).Problems())
	}
	switch part.FormName() {
	case "config":
		f.config = &formFile{name, data}
	case "map":
		f.maps = append(f.maps, &formFile{name, data})
	case "name":
		f.name = strings.ToValidUTF8(string(data), "")
	}
	return err
}

// browsersNumber is what a browser adds to the name of a file that it has saved before, as in "map (1).txt".
var browsersNumber = regexp.MustCompile(`(?: ?\(\d+\)|-\d+)(\.\w+)$`)

// finder looks for a config's maps in the form, and never on the disk. A form's only
// map serves as the config's first, whatever it is called.
func (f *form) finder() pacman.MapFinder {
	isFirst := true
	return func(wanted string) (string, []byte, error) {
		i := slices.IndexFunc(f.maps, func(m *formFile) bool { return strings.EqualFold(m.name, path.Base(wanted)) })
		if i < 0 {
			i = slices.IndexFunc(f.maps, func(m *formFile) bool {
				return strings.EqualFold(browsersNumber.ReplaceAllString(m.name, "$1"), path.Base(wanted))
			})
		}
		if isFirst && len(f.maps) == 1 {
			i = 0
		}
		isFirst = false
		if i < 0 {
			return "", nil, fmt.Errorf("the map %.200q did not come with the config; choose both files together", wanted)
		}
		return f.maps[i].name, f.maps[i].data, nil
	}
}

// first returns the file that the others go with.
func (f *form) first() *formFile {
	if f.config != nil {
		return f.config
	}
	return f.maps[0]
}

// title names a maze after its map's file.
func (f *form) title() string {
	if f.maps == nil {
		return ""
	}
	name := f.maps[0].name
	return tidyTitle(strings.TrimSuffix(name, path.Ext(name)))
}
