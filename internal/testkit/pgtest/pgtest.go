// Package pgtest gives a test or a benchmark a PostgreSQL server of its own, on loopback.
package pgtest

import (
	"errors"
	"os"
	"testing"
)

// A Server is a [Cluster] that lasts until its test ends, and ends the test if it fails.
type Server struct {
	t       testing.TB
	cluster *Cluster
}

// Start makes and starts a server. Without PostgreSQL the test is skipped,
// except in CI, where nothing may be.
func Start(t testing.TB) *Server {
	t.Helper()
	// Syncing the disk guards against a power cut. Tests crash only processes, whose writes the system keeps.
	cluster, err := NewCluster(t.Context(), "fsync=off")
	if errors.Is(err, ErrNotInstalled) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	s := &Server{t, cluster}
	s.must(err)
	t.Cleanup(cluster.Remove)
	return s
}

// NewDatabase makes an empty database, and returns its URL.
func (s *Server) NewDatabase() string {
	url, err := s.cluster.CreateDatabase()
	s.must(err)
	return url
}

// Crash stops the server at once, so that it must recover from its log.
func (s *Server) Crash() { s.must(s.cluster.crash()) }

// Resume starts the server, and waits until it answers.
func (s *Server) Resume() { s.must(s.cluster.start()) }

func (s *Server) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
