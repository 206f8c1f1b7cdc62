package e2e

import (
	"os/exec"
	"regexp"
	"testing"
)

// .ci/release runs the tests in this file on each kind of build.

func TestReleaseServesBothGamesFromAnEmptyFolder(t *testing.T) {
	t.Parallel()
	p := newPage(t, 1280, 720)
	process := exec.CommandContext(t.Context(), program(), "--addr", "127.0.0.1:0")
	process.Dir = t.TempDir()
	process.Env = []string{"XDG_DATA_HOME=" + process.Dir}
	url := awaitURL(t, process)

	p.open(url)
	p.click("#play-pacman:enabled")
	p.waitForText("#banner", "READY!")
	p.waitFor(`document.querySelector("#banner").textContent == ""`)

	p.open(url)
	p.click("#play-tactics:enabled")
	table := cardTable{p}
	table.settle()
	table.choose("#tile-b3")
	table.choose("#tile-c3")
	table.waitForTile("c3", "your Avatar")
}

func TestReleaseTellsItsVersionAndCompletesCommands(t *testing.T) {
	t.Parallel()
	for want, args := range map[string][]string{
		`^gamehall version (v\d+\.\d+\.\d+\S*|\(devel\))\n$`: {"--version"},
		`__start_gamehall`:              {"completion", "bash"},
		`#compdef gamehall`:             {"completion", "zsh"},
		`complete -c gamehall`:          {"completion", "fish"},
		`Register-ArgumentCompleter`:    {"completion", "powershell"},
		`^arena\t`:                      {"__complete", "ar"},
		`^--database\t`:                 {"__complete", "serve", "--datab"},
		`^random\neasy\nnormal\nhard\n`: {"__complete", "arena", "tactics", "--bot", ""},
		`^random\nautopilot\n`:          {"__complete", "arena", "pacman", "--bot", ""},
		`(?m)^nightfall$`:               {"__complete", "sim", "tactics", "--decks", ""},
	} {
		if out, err := exec.CommandContext(t.Context(), program(), args...).Output(); err != nil || !regexp.MustCompile(want).Match(out) {
			t.Errorf("%q gives %.200q, %v", args, out, err)
		}
	}
}
