package arena

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"gamehall/internal/bots"
)

// ledgerName is the file in which a folder of results remembers its games.
const ledgerName = "played.jsonl"

// A ledgerLine is about a game, a bot, the seeds or the rules. A later line replaces an earlier one.
type ledgerLine struct {
	// Game is the name of a game's files. Key is a hash of all that the game depended on.
	Game    string        `json:"game,omitempty"`
	Key     string        `json:"key,omitempty"`
	Outcome *bots.Outcome `json:"outcome,omitempty"`

	// Version is the one that a Bot's log is about.
	Bot     string `json:"bot,omitempty"`
	Version string `json:"version,omitempty"`

	Seeds *seeds `json:"seeds,omitempty"`
	// Rules is the version that the folder's games are played under.
	Rules int `json:"rules,omitempty"`
	// RulesOf names the game that those are the rules of.
	RulesOf string `json:"rulesOf,omitempty"`
}

// A ledger gets a line as soon as each game ends, so an interruption loses only the games in progress.
type ledger struct {
	// These are as they were when it was opened. The maps are by name.
	games    map[string]ledgerLine
	versions map[string]string
	seeds    *seeds
	rules    int
	rulesOf  string

	lock *flock.Flock

	mu   sync.Mutex
	file *os.File
}

func openLedger(folder string) (*ledger, error) {
	path := filepath.Join(folder, ledgerName)
	if err := checkOurs(folder); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, err
	}
	l := &ledger{games: map[string]ledgerLine{}, versions: map[string]string{}, lock: flock.New(filepath.Join(folder, ".lock"))}
	locked, err := l.lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, fmt.Errorf("another tournament is writing to %s", folder)
	}
	l.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err == nil {
		err = l.read(path)
	}
	if err == nil && l.seeds == nil { // a release wrote none of these
		err = checkAbsent(folder, leftOutName, feedbackFolder, siteFolder)
	}
	if err != nil && l.seeds == nil && l.rules != 0 { // nor any rules
		err = fmt.Errorf("%s has lost the line with its seed, so its games cannot be checked; restore that line, or choose another folder for --out, which gets new deals", path)
	}
	if err != nil {
		return nil, errors.Join(err, l.close())
	}
	return l, nil
}

// checkOurs refuses a folder in which a tournament would overwrite files that no tournament wrote.
func checkOurs(folder string) error {
	if _, err := os.Stat(filepath.Join(folder, ledgerName)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return checkAbsent(folder, standingsName, gamesName, leftOutName, replaysFolder, logsFolder, feedbackFolder, siteFolder)
}

func checkAbsent(folder string, names ...string) error {
	for _, name := range names {
		if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
			return fmt.Errorf("%s exists already, and no tournament wrote it; choose another folder for --out", filepath.Join(folder, name))
		}
	}
	return nil
}

// read skips a line that a crash has cut short. Its game is simply played again.
func (l *ledger) read(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for line := range bytes.Lines(data) {
		var e ledgerLine
		switch {
		case json.Unmarshal(line, &e) != nil:
		case e.Outcome != nil:
			l.games[e.Game] = e
		case e.Seeds != nil:
			l.seeds = e.Seeds
		case e.Rules != 0:
			l.rules = e.Rules
			l.rulesOf = e.RulesOf
		default:
			l.versions[e.Bot] = e.Version
		}
	}
	if len(data) > 0 && !bytes.HasSuffix(data, []byte("\n")) {
		_, err = l.file.WriteString("\n")
	}
	return err
}

func (l *ledger) add(e ledgerLine) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return json.NewEncoder(l.file).Encode(e)
}

func (l *ledger) close() error { return errors.Join(l.file.Close(), l.lock.Unlock()) }
