package submissions

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"gamehall/internal/bots/process"
	"gamehall/internal/files"
	"gamehall/source"
)

// A recipe says how a program is built and run. Its commands name tools as a student would type them.
type recipe struct {
	// folder is where both commands start, within the submission.
	folder string
	// build is empty if there is nothing to build. mayFail is for a Makefile beside a program that may not need it.
	build   []string
	mayFail bool
	// run is empty if it depends on what the student's own build makes. class is then a Java program's.
	run   []string
	class string
}

// A project is a submission whose main file has been chosen.
type project struct {
	// root is the submission's folder.
	root  string
	main  *file
	files []*file
}

func (p project) recipe() (recipe, error) {
	r, err := p.usualRecipe()
	own := p.ownBuild()
	if err != nil || own == nil {
		return r, err
	}
	r.build = []string{"make"}
	if strings.EqualFold(own.name(), buildFile) {
		r.build, err = readCommand(p.root, own)
	}
	if claim := claimOf(p.main); claim <= byLauncher || !p.main.language.isCompiled() {
		// These start from where they lie, which must be where the build does.
		r.mayFail = claim > byLauncher
		return r, err
	}
	r.folder = own.folder()
	r.run = nil
	return r, errors.Join(err, p.removeProducts())
}

// ownBuild returns the student's build.txt or Makefile, or nil. For compiled sources it may be in a folder above them.
func (p project) ownBuild() *file {
	for folder := p.main.folder(); ; folder = path.Dir(folder) {
		builds := only(p.files, func(f *file) bool { return f.folder() == folder && isBuildFile(f.name()) })
		if len(builds) > 0 {
			return prefer(builds, func(f *file) bool { return strings.EqualFold(f.name(), buildFile) })[0]
		}
		if folder == "." || p.main.language == "" || !p.main.language.isCompiled() {
			return nil
		}
	}
}

// removeProducts takes away what was built on the student's own machine, or make would think it had nothing to do.
func (p project) removeProducts() error {
	for _, f := range p.files {
		if f.isNative && !isLibraryOrPart(f.path) || extension(f.path) == ".o" || extension(f.path) == ".class" {
			if err := os.Remove(filepath.Join(p.root, f.path)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p project) usualRecipe() (recipe, error) {
	// With the dot in front, a name that starts with a dash is not taken for a flag.
	main := "./" + p.main.name()
	r := recipe{folder: p.main.folder(), run: []string{main}}
	switch {
	case p.main.language == python:
		r.run = []string{"python3", main}
	case p.main.language == javaScript:
		r.run = []string{"node", main}
	case p.main.language == java:
		return p.javaRecipe(), nil
	case p.main.language == plainC || p.main.language == cPlusPlus:
		return p.cRecipe(), nil
	case p.main.language == golang:
		return p.goRecipe(), nil
	case extension(main) == ".jar":
		r.run = []string{"java", "-jar", main}
	case claimOf(p.main) == byCommand:
		return p.commandRecipe()
	}
	return r, nil
}

// product is what our own recipes call the program that they build.
func product() string {
	if runtime.GOOS == "windows" {
		return "./bot.exe"
	}
	return "./bot.bin"
}

func (p project) commandRecipe() (recipe, error) {
	words, err := readCommand(p.root, p.main)
	r := recipe{folder: p.main.folder(), run: words}
	p.findNamedFiles(&r)
	if len(words) == 3 && words[0] == "go" && words[1] == "run" { // which would build in each game, on the clock
		r.build = []string{"go", "build", "-o", product(), words[2]}
		r.run = []string{product()}
	}
	return r, err
}

// findNamedFiles mends a command that names a file as its writer knows it: by the name that the download
// gave it, or by its path in an archive, with or without the archive's name. It then starts in that archive.
func (p project) findNamedFiles(r *recipe) {
	at := func(folder, name string) bool {
		return slices.ContainsFunc(p.files, func(f *file) bool { return f.path == path.Join(folder, name) })
	}
	for i, word := range r.run {
		if at(r.folder, word) {
			continue
		}
		if at(r.folder, originalName(word)) {
			r.run[i] = originalName(word)
			continue
		}
		inArchives := only(p.files, func(f *file) bool {
			archive, inner := splitAtArchive(f.path)
			return archive != "" && (inner == path.Clean(word) || shown(f.path) == path.Join(p.main.folder(), word))
		})
		if len(inArchives) == 1 {
			archive, inner := splitAtArchive(inArchives[0].path)
			r.folder = archive
			r.run[i] = "./" + inner
		}
	}
}

// splitAtArchive returns the folder of the innermost archive that a file came from, if any, and its path there.
func splitAtArchive(file string) (archive, inner string) {
	at := strings.LastIndex(file, unpackedMark+"/")
	if at < 0 {
		return "", file
	}
	end := at + len(unpackedMark)
	return file[:end], file[end+1:]
}

// readCommand reads a file's one line. Blank lines and those that start with # are skipped.
func readCommand(root string, f *file) ([]string, error) {
	data, err := files.Read(filepath.Join(root, f.path))
	if err != nil {
		return nil, err
	}
	text := source.Decode(f.name(), data)
	if err := text.Problems().Err(); err != nil {
		return nil, err
	}
	var lines []string
	for line := range strings.Lines(text.Text()) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	if len(lines) != 1 {
		return nil, fmt.Errorf("its %s must hold one command, and has %s", f.name(), files.Count(len(lines), "line", "lines"))
	}
	words, err := process.SplitCommand(lines[0])
	if err == nil && len(words) == 0 {
		err = fmt.Errorf("its %s has no command", f.name())
	}
	return words, err
}

// sourcesIn returns the paths from a folder of the files in it that pass a test. Of several with
// one key, such as brain.c and old/brain.c, it takes the nearest.
func (p project) sourcesIn(folder string, passes func(*file) bool, key func(*file) string) (paths []string) {
	taken := map[string]bool{key(p.main): true}
	for _, f := range slices.SortedStableFunc(slices.Values(p.files), byDepth) {
		rest, isInside := relativeTo(folder, f.path)
		if f == p.main || isInside && passes(f) && !taken[key(f)] && !testName.MatchString(rest) {
			taken[key(f)] = true
			paths = append(paths, "./"+rest)
		}
	}
	return paths
}

// aboveSources returns the project's folder, for one such as src or src/main/java.
func aboveSources(folder string) string {
	above, _, found := strings.Cut("/"+folder+"/", "/src/")
	if !found {
		return folder
	}
	return path.Clean("." + above)
}

var (
	javaPackage = regexp.MustCompile(`(?m)^\s*package\s+([\w.]+)\s*;`)
	topClass    = regexp.MustCompile(`(?m)^(?:(?:public|final)\s+)*class\s+(\w+)`)
)

// packageOf returns what goes in front of the names of a Java file's classes.
func packageOf(f *file) string {
	if found := javaPackage.FindStringSubmatch(f.text); found != nil {
		return found[1] + "."
	}
	return ""
}

func (p project) javaRecipe() recipe {
	class := stem(p.main.name())
	beforeMain := p.main.text[:mainFunction.FindStringIndex(p.main.text)[1]]
	for _, found := range topClass.FindAllStringSubmatch(beforeMain, -1) {
		class = found[1]
	}
	packageFolders := strings.ReplaceAll(packageOf(p.main), ".", "/")
	r := recipe{class: packageOf(p.main) + class, folder: p.main.folder()}
	if above, isInPlace := strings.CutSuffix("/"+r.folder+"/", "/"+packageFolders); isInPlace {
		r.folder = path.Clean("." + above)
	}
	r.folder = aboveSources(r.folder)

	classPath := []string{"classes"}
	for _, f := range p.files {
		if rest, isInside := relativeTo(r.folder, f.path); isInside && extension(rest) == ".jar" {
			classPath = append(classPath, rest)
		}
	}
	joined := strings.Join(classPath, string(os.PathListSeparator))
	isJava := func(f *file) bool {
		return f.language == java && !strings.Contains(f.text, "org.junit") && f.name() != "module-info.java"
	}
	sources := p.sourcesIn(r.folder, isJava, func(f *file) string { return packageOf(f) + f.name() })
	r.build = append([]string{"javac", "-encoding", "UTF-8", "-cp", joined, "-d", "classes"}, sources...)
	r.run = []string{"java", "-cp", joined, r.class}
	return r
}

var includedSource = regexp.MustCompile(`#\s*include\s*"(?:[^"]*/)?([^"/]+)"`)

func (p project) cRecipe() recipe {
	r := recipe{folder: aboveSources(p.main.folder()), run: []string{product()}}
	included := map[string]bool{}
	var headerFlags []string
	for _, f := range p.files {
		for _, found := range includedSource.FindAllStringSubmatch(f.text, -1) {
			included[found[1]] = true
		}
		if rest, isInside := relativeTo(r.folder, f.path); isInside && isHeader(rest) {
			// Both "json.hpp" and <nlohmann/json.hpp> are then found.
			headerFlags = append(headerFlags, "-I./"+path.Dir(rest), "-I./"+path.Dir(path.Dir(rest)))
		}
	}
	slices.Sort(headerFlags)
	isPart := func(f *file) bool {
		isOfItsLanguage := f.language == p.main.language || f.language == plainC
		return isOfItsLanguage && !mainFunction.MatchString(f.text) && !included[f.name()]
	}
	compiler := []string{"gcc"}
	if p.main.language == cPlusPlus {
		compiler = []string{"g++", "-std=gnu++20"}
	}
	sources := p.sourcesIn(r.folder, isPart, (*file).name)
	r.build = slices.Concat(compiler, []string{"-O2", "-o", product()}, slices.Compact(headerFlags), sources, []string{"-lm", "-pthread"})
	return r
}

func (p project) goRecipe() recipe {
	r := recipe{folder: p.main.folder(), build: []string{"go", "build", "-o", product()}, run: []string{product()}}
	hasModule := slices.ContainsFunc(p.files, func(f *file) bool {
		_, isInside := relativeTo(f.folder(), p.main.path)
		return isInside && f.name() == "go.mod"
	})
	if !hasModule {
		isPart := func(f *file) bool {
			return f.language == golang && f.folder() == r.folder && !mainFunction.MatchString(f.text)
		}
		r.build = append(r.build, p.sourcesIn(r.folder, isPart, (*file).name)...)
	}
	return r
}

// findProduct returns the command that runs what a student's own build has made in a folder.
func (r recipe) findProduct(folder string) ([]string, error) {
	classFile := "/" + strings.ReplaceAll(r.class, ".", "/") + ".class"
	var made []*file
	for _, name := range regularFiles(folder) {
		if classPath, isMain := strings.CutSuffix("./"+name, classFile); isMain {
			return []string{"java", "-cp", classPath, r.class}, nil
		}
		start, _ := files.ReadUpTo(8, filepath.Join(folder, name)) // we have just written it
		isLauncher := name == "bot" && strings.HasPrefix(string(start), "#!")
		if isLauncher || isNative(start) && !isLibraryOrPart(name) || extension(name) == ".jar" {
			made = append(made, &file{path: name})
		}
	}
	made = prefer(made, func(f *file) bool { return !testName.MatchString(f.path) && !strings.HasPrefix(f.name(), "test") })
	made = prefer(made, func(f *file) bool { return stem(f.name()) == "bot" })
	switch {
	case len(made) == 0:
		return nil, errors.New("its build made no program; a command.txt can say what to run")
	case len(made) > 1:
		return nil, fmt.Errorf("it could be %s; a command.txt can say which", listOf(made))
	case extension(made[0].path) == ".jar":
		return []string{"java", "-jar", "./" + made[0].path}, nil
	default:
		return []string{"./" + made[0].path}, nil
	}
}
