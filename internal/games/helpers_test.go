// Package games tests what concerns both games. Each has its own folder below this one.
package games

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"testing"
	"time"

	"gamehall/internal/bots/league"
	pacmanroutes "gamehall/internal/games/pacman/routes"
	tacticsroutes "gamehall/internal/games/tactics/routes"
	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/halltest"
	"gamehall/tactics"
)

const (
	unshuffled = `{"game":"tactics","shuffle":false,"seed":7}`
	queued     = `{"messagetype":"initalize","queued":true}`
	mostOnline = 5
)

func TestMain(m *testing.M) {
	// The parallel tests mostly wait for slow bots, so more of them fit than there are cores.
	_ = flag.Set("test.parallel", "6") // the command line may still choose another
	os.Exit(m.Run())
}

func mountBoth(s *server.Server) error { return mountWithAwayLimit(s, league.UsualAwayLimit) }

func mountWithAwayLimit(s *server.Server, away time.Duration) error {
	cardGame, errTactics := tacticsroutes.Mount(s, tacticsroutes.Options{Cards: tactics.Builtin()})
	pacMan, errPacMan := pacmanroutes.Mount(s, pacmanroutes.Options{MaxRunning: 1 << 20})
	league.Mount(s, league.Limits{Online: mostOnline, Away: away}, cardGame, pacMan, pacmanroutes.Ghosts(pacMan))
	return errors.Join(errTactics, errPacMan)
}

func newSite(t *testing.T, changes ...func(*server.Options)) *halltest.Site {
	return halltest.NewSite(t, mountBoth, changes...)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func golden(name string) string { return string(must(os.ReadFile(filepath.Join("testdata", name)))) }
