package match

import (
	"context"
	"errors"
	"fmt"

	"gamehall/internal/hall/store"
	"gamehall/pacman"
	"gamehall/tactics"
)

// load rebuilds a booking's match from the store.
func (h *Hall) load(id string, b *booking) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", ErrDamaged, cause)
		}
	}()
	stored, err := h.Store.Load(context.Background(), id)
	if err != nil {
		return err
	}
	switch stored.Game {
	case TacticsGame:
		var cards *tactics.CardSet
		if cards, err = content(h, stored.Content, tactics.UnmarshalCardSet); err == nil {
			t := new(Tactics)
			b.match, b.actor, err = t, &t.actor, t.setUp(h, cards, stored)
		}
	case PacManGame:
		var setup *pacman.Setup
		if setup, err = content(h, stored.Content, pacman.UnmarshalSetup); err == nil {
			p := new(PacMan)
			b.match, b.actor, err = p, &p.actor, p.setUp(h, setup, stored)
		}
	default:
		err = fmt.Errorf("unknown game %q", stored.Game)
	}
	if errors.Is(err, store.ErrUnavailable) {
		return err
	} else if err != nil {
		return fmt.Errorf("%w: %v", ErrDamaged, err) //nolint:errorlint // a refusal in the log is not the caller's
	}
	return nil
}

func content[T any](h *Hall, hash string, parse func([]byte) (T, error)) (value T, err error) {
	cached, _ := h.parsed.Get(hash)
	if value, ok := cached.(T); ok {
		return value, nil
	}
	data, err := h.Store.Content(context.Background(), hash)
	if err != nil {
		return value, err
	}
	if value, err = parse(data); err == nil {
		h.parsed.Add(hash, value)
	}
	return value, err
}
