package cli

import (
	"net/http"
	"strings"
	"testing"
)

// A recordedDesktop dismisses each message at once.
type recordedDesktop struct {
	t      *testing.T
	status int
	told   string
}

func (d *recordedDesktop) openBrowser(url string) {
	request, _ := http.NewRequestWithContext(d.t.Context(), http.MethodGet, url, nil)
	if response, err := http.DefaultClient.Do(request); err == nil {
		d.status = response.StatusCode
		response.Body.Close()
	}
}

func (d *recordedDesktop) tell(message string) { d.told = message }

func TestADoubleClickOpensTheLobbyUntilItsBoxIsDismissed(t *testing.T) {
	d, flags := &recordedDesktop{t: t}, defaultServeFlags(nil)
	flags.addr, flags.data = "127.0.0.1:0", t.TempDir()
	if exit := serveFromDesktop(d, flags); exit != exitDone || d.status != http.StatusOK || !strings.Contains(d.told, "Press OK to stop") {
		t.Errorf("it ended with %d; the browser got %d; it said %q", exit, d.status, d.told)
	}
	flags.addr = "127.0.0.1:99999"
	if exit := serveFromDesktop(d, flags); exit != exitFailed || !strings.Contains(d.told, "cannot start") {
		t.Errorf("with a bad port it ended with %d, and said %q", exit, d.told)
	}
}
