package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"

	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/store"
)

// A Handler writes an answer, or returns the error to answer with.
type Handler func(http.ResponseWriter, *http.Request) error

// An Error is a failure as the API reports it.
type Error struct {
	status  int
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

func newError(status int, code, format string, args ...any) *Error {
	return &Error{status: status, Code: code, Message: fmt.Sprintf(format, args...)}
}

// BadRequest returns the error for a request that makes no sense.
func BadRequest(format string, args ...any) error {
	return newError(http.StatusBadRequest, "bad-request", format, args...)
}

// BadFile returns the error for an upload that cannot be used.
func BadFile(format string, args ...any) error {
	return newError(http.StatusBadRequest, "bad-file", format, args...)
}

// NotFound returns the error for something that is not there.
func NotFound(format string, args ...any) error {
	return newError(http.StatusNotFound, "not-found", format, args...)
}

// Conflict returns the error for a request that the present state of things does not allow.
func Conflict(format string, args ...any) error {
	return newError(http.StatusConflict, "conflict", format, args...)
}

// TooLarge returns the error for a body that is over its limit.
func TooLarge(format string, args ...any) error {
	return newError(http.StatusRequestEntityTooLarge, "too-large", format, args...)
}

var errCrossOrigin = newError(http.StatusForbidden, "cross-origin", "pages on other sites may not use this server")

// If an error wraps one of these, the client is sent only the words of the one
// listed. The cause behind it is for the server's log.
var knownErrors = []struct {
	err    error
	status int
	code   string
}{
	{store.ErrDamaged, http.StatusServiceUnavailable, "damaged"},
	{store.ErrNotFound, http.StatusNotFound, "not-found"},
	{record.ErrUnfinished, http.StatusConflict, "unfinished"},
	{match.ErrFinished, http.StatusConflict, "finished"},
	{match.ErrStale, http.StatusConflict, "stale"},
	{match.ErrWrongToken, http.StatusForbidden, "wrong-token"},
	{match.ErrWrongInvite, http.StatusForbidden, "wrong-invite"},
	{match.ErrStopped, http.StatusServiceUnavailable, "restarting"},
	{match.ErrUnsaved, http.StatusServiceUnavailable, "unsaved"},
	{store.ErrUnavailable, http.StatusServiceUnavailable, "unavailable"},
	{match.ErrDamaged, http.StatusInternalServerError, "damaged"},
	{match.ErrNewer, http.StatusInternalServerError, "newer"},
	{context.Canceled, http.StatusServiceUnavailable, "cancelled"},
}

// ownCodes are those that the hall gives, besides the ones of knownErrors.
var ownCodes = []string{
	"bad-request", "bad-file", "conflict", "too-large", "cross-origin", "no-token", "wrong-method", "not-a-socket",
	"rate-limit", "full", "busy", "unhealthy", "internal",
}

// Explain turns any error into one that is fit to send, and counts it.
func (s *Server) Explain(err error) *Error {
	explained := s.classify(err)
	s.metrics.errors.WithLabelValues(explained.Code).Inc()
	return explained
}

func (s *Server) classify(err error) *Error {
	if ready, ok := errors.AsType[*Error](err); ok {
		return ready
	}
	if refusal, ok := errors.AsType[*match.Refusal](err); ok {
		return newError(http.StatusUnprocessableEntity, refusal.Code, "%s", refusal.Message)
	}
	if errors.Is(err, match.ErrFull) {
		return newError(http.StatusTooManyRequests, "full", "%v", err)
	}
	for _, known := range knownErrors {
		if errors.Is(err, known.err) {
			return newError(known.status, known.code, "%v", known.err)
		}
	}
	s.options.Log.Error("a request failed", "cause", err)
	return newError(http.StatusInternalServerError, "internal", "the server failed; its log says why")
}

// recoverPanic runs a task, and returns its panic as an error.
func recoverPanic(task func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return task()
}

// answerErrors sends a handler's error as a page to a browser, and as JSON to a program.
func (s *Server) answerErrors(serve Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := recoverPanic(func() error { return serve(w, r) })
		if err == nil {
			return
		}
		explained := s.Explain(err)
		if explained.status == http.StatusUnauthorized {
			w.Header().Set("WWW-Authenticate", "Bearer")
		}
		if r.Header.Get("Sec-Fetch-Mode") == "navigate" || strings.HasPrefix(r.Header.Get("Accept"), "text/html") {
			s.writeErrorPage(w, explained)
			return
		}
		_ = WriteJSON(w, explained.status, map[string]any{"error": explained}) // an Error always marshals
	})
}

// noRoute tells a wrong method from a wrong address.
func (s *Server) noRoute(w http.ResponseWriter, r *http.Request) error {
	for _, method := range []string{http.MethodGet, http.MethodPost} {
		other := r.Clone(r.Context())
		other.Method = method
		if _, pattern := s.mux.Handler(other); pattern != "/" {
			w.Header().Set("Allow", method)
			return newError(http.StatusMethodNotAllowed, "wrong-method", "this address takes %s", method)
		}
	}
	return NotFound("there is nothing at this address")
}
