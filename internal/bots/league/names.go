package league

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	"gamehall/internal/hall/server"
)

// nameKey is the same for names that differ only in case, spacing or the form of a letter.
func nameKey(name string) string {
	return cases.Fold().String(norm.NFKC.String(strings.Join(strings.Fields(name), " ")))
}

// joiners cannot be seen themselves, but shape the character before them. Persian needs the
// non-joiner, and emoji need the joiner, the selectors and the tags of flags.
var joiners = regexp.MustCompile(`([^\x00-\x7f]|[#*0-9])[\x{200c}\x{200d}\x{fe0e}\x{fe0f}\x{e0020}-\x{e007f}]+`)

func withoutJoiners(name string) string { return joiners.ReplaceAllString(name, "$1") }

// checkNewName refuses a name that cannot be read on a projector, or that could be taken for another bot's.
func (s *state) checkNewName(name string) error {
	const blankBraille = '\u2800'
	plain := withoutJoiners(name)
	_, err := precis.Nickname.String(plain)
	isSeen := func(r rune) bool { return !unicode.IsMark(r) && !unicode.IsSpace(r) }
	if err != nil || strings.ContainsRune(plain, blankBraille) || !strings.ContainsFunc(plain, isSeen) {
		return server.BadRequest("a bot needs a name, of characters that can be seen")
	}
	looks := looksOf(name)
	for _, v := range s.entered() {
		if other := looksOf(v.bot.name); other[0] == looks[0] || other[1] == looks[1] {
			return server.Conflict("that name looks like %.40q, which is taken; choose another", v.bot.name)
		}
	}
	return nil
}

// looksOf returns what a name looks like as it is written, and in small letters.
func looksOf(name string) [2]string {
	plain := strings.Join(strings.Fields(norm.NFKC.String(withoutJoiners(name))), " ")
	return [2]string{nameKey(confusables.Skeleton(plain)), confusables.Skeleton(nameKey(plain))}
}
