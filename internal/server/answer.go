package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime/debug"
	"strings"

	"gamehall/internal/hall/store"
	"gamehall/internal/match"
	"gamehall/internal/replay"
	"gamehall/tactics"
)

// A handler writes an answer, or returns the error to answer with.
type handler func(http.ResponseWriter, *http.Request) error

// A failure is an error as the API reports it.
type failure struct {
	status  int
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (f *failure) Error() string { return f.Message }

func fail(status int, code, format string, args ...any) *failure {
	return &failure{status: status, Code: code, Message: fmt.Sprintf(format, args...)}
}

func badRequest(format string, args ...any) *failure {
	return fail(http.StatusBadRequest, "bad-request", format, args...)
}

// Where an error wraps one of these, its cause is for the server's log alone.
var knownErrors = []struct {
	err    error
	status int
	code   string
}{
	{store.ErrNotFound, http.StatusNotFound, "not-found"},
	{replay.ErrUnfinished, http.StatusConflict, "unfinished"},
	{match.ErrStale, http.StatusConflict, "stale"},
	{match.ErrWrongToken, http.StatusForbidden, "wrong-token"},
	{match.ErrWrongInvite, http.StatusForbidden, "wrong-invite"},
	{match.ErrStopped, http.StatusServiceUnavailable, "restarting"},
	{match.ErrUnsaved, http.StatusServiceUnavailable, "unsaved"},
	{store.ErrUnavailable, http.StatusServiceUnavailable, "unavailable"},
	{match.ErrDamaged, http.StatusInternalServerError, "damaged"},
	{context.Canceled, http.StatusServiceUnavailable, "cancelled"},
}

// explain turns any error into one that is fit to send, and counts it.
func (s *Server) explain(err error) (explained *failure) {
	defer func() { s.metrics.errors.WithLabelValues(explained.Code).Inc() }()
	if f, ok := errors.AsType[*failure](err); ok {
		return f
	}
	if refusal, ok := errors.AsType[*tactics.Refusal](err); ok {
		return fail(http.StatusUnprocessableEntity, string(refusal.Code), "%s", refusal.Message)
	}
	if errors.Is(err, match.ErrFull) {
		return fail(http.StatusTooManyRequests, "full", "%v", err)
	}
	for _, known := range knownErrors {
		if errors.Is(err, known.err) {
			return fail(known.status, known.code, "%v", known.err)
		}
	}
	s.log.Error("a request failed", "cause", err)
	return fail(http.StatusInternalServerError, "internal", "the server failed; its log says why")
}

// calmly runs a task, and returns its panic as an error.
func calmly(task func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return task()
}

func (s *Server) answer(serve handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := calmly(func() error { return serve(w, r) })
		if err == nil {
			return
		}
		f := s.explain(err)
		if f.status == http.StatusUnauthorized {
			w.Header().Set("WWW-Authenticate", "Bearer")
		}
		if r.Header.Get("Sec-Fetch-Mode") == "navigate" || strings.HasPrefix(r.Header.Get("Accept"), "text/html") {
			writeErrorPage(w, f)
			return
		}
		_ = writeJSON(w, f.status, map[string]any{"error": f}) // a failure always marshals
	})
}

func noRoute(mux *http.ServeMux) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		for _, method := range []string{http.MethodGet, http.MethodPost} {
			other := r.Clone(r.Context())
			other.Method = method
			if _, pattern := mux.Handler(other); pattern != "/" {
				w.Header().Set("Allow", method)
				return fail(http.StatusMethodNotAllowed, "wrong-method", "this address takes %s", method)
			}
		}
		return fail(http.StatusNotFound, "not-found", "there is nothing at this address")
	}
}

func writeJSON(w http.ResponseWriter, status int, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_, _ = w.Write(append(body, '\n')) // a client that has gone needs no answer
	return nil
}

const maxBody = 64 << 10

// readJSON reads a request's body into a struct, ignoring unknown fields.
func readJSON(w http.ResponseWriter, r *http.Request, into any) error {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return fail(http.StatusRequestEntityTooLarge, "too-large", "the body is over the limit of 64 KiB")
	} else if err != nil {
		return badRequest("the body could not be read")
	}
	err = json.Unmarshal(bytes.TrimPrefix(body, []byte("\ufeff")), into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		wanted := map[string]string{"string": "text", "bool": "true or false"}[wrong.Type.Kind().String()]
		if wanted == "" {
			wanted = "a whole number, 0 or more"
		}
		return badRequest("%s must be %s, not %.40s", wrong.Field, wanted, wrong.Value)
	} else if ok {
		return badRequest("the body must be a JSON object")
	} else if err != nil {
		return badRequest("the body is not valid JSON: %v", err)
	}
	return nil
}
