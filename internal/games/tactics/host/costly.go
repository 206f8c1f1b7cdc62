package host

import "context"

// maxWork is how much work a match's cards may cause. It keeps the time to load one
// to about a second, and is 50,000 times what the built-in cards need.
const maxWork = 30_000_000

// runRules runs a task that plays moves of a game. Costly games take turns at it, so
// that any number of them leave a core to the rest.
func (h *Host) runRules(ctx context.Context, costly bool, task func() error) error {
	if !costly {
		return task()
	}
	if err := h.costlySlot.Acquire(ctx, 1); err != nil {
		return err
	}
	defer h.costlySlot.Release(1)
	return task()
}
