package draft

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/pacman"
)

func finderOf(files map[string]string) pacman.MapFinder {
	return func(path string) (string, []byte, error) {
		if text, ok := files[path]; ok {
			return path, []byte(text), nil
		}
		return "", nil, errors.New("it is missing")
	}
}

func TestADraftsFilesOpenAsTheSameDraft(t *testing.T) {
	small := New([]string{"#####", "#p77#", "#####"})
	small.Title = `Zoë's "first" / maze`
	small.Levels[0].ModeLengths = ByMode{Chase: 0.01, Scatter: 3, Frightened: 9}
	faulty := Draft{
		Lives:  2147483648.5,
		Levels: []Level{{PacManSpeed: -1}, {Map: 1, PacManSpeed: 99, GhostSpeed: ByMode{1, 2, 3}}},
		Maps:   [][]string{{"###", "#0#", "###"}, {"0p0p", "0000"}},
	}
	drafts := []Draft{small, faulty, Generate(chance.Number(1))}
	for _, size := range []Size{{28, 34}, {28, 36}, {64, 64}} {
		drafts = append(drafts, generate(chance.Number(1), size))
	}
	for _, d := range drafts {
		files := d.Files()
		opened, ok := Open([]byte(files[ConfigName]), finderOf(files), 10)
		if !ok || !reflect.DeepEqual(opened, d) {
			t.Errorf("%v opens as %v", d, opened)
		}
	}
}

func FuzzOpen(f *testing.F) {
	files := New([]string{"#p7#"}).Files()
	f.Add(files[ConfigName], files[MapName(0)])
	f.Add(`{"map":"map.txt","levels":[7,{"ghostSpeed":"x"}]}`, "é\n\n77 ")
	f.Fuzz(func(t *testing.T, config, maze string) {
		d, ok := Open([]byte(config), finderOf(map[string]string{MapName(0): maze}), 10)
		if !ok {
			return
		}
		for _, level := range d.Levels {
			rows := d.Maps[level.Map]
			if len(strings.Join(rows, "")) != len(rows)*len(rows[0]) {
				t.Errorf("the rows of %q are not equally long", rows)
			}
		}
	})
}
