package submissions

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gamehall/internal/bots/process"
	"gamehall/internal/testkit/boxtest"
	"gamehall/internal/testkit/expect"
)

// firstAnswer builds one submission, and returns what it answers or why it does not.
func firstAnswer(t *testing.T, files tree, o Options) string {
	boxtest.Need(t)
	w, err := NewWorkbench(t.Context(), o, t.TempDir())
	expect.NoError(t, err)
	command, fault, err := w.Build(t.Context(), read(t, files.under("s").write(t)).Submissions[0])
	expect.NoError(t, err)
	if fault != nil {
		return fault.Cause + "\n" + fault.Stderr
	}
	bot := process.Start(t.Context(), command, process.Options{StartTimeout: time.Minute})
	defer bot.Stop()
	line, fault := bot.Show(t.Context(), 1, nil)
	if fault != nil {
		return fault.Cause
	}
	return line.Text
}

const (
	javaBot = "package uni.ai;\npublic class Bot { public static void main(String[] a) { new java.util.Scanner(System.in).nextLine(); System.out.println(Brain.MOVE); } }"
	cppBot  = "#include <cstdio>\n#include \"brain.h\"\nint main() { getchar(); puts(choose()); }"
)

func TestEachLanguageIsBuiltAndRun(t *testing.T) {
	for name, c := range map[string]struct {
		tool  string
		files tree
	}{
		"Python":     {"python3", tree{"src/main.py": "import brain\ninput()\nprint(brain.MOVE)", "src/brain.py": "MOVE = open('../move.txt').read()", "move.txt": "end"}},
		"JavaScript": {"node", tree{"bot.js": "process.stdin.once('data', () => console.log(require('brain')))", "node_modules/brain/index.js": "module.exports = 'end'"}},
		"a script":   {"sh", tree{"bot": "\ufeff#!/bin/sh\r\nread -r line\r\necho end\r\n"}},
		"Java": {"javac", tree{
			"p/src/main/java/uni/ai/Bot.java": "\ufeff" + javaBot, "p/src/main/java/uni/ai/Brain.java": `package uni.ai; class Brain { static String MOVE = "end"; }`,
			"p/src/test/java/uni/ai/BotTest.java": "import org.junit.Test;",
		}},
		"Java's own build": {"javac", tree{
			"Bot.java": javaBot, "Brain.java": `package uni.ai; class Brain { static String MOVE = "end"; }`, "build.txt": "javac -d out Bot.java Brain.java",
		}},
		"C":   {"gcc", tree{"bot.c": cBot}},
		"C++": {"g++", tree{"src/main.cpp": cppBot, "include/brain.h": "const char *choose();", "src/brain.cpp": `const char *choose() { return "end"; }`}},
		"a Makefile": {"make", tree{
			"src/main.cpp": cppBot, "src/tool.cpp": "int main() { getchar(); }", "src/brain.h": "#define choose() MOVE", "player": "\xcf\xfa\xed\xfe from a Mac",
			"Makefile": "player:\r\n\tg++ -DMOVE='\"end\"' -o player src/main.cpp\r\n",
		}},
		"a report's Makefile": {"make", tree{"bot.py": pythonBot, "Makefile": "report.pdf:\n\tno-such-typesetter\n"}},
		"Go": {"go", tree{
			"main.go": "package main\nimport \"fmt\"\nfunc main() { fmt.Scanln(); fmt.Println(move) }", "brain.go": "package main\nconst move = \"end\"",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			expect.Installed(t, c.tool)
			expect.Equal(t, "its answer", firstAnswer(t, c.files, Options{Memory: 256 << 20}), "end")
			if c.tool == "gcc" || c.tool == "python3" {
				expect.Equal(t, "its answer with no sandbox", firstAnswer(t, c.files, Options{NoSandbox: true}), "end")
			}
		})
	}
}

func TestAFailedBuildShowsTheCompilersWords(t *testing.T) {
	t.Parallel()
	expect.Installed(t, "gcc")
	got := firstAnswer(t, tree{"bot.c": "int main(void) {\n  return mispelt;\n}"}, Options{})
	expect.Contains(t, "the fault", got, "it could not be built: ./bot.c:2:10: error:", "(exit status 1)", "return mispelt;")
}

func TestABuildIsIsolatedToo(t *testing.T) {
	t.Parallel()
	expect.Installed(t, "make")
	answer := filepath.Join(tree{"answer.c": cBot}.write(t), "answer.c")
	files := tree{"bot.c": cBot, "Makefile": "all:\n\tgcc -o bot " + answer + "\n"}
	expect.Contains(t, "the fault", firstAnswer(t, files, Options{}), "it could not be built", "No such file")
	expect.Equal(t, "its answer once that is allowed", firstAnswer(t, files, Options{Allow: []string{filepath.Dir(answer)}}), "end")
}

func TestTheMemoryLimitIsNamed(t *testing.T) {
	t.Parallel()
	for tool, files := range map[string]tree{
		"python3": {"bot.py": "import time\nheld = b'x' * (300 << 20)\ntime.sleep(5)\n" + pythonBot},
		"javac":   {"Bot.java": "public class Bot { public static void main(String[] a) { var held = new byte[300 << 20]; } }"},
	} {
		expect.Installed(t, tool)
		expect.Equal(t, tool+"'s fault", firstAnswer(t, files, Options{Memory: 128 << 20}), "it passed the memory limit of 128 MiB")
	}
}

func TestAVenvInTheHomeFolderIsReadButNothingBesideIt(t *testing.T) {
	home := tree{"course/marks.csv": "private"}.write(t)
	venv := filepath.Join(home, "course")
	expect.NoError(t, exec.CommandContext(t.Context(), expect.Installed(t, "python3"), "-m", "venv", "--without-pip", venv).Run())
	packages, _ := filepath.Glob(filepath.Join(venv, "lib", "*", "site-packages"))
	expect.NoError(t, os.WriteFile(filepath.Join(packages[0], "installed.py"), []byte("MOVE = 'end'"), 0o600))
	t.Setenv("HOME", home)
	t.Setenv("PATH", filepath.Join(venv, "bin")+":/usr/bin:/bin")
	t.Setenv("MARKERS_TOKEN", "private")
	bot := fmt.Sprintf("import installed, os\ninput()\nprint(installed.MOVE, os.path.exists(%q), os.getenv('MARKERS_TOKEN'))", filepath.Join(venv, "marks.csv"))
	expect.Equal(t, "its answer", firstAnswer(t, tree{"bot.py": bot}, Options{}), "end False None")
}

func TestOddPathsCostAtMostTheirOwnEntry(t *testing.T) {
	t.Parallel()
	long := strings.Repeat(strings.Repeat("x", 200)+"/", 25) + "data"
	odd := tree{"bot.tgz": tree{"bot.py": pythonBot, "caf\xe9/men\xfa.txt": "", long: ""}.tarred()}
	expect.Equal(t, "the answer beside odd names", firstAnswer(t, odd, Options{}), "end")
	for _, build := range []string{`touch a "a\b"`, `mkdir -p ` + long, `touch $(printf "\351")`, `truncate -s 1T holes`} {
		got := firstAnswer(t, tree{"bot": "#!/bin/sh\n", "build.txt": "sh -c '" + build + "'"}, Options{})
		expect.Contains(t, "the fault", got, "what it made could not be kept")
	}
}
