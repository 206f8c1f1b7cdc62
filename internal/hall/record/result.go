package record

import (
	"encoding/json"
	"fmt"
	"reflect"
)

// CheckResult returns an error unless a recorded result is the one that playing
// the inputs reached. It compares values and not text, because an editor may have
// reformatted a replay file.
func CheckResult(recorded, reached string) error {
	var want, got any
	if err := json.Unmarshal([]byte(recorded), &want); err != nil {
		return fmt.Errorf("its recorded result cannot be read: %w", err)
	}
	if err := json.Unmarshal([]byte(reached), &got); err != nil {
		return err
	}
	if reflect.DeepEqual(want, got) {
		return nil
	}
	compact, _ := json.Marshal(want) // it has just been read from JSON
	return fmt.Errorf("its recorded result is %.200s, but its inputs give %s", compact, reached)
}
