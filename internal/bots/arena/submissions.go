package arena

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"gamehall/internal/bots/process"
	"gamehall/internal/files"
	"gamehall/source"
)

// A submission is a bot that was handed in, as a folder or a file.
type submission struct {
	*Entrant
	path string
}

// mainFiles are what a folder may hold, in the order that they are looked for.
var mainFiles = []string{"command.txt", "bot.py", "bot.js", "Bot.java", "bot", "bot.exe"}

// findSubmissions returns the bots in a folder. One that cannot be run says why in its command.
func findSubmissions(folder, out string) ([]submission, error) {
	entries, err := list(folder)
	if err != nil {
		return nil, fmt.Errorf("cannot read the folder of bots: %w", err)
	}
	results, _ := os.Stat(out) // if it is not there, it is not among the bots
	var found []submission
	for _, entry := range entries {
		path := filepath.Join(folder, entry)
		info, err := os.Stat(path)
		bot := &Entrant{Name: source.Printable(entry)}
		switch {
		case err != nil:
			bot.Command.Problem = err
		case results != nil && os.SameFile(info, results):
			continue
		case info.IsDir():
			bot.Command = commandForFolder(path)
		default:
			bot.Command = commandForFile(folder, entry)
			bot.Name = source.Printable(withoutExtension(entry, entries))
		}
		found = append(found, submission{bot, path})
	}
	return found, nil
}

// list returns the names in a folder, without those that tools leave there.
func list(folder string) (names []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if !process.IsLitter(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// withoutExtension turns "ada.py" into "ada", unless another entry would be called that too.
func withoutExtension(name string, all []string) string {
	stemOf := func(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }
	stem := stemOf(name)
	if slices.ContainsFunc(all, func(other string) bool { return other != name && (other == stem || stemOf(other) == stem) }) {
		return name
	}
	return stem
}

func commandForFolder(folder string) process.Command {
	names, err := list(folder)
	if err != nil {
		return process.Command{Problem: err}
	}
	for _, wanted := range mainFiles {
		for _, name := range names {
			if strings.EqualFold(name, wanted) && !isFolder(filepath.Join(folder, name)) {
				return commandForFile(folder, name)
			}
		}
	}
	// Unpacking an archive often puts one folder inside another.
	if len(names) == 1 && isFolder(filepath.Join(folder, names[0])) {
		return commandForFolder(filepath.Join(folder, names[0]))
	}
	return process.Command{Problem: errors.New("its folder has no bot.py, bot.js, Bot.java, executable bot or command.txt")}
}

// isFolder is false for a symbolic link, which could lead round in a circle.
func isFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}

func commandForFile(folder, name string) process.Command {
	// With the dot in front, a name that starts with a dash is not taken for a flag.
	file := "." + string(filepath.Separator) + name
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case strings.EqualFold(name, "command.txt"):
		return readCommand(folder, name)
	case extension == ".py" && runtime.GOOS == "windows":
		return process.NewCommand(folder, "python", file)
	case extension == ".py":
		return process.NewCommand(folder, "python3", file)
	case extension == ".js":
		return process.NewCommand(folder, "node", file)
	case extension == ".java":
		return process.NewCommand(folder, "java", file)
	case extension == ".zip":
		return process.Command{Problem: errors.New("it is an archive; unpack it into a folder")}
	}
	command := process.NewCommand(folder, file)
	if command.Problem != nil {
		command.Problem = fmt.Errorf("%.60q is not a .py, .js or .java file, and is not marked as executable (chmod +x)", name)
	}
	return command
}

// readCommand reads the one line of a command.txt. Blank lines and those that start with # are skipped.
func readCommand(folder, name string) process.Command {
	text, problems := files.Parse(filepath.Join(folder, name), func(_ string, data []byte) (string, source.Problems) {
		file := source.Decode(name, data)
		return file.Text(), file.Problems()
	})
	if err := problems.Err(); err != nil {
		return process.Command{Problem: err}
	}
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	if len(lines) != 1 {
		return process.Command{Problem: fmt.Errorf("its command.txt must hold one command, and has %s", files.Count(len(lines), "line", "lines"))}
	}
	return process.ParseCommand(folder, lines[0])
}
