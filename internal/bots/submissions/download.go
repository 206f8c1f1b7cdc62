package submissions

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// An item is a file in a folder or an archive.
type item struct {
	// path has slashes. A folder's ends with one.
	path string
	open func() (io.ReadCloser, error)
}

// refused returns an item that cannot be opened.
func refused(path string, why error) item {
	return item{path, func() (io.ReadCloser, error) { return nil, why }}
}

var errLink = errors.New("it is a link or a device, and not a file of the submission's own")

// listDownload returns all the files of a folder or a zip, and what to call once they have been read.
func listDownload(download, results string) (items []item, done func(), err error) {
	info, err := os.Stat(download)
	if err != nil {
		return nil, nil, err
	}
	if info.IsDir() {
		items, err = listFolder(download, results)
		return items, func() {}, err
	}
	archive, err := zip.OpenReader(download)
	if err != nil {
		return nil, nil, fmt.Errorf("%s is neither a folder nor a whole zip: %w", download, err)
	}
	items = slices.DeleteFunc(listZip(&archive.Reader), func(i item) bool { return isLitter(i.path) })
	return withoutWrapper(items, stem(filepath.Base(download))), func() { _ = archive.Close() }, nil // it was only read
}

// listFolder follows a link at the top, which is the marker's own. Below that, a link cannot lead out of its entry.
func listFolder(folder, results string) (items []item, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return isLitter(e.Name()) })
	if len(entries) == 1 && entries[0].IsDir() { // unpacking a download often puts one folder inside another
		if inner, err := listFolder(filepath.Join(folder, entries[0].Name()), results); err == nil && layoutOf(inner) != nil {
			return inner, nil
		}
	}
	skipped, _ := os.Stat(results) // if it is not there, it is not among the submissions
	for _, entry := range entries {
		whole := filepath.Join(folder, entry.Name())
		info, err := os.Stat(whole)
		switch {
		case err != nil:
			items = append(items, refused(entry.Name(), errLink))
		case info.IsDir():
			items = append(items, listEntry(whole, skipped)...)
		case info.Mode().IsRegular():
			items = append(items, item{entry.Name(), func() (io.ReadCloser, error) { return os.Open(whole) }})
		}
	}
	return items, nil
}

func listEntry(folder string, skipped fs.FileInfo) (items []item) {
	name := filepath.Base(folder)
	root, err := os.OpenRoot(folder)
	if err != nil {
		return []item{refused(name+"/files", err)}
	}
	defer root.Close()
	_ = fs.WalkDir(root.FS(), ".", func(inner string, entry fs.DirEntry, err error) error { // each error becomes an item
		whole := path.Join(name, inner)
		info, errStat := root.Stat(inner)
		switch {
		case err != nil:
			items = append(items, refused(whole, err))
		case entry.IsDir() && (isLitter(whole) || os.SameFile(info, skipped)):
			return fs.SkipDir
		case entry.IsDir():
			items = append(items, item{path: whole + "/"})
		case errStat != nil || !info.Mode().IsRegular():
			items = append(items, refused(whole, errLink))
		default:
			items = append(items, item{whole, func() (io.ReadCloser, error) { return os.OpenInRoot(folder, inner) }})
		}
		return nil
	})
	return items
}

// withoutWrapper looks inside a zip's only folder, if that is the class and not one student.
func withoutWrapper(items []item, zipName string) []item {
	tops := topNames(items)
	if len(tops) != 1 || moodleFolder.MatchString(tops[0]) {
		return items
	}
	var inner []item
	for _, i := range items {
		if _, rest, _ := strings.Cut(i.path, "/"); rest != "" {
			inner = append(inner, item{rest, i.open})
		}
	}
	names := topNames(inner)
	isClass := (len(names) > 1 || tops[0] == zipName) && !slices.ContainsFunc(names, marksAProject)
	if len(inner) > 0 && (isClass || layoutOf(inner) != nil) {
		return inner
	}
	return items
}

// marksAProject is true of a name that is found at the top of one student's work.
func marksAProject(name string) bool {
	return hasUsualName(name) || isBuildFile(name) || name == "src" || strings.EqualFold(name, commandFile)
}

// topNames returns the first part of each path, in order and once each.
func topNames(items []item) (names []string) {
	for _, i := range items {
		top, _, _ := strings.Cut(i.path, "/")
		names = append(names, top)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// litter is what tools leave behind.
var litter = []string{".git", ".DS_Store", ".idea", ".vscode", "__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini"}

func isLitter(file string) bool {
	return slices.ContainsFunc(strings.Split(file, "/"), func(name string) bool {
		return slices.Contains(litter, name) || strings.HasPrefix(name, "._")
	})
}

// stem returns a name without its extension.
func stem(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".tar")
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }
