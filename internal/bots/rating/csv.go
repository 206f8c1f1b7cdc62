package rating

import (
	"encoding/csv"
	"io"
	"regexp"
)

// WriteCSV starts with a byte order mark, without which Excel does not take a file for UTF-8.
func WriteCSV(w io.Writer, lines [][]string) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	return csv.NewWriter(w).WriteAll(lines)
}

// formula matches the start of one. Where a spreadsheet separates cells by semicolons or tabs,
// one can start after either, and our quotation marks do not prevent that.
var formula = regexp.MustCompile(`(^|[;\t\r\n])([\s"]*[=+@-])`)

// CSVText keeps a spreadsheet from taking a user's text for a formula.
func CSVText(text string) string { return formula.ReplaceAllString(text, "$1'$2") }
