// Gamehall hosts a Pac-Man and a tactical card game. Run it with no arguments
// to serve both, or with --help for the other commands.
package main

import (
	"os"

	"gamehall/internal/cli"
	pacmanwiring "gamehall/internal/games/pacman/wiring"
	tacticswiring "gamehall/internal/games/tactics/wiring"
)

// release is set by the linker, for a release.
var release string

func main() {
	pacMan, ghosts := pacmanwiring.Games()
	games := []*cli.Game{pacMan, ghosts, tacticswiring.Game()}
	sim := cli.EitherGame("sim", "Run a game with no display, and print it as JSON", simPacManCommand(), simTacticsCommand())
	os.Exit(cli.Run(release, games,
		pacManCommand(), initCommand(), checkCommand(), importCommand(), mazeCommand(), sim, reviewCommand(games), puzzleCommand(), refereeCommand()))
}
