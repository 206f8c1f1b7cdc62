package play

import (
	"errors"
	"fmt"
	"slices"

	"gamehall/internal/hall/record"
	"gamehall/pacman"
)

// Load rebuilds a game from its header and its log. It also returns the keys of the next frame,
// which a log has while a bot is being asked in the middle of that.
func Load(setup *pacman.Setup, m record.Match) (end pacman.State, waiting []Key, err error) {
	start, err := pacman.StartUnder(m.Rules, setup, m.Seed)
	if err != nil {
		return start, nil, err
	}
	end, keys, err := Follow(start, nil, m.Records)
	return end, slices.Clone(After(keys, end.FrameNumber())), err
}

// Follow plays records of a log from a state, for whose next frame some keys may be waiting.
// It returns the state that they lead to, and the keys among them.
func Follow(from pacman.State, waiting []Key, records []record.Record) (pacman.State, []Key, error) {
	game := Resume(from)
	keys := slices.Clone(waiting)
	played := 0 // how many of the keys
	confirmed := len(keys)
	for _, r := range records {
		var err error
		switch r.Kind {
		case record.Key:
			keys, err = appendKey(keys, r.Frame, r.Text)
		case record.Note, record.Remark, record.Forfeit, record.CalledOff:
		default:
			if r.Kind == record.Result {
				keys = withStop(keys, []byte(r.Text))
			}
			err = playToRecord(game, keys[played:], r)
			played = len(keys) - len(After(keys, r.Frame))
			confirmed = len(keys)
		}
		if err != nil {
			return from, nil, fmt.Errorf("record %d: %w", r.Seq, err)
		}
	}
	if confirmed < len(keys) {
		return from, nil, fmt.Errorf("no record says that frame %d was played", keys[confirmed].Frame)
	}
	return game.State(), keys[len(waiting):], nil
}

// appendKey reads a stored key, and adds it to those before it.
func appendKey(keys []Key, frame int, name string) ([]Key, error) {
	key, err := parseKey(frame, name)
	if err != nil {
		return nil, err
	}
	if frame < 1 || len(keys) > 0 && frame < keys[len(keys)-1].Frame {
		return nil, errOutOfOrder
	}
	return append(keys, key), nil
}

var errOutOfOrder = errors.New("its frame is out of order")

// playToRecord plays the keys that were logged before a record, and checks that
// the game has then got to where the record says.
func playToRecord(game *pacman.Game, keys []Key, r record.Record) error {
	unused := RunTo(game, keys, r.Frame)
	// The keys for a frame are logged one by one, so those for the next may have begun.
	if r.Kind == record.Progress {
		unused = slices.DeleteFunc(slices.Clone(unused), func(k Key) bool { return k.Frame == r.Frame+1 })
	}
	if len(unused) > 0 || game.Peek().FrameNumber() != r.Frame {
		return errOutOfOrder
	}
	switch r.Kind {
	case record.Progress, record.Claim:
		return nil
	case record.Result:
		return record.CheckResult(r.Text, resultOf(game.Peek()))
	default:
		return fmt.Errorf("unexpected kind %q", r.Kind)
	}
}

// Records returns what to log for some keys that led to a state: the keys, and
// then how far the game has got.
func (o Options) Records(keys []Key, reached *pacman.State) []record.Record {
	records := make([]record.Record, 0, len(keys)+1)
	for _, key := range keys {
		records = append(records, record.Record{Kind: record.Key, Frame: key.Frame, Text: key.Text()})
	}
	if !reached.Phase().Ended() {
		return append(records, record.Record{Kind: record.Progress, Frame: reached.FrameNumber()})
	}
	result := record.Record{Kind: record.Result, Frame: reached.FrameNumber(), Text: resultOf(reached)}
	if o.Bot == "" && !o.Practice {
		result.Score = new(reached.Score())
	}
	return append(records, result)
}
