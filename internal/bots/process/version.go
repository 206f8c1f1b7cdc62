package process

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// Hash returns one that changes with the name or the content of any of some files in a folder.
func Hash(folder string, names []string) string {
	hash := sha256.New()
	for _, name := range names {
		AddFile(hash, name, filepath.Join(folder, name))
	}
	return hex.EncodeToString(hash.Sum(nil))[:16]
}

// AddFile writes a regular file to a hash, under a name. What cannot be read here cannot be read by a bot either.
func AddFile(hash io.Writer, name, path string) {
	if !isRegular(path) {
		return
	}
	file, err := os.Open(path)
	if err != nil {
		return
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return
	}
	fmt.Fprintf(hash, "%q %d\n", filepath.ToSlash(name), info.Size())
	_, _ = io.Copy(hash, file) // half a file gives another version, which does no harm
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// Sources are the files of a program on its author's own machine. Nothing says what a program will
// import, so they are all those of the folder that it is in.
type Sources struct {
	Folder string
	// Files are paths within the folder, in order.
	Files []string
	// TooLarge are the files and folders at its top that have been left out for their size.
	TooLarge []string

	words []string
	// named are the files outside the folder that the command names.
	named []string
	// others are the paths within the folder that are no part of the program.
	others []string
}

// The limits on a program's sources, which matter when its folder is a home or a desktop.
const (
	maxSourceFiles = 5000
	maxSourceBytes = 256 << 20
)

// notSource matches what tools install or leave behind, and what people and programs write about a bot.
var notSource = regexp.MustCompile(`^\.|^(__pycache__|__MACOSX|node_modules|venv|Thumbs\.db|desktop\.ini|nohup\.out|gamehall(\.exe|\.db.*|\.lock)?)$|\.(log|key|md|pdf|swp|replay\.json)$|~$`)

// Sources returns the command's, without some files and folders.
func (c Command) Sources(without ...string) *Sources {
	s := &Sources{words: c.Words}
	s.Folder, _ = filepath.Abs(c.Folder) // it fails only if the present folder has gone
	named := c.namedFiles(s.Folder)
	home, _ := os.UserHomeDir() // with no home, nothing matches
	// After the first word, which is usually an interpreter, the first file is usually the script.
	for i, word := range c.Words {
		path := named[word]
		if path == "" || i == 0 && len(c.Words) > 1 {
			continue
		}
		if s.Folder == home || s.Folder == filepath.Dir(s.Folder) || s.within(path) == "" {
			s.Folder = filepath.Dir(path)
		}
		break
	}
	var wanted []string
	for _, word := range c.Words {
		if name := s.within(named[word]); name != "" {
			wanted = append(wanted, name)
		} else if named[word] != "" {
			s.named = append(s.named, named[word])
		}
	}
	s.list(wanted, without)
	return s
}

// namedFiles returns the whole path for each word that is a file, as seen from a folder.
func (c Command) namedFiles(folder string) map[string]string {
	paths := map[string]string{}
	for _, word := range c.Words {
		path := word
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		if isRegular(path) {
			paths[word] = path
		}
	}
	return paths
}

// within returns a whole path as one in the folder, or nothing if it is outside.
func (s *Sources) within(path string) string {
	name, err := filepath.Rel(s.Folder, path)
	if err != nil || !filepath.IsLocal(name) {
		return ""
	}
	return name
}

// A part is one file or folder at the top of a program's.
type part struct {
	name          string
	files, others []string
	bytes         int64
}

// list takes the smallest parts first, so that what is left out is the folder of photographs.
func (s *Sources) list(wanted, without []string) {
	var skipped []fs.FileInfo
	for _, output := range []*os.File{os.Stdout, os.Stderr} { // which may be going to a file there
		if info, err := output.Stat(); err == nil {
			skipped = append(skipped, info)
		}
	}
	for _, path := range without {
		if info, err := os.Stat(path); err == nil {
			skipped = append(skipped, info)
		}
	}
	entries, _ := os.ReadDir(s.Folder) // what cannot be read here cannot be read by the bot either
	var parts []part
	for _, entry := range entries {
		parts = append(parts, s.readPart(entry.Name(), skipped))
	}
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(a.bytes, b.bytes) })
	var bytes int64
	for _, p := range parts {
		if len(s.Files)+len(p.files) > maxSourceFiles || bytes+p.bytes > maxSourceBytes {
			s.TooLarge = append(s.TooLarge, p.name)
			s.others = append(s.others, p.name)
			continue
		}
		bytes += p.bytes
		s.Files = append(s.Files, p.files...)
		s.others = append(s.others, p.others...)
	}
	for _, name := range wanted {
		if !slices.Contains(s.Files, name) {
			s.named = append(s.named, filepath.Join(s.Folder, name))
		}
	}
	slices.Sort(s.Files)
}

// readPart stops as soon as the part has too many files.
func (s *Sources) readPart(top string, skipped []fs.FileInfo) part {
	p := part{name: top}
	_ = filepath.WalkDir(filepath.Join(s.Folder, top), func(path string, entry fs.DirEntry, errWalk error) error {
		info, err := os.Stat(path)
		isOther := errWalk != nil || err != nil || notSource.MatchString(entry.Name()) ||
			slices.ContainsFunc(skipped, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
		switch {
		case len(p.files) > maxSourceFiles:
			return fs.SkipAll
		case entry.IsDir() && (isOther || isMadeByATool(path)):
			p.others = append(p.others, s.within(path))
			return fs.SkipDir
		case entry.IsDir():
		case isOther || !info.Mode().IsRegular():
			p.others = append(p.others, s.within(path))
		default:
			p.files = append(p.files, s.within(path))
			p.bytes += info.Size()
		}
		return nil
	})
	return p
}

// isMadeByATool is true of a virtual environment, of the arena's results and of a server's data.
func isMadeByATool(folder string) bool {
	return slices.ContainsFunc([]string{"pyvenv.cfg", "played.jsonl", "gamehall.db"}, func(name string) bool {
		return isRegular(filepath.Join(folder, name))
	})
}

// Version returns a hash that changes with the command, or with any of its files.
func (s *Sources) Version() string { return s.versionIn(s.Folder) }

func (s *Sources) versionIn(folder string) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %s\n", s.words, Hash(folder, s.Files))
	for _, path := range s.named {
		AddFile(hash, filepath.Base(path), path)
	}
	return hex.EncodeToString(hash.Sum(nil))[:16]
}
