package server

import (
	"encoding/json"
	"net/http"

	"golang.org/x/sync/semaphore"

	"gamehall/internal/hall/match"
)

const (
	// bulkBytes is for the large answers that clients have yet to take.
	bulkBytes = 64 << 20
	// largeSocketBytes is shared by the sockets that show large content, each of which counts as a copy of it.
	largeSocketBytes = 128 << 20
)

// bulk bounds the memory of what is sent, where visitors' content can make that large.
type bulk struct {
	encoding         *Queue
	answers, sockets *semaphore.Weighted
}

func newBulk() bulk {
	return bulk{NewQueue("large answers", 1, 255), semaphore.NewWeighted(bulkBytes), semaphore.NewWeighted(largeSocketBytes)}
}

// WriteBulk is [WriteJSON] for an answer that may be large. It is built when its turn comes.
func (s *Server) WriteBulk(w http.ResponseWriter, r *http.Request, build func() (any, error)) error {
	var body []byte
	err := s.bulk.encoding.Run(r.Context(), func() error {
		value, err := build()
		if err == nil {
			body, err = json.Marshal(value)
		}
		return err
	})
	if err != nil {
		return err
	}
	if len(body) > match.LargeFile {
		weight := int64(min(len(body), bulkBytes))
		if !s.bulk.answers.TryAcquire(weight) {
			w.Header().Del("Content-Disposition")
			return newError(http.StatusTooManyRequests, "busy", "the server is busy sending large answers, of which it holds %d MiB at a time; try again shortly", bulkBytes>>20)
		}
		defer s.bulk.answers.Release(weight)
	}
	writeEncoded(w, http.StatusOK, body)
	return nil
}

// holdBulk counts a socket that shows large content, until release is called. Drawing a board sends its cards.
func (s *Server) holdBulk(socket *Socket) (release func(), err error) {
	size := socket.replaySize
	if socket.Match != nil {
		size = s.Hall.ContentSize(socket.Match.Header.Content)
	}
	if size <= match.LargeValue {
		return func() {}, nil
	}
	weight := int64(min(size, largeSocketBytes/2)) // so that two can always play
	if !s.bulk.sockets.TryAcquire(weight) {
		return nil, newError(http.StatusTooManyRequests, "busy", "the server is busy showing very large card sets and replays; try again shortly")
	}
	return func() { s.bulk.sockets.Release(weight) }, nil
}
