package process

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"gamehall/internal/testkit/expect"
)

func TestACrashIsToldByItsErrorsOwnLine(t *testing.T) {
	for printed, want := range map[string]string{
		"Traceback (most recent call last):\n  File \"bot.py\", line 1\n    import numpy\nModuleNotFoundError: No module named 'numpy'": "ModuleNotFoundError: No module named 'numpy'",
		"thinking\njava.lang.IllegalStateException: no move\n    at Bot.main(Bot.java:3)":                                               "java.lang.IllegalStateException: no move",
		"Error: Cannot find module 'x'\n    at run (node:internal) {\n  code: 'NOT_FOUND',\n  stack: []\n}\n\nNode.js v22.1.0":          "Error: Cannot find module 'x'",
		"panic: no move\n\ngoroutine 1 [running]:\nmain.main()\n    /bot/main.go:3 +0x25":                                               "panic: no move",
		"stop()": "stop()",
	} {
		expect.Equal(t, "the line", errorLine(printed), want)
	}
}

type project struct {
	*testing.T
	folder string
}

func newProject(t *testing.T) project { return project{t, filepath.Join(t.TempDir(), "bot")} }

func (p project) write(name, content string) {
	expect.NoError(p, os.MkdirAll(filepath.Dir(filepath.Join(p.folder, name)), 0o700))
	expect.NoError(p, os.WriteFile(filepath.Join(p.folder, name), []byte(content), 0o600))
}

func (p project) read(name string) string {
	content, err := os.ReadFile(filepath.Join(p.folder, name))
	expect.NoError(p, err)
	return string(content)
}

func TestAVersionChangesWithAnyOfTheProgramsFiles(t *testing.T) {
	p := newProject(t)
	p.write("bot.py", "import lib.brain")
	for _, c := range []Command{
		{Words: []string{"python3", "bot.py"}, Folder: p.folder},
		{Words: []string{"python3", "-m", "bot"}, Folder: p.folder},
		{Words: []string{"go", "run", "."}, Folder: p.folder},
		{Words: []string{"python3", filepath.Join(p.folder, "bot.py")}, Folder: t.TempDir()},
	} {
		p.write("lib/brain.py", "first")
		first := c.Sources().Version()
		for _, litter := range []string{"run.log", "lib/__pycache__/brain.pyc", ".git/HEAD", "env/pyvenv.cfg", "results/played.jsonl"} {
			p.write(litter, c.Words[1])
		}
		expect.Equal(t, "the version beside litter", c.Sources().Version(), first)
		p.write("lib/brain.py", "mended")
		expect.Equal(t, "a mended module's having the same version", c.Sources().Version() == first, false)
	}
}

func TestAFrozenProgramMissesLaterEditsAndKeepsWhatItLearns(t *testing.T) {
	p := newProject(t)
	for _, name := range []string{"bot.py", "learned.json", "node_modules/library.js", "../gamehall/go.mod"} {
		p.write(name, "first")
	}
	command := Command{Words: []string{"python3", "bot.py"}, Folder: p.folder}
	frozen, err := Freeze(command, command.Sources())
	expect.NoError(t, err)
	expect.Equal(t, "its version", frozen.Version, command.Sources().Version())
	copied := project{t, frozen.Command.Folder}
	expect.Equal(t, "its script", frozen.Command.Words[1], filepath.Join(copied.folder, "bot.py"))

	p.write("bot.py", "half typed")
	for _, name := range []string{"bot.py", "node_modules/library.js", "../gamehall/go.mod"} {
		expect.Equal(t, name+" in the copy", copied.read(name), "first")
	}
	for _, name := range []string{"bot.py", "learned.json", "new/notes.txt"} {
		copied.write(name, "saved")
		expect.NoError(t, os.Chtimes(filepath.Join(copied.folder, name), time.Time{}, time.Now().Add(time.Minute))) // file times are coarse
	}
	expect.NoError(t, os.Chtimes(filepath.Join(p.folder, "bot.py"), time.Time{}, time.Now().Add(time.Second)))
	expect.NoError(t, frozen.Close())
	for name, want := range map[string]string{"bot.py": "half typed", "learned.json": "saved", "new/notes.txt": "saved", "node_modules/library.js": "first", "../gamehall/go.mod": "first"} {
		expect.Equal(t, name, p.read(name), want)
	}
}
