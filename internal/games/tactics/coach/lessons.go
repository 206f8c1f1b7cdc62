// Package coach teaches the card game, with lessons, hints, reviews and puzzles. It has no
// clock, and counts its effort, so that it gives the same answer on every machine.
package coach

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"gamehall/internal/games/tactics/play"
)

//go:embed lessons/*.json
var lessonFiles embed.FS

// A Lesson is a script, with the position that it starts from. It uses the built-in cards.
type Lesson struct {
	play.Lesson
	About    string          `json:"about"`
	Position json.RawMessage `json:"position"`
}

// Lessons returns the lessons, in the order of their files' names.
var Lessons = sync.OnceValue(func() (lessons []Lesson) {
	names, _ := fs.Glob(lessonFiles, "lessons/*") // the pattern is sound
	for _, name := range names {
		data, _ := lessonFiles.ReadFile(name) // it is built in
		var lesson Lesson
		if err := json.Unmarshal(data, &lesson); err != nil {
			panic(fmt.Errorf("%s: %w", name, err)) // only a broken build gets here
		}
		lessons = append(lessons, lesson)
	}
	return lessons
})

// FindLesson returns the lesson with an id.
func FindLesson(id string) (Lesson, error) {
	var ids []string
	for _, lesson := range Lessons() {
		if lesson.ID == id {
			return lesson, nil
		}
		ids = append(ids, lesson.ID)
	}
	return Lesson{}, fmt.Errorf("there is no lesson %.40q; the choices are %s", id, strings.Join(ids, ", "))
}
