package submissions

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gamehall/internal/files"
)

// A language is one whose programs we know how to start.
type language string

const (
	python     language = "Python"
	javaScript language = "JavaScript"
	java       language = "Java"
	plainC     language = "C"
	cPlusPlus  language = "C++"
	golang     language = "Go"
)

var languages = map[string]language{
	".py": python, ".js": javaScript, ".mjs": javaScript, ".cjs": javaScript, ".java": java,
	".c": plainC, ".cpp": cPlusPlus, ".cc": cPlusPlus, ".cxx": cPlusPlus, ".go": golang,
}

// languageOf is empty for any other file.
func languageOf(name string) language { return languages[extension(name)] }

func (l language) isCompiled() bool { return l != python && l != javaScript }

func isHeader(name string) bool {
	return slices.Contains([]string{".h", ".hpp", ".hh"}, extension(name))
}

// The files in which a student says how their program is run and built.
const (
	commandFile = "command.txt"
	buildFile   = "build.txt"
)

func isBuildFile(name string) bool {
	return strings.EqualFold(name, buildFile) || name == "Makefile" || name == "makefile" || name == "GNUmakefile"
}

// hasUsualName is true of bot.py, Main.java, "bot (1).py" and the like.
func hasUsualName(name string) bool {
	plain := strings.ToLower(copyMark.ReplaceAllString(stem(name), ""))
	return languageOf(name) != "" && (plain == "bot" || plain == "main")
}

// A file is one of a submission's, with what is needed in order to tell whether it is the program.
type file struct {
	path     string
	language language
	// text is empty unless it is source code.
	text string
	// isScript is set if its first line names its interpreter, and isNative if a compiler made it.
	isScript, isNative bool
}

func (f *file) name() string   { return path.Base(f.path) }
func (f *file) folder() string { return path.Dir(f.path) }

// maxSource is how much of a file is looked at.
const maxSource = 4 << 20

// survey reads the files of a submission that its student wrote, and mends what a journey from another system has done to them.
func survey(folder string) (all []*file, err error) {
	for _, name := range regularFiles(folder) {
		isBorrowed := slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
			return strings.HasPrefix(part, ".") || part == "node_modules" || part == "vendor" || part == "CMakeFiles"
		})
		if isBorrowed {
			continue
		}
		f := &file{path: name, language: languageOf(name)}
		if err := f.read(folder); err != nil {
			return nil, err
		}
		all = append(all, f)
	}
	return all, nil
}

func (f *file) read(folder string) error {
	whole := filepath.Join(folder, f.path)
	data, err := files.ReadUpTo(maxSource, whole)
	if err != nil {
		return err
	}
	// A shell, make and javac all stumble over what Notepad adds.
	mended := bytes.TrimPrefix(data, []byte("\ufeff"))
	f.isScript = bytes.HasPrefix(mended, []byte("#!"))
	f.isNative = isNative(data)
	isText := f.language != "" || f.isScript || isBuildFile(f.name()) || extension(f.path) == ".sh"
	if isText && len(data) <= maxSource && !bytes.Contains(data, []byte{0}) {
		mended = bytes.ReplaceAll(mended, []byte("\r\n"), []byte("\n"))
		if err := os.WriteFile(whole, mended, 0o644); err != nil {
			return err
		}
	}
	if f.language != "" {
		f.text = string(mended)
	}
	if f.isScript || f.isNative { // a download does not keep this mark
		return os.Chmod(whole, 0o755)
	}
	if f.language == java {
		return f.nameAfterClass(folder)
	}
	return nil
}

// isNative knows the start of a program for Linux, macOS or Windows.
func isNative(data []byte) bool {
	return slices.ContainsFunc([]string{"\x7fELF", "\xcf\xfa\xed\xfe", "MZ\x90", "MZx"}, func(start string) bool {
		return bytes.HasPrefix(data, []byte(start))
	})
}

var publicClass = regexp.MustCompile(`(?m)^public\s+(?:(?:final|abstract)\s+)?(?:class|interface|enum|record)\s+(\w{1,100})`)

// nameAfterClass gives a Java file the only name that javac takes, unless another file has it.
func (f *file) nameAfterClass(folder string) error {
	found := publicClass.FindStringSubmatch(f.text)
	if found == nil {
		return nil
	}
	was := f.path
	wanted := path.Join(f.folder(), found[1]+".java")
	if _, err := os.Stat(filepath.Join(folder, wanted)); err == nil && (wanted == was || !strings.EqualFold(wanted, was)) {
		return nil
	}
	f.path = wanted
	return os.Rename(filepath.Join(folder, was), filepath.Join(folder, wanted))
}
