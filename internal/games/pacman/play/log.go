package play

import (
	"errors"
	"fmt"

	"gamehall/internal/hall/record"
	"gamehall/pacman"
	"gamehall/pacman/command"
)

// Load rebuilds a game from its header and its log.
func Load(setup *pacman.Setup, m record.Match) (pacman.State, error) {
	start, err := pacman.StartUnder(m.Rules, setup, m.Seed)
	if err != nil {
		return start, err
	}
	end, _, err := Follow(start, m.Records)
	return end, err
}

// Follow plays records of a log from a state. It returns the state that they lead
// to, and the keys among them.
func Follow(from pacman.State, records []record.Record) (pacman.State, []Key, error) {
	game := Resume(from)
	var keys []Key
	played := 0 // how many of the keys
	for _, r := range records {
		var err error
		switch r.Kind {
		case record.Key:
			keys, err = appendKey(keys, r.Frame, r.Text)
		case record.Note, record.Remark, record.Forfeit, record.CalledOff:
		default:
			err = playToRecord(game, keys[played:], r)
			played = len(keys)
		}
		if err != nil {
			return from, nil, fmt.Errorf("record %d: %w", r.Seq, err)
		}
	}
	if played < len(keys) {
		return from, nil, fmt.Errorf("no record says that frame %d was played", keys[played].Frame)
	}
	return game.State(), keys, nil
}

// appendKey reads a stored key, and adds it to those before it.
func appendKey(keys []Key, frame int, name string) ([]Key, error) {
	move, err := command.Parse(name)
	if err != nil {
		return nil, err
	}
	if frame < 1 || len(keys) > 0 && frame < keys[len(keys)-1].Frame {
		return nil, errOutOfOrder
	}
	return append(keys, Key{frame, move}), nil
}

var errOutOfOrder = errors.New("its frame is out of order")

// playToRecord plays the keys that were logged before a record, and checks that
// the game has then got to where the record says.
func playToRecord(game *pacman.Game, keys []Key, r record.Record) error {
	unused := RunTo(game, keys, r.Frame)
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
		records = append(records, record.Record{Kind: record.Key, Frame: key.Frame, Text: key.Command.String()})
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
