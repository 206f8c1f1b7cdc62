package referee_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"github.com/coder/websocket"

	"gamehall/internal/games/tactics/referee"
	"gamehall/internal/testkit/expect"
)

func TestTroubleWithASocketIsToldInPlainWords(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/gamews" {
			return
		}
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		if reason := r.URL.RawQuery; reason != "" {
			_ = socket.Close(websocket.StatusInternalError, reason)
		}
		_ = socket.CloseNow()
	}))
	defer site.Close()
	host := site.Listener.Addr().String()
	problemAt := func(path, query string) string {
		dial := referee.Dialer(&url.URL{Scheme: "ws", Host: host, Path: path, RawQuery: query}, nil)
		report, err := referee.Play(t.Context(), referee.Match{Dial: dial, Fruitless: 1})
		expect.NoError(t, err)
		expect.Equal(t, fmt.Sprint("the number of ", report.Problems), len(report.Problems), 1)
		return report.Problems[0].Says
	}
	const crashed = "The back end closed the connection after initalize, as one does when it crashes."
	expect.Equal(t, "a crash", problemAt("/gamews", ""), crashed)
	expect.Equal(t, "a crash with a reason", problemAt("/gamews", "boom"), crashed+` The reason was "boom".`)
	expect.Contains(t, "a page's address", problemAt("", ""), "try ws://"+host+"/gamews")
	site.Close()
	expect.Contains(t, "a back end that is not running", problemAt("/gamews", ""), "nothing answers at "+host)
}
