package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"reflect"

	fastjson "github.com/goccy/go-json"
)

// MaxBody is the limit on a request's body, except for uploads.
const MaxBody = 64 << 10

// WriteJSON answers with a value.
func WriteJSON(w http.ResponseWriter, status int, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	writeEncoded(w, status, body)
	return nil
}

func writeEncoded(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_, _ = w.Write(append(body, '\n')) // a client that has gone needs no answer
}

// Encode returns a socket's message as JSON. The bytes are the same as encoding/json gives, from a faster
// library. A message is text and numbers, so only a mistake in the program can make it panic.
func Encode(message any) []byte {
	data, err := fastjson.Marshal(message)
	if err != nil {
		panic(err)
	}
	return data
}

// ReadBody reads a request's body, and refuses one over a limit with the given words.
func ReadBody(w http.ResponseWriter, r *http.Request, limit int64, tooLarge string) ([]byte, error) {
	if r.ContentLength > limit {
		return nil, TooLarge("%s", tooLarge)
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, TooLarge("%s", tooLarge)
	}
	if err != nil {
		return nil, BadRequest("the body could not be read")
	}
	return body, nil
}

// ReadJSON reads a request's body into a struct, and returns the body too.
func ReadJSON(w http.ResponseWriter, r *http.Request, into any) ([]byte, error) {
	body, err := ReadBody(w, r, MaxBody, "the body is over the limit of 64 KiB")
	if err != nil {
		return nil, err
	}
	// Some Windows programs start a file with a byte order mark.
	body = bytes.TrimPrefix(body, []byte("\ufeff"))
	return body, DecodeJSON(body, into)
}

// DecodeJSON ignores unknown fields, and says what a wrong one should be.
func DecodeJSON(body []byte, into any) error {
	err := json.Unmarshal(body, into)
	wrong, hasWrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case err == nil:
		return nil
	case !hasWrongType:
		return BadRequest("the body is not valid JSON: %v", err)
	case wrong.Field == "":
		return BadRequest("the body must be a JSON object")
	default:
		return BadRequest("%s must be %s, not %.40s", wrong.Field, describeType(wrong.Type), wrong.Value)
	}
}

func describeType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "text"
	case reflect.Slice:
		return "a list"
	case reflect.Struct:
		return "an object"
	case reflect.Float64:
		return "a number"
	case reflect.Bool:
		return "true or false"
	default:
		return "a whole number, 0 or more"
	}
}
