package record

import (
	"cmp"
	"fmt"
	"strings"

	"gamehall/source"
)

// IsInput reports whether a record of this kind is played.
func (k Kind) IsInput() bool { return k == Action || k == Key }

// IsAside reports whether a record of this kind only says something about the next input, or about the end.
func (k Kind) IsAside() bool { return k == Remark || k == Forfeit || k == CalledOff || k == Note }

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
