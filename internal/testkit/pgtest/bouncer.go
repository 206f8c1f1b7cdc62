package pgtest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"gamehall/internal/testkit/freeport"
)

const bouncerConfig = `[databases]
* = host=127.0.0.1 port=%d user=gamehall
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = %s
default_pool_size = %d
`

// Pooled starts a PgBouncer with a pool_mode and a pool's size, until the test ends. It returns
// the URL through it of one of the server's databases.
func (s *Server) Pooled(url, mode string, size int) string {
	s.t.Helper()
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/pgbouncer") // which is off a user's PATH on Debian
	}
	if err != nil && os.Getenv("CI") == "" {
		s.t.Skip("PgBouncer is not installed")
	}
	s.must(err)
	port, err := freeport.Next(s.t.Context())
	s.must(err)
	config := filepath.Join(s.cluster.folder, fmt.Sprint("pgbouncer-", port, ".ini"))
	s.must(os.WriteFile(config, fmt.Appendf(nil, bouncerConfig, s.cluster.port, port, mode, size), 0o644)) //nolint:gosec // another user reads it
	words := asOrdinaryUser(program, "--quiet", config)
	stop, err := whenThisProcessEnds(`"$@" & read -r _; kill $!; wait`, words...)
	s.must(err)
	s.t.Cleanup(stop)
	address := fmt.Sprint("127.0.0.1:", port)
	for range 500 {
		var conn net.Conn
		conn, err = new(net.Dialer).DialContext(s.t.Context(), "tcp", address)
		if err == nil {
			s.must(conn.Close())
			break
		}
		<-time.After(20 * time.Millisecond)
	}
	s.must(err)
	return strings.Replace(url, fmt.Sprint("127.0.0.1:", s.cluster.port), address, 1)
}
