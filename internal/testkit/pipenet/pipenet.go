// Package pipenet is a network in memory, on which a test under testing/synctest can skip ahead in time.
package pipenet

import (
	"context"
	"net"
	"net/http"
	"testing"
)

type listener chan net.Conn

func (l listener) Accept() (net.Conn, error) {
	if conn, open := <-l; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l listener) Close() error {
	close(l)
	return nil
}

func (listener) Addr() net.Addr { return &net.TCPAddr{} }

// Serve returns a client whose every request goes to a handler, until the test ends.
func Serve(t testing.TB, handler http.Handler) *http.Client {
	network := make(listener)
	server := &http.Server{Handler: handler}
	go func() { _ = server.Serve(network) }()
	t.Cleanup(func() { _ = server.Close() })
	return &http.Client{Transport: &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		near, far := net.Pipe()
		network <- far
		return near, nil
	}}}
}
