package store

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gamehall/internal/testkit/expect"
)

const plenty = 1 << 20

// edit returns a change to a maze. The stamps are written as "a 1".
func edit(id, stamp, base, data string) Change {
	read := func(text string) (s Stamp) {
		_, _ = fmt.Sscan(text, &s.Writer, &s.Number) // "" is the stamp of a thing never seen
		return s
	}
	return Change{Thing: Thing{Kind: "maze", ID: id, Stamp: read(stamp), Data: []byte(data)}, Base: new(read(base))}
}

func save(t *testing.T, s Store, mostSize int, changes ...Change) string {
	t.Helper()
	outcomes, err := s.SaveThings(t.Context(), "ada", changes, mostSize)
	expect.NoError(t, err)
	return fmt.Sprint(outcomes)
}

func since(t *testing.T, s Store, player string, version, size int) string {
	t.Helper()
	things, err := s.ThingsSince(t.Context(), player, version, size)
	expect.NoError(t, err)
	var found []string
	for _, thing := range things {
		found = append(found, fmt.Sprintf("%s=%s", thing.ID, thing.Data))
	}
	return strings.Join(found, " ")
}

func keepsThings(t *testing.T, s Store, reopen func() Store) {
	expect.NoError(t, errors.Join(s.AddKey(t.Context(), "ada", "a"), s.AddKey(t.Context(), "bo", "b")))
	expect.Equal(t, "a new thing", save(t, s, plenty, edit("m", "a 1", "", "1")), "[saved]")
	expect.Equal(t, "more after a lost answer", save(t, s, plenty, edit("m", "a 3", "", "3")), "[saved]")
	expect.Equal(t, "a request that was overtaken", save(t, s, plenty, edit("m", "a 2", "", "2")), "[saved]")
	expect.Equal(t, "an old tab's change", save(t, s, plenty, edit("m", "b 1", "a 1", "9")), "[clashed]")
	expect.Equal(t, "the same change from two tabs", save(t, s, plenty, edit("m", "b 1", "a 1", "3")), "[saved]")
	s = reopen()
	expect.Equal(t, "what is kept", since(t, s, "ada", 0, plenty), "m=3")
	expect.Equal(t, "another's things", since(t, s, "bo", 0, plenty), "")

	var saved atomic.Int32
	var rivals sync.WaitGroup
	for i := range 8 {
		rivals.Go(func() {
			if save(t, s, plenty, edit("m", fmt.Sprint("rival", i, " 1"), "a 3", fmt.Sprint(10+i))) == "[saved]" {
				saved.Add(1)
			}
		})
	}
	rivals.Wait()
	expect.Equal(t, "rivals saved", saved.Load(), 1)

	last := edit("m", "c 1", "", `"é\u0000"`)
	last.Base = nil
	expect.Equal(t, "a change with no base", save(t, s, plenty, last), "[saved]")
	expect.Equal(t, "what is new", since(t, s, "ada", 3, plenty), `m="é\u0000"`)
}

func boundsThings(t *testing.T, s Store, _ func() Store) {
	expect.NoError(t, s.AddKey(t.Context(), "ada", "a"))
	first, second := edit("x", "a 1", "", "1111"), edit("y", "a 2", "", "2222")
	room := first.Size() + second.Size()
	expect.Equal(t, "three in the room for two", save(t, s, room, first, second, edit("z", "a 3", "", "3")), "[saved saved no-room]")
	expect.Equal(t, "growing and shrinking", save(t, s, 0, edit("x", "a 4", "", "11111"), edit("x", "a 5", "", "1")), "[no-room saved]")
	expect.Equal(t, "the first page", since(t, s, "ada", 0, 1), "y=2222")
	expect.Equal(t, "the next", since(t, s, "ada", 2, 1), "x=1")
	key, err := s.FindKey(t.Context(), "a")
	expect.NoError(t, err)
	expect.Equal(t, "the size", key.Size, room-3)
}

func forgetsPlayers(t *testing.T, s Store, _ func() Store) {
	ctx := t.Context()
	for _, hash := range []string{"lab", "home", "link"} {
		expect.NoError(t, s.AddKey(ctx, "ada", hash))
	}
	opens := func(hash string) bool {
		_, err := s.FindKey(ctx, hash)
		return err == nil
	}
	kept, deleted := edit("kept", "a 1", "", "1"), edit("deleted", "a 2", "", "2")
	deleted.Deleted = 1 // the store's own clock counts, and not this
	save(t, s, plenty, kept, deleted)
	earlier, later := time.Now().Add(-time.Minute), time.Now().Add(time.Minute)
	expect.NoError(t, errors.Join(s.RemoveKey(ctx, "lab"), s.ForgetDeleted(ctx, earlier), s.ForgetPlayers(ctx, earlier)))
	expect.Equal(t, "the keys that open", [2]bool{opens("lab"), opens("link")}, [2]bool{false, true})
	expect.Equal(t, "what is kept", since(t, s, "ada", 0, plenty), "kept=1 deleted=2")

	expect.NoError(t, errors.Join(s.RemoveOtherKeys(ctx, Key{Player: "ada", Hash: "home"}), s.ForgetDeleted(ctx, later)))
	expect.Equal(t, "the link opens", opens("link"), false)
	expect.Equal(t, "what is kept later", since(t, s, "ada", 0, plenty), "kept=1")
	key, err := s.FindKey(ctx, "home")
	expect.NoError(t, err)
	expect.Equal(t, "the size", key.Size, kept.Size())

	expect.NoError(t, s.ForgetPlayers(ctx, later))
	expect.Equal(t, "an absent player's things", since(t, s, "ada", 0, plenty), "")
}
