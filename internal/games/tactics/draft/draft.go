// Package draft judges a card file that is still being made. A fault holds up only its own
// card or deck, and those that need it. The game's own reader finds every fault.
package draft

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gamehall/source"
	"gamehall/tactics"
)

// A Checked draft says how each of its parts stands.
type Checked struct {
	// Problems are those of the file as it was given.
	Problems     source.Problems
	Cards, Decks []*Entry
	// Playable is the built-in set with every entry that is ready. It is nil if the file cannot be read at all.
	Playable *tactics.CardSet
}

// An Entry is one card or deck of a draft.
type Entry struct {
	ID string `json:"id"`
	// Ready is whether it can be played.
	Ready  bool    `json:"ready"`
	Faults []Fault `json:"faults"`
	// Needs are the places in the draft of the cards that it names.
	Needs []int `json:"needs"`
	// Unfinished is the entry as it was written, but with ids for the cards that it names, if it is not ready and so has no clean form.
	Unfinished map[string]any `json:"unfinished,omitempty"`

	written  json.RawMessage
	fields   map[string]any
	names    []string
	neededBy []*Entry
}

// A Fault is a problem of one entry.
type Fault struct {
	// Path leads from the entry to the value, as "effects.0.amount" does.
	Path    string `json:"path"`
	Message string `json:"message"`
	Warning bool   `json:"warning"`
}

// mostReadings bounds the work. One reading lists only the first hundred faults, so a draft may need several.
const mostReadings = 12

// Check reads a card file, and reads it again without the parts that are at fault until the rest is sound.
func Check(data []byte) Checked {
	set, problems := tactics.Builtin().Extend("cards.json", data)
	c := Checked{Problems: append(source.Problems{}, problems...), Playable: set}
	var file struct{ Cards, Decks []json.RawMessage }
	if json.Unmarshal(source.Decode("", data).JSON().Standard(), &file) != nil || max(len(file.Cards), len(file.Decks)) > tactics.MaxCards {
		file.Cards, file.Decks = nil, nil // the problems then have only their lines
	}
	c.Cards = entriesOf(file.Cards)
	c.Decks = entriesOf(file.Decks)
	c.link()
	for reading := 1; c.note(problems) && reading < mostReadings; reading++ {
		c.Playable, problems = tactics.Builtin().Extend("cards.json", c.readyPart())
	}
	if c.Playable == nil && len(c.Cards)+len(c.Decks) > 0 {
		c.giveUp()
	}
	return c
}

func entriesOf(list []json.RawMessage) []*Entry {
	entries := []*Entry{}
	for _, written := range list {
		var fields map[string]any
		_ = json.Unmarshal(written, &fields) // the reader says so if it is no object
		id, _ := fields["id"].(string)
		name, _ := fields["name"].(string)
		entry := &Entry{ID: tactics.IDOf(cmp.Or(id, name)), Ready: true, Faults: []Fault{}, Needs: []int{}, written: written, fields: fields}
		entry.findNames(fields, "")
		entries = append(entries, entry)
	}
	return entries
}

// findNames notes the cards that a part of the entry names, and returns the part with each written as its id.
// The key is the one that the part is under.
func (e *Entry) findNames(part any, key string) any {
	switch part := part.(type) {
	case string:
		if key == "card" || key == "cards" || key == "avatar" {
			e.names = append(e.names, tactics.IDOf(part))
			return tactics.IDOf(part)
		}
	case []any:
		for i, item := range part {
			part[i] = e.findNames(item, key)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(part)) {
			part[key] = e.findNames(part[key], strings.ToLower(key))
		}
	}
	return part
}

// link finds the cards of the draft that each entry needs, also by way of a built-in one that names them.
func (c *Checked) link() {
	places := map[string]int{}
	for i, card := range slices.Backward(c.Cards) { // of two with one id, the first counts
		places[card.ID] = i
	}
	for _, deck := range c.Decks {
		if deck.fields["avatar"] == nil {
			deck.names = append(deck.names, "avatar")
		}
	}
	for _, entry := range slices.Concat(c.Cards, c.Decks) {
		seen := map[string]bool{}
		for waiting := entry.names; len(waiting) > 0; waiting = waiting[1:] {
			id := waiting[0]
			if seen[id] {
				continue
			}
			seen[id] = true
			if place, isOwn := places[id]; isOwn {
				entry.Needs = append(entry.Needs, place)
				c.Cards[place].neededBy = append(c.Cards[place].neededBy, entry)
			} else if builtIn := tactics.Builtin().Card(id); builtIn != nil {
				waiting = append(waiting, builtIn.Mentions()...)
			}
		}
	}
}

func readyAmong(entries []*Entry) []*Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool { return !e.Ready })
}

// readyPart returns a card file of the entries that nothing has been found against.
func (c *Checked) readyPart() []byte {
	list := func(entries []*Entry) string {
		var parts []string
		for _, entry := range readyAmong(entries) {
			parts = append(parts, string(entry.written))
		}
		return strings.Join(parts, ",")
	}
	return []byte(`{"cards":[` + list(c.Cards) + `],"decks":[` + list(c.Decks) + `]}`)
}

var asPath = strings.NewReplacer("[", ".", "]", "")

// note gives each problem of the last reading to its entry, and reports whether that has held any up.
func (c *Checked) note(problems source.Problems) (heldUp bool) {
	read := map[string][]*Entry{"cards": readyAmong(c.Cards), "decks": readyAmong(c.Decks)}
	for _, problem := range problems {
		list, rest, _ := strings.Cut(asPath.Replace(problem.Key), ".")
		number, path, _ := strings.Cut(rest, ".")
		i, err := strconv.Atoi(number)
		if err != nil || i >= len(read[list]) {
			continue
		}
		entry := read[list][i]
		fault := Fault{Path: path, Message: withoutKeys(problem), Warning: problem.Warning}
		entry.add(fault)
		if !fault.Warning {
			entry.holdUp()
			heldUp = true
		}
	}
	return heldUp
}

var keyInMessage = regexp.MustCompile(`(cards|decks)\[\d+\](\.\w+|\[\d+\])*`)

// withoutKeys words a problem for a page, where its place beside a field says which value it is about.
func withoutKeys(problem source.Problem) string {
	return keyInMessage.ReplaceAllStringFunc(problem.Message, func(key string) string {
		if strings.HasPrefix(problem.Key, key) || strings.HasPrefix(key, problem.Key) {
			return "this"
		}
		return "another"
	})
}

// add keeps one fault for all the copies of a card in a deck.
func (e *Entry) add(fault Fault) {
	if strings.HasPrefix(fault.Path, "cards.") {
		fault.Path = "cards"
	}
	if !slices.Contains(e.Faults, fault) {
		e.Faults = append(e.Faults, fault)
	}
}

func (e *Entry) holdUp() {
	if !e.Ready {
		return
	}
	e.Ready = false
	e.Unfinished = e.fields
	for _, other := range e.neededBy {
		other.holdUp()
	}
}

// giveUp is for a draft with more faults than the readings could find.
func (c *Checked) giveUp() {
	c.Playable = tactics.Builtin()
	for _, entry := range readyAmong(slices.Concat(c.Cards, c.Decks)) {
		entry.add(Fault{Message: "this cannot be checked until the others have fewer faults"})
		entry.holdUp()
	}
}
