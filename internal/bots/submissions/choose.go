package submissions

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var errNoProgram = errors.New("no program was found")

// A claim is how strongly a file says that it is the program. The strongest comes first.
type claim int

const (
	byCommand  claim = iota // command.txt
	byLauncher              // a script called bot
	byName                  // bot.py, Main.java and the like
	bySource                // any other source that can be started
	byBuild                 // a Makefile, for a language that we do not know
	byFile                  // any other script, a jar or an executable
	noClaim
)

var (
	mainFunction = regexp.MustCompile(`(?m)^[^/*\n]*\b(?:int|void|func|auto|signed|int32_t)\s+main\s*\(`)
	readsInput   = regexp.MustCompile(`(?i)stdin|\binput\(|run_bot|readline|System\.in\b|\bcin\b|scanf|getchar`)
	// mainGuard is how a module says that it can also be started.
	mainGuard = regexp.MustCompile(`__main__|require\.main|import\.meta\.main`)
	testName  = regexp.MustCompile(`(^|/)(tests?/|test_[^/]*$|(setup|conftest|__init__)\.py$)|(_test|\.test|Tests?)\.\w+$`)
	// importLine gives the part of a line of Python or JavaScript that names modules.
	importLine = regexp.MustCompile(`(?m)^\s*(?:from|import)\s([^#\n]*)|(?:require\(|from )["']([^"'\n]*)`)
	word       = regexp.MustCompile(`[\w-]+`)
)

func claimOf(f *file) claim {
	canStart := f.language != "" && (!f.language.isCompiled() || mainFunction.MatchString(f.text))
	switch {
	case strings.EqualFold(f.name(), commandFile):
		return byCommand
	case f.isScript && f.language == "" && strings.EqualFold(stem(f.name()), "bot"):
		return byLauncher
	case canStart && hasUsualName(f.name()):
		return byName
	case canStart:
		return bySource
	case isBuildFile(f.name()):
		return byBuild
	case f.isScript || extension(f.path) == ".jar" || f.isNative && !isLibraryOrPart(f.path):
		return byFile
	default:
		return noClaim
	}
}

func isLibraryOrPart(name string) bool {
	return slices.Contains([]string{".o", ".so", ".dll", ".dylib", ".pyd"}, extension(name))
}

// choose finds the one program among a submission's files, or says why it cannot.
func (s *Submission) choose(all []*file) (err error) {
	claims := map[*file]claim{}
	for _, f := range all {
		claims[f] = claimOf(f)
	}
	starters := only(all, func(f *file) bool { return claims[f] != noClaim })
	if len(starters) == 0 {
		return s.noProgram()
	}
	starters = prefer(starters, func(f *file) bool { return !testName.MatchString(f.path) })
	imported := importedBy(starters)
	starters = prefer(starters, func(f *file) bool { return !isModule(f, imported) })

	strongest := slices.MinFunc(starters, func(a, b *file) int { return int(claims[a] - claims[b]) })
	likely := only(starters, func(f *file) bool {
		// A student's agent.py is as likely as the bot.py in their copy of the course's examples.
		isAbove := claims[strongest] == byName && claims[f] == bySource && encloses(f, strongest) && readsInput.MatchString(f.text)
		return isAbove || claims[f] == claims[strongest]
	})
	likely = prefer(likely, func(f *file) bool { return readsInput.MatchString(f.text) })
	likely = outermost(likely, claims)
	if len(likely) > 1 && !shareABuild(likely, all) {
		return fmt.Errorf("it could be %s; a command.txt can say which", listOf(likely))
	}
	main := likely[0]
	for _, f := range starters {
		if !slices.Contains(likely, f) && claims[main] >= byName && readsInput.MatchString(f.text) {
			s.leaveOut(shown(f.path), "it may be another program, but "+shown(main.path)+" is run")
		}
	}
	s.Main = shown(main.path)
	s.recipe, err = project{s.folder, main, all}.recipe()
	return err
}

// noProgram names the first few files that were left out, as the cause is usually among them.
func (s *Submission) noProgram() error {
	if len(s.LeftOut) == 0 {
		return fmt.Errorf("%w: no Python, JavaScript, Java, C, C++ or Go with a main, and no script, Makefile or command.txt", errNoProgram)
	}
	var causes []string
	for _, l := range s.LeftOut[:min(len(s.LeftOut), 3)] {
		causes = append(causes, l.String())
	}
	return fmt.Errorf("%w (%s)", errNoProgram, strings.Join(causes, "; "))
}

// only returns the files that pass a test.
func only(all []*file, passes func(*file) bool) []*file {
	return slices.DeleteFunc(slices.Clone(all), func(f *file) bool { return !passes(f) })
}

// prefer is [only], unless no file would be left.
func prefer(all []*file, passes func(*file) bool) []*file {
	if some := only(all, passes); len(some) > 0 {
		return some
	}
	return all
}

// importedBy returns each word in the imports of some files, but for a file's own name.
func importedBy(all []*file) map[string]bool {
	names := map[string]bool{}
	for _, f := range only(all, func(f *file) bool { return !f.language.isCompiled() }) {
		for _, line := range importLine.FindAllStringSubmatch(f.text, -1) {
			modules, things, isFrom := strings.Cut(line[1]+line[2], " import ")
			if isFrom && strings.Trim(modules, ". ") == "" { // from . import helper
				modules = things
			}
			for _, name := range word.FindAllString(modules, -1) {
				names[name] = names[name] || name != stem(f.name())
			}
		}
	}
	return names
}

// isModule is true of a file that another imports, and that would not play if it were started.
func isModule(f *file, imported map[string]bool) bool {
	wouldPlay := mainGuard.MatchString(f.text) && readsInput.MatchString(f.text)
	return !f.language.isCompiled() && imported[stem(f.name())] && !wouldPlay
}

// encloses reports whether one file is in a folder above another. An archive is a thing apart, so
// a file does not enclose what is in one.
func encloses(outer, inner *file) bool {
	rest, isBelow := relativeTo(outer.folder(), inner.path)
	return isBelow && strings.Contains(rest, "/") && !strings.Contains(rest, unpackedMark+"/")
}

// relativeTo returns the rest of a path, if it is somewhere in a folder.
func relativeTo(folder, file string) (rest string, isInside bool) {
	if folder == "." {
		return file, true
	}
	return strings.CutPrefix(file, folder+"/")
}

// outermost returns bot.py alone, if the others are such as old/bot.py.
func outermost(likely []*file, claims map[*file]claim) []*file {
	top := slices.MinFunc(likely, byDepth)
	for _, f := range likely {
		if f != top && (!encloses(top, f) || claims[f] < claims[top]) {
			return likely
		}
	}
	return []*file{top}
}

func byDepth(a, b *file) int { return strings.Count(a.path, "/") - strings.Count(b.path, "/") }

// shareABuild is true if the student's own build decides between some sources.
func shareABuild(likely, all []*file) bool {
	build := project{main: likely[0], files: all}.ownBuild()
	return build != nil && !slices.ContainsFunc(likely, func(f *file) bool {
		_, isInside := relativeTo(build.folder(), f.path)
		return !isInside || f.language != plainC && f.language != cPlusPlus
	})
}

func listOf(some []*file) string {
	const most = 4
	var names []string
	for _, f := range some[:min(len(some), most)] {
		names = append(names, fmt.Sprintf("%.100q", shown(f.path)))
	}
	if len(some) > most {
		names = append(names, fmt.Sprint(len(some)-most, " more"))
	}
	return strings.Join(names, " or ")
}
