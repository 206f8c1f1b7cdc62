package referee

import (
	_ "embed"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"html/template"
	"io"
	"strconv"
	"strings"

	"gamehall/source"
)

// WriteText writes the report for a terminal, with the first case of each broken rule.
func (r *Report) WriteText(w io.Writer) error {
	var text strings.Builder
	for _, rule := range r.Rules {
		switch rule.Verdict {
		case Holds:
			fmt.Fprintf(&text, "holds   %-22s %d of %d\n", rule.ID, rule.Checks, rule.Checks)
		case Broken:
			first := rule.Cases[0]
			fmt.Fprintf(&text, "BROKEN  %-22s %d of %d\n", rule.ID, rule.Checks-rule.Failures, rule.Checks)
			fmt.Fprintf(&text, "        %s: %s\n", first.When(), source.Printable(first.Says))
		case NotReached: // listed together, below
		}
	}
	var unreached, skipped []string
	for _, rule := range r.Rules {
		if rule.Skipped {
			skipped = append(skipped, rule.ID)
		} else if rule.Verdict == NotReached {
			unreached = append(unreached, rule.ID)
		}
	}
	if len(unreached) > 0 {
		fmt.Fprintf(&text, "\nNot reached: %s\n", strings.Join(unreached, ", "))
	}
	if len(skipped) > 0 {
		fmt.Fprintf(&text, "\nSkipped: %s\n", strings.Join(skipped, ", "))
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&text, "\nNote: %s\n", source.Printable(note))
	}
	for _, p := range r.Problems {
		fmt.Fprintf(&text, "\nPROBLEM in game %d: %s\n", p.Game, source.Printable(p.Says))
	}
	fmt.Fprintf(&text, "\nRules: %s.\n", r.Summary())
	_, err := io.WriteString(w, text.String())
	return err
}

// When says where a case is in the transcripts.
func (c Case) When() string { return fmt.Sprintf("Game %d, at %.1f s", c.Game, float64(c.Ms)/1000) }

// WriteCSV writes a row for each rule. A case's sentence starts with our own words, so no cell can be a formula.
func (r *Report) WriteCSV(w io.Writer) error {
	rows := [][]string{{"id", "verdict", "checks", "failures", "rule", "first_case"}}
	for _, rule := range r.Rules {
		first := ""
		if len(rule.Cases) > 0 {
			first = source.Printable(rule.Cases[0].Says)
		}
		rows = append(rows, []string{rule.ID, string(rule.Verdict), strconv.Itoa(rule.Checks), strconv.Itoa(rule.Failures), rule.Text, first})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitMessage `xml:"failure"`
	Error   *junitMessage `xml:"error"`
	Skipped *junitMessage `xml:"skipped"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Details string `xml:",chardata"`
}

// WriteJUnit writes a test for each rule, and an error for each problem.
func (r *Report) WriteJUnit(w io.Writer) error {
	suite := junitSuite{Name: "gamehall referee", Failures: r.Count(Broken), Errors: len(r.Problems), Skipped: r.Count(NotReached)}
	for _, rule := range r.Rules {
		test := junitCase{Name: rule.ID, Class: "rules"}
		switch {
		case rule.Verdict == Broken:
			test.Failure = &junitMessage{Message: rule.Cases[0].Says}
			for _, c := range rule.Cases {
				test.Failure.Details += c.When() + ": " + c.Says + "\n"
			}
		case rule.Skipped:
			test.Skipped = &junitMessage{Message: "skipped"}
		case rule.Verdict == NotReached:
			test.Skipped = &junitMessage{Message: "not reached"}
		}
		suite.Cases = append(suite.Cases, test)
	}
	for i, p := range r.Problems {
		suite.Cases = append(suite.Cases, junitCase{Name: fmt.Sprint(p.Kind, "-", i+1), Class: "problems", Error: &junitMessage{Message: p.Says}})
	}
	suite.Tests = len(suite.Cases)
	text, err := xml.MarshalIndent(suite, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}

//go:embed report.tmpl
var reportHTML string

var reportPage = template.Must(template.New("report").Parse(reportHTML))

// WriteHTML writes a page that needs no other file, with each case's boards and clicks.
func (r *Report) WriteHTML(w io.Writer) error { return reportPage.Execute(w, r) }
