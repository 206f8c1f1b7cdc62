package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gamehall/internal/testkit/expect"
)

// This builds both games with a next version of their rules, in which every roll of the dice differs.
func TestStoredMatchesOutliveAChangeOfRules(t *testing.T) {
	t.Parallel()
	if os.Getenv("CI") == "" {
		t.Skip("this compiles both games again, so it runs only when CI is set")
	}
	program() // so that a change to the sources runs this again
	folder, replacements := t.TempDir(), map[string]string{}
	for _, game := range []string{"pacman", "tactics"} {
		for file, change := range map[string][2]string{
			"version.go": {"const RulesVersion = ", "const RulesVersion = 1 + "},
			"state.go":   {"\ts := State{", "\tif rules == RulesVersion {\n\t\tseed = seed.Branch(1)\n\t}\n\ts := State{"},
		} {
			path, err := filepath.Abs(filepath.Join("..", game, file))
			expect.NoError(t, err)
			code, err := os.ReadFile(path)
			expect.NoError(t, err)
			if strings.Count(string(code), change[0]) != 1 {
				t.Fatalf("%s no longer has %q once", path, change[0])
			}
			replacements[path] = writeFile(t, folder, game+file, strings.Replace(string(code), change[0], change[1], 1))
		}
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replacements})
	expect.NoError(t, err)

	tests := []string{"TestOldReplaysStillEndTheSameHoweverTheyWereSaved", "TestAnOldDatabaseOpensWhole"}
	out, _ := exec.CommandContext(t.Context(), "go", "test", "-v", "-vet=off", "-overlay", writeFile(t, folder, "overlay.json", string(overlay)),
		"-run", strings.Join(tests, "|"), "../internal/games").CombinedOutput()
	for _, name := range tests {
		if !strings.Contains(string(out), "--- PASS: "+name) {
			t.Fatalf("%s did not pass:\n%s", name, out)
		}
	}
}
