package submissions

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A handIn is one student's part of a download. Its items' paths start at the top of that part.
type handIn struct {
	name, id, entry string
	// isStrayFile is for a loose file that is nobody's unless it turns out to be a program.
	isStrayFile bool
	items       []item
}

// canvasEnding matches _FILEID_ORIGINAL, or _text.html for what was typed into Canvas.
const canvasEnding = `_(?:\d+_(.+)|((?:text|link)\.html))$`

// Each layout's pattern gives a student's name, their number and the file's own path.
var (
	// Canvas starts each file's name with NAME_[LATE_]ID.
	canvasFile = regexp.MustCompile(`(?s)^([^/]+?)_(?:(?i:late)_)?(\d+)` + canvasEnding)
	// When marking is anonymous that is [LATE_]anon_ID, and the ID may have letters.
	anonymousFile = regexp.MustCompile(`(?s)^(?:(?i:late)_)?(anon_([[:alnum:]]{5}))` + canvasEnding)
	// Moodle has a folder NAME_ID_assignsubmission_KIND_, or puts that in front of each file's name.
	moodleFolder = regexp.MustCompile(`(?s)^([^/]+)_(\d+)_assignsubmission_[a-z]+_?/?(.*)$`)
)

// layoutOf returns nil for a plain folder. One name such as team_1_2_bot.py does not make a class into Canvas's.
func layoutOf(items []item) *regexp.Regexp {
	names := topNames(items)
	if slices.ContainsFunc(names, moodleFolder.MatchString) {
		return moodleFolder
	}
	for _, layout := range []*regexp.Regexp{anonymousFile, canvasFile} {
		others := slices.DeleteFunc(slices.Clone(names), layout.MatchString)
		if len(others) < len(names) && 2*len(others) <= len(names) {
			return layout
		}
	}
	return nil
}

// sortOut gives each item to its student, and returns those in order of name. An entry that does not
// fit the layout, such as one that came by email, is read as in a plain folder.
func sortOut(items []item) []*handIn {
	items = slices.DeleteFunc(items, func(i item) bool { return strings.HasPrefix(i.path, ".") && !strings.HasPrefix(i.path, "../") })
	layout := layoutOf(items)
	tops := topNames(items)
	students := map[[2]string]*handIn{}
	for _, i := range items {
		h, file := studentOf(i.path, layout)
		if h == nil {
			h, file = entryOf(i.path, tops)
		}
		key := [2]string{h.id, h.entry}
		if layout == canvasFile || h.id == "" {
			key[1] += "/" + h.name // the numbers that a marker makes up by hand may not differ
		}
		if students[key] == nil {
			students[key] = h
		}
		students[key].items = append(students[key].items, item{file, i.open})
	}
	for _, h := range students {
		h.name = norm.NFC.String(h.name) // macOS spells an accent as two characters
		slices.SortStableFunc(h.items, func(a, b item) int { return cmp.Compare(a.path, b.path) })
		if h.id != "" {
			h.items = restoreNames(h.items)
		}
	}
	return slices.SortedFunc(maps.Values(students), func(a, b *handIn) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.id, b.id), cmp.Compare(a.entry, b.entry))
	})
}

// studentOf returns nil if a path does not fit the layout.
func studentOf(whole string, layout *regexp.Regexp) (h *handIn, file string) {
	if layout == nil {
		return nil, ""
	}
	parts := layout.FindStringSubmatch(whole)
	if parts == nil {
		return nil, ""
	}
	return &handIn{name: parts[1], id: parts[2]}, strings.Join(parts[3:], "")
}

// entryOf reads a path in a plain folder, where each folder or file at the top is one bot.
func entryOf(whole string, tops []string) (h *handIn, file string) {
	entry, file, isFolder := strings.Cut(whole, "/")
	h = &handIn{name: entry, entry: entry}
	switch {
	case entry == ".." || entry == "": // a zip's path that leads outside it
		return &handIn{entry: whole, isStrayFile: true}, whole
	case isFolder:
		return h, file
	}
	h.isStrayFile = languageOf(entry) == "" && !isArchive(entry)
	isNamesake := func(other string) bool {
		return other != entry && !isDocument(other) && (other == stem(entry) || stem(other) == stem(entry))
	}
	if !slices.ContainsFunc(tops, isNamesake) {
		h.name = stem(entry)
	}
	if languageOf(entry) == python { // or the student who is called "random" would import themselves
		return h, "bot.py"
	}
	return h, entry
}

// copyMark is what Canvas, or a browser, adds to the name of a file that it has met before.
var copyMark = regexp.MustCompile(`(-\d+| ?\(\d+\))+$`)

func originalName(name string) string {
	return copyMark.ReplaceAllString(strings.TrimSuffix(name, path.Ext(name)), "") + path.Ext(name)
}

// restoreNames turns helper-1.py back into helper.py, so that it can be imported. If two files would then have
// one name, both keep theirs. A file of data gets both names, as its program may ask for either.
func restoreNames(items []item) (restored []item) {
	count := map[string]int{}
	for _, i := range items {
		count[originalName(i.path)]++
	}
	for _, i := range items {
		original := item{originalName(i.path), i.open}
		isCode := languageOf(i.path) != "" || isHeader(i.path) || marksAProject(original.path)
		switch {
		case original.path == i.path || strings.Contains(i.path, "/") || count[original.path] > 1 || isArchive(i.path) || isDocument(i.path):
			restored = append(restored, i)
		case isCode:
			restored = append(restored, original)
		default:
			restored = append(restored, i, original)
		}
	}
	return restored
}
