package record

import (
	"cmp"
	"fmt"
	"strings"

	"gamehall/source"
)

// Remark returns what a record says about the next input, as a sentence. It is empty for most kinds.
func (r Record) Remark(names [2]string) string {
	switch r.Kind {
	case Remark, CalledOff:
		return r.Text
	case Forfeit:
		return ForfeitRemark(cmp.Or(names[r.Seat-1], fmt.Sprint("Player ", r.Seat)), r.Text)
	default:
		return ""
	}
}

// ForfeitRemark says who forfeited, and why.
func ForfeitRemark(name, cause string) string {
	return source.Printable(fmt.Sprintf("%s forfeited: %.300s.", name, strings.TrimSuffix(cause, ".")))
}
