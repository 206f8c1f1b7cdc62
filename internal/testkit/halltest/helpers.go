// Package halltest lets tests run a server, talk to it as a client would, and give
// it a store that can be made to fail.
package halltest

import (
	"bytes"
	"encoding/json"
	"testing"
	"testing/synctest"
	"time"

	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/expect"
)

// EncodeBothWays returns the JSON that a socket would send for a message, and ends
// the test unless encoding/json gives the same bytes.
func EncodeBothWays(t testing.TB, message any) string {
	t.Helper()
	got := server.Encode(message)
	want, err := json.Marshal(message)
	expect.NoError(t, err)
	if !bytes.Equal(got, want) {
		t.Fatalf("got %s\nwant %s", got, want)
	}
	return string(got)
}

// Pass moves the fake clock of [synctest.Test] on, and lets everything that is then
// due happen. It takes no real time.
func Pass(d time.Duration) {
	<-time.After(d)
	synctest.Wait()
}

// Encoders are for benchmarks that compare the sockets' JSON with the standard library's.
var Encoders = map[string]func(message any){
	"standard": func(message any) { _, _ = json.Marshal(message) },
	"ours":     func(message any) { server.Encode(message) },
}

// File returns the replay file of a finished match.
func File(t testing.TB, header record.Header, content, options any, records []record.Record) *record.File {
	t.Helper()
	stored, err := record.NewContent(content)
	expect.NoError(t, err)
	text, err := json.Marshal(options)
	expect.NoError(t, err)
	header.Options = string(text)
	whole := record.Match{Header: header, Records: records}
	file := whole.FileSoFar()
	file.Content = stored.Data
	return file
}
