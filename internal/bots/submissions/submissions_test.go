package submissions

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gamehall/internal/testkit/expect"
)

const (
	pythonBot = "import sys\nfor line in sys.stdin:\n    print('end', flush=True)\n"
	cBot      = "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) if (c == '\\n') { puts(\"end\"); fflush(stdout); } }\n"
)

// A tree is some files, by their paths.
type tree map[string]string

func (files tree) write(t testing.TB) string {
	folder := t.TempDir()
	for name, content := range files {
		expect.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		expect.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	return folder
}

func (files tree) under(folder string) tree {
	moved := tree{}
	for name, content := range files {
		moved[folder+"/"+name] = content
	}
	return moved
}

func (files tree) zipped() string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, _ := archive.Create(name)
		_, _ = io.WriteString(file, files[name])
	}
	_ = archive.Close()
	return data.String()
}

func (files tree) tarred() string {
	var data bytes.Buffer
	packer := gzip.NewWriter(&data)
	archive := tar.NewWriter(packer)
	for name, content := range files {
		_ = archive.WriteHeader(&tar.Header{Name: "./" + name, Size: int64(len(content))})
		_, _ = io.WriteString(archive, content)
	}
	_ = archive.Close()
	_ = packer.Close()
	return data.String()
}

func read(t testing.TB, download string) *Class {
	class, err := Read(t.Context(), download, "", t.TempDir())
	expect.NoError(t, err)
	return class
}

func (c *Class) describe() string {
	var lines []string
	for _, s := range c.Submissions {
		if s.Problem != nil {
			s.Main = s.Problem.Error()
		}
		lines = append(lines, s.Name+"|"+s.ID+"|"+s.Main)
	}
	for _, l := range c.LeftOut {
		lines = append(lines, "-"+l.Student+"|"+l.File)
	}
	return strings.Join(lines, "\n")
}

func TestADownloadReadsTheSameZippedOrNot(t *testing.T) {
	inner := tree{"work/bot.py": pythonBot, "__MACOSX/work/._bot.py": "x"}.zipped()
	for want, download := range map[string]tree{
		`adaking|301|bot.py
alanm|302|bot.py
emailed||bot.py
graceh|303|mine.zip/work/bot.py
typed|304|no program was found (text.html: it is not a program)
-adaking|essay.pdf
-typed|text.html`: {
			"adaking_301_71_bot.py": pythonBot, "adaking_301_72_essay.pdf": "",
			"alanm_LATE_302_73_bot-2.py": "import brain\n" + pythonBot, "alanm_LATE_302_74_brain-1.py": "",
			"graceh_303_75_mine.zip": inner, "typed_304_text.html": "", "emailed.py": pythonBot,
		},
		`anon_48213|48213|bot.py
anon_Kq7xZ|Kq7xZ|bot.py
anon_kq7xz|kq7xz|mine.zip/work/bot.py
-anon_Kq7xZ|text.html`: {
			"anon_Kq7xZ_71_bot.py": "import brain\n" + pythonBot, "anon_Kq7xZ_72_brain-1.py": "", "anon_Kq7xZ_text.html": "",
			"LATE_anon_kq7xz_73_mine.zip": inner, "LATE_anon_48213_74_bot.py": pythonBot,
		},
		`Ann Lee|7|code/main.py
Ann Lee|8|all.zip/mine.zip/work/bot.py
José_Ruiz|9|bot.py
Mei|10|bot.tar.gz/bot.py
-Ann Lee|onlinetext.html`: {
			"Ann Lee_7_assignsubmission_file_/code/main.py": pythonBot, "Ann Lee_7_assignsubmission_onlinetext_/onlinetext.html": "",
			"Ann Lee_8_assignsubmission_file/all.zip":             tree{"mine.zip": inner}.zipped(),
			"Jose\u0301_Ruiz_9_assignsubmission_file_/bot (1).py": pythonBot,
			"Mei_10_assignsubmission_file_bot.tar.gz":             tree{"bot.py": pythonBot}.tarred(),
		},
		`random||bot.py
team1||bot.c
team_2_3_bot||bot.py
-|notes.txt
-|random.pdf`: {"random.py": pythonBot, "random.pdf": "", "team1/bot.c": cBot, "team_2_3_bot.py": pythonBot, "notes.txt": "", ".DS_Store": ""},
		"only||bot.py": {"only/bot.py": pythonBot, "only/brain.py": ""},
	} {
		zips := tree{"flat.zip": download.zipped(), "class.zip": download.under("class").zipped()}.write(t)
		versions := map[string]bool{}
		for _, path := range []string{download.write(t), filepath.Join(zips, "flat.zip"), filepath.Join(zips, "class.zip")} {
			class := read(t, path)
			expect.Equal(t, path, class.describe(), want)
			versions[class.Submissions[0].Version] = true
		}
		expect.Equal(t, "the different versions", len(versions), 1)
	}
}

func TestOneProgramIsChosenOrNone(t *testing.T) {
	for _, c := range []struct {
		files tree
		want  string
	}{
		{tree{"agent.py": "import search\n" + pythonBot, "search.py": "", "test_agent.py": pythonBot}, "agent.py"},
		{tree{"main.py": "from bot import Bot\n" + pythonBot, "bot.py": "class Bot: pass"}, "main.py"},
		{tree{"play.js": "const bot = require('./bot'); process.stdin", "bot.js": "", "node_modules/x/main.js": ""}, "play.js"},
		{tree{"bot.py": pythonBot, "train.py": "", "old/bot.py": pythonBot}, "bot.py"},
		{tree{"bot.py": pythonBot, "model.zip": tree{"data": ""}.zipped(), "venv/lib/main.py": pythonBot}, "bot.py"},
		{tree{"bot.py": pythonBot, "bot.js": "process.stdin", "command.txt": "node bot.js"}, "command.txt"},
		{tree{"bot.cpp": cBot, "bot": "\x7fELF"}, "bot.cpp"},
		{tree{"Bot (1).java": "public class Bot { public static void main(String[] a) {} }"}, "Bot.java"},
		{tree{"bot.py": pythonBot, "bot.js": "process.stdin"}, `it could be "bot.js" or "bot.py"; a command.txt can say which`},
		{tree{"v1/bot.py": pythonBot, "v2/bot.py": pythonBot}, `it could be "v1/bot.py" or "v2/bot.py"`},
		{tree{"greedy.py": pythonBot, "search.py": pythonBot}, `it could be "greedy.py" or "search.py"`},
		{tree{"bot.py": pythonBot, "final.zip": tree{"bot.py": pythonBot}.zipped()}, `it could be "bot.py" or "final.zip/bot.py"`},
		{tree{"agent.py": pythonBot, "starter/bot.py": pythonBot}, `it could be "agent.py" or "starter/bot.py"`},
		{tree{"command.txt": "one\ntwo"}, "its command.txt must hold one command, and has 2 lines"},
		{tree{"bot.zip": "not a zip"}, "no program was found (bot.zip: zip: not a valid zip file)"},
		{tree{"bot.rar": ""}, "no program was found (bot.rar: only zip and tar archives are opened)"},
		{tree{"notes.txt": ""}, "no program was found: no Python"},
	} {
		expect.Contains(t, fmt.Sprint(slices.Collect(maps.Keys(c.files))), read(t, c.files.under("s").write(t)).describe(), "s||"+c.want)
	}
}

func TestABadArchiveCostsOnlyItsOwnEntry(t *testing.T) {
	deep := tree{"bot.py": pythonBot}
	for range maxArchives + 1 {
		deep = tree{"a.zip": deep.zipped()}
	}
	many := tree{}
	for i := range maxFiles {
		many[fmt.Sprint(i, ".pdf")] = ""
	}
	outside := filepath.ToSlash(filepath.Join(t.TempDir(), "outside.py"))
	download := tree{
		"deep.zip": deep["a.zip"], "many.zip": many.zipped(), "fine/bot.py": pythonBot,
		"climbs.zip": tree{"bot.py": pythonBot, "../../3/bot.py": "overwritten", `..\..\3\bot.py`: "overwritten", outside: ""}.zipped(),
		"bomb.zip":   tree{"bot.py": pythonBot, "zeros": strings.Repeat("\x00", maxBytes)}.zipped(),
	}.write(t)
	class := read(t, download)
	expect.Contains(t, "the class", class.describe(), "bomb||its files are over the limit of 256 MiB", "climbs||climbs.zip/bot.py", "-climbs|climbs.zip/../../3/bot.py",
		"it is over the limit of 3 archives", "fine||bot.py", "many||its files are over the limit of 10000 files")
	kept, err := os.ReadFile(filepath.Join(class.Submissions[3].folder, "bot.py"))
	expect.NoError(t, err)
	expect.Equal(t, "the neighbour", string(kept), pythonBot)
	_, err = os.Stat(outside)
	expect.Equal(t, "the absence of a file outside", os.IsNotExist(err), true)
}

func TestALinkCannotBringInAnothersFile(t *testing.T) {
	download := tree{"author/bot.py": pythonBot, "copier/notes.txt": "", "tidy/code.txt": pythonBot}.write(t)
	if os.Symlink("../author/bot.py", filepath.Join(download, "copier", "bot.py")) != nil {
		t.Skip("this user cannot make links")
	}
	expect.NoError(t, os.Symlink("code.txt", filepath.Join(download, "tidy", "bot.py")))
	expect.Contains(t, "the class", read(t, download).describe(), "copier||no program was found (bot.py: it is a link", "tidy||bot.py")
}

func FuzzASubmission(f *testing.F) {
	f.Add("ada_1_2_Bot-1.java", "package a.b;\npublic class Bot { static void main(String[] x) {} }", "src/Makefile")
	f.Add("A_1_assignsubmission_file_/src/main.c", cBot, "../x.h")
	f.Add("command.txt", "go run .", "a.zip")
	f.Fuzz(func(t *testing.T, name, content, other string) {
		inner := tree{name: content, other: content}
		download := tree{"class.zip": tree{name: content, "s.zip": inner.zipped()}.zipped()}.write(t)
		for _, s := range read(t, filepath.Join(download, "class.zip")).Submissions {
			expect.Equal(t, "having a program or a problem", s.Problem != nil || s.RunWords() != nil || s.BuildWords() != nil, true)
		}
	})
}

func TestACommandMayNameAFileAsItsWriterKnowsIt(t *testing.T) {
	both := tree{"v1/bot.py": pythonBot, "v2/bot.py": pythonBot}.zipped()
	class := read(t, tree{
		"a_1_11_both.zip": both, "a_1_0_command.txt": "python3 both.zip/v2/bot.py",
		"b_2_21_both.zip": both, "b_2_0_command.txt": "python3 v2/bot.py --fast",
		"c_3_31_bot-1.py": pythonBot, "c_3_32_weights-1.json": "{}", "c_3_0_command.txt": "python3 bot-1.py weights.json",
		"command.txt": "python3 bot.py",
	}.write(t))
	var found []string
	for _, s := range class.Submissions {
		found = append(found, shown(s.recipe.folder+"/")+strings.Join(s.RunWords(), " "))
	}
	expect.Equal(t, "the commands", strings.Join(found, "; "), "both.zip/python3 ./v2/bot.py; both.zip/python3 ./v2/bot.py --fast; ./python3 bot.py weights.json")
	expect.Equal(t, "c's files", fmt.Sprint(regularFiles(class.Submissions[2].folder)), "[bot.py command.txt weights-1.json weights.json]")
	expect.Equal(t, "what is left out", class.LeftOut[0].Why, nobodysCommand)
}
