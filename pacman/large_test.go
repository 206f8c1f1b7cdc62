package pacman_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/pacman/entity"
)

// openMap is all pellets, with Pac-Man at the top left and a ghost at the bottom right.
func openMap(rows, columns int) string {
	text := strings.Repeat(strings.Repeat("7", columns)+"\n", rows)
	return "p" + text[1:len(text)-2] + "g\n"
}

func TestALargeMapGetsAScreenWithRoomForItAndTheMargins(t *testing.T) {
	for size, want := range map[[2]int]string{
		{31, 28}: "36 28 {3 0 31 28}",
		{36, 28}: "36 28 {0 0 36 28}",
		{3, 31}:  "36 31 {17 0 3 31}",
		{32, 10}: "37 28 {3 9 32 10}",
		{37, 28}: "42 28 {3 0 37 28}",
		{36, 29}: "41 29 {3 0 36 29}",
		{64, 64}: "69 64 {3 0 64 64}",
	} {
		maze := mazetest.Setup(t, mazetest.Config(1, level{PacMan: 1}), openMap(size[0], size[1])).Maze()
		screen := maze.Screen()
		expect.Equal(t, fmt.Sprint("the screen for ", size), fmt.Sprint(screen.Rows(), screen.Columns(), maze.Area()), want)
		expect.Equal(t, "the rows", strings.Join(maze.FileRows(), "\n")+"\n", openMap(size[0], size[1]))
	}
}

func TestATunnelOfAWideMapLeadsToItsFarSideAndATouchReachesThroughIt(t *testing.T) {
	config := mazetest.Config(3, level{PacMan: 4})
	g := &game{pacman.Start(mazetest.Setup(t, config, "p7"+strings.Repeat("0", 35)+"g07"), chance.Number(1)), t}
	frame := g.play(4)
	expect.Equal(t, "his place", frame.PacMan.X, 39*16+8)
	expect.Equal(t, "the score", frame.Score, 100)
	expect.Equal(t, "where he is caught", g.untilCaught().PacMan.X, 38*16+4)

	g = &game{pacman.Start(mazetest.Setup(t, config, "p7"+strings.Repeat("0", 37)+"g"), chance.Number(1)), t}
	expect.Equal(t, "the frame in which he is caught", g.untilCaught().Frame, firstPlay)
}

func TestTheGhostsCornersAreThoseOfALargeMap(t *testing.T) {
	setup := mazetest.Setup(t, mazetest.Config(1, level{PacMan: 1}), strings.Replace(openMap(50, 60), "g", "i", 1))
	s := pacman.Start(setup, chance.Number(1))
	expect.Equal(t, "Inky's corner", s.Frame().Ghosts[0].Corner, [2]int{60 * 16, 53 * 16})
}

func TestTheAutopilotClearsTheLargestMapAndEachViewRebuildsItsGame(t *testing.T) {
	s := pacman.Start(mazetest.Setup(t, mazetest.Config(3, level{PacMan: 8, Ghosts: 2}), openMap(64, 64)), chance.Number(1))
	bot, _ := autopilot.New("autopilot")
	dice := chance.Number(2).Dice()
	for ; !s.Phase().Ended(); s.Step() {
		if !s.Deciding() {
			continue
		}
		if s.FrameNumber()%100 == 0 {
			view, _ := json.Marshal(s.View())
			if rebuilt, err := s.Rebuild(view); err != nil || rebuilt != s {
				t.Fatalf("frame %d is not rebuilt from its view: %v", s.FrameNumber(), err)
			}
		}
		bot.Choose(&s, &dice).Execute(&s)
	}
	expect.Equal(t, "the end", fmt.Sprint(s.Phase(), s.Score()), fmt.Sprint(pacman.Won, 100*(64*64-2)))
}

func TestASetupsScreenHasRoomForEveryLevel(t *testing.T) {
	setup := onMaps(t, strings.ReplaceAll(openMap(40, 2), "\n", " "), "p"+strings.Repeat("7", 49))
	expect.Equal(t, "the screen", setup.Screen(), entity.ScreenFor(45, 50))
}
