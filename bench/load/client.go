//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"
)

var errFull = errors.New("the server is full")

// httpClient uses no proxy, whatever the environment says. It drops an idle connection
// before Node.js does, at five seconds, which could otherwise cut a request.
var httpClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64, IdleConnTimeout: time.Second}}

func get(ctx context.Context, url string, reply any) error {
	return call(ctx, http.MethodGet, url, "", reply)
}

func post(ctx context.Context, url, body string, reply any) error {
	return call(ctx, http.MethodPost, url, body, reply)
}

func call(ctx context.Context, method, url, body string, reply any) error {
	request, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := httpClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
		return err
	case response.StatusCode == http.StatusTooManyRequests:
		return errFull
	case response.StatusCode >= http.StatusBadRequest:
		return fmt.Errorf("%s: %s %s", url, response.Status, data)
	}
	return json.Unmarshal(data, reply)
}

// A socket is a socket that remembers its first error, after which it does nothing.
type socket struct {
	conn    *websocket.Conn
	message bytes.Buffer
	err     error
	close   func()
}

// dial returns a socket that lasts until it is closed or the context is done.
func dial(ctx context.Context, url string) *socket {
	w := &socket{close: func() {}}
	w.conn, _, w.err = websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: httpClient}) //nolint:bodyclose // the library closes it
	if w.err == nil {
		w.conn.SetReadLimit(-1)
		ctx, w.close = context.WithCancel(ctx)
		context.AfterFunc(ctx, func() { _ = w.conn.CloseNow() })
	}
	return w
}

func (w *socket) send(kind websocket.MessageType, message []byte) {
	if w.err == nil {
		w.err = w.conn.Write(context.Background(), kind, message)
	}
}

func (w *socket) sendText(format string, args ...any) {
	w.send(websocket.MessageText, fmt.Appendf(nil, format, args...))
}

// read returns the next message, which is good until the one after.
func (w *socket) read() []byte {
	var reader io.Reader
	w.message.Reset()
	if w.err == nil {
		_, reader, w.err = w.conn.Reader(context.Background())
	}
	if w.err == nil {
		_, w.err = w.message.ReadFrom(reader)
	}
	return w.message.Bytes()
}

// A pair is the two players' sockets of a card game.
type pair [2]*socket

func (p pair) err() error { return errors.Join(p[0].err, p[1].err) }

func (p pair) close() {
	p[0].close()
	p[1].close()
}

// The clients share the server's cores, so they find what they need in a message and decode nothing else.

func between(message []byte, before, after string) []byte {
	_, rest, _ := bytes.Cut(message, []byte(before))
	found, _, _ := bytes.Cut(rest, []byte(after))
	return found
}

// number returns the first with a key, or 0.
func number(message []byte, key string) int {
	n, _ := strconv.Atoi(string(between(message, key, ",")))
	return n
}

// anyLegal returns one of the legal actions in a batch, in its quotes, or nothing.
func anyLegal(batch []byte) []byte {
	legal := bytes.Split(between(batch, `"legal":[`, "]"), []byte(","))
	return legal[rand.IntN(len(legal))]
}

func has(message []byte, text string) bool { return bytes.Contains(message, []byte(text)) }
