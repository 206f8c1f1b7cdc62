package play

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"unsafe"

	"gamehall/chance"
	"gamehall/internal/hall/record"
	"gamehall/pacman"
)

// framesPerCheckpoint bounds the work of a seek.
const framesPerCheckpoint = 1024

// A Replay is a finished game that can be shown at any frame.
type Replay struct {
	// Name is the player's, or empty.
	Name string
	Seed chance.Seed
	// Options only describe the game, as the keys alone decide it.
	Options Options
	keys    []Key
	// checkpoints are copies of the game at regular frames, for a seek to start from.
	checkpoints []pacman.State
	length      int
}

// NewReplay plays a file to its end, and checks that it ends as it says.
func NewReplay(ctx context.Context, file *record.File) (*Replay, error) {
	setup, err := pacman.UnmarshalSetup(file.Content)
	if err != nil {
		return nil, err
	}
	return ReplayWith(ctx, file, setup)
}

// ReplayWith is [NewReplay] for a file whose maze has been read already.
func ReplayWith(ctx context.Context, file *record.File, setup *pacman.Setup) (*Replay, error) {
	start, err := pacman.StartUnder(file.Rules, setup, *file.Seed)
	if err != nil {
		return nil, err
	}
	keys, err := keysOf(file)
	if err != nil {
		return nil, err
	}
	replay := &Replay{Name: file.Names[0], Seed: *file.Seed, keys: keys}
	_ = json.Unmarshal(file.Options, &replay.Options) // a file may have none
	game := Resume(start)
	state := game.Peek()
	for !state.Phase().Ended() { // every game has ended after 24 hours
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		replay.checkpoints = append(replay.checkpoints, *state)
		keys = RunTo(game, keys, state.FrameNumber()+framesPerCheckpoint)
	}
	if len(keys) > 0 {
		return nil, errors.New("it has keys from after the game's end")
	}
	replay.length = state.FrameNumber()
	return replay, record.CheckResult(string(file.Result), resultOf(state))
}

func keysOf(file *record.File) ([]Key, error) {
	var keys []Key
	for i, input := range file.Inputs {
		frame, name, err := record.SplitInput(input)
		if err != nil {
			return nil, file.InputError(i, err)
		}
		keys, err = appendKey(keys, frame, name)
		if err != nil {
			return nil, file.InputError(i, err)
		}
	}
	return withStop(keys, file.Result), nil
}

// Final implements [record.Replay].
func (r *Replay) Final() any {
	end := r.At(r.length)
	return end.Frame()
}

// Size implements [record.Replay].
func (r *Replay) Size() int {
	return r.checkpoints[0].Setup().Size() + cap(r.checkpoints)*int(unsafe.Sizeof(pacman.State{})) + cap(r.keys)*int(unsafe.Sizeof(Key{}))
}

// Stopped reports whether the game was not played out.
func (r *Replay) Stopped() bool { return len(r.keys) > 0 && r.keys[len(r.keys)-1].Command == stop{} }

// Length returns the last frame, which is the first of the end screen.
func (r *Replay) Length() int { return r.length }

// At returns the game after a frame, from 0 to its length.
func (r *Replay) At(frame int) pacman.State {
	nearest := min(frame/framesPerCheckpoint, len(r.checkpoints)-1)
	game := Resume(r.checkpoints[nearest])
	played := len(r.KeysUpTo(game.Peek().FrameNumber()))
	RunTo(game, r.keys[played:], frame)
	return game.State()
}

// KeysUpTo returns the keys that led to a frame.
func (r *Replay) KeysUpTo(frame int) []Key {
	count, _ := slices.BinarySearchFunc(r.keys, frame+1, func(key Key, frame int) int { return cmp.Compare(key.Frame, frame) })
	return r.keys[:count]
}
