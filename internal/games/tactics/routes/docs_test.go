package routes

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gamehall/backend/protocol"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	expect.NoError(t, err)
	return strings.ReplaceAll(string(data), "\r", "")
}

// protocolSection returns the text under a heading of docs/protocol.md.
func protocolSection(t *testing.T, heading string) string {
	t.Helper()
	_, rest, _ := strings.Cut(readText(t, "../../../../docs/protocol.md"), "\n## "+heading+"\n")
	section, _, _ := strings.Cut(rest, "\n## ")
	return section
}

// examplesIn returns the example in each row of a section's tables, by the row's name.
func examplesIn(t *testing.T, section string) map[string]string {
	t.Helper()
	examples := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+)` \\| `(.*?)` \\|").FindAllStringSubmatch(section, -1) {
		expect.Equal(t, "the type of "+row[2], halltest.Reply{Body: row[2]}.At("messagetype"), row[1])
		examples[row[1]] = row[2]
	}
	return examples
}

// namesInSource returns the quoted words in whatever a pattern matches in a package's source.
func namesInSource(t *testing.T, folder, pattern string) (names []string) {
	t.Helper()
	paths, err := filepath.Glob(folder + "/*.go")
	expect.NoError(t, err)
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		for _, match := range regexp.MustCompile(pattern).FindAllString(readText(t, path), -1) {
			for _, word := range regexp.MustCompile(`"(\w+)"`).FindAllStringSubmatch(match, -1) {
				names = append(names, word[1])
			}
		}
	}
	if len(names) == 0 {
		t.Fatalf("nothing in %s matches %s", folder, pattern)
	}
	return names
}

// abridges reports whether part is whole with some fields and list items left out.
func abridges(part, whole any) bool {
	switch part := part.(type) {
	case map[string]any:
		fields, ok := whole.(map[string]any)
		for key, value := range part {
			full, present := fields[key]
			ok = ok && present && abridges(value, full)
		}
		return ok
	case []any:
		items, ok := whole.([]any)
		for _, value := range part {
			ok = ok && slices.ContainsFunc(items, func(full any) bool { return abridges(value, full) })
		}
		return ok
	default:
		return part == whole
	}
}

func TestTheManualsEventsAreAccepted(t *testing.T) {
	section, s := protocolSection(t, "Events"), newSite(t)
	for _, name := range namesInSource(t, "../../../../backend/protocol", `case "\w+"(, "\w+")*:`) {
		if !strings.Contains(strings.ToLower(section), "`"+name+"`") {
			t.Errorf("the manual lacks the event %s", name)
		}
	}
	for name, example := range examplesIn(t, section) {
		_, err := protocol.ParseEvent([]byte(example))
		expect.NoError(t, err)
		w := s.Create(unshuffled).Connect("/gamews")
		w.Greet(queued)
		w.Send("%s", example)
		w.Send(`{"messagetype":"action","action":"concede"}`)
		for m := (halltest.Reply{}); m.At("view.status") != "over"; {
			m = w.Next()
			if m.At("messagetype") == "ERR" {
				t.Errorf("%s gets %s", name, m.Body)
			}
		}
	}
}

// An audit crosses off the manual's example commands as real ones match them.
type audit struct {
	*halltest.Client
	// unmatched has an entry for every example, which is nil once it has matched.
	unmatched map[string]any
}

func (a audit) note(message any) {
	fields := message.(map[string]any)
	name := fields["messagetype"].(string)
	if example, listed := a.unmatched[name]; !listed {
		a.T.Fatalf("the manual lacks the command %s", name)
	} else if abridges(example, message) {
		a.unmatched[name] = nil
	}
	commands, _ := fields["commands"].([]any)
	for _, command := range commands {
		a.note(command)
	}
}

type heardView struct {
	Status string
	Legal  []string
}

// hear notes the next message, and returns any view in it.
func (a audit) hear() heardView {
	var message any
	var batch struct{ View heardView }
	data := []byte(a.Next().Body)
	expect.NoError(a.T, json.Unmarshal(data, &message))
	expect.NoError(a.T, json.Unmarshal(data, &batch))
	a.note(message)
	return batch.View
}

// playOut opens as the manual's examples do, and then acts at random to the end.
func (a audit) playOut(random *rand.Rand) {
	var view heardView
	a.hear() // actorReady
	for _, event := range []string{
		`"initalize","queued":true`, `"dance"`, `"tileClicked","tilex":2,"tiley":3`, `"tileClicked","tilex":4,"tiley":3`,
	} {
		a.Send(`{"messagetype":%s}`, event)
		view = a.hear()
	}
	for ; view.Status != "over"; view = a.hear() {
		if len(view.Legal) > 0 {
			a.Send(`{"messagetype":"action","action":%q}`, view.Legal[random.IntN(len(view.Legal))])
		}
	}
}

func TestTheManualsCommandsAreReallySent(t *testing.T) {
	examples, unmatched := examplesIn(t, protocolSection(t, "Commands")), map[string]any{}
	for _, name := range namesInSource(t, "../view", `head\("\w+",`) {
		if examples[name] == "" {
			t.Errorf("the manual lacks the command %s", name)
		}
	}
	for name, text := range examples {
		var example any
		expect.NoError(t, json.Unmarshal([]byte(text), &example))
		unmatched[name] = example
	}
	waiting := func() []string {
		return slices.DeleteFunc(slices.Sorted(maps.Keys(unmatched)), func(name string) bool { return unmatched[name] == nil })
	}
	s := newSite(t)
	host := s.Create(`{"game":"tactics","opponent":"human","name":"Ada","turnSeconds":60}`)
	friends := audit{host.Connect("/gamews"), unmatched}
	friends.hear()
	host.Act(0, "move b3 d3")
	friends.Send(`{"messagetype":"initalize","queued":true}`)
	friends.hear()
	page := audit{host.Connect("/gamews"), unmatched}
	page.hear()
	page.Send(`{"messagetype":"initalize","queued":true,"log":true,"presence":true}`)
	page.hear()
	page.hear()
	for seed := uint64(1); seed <= 10 && len(waiting()) > 0; seed++ {
		w := s.Create(fmt.Sprintf(`{"game":"tactics","shuffle":false,"seed":%d}`, seed)).Connect("/gamews")
		audit{w, unmatched}.playOut(rand.New(rand.NewPCG(seed, 0)))
	}
	for _, name := range waiting() {
		t.Errorf("nothing was sent like %s", examples[name])
	}
}
