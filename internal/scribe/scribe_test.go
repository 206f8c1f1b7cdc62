package scribe

import (
	"encoding/json"
	"math"
	"testing"
)

func FuzzAgreeingWithTheStandardLibrary(f *testing.F) {
	for _, text := range []string{"", "plain", `"\`, "<é>&\u2028", "\x00\x7f\xff"} {
		for _, x := range []float64{0, 9, 10, 99, 100, 999, 1000, -1, 0.125, 100.05, 0.0001, 1e-7, 1e21, math.NaN()} {
			f.Add(text, x, int(x))
		}
	}
	f.Fuzz(func(t *testing.T, text string, x float64, n int) {
		x += 0 // makes -0 into 0, as a scribe does
		var s Scribe
		s.Open("", '{').Strings("a", []string{text, text}).Strings("b", nil).Strings("c", []string{}).Float("d", x).Int("e", n).Bool("f", n > 0).Close('}')
		want, err := json.Marshal(map[string]any{"a": []string{text, text}, "b": nil, "c": []string{}, "d": x, "e": n, "f": n > 0})
		if (err != nil) != (s.Err != nil) || err == nil && string(s.Bytes) != string(want) {
			t.Errorf("got %s, %v; want %s, %v", s.Bytes, s.Err, want, err)
		}
	})
}
