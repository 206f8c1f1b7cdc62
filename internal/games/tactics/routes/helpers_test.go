package routes

import (
	"cmp"
	"testing"

	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/halltest"
	"gamehall/tactics"
)

const (
	unshuffled = `{"game":"tactics","shuffle":false,"seed":7}`
	queued     = `{"messagetype":"initalize","queued":true}`
)

func mountWith(o Options) func(*server.Server) error {
	o.Cards = cmp.Or(o.Cards, tactics.Builtin())
	return func(s *server.Server) error {
		_, err := Mount(s, o)
		return err
	}
}

func newSite(t *testing.T, changes ...func(*server.Options)) *halltest.Site {
	return halltest.NewSite(t, mountWith(Options{}), changes...)
}
