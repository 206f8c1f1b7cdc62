package routes

import (
	"strings"
	"testing"

	"gamehall/internal/games/pacman/live"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/internal/testkit/mazetest"
)

func TestASlowViewerSkipsToThePresentAndHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	setup := mazetest.Setup(t, mazetest.Config(1, mazetest.Level{PacMan: 4}), mazetest.Map("#p...#"))
	s := halltest.NewSite(t, func(s *server.Server) error {
		_, err := Mount(s, Options{Config: setup, MaxRunning: 1})
		// This socket is sent more than the system's buffers hold, so it is behind until it reads.
		s.HandleSocket("GET /slow", server.DefaultRequest(play.Name, nil), func(socket *server.Socket) {
			live.Connect(socket)
			socket.SendEncoded([]byte(`"` + strings.Repeat("x", 12<<20) + `"`))
		})
		return err
	})
	me := s.Create(`{"game":"pacman"}`)
	slow := me.With("").Connect("/slow")
	expect.Equal(t, "the slow viewer's first message", slow.Next().At("laid"), "[0 1 2]")

	player := me.Connect("/pacmanws")
	player.Until("status.paused", "false")
	player.Send(`{"messagetype":"key","key":"right"}`)
	end := player.Until("over", "true")

	last := slow.Until("over", "true")
	expect.Equal(t, "what it is told in one frame", last.At("frame")+last.At("eaten")+last.At("overlay.banner"), end.At("frame")+"[0 1 2]YOU WIN!")
}
