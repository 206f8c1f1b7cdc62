package pacman_test

import (
	"fmt"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
	"gamehall/pacman/command"
	"gamehall/pacman/observer"
)

type diary []string

func (d *diary) ScoreChanged(n int)              { *d = append(*d, fmt.Sprint("score ", n)) }
func (d *diary) LivesChanged(n int)              { *d = append(*d, fmt.Sprint("lives ", n)) }
func (d *diary) BannerChanged(b observer.Banner) { *d = append(*d, fmt.Sprintf("%q", b)) }

func TestObserversHearOfEachChangeOnce(t *testing.T) {
	for want, drawing := range map[string]string{
		`score 0, lives 1, "READY!", "", score 100, lives 0, "GAME OVER"`: "#g  .p.#",
		`score 0, lives 1, "READY!", "", score 100, "YOU WIN!"`:           "#.p#",
	} {
		g := pacman.NewGame(mazetest.Setup(t, mazetest.Config(1, level{PacMan: 2}), mazetest.Map(drawing)), chance.Number(1))
		var attached, detached diary
		g.Attach(&attached)
		g.Attach(&detached)
		g.Detach(&detached)
		for range 300 {
			g.Step()
		}
		expect.Equal(t, "what was heard", strings.Join(attached, ", "), want)
		expect.Equal(t, "what was heard before detaching", strings.Join(detached, ", "), `score 0, lives 1, "READY!"`)
	}
}

func TestEachKeyIsACommandThatSteers(t *testing.T) {
	for _, key := range []string{"up", "left", "down", "right"} {
		move, err := command.Parse(" " + strings.ToUpper(key))
		if err != nil {
			t.Fatal(err)
		}
		expect.Equal(t, "the command's text", move.String(), key)
		g := pacman.NewGame(mazetest.Setup(t, mazetest.Config(1, level{PacMan: 1}), mazetest.Map("#.#", ".p.", "#.#")), chance.Number(1))
		g.Do(move)
		for range firstPlay {
			g.Step()
		}
		s := g.State()
		expect.Equal(t, "his way", s.PacMan().Facing.String(), key)
	}
	if _, err := command.Parse("jump"); err == nil {
		t.Error("jump was taken for a key")
	}
}
