// Package submissions turns what a class has handed in into bots that can be run. It finds each
// student in a download, finds their program among their files, and builds it in a sandbox.
// docs/submissions.md has the rules.
package submissions

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"gamehall/internal/bots/process"
	"gamehall/source"
)

// A Class is all that was handed in.
type Class struct {
	Submissions []*Submission
	// LeftOut has the files that are nobody's, and then each student's that are not used.
	LeftOut []LeftOut
}

// A Submission is one student's files, as they were when they were read.
type Submission struct {
	// ID is the student's number, if the download has one.
	Name, ID string
	// Entry is its name at the top of a plain folder, or empty for a student of Canvas or Moodle.
	Entry string
	// Main is the file that its program starts from, unless Problem says why there is none.
	Main    string
	Problem error
	// Version is a hash of its files.
	Version string
	LeftOut []LeftOut

	// folder has our copy of its files.
	folder string
	recipe recipe
}

// BuildWords returns the command that builds its program, or nil if there is nothing to build.
func (s *Submission) BuildWords() []string { return s.recipe.build }

// RunWords returns the command that runs its program, or nil if that is known only after its own build.
func (s *Submission) RunWords() []string { return s.recipe.run }

// A LeftOut is a file that is not used, and why.
type LeftOut struct {
	Student string `json:"student,omitempty"`
	File    string `json:"file"`
	Why     string `json:"why"`
}

// String returns one line that is safe to print.
func (l LeftOut) String() string { return source.Printable(fmt.Sprintf("%.200s: %s", l.File, l.Why)) }

// Read copies each student's files from a folder or a zip into a scratch folder, so that nothing
// done to the download afterwards changes a game. It skips the folder of results.
func Read(ctx context.Context, download, results, scratch string) (*Class, error) {
	items, closeDownload, err := listDownload(download, results)
	if err != nil {
		return nil, fmt.Errorf("cannot read the submissions: %w", err)
	}
	defer closeDownload()
	class := new(Class)
	var studentsOwn []LeftOut
	for i, h := range sortOut(items) {
		s := &Submission{Name: source.Printable(h.name), ID: h.id, Entry: h.entry, folder: filepath.Join(scratch, strconv.Itoa(i))}
		if h.isStrayFile && strings.EqualFold(h.entry, commandFile) {
			class.LeftOut = append(class.LeftOut, LeftOut{File: h.entry, Why: nobodysCommand})
			continue
		}
		if err := errors.Join(s.read(h), ctx.Err()); err != nil {
			return nil, err
		}
		if h.isStrayFile && errors.Is(s.Problem, errNoProgram) {
			class.LeftOut = append(class.LeftOut, LeftOut{File: h.entry, Why: notAProgram})
			continue
		}
		class.Submissions = append(class.Submissions, s)
		studentsOwn = append(studentsOwn, s.LeftOut...)
	}
	class.LeftOut = append(class.LeftOut, studentsOwn...)
	return class, nil
}

const (
	notAProgram    = "it is not a program"
	nobodysCommand = "it is no student's; put it in their folder, or among Canvas's files call it NAME_ID_0_command.txt"
)

// read fills in a submission. Its error is a failure of this machine, such as a full disk.
func (s *Submission) read(h *handIn) error {
	err := unpack(s, h.items)
	if errors.Is(err, errTooLarge) {
		s.Problem = err
		return os.RemoveAll(s.folder)
	}
	if err != nil {
		return err
	}
	files, err := survey(s.folder)
	if err != nil {
		return err
	}
	s.Problem = s.choose(files)
	s.Version = process.Hash(s.folder, regularFiles(s.folder))
	return nil
}

func (s *Submission) leaveOut(file, why string) {
	s.LeftOut = append(s.LeftOut, LeftOut{Student: s.Name, File: file, Why: why})
}

// regularFiles returns the paths within one of our own folders, in order, with slashes.
func regularFiles(folder string) (paths []string) {
	_ = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			paths = append(paths, path)
		}
		return nil // we have just written these files
	})
	return paths
}
