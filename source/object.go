package source

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/tailscale/hujson"
)

// An Object is a JSON object whose keys match in any letter case.
type Object struct {
	Value
	keys   []string
	fields []*hujson.Value // by index in keys
}

// Object returns the value as an object that may have the given keys. Any other
// key earns a warning, except the "$schema" that editors use.
func (v Value) Object(keys ...string) Object {
	o := Object{Value{file: v.file}, keys, make([]*hujson.Value, len(keys))}
	if !v.IsObject() {
		v.mustBe("an object in braces")
		return o
	}
	o.Value = v
	object, _ := v.node.Value.(*hujson.Object)
	for m := range object.Members {
		member := &object.Members[m]
		key := Value{file: v.file, node: &member.Name}
		name := key.scalar()
		i := indexOfKey(keys, name)
		switch {
		case i >= 0 && o.fields[i] != nil:
			key.Warnf("%q is given twice; this one counts", keys[i])
			fallthrough
		case i >= 0:
			o.fields[i] = &member.Value
		case name != "$schema":
			key.Warnf("unknown key %.40q is ignored%s", name, hint{name, func() []string { return keys }})
		}
	}
	return o
}

func indexOfKey(keys []string, name string) int {
	if i := slices.Index(keys, name); i >= 0 {
		return i
	}
	name = fold(name)
	return slices.IndexFunc(keys, func(key string) bool { return fold(key) == name })
}

// Has reports whether the value is an object with the key, and records nothing.
func (v Value) Has(key string) bool {
	if !v.IsObject() {
		return false
	}
	object, _ := v.node.Value.(*hujson.Object)
	return slices.ContainsFunc(object.Members, func(m hujson.ObjectMember) bool {
		return fold(Value{node: &m.Name}.scalar()) == fold(key)
	})
}

// Optional returns the value of one of the object's keys. Null counts as absent.
func (o Object) Optional(key string) Value {
	v := Value{o.file, o.name + "." + key, o.fields[slices.Index(o.keys, key)]}
	v.name = strings.TrimPrefix(v.name, "the file.")
	if v.is('n') {
		v.node = nil
	}
	return v
}

// Required is [Object.Optional], but records an error if the key is absent.
func (o Object) Required(key string) Value {
	v := o.Optional(key)
	if o.Present() && !v.Present() {
		o.file.report(false, v.name, o.Place, "%s is missing", v.name)
	}
	return v
}

var wordSeparators = strings.NewReplacer("-", "", "_", "", " ", "")

// fold makes "numLives", "num_lives" and "Num Lives" the same.
func fold(word string) string { return wordSeparators.Replace(strings.ToLower(word)) }

// A hint suggests what a mistyped word was meant to be. It is a [fmt.Stringer]
// so that the search runs only for problems that are listed.
type hint struct {
	word  string
	known func() []string
}

func (h hint) String() string { return Hint(h.word, h.known()) }

// Hint returns the end of a sentence about an unknown word, such as `; did you mean "levels"?`.
// It is empty if no choice is near, and there are too many to list.
func Hint(word string, choices []string) string {
	word = fold(fmt.Sprintf("%.40s", word))
	nearest := ""
	least := len(word)/3 + 2
	for _, known := range choices {
		if d := distance(word, fold(known)); d < least {
			nearest = known
			least = d
		}
	}
	const listable = 16
	switch {
	case nearest != "":
		return fmt.Sprintf("; did you mean %q?", nearest)
	case len(choices) <= listable:
		return "; the choices are " + strings.Join(choices, ", ")
	default:
		return ""
	}
}

// distance says how unlike two words are. Writing only part of a name, such as "lives"
// for "numlives", counts as one slip.
func distance(word, known string) int {
	const shortestPart = 4
	edits := levenshtein.ComputeDistance(word, known)
	if len(word) >= shortestPart && strings.Contains(known, word) {
		return min(edits, 1)
	}
	return edits
}
