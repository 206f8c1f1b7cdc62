package submissions

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

func isArchive(name string) bool {
	return slices.Contains([]string{".zip", ".tar", ".tgz", ".gz", ".rar", ".7z"}, extension(name))
}

// openArchive gives each file of an archive to take, and stops at the first error.
func (u *unpacker) openArchive(file *os.File, take func(item) error) error {
	switch extension(file.Name()) {
	case ".zip":
		return openZip(file, take)
	case ".tar":
		return openTar(file, take)
	case ".tgz", ".gz":
		plain, err := gzip.NewReader(file)
		if err != nil {
			return err
		}
		// What is skipped must be inflated too, so the limit on what is kept is not enough.
		rest := &io.LimitedReader{R: plain, N: maxInflated}
		err = openTar(rest, take)
		u.inflated += maxInflated - rest.N
		if u.inflated >= maxInflated {
			return errTooManyBytes
		}
		return err
	default:
		return errors.New("only zip and tar archives are opened")
	}
}

func openZip(file *os.File, take func(item) error) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(file, info.Size())
	if err != nil {
		return err
	}
	for _, i := range listZip(archive) {
		if err := take(i); err != nil {
			return err
		}
	}
	return nil
}

func listZip(archive *zip.Reader) (items []item) {
	for _, file := range archive.File {
		name := file.Name
		if !utf8.ValidString(name) { // the format's own, older encoding
			name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a meaning in it
		}
		name = strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./") // some Windows tools write backslashes
		const encrypted = 1
		switch {
		case name == "":
		case file.Flags&encrypted != 0:
			items = append(items, refused(name, errors.New("it needs a password")))
		case file.Mode().IsRegular() || file.Mode().IsDir():
			items = append(items, item{name, file.Open})
		default:
			items = append(items, refused(name, errLink))
		}
	}
	return items
}

func openTar(from io.Reader, take func(item) error) error {
	archive := tar.NewReader(from)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		name := strings.TrimPrefix(header.Name, "./")
		switch header.Typeflag {
		case tar.TypeReg:
			err = take(item{name, func() (io.ReadCloser, error) { return io.NopCloser(archive), nil }})
		case tar.TypeDir, tar.TypeXGlobalHeader:
		default:
			err = take(refused(name, errLink))
		}
		if err != nil {
			return err
		}
	}
}
