package e2e

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/mazetest"
)

// readTimeout is a fifth of nginx's usual one.
const readTimeout = server.PingEvery + 2*time.Second

// eventually waits for something that gives no sign of its own.
func eventually(t *testing.T, what string, met func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !met(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never: ", what)
		}
	}
}

// startNginx serves TLS at an address, with the location block that the manual gives.
func startNginx(t *testing.T, address, upstream string) {
	program, folder := need(t, "nginx", "/usr/sbin/nginx"), t.TempDir()
	borrowed := httptest.NewTLSServer(nil) // for its certificate
	borrowed.Close()
	key, err := x509.MarshalPKCS8PrivateKey(borrowed.TLS.Certificates[0].PrivateKey)
	expect.NoError(t, err)
	writeFile(t, folder, "tls.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: borrowed.Certificate().Raw}))+
		string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	manual, err := os.ReadFile("../docs/operating.md")
	expect.NoError(t, err)
	_, location, _ := strings.Cut(string(manual), "```nginx")
	location, _, _ = strings.Cut(location, "```")
	config := writeFile(t, folder, "nginx.conf", fmt.Sprintf(`daemon off; master_process off; pid nginx.pid; events {}
		http {
			access_log off;
			client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path f; uwsgi_temp_path u; scgi_temp_path s;
			proxy_read_timeout %v;
			server { listen %s ssl; ssl_certificate tls.pem; ssl_certificate_key tls.pem; %s }
		}`, readTimeout, address, strings.ReplaceAll(location, "127.0.0.1:9000", upstream)))
	nginx := exec.CommandContext(t.Context(), program, "-p", folder, "-c", config, "-e", "stderr")
	nginx.Stderr = t.Output()
	endWithTheTests(nginx)
	expect.NoError(t, nginx.Start())
	t.Cleanup(func() { _ = nginx.Wait() })
	eventually(t, "nginx listens", func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", address)
		return err == nil && conn.Close() == nil
	})
}

func TestBothGamesPlayBehindNginxWithTLSAPathAndAShortTimeOut(t *testing.T) {
	t.Parallel()
	address := freeAddress(t)
	site := "https://" + address + "/games"
	direct := serve(t, "--public-url", site, "--trusted-proxy", "127.0.0.1", "--config", writeMaze(t, mazetest.Level{PacMan: 4}, "#p#", "#.#"))
	startNginx(t, address, strings.TrimSuffix(strings.TrimPrefix(direct, "http://"), "/games"))
	thinker, other := cardTable{newPage(t, 1280, 720)}, cardTable{newPage(t, 1280, 720)}
	for _, c := range []cardTable{thinker, other} {
		_, err := chromedp.Call(c.ctx, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true})
		expect.NoError(t, err)
	}

	link := thinker.invite(site, "Ada", "0")
	thinker.choose("#tile-b3")
	// This socket sends nothing, so only the server's pings can keep it open.
	eval[bool](thinker.page, `window.quiet = new WebSocket(location.href.replace(/^http/, "ws").replace("game?", "gamews?"));
		window.quietSince = performance.now(); true`)
	other.open(site + "/pacman")
	other.waitForText("#banner", "READY!")
	other.press(kb.ArrowDown)
	other.click("#watch-replay")
	other.waitForText("#hint", "replay")
	other.accept(link, "Bob")
	other.waitForText("#player-2", "Bob (you)")

	thinker.waitFor(fmt.Sprint("performance.now() - quietSince > 1000 + ", readTimeout.Milliseconds()))
	if !eval[bool](thinker.page, "quiet.readyState == WebSocket.OPEN") {
		t.Error("nginx closed the quiet socket")
	}
	thinker.click("#tile-d3") // the selection would have gone with a lost connection
	other.waitForTile("d3", "enemy Avatar")
}
