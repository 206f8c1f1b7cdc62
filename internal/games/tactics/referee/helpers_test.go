package referee_test

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gamehall/internal/games/tactics/referee"
)

var transcripts = flag.String("transcripts", "", "a `folder` in which to keep the games' transcripts")

func keepTranscripts(t *testing.T) func(int) (io.WriteCloser, error) {
	if *transcripts == "" {
		return nil
	}
	return func(game int) (io.WriteCloser, error) {
		return os.Create(filepath.Join(*transcripts, fmt.Sprintf("%s-%d.jsonl", filepath.Base(t.Name()), game)))
	}
}

// expectBroken fails a test unless the report has just some broken rules, and no problem.
func expectBroken(t *testing.T, report *referee.Report, want ...string) {
	t.Helper()
	var broken, cases []string
	for _, rule := range report.Rules {
		if rule.Verdict == referee.Broken {
			broken = append(broken, rule.ID)
			cases = append(cases, fmt.Sprintf("%s: %s: %s", rule.ID, rule.Cases[0].When(), rule.Cases[0].Says))
		}
	}
	if !slices.Equal(broken, want) || len(report.Problems) > 0 {
		t.Errorf("in %d games the broken rules are %v, want %v\n%s\n%v", report.Games, broken, want, strings.Join(cases, "\n"), report.Problems)
	}
}

func findingOf(report *referee.Report, id string) referee.Finding {
	return report.Rules[slices.IndexFunc(report.Rules, func(f referee.Finding) bool { return f.ID == id })]
}
