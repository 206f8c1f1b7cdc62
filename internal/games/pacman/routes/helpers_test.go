package routes

import (
	"testing"

	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/halltest"
	"gamehall/pacman"
)

func newSite(t *testing.T, config *pacman.Setup) *halltest.Site {
	return halltest.NewSite(t, func(s *server.Server) error {
		_, err := Mount(s, Options{Config: config, MaxRunning: 100})
		return err
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
